//! Conway's Game of Life as a game, a classroom lab and a very fast engine.

#[cfg(feature = "gui")]
mod app;
mod cli;
mod export;
mod files;
mod formats;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod lab;
mod library;
mod life;
mod model;
mod paint;
mod platform;
#[cfg(feature = "gui")]
mod play;

pub use lab::board::{Board, BoardError};

/// The program's entry point. It is not part of the library's interface.
#[doc(hidden)]
pub fn main() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    platform::shell::prepare();
    #[cfg(feature = "gui")]
    let window = app::open;
    #[cfg(not(feature = "gui"))]
    let window = |_| Err("this build has no window; `lifelab run` works without one".into());
    cli::main(window)
}
