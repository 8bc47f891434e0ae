//! Runs an attempt, and says whether it wins, when that shows, and why not.

use super::{Challenge, Goal, goal::HORIZON};
use crate::{
    life::{
        Cells, Engine, EngineOptions, Error, Point, Progress, Rect, Universe, Verdict,
        census::{Tally, census, look},
        identify, name_of,
        number::{counted, with_commas},
    },
    model::Snapshot,
};

/// A verdict shows once it has held for this many generations, or for two short periods.
const AFTERMATH: u64 = 2;
/// The generations that a spaceship is watched for.
const FLIGHT: u64 = 12;
/// A run with no verdict is watched for this long.
const LONG_WATCH: u64 = 300;
const MAX_POPULATION: u128 = 100_000;
const OPTIONS: EngineOptions =
    EngineOptions { engine: Engine::Step, threads: 1, max_memory_mib: 256 };

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The generation, counted from the start and at least 1, by which the result can be seen.
    pub shows_at: u64,
    /// `None` for a win.
    pub failure: Option<Failure>,
    /// The cells that the player used.
    pub cells: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub why: String,
    /// The cells to blame, in the generation that shows it.
    pub culprits: Cells,
}

/// When the result of one goal shows, and if it is missed, why.
type Ruling = (u64, Option<Failure>);

impl Challenge {
    pub async fn judge(&self, start: &Snapshot, progress: &Progress) -> Result<Judgement, Error> {
        let drawn = start.cells(self.area)?;
        let cells = drawn.population();
        let mut rulings = Vec::new();
        if cells == 0 {
            rulings.push(missed(1, "You have not drawn anything yet. Click inside the frame"));
        } else if cells > self.budget {
            rulings.push(missed(1, format!("That is more than {}", counted(self.budget, "cell"))));
        }
        let mut trial = Trial { start, drawn, verdict: None, progress };
        for goal in &self.goals {
            if rulings.iter().all(|(_, failure)| failure.is_none()) {
                rulings.push(trial.rule_on(goal).await?);
            }
        }
        let latest = rulings.iter().map(|&(at, _)| at).max();
        let (at, failure) = match rulings.pop() {
            Some(ruling @ (_, Some(_))) => ruling,
            _ => (latest.unwrap_or(0), None),
        };
        Ok(Judgement { shows_at: at.max(1), failure, cells })
    }
}

fn missed(at: u64, why: impl Into<String>) -> Ruling {
    (at, Some(Failure { why: why.into(), culprits: Cells::default() }))
}

fn blamed(at: u64, why: &str, culprits: Cells) -> Ruling {
    (at, Some(Failure { why: why.into(), culprits }))
}

struct Trial<'a> {
    start: &'a Snapshot,
    drawn: Cells,
    verdict: Option<Verdict>,
    progress: &'a Progress,
}

