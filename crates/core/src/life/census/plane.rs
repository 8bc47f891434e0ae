//! The census of a pattern on the open plane.
//!
//! The run is cut into windows that grow by half. After each, the pattern is surveyed: it has settled
//! if it is all parts that never meet, or such parts and steady engines. Bisection then finds the
//! first generation that those parts, run backwards, account for.

use std::sync::Arc;

use super::{Census, Limits, MAX_POPULATION, Tally};
use crate::life::{
    Cells, Error, Progress,
    objects::{
        Catalogue, Class, Part, Survey, cells_of,
        growth::{self, Growth},
        probe::Probe,
        trend::{Populations, Trend},
    },
};

const FIRST_WINDOW: u64 = 64;
/// Patterns that take more memory are not stepped singly, so growth in them goes unnoticed.
const MAX_WATCHED_BYTES: usize = 4 << 20;
/// With more active islands than this, following them is not worth the time.
const MOST_ACTIVE: usize = 256;
/// The strips that a survey may follow, added up over its generations, if the population repeats.
const HOPEFUL_STRIPS: u64 = 20_000_000;
/// The same allowance if the population does not repeat.
const DOUBTFUL_STRIPS: u64 = 200_000;

/// A census under way.
struct Run<'a, 'p> {
    start: &'a Probe<'p>,
    now: Probe<'p>,
    catalogue: &'a mut Catalogue,
    populations: Populations,
    /// What is left of the limits.
    limits: Limits,
}

/// The census, with its generation counted from `start`.
pub async fn census(
    start: &Probe<'_>,
    limits: Limits,
    catalogue: &mut Catalogue,
) -> Result<Census, Error> {
    let mut run = Run {
        start,
        now: start.clone(),
        catalogue,
        populations: Populations::default(),
        limits: Limits { population: limits.population.max(start.population()), ..limits },
    };
    run.populations.record(0, start.population());
    let mut earlier_populations = Vec::new();
    loop {
        // A survey of a crowded pattern is slow, so it waits for a sign that it may succeed.
        let population = run.now.population();
        let looks_settled = earlier_populations.contains(&population);
        earlier_populations.push(population);
        if (run.is_over() || population <= limits.population || looks_settled)
            && let Some(census) = run.attempt(looks_settled).await?
        {
            return Ok(census);
        }
        run.run_window().await?;
    }
}

impl Run<'_, '_> {
    fn is_over(&self) -> bool {
        self.now.elapsed() == self.limits.generations
            || self.now.population() > self.limits.population
            || self.limits.cell_generations == 0
    }

    async fn run_window(&mut self) -> Result<(), Error> {
        let length = (self.now.elapsed() / 2).max(FIRST_WINDOW);
        let end = (self.now.elapsed() + length).min(self.limits.generations);
        while self.now.elapsed() < end && !self.is_over() {
            let stride = if self.now.bytes() <= MAX_WATCHED_BYTES { 1 } else { FIRST_WINDOW };
            self.now.advance(stride.min(end - self.now.elapsed())).await?;
            let population = self.now.population();
            self.populations.record(self.now.elapsed(), population);
            let spent = population * u128::from(stride);
            self.limits.cell_generations = self.limits.cell_generations.saturating_sub(spent);
        }
        Ok(())
    }

    /// The census, if the pattern has settled by now or the run is over.
    async fn attempt(&mut self, looks_settled: bool) -> Result<Option<Census>, Error> {
        let is_over = self.is_over();
        if let Some(trend) = self.populations.growth() {
            if let Some(objects) = self.count_engines(trend).await? {
                return Ok(Some(Census { generation: trend.since, settled: true, objects }));
            }
            if !is_over {
                return Ok(None);
            }
        }
        let progress = self.now.progress();
        let time = self.now.elapsed() as i64;
        let cells = self.now.cells()?;
        let most_active = if is_over { usize::MAX } else { MOST_ACTIVE };
        let glance = Survey::glance(&cells, time, most_active, self.catalogue, progress).await?;
        let Some(mut survey) = glance else { return Ok(None) };
        let mut settled = survey.is_settled(progress).await?;
        if !settled && (self.now.population() <= MAX_POPULATION || looks_settled) {
            // Two surveys of a large pattern should not be held at once.
            drop(survey);
            let generations = self.generations_to_follow(&cells);
            survey = Survey::follow(&cells, time, generations, self.catalogue, progress).await?;
            settled = survey.is_settled(progress).await?;
        }
        let generation = if settled {
            first_made_of(&survey.parts, self.start, self.now.elapsed(), 0).await?
        } else if is_over {
            self.now.elapsed()
        } else {
            return Ok(None);
        };
        Ok(Some(Census { generation, settled, objects: count(&survey) }))
    }

