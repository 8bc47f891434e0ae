//! Runs an attempt, and says whether it wins, when that shows, and if it fails, why.

mod machines;
mod squares;

use super::{
    Challenge, Goal, ONLY_PARTS,
    goal::HORIZON,
    outlook::{OPTIONS, neighbours},
};
use crate::{
    library::plain_words::{listed, objects},
    life::{
        Cells, Error, Progress, Rect, Rule, Universe, Verdict,
        census::{Tally, census, look},
        identify, name_of,
        number::{counted, with_commas},
    },
    model::Snapshot,
};

/// A still life is watched for this many generations, so that the player sees it keep still.
const AFTERMATH: u64 = 2;
/// A spaceship is watched for this many generations, and an oscillator for no more.
const FLIGHT: u64 = 12;
/// A run with no verdict is watched for this many generations.
const LONG_WATCH: u64 = 300;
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
    /// What they cost.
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

    async fn grows(&mut self, wanted: u64) -> Result<Ruling, Error> {
        let settles_at = self.verdict().await?.since().unwrap_or(HORIZON);
        let mut most = 0;
        let is_reached = |_, now: &Snapshot| {
            most = most.max(now.population());
            most >= wanted.into()
        };
        if let Some((at, _)) = self.first(settles_at + LONG_WATCH, is_reached).await? {
            return Ok(Ruling::met(at));
        }
        let why = format!("It never has more than {}, and needs {wanted}", counted(most, "cell"));
        Ok(Ruling::missed(self.end().await?, why))
    }

    /// Whether the player's cells are `count` of the object with the apgcode `code`.
    async fn is_made_of(
        &self,
        code: &str,
        count: u64,
        universe: &Universe,
    ) -> Result<Ruling, Error> {
        let alone = self.start.alone(&self.drawn)?.unwrap_or_else(|| universe.clone());
        let seen = look(&alone, Rect::PLANE, self.progress).await?;
        if seen.unresolved.is_empty() && is_exactly(&seen.tally(), code, count) {
            return Ok(Ruling::met(0));
        }
        let wanted = objects(name_of(code, &universe.rule()).unwrap_or(code), count);
        let why = format!("The start must be {wanted}, clear of each other, and nothing else");
        Ok(Ruling::missed(1, why))
    }

    /// Rules on a goal that names the objects to be left.
    async fn produces(&mut self, goal: &Goal, universe: &Universe) -> Result<Ruling, Error> {
        let (code, count) = goal.product().expect("only goals with a product come here");
        let verdict = self.verdict().await?;
        if verdict.since().is_none() || matches!(verdict, Verdict::Dies { .. }) {
            return self.explain_miss(goal).await;
        }
        let tally = census(universe, HORIZON, self.progress).await?.objects;
        let is_met = match goal {
            Goal::Makes(..) => {
                tally.counts().iter().any(|kind| kind.species.code == code && kind.count >= count)
            }
            _ => is_exactly(&tally, code, count),
        };
        let end = self.end().await?;
        if is_met {
            Ok(Ruling::met(end))
        } else {
            Ok(Ruling::missed(end, format!("It leaves {}", listed(&tally))))
        }
    }

    /// Rules on a goal about the way that the attempt ends.
    async fn ends_well(&mut self, goal: &Goal) -> Result<Ruling, Error> {
        use Verdict::*;
        let verdict = self.verdict().await?;
        let end = self.end().await?;
        let is_calm = matches!(verdict, Dies { .. } | StillLife { .. } | Oscillator { .. });
        let flies = matches!(verdict, Spaceship { .. } | Settles { .. });
        let is_met = match *goal {
            Goal::Dies => matches!(verdict, Dies { .. }),
            Goal::Lives => !matches!(verdict, Dies { .. } | Unknown { .. }),
            Goal::Period(wanted) => {
                matches!(verdict, Oscillator { period, .. } if period == wanted)
            }
            Goal::Launches => flies || matches!(verdict, Gun { .. } | Rake { .. }),
            Goal::StopsGuns => is_calm || flies,
            Goal::StopsSpaceships => is_calm,
            Goal::Survives => is_calm && self.cells_after(end).await? == self.drawn,
            Goal::Lasts(wanted) if verdict.since().is_none_or(|since| since >= wanted) => {
                return Ok(Ruling::met(wanted));
            }
            _ => false,
        };
        if is_met { Ok(Ruling::met(end)) } else { self.explain_miss(goal).await }
    }

    /// Says what became of the attempt, in the words that suit the goal that it missed.
    async fn explain_miss(&mut self, goal: &Goal) -> Result<Ruling, Error> {
        use Verdict::*;
        let verdict = self.verdict().await?;
        let end = self.end().await?;
        let at = with_commas(verdict.since().unwrap_or(0));
        let why = match (goal, verdict) {
            (_, Dies { .. }) => return self.explain_death(end).await,
            (_, Unknown { .. }) => "It goes on for too long to judge".into(),
            (Goal::Lasts(_), _) => format!("From generation {at} it only repeats itself"),
            (Goal::Dies, _) => {
                let survivors = self.cells_after(end).await?;
                return Ok(Ruling::blamed(end, "These cells will never die out", survivors));
            }
            (_, Gun { .. }) => "The gun goes on firing".into(),
            (_, Spaceship { .. } | Settles { .. }) => "A spaceship gets away".into(),
            (Goal::Survives, _) => "What is left is not what you drew".into(),
            (_, StillLife { .. }) => "It comes to rest, and never moves again".into(),
            (_, Oscillator { period, .. }) => {
                format!("It stays in place, and repeats every {period} generations")
            }
            (_, verdict) => format!("It becomes this: {verdict}"),
        };
        Ok(Ruling::missed(end, why))
    }

    /// Points at the last cells of an attempt whose board is empty in generation `end`.
    async fn explain_death(&self, end: u64) -> Result<Ruling, Error> {
        let last_cells = self.cells_after(end.saturating_sub(1)).await?;
        let why = format!(
            "It died out at generation {}. Its last cells were on the red squares",
            with_commas(end)
        );
        let is_lonely = |(cell, _)| neighbours(&last_cells, cell) < 2;
        let is_life = self.start.rule() == Some(Rule::LIFE);
        let cause = if is_life && last_cells.iter().all(is_lonely) {
            ", and none had two neighbours"
        } else {
            ""
        };
        Ok(Ruling::blamed(end, why + cause, last_cells))
    }

    /// What the attempt becomes. It is worked out only once.
    async fn verdict(&mut self) -> Result<Verdict, Error> {
        if self.verdict.is_none()
            && let Some(universe) = self.start.universe()
        {
            let mut universe = universe.clone();
            // Under a rule whose background flashes, odd and even generations differ.
            universe.set_generation(universe.generation() % 2);
            self.verdict = Some(identify(&universe, HORIZON, self.progress).await?);
            self.progress.check()?;
        }
        Ok(self.verdict.clone().unwrap_or(Verdict::Unknown { after: 0 }))
    }

    /// The generation by which the player can see that the verdict holds.
    async fn end(&mut self) -> Result<u64, Error> {
        Ok(match self.verdict().await? {
            Verdict::Dies { since } => since,
            Verdict::StillLife { since, .. } => since + AFTERMATH,
            Verdict::Oscillator { since, period, .. } => since + (2 * period).min(FLIGHT),
            Verdict::Gun { since, period } => since + 2 * period,
            verdict => verdict.since().map_or(LONG_WATCH, |since| since + FLIGHT),
        })
    }
}

/// Whether the tally is `count` of the object with the apgcode `code`, and nothing else.
fn is_exactly(tally: &Tally, code: &str, count: u64) -> bool {
    matches!(tally.counts()[..], [only] if only.species.code == code && only.count == count)
}
