//! Runs one soup until it has settled.
//!
//! Spaceships that are well beyond everything else, and leaving, are *lifted* out of the field and
//! followed by arithmetic. One is put back if, even at the speed of light, the field's cells could
//! reach it before the next look. So the run is exact, and so is the test for settling; the
//! population only says when that test is worth making.

use crate::life::{
    Cells, Error, Progress, Rect, Rule,
    census::first_made_of,
    engine::{Area, Field},
    objects::{Catalogue, Part, REACH, Survey, cells_of, motion::along},
};

const STRIDE: i64 = Field::STRIDE as i64;
/// Soups that go beyond these get an ordinary census.
const MAX_GENERATIONS: i64 = 60_000;
const MAX_POPULATION: u64 = 10_000;
/// More cells than this are not worth examining as spaceships.
const MAX_FLEET: u64 = 64;
/// A population is looked for again after these numbers of strides. That covers the periods that
/// divide 24, 120 or 168.
const LAGS: [usize; 3] = [1, 5, 7];
/// How many strides' populations are kept. It is more than twice the longest lag.
const REMEMBERED: usize = 16;
/// The wait after a failed survey doubles up to about this many generations.
const LONGEST_WAIT: i64 = 16 * STRIDE;
/// How many strides are run between two looks at the clock.
const STRIDES_BETWEEN_YIELDS: usize = 64;
/// When a lifespan is worked out, the last generation kept is this many strides before the end.
const NEAREST_KEPT: u64 = 4;

pub struct Runner {
    field: Field,
    /// The spaceships that have been lifted out of the field.
    lifted: Vec<Part>,
    time: i64,
}

/// The populations after the latest strides.
struct RecentPopulations {
    /// A ring, in which each stride overwrites the oldest population.
    ring: [u64; REMEMBERED],
    strides: usize,
}

impl RecentPopulations {
    fn new() -> Self {
        // No soup has this population, so nothing seems to repeat at first.
        Self { ring: [u64::MAX; REMEMBERED], strides: 0 }
    }

    /// Adds the population after one more stride, and says whether the populations now repeat.
    #[inline]
    fn record(&mut self, population: u64) -> bool {
        self.strides += 1;
        self.ring[self.strides % REMEMBERED] = population;
        let was_the_same =
            |ago: usize| self.ring[(self.strides + REMEMBERED - ago) % REMEMBERED] == population;
        LAGS.iter().any(|&lag| was_the_same(lag) && was_the_same(2 * lag))
    }
}

impl Runner {
    /// `None` if a field cannot run the rule.
    pub fn new(rule: &Rule) -> Option<Self> {
        Some(Self { field: Field::new(rule)?, lifted: Vec::new(), time: 0 })
    }

    /// The soup's parts, at a time by which it has settled. `None` if it is beyond the field.
    pub async fn settle(
        &mut self,
        soup: &Cells,
        catalogue: &mut Catalogue,
        progress: &Progress,
    ) -> Result<Option<Survey>, Error> {
        self.run(soup, |_| {}, catalogue, progress).await
    }

    /// The first generation at which the soup had settled. `end` is the time of its survey.
    pub async fn lifespan(
        &mut self,
        soup: &Cells,
        end: u64,
        catalogue: &mut Catalogue,
        progress: &Progress,
    ) -> Result<u64, Error> {
        // A soup usually settles a few strides before the end, so the generations that are kept
        // lie ever closer together towards the end.
        let mut kept = vec![(0, soup.clone())];
        let keep = |run: &Self| {
            let strides_left = (end - run.time as u64) / Field::STRIDE;
            if strides_left >= NEAREST_KEPT && strides_left.is_power_of_two() {
                let lifted = run.lifted.iter().flat_map(|ship| ship.strips(run.time));
                let cells = run.field.cells(Area::ALL);
                kept.push((run.time, cells.strips().iter().copied().chain(lifted).collect()));
            }
        };
        let survey = self.run(soup, keep, catalogue, progress).await?;
        let parts = survey.expect("a soup runs the same way twice").parts;
        let last_unsettled = kept.iter().rfind(|(time, cells)| *cells != cells_of(&parts, *time));
        let Some((time, cells)) = last_unsettled else { return Ok(0) };
        let time = *time as u64;
        let earlier = catalogue.probe(cells, progress)?;
        first_made_of(&parts, &earlier, end - time, time).await
    }

