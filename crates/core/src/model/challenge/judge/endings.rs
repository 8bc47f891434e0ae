//! The goals that are about what an attempt is made of, and what becomes of it in the end.

use super::{AFTERMATH, Ruling, Trial};
use crate::{
    library::plain_words::{listed, objects},
    life::{
        Error, Rect, Rule, Universe, Verdict,
        census::{Tally, census, look},
        identify, name_of,
        number::{counted, with_commas},
    },
    model::{
        Snapshot,
        challenge::{Goal, HORIZON, neighbours},
    },
};

/// A spaceship is watched for this many generations, and an oscillator for no more.
const FLIGHT: u64 = 12;
/// A run with no verdict is watched for this many generations.
const LONG_WATCH: u64 = 300;

impl Trial<'_> {
    /// Whether the population ever reaches `wanted`.
    pub(super) async fn grows(&mut self, wanted: u64) -> Result<Ruling, Error> {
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
    pub(super) async fn is_made_of(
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
    pub(super) async fn produces(
        &mut self,
        goal: &Goal,
        universe: &Universe,
    ) -> Result<Ruling, Error> {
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
    pub(super) async fn ends_well(&mut self, goal: &Goal) -> Result<Ruling, Error> {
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
