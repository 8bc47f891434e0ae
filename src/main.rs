//! The `lifelab` program.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod hypot;

/// Counts the bytes in use, for `--max-memory`. A program that uses the library keeps its own
/// allocator.
#[cfg(not(target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: lifelab_core::platform::memory::CountingAllocator =
    lifelab_core::platform::memory::CountingAllocator;

fn main() -> std::process::ExitCode {
    lifelab::main()
}