    /// Runs a soup as [`Self::settle`] does, and calls `watch` after each stride.
    async fn run(
        &mut self,
        soup: &Cells,
        mut watch: impl FnMut(&Self),
        catalogue: &mut Catalogue,
        progress: &Progress,
    ) -> Result<Option<Survey>, Error> {
        self.field.clear();
        self.field.paint(soup.strips().iter().copied()).expect("a soup is in the middle");
        self.lifted.clear();
        self.time = 0;
        let mut populations = RecentPopulations::new();
        let mut next_survey = 0;
        let mut wait = STRIDE;
        while self.time <= MAX_GENERATIONS && self.field.population() <= MAX_POPULATION {
            if (populations.strides + 1).is_multiple_of(STRIDES_BETWEEN_YIELDS) {
                progress.yield_if_due().await?;
            }
            let has_left_the_field = self.put_back().is_none() || self.field.stride().is_none();
            if has_left_the_field {
                break;
            }
            self.time += STRIDE;
            watch(self);

            let lifted: u64 = self.lifted.iter().map(|ship| ship.population(self.time)).sum();
            let is_quiet = populations.record(self.field.population() + lifted);
            if (is_quiet || self.field.is_asleep()) && self.time >= next_survey {
                // Each failure doubles the wait, so the failures cost little together.
                next_survey = self.time + wait;
                wait = (2 * wait).min(LONGEST_WAIT) + STRIDE;
                let cells = self.field.cells(Area::ALL);
                if let Some(mut survey) =
                    Survey::glance(&cells, self.time, 0, catalogue, progress).await?
                    && survey.active.is_empty()
                {
                    survey.parts.extend(self.lifted.iter().cloned());
                    let Some(meeting) = survey.meeting(progress).await? else {
                        return Ok(Some(survey));
                    };
                    next_survey = meeting.saturating_add(1);
                    wait = STRIDE;
                }
            }
            if self.field.outliers(MAX_FLEET).next().is_some() {
                self.lift(catalogue, progress).await?;
            }
        }
        Ok(None)
    }

    /// Lifts out the outlying spaceships that are leaving and will meet no other.
    async fn lift(&mut self, catalogue: &mut Catalogue, progress: &Progress) -> Result<(), Error> {
        for (area, side) in self.field.outliers(MAX_FLEET).collect::<Vec<_>>() {
            let cells = self.field.cells(area);
            let Some(mut ships) = Survey::glance(&cells, self.time, 0, catalogue, progress).await?
            else {
                continue;
            };
            let is_leaving = |ship: &Part| along(ship.motion().shift, side) > 0;
            if ships.parts.iter().all(is_leaving) {
                ships.parts.extend(self.lifted.iter().cloned());
                if ships.is_settled(progress).await? {
                    self.field.erase(area);
                    self.lifted = ships.parts;
                }
            }
        }
        Ok(())
    }

    /// Puts back each lifted ship that the field's cells might reach in the next stride. Gives `None`
    /// if one of those is outside the field.
    fn put_back(&mut self) -> Option<()> {
        while !self.lifted.is_empty()
            && let Some(extent) = self.field.extent()
            && let Some(at) = self.lifted.iter().position(|ship| !is_safe(ship, self.time, extent))
        {
            let ship = self.lifted.swap_remove(at);
            self.field.paint(ship.strips(self.time))?;
        }
        Some(())
    }
}

/// Whether cells within `extent` cannot come near the ship in the next stride.
fn is_safe(ship: &Part, time: i64, extent: Rect) -> bool {
    let motion = ship.motion();
    let bounds = ship.bounds(time);
    // A ship may reach backwards for part of its period.
    let danger = extent.grown(STRIDE + REACH + motion.period as i64);
    (motion.shift.x >= 0 && bounds.x >= danger.right())
        || (motion.shift.x <= 0 && bounds.right() <= danger.x)
        || (motion.shift.y >= 0 && bounds.y >= danger.bottom())
        || (motion.shift.y <= 0 && bounds.bottom() <= danger.y)
}
