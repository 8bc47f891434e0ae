//! Runs a pattern until it has settled, and counts its objects.
//!
//! The run is cut into windows that grow by half. After each, the pattern is surveyed: it has settled
//! if it is all parts that never meet, or such parts and steady engines. Bisection then finds the
//! first generation that those parts, run backwards, account for.

mod look;
#[cfg(test)]
pub mod plain;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use look::{Sighting, Sightings, look};
pub use tally::{Count, Tally};

use super::{
    DEFAULT_LOOKAHEAD, Error, Progress, Topology, Universe, Verdict, identify,
    objects::{
        Catalogue, Class, Part, Species, Survey, apgcode, fleet,
        growth::{self, Growth},
        probe::Probe,
        trend::Populations,
    },
};

/// Larger patterns are run, if they start so, but not surveyed. One that grows so large is left.
const MAX_POPULATION: u128 = 1 << 21;
/// Enough for a 4096x4096 soup, and it stops a slow explosion within a minute.
const MAX_MEAN_POPULATION: u128 = 750_000;
/// Patterns that take more memory are not stepped singly, so growth in them goes unnoticed.
const MAX_WATCHED_BYTES: usize = 4 << 20;
const FIRST_WINDOW: u64 = 64;
/// With more active islands than this, following them is not worth the time.
const MOST_ACTIVE: usize = 256;
/// The strips that a survey may follow in all its generations: if the population repeats, and if not.
const HOPEFUL_STRIPS: u64 = 20_000_000;
const DOUBTFUL_STRIPS: u64 = 200_000;

#[derive(Clone, Debug)]
pub struct Census {
    /// The first at which it had settled, or else the last that was examined.
    pub generation: u64,
    pub settled: bool,
    pub objects: Tally,
}

/// How far a census goes before it gives up.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub generations: u64,
    pub population: u128,
    /// The sum of the populations of all generations.
    pub cell_generations: u128,
}

/// Looks up to `max_generations` ahead. What has not settled by then is counted as it stands.
pub async fn census(
    universe: &Universe,
    max_generations: u64,
    progress: &Progress,
) -> Result<Census, Error> {
    let mut catalogue = Catalogue::new(&universe.rule())?;
    let limits = Limits {
        generations: max_generations,
        population: MAX_POPULATION,
        cell_generations: MAX_MEAN_POPULATION * u128::from(max_generations.max(DEFAULT_LOOKAHEAD)),
    };
    census_with(universe, limits, &mut catalogue, progress).await
}

pub(super) async fn census_with(
    universe: &Universe,
    limits: Limits,
    catalogue: &mut Catalogue,
    progress: &Progress,
) -> Result<Census, Error> {
    let origin = universe.generation();
    let generations = limits.generations.min(u64::MAX - origin).min(1 << 48);
    let limits = Limits { generations, ..limits };
    let start = Probe::copy_of(universe, progress)?;
    let census = match universe.topology() {
        Topology::Open => on_the_plane(&start, limits, catalogue).await?,
        _ => on_a_board(&start, limits, catalogue).await?,
    };
    Ok(Census { generation: origin + census.generation, ..census })
}

/// A board has settled when all of it repeats.
async fn on_a_board(
    start: &Probe<'_>,
    limits: Limits,
    catalogue: &mut Catalogue,
) -> Result<Census, Error> {
    let progress = start.progress();
    let verdict = identify(start.universe(), limits.generations, progress).await?;
    let generation = match verdict {
        Verdict::Unknown { after } => after,
        _ => verdict.since().unwrap_or(0),
    };
    let end = start.after(generation).await?;
    let board = end.universe().topology().extent();
    let sightings = look::look_with(end.universe(), board, catalogue, progress).await?;
    let mut objects = sightings.tally();
    for cells in &sightings.unresolved {
        objects.add(&Arc::new(Species::unresolved(cells)));
    }
    Ok(Census { generation, settled: verdict.since().is_some(), objects })
}

async fn on_the_plane(
    start: &Probe<'_>,
    limits: Limits,
    catalogue: &mut Catalogue,
) -> Result<Census, Error> {
    let (mut now, mut populations) = (start.clone(), Populations::default());
    let (most, mut budget) = (limits.population.max(start.population()), limits.cell_generations);
    let is_over = |now: &Probe, budget| {
        now.elapsed() == limits.generations || now.population() > most || budget == 0
    };
    populations.record(0, now.population());
    loop {
        let is_last = is_over(&now, budget);
        if (is_last || now.population() <= limits.population)
            && let Some(census) = attempt(start, &now, &populations, is_last, catalogue).await?
        {
            return Ok(census);
        }
        let end = (now.elapsed() + (now.elapsed() / 2).max(FIRST_WINDOW)).min(limits.generations);
        while now.elapsed() < end && !is_over(&now, budget) {
            let stride = if now.bytes() <= MAX_WATCHED_BYTES { 1 } else { FIRST_WINDOW };
            now.advance(stride.min(end - now.elapsed())).await?;
            populations.record(now.elapsed(), now.population());
            budget = budget.saturating_sub(now.population() * u128::from(stride));
        }
    }
}

