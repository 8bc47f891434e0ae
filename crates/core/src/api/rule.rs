//! Rules, as the library shows them.

use std::{fmt, str::FromStr};

use super::Error;
use crate::life;

/// A rule, read from any notation or name that `lifelab --rule` takes. It prints in one canonical
/// way, and its default is Life.
///
/// ```
/// # use lifelab_core::api as lifelab;
/// use lifelab::Rule;
///
/// let rule: Rule = "HighLife".parse()?;
/// assert_eq!(rule, "23/36".parse()?);
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!(Rule::default().to_string(), "B3/S23");
/// # Ok::<(), lifelab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Rule(pub(super) life::Rule);

impl Rule {
    /// The number of states that a cell can be in, dead included.
    pub fn states(&self) -> usize {
        self.0.states().into()
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self(life::Rule::LIFE)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(Error::new)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
