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
}

impl Colouring {
    pub const ALL: [Self; 3] = [Self::Age, Self::Neighbours, Self::Plain];

    /// Its name, which the command line takes in lower case, and a line about it.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Age => ("Age", "The number of generations that a cell has stayed alive"),
            Self::Neighbours => ("Neighbours", "The number of live neighbours"),
            Self::Plain => ("Plain", "One colour"),
        }
    }
}
