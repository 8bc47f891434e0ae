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

struct Facts {
    label: &'static str,
    keyword: &'static str,
    about: &'static str,
    default_size: Size,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Life, Self::Infection, Self::Wander];

    fn facts(self) -> Facts {
        match self {
            Self::Life => Facts {
                label: "Life",
                keyword: "life",
                about: "Conway's Life, or any other rule",
                default_size: Size::fixed(64, 64),
            },
            Self::Infection => Facts {
                label: "Infection",
                keyword: "infection",
                about: "A cell with two infected neighbours out of four is infected for good",
                default_size: Size::fixed(8, 8),
            },
            Self::Wander => Facts {
                label: "Wanderers",
                keyword: "wander",
                about: "Cells that walk about",
                default_size: Size::fixed(64, 64),
            },
        }
    }

    /// In lower case it also names the mode's autosave, so it must not change.
    pub fn label(self) -> &'static str {
        self.facts().label
    }

    /// What the command line calls it.
    pub fn keyword(self) -> &'static str {
        self.facts().keyword
    }

    pub fn about(self) -> &'static str {
        self.facts().about
    }

    /// The game that a pattern was saved from.
    pub(super) fn of(pattern: &Pattern) -> Self {
        match (pattern.wander, pattern.rule.clone(), pattern.topology) {
            (Some(_), ..) => Self::Wander,
            (_, Some(rule), Some(Topology::Walled(size)))
                if rule == Rule::INFECTION && size.width() <= infection::MAX_PUZZLE_SIDE =>
            {
                Self::Infection
            }
            _ => Self::Life,
        }
    }

    pub(super) fn default_size(self) -> Size {
        self.facts().default_size
    }
}
