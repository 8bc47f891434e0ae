//! Runs one soup until it has settled.
//!
//! Spaceships that are well beyond everything else, and leaving, are *lifted* out of the field and
//! followed by arithmetic. One is put back if, even at the speed of light, the field's cells could
//! reach it before the next look. So the run is exact, and so is the test for settling; the
//! population only says when that test is worth making.

use crate::life::{
    Cells, Error, Point, Progress, Rect, Rule,
    census::first_made_of,
    engine::{Area, Field},
    objects::{Catalogue, Part, REACH, Survey, fleet},
};

const STRIDE: i64 = Field::STRIDE as i64;
/// Soups that go beyond these get an ordinary census.
const MAX_GENERATIONS: i64 = 60_000;
const MAX_POPULATION: u64 = 10_000;
/// More cells than this are not worth examining as spaceships.
const MAX_FLEET: u64 = 64;
/// The strides after which the population is looked for again: periods that divide 24, 120 or 168.
const LAGS: [usize; 3] = [1, 5, 7];
const REMEMBERED: usize = 16;

pub struct Runner {
    field: Field,
    lifted: Vec<Part>,
    time: i64,
}

impl Runner {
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
        // It is usually a few strides before the end, so generations are kept ever closer to that.
        let mut kept = vec![(0, soup.clone())];
        let keep = |run: &Self| {
            let strides_left = (end - run.time as u64) / Field::STRIDE;
            if strides_left >= 4 && strides_left.is_power_of_two() {
                let lifted = run.lifted.iter().flat_map(|ship| ship.strips(run.time));
                let cells = run.field.cells(Area::ALL);
                kept.push((run.time, cells.strips().iter().copied().chain(lifted).collect()));
            }
        };
        let survey = self.run(soup, keep, catalogue, progress).await?;
        let parts = survey.expect("a soup runs the same way twice").parts;
        let Some((time, cells)) = kept.iter().rfind(|(time, cells)| *cells != fleet(&parts, *time))
        else {
            return Ok(0);
        };
        let (earlier, time) = (catalogue.probe(cells, progress)?, *time as u64);
        first_made_of(&parts, &earlier, end - time, time).await
    }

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
        let mut populations = [u64::MAX; REMEMBERED];
        let (mut next_survey, mut wait) = (0, STRIDE);
        for stride in REMEMBERED.. {
            if stride % 64 == 63 {
                progress.yield_if_due().await?;
            }
            if self.time > MAX_GENERATIONS
                || self.field.population() > MAX_POPULATION
                || self.put_back().and_then(|()| self.field.stride()).is_none()
            {
                break;
            }
            self.time += STRIDE;
            watch(self);

            let lifted = self.lifted.iter().map(|ship| ship.population(self.time));
            let population = self.field.population() + lifted.sum::<u64>();
            populations[stride % REMEMBERED] = population;
            let was = |ago: usize| populations[(stride - ago) % REMEMBERED] == population;
            let is_quiet = LAGS.iter().any(|&lag| was(lag) && was(2 * lag));
            if (is_quiet || self.field.is_asleep()) && self.time >= next_survey {
                let cells = self.field.cells(Area::ALL);
                // Each failure doubles the wait, so the failures cost little together.
                (next_survey, wait) = (self.time + wait, (2 * wait).min(16 * STRIDE) + STRIDE);
                if let Some(mut survey) =
                    Survey::glance(&cells, self.time, 0, catalogue, progress).await?
                    && survey.active.is_empty()
                {
                    survey.parts.extend(self.lifted.iter().cloned());
                    match survey.meeting(progress).await? {
                        None => return Ok(Some(survey)),
                        Some(time) => (next_survey, wait) = (time.saturating_add(1), STRIDE),
                    }
                }
            }
            if self.field.outliers(MAX_FLEET).next().is_some() {
                self.lift(catalogue, progress).await?;
            }
        }
        Ok(None)
    }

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

    /// Fails if a ship that must go back is outside the field.
    fn put_back(&mut self) -> Option<()> {
        while !self.lifted.is_empty()
            && let Some(extent) = self.field.extent()
            && let Some(at) = self.lifted.iter().position(|ship| !is_safe(ship, self.time, extent))
        {
            self.field.paint(self.lifted.swap_remove(at).strips(self.time))?;
        }
        Some(())
    }
}

/// Whether cells within `extent` cannot come near the ship in the next stride.
fn is_safe(ship: &Part, time: i64, extent: Rect) -> bool {
    // A ship may reach backwards for part of its period.
    let (motion, bounds) = (ship.motion(), ship.bounds(time));
    let danger = extent.grown(STRIDE + REACH + motion.period as i64);
    (motion.shift.x >= 0 && bounds.x >= danger.right())
        || (motion.shift.x <= 0 && bounds.right() <= danger.x)
        || (motion.shift.y >= 0 && bounds.y >= danger.bottom())
        || (motion.shift.y <= 0 && bounds.bottom() <= danger.y)
}

fn along(point: Point, side: Point) -> i64 {
    point.x * side.x + point.y * side.y
}
