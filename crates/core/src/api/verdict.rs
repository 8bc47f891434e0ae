//! What a pattern is, as the library shows it.

use std::fmt;

use crate::life::{self, Verdict as Inner};

/// What a pattern is, or turns into. It prints as `lifelab identify` does.
///
/// ```
/// # use lifelab_core::api as lifelab;
/// use lifelab::{Kind, Pattern};
///
/// let verdict = "bo$2bo$3o!".parse::<Pattern>()?.identify(100)?;
/// assert_eq!(verdict.kind(), Kind::Spaceship);
/// assert_eq!((verdict.period(), verdict.shift()), (Some(4), Some((1, 1))));
/// assert_eq!((verdict.apgcode(), verdict.name()), (Some("xq4_153"), Some("Glider")));
/// # Ok::<(), lifelab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Verdict {
    inner: Inner,
    name: Option<&'static str>,
}

/// The kinds of [`Verdict`]. A later release may add a kind for some patterns that are now
/// [`Kind::Unknown`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Every cell dies.
    Dies,
    /// Nothing changes.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats, but in another place.
    Spaceship,
    /// It repeats in place, and makes spaceships.
    Gun,
    /// It moves, and leaves things that stay.
    Puffer,
    /// It moves, and leaves only spaceships.
    Rake,
    /// It is several guns, puffers or rakes that go their own ways.
    Grows,
    /// Spaceships escape, and what they leave behind repeats.
    Settles,
    /// It was none of these in the generations that were examined.
    Unknown,
}

impl Verdict {
    pub(super) fn new(inner: Inner, rule: &life::Rule) -> Self {
        let name = inner.apgcode().and_then(|code| life::name_of(code, rule));
        Self { inner, name }
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> Kind {
        match self.inner {
            Inner::Dies { .. } => Kind::Dies,
            Inner::StillLife { .. } => Kind::StillLife,
            Inner::Oscillator { .. } => Kind::Oscillator,
            Inner::Spaceship { .. } => Kind::Spaceship,
            Inner::Gun { .. } => Kind::Gun,
            Inner::Puffer { .. } => Kind::Puffer,
            Inner::Rake { .. } => Kind::Rake,
            Inner::Grows { .. } => Kind::Grows,
            Inner::Settles { .. } => Kind::Settles,
            Inner::Unknown { .. } => Kind::Unknown,
        }
    }

    /// The first generation at which the verdict holds.
    pub fn since(&self) -> Option<u64> {
        self.inner.since()
    }

    /// The generations after which it repeats. A still life's is 1.
    pub fn period(&self) -> Option<u64> {
        self.inner.motion().map(|motion| motion.period)
    }

    /// How far a spaceship, puffer or rake goes in a period: rightwards, and downwards.
    pub fn shift(&self) -> Option<(i64, i64)> {
        let motion = self.inner.motion().filter(|motion| !motion.is_stationary())?;
        Some((motion.shift.x, motion.shift.y))
    }

    /// The code under which Catagolue files a still life, an oscillator or a spaceship.
    pub fn apgcode(&self) -> Option<&str> {
        self.inner.apgcode()
    }

    /// The common name of the still life, oscillator or spaceship, if Lifelab knows it.
    pub fn name(&self) -> Option<&str> {
        self.name
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.inner.dated())
    }
}