    /// How long to follow `cells`, which is also the longest period that will be found in them.
    fn generations_to_follow(&self, cells: &Cells) -> u64 {
        let mut wanted = self.now.elapsed() / 8;
        let mut allowance = DOUBTFUL_STRIPS;
        if let Some(Trend { period, gain: 0, .. }) = self.populations.trend() {
            // The cells' period may be a multiple of the population's.
            wanted = wanted.max(2 * period);
            allowance = HOPEFUL_STRIPS;
        }
        let affordable = allowance / cells.strips().len() as u64;
        wanted.min(affordable).max(FIRST_WINDOW)
    }

    /// The objects, if steady engines are the cause of `trend`.
    async fn count_engines(&mut self, trend: Trend) -> Result<Option<Tally>, Error> {
        let Some(growth) = growth::find(&self.now, trend, self.catalogue).await? else {
            return Ok(None);
        };
        count_growth(&growth, self.now.elapsed() as i64, self.catalogue, self.now.progress()).await
    }
}

/// The objects of a survey. Each cluster that is still changing counts as one unresolved object.
fn count(survey: &Survey) -> Tally {
    let mut objects = Tally::default();
    objects.add_parts(&survey.parts);
    for active in &survey.active {
        objects.add_parts(&active.parts);
        let loose_cells = active.loose_cells(survey.time);
        if !loose_cells.is_empty() {
            objects.add_unresolved(&loose_cells);
        }
    }
    objects
}

/// The first time at which the pattern is just `parts`. It is so `known` generations after `start`,
/// and `start` is at `start_time` as the parts count time.
pub async fn first_made_of(
    parts: &[Part],
    start: &Probe<'_>,
    known: u64,
    start_time: u64,
) -> Result<u64, Error> {
    let is_made_of_parts = async |probe: &Probe<'_>| {
        let time = start_time + probe.elapsed();
        Ok(probe.cells()? == cells_of(parts, time as i64))
    };
    let first = start.first_where(known, is_made_of_parts).await?;
    Ok(start_time + first.elapsed())
}

/// Counts each engine once, and leaves out what it has made in its steady run.
async fn count_growth(
    growth: &Growth,
    time: i64,
    catalogue: &mut Catalogue,
    progress: &Progress,
) -> Result<Option<Tally>, Error> {
    let mut objects = Tally::default();
    objects.add_parts(&growth.others);
    for engine in &growth.engines {
        if let Some(class @ (Class::Puffer(_) | Class::Rake(_))) = engine.class() {
            let species = engine.species(class, catalogue, progress).await?;
            let Some(species) = species else { return Ok(None) };
            objects.add(&Arc::new(species));
            continue;
        }
        // The region may hold several guns, and things that merely stand near them.
        let period = engine.motion.period;
        let survey = Survey::follow(&engine.cells, time, 2 * period, catalogue, progress).await?;
        let stays_with_engine = |part: &&Part| part.motion().keeps_pace_with(engine.motion);
        objects.add_parts(survey.parts.iter().filter(stays_with_engine));
        for active in &survey.active {
            let gun = growth::as_gun(active, time, period, catalogue, progress).await?;
            let Some(gun) = gun else { return Ok(None) };
            objects.add(&Arc::new(gun.species));
        }
    }
    let has_engine = objects.counts().iter().any(|count| count.species.class.grows());
    Ok(has_engine.then_some(objects))
}
