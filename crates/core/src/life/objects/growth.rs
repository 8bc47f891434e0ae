//! Finds the engines behind a population that rises steadily: guns, puffers and rakes.
//!
//! An engine is a region around cells that do not repeat by themselves, all of which is back after
//! each of two periods, perhaps further on. Everything outside must be parts. Those that are back as
//! well, in the same place beside the engine, are its output. None of them may be on course to meet
//! another or an engine, nor may the output still to come.

use super::{
    Active, Catalogue, Class, Motion, Part, Species, Survey, apgcode, fleet,
    islands::Sets,
    motion::{Track, times},
    probe::Probe,
    trend::{Populations, Trend},
};
use crate::life::{Cells, Error, Point, Progress, Rect, Strip};

/// More islands than this that do not repeat are taken for chaos.
const MOST_ACTIVE: usize = 2048;
/// The output still to come is followed for at most this many periods.
const MOST_PERIODS: i64 = 4096;

pub struct Growth {
    pub engines: Vec<Engine>,
    /// The parts that no engine made in its steady run.
    pub others: Vec<Part>,
}

pub struct Engine {
    pub motion: Motion,
    /// Where it is now, with a margin.
    region: Rect,
    /// The islands that reach into the region, whole.
    pub cells: Cells,
    output: Vec<Part>,
    /// Whether it leaves things that stay, which may be so dense that they are among its islands.
    has_trail: bool,
}

