//! Runs an attempt, and says whether it wins, when that shows, and if it fails, why.

mod endings;
mod machines;
mod squares;

use super::{Challenge, Goal, ONLY_PARTS, outlook::OPTIONS};
use crate::{
    life::{Cells, Error, Progress, Rect, Verdict},
    model::Snapshot,
};

/// A still life is watched for this many generations, so that the player sees it keep still.
const AFTERMATH: u64 = 2;
/// An attempt that grows past this many cells is not followed.
const MAX_POPULATION: u128 = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The generation, counted from the start and at least 1, by which the result can be seen.
    pub shows_at: u64,
    /// Why the attempt fails. `None` for a win.
    pub failure: Option<Failure>,
    /// The cells that the player drew.
    pub drawn: Cells,
    /// What those cells cost, as [`Challenge::score`] counts it.
    pub score: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub why: String,
    /// The cells to blame, in the generation that shows the failure.
    pub culprits: Cells,
}

/// The result of one goal.
struct Ruling {
    shows_at: u64,
    failure: Option<Failure>,
}

impl Ruling {
    fn met(shows_at: u64) -> Self {
        Self { shows_at, failure: None }
    }

    fn missed(shows_at: u64, why: impl Into<String>) -> Self {
        Self::blamed(shows_at, why, Cells::default())
    }

    fn blamed(shows_at: u64, why: impl Into<String>, culprits: Cells) -> Self {
        Self { shows_at, failure: Some(Failure { why: why.into(), culprits }) }
    }
}

impl Challenge {
    pub async fn judge(&self, start: &Snapshot, progress: &Progress) -> Result<Judgement, Error> {
        let drawn = self.drawn(start);
        let score = self.score(&drawn);
        let mut trial = Trial { challenge: self, start, drawn, verdict: None, progress };
        let Ruling { shows_at, failure } = self.rule_on(&mut trial).await?;
        Ok(Judgement { shows_at: shows_at.max(1), failure, drawn: trial.drawn, score })
    }

    /// The first goal that is missed, or else a win that shows when the last goal does.
    async fn rule_on(&self, trial: &mut Trial<'_>) -> Result<Ruling, Error> {
        if trial.drawn.is_empty() {
            let why = if self.has_parts() {
                "You have not placed anything yet. Take a part from the tray"
            } else {
                "You have not drawn anything yet. Click inside the frame"
            };
            return Ok(Ruling::missed(1, why));
        }
        if !self.is_well_built(&trial.drawn) {
            return Ok(Ruling::missed(1, ONLY_PARTS));
        }
        if self.score(&trial.drawn) > self.budget {
            let why = format!("That is more than {}", self.counted(self.budget));
            return Ok(Ruling::missed(1, why));
        }
        let mut latest = 0;
        for goal in &self.goals {
            let ruling = trial.rule_on(goal).await?;
            if ruling.failure.is_some() {
                return Ok(ruling);
            }
            latest = latest.max(ruling.shows_at);
        }
        Ok(Ruling::met(latest))
    }
}

/// One attempt while it is judged. Its generations are counted from the start.
struct Trial<'a> {
    challenge: &'a Challenge,
    start: &'a Snapshot,
    drawn: Cells,
    /// What the attempt becomes, once a goal has needed to know.
    verdict: Option<Verdict>,
    progress: &'a Progress,
}

impl Trial<'_> {
    async fn rule_on(&mut self, goal: &Goal) -> Result<Ruling, Error> {
        match (goal, self.start.universe()) {
            (Goal::Fills(last, cells), _) => self.fills(*last, cells).await,
            (Goal::Empties(last, cells), _) => self.keeps_clear(*last, *last, cells).await,
            (Goal::Guards(last, cells), _) => self.keeps_clear(1, *last, cells).await,
            (_, None) => {
                Ok(Ruling::missed(1, "This challenge's goal is not one that wanderers can meet"))
            }
            (Goal::Becomes(at, cells), _) => self.becomes(*at, cells).await,
            (&Goal::Delivers { by, gliders, cell }, _) => self.delivers(by, gliders, cell).await,
            (Goal::Intact(last), _) => self.stays_intact(*last).await,
            (Goal::Grows(population), _) => self.grows(*population).await,
            (Goal::Still, _) => self.stays_still().await,
            (Goal::From(code, count), Some(universe)) => {
                self.is_made_of(code, *count, universe).await
            }
            (Goal::Makes(..) | Goal::Leaves(..), Some(universe)) => {
                self.produces(goal, universe).await
            }
            (_, Some(_)) => self.ends_well(goal).await,
        }
    }

    /// The cells after this many generations.
    async fn cells_after(&self, generations: u64) -> Result<Cells, Error> {
        let mut later = self.start.clone();
        later.advance(generations, OPTIONS, self.progress).await?;
        later.cells(Rect::PLANE)
    }

    /// The first generation up to `last` for which `holds` is true, and its board.
    async fn first(
        &self,
        last: u64,
        mut holds: impl FnMut(u64, &Snapshot) -> bool,
    ) -> Result<Option<(u64, Snapshot)>, Error> {
        let mut now = self.start.clone();
        for generation in 0..=last {
            if holds(generation, &now) {
                return Ok(Some((generation, now)));
            }
            if now.population() > MAX_POPULATION {
                return Err(Error::TooManyCells);
            }
            now.advance(1, OPTIONS, self.progress).await?;
        }
        Ok(None)
    }
}
