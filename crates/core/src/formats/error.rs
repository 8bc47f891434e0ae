//! What went wrong with a file, and where.

use std::{fmt, io};

use super::printable;
use crate::life;

/// Why a pattern was not read. It displays as one complete message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    file: Option<String>,
    /// The line and the column, from 1.
    place: Option<(usize, usize)>,
    message: String,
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
            (Some(file), Some((line, column))) => {
                write!(f, "{file}, line {line}, column {column}: ")?;
            }
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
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

    /// Cells that pass a limit.
    pub fn limit(culprit: &str, error: life::Error) -> Self {
        match error {
            life::Error::Coordinates => Self::at(
                culprit,
                "this lies beyond the plane, which ends 2^61 cells from the origin",
            ),
            other => Self::at(culprit, other),
        }
    }

    pub fn located_in(self, text: &str) -> ReadError {
        let offset = self.address.and_then(|address| address.checked_sub(text.as_ptr().addr()));
        let place = offset.and_then(|offset| text.get(..offset)).map(|before| {
            let line = before.rsplit('\n').next().unwrap_or(before);
            (before.bytes().filter(|&byte| byte == b'\n').count() + 1, line.chars().count() + 1)
        });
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
