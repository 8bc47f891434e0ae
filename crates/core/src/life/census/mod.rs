//! Runs a pattern until it has settled, and counts its objects.
//!
//! A board has settled when all of it repeats. The open plane takes more care: see `plane`.

mod look;
#[cfg(test)]
pub mod plain;
mod plane;
mod tally;
#[cfg(test)]
mod tests;

pub use look::{Sighting, Sightings, look};
pub(super) use plane::first_made_of;
pub use tally::{Count, Tally};

use super::{
    DEFAULT_LOOKAHEAD, Error, Progress, Topology, Universe, Verdict, identify,
    job::Sliced,
    number::with_commas,
    objects::{Catalogue, probe::Probe},
};
use crate::platform::memory;

/// A pattern that starts with more cells is refused. It is enough for a soup of 8192x8192, whose
/// ash has about [`MAX_POPULATION`] cells.
const MAX_START_POPULATION: u128 = 1 << 25;
/// A pattern that grows past this is counted as it stands. One that starts larger is run, and is
/// surveyed only when its population repeats.
const MAX_POPULATION: u128 = identify::MAX_POPULATION;
/// The mean population over the run. It is enough for a 4096x4096 soup, and it stops a slow
/// explosion within a minute.
const MAX_MEAN_POPULATION: u128 = 750_000;
/// A crowded board gets this many generations to thin out. A soup loses nine cells in ten in them.
const THINNING_GENERATIONS: u64 = 1024;
/// No run is longer than this, so that the places of spaceships cannot overflow.
const MAX_GENERATIONS: u64 = 1 << 48;

#[derive(Clone, Debug)]
pub struct Census {
    /// The first generation at which the pattern had settled, or else the last that was examined.
    pub generation: u64,
    pub settled: bool,
    pub objects: Tally,
}

/// How far a census goes before it gives up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub generations: u64,
    pub population: u128,
    /// The sum of the populations of all generations.
    pub cell_generations: u128,
}

/// Looks up to `max_generations` ahead. What has not settled by then is counted as it stands.
///
/// Under History and Super the objects are made of the live cells, whatever marks they leave.
pub fn census<'a>(
    universe: &'a Universe,
    max_generations: u64,
    progress: &'a Progress,
) -> Sliced<'a, Result<Census, Error>> {
    Box::pin(census_within_limits(universe, max_generations, progress))
}

async fn census_within_limits(
    universe: &Universe,
    max_generations: u64,
    progress: &Progress,
) -> Result<Census, Error> {
    let universe = universe.without_trails()?;
    let mut catalogue = Catalogue::new(&universe.rule())?;
    if universe.population() > MAX_START_POPULATION {
        return Err(Error::NoObjects(format!(
            "the pattern has {} cells, and a census takes at most {}",
            with_commas(universe.population()),
            with_commas(MAX_START_POPULATION)
        )));
    }
    let limits = Limits {
        generations: max_generations,
        population: MAX_POPULATION,
        cell_generations: MAX_MEAN_POPULATION * u128::from(max_generations.max(DEFAULT_LOOKAHEAD)),
    };
    census_with(&universe, limits, &mut catalogue, progress).await
}

pub(super) async fn census_with(
    universe: &Universe,
    limits: Limits,
    catalogue: &mut Catalogue,
    progress: &Progress,
) -> Result<Census, Error> {
    let origin = universe.generation();
    let generations = limits.generations.min(u64::MAX - origin).min(MAX_GENERATIONS);
    let limits = Limits { generations, ..limits };
    let start = Probe::copy_of(universe, progress)?.with_memory_cap(memory::cap_mib());
    let census = match universe.topology() {
        Topology::Open => plane::census(&start, limits, catalogue).await?,
        _ => on_a_board(start, limits.generations).await?,
    };
    Ok(Census { generation: origin + census.generation, ..census })
}

async fn on_a_board(mut board: Probe<'_>, generations: u64) -> Result<Census, Error> {
    let progress = board.progress();
    while board.population() > MAX_POPULATION {
        if board.elapsed() == generations.min(THINNING_GENERATIONS) {
            return Err(Error::NoObjects(format!(
                "the board has {} cells after {} generations, and a census takes at most {} on a \
                 board with edges",
                with_commas(board.population()),
                with_commas(board.elapsed()),
                with_commas(MAX_POPULATION)
            )));
        }
        board.advance(1).await?;
    }
    let verdict = identify(board.universe(), generations - board.elapsed(), progress).await?;
    let still_to_run = match verdict {
        Verdict::Unknown { after } => after,
        _ => verdict.since().map_or(0, |since| since - board.universe().generation()),
    };
    board.advance(still_to_run).await?;

    let whole_board = board.universe().topology().extent();
    let sightings = look(board.universe(), whole_board, progress).await?;
    let mut objects = sightings.tally();
    for cells in &sightings.unresolved {
        objects.add_unresolved(cells);
    }
    Ok(Census { generation: board.elapsed(), settled: verdict.since().is_some(), objects })
}
