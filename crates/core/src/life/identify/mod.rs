//! Says what a pattern is, by running a copy of it. Every verdict is checked on cells.
//!
//! The run is cut into windows that grow by half. Each generation is compared with its window's
//! first (Brent's method), which finds any pattern that repeats as a whole. Between windows,
//! [`escape`] looks for one that would repeat but for the spaceships that leave it. Bisection then
//! finds the generation from which the verdict holds. Only a few generations are ever kept. If the
//! population rises steadily instead, `growth` looks for the puffer or rake that is behind it.

mod escape;
mod profile;
mod ship;
#[cfg(test)]
mod tests;
mod verdict;

pub use profile::Profile;
pub use verdict::Verdict;

use super::{
    Error, Point, Progress, Topology, Universe,
    objects::{
        Catalogue, Class, LocalRule, Motion, apgcode, growth,
        probe::{Landmark, Probe},
        trend::{Populations, Trend},
    },
};

/// Larger patterns are not examined.
const MAX_POPULATION: u128 = 1 << 21;
/// A step costs about what the pattern takes in memory. The search stops once it has cost as much as
/// this many bytes would over the whole distance, or over [`DEFAULT_LOOKAHEAD`] if that is further:
/// a few seconds, and enough for a board of 1024x1024.
const MAX_MEAN_BYTES: u128 = 160 << 10;
/// How many generations are examined unless the user says otherwise.
pub const DEFAULT_LOOKAHEAD: u64 = 100_000;
/// Long enough for the common periods.
const FIRST_WINDOW: u64 = 64;

/// Looks up to `max_generations` ahead. Being cancelled or reaching a limit is not an error: the
/// verdict is then `Unknown`, after the generations that were examined.
pub async fn identify(
    universe: &Universe,
    max_generations: u64,
    progress: &Progress,
) -> Result<Verdict, Error> {
    let mut examined = 0;
    let distance = max_generations.min(u64::MAX - universe.generation());
    match search(universe, distance, progress, &mut examined).await {
        Ok(Some(verdict)) => Ok(verdict),
        Ok(None) | Err(Error::Cancelled | Error::Memory { .. } | Error::TooManyCells) => {
            Ok(Verdict::Unknown { after: examined })
        }
        Err(error) => Err(error),
    }
}

async fn search(
    universe: &Universe,
    distance: u64,
    progress: &Progress,
    examined: &mut u64,
) -> Result<Option<Verdict>, Error> {
    if universe.population() > MAX_POPULATION {
        return Ok(None);
    }
    let start = Probe::copy_of(universe, progress)?;
    let origin = universe.generation();
    if start.population() == 0 {
        return Ok(Some(Verdict::Dies { since: origin }));
    }
    let mut budget = u128::from(distance.max(DEFAULT_LOOKAHEAD)) * MAX_MEAN_BYTES;
    let mut now = start.clone();
    let mut populations = Populations::default();
    populations.record(0, now.population());
    loop {
        let longest_period = (*examined / 8).max(FIRST_WINDOW);
        match universe.topology() {
            // These proofs take it that a cell sees only the nearest, whenever and wherever it is.
            _ if universe.rule().range() > 1
                || !universe.rule().repeats_after(1, Point::new(1, 0)) => {}
            Topology::Open if *examined > 0 => {
                if let Some(escape) = escape::find(&now, longest_period).await? {
                    return escape.verdict(&start, origin).await.map(Some);
                }
                if let Some(trend) = populations.growth()
                    && let Some(verdict) = Box::pin(growing(&now, trend, origin)).await?
                {
                    return Ok(Some(verdict));
                }
            }
            Topology::Torus(_) => {
                if let Some(motion) = ship::flight_round_torus(&now, longest_period).await? {
                    return repeating(&start, &now, motion, origin).await.map(Some);
                }
            }
            _ => {}
        }
        if *examined == distance {
            return Ok(None);
        }

        let landmark = Landmark::of(&now)?;
        for _ in *examined..window_end(*examined, distance) {
            now.advance(1).await?;
            *examined += 1;
            let population = now.population();
            populations.record(*examined, population);
            if population == 0 {
                return Ok(Some(Verdict::Dies { since: origin + *examined }));
            }
            if let Some(motion) = landmark.motion_to(&now)? {
                return repeating(&start, &now, motion, origin).await.map(Some);
            }
            budget = budget.saturating_sub(now.bytes() as u128);
            if population > MAX_POPULATION || budget == 0 {
                return Ok(None);
            }
        }
    }
}

/// The last window is short, to catch what settles late in the one before it.
fn window_end(from: u64, distance: u64) -> u64 {
    let end = from.saturating_add((from / 2).max(FIRST_WINDOW));
    let last_start = distance.saturating_sub(FIRST_WINDOW);
    end.min(if from < last_start { last_start } else { distance })
}

/// The verdict on a pattern that is known to repeat from `now` on.
async fn repeating(
    start: &Probe<'_>,
    now: &Probe<'_>,
    motion: Motion,
    origin: u64,
) -> Result<Verdict, Error> {
    let since = origin
        + start
            .first_where(now.elapsed(), async |probe| probe.repeats(motion).await)
            .await?
            .elapsed();
    let apgcode = code_of(now, motion).await?;
    Ok(match motion {
        Motion { period: 1, shift: Point::ZERO } => Verdict::StillLife { since, apgcode },
        Motion { period, shift: Point::ZERO } => Verdict::Oscillator { since, period, apgcode },
        Motion { period, shift: Point { x: dx, y: dy } } => {
            Verdict::Spaceship { since, period, dx, dy, apgcode }
        }
    })
}

/// There is no code for a pattern that depends on its board's edges.
async fn code_of(probe: &Probe<'_>, motion: Motion) -> Result<Option<String>, Error> {
    let Ok(rule) = LocalRule::of(&probe.rule()) else { return Ok(None) };
    if motion.period > apgcode::MAX_PERIOD || probe.population() > apgcode::MAX_SIDE.pow(2) as u128
    {
        return Ok(None);
    }
    let object = probe.alone(probe.unrolled()?)?;
    if object.motion(motion.period).await? != Some(motion) {
        return Ok(None);
    }
    Ok(apgcode::of(&object.phases(motion.period).await?, motion, &rule))
}

/// The verdict on a pattern whose population follows `trend`, if a puffer or a rake is the cause.
async fn growing(now: &Probe<'_>, trend: Trend, origin: u64) -> Result<Option<Verdict>, Error> {
    let Ok(mut catalogue) = Catalogue::new(&now.rule()) else { return Ok(None) };
    let Some(growth) = growth::find(now, trend, &mut catalogue).await? else { return Ok(None) };
    let makers: Vec<_> = growth.engines.iter().filter_map(growth::Engine::class).collect();
    let since = origin + trend.since;
    Ok(match makers[..] {
        [Class::Puffer(Motion { period, shift: Point { x: dx, y: dy } })] => {
            Some(Verdict::Puffer { since, period, dx, dy })
        }
        [Class::Rake(Motion { period, shift: Point { x: dx, y: dy } })] => {
            Some(Verdict::Rake { since, period, dx, dy })
        }
        // Guns alone are left to `escape`, which dates them by their cells.
        _ if makers.iter().any(|maker| !matches!(maker, Class::Gun { .. })) => {
            Some(Verdict::Grows { since, period: trend.period, engines: makers.len() })
        }
        _ => None,
    })
}
