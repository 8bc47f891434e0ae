//! Kinds of object, as a census counts them.

use serde::{Deserialize, Serialize};

use super::{Motion, marks, name_of};
use crate::life::{Cells, Rule, number::with_commas};
use crate::wire;

/// A longer code than this is not shown in place of a name.
const LONGEST_READABLE_CODE: usize = 32;

/// All objects that are alike but for their place, phase and orientation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Species {
    pub code: String,
    #[serde(deserialize_with = "wire::optional_static_text")]
    pub name: Option<wire::StaticText>,
    pub class: Class,
    /// The cells of one such object, with its bounds starting at (0, 0).
    pub picture: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    StillLife,
    Oscillator {
        period: u64,
    },
    Spaceship(Motion),
    Gun {
        period: u64,
    },
    Puffer(Motion),
    Rake(Motion),
    /// Cells that were still changing when the census had to stop.
    Unresolved,
}

impl Species {
    pub const UNRESOLVED: &str = "zz_UNRESOLVED";

    pub fn new(code: String, class: Class, cells: &Cells, rule: &Rule) -> Self {
        let cells = if rule.has_marks() { &cells.with_states(marks::folded) } else { cells };
        Self { name: name_of(&code, rule), code, class, picture: cells.normalised() }
    }

    /// Its name, or else its code if that is short enough to read.
    pub fn title(&self) -> String {
        let has_readable_code =
            self.code.starts_with('x') && self.code.len() <= LONGEST_READABLE_CODE;
        match self.name {
            Some(name) => name.into(),
            None if self.class == Class::Unresolved => "Unsettled soup".into(),
            None if has_readable_code => self.code.clone(),
            None => "Unnamed".into(),
        }
    }

    pub fn unresolved(cells: &Cells) -> Self {
        let code = Self::UNRESOLVED.into();
        Self { code, name: None, class: Class::Unresolved, picture: cells.normalised() }
    }
}

impl Class {
    /// The class of something that repeats as a whole.
    pub fn of(motion: Motion) -> Self {
        if !motion.is_stationary() {
            Self::Spaceship(motion)
        } else if motion.period == 1 {
            Self::StillLife
        } else {
            Self::Oscillator { period: motion.period }
        }
    }

    /// Whether it makes other objects for ever.
    pub fn grows(self) -> bool {
        matches!(self, Self::Gun { .. } | Self::Puffer(_) | Self::Rake(_))
    }

    pub fn period(self) -> Option<u64> {
        match self {
            Self::StillLife => Some(1),
            Self::Oscillator { period } | Self::Gun { period } => Some(period),
            Self::Spaceship(motion) | Self::Puffer(motion) | Self::Rake(motion) => {
                Some(motion.period)
            }
            Self::Unresolved => None,
        }
    }

    /// The class in words, such as "period 2 oscillator". A heading is left out.
    pub fn words(self) -> String {
        let moving = |kind, motion: Motion| {
            format!("{} {kind}, period {}", motion.speed(), with_commas(motion.period))
        };
        match self {
            Self::StillLife => "still life".into(),
            Self::Oscillator { period } => format!("period {} oscillator", with_commas(period)),
            Self::Spaceship(motion) => moving("spaceship", motion),
            Self::Gun { period } => format!("period {} gun", with_commas(period)),
            Self::Puffer(motion) => moving("puffer", motion),
            Self::Rake(motion) => moving("rake", motion),
            Self::Unresolved => "unresolved".into(),
        }
    }
}
