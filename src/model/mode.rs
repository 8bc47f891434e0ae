//! The games, as files and the command line know them.

use serde::{Deserialize, Serialize};

use crate::{
    lab::infection,
    life::{Pattern, Rule, Size, Topology},
};

/// The three games.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    Life,
    Infection,
    Wander,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Life, Self::Infection, Self::Wander];

    pub fn label(self) -> &'static str {
        match self {
            Self::Life => "Life",
            Self::Infection => "Infection",
            Self::Wander => "Wanderers",
        }
    }

    /// What the command line and links call it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Life => "life",
            Self::Infection => "infection",
            Self::Wander => "wander",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Life => "Conway's Life, or any other rule",
            Self::Infection => {
                "A cell with two infected neighbours out of four is infected for good"
            }
            Self::Wander => "Cells that walk about",
        }
    }

    /// The game that a pattern was saved from.
    pub(super) fn of(pattern: &Pattern) -> Self {
        match (pattern.wander, pattern.rule.clone(), pattern.topology) {
            (Some(_), ..) => Self::Wander,
            (_, Some(Rule::INFECTION), Some(Topology::Walled(size)))
                if size.width() <= infection::MAX_PUZZLE_SIDE =>
            {
                Self::Infection
            }
            _ => Self::Life,
        }
    }

    pub(super) fn default_size(self) -> Size {
        if self == Self::Infection { Size::fixed(8, 8) } else { Size::fixed(64, 64) }
    }
}
