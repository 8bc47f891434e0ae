//! Finding patterns that fit a description.

use std::{fmt, time::Duration};

use web_time::Instant;

use super::{Error, Pattern, Rule};
use crate::{
    find::{self, Prefer, Refusal, Status},
    life::{Point, Progress, Rect, job::finish},
};

/// A description of a pattern that is wanted. [`Self::search`] starts looking for it.
///
/// The rule must have two states, see only the eight nearest cells, and not have B0. A *box* is the
/// pattern's bounds grown by a margin. On a bounded board it is the board.
///
/// ```
/// # use lifelab_core::api as lifelab;
/// use std::time::Duration;
///
/// use lifelab::{Answer, Pattern, Question};
///
/// let beehive = Pattern::built_in("Beehive")?;
/// let mut search = Question::parent(&beehive, 2, 2).fewest().search()?;
/// assert_eq!(search.run(Duration::MAX), Answer::Found);
/// assert!(search.is_proved());
///
/// let mut grandparent = search.finds().remove(0);
/// assert_eq!(grandparent.population(), 4);
/// grandparent.advance(2)?;
/// assert!(grandparent.cells()?.eq(beehive.cells()?));
/// # Ok::<(), lifelab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Question(Result<find::Question, Refusal>);

impl Question {
    /// Cells that stay in the box, and after `generations` are exactly `pattern`.
    pub fn parent(pattern: &Pattern, generations: u32, margin: u32) -> Self {
        Self(find::Question::parent_of(&pattern.universe, generations, Some(margin)))
    }

    /// Cells that after `generations` match `pattern` within its bounds, whatever is outside them.
    /// If there are none for one generation, `pattern` is a Garden of Eden.
    pub fn loose_parent(pattern: &Pattern, generations: u32) -> Self {
        Self(find::Question::parent_of(&pattern.universe, generations, None))
    }

    /// A still life in the box that holds the live cells of `pattern`.
    pub fn stable(pattern: &Pattern, margin: u32) -> Self {
        Self(find::Question::stable_with(&pattern.universe, margin))
    }

    /// A pattern that first returns after `period` generations, moved by `shift`, and until then
    /// stays in a box whose width and height are `size`. `symmetry` is a name that
    /// `lifelab find cycle` takes, and `"C1"` asks for none.
    ///
    /// ```
    /// # use lifelab_core::api as lifelab;
    /// use lifelab::{Question, Rule};
    ///
    /// let blinking = Question::cycle(&Rule::default(), (4, 4), 2, (0, 0), "C1");
    /// let mut search = blinking.count(usize::MAX).search()?;
    /// search.run(std::time::Duration::MAX);
    /// assert_eq!(search.finds().len(), 4); // The blinker, toad, beacon and clock.
    /// # Ok::<(), lifelab::Error>(())
    /// ```
    pub fn cycle(
        rule: &Rule,
        size: (u32, u32),
        period: u32,
        shift: (i32, i32),
        symmetry: &str,
    ) -> Self {
        let region = Rect::new(0, 0, size.0.into(), size.1.into());
        let shift = Point::new(shift.0.into(), shift.1.into());
        let question = Self(find::Question::cycle(region, period, shift, symmetry));
        question.with(|it| it.rule = rule.0.clone())
    }

    /// Two or three `gliders`, which could have come from afar, that leave `pattern` and nothing
    /// else. The rule must be Life.
    pub fn collision(pattern: &Pattern, gliders: u8) -> Self {
        Self(find::Question::collision_for(&pattern.universe, Some(gliders)))
    }

    /// Asks for the finds with the fewest cells.
    pub fn fewest(self) -> Self {
        self.with(|it| it.prefer = Prefer::Fewest)
    }

    /// Asks for the finds with the most cells.
    pub fn most(self) -> Self {
        self.with(|it| it.prefer = Prefer::Most)
    }

    /// Asks for this many finds, and not just one. `usize::MAX` asks for all.
    pub fn count(self, count: usize) -> Self {
        self.with(|it| it.count = count)
    }

    /// Looks in another order. The same seed, which is 0 by default, gives the same finds.
    pub fn seed(self, seed: u64) -> Self {
        self.with(|it| it.seed = seed)
    }

    /// A search that has not yet run. Fails if the rule does not suit or the question is too large.
    pub fn search(self) -> Result<Search, Error> {
        self.0.and_then(find::Search::new).map(Search).map_err(Error::new)
    }

    fn with(mut self, change: impl FnOnce(&mut find::Question)) -> Self {
        if let Ok(question) = &mut self.0 {
            change(question);
        }
        self
    }
}

/// A [`Question`] that is being worked on.
pub struct Search(find::Search);

/// What a [`Search`] can say so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// It has at least one find.
    Found,
    /// It is proved that nothing fits the question.
    None,
    /// Nothing has been found, and nothing is proved.
    Unknown,
}

impl Search {
    /// Works for about `time` at most, on two cores. Call it again to go on from there.
    pub fn run(&mut self, time: Duration) -> Answer {
        finish(self.0.run(&Progress::default(), Instant::now().checked_add(time)));
        if !self.0.finds().is_empty() {
            Answer::Found
        } else if self.is_proved() {
            Answer::None
        } else {
            Answer::Unknown
        }
    }

    /// Whether running it further would change nothing.
    pub fn is_over(&self) -> bool {
        self.0.status() != Status::Unfinished
    }

    /// Whether it is proved that there are no other finds. If the fewest or the most cells were
    /// asked for, it says that there are no better ones.
    pub fn is_proved(&self) -> bool {
        self.0.status() == Status::Proved
    }

    /// The finds so far, best first, in the coordinates of the pattern that was asked about.
    pub fn finds(&self) -> Vec<Pattern> {
        let question = self.0.question();
        let patterns = self.0.finds().iter().map(|find| Pattern::of(find.pattern(question)));
        patterns.map(|pattern| pattern.expect("the engine has already run it")).collect()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("finds", &self.0.finds().len())
            .field("is_over", &self.is_over())
            .finish_non_exhaustive()
    }
}
