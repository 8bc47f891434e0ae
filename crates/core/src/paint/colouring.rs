//! What the user can ask colours to show. The panel, `--colour`, the legend and exported pictures
//! all follow from a variant here and its arm in `Frame::measure`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Colouring {
    #[default]
    Age,
    Neighbours,
    Plain,
    /// For wanderers, whose `Age` shows their heading. Other cells take it as `Age`.
    Straight,
}

impl Colouring {
    pub const ALL: [Self; 4] = [Self::Age, Self::Neighbours, Self::Plain, Self::Straight];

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
