//! Finds the engines behind a population that rises steadily: guns, puffers and rakes.
//!
//! An engine is a region around cells that do not repeat by themselves. All of the region is back
//! after each of two periods, perhaps further on. Everything outside the engines must be parts.
//! A part is an engine's *output* if a period later there is another like it, in the same place
//! beside the engine. No part may be on course to meet another part or an engine, and nor may the
//! output that is still to come.

use super::{
    Active, Catalogue, Class, Motion, Part, Species, Survey, apgcode, cells_of,
    motion::{Track, times},
    probe::{EXPLOSION_FACTOR, Probe},
    sets::Sets,
    trend::{Populations, Trend},
};
use crate::life::{Cells, Error, Point, Progress, Rect, Strip};

/// More islands than this that do not repeat are taken for chaos.
const MOST_ACTIVE: usize = 2048;
/// The output still to come is followed for at most this many periods.
const MOST_PERIODS: i64 = 4096;
/// An engine's region has a margin, which grows by a cell in every so many generations. It thus
/// comes to hold the longest plume of sparks and the furthest escort.
const LEAST_MARGIN: i64 = 4;
const GENERATIONS_PER_MARGIN_CELL: u64 = 64;
/// Output is taken to move at least one cell in this many generations.
const SLOWEST_OUTPUT: i64 = 8;
/// A trend shows only after four periods, so an engine is run alone for more than that, and for
/// some generations in which it may start up.
const PERIODS_FOR_A_GUN: u64 = 5;
const PERIODS_FOR_A_MOVING_ENGINE: u64 = 6;
const START_UP: u64 = 64;

pub struct Growth {
    pub engines: Vec<Engine>,
    /// The parts that no engine made in its steady run.
    pub others: Vec<Part>,
}

pub struct Engine {
    pub motion: Motion,
    /// Where it is now, with a margin.
    region: Rect,
    /// The whole of each island that reaches into the region.
    pub cells: Cells,
    output: Vec<Part>,
    /// Whether it leaves things that stay, which may be so dense that they are among its islands.
    has_trail: bool,
}

/// A pattern now, one period later and two periods later.
struct Laps<'a>([Probe<'a>; 3]);

impl<'a> Laps<'a> {
    async fn of(now: &Probe<'a>, period: u64) -> Result<Self, Error> {
        let next = now.after(period).await?;
        let last = next.after(period).await?;
        Ok(Self([now.clone(), next, last]))
    }

    /// Whether `region` has the same cells in each lap, if it moves with `motion`.
    fn is_back(&self, region: Rect, motion: Motion) -> bool {
        let is_faster_than_light = motion.distance() > motion.period;
        if is_faster_than_light {
            return false;
        }
        let cells_in_lap = |lap: usize| {
            let offset = times(motion.shift, lap as i64);
            let cells = self.0[lap].cells_in(region.translated(offset)).ok()?;
            Some(cells.translated(Point::ZERO - offset))
        };
        let first = cells_in_lap(0);
        first.is_some() && cells_in_lap(1) == first && cells_in_lap(2) == first
    }

    /// Whether each later lap has all of `cells`, moved on by `shift` each time.
    fn have(&self, cells: &Cells, shift: Point) -> bool {
        (1..self.0.len()).all(|lap| {
            let offset = times(shift, lap as i64);
            cells.iter().all(|(cell, state)| self.0[lap].state(cell + offset) == state)
        })
    }

    fn all_have(&self, cell: Point, state: u8) -> bool {
        self.0.iter().all(|lap| lap.state(cell) == state)
    }
}

/// The engines of a pattern on the open plane, whose population has followed `trend` until `now`.
pub async fn find(
    now: &Probe<'_>,
    trend: Trend,
    catalogue: &mut Catalogue,
) -> Result<Option<Growth>, Error> {
    let margin = LEAST_MARGIN + (now.elapsed() / GENERATIONS_PER_MARGIN_CELL) as i64;
    let Some((survey, regions)) = restless(now, margin, catalogue).await? else { return Ok(None) };
    // The population shows neither a blinker's period nor a turn about the line of flight, so the
    // cells may take twice as long to repeat, or twice that.
    let even_period = if trend.period.is_multiple_of(2) { trend.period } else { 2 * trend.period };
    for period in [even_period, 2 * even_period] {
        let laps = Laps::of(now, period).await?;
        let Some((_, later_regions)) = restless(&laps.0[1], margin, catalogue).await? else {
            continue;
        };
        let mut motions = Vec::new();
        for &region in &regions {
            now.progress().yield_if_due().await?;
            let shifts = later_regions.iter().map(|later| later.top_left() - region.top_left());
            let mut candidates = shifts.map(|shift| Motion { period, shift });
            match candidates.find(|&motion| laps.is_back(region, motion)) {
                Some(motion) => motions.push(motion),
                None => break,
            }
        }
        if motions.len() < regions.len() {
            continue;
        }
        let mut growth = share_out(survey, &regions, &motions, &laps);
        if !growth.is_clear(now).await? {
            return Ok(None);
        }
        for engine in &mut growth.engines {
            engine.motion = shortest_motion(engine.region, engine.motion, now).await?;
        }
        return Ok(Some(growth));
    }
    Ok(None)
}