/// The census, if the pattern has settled by `now` or this `is_last` chance.
async fn attempt(
    start: &Probe<'_>,
    now: &Probe<'_>,
    populations: &Populations,
    is_last: bool,
    catalogue: &mut Catalogue,
) -> Result<Option<Census>, Error> {
    let (cells, time, progress) = (now.cells()?, now.elapsed() as i64, now.progress());
    let trend = populations.trend();
    if let Some(trend) = trend.filter(|trend| trend.gain > 0) {
        if let Some(growth) = growth::find(now, trend, catalogue).await?
            && let Some(objects) = count_growth(&growth, time, catalogue, progress).await?
        {
            return Ok(Some(Census { generation: trend.since, settled: true, objects }));
        } else if !is_last {
            return Ok(None);
        }
    }
    let most_active = if is_last { usize::MAX } else { MOST_ACTIVE };
    let glance = Survey::glance(&cells, time, most_active, catalogue, progress).await?;
    let Some(mut survey) = glance else { return Ok(None) };
    let mut settled = survey.is_settled(progress).await?;
    if !settled {
        let (wanted, strips) = match trend.filter(|trend| trend.gain == 0) {
            // The cells' period may be a multiple of the population's.
            Some(trend) => ((2 * trend.period).max(now.elapsed() / 8), HOPEFUL_STRIPS),
            None => (now.elapsed() / 8, DOUBTFUL_STRIPS),
        };
        let generations = wanted.min(strips / cells.strips().len() as u64).max(FIRST_WINDOW);
        survey = Survey::follow(&cells, time, generations, catalogue, progress).await?;
        settled = survey.is_settled(progress).await?;
    }
    let mut objects = Tally::default();
    objects.add_parts(&survey.parts);
    if settled {
        let generation = first_made_of(&survey.parts, start, now.elapsed(), 0).await?;
        return Ok(Some(Census { generation, settled, objects }));
    }
    for active in survey.active.iter().filter(|_| is_last) {
        objects.add_parts(&active.parts);
        let loose = active.loose_cells(time);
        if !loose.is_empty() {
            objects.add(&Arc::new(Species::unresolved(&loose)));
        }
    }
    Ok(is_last.then(|| Census { generation: now.elapsed(), settled, objects }))
}

/// The first time at which the pattern is just `parts`, which it is `known` generations after
/// `start`. The parts' times are later than the probe's by `lead`.
pub(super) async fn first_made_of(
    parts: &[Part],
    start: &Probe<'_>,
    known: u64,
    lead: u64,
) -> Result<u64, Error> {
    let holds = async |probe: &Probe<'_>| {
        Ok(probe.cells()? == fleet(parts, (probe.elapsed() + lead) as i64))
    };
    Ok(start.first_where(known, holds).await?.elapsed() + lead)
}

/// Each engine counts once, and what it has made in its steady run not at all.
async fn count_growth(
    growth: &Growth,
    time: i64,
    catalogue: &mut Catalogue,
    progress: &Progress,
) -> Result<Option<Tally>, Error> {
    let mut objects = Tally::default();
    objects.add_parts(&growth.others);
    for engine in &growth.engines {
        let period = engine.motion.period;
        if let Some(class @ (Class::Puffer(_) | Class::Rake(_))) = engine.class() {
            let alone =
                growth::populations_alone(&engine.cells, 6 * period + 64, catalogue, progress);
            let Some(code) = apgcode::of_growth(&alone.await?) else { return Ok(None) };
            let rule = &catalogue.rule.rule;
            objects.add(&Arc::new(Species::new(code, class, &engine.picture(), rule)));
            continue;
        }
        // The region may hold several guns, and things that merely stand near them.
        let survey = Survey::follow(&engine.cells, time, 2 * period, catalogue, progress).await?;
        let is_output = |part: &&Part| !part.motion().keeps_pace_with(engine.motion);
        objects.add_parts(survey.parts.iter().filter(|part| !is_output(part)));
        for active in &survey.active {
            match growth::as_gun(active, time, period, catalogue, progress).await? {
                Some((gun, _)) => objects.add(&Arc::new(gun)),
                None => return Ok(None),
            }
        }
    }
    let grows = |count: &Count| {
        matches!(count.species.class, Class::Gun { .. } | Class::Puffer(_) | Class::Rake(_))
    };
    Ok(objects.counts().into_iter().any(grows).then_some(objects))
}
