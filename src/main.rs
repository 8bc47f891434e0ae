//! The `lifelab` program.

fn main() -> std::process::ExitCode {
    lifelab::main()
}