/// A glance at the pattern, and the regions around what is changing in its active islands.
async fn restless(
    probe: &Probe<'_>,
    margin: i64,
    catalogue: &mut Catalogue,
) -> Result<Option<(Survey, Vec<Rect>)>, Error> {
    let cells = probe.cells()?;
    let time = probe.elapsed() as i64;
    let survey = Survey::glance(&cells, time, MOST_ACTIVE, catalogue, probe.progress()).await?;
    let Some(survey) = survey else { return Ok(None) };
    // A trail may be so dense that it is one island with its engine. Its still lifes and blinkers
    // are the same two generations later.
    let later = probe.after(2).await?;
    let changing_region = |active: &Active| {
        let changing = active.cells.iter().filter(|&(cell, state)| later.state(cell) != state);
        changing.map(|(cell, _)| Rect::spanning(cell, cell).grown(margin)).reduce(Rect::union)
    };
    let regions = survey.active.iter().filter_map(changing_region).collect();
    Ok(Some((survey, merged(regions))))
}

/// Replaces regions that overlap by the rectangle around them, until none overlap.
fn merged(mut regions: Vec<Rect>) -> Vec<Rect> {
    loop {
        let mut sets = Sets::of(regions.len());
        for (index, region) in regions.iter().enumerate() {
            for (earlier_index, &earlier) in regions[..index].iter().enumerate() {
                if region.intersection(earlier).is_some() {
                    sets.join(index, earlier_index);
                }
            }
        }
        let groups = sets.groups();
        if groups.len() == regions.len() {
            return regions;
        }
        let around = |group: &Vec<usize>| group.iter().map(|&i| regions[i]).reduce(Rect::union);
        regions = groups.iter().filter_map(around).collect();
    }
}

/// The least fraction of `motion` after which `region` is back.
async fn shortest_motion(region: Rect, motion: Motion, now: &Probe<'_>) -> Result<Motion, Error> {
    let period = motion.period as i64;
    let Point { x, y } = motion.shift;
    for divisor in (2..=period).rev() {
        if period % divisor != 0 || x % divisor != 0 || y % divisor != 0 {
            continue;
        }
        let shift = Point::new(x / divisor, y / divisor);
        let fraction = Motion { period: (period / divisor) as u64, shift };
        if Laps::of(now, fraction.period).await?.is_back(region, fraction) {
            return Ok(fraction);
        }
    }
    Ok(motion)
}

/// Makes an engine of each region and its motion, and gives each its share of the survey.
fn share_out(survey: Survey, regions: &[Rect], motions: &[Motion], laps: &Laps) -> Growth {
    let time = survey.time;
    let engine_at = |bounds: Rect| regions.iter().position(|it| it.intersection(bounds).is_some());
    let mut bodies: Vec<Vec<Strip>> = vec![Vec::new(); regions.len()];
    for active in &survey.active {
        // An active island that is not changing yet is near one that is.
        let engine = active.cells.bounds().and_then(engine_at).unwrap_or(0);
        if let Some(body) = bodies.get_mut(engine) {
            body.extend(active.cells.strips());
        }
    }

    let mut outputs: Vec<Vec<Part>> = vec![Vec::new(); regions.len()];
    let mut others = Vec::new();
    for part in survey.parts {
        let is_maker = |motion: &Motion| {
            !part.motion().keeps_pace_with(*motion) && laps.have(&part.cells(time), motion.shift)
        };
        if let Some(engine) = engine_at(part.bounds(time)) {
            bodies[engine].extend(part.strips(time));
        } else if let Some(engine) = motions.iter().position(is_maker) {
            // Of several guns any may be the maker, which changes nothing in the checks.
            outputs[engine].push(part);
        } else {
            others.push(part);
        }
    }

    let mut engines = Vec::new();
    for (index, (body, output)) in bodies.into_iter().zip(outputs).enumerate() {
        let region = regions[index];
        let motion = motions[index];
        let cells: Cells = body.into_iter().collect();
        let is_left_behind = |(cell, state)| !region.contains(cell) && laps.all_have(cell, state);
        let has_trail = !motion.is_stationary()
            && (output.iter().any(|part| !part.is_spaceship()) || cells.iter().any(is_left_behind));
        engines.push(Engine { motion, region, cells, output, has_trail });
    }
    Growth { engines, others }
}