impl Trial<'_> {
    async fn rule_on(&mut self, goal: &Goal) -> Result<Ruling, Error> {
        match (goal, self.start.universe()) {
            (Goal::Fills(last, cells), _) => self.fills(*last, cells).await,
            (Goal::Empties(last, cells), _) => self.keeps_clear(*last, *last, cells).await,
            (Goal::Guards(last, cells), _) => self.keeps_clear(1, *last, cells).await,
            (_, None) => Ok(missed(1, "This challenge's goal is not one that wanderers can meet")),
            (Goal::Grows(population), _) => self.grows(*population).await,
            (Goal::Still, _) => self.stays_still().await,
            (Goal::From(code, count), Some(universe)) => {
                self.is_made_of(code, *count, universe).await
            }
            (_, Some(universe)) => self.ends_well(goal, universe).await,
        }
    }

    async fn after(&self, generations: u64) -> Result<Snapshot, Error> {
        let mut later = self.start.clone();
        later.advance(generations, OPTIONS, self.progress).await?;
        Ok(later)
    }

    /// The first generation up to `last` at which `holds`.
    async fn first(
        &self,
        last: u64,
        mut holds: impl FnMut(u64, &Snapshot) -> bool,
    ) -> Result<Option<(u64, Snapshot)>, Error> {
        let mut now = self.start.clone();
        for generation in 0..=last {
            if holds(generation, &now) {
                return Ok(Some((generation, now)));
            } else if now.population() > MAX_POPULATION {
                return Err(Error::TooManyCells);
            }
            now.advance(1, OPTIONS, self.progress).await?;
        }
        Ok(None)
    }

    async fn fills(&self, last: u64, targets: &[Point]) -> Result<Ruling, Error> {
        let is_full = |now: &Snapshot| targets.iter().all(|&cell| now.state(cell) != 0);
        let end =
            self.first(last, |at, now| (at > 0 && is_full(now)) || now.population() == 0).await?;
        Ok(match (end, targets) {
            (Some((at, now)), _) if is_full(&now) => (at, None),
            (Some((at, _)), _) => missed(at, "Everything died out, and nothing reached the ring"),
            (None, [_]) => missed(last, "Nothing reached the ringed square in time"),
            (None, _) => missed(last, "The ringed squares were never all taken at once"),
        })
    }

    async fn keeps_clear(&self, from: u64, last: u64, targets: &[Point]) -> Result<Ruling, Error> {
        let taken = |now: &Snapshot| -> Cells {
            targets.iter().copied().filter(|&cell| now.state(cell) != 0).collect()
        };
        Ok(match self.first(last, |at, now| at >= from && !taken(now).is_empty()).await? {
            Some((at, now)) => blamed(at, "This ringed square should have been empty", taken(&now)),
            None => (last, None),
        })
    }

    async fn grows(&mut self, wanted: u64) -> Result<Ruling, Error> {
        let (mut most, last) = (0, self.verdict().await?.since().unwrap_or(HORIZON) + LONG_WATCH);
        let reached = self.first(last, |_, now| {
            most = most.max(now.population());
            most >= wanted.into()
        });
        Ok(match reached.await? {
            Some((at, _)) => (at, None),
            None => missed(
                self.end().await?,
                format!("It never has more than {}, and needs {wanted}", counted(most, "cell")),
            ),
        })
    }

    async fn stays_still(&self) -> Result<Ruling, Error> {
        let (before, after) =
            (self.start.cells(Rect::PLANE)?, self.after(1).await?.cells(Rect::PLANE)?);
        let (died, born) = (before.unlike(&after), after.outside(&before));
        let why = match (died.is_empty(), born.is_empty()) {
            (true, true) => return Ok((AFTERMATH, None)),
            (false, true) => "The cells marked in red died. Each needs two or three neighbours",
            (true, false) => {
                "The squares marked in red had exactly three neighbours, and were born"
            }
            (false, false) => "It changed: the squares marked in red died or were born",
        };
        Ok(blamed(1, why, died.over(&born)))
    }

    async fn is_made_of(
        &self,
        code: &str,
        count: u64,
        universe: &Universe,
    ) -> Result<Ruling, Error> {
        let alone = self.start.alone(&self.drawn)?.unwrap_or_else(|| universe.clone());
        let seen = look(&alone, Rect::PLANE, self.progress).await?;
        if seen.unresolved.is_empty() && is_exactly(&seen.tally(), code, count) {
            return Ok((0, None));
        }
        let wanted = objects(name_of(code, &universe.rule()).unwrap_or(code), count);
        Ok(missed(1, format!("The start must be {wanted}, clear of each other, and nothing else")))
    }

    /// With generations counted from the start.
    async fn verdict(&mut self) -> Result<Verdict, Error> {
        if self.verdict.is_none()
            && let Some(universe) = self.start.universe()
        {
            let mut universe = universe.clone();
            universe.set_generation(universe.generation() % 2);
            self.verdict = Some(identify(&universe, HORIZON, self.progress).await?);
            self.progress.check()?;
        }
        Ok(self.verdict.clone().unwrap_or(Verdict::Unknown { after: 0 }))
    }

    /// When the verdict can be seen to hold.
    async fn end(&mut self) -> Result<u64, Error> {
        Ok(match self.verdict().await? {
            Verdict::Dies { since } => since,
            Verdict::StillLife { since, .. } => since + AFTERMATH,
            Verdict::Oscillator { since, period, .. } => since + (2 * period).min(FLIGHT),
            Verdict::Gun { since, period } => since + 2 * period,
            verdict => verdict.since().map_or(LONG_WATCH, |since| since + FLIGHT),
        })
    }

    async fn ends_well(&mut self, goal: &Goal, universe: &Universe) -> Result<Ruling, Error> {
        use Verdict::*;
        let (verdict, end) = (self.verdict().await?, self.end().await?);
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
            Goal::Lasts(wanted) if verdict.since().is_none_or(|since| since >= wanted) => {
                return Ok((wanted, None));
            }
            Goal::Survives => is_calm && self.after(end).await?.cells(Rect::PLANE)? == self.drawn,
            Goal::Makes(ref code, count) | Goal::Leaves(ref code, count)
                if verdict.since().is_some() =>
            {
                let tally = census(universe, HORIZON, self.progress).await?.objects;
                let has_enough =
                    tally.counts().iter().any(|it| it.species.code == *code && it.count >= count);
                if is_exactly(&tally, code, count)
                    || (has_enough && matches!(goal, Goal::Makes(..)))
                {
                    true
                } else if matches!(verdict, Dies { .. }) {
                    false
                } else {
                    return Ok(missed(end, format!("It leaves {}", listed(&tally))));
                }
            }
            _ => false,
        };
        if is_met {
            return Ok((end, None));
        }
        let at = with_commas(verdict.since().unwrap_or(0));
        Ok(match (goal, verdict) {
            (_, Dies { .. }) => missed(end, format!("It died out at generation {at}")),
            (_, Unknown { .. }) => missed(end, "It goes on for too long to judge"),
            (Goal::Lasts(_), _) => {
                missed(end, format!("From generation {at} it only repeats itself"))
            }
            (Goal::Dies, _) => blamed(
                end,
                "These cells will never die out",
                self.after(end).await?.cells(Rect::PLANE)?,
            ),
            (_, Gun { .. }) => missed(end, "The gun goes on firing"),
            (_, Spaceship { .. } | Settles { .. }) => missed(end, "A spaceship gets away"),
            (Goal::Survives, _) => missed(end, "What is left is not what you drew"),
            (_, StillLife { .. }) => missed(end, "It comes to rest, and never moves again"),
            (_, Oscillator { period, .. }) => {
                missed(end, format!("It stays in place, and repeats every {period} generations"))
            }
            (_, verdict) => missed(end, format!("It becomes this: {verdict}")),
        })
    }
}

fn is_exactly(tally: &Tally, code: &str, count: u64) -> bool {
    matches!(tally.counts()[..], [only] if only.species.code == code && only.count == count)
}

fn objects(name: &str, count: u64) -> String {
    counted(count, &name.to_lowercase()).replace("loafs", "loaves")
}

/// "2 blocks, 1 glider".
fn listed(tally: &Tally) -> String {
    let counts = tally.counts();
    let commonest: Vec<_> =
        counts.iter().take(3).map(|it| objects(&it.species.title(), it.count)).collect();
    format!("{}{}", commonest.join(", "), if counts.len() > 3 { " and more" } else { "" })
}
