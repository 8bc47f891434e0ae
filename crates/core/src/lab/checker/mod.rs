//! Checks the boards that a student's program printed, and names its mistake if it can.
//!
//! The text becomes rows (`printout`), the rows become a section of boards for each start
//! (`sections`), and these are compared with the real generations (`marking`). A mistake is named by
//! running programs that make it (`mistakes`, `program`, `diagnosis`).

mod boards;
mod diagnosis;
mod drawing;
mod generations;
mod headings;
mod marking;
mod mistakes;
mod printout;
mod program;
mod report;
mod sections;
mod strict;
#[cfg(test)]
mod tests;

pub use diagnosis::{Diagnosis, Explanation};
pub use mistakes::Mistake;
pub use printout::PrintoutError;
pub use report::{Difference, Outcome, Pass, Place, Report, Stop};
pub use strict::Misprint;

use std::borrow::Cow;

use crate::{
    formats::uncoloured,
    life::{self, Edges, Family, Progress, Rule, Size, Topology, Universe},
};
use printout::Reading;

/// The built-in pattern on which every known mistake shows, each in its own way.
pub const TEST_BOARD: &str = "test-board";

/// What the program was meant to print.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Every Kth generation, with or without generation 0. Without it, each one.
    pub every: Option<u64>,
    /// The generation that each section has to reach.
    pub generations: Option<u64>,
    /// Whether the text has to be in the homework's exact format.
    pub strict: bool,
    /// How to run the printout's own first boards, where no start is given.
    pub auto: Auto,
}

/// Without them: Life, dead edges, and the size that the printout shows.
#[derive(Clone, Debug, Default)]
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
    let mut sizes = starts.iter().map(size_of).collect::<Result<Vec<_>, _>>()?;
    sizes.extend(options.auto.size.filter(|_| starts.is_empty()));
    let text =
        if printout.contains('\x1b') { uncoloured(printout).into() } else { Cow::from(printout) };

    let has_coloured_spaces = text.len() < printout.len() && printout.contains("m ");
    let mut results = Vec::new();
    for reading in Reading::all(&text, &sizes) {
        let is_blank =
            reading.layout.has_blanks() && !text.contains(&reading.layout.alphabet.alive[..]);
        if is_blank && has_coloured_spaces {
            return Err(PrintoutError::Colours.into());
        }
        match marking::mark(starts, &text, &reading, options, progress).await {
            Err(CheckError::Limit(error)) => return Err(error.into()),
            Ok(marked) if matches!(marked.outcome, Outcome::Right(_)) => {
                results = vec![Ok(marked)];
                break;
            }
            result => results.push(result),
        }
    }
    let marked = marking::likeliest(results)?;
    let misprint = options.strict.then(|| strict::misprint(printout, &marked.extents)).flatten();
    Ok(Report { outcome: marked.outcome, misprint })
}

/// The size of a start that a printout can show.
pub fn size_of(start: &Universe) -> Result<Size, CheckError> {
    if start.rule().states() > 2 {
        return Err(CheckError::TooManyStates(start.rule().to_string()));
    }
    let (rule, topology) = (start.rule(), start.topology());
    if !matches!(rule.family(), Family::LifeLike(_)) || matches!(topology, Topology::Twisted(..)) {
        return Err(CheckError::Unusual(format!("{rule}{}", topology.suffix())));
    }
    start.topology().size().ok_or(CheckError::NoBoard)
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
