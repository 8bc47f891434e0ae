//! Times the game between frames, without a window. docs/performance.md explains the method.
//!
//!     cargo bench --features internals --bench play

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if std::env::args().any(|argument| argument == "--bench") {
        lifelab::benchmark::play();
    }
}
