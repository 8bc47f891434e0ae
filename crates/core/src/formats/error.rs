//! What went wrong with a file, and where.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

use super::printable;
use crate::life;

/// Why a pattern was not read. It displays as one complete message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub struct ReadError {
    file: Option<String>,
    place: Option<Place>,
    message: String,
}

/// A line and a column, each counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Place {
    line: usize,
    column: usize,
}

impl Place {
    /// The place of whatever follows `text`.
    fn after(text: &str) -> Self {
        let last_line = text.rsplit('\n').next().unwrap_or(text);
        Self { line: text.matches('\n').count() + 1, column: last_line.chars().count() + 1 }
    }
}

impl ReadError {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { file: None, place: None, message: printable(&message.to_string()) }
    }

    pub fn in_file(self, name: impl fmt::Display) -> Self {
        Self { file: Some(printable(&name.to_string())), ..self }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.place) {
            (Some(file), Some(Place { line, column })) => {
                write!(f, "{file}, line {line}, column {column}: ")?;
            }
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(Place { line, column })) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

/// A reader's complaint. It remembers the address of the offending slice, so that readers need not
/// count lines and columns as they go.
#[derive(Debug)]
pub(super) struct Fault {
    address: Option<usize>,
    message: String,
}

impl Fault {
    /// `culprit` is a slice of the text being read.
    pub fn at(culprit: &str, message: impl fmt::Display) -> Self {
        Self { address: Some(culprit.as_ptr().addr()), message: message.to_string() }
    }

    /// A fault of the file as a whole.
    pub fn general(message: impl fmt::Display) -> Self {
        Self { address: None, message: message.to_string() }
    }

    /// The character that starts `rest` has no meaning `there`.
    pub fn stray(rest: &str, there: &str) -> Self {
        Self::at(rest, format!("{:?} does not belong {there}", rest.chars().next().unwrap_or(' ')))
    }

    pub fn second_pattern(start: &str) -> Self {
        Self::at(start, "a second pattern starts here, and a file can hold only one")
    }

    /// The cells at `culprit` go past a limit.
    pub fn limit(culprit: &str, error: life::Error) -> Self {
        match error {
            life::Error::Coordinates => Self::at(
                culprit,
                "this lies beyond the plane, which ends 2^61 cells from the origin",
            ),
            other => Self::at(culprit, other),
        }
    }

    /// The error for this fault, with its line and column in `text` if its culprit lies there.
    pub fn located_in(self, text: &str) -> ReadError {
        let offset = self.address.and_then(|address| address.checked_sub(text.as_ptr().addr()));
        let before = offset.and_then(|offset| text.get(..offset));
        let place = before.map(Place::after);
        ReadError { place, ..ReadError::new(self.message) }
    }
}

/// Why a pattern was not written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The format cannot hold the pattern. The message names one that can.
    #[error("{0}")]
    Unfit(String),
    #[error(transparent)]
    Limit(#[from] life::Error),
    #[error("{0}")]
    Io(#[from] io::Error),
}
