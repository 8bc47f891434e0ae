//! A tour: a row of stops, each with a board, a few sentences and something to do.
//!
//! A tour is written as comment lines of a pattern file, which `read` describes. The board of each
//! stop carries all those lines. So a tour goes on after a reload, and any stop can be shared.

mod read;
#[cfg(test)]
mod tests;

use std::{error::Error, sync::LazyLock};

use super::{Notes, Setup, Start, circuits};
use crate::{
    circuit::{self, Console, Formulas, InnerBoard},
    formats, library,
    life::{Pattern, Rect, Universe},
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Clone, Debug)]
pub struct Tour {
    pub stops: Vec<Stop>,
    /// The index of the stop that the board shows. A tour's own file shows none.
    pub at: Option<usize>,
    /// The lines after the heading, as they were written.
    lines: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Stop {
    /// What a link calls the stop.
    pub name: String,
    pub title: String,
    pub text: String,
    /// What the visitor is asked to do.
    pub task: String,
    /// The task is done when the switches, lamps or numbers with these names have these values.
    pub goal: Vec<(String, u64)>,
    /// Whether the visitor may type formulas in place of the stop's.
    pub takes_formulas: bool,
    /// The cells to show at first, where that is not all of them.
    pub view: Option<Rect>,
    board: Option<Board>,
    switched_on: Vec<String>,
    /// Further labels, switches and lamps, as the comment lines of a pattern.
    marks: Vec<String>,
}

/// How a stop's cells are made.
#[derive(Clone, Debug)]
enum Board {
    Formulas(String),
    /// One bit of memory.
    Latch,
    /// A built-in pattern's name, or RLE.
    Pattern(String),
    /// A built-in pattern's name or RLE, to be built as Life in Life.
    InLife(String),
}

/// The tour that comes with Lifelab.
pub fn built_in() -> &'static Tour {
    static TOUR: LazyLock<Tour> = LazyLock::new(|| {
        let file = include_bytes!("../../../assets/tours/life-computes.rle");
        let comments = formats::read(file).expect("the tour is a pattern file").pattern.comments;
        let lines = Notes::read(None, None, comments).tour;
        Tour::read(&lines).expect("a test reads the tour").expect("the file has a tour")
    });
    &TOUR
}

impl Tour {
    /// The stop that the board shows.
    pub fn stop(&self) -> Option<&Stop> {
        self.stops.get(self.at?)
    }

    /// The index of the stop that a link names.
    pub fn find(&self, name: &str) -> Result<usize> {
        let is_named = |stop: &Stop| stop.name.eq_ignore_ascii_case(name);
        if let Some(index) = self.stops.iter().position(is_named) {
            return Ok(index);
        }
        let names: Vec<&str> = self.stops.iter().map(|stop| stop.name.as_str()).collect();
        Err(format!("the tour has no such stop. It has {}", names.join(", ")).into())
    }

    /// The board of a stop, or of the visitor's own `formulas` at that stop.
    pub fn start_at(&self, index: usize, formulas: Option<&str>) -> Result<Start> {
        let stop = self.stops.get(index).ok_or("the tour has no such stop")?;
        let mut pattern = match formulas {
            Some(formulas) => compiled(formulas, &[])?,
            None => stop.pattern()?,
        };
        pattern.name = Some(stop.title.clone());
        pattern.comments.push(read::heading(index));
        pattern.comments.extend(self.lines.iter().cloned());
        Ok(Setup::default().build(Some(pattern))?)
    }
}

impl Stop {
    /// Whether the visitor has done the task. A stop without a goal is never done.
    pub fn is_done(&self, console: &Console, universe: &Universe) -> bool {
        let readings = console.read(universe);
        let is_met = |(name, value): &(String, u64)| readings.value_of(name) == Some(*value);
        !self.goal.is_empty() && self.goal.iter().all(is_met)
    }

    fn pattern(&self) -> Result<Pattern> {
        let switched_on: Vec<&str> = self.switched_on.iter().map(String::as_str).collect();
        let mut pattern = match self.board.as_ref().ok_or("the stop has no board")? {
            Board::Formulas(text) => compiled(text, &switched_on)?,
            Board::Latch => {
                circuits::described(&circuit::latch(&switched_on), String::new(), Vec::new())
            }
            Board::Pattern(source) => bare_pattern(source)?,
            Board::InLife(source) => {
                let start = Setup::default().build(Some(bare_pattern(source)?))?;
                let universe = start.snapshot.universe().ok_or("the pattern is not of Life")?;
                let board = InnerBoard::of(universe)?;
                circuits::of_board(&circuit::build_in_life(&board), &board)
            }
        };
        pattern.comments.extend(self.marks.iter().cloned());
        Ok(pattern)
    }
}

fn compiled(text: &str, switched_on: &[&str]) -> Result<Pattern> {
    let formulas = Formulas::parse(text)?;
    formulas.check_inputs(switched_on)?;
    Ok(circuits::of_formulas(&circuit::compile(&formulas, switched_on), &formulas))
}

/// A built-in pattern or RLE, without its own notes.
fn bare_pattern(source: &str) -> Result<Pattern> {
    let pattern = if source.ends_with('!') {
        formats::read(source.as_bytes())?.pattern
    } else {
        library::find(source)?.pattern.clone()
    };
    Ok(Pattern { author: None, comments: Vec::new(), ..pattern })
}
