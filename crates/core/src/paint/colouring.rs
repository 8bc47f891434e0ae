//! What the user can ask colours to show. The panel, `--colour`, the legend and exported pictures
//! all follow from a variant here and its arm in `Frame::measure`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Colouring {
    /// How long a cell has been alive. For wanderers it shows their heading.
    #[default]
    Age,
    Neighbours,
    Plain,
    /// How long a wanderer has gone straight on. For other cells it is the same as `Age`.
    Straight,
}

impl Colouring {
    pub const ALL: [Self; 4] = [Self::Age, Self::Neighbours, Self::Plain, Self::Straight];

    /// Whether the cells' ages must be counted for this colouring.
    pub fn shows_ages(self) -> bool {
        matches!(self, Self::Age | Self::Straight)
    }

    /// Its name, which the command line takes in lower case, and a line about it.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Age => ("Age", "The number of generations that a cell has stayed alive"),
            Self::Neighbours => ("Neighbours", "The number of live neighbours"),
            Self::Plain => ("Plain", "One colour"),
            Self::Straight => ("Straight", "The number of steps since a wanderer last turned"),
        }
    }
}
