//! Conway's Game of Life as a game, a classroom lab and a very fast engine.
//!
//! As a library, it reads, runs, identifies and writes patterns. Turn the default features off to
//! build it without Bevy.
//!
//! ```
//! let mut acorn = lifelab::Pattern::built_in("Acorn")?;
//! let census = acorn.census(10_000)?;
//! acorn.advance(census.generation())?;
//! assert_eq!((acorn.generation(), acorn.population()), (5206, 633));
//! # Ok::<(), lifelab::Error>(())
//! ```
//!
//! Start at [`Pattern`]. A [`Question`] finds patterns, such as what came before another.
//! [`Board`] is a plain bounded board, written to be read by students.

#[cfg(feature = "gui")]
mod app;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod benchmark;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(feature = "gui")]
mod play;
#[cfg(feature = "gui")]
mod shell;

pub use lifelab_core::{
    api::{
        Answer, Bounds, Cell, Census, Error, Format, Kind, Object, Pattern, Question, Rule, Search,
        Verdict,
    },
    lab::board::{Board, BoardError},
};

/// The program's entry point. It is not part of the library's interface.
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub fn main() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    {
        shell::prepare();
        cli::main(app::open, shell::show_start_up_error)
    }
    #[cfg(not(feature = "gui"))]
    {
        const REFUSAL: &str = "this build has no window; `lifelab run` works without one";
        cli::main(|_| Err(REFUSAL.into()), |_| {})
    }
}

/// The page's entry point. It is not part of the library's interface.
#[doc(hidden)]
#[cfg(target_family = "wasm")]
pub fn main() -> std::process::ExitCode {
    shell::prepare();
    let launch = lifelab_core::model::Launch { link: shell::take_link(), ..Default::default() };
    app::open(launch).expect("the page has made sure of a canvas and its graphics");
    std::process::ExitCode::SUCCESS
}
