//! A pattern as a file holds it: cells, and whatever is known about how to run them.

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Cells, Error, Rect, Rule, Topology, Tree};

/// Cells with their rule, board and notes. `None` means that the source did not say.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pattern {
    /// The cells. On a board they are in its coordinates, and all inside it.
    pub shape: Shape,
    pub rule: Option<Rule>,
    pub topology: Option<Topology>,
    pub generation: u64,
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    /// Present for a wanderers board, whose states 1 to 8 are directions, clockwise from north.
    pub wander: Option<WanderState>,
}

impl From<Cells> for Pattern {
    fn from(cells: Cells) -> Self {
        Self { shape: Shape::Cells(cells), ..Self::default() }
    }
}

/// What a wanderers run needs, besides its cells, to continue identically.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WanderState {
    /// Seeds the next step's random draws.
    pub random: u64,
    /// The chance, from 0 to 100, that a wanderer turns at each step.
    pub turn_percent: u8,
    /// Conflicts settled so far.
    pub conflicts: u64,
    pub contest: Contest,
}

/// Who gets a square that several wanderers want.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contest {
    /// One of them, drawn by lot.
    #[default]
    Lot,
    /// The first in reading order, as in a program that loops over its array.
    First,
    /// None of them.
    Wait,
    /// All of them, and they become one, as in a program that overwrites the square.
    Merge,
}

impl Contest {
    pub const ALL: [Self; 4] = [Self::Lot, Self::First, Self::Wait, Self::Merge];

    /// What files call it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Lot => "lot",
            Self::First => "first",
            Self::Wait => "wait",
            Self::Merge => "merge",
        }
    }
}

/// Cells listed one by one, or as a tree when there may be too many for that.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Shape {
    Cells(Cells),
    Tree(Arc<Tree>),
}

impl Default for Shape {
    fn default() -> Self {
        Self::Cells(Cells::default())
    }
}

impl Shape {
    pub fn population(&self) -> u128 {
        match self {
            Self::Cells(cells) => cells.population().into(),
            Self::Tree(tree) => tree.population(),
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Cells(cells) => cells.bounds(),
            Self::Tree(tree) => tree.bounds(),
        }
    }

    /// These cells of the rule `old`, in the states that they have under `new`.
    pub fn adopted(self, old: &Rule, new: &Rule) -> Result<Self, Error> {
        let adopt = |state: u8| new.adopts(old, state);
        if (1..=old.top_state()).all(|state| adopt(state) == state) {
            Ok(self)
        } else {
            self.with_states(adopt)
        }
    }

    /// The cells with each state replaced by `map(state)`. State 0 removes them.
    pub fn with_states(&self, map: impl Fn(u8) -> u8) -> Result<Self, Error> {
        Ok(match self {
            Self::Cells(cells) => Self::Cells(cells.with_states(map)),
            Self::Tree(tree) => Self::Tree(Arc::new(tree.with_states(map)?)),
        })
    }

    /// The cells one by one, unless a tree holds too many.
    pub fn cells(&self) -> Result<Cow<'_, Cells>, Error> {
        match self {
            Self::Cells(cells) => Ok(Cow::Borrowed(cells)),
            Self::Tree(tree) => tree.cells(Rect::PLANE).map(Cow::Owned),
        }
    }
}