/// The engines of a pattern on the open plane, whose population has followed `trend` until `now`.
pub async fn find(
    now: &Probe<'_>,
    trend: Trend,
    catalogue: &mut Catalogue,
) -> Result<Option<Growth>, Error> {
    // The margin grows, so that it comes to hold the longest plume and the furthest escort.
    let margin = 4 + (now.elapsed() / 64) as i64;
    let Some((survey, regions)) = restless(now, margin, catalogue).await? else { return Ok(None) };
    // The population shows neither a blinker's period nor a turn about the line of flight.
    let even = trend.period * (1 + trend.period % 2);
    for period in [even, 2 * even] {
        let next = now.after(period).await?;
        let Some((_, later)) = restless(&next, margin, catalogue).await? else { continue };
        let times = [now, &next, &next.after(period).await?];
        let mut motions = Vec::new();
        for &region in &regions {
            let shifts = later.iter().map(|later| later.top_left() - region.top_left());
            let mut tried = shifts.map(|shift| Motion { period, shift });
            motions.extend(tried.find(|&motion| is_back(region, motion, times)));
        }
        if motions.len() < regions.len() {
            continue;
        }
        let mut growth = share_out(survey, &regions, &motions, times);
        if !growth.is_clear(now).await? {
            return Ok(None);
        }
        for engine in &mut growth.engines {
            engine.motion = shortest(engine.region, engine.motion, now).await?;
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
    let (cells, time) = (probe.cells()?, probe.elapsed() as i64);
    let survey = Survey::glance(&cells, time, MOST_ACTIVE, catalogue, probe.progress()).await?;
    let Some(survey) = survey else { return Ok(None) };
    // A trail may be so dense that it is one island with its engine.
    let later = probe.after(2).await?;
    let mut regions: Vec<Rect> = (survey.active.iter())
        .flat_map(|active| {
            let changing = active.cells.iter().filter(|&(cell, state)| later.state(cell) != state);
            changing.map(|(cell, _)| Rect::spanning(cell, cell).grown(margin)).reduce(Rect::union)
        })
        .collect();
    loop {
        let mut sets = Sets::of(regions.len());
        for (a, region) in regions.iter().enumerate() {
            let near = (0..a).filter(|&b| region.intersection(regions[b]).is_some());
            near.for_each(|b| sets.join(a, b));
        }
        let union = |group: &Vec<usize>| group.iter().map(|&at| regions[at]).reduce(Rect::union);
        let joined: Vec<_> = sets.groups().iter().filter_map(union).collect();
        if joined.len() == regions.len() {
            return Ok(Some((survey, regions)));
        }
        regions = joined;
    }
}

/// Whether `region` has the same cells in each of three periods, if it moves with `motion`.
fn is_back(region: Rect, motion: Motion, periods: [&Probe<'_>; 3]) -> bool {
    let Motion { period, shift } = motion;
    let at = |lap: usize| {
        let offset = times(shift, lap as i64);
        let cells = periods[lap].cells_in(region.translated(offset)).ok()?;
        Some(cells.translated(Point::ZERO - offset))
    };
    shift.x.abs().max(shift.y.abs()) <= period as i64
        && at(0).is_some_and(|cells| (1..3).all(|lap| at(lap).as_ref() == Some(&cells)))
}

/// The least fraction of `motion` after which `region` is back.
async fn shortest(region: Rect, motion: Motion, now: &Probe<'_>) -> Result<Motion, Error> {
    let (period, Point { x, y }) = (motion.period as i64, motion.shift);
    for laps in (2..=period).rev().filter(|laps| [period, x, y].iter().all(|n| n % laps == 0)) {
        let lap = Motion { period: (period / laps) as u64, shift: Point::new(x / laps, y / laps) };
        let next = now.after(lap.period).await?;
        if is_back(region, lap, [now, &next, &next.after(lap.period).await?]) {
            return Ok(lap);
        }
    }
    Ok(motion)
}

fn share_out(
    survey: Survey,
    regions: &[Rect],
    motions: &[Motion],
    periods: [&Probe<'_>; 3],
) -> Growth {
    let (time, mut others) = (survey.time, Vec::new());
    let mut own: Vec<Vec<Strip>> = vec![Vec::new(); regions.len()];
    let mut outputs: Vec<Vec<Part>> = vec![Vec::new(); regions.len()];
    let holder = |bounds: Rect| regions.iter().position(|r| r.intersection(bounds).is_some());
    for active in &survey.active {
        // An active island that is not changing yet is near one that is.
        let at = active.cells.bounds().and_then(holder).unwrap_or(0);
        own.get_mut(at).into_iter().for_each(|own| own.extend(active.cells.strips()));
    }
    for part in survey.parts {
        let is_output = |motion: &Motion| {
            let is_there = |lap: usize| {
                let offset = times(motion.shift, lap as i64);
                let cells = part.cells(time);
                cells.iter().all(|(cell, state)| periods[lap].state(cell + offset) == state)
            };
            !part.motion().keeps_pace_with(*motion) && is_there(1) && is_there(2)
        };
        let inside = holder(part.bounds(time));
        inside.into_iter().for_each(|at| own[at].extend(part.strips(time)));
        match motions.iter().position(is_output) {
            _ if inside.is_some() => {}
            // Of several guns any may be the maker, which changes nothing in the checks.
            Some(at) => outputs[at].push(part),
            None => others.push(part),
        }
    }
    let engines = regions.iter().zip(motions).zip(own).zip(outputs);
    let engines = engines.map(|(((&region, &motion), own), output)| {
        let cells: Cells = own.into_iter().collect();
        let is_left = |(cell, state)| {
            !region.contains(cell) && periods.iter().all(|later| later.state(cell) == state)
        };
        let has_trail = !motion.is_stationary()
            && (output.iter().any(|part| part.motion().is_stationary())
                || cells.iter().any(is_left));
        Engine { motion, region, cells, output, has_trail }
    });
    Growth { engines: engines.collect(), others }
}

impl Growth {
    async fn is_clear(&self, now: &Probe<'_>) -> Result<bool, Error> {
        let (time, progress) = (now.elapsed() as i64, now.progress());
        let made = self.engines.iter().flat_map(|engine| &engine.output);
        let parts: Vec<Part> = made.chain(&self.others).cloned().collect();
        let outside = Survey { time, parts, active: Vec::new() };
        if self.engines.is_empty() || !outside.is_settled(progress).await? {
            return Ok(false);
        }
        let extent = now.bounds().map_or(0, |bounds| bounds.width.max(bounds.height));
        for (index, engine) in self.engines.iter().enumerate() {
            let is_clear = |track| engine.track(time).overlap(track, time).is_empty();
            let rivals = self.engines.iter().enumerate().filter(|&(at, _)| at != index);
            let foreign: Vec<&Part> =
                rivals.clone().flat_map(|(_, rival)| &rival.output).chain(&self.others).collect();
            if !rivals.clone().all(|(_, rival)| is_clear(rival.track(time)))
                || !self.others.iter().all(|part| is_clear(part.track()))
                || !engine.later_output_avoids(&foreign, extent, time, progress).await?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Engine {
    fn track(&self, time: i64) -> Track {
        let Motion { period, shift } = self.motion;
        let gone = Point::new(shift.x * time / period as i64, shift.y * time / period as i64);
        Track { rect: self.region.translated(Point::ZERO - gone), motion: self.motion }
    }

    /// Whether the spaceships that it has yet to make miss `parts`, until it is well past them all.
    async fn later_output_avoids(
        &self,
        parts: &[&Part],
        extent: i64,
        time: i64,
        progress: &Progress,
    ) -> Result<bool, Error> {
        let (period, shift) = (self.motion.period as i64, self.motion.shift);
        let recent = self.region.grown(2 * period);
        let is_new = |part: &&Part| {
            !part.motion().is_stationary() && recent.intersection(part.bounds(time)).is_some()
        };
        let ships: Vec<&Part> = self.output.iter().filter(is_new).collect();
        let laps = extent / shift.x.abs().max(shift.y.abs()).max(period / 8).max(1) + 1;
        if ships.is_empty() || parts.is_empty() {
            return Ok(true);
        } else if laps > MOST_PERIODS {
            return Ok(false);
        }
        for lap in 1..=laps {
            progress.yield_if_due().await?;
            for ship in ships.iter().map(|ship| ship.moved(times(shift, lap), lap * period)) {
                if parts.iter().any(|part| ship.meeting(part, time + lap * period).is_some()) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// `None` if it makes nothing, being an oscillator or a spaceship that a glance could not tell.
    pub fn class(&self) -> Option<Class> {
        match self.motion {
            motion if self.has_trail => Some(Class::Puffer(motion)),
            _ if self.output.is_empty() => None,
            motion if motion.is_stationary() => Some(Class::Gun { period: motion.period }),
            motion => Some(Class::Rake(motion)),
        }
    }

    /// The engine without the trail that it may be joined to.
    pub fn picture(&self) -> Cells {
        self.cells.clipped(self.region)
    }
}

/// The populations of `cells`, alone, for `generations` or until they explode.
pub async fn populations_alone(
    cells: &Cells,
    generations: u64,
    catalogue: &Catalogue,
    progress: &Progress,
) -> Result<Populations, Error> {
    let (mut probe, mut populations) = (catalogue.probe(cells, progress)?, Populations::default());
    let most = 8 * (probe.population() + u128::from(generations));
    while probe.elapsed() < generations && (1..most).contains(&probe.population()) {
        populations.record(probe.elapsed(), probe.population());
        probe.advance(1).await?;
    }
    Ok(populations)
}

/// A cluster that stays where it is, as a gun of at most `longest_period` and without its stream.
pub async fn as_gun(
    active: &Active,
    time: i64,
    longest_period: u64,
    catalogue: &Catalogue,
    progress: &Progress,
) -> Result<Option<(Species, Cells)>, Error> {
    let populations =
        populations_alone(&active.cells, 5 * longest_period + 64, catalogue, progress).await?;
    let Some((trend, code)) = populations.growth().zip(apgcode::of_growth(&populations)) else {
        return Ok(None);
    };
    let is_ship = |part: &&Part| !part.motion().is_stationary();
    let stream = fleet(active.parts.iter().filter(is_ship), time);
    let body: Cells = active.cells.iter().filter(|&(cell, _)| stream.state(cell) == 0).collect();
    let mut later = catalogue.probe(&active.cells, progress)?;
    for period in [trend.period, 2 * trend.period] {
        later.advance(trend.period).await?;
        if !body.is_empty() && body.iter().all(|(cell, state)| later.state(cell) == state) {
            let species = Species::new(code, Class::Gun { period }, &body, &catalogue.rule.rule);
            return Ok(Some((species, body)));
        }
    }
    Ok(None)
}