impl Growth {
    /// Whether there are engines, and nothing will ever run into anything else.
    async fn is_clear(&self, now: &Probe<'_>) -> Result<bool, Error> {
        let time = now.elapsed() as i64;
        let progress = now.progress();
        let output = self.engines.iter().flat_map(|engine| &engine.output);
        let parts = output.chain(&self.others).cloned().collect();
        let outside = Survey { time, parts, active: Vec::new() };
        if self.engines.is_empty() || !outside.is_settled(progress).await? {
            return Ok(false);
        }
        let extent = now.bounds().map_or(0, |bounds| bounds.width.max(bounds.height));
        for (index, engine) in self.engines.iter().enumerate() {
            let rivals = || self.engines[..index].iter().chain(&self.engines[index + 1..]);
            let misses = |track| engine.track(time).overlap(track, time).is_empty();
            let misses_rivals = rivals().all(|rival| misses(rival.track(time)));
            let misses_others = self.others.iter().all(|part| misses(part.track()));
            if !misses_rivals || !misses_others {
                return Ok(false);
            }
            let rival_output = rivals().flat_map(|rival| &rival.output);
            let obstacles: Vec<&Part> = rival_output.chain(&self.others).collect();
            if !engine.later_output_avoids(&obstacles, extent, time, progress).await? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Engine {
    /// The track of the engine's region, given that it is now `time`.
    fn track(&self, time: i64) -> Track {
        Track { rect: self.region.translated(self.motion.travelled(-time)), motion: self.motion }
    }

    /// Whether the spaceships that it has yet to make miss the obstacles. They are followed until
    /// the engine or its stream has gone `extent` cells, and so is past everything.
    async fn later_output_avoids(
        &self,
        obstacles: &[&Part],
        extent: i64,
        time: i64,
        progress: &Progress,
    ) -> Result<bool, Error> {
        let period = self.motion.period as i64;
        let nearby = self.region.grown(2 * period);
        let is_new_ship =
            |part: &&Part| part.is_spaceship() && nearby.intersection(part.bounds(time)).is_some();
        let new_ships: Vec<&Part> = self.output.iter().filter(is_new_ship).collect();
        if new_ships.is_empty() || obstacles.is_empty() {
            return Ok(true);
        }
        let cells_a_lap = (self.motion.distance() as i64).max(period / SLOWEST_OUTPUT).max(1);
        let laps = extent / cells_a_lap + 1;
        if laps > MOST_PERIODS {
            return Ok(false);
        }
        for lap in 1..=laps {
            progress.yield_if_due().await?;
            let delay = lap * period;
            for ship in &new_ships {
                let later_ship = ship.moved(times(self.motion.shift, lap), delay);
                if obstacles.iter().any(|part| later_ship.meeting(part, time + delay).is_some()) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// What kind of engine it is. `None` if it makes nothing: it is then an oscillator or a
    /// spaceship that a glance could not tell.
    pub fn class(&self) -> Option<Class> {
        if self.has_trail {
            Some(Class::Puffer(self.motion))
        } else if self.output.is_empty() {
            None
        } else if self.motion.is_stationary() {
            Some(Class::Gun { period: self.motion.period })
        } else {
            Some(Class::Rake(self.motion))
        }
    }

    /// The species of a puffer or a rake of this `class`, if it grows steadily by itself too.
    pub async fn species(
        &self,
        class: Class,
        catalogue: &Catalogue,
        progress: &Progress,
    ) -> Result<Option<Species>, Error> {
        let generations = PERIODS_FOR_A_MOVING_ENGINE * self.motion.period + START_UP;
        let populations = populations_alone(&self.cells, generations, catalogue, progress).await?;
        let Some(code) = apgcode::of_growth(&populations) else { return Ok(None) };
        let without_trail = self.cells.clipped(self.region);
        Ok(Some(Species::new(code, class, &without_trail, &catalogue.rule.rule)))
    }
}

/// The populations of `cells`, alone, for `generations` or until they explode.
async fn populations_alone(
    cells: &Cells,
    generations: u64,
    catalogue: &Catalogue,
    progress: &Progress,
) -> Result<Populations, Error> {
    let mut probe = catalogue.probe(cells, progress)?;
    let mut populations = Populations::default();
    let too_many = EXPLOSION_FACTOR * (probe.population() + u128::from(generations));
    while probe.elapsed() < generations && (1..too_many).contains(&probe.population()) {
        populations.record(probe.elapsed(), probe.population());
        probe.advance(1).await?;
    }
    Ok(populations)
}

pub struct Gun {
    pub species: Species,
    /// Its cells, without the stream of spaceships.
    pub body: Cells,
}

/// The gun that a cluster is, if it is one whose period is at most `longest_period`.
pub async fn as_gun(
    active: &Active,
    time: i64,
    longest_period: u64,
    catalogue: &Catalogue,
    progress: &Progress,
) -> Result<Option<Gun>, Error> {
    let generations = PERIODS_FOR_A_GUN * longest_period + START_UP;
    let populations = populations_alone(&active.cells, generations, catalogue, progress).await?;
    let Some(trend) = populations.growth() else { return Ok(None) };
    let Some(code) = apgcode::of_growth(&populations) else { return Ok(None) };
    let stream = cells_of(active.parts.iter().filter(|part| part.is_spaceship()), time);
    let body = active.cells.outside(&stream);
    if body.is_empty() {
        return Ok(None);
    }
    let mut later = catalogue.probe(&active.cells, progress)?;
    // The cells may take twice as long to repeat as the population does.
    for period in [trend.period, 2 * trend.period] {
        later.advance(trend.period).await?;
        if body.iter().all(|(cell, state)| later.state(cell) == state) {
            let species = Species::new(code, Class::Gun { period }, &body, &catalogue.rule.rule);
            return Ok(Some(Gun { species, body }));
        }
    }
    Ok(None)
}
