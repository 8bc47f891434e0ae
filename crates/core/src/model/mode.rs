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

    /// The name on the mode's tab. In lower case it also names its autosave, so it must not change.
    pub fn label(self) -> &'static str {
        self.facts().label
    }

    /// The mode's name on the command line.
    pub fn keyword(self) -> &'static str {
        self.facts().keyword
    }

    pub fn about(self) -> &'static str {
        self.facts().about
    }

    /// The game that a pattern was saved from.
    pub(super) fn of(pattern: &Pattern) -> Self {
        let is_on_a_puzzle_board = matches!(
            pattern.topology,
            Some(Topology::Walled(size)) if size.width() <= infection::MAX_PUZZLE_SIDE
        );
        if pattern.wander.is_some() {
            Self::Wander
        } else if pattern.rule == Some(Rule::INFECTION) && is_on_a_puzzle_board {
            Self::Infection
        } else {
            Self::Life
        }
    }

    /// The size of a board that needs one, where the user has chosen none.
    pub(super) fn default_size(self) -> Size {
        self.facts().default_size
    }
}
