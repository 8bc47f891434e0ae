//! What a pupil gives the teacher. It holds no results: the teacher's Lifelab works those out.

use serde::{Deserialize, Serialize};

use super::Drawing;
use crate::{formats::printable, model::Digest};

pub const MAX_NAME_CHARACTERS: usize = 80;
/// Enough for a long printout.
pub const MAX_ANSWER_CHARACTERS: usize = 50_000;

/// This is a released format: no field may be renamed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandIn {
    /// The name that the pupil typed.
    pub name: String,
    /// The [id](super::Assignment::id) of the assignment.
    pub assignment: Digest,
    /// The assignment's title, by which a teacher can tell where a stray hand-in belongs.
    pub title: String,
    /// When it was made, in seconds since 1970 by the pupil's clock.
    #[serde(default)]
    pub made: u64,
    /// The work on each task, in the assignment's order.
    pub work: Vec<Work>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawing: Option<Drawing>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub answer: String,
}

impl HandIn {
    /// The name, fit to be shown, with single spaces between its words.
    pub fn pupil(&self) -> String {
        let name = printable(&self.name);
        let words: Vec<&str> = name.split_whitespace().collect();
        format!("{:.MAX_NAME_CHARACTERS$}", words.join(" "))
    }
}
