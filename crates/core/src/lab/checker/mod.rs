//! Checks the boards that a student's program printed, and names its mistake if it can.
//!
//! Programs print boards in countless ways, so the checker does not work out the layout first.
//! `reading` offers every consistent way of taking the text for rows, and `search` asks of each
//! whether it holds the expected boards (`sections`, `marking`). A mistake is named by running
//! programs that make it (`mistakes`, `program`, `diagnosis`).

mod boards;
mod diagnosis;
mod drawing;
mod generations;
mod marking;
mod mistakes;
mod program;
mod reading;
mod report;
mod search;
mod sections;
mod strict;
#[cfg(test)]
mod tests;

pub use diagnosis::{Diagnosis, Explanation, Untested};
pub use mistakes::Mistake;
pub use reading::PrintoutError;
pub use report::{Audience, Difference, Finding, Pass, Place, Report, Stop};
pub use strict::Misprint;

use serde::{Deserialize, Serialize};

use crate::{
    library,
    life::{self, Edges, Family, Progress, Rule, Size, Topology, Universe},
};
use reading::Screen;

/// The built-in pattern on which every known mistake shows, each in its own way.
pub const TEST_BOARD: &str = "test-board";

/// What the program was meant to print.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Options {
    /// The generations from one board to the next, 1 by default. Generation 0 may be left out.
    pub every: Option<u64>,
    /// The generation that each section has to reach.
    pub generations: Option<u64>,
    /// Whether the text has to be in the homework's exact format.
    pub strict: bool,
    /// How to run the printout's own first boards, where no start is given.
    pub auto: Auto,
}

/// How to run a printout's own first boards. The defaults are Life, dead edges, and the size that
/// the printout shows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Auto {
    pub rule: Option<Rule>,
    pub edges: Option<Edges>,
    pub size: Option<Size>,
}

#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error("the start has no edges: give it as rows of o and +, or add a size such as --size 7x6")]
    NoBoard,
    #[error("a printout shows cells as alive or dead, but the rule {0} has more states than that")]
    TooManyStates(String),
    #[error(
        "programs are checked under rules like B3/S23, without B0, on dead or wrapping edges, and not under {0}"
    )]
    Unusual(String),
    #[error(
        "boards that are {interval} generations apart would take too long to check: this start \
         does not repeat within {tried}"
    )]
    TooFar { interval: u64, tried: u64 },
    #[error(transparent)]
    Printout(#[from] PrintoutError),
    #[error(transparent)]
    Limit(#[from] life::Error),
}

/// Checks a printout that has a section for each of `starts`. Without any, each section's first
/// board is its start. Generations count from the start.
pub async fn check(
    starts: &[Universe],
    printout: &str,
    options: &Options,
    progress: &Progress,
) -> Result<Report, CheckError> {
    let screen = Screen::of(printout)?;
    let (finding, sections) = search::verdict(Task { starts, options, progress }, &screen).await?;
    let misprint = if options.strict { strict::misprint(printout, &sections) } else { None };
    Ok(Report { finding, misprint })
}

/// What a printout is checked against.
#[derive(Clone, Copy)]
struct Task<'a> {
    starts: &'a [Universe],
    options: &'a Options,
    progress: &'a Progress,
}

impl Task<'_> {
    /// Whether each section's first board is its start.
    fn is_auto(self) -> bool {
        self.starts.is_empty()
    }
}

/// The start of [`TEST_BOARD`].
pub fn test_board() -> Universe {
    let pattern = &library::find(TEST_BOARD).expect("it is built in").pattern;
    let topology = pattern.topology.expect("it has edges");
    Universe::with_shape(Rule::LIFE, topology, &pattern.shape).expect("it fits its own board")
}

/// The size of a start that a printout can show.
pub fn size_of(start: &Universe) -> Result<Size, CheckError> {
    if start.rule().states() > 2 {
        return Err(CheckError::TooManyStates(start.rule().to_string()));
    }
    let rule = start.rule();
    let topology = start.topology();
    if !matches!(rule.family(), Family::LifeLike(_)) || matches!(topology, Topology::Twisted(..)) {
        return Err(CheckError::Unusual(format!("{rule}{}", topology.suffix())));
    }
    topology.size().ok_or(CheckError::NoBoard)
}

impl Options {
    fn interval(&self) -> u64 {
        self.every.unwrap_or(1).max(1)
    }

    /// The last generation that has to be printed.
    fn goal(&self) -> u64 {
        self.generations.map_or(0, |last| last - last % self.interval())
    }
}
