//! A board's name, author and comments.

use super::Mode;
use crate::life::Coverage;

/// What people have written about a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

impl Notes {
    /// What an empty board says for itself.
    pub fn of_blank(mode: Mode) -> Self {
        let (name, rules) = match mode {
            Mode::Life => return Self::default(),
            Mode::Infection => (
                "The infection puzzle",
                "A cell with two or more infected neighbours, out of four, catches it for good. Can you infect the whole board from just a few cells?",
            ),
            Mode::Wander => (
                "Wandering cells",
                "Each moves one square a step, the way it points. One that meets a wall, or cannot have the square it wants, waits and takes a random direction.",
            ),
        };
        Self { name: Some(name.into()), author: None, comments: vec![rules.into()] }
    }

    /// Names a soup so that it can be made again.
    pub fn of_soup(coverage: Coverage, seed: u64) -> Self {
        Self { name: Some(format!("Random, {coverage}, seed {seed}")), ..Self::default() }
    }
}
