//! Escaping gliders. A long run of Life lifts them off the plane, so that they need not be stepped,
//! and puts them back at its end.
//!
//! For a glider, everything is an *obstacle* except the gliders that fly the same way. Nothing
//! travels faster than *light*, which is one cell a generation. So the glider can stay lifted for
//! as long as light from the obstacles cannot reach it. That time is its *lead*. It is measured on
//! three *fronts*: the two sides that the glider is flying towards, and the diagonal between them.
//!
//! ```text
//!        g   g   g     lifted
//!      - - - - - - -   front
//!      g   g   g       stepped
//!     [  obstacles  ]
//! ```
//!
//! A *flock* is the lifted gliders that are beyond one front. Every few hundred generations comes a
//! *look*, which lifts more gliders and checks each flock's lead. If that is too short for the
//! *stretch* until the next look, the flock is put back.

use std::{array, ops::Range};

use super::{
    OVERHEAD_QUADS, Tiled,
    directory::Id,
    glider::{BOX_SIDE, Glider, HEADINGS, LAP},
    place::{QUAD_ROWS, WIDTH},
    quads::span,
};
use crate::life::{Point, Rect, engine::planes::Ink};

/// The numbers of generations that can pass between two looks.
const STRETCHES: [u64; 5] = [64, 128, 256, 512, 1024];
/// On one thread, a look takes about as long as this many generations.
const LOOK_TIME_ALONE: f64 = 12.0;
/// On several threads it costs more, because it makes them meet.
const LOOK_TIME_SHARED: f64 = 32.0;
/// However many gliders are lifted, stepping is taken to keep at least this share of its work.
const LEAST_WORK_LEFT: f64 = 1.0 / 16.0;
/// The most gliders that are lifted. Putting them back takes about 10 ms.
const MOST_GLIDERS: usize = 1 << 16;
/// A glider that is put back can lie across this many tiles.
const TILES_PER_GLIDER: usize = 4;
/// Light from the obstacles must stay this many cells behind a lifted glider, on each axis.
const SAFETY_GAP: i64 = 5;
/// A wider gap than this counts as this wide, which keeps the arithmetic from overflowing.
const WIDEST_GAP: i64 = 1 << 20;
/// Gliders that start here cannot reach the edge of the plane in any of [`Flocks::RUNS`].
const CENTRE_OF_PLANE: Rect = Rect::new(-1 << 58, -1 << 58, 1 << 59, 1 << 59);

/// The eight directions, clockwise from east.
const FRONTS: [Point; 8] = {
    let [se, sw, nw, ne] = HEADINGS;
    [Point::new(1, 0), se, Point::new(0, 1), sw, Point::new(-1, 0), nw, Point::new(0, -1), ne]
};

/// The index in [`FRONTS`] of one of a heading's three fronts. Side 1 is the diagonal.
fn front_of(heading: usize, side: usize) -> usize {
    (2 * heading + side) % FRONTS.len()
}

/// How far some cells reach in each of the directions of [`FRONTS`].
#[derive(Clone, Copy, Debug)]
struct Reach([i64; 8]);

impl Reach {
    const NOWHERE: Self = Self([i64::MIN / 2; 8]);

    fn of(rect: Rect) -> Self {
        let Rect { x: west, y: north, .. } = rect;
        let east = rect.right() - 1;
        let south = rect.bottom() - 1;
        Self([east, east + south, south, south - west, -west, -west - north, -north, east - north])
    }

    fn of_glider(glider: Glider) -> Self {
        Self::of(Rect::new(glider.corner.x, glider.corner.y, BOX_SIDE as i64, BOX_SIDE as i64))
    }

    /// The reach of both sets of cells together.
    fn with(self, other: Self) -> Self {
        Self(array::from_fn(|front| self.0[front].max(other.0[front])))
    }

    /// Whether these cells reach further than `other` in any direction.
    fn passes(self, other: Self) -> bool {
        self.0.iter().zip(other.0).any(|(&mine, theirs)| mine > theirs)
    }

    /// The reach of gliders that have flown on for some `laps`.
    fn flown(self, heading: usize, laps: i64) -> Self {
        let gain = |front: Point| front.x * HEADINGS[heading].x + front.y * HEADINGS[heading].y;
        Self(array::from_fn(|front| self.0[front] + laps * gain(FRONTS[front])))
    }

    /// The generations for which gliders with this reach stay clear of light from `obstacles`.
    fn lead(self, front: usize, obstacles: Self) -> u64 {
        let is_diagonal = front % 2 == 1;
        let axes = if is_diagonal { 2 } else { 1 };
        let opposite = (front + 4) % FRONTS.len();
        let rearmost = -self.0[opposite];
        let gap = (rearmost - obstacles.0[front]).min(WIDEST_GAP);
        let spare = (gap - SAFETY_GAP * axes).max(0);
        // On each axis, light gains three cells on a glider in every four generations.
        (spare * 4 / (3 * axes)) as u64
    }
}

#[derive(Clone, Debug)]
struct Flock {
    /// The gliders, moved back to where they would have been at the start of the run.
    gliders: Vec<Glider>,
    /// Their reach at that same moment.
    reach: Reach,
}

/// All the lifted gliders. A `time` is in generations from the start of the run, and the time of a
/// look is a whole number of laps.
#[derive(Debug)]
pub struct Flocks {
    /// A flock for each heading, and for each of that heading's three fronts.
    flocks: [[Flock; 3]; 4],
    most_gliders: usize,
}

/// What a look finds on the plane.
struct Survey {
    /// The gliders in tiles that hold nothing else.
    gliders: Vec<Glider>,
    /// The work of stepping each of those gliders, in quads.
    work: Vec<f64>,
    /// The reach of all the other tiles.
    others: Reach,
}

/// A glider on the plane that could be lifted.
struct Candidate {
    glider: Glider,
    /// The work of stepping it, in quads.
    work: f64,
    /// Which of its three fronts gives it the longest lead.
    side: usize,
    lead: u64,
}

impl Flocks {
    /// The lengths of run in which gliders are lifted. Other runs step every glider.
    pub const RUNS: Range<u64> = 512..1 << 56;

    /// The lifted gliders will fit in `bytes` when they are put back. `None` if gliders could come
    /// near the edge of the plane.
    pub fn new(tiles: &Tiled, bytes: usize) -> Option<Self> {
        if !tiles.directory.iter().all(|(place, _)| CENTRE_OF_PLANE.encloses(place.extent())) {
            return None;
        }
        let empty = || Flock { gliders: Vec::new(), reach: Reach::NOWHERE };
        Some(Self {
            flocks: array::from_fn(|_| array::from_fn(|_| empty())),
            most_gliders: (bytes / TILES_PER_GLIDER / tiles.tile_bytes()).min(MOST_GLIDERS),
        })
    }

    /// Lifts and puts back gliders, and says for how many generations the plane may now run.
    pub fn look(&mut self, tiles: &mut Tiled, time: u64, threads: usize) -> u64 {
        if tiles.is_asleep() && self.count() == 0 {
            return u64::MAX;
        }
        let laps = (time / LAP) as i64;
        let survey = tiles.survey();
        let obstacles = self.obstacles(&survey, laps);
        let shortest_lead = self.land_those_in_danger(tiles, time, &obstacles);

        let candidates: Vec<Candidate> = (survey.gliders.into_iter().zip(survey.work))
            .map(|(glider, work)| Candidate::new(glider, work, &obstacles))
            .collect();
        let stretch = best_stretch(&candidates, tiles.vectors() as f64, threads, shortest_lead);

        let room = self.most_gliders - self.count();
        for candidate in candidates.iter().filter(|candidate| candidate.lead >= stretch).take(room)
        {
            self.lift(candidate, tiles, laps);
        }
        stretch
    }

    /// The reach of the obstacles for each heading.
    fn obstacles(&self, survey: &Survey, laps: i64) -> [Reach; 4] {
        let mut flying = [Reach::NOWHERE; 4];
        for &glider in &survey.gliders {
            let reach = &mut flying[usize::from(glider.heading)];
            *reach = reach.with(Reach::of_glider(glider));
        }
        for (heading, flocks) in self.flocks.iter().enumerate() {
            for flock in flocks.iter().filter(|flock| !flock.gliders.is_empty()) {
                flying[heading] = flying[heading].with(flock.reach.flown(heading, laps));
            }
        }
        array::from_fn(|heading| {
            let other_headings = (0..HEADINGS.len()).filter(|&other| other != heading);
            other_headings.fold(survey.others, |all, other| all.with(flying[other]))
        })
    }

    /// Puts back each flock whose lead is shorter than every stretch. Gives the shortest lead among
    /// the flocks that stay lifted.
    fn land_those_in_danger(
        &mut self,
        tiles: &mut Tiled,
        time: u64,
        obstacles: &[Reach; 4],
    ) -> u64 {
        let laps = (time / LAP) as i64;
        let mut shortest_lead = u64::MAX;
        for (heading, flocks) in self.flocks.iter_mut().enumerate() {
            for (side, flock) in flocks.iter_mut().enumerate() {
                if flock.gliders.is_empty() {
                    continue;
                }
                let reach = flock.reach.flown(heading, laps);
                let lead = reach.lead(front_of(heading, side), obstacles[heading]);
                if lead < STRETCHES[0] {
                    flock.land(tiles, time);
                } else {
                    shortest_lead = shortest_lead.min(lead);
                }
            }
        }
        shortest_lead
    }

    /// Erases a glider from the plane, and adds it to its flock.
    fn lift(&mut self, candidate: &Candidate, tiles: &mut Tiled, laps: i64) {
        for strip in candidate.glider.strips(0) {
            tiles.paint(strip, Ink { state: 0, age: 0 });
        }
        let at_start = candidate.glider.flown(-laps);
        let flock = &mut self.flocks[usize::from(at_start.heading)][candidate.side];
        flock.reach = flock.reach.with(Reach::of_glider(at_start));
        flock.gliders.push(at_start);
    }

    fn count(&self) -> usize {
        self.flocks.iter().flatten().map(|flock| flock.gliders.len()).sum()
    }

    /// Puts all the gliders back on the plane.
    pub fn land(mut self, tiles: &mut Tiled, time: u64) {
        for flock in self.flocks.iter_mut().flatten() {
            flock.land(tiles, time);
        }
    }
}

impl Flock {
    fn land(&mut self, tiles: &mut Tiled, time: u64) {
        for glider in self.gliders.drain(..) {
            for strip in glider.strips(time) {
                tiles.paint(strip, Ink { state: 1, age: 1 });
            }
        }
        self.reach = Reach::NOWHERE;
    }
}

impl Candidate {
    fn new(glider: Glider, work: f64, obstacles: &[Reach; 4]) -> Self {
        let heading = usize::from(glider.heading);
        let reach = Reach::of_glider(glider);
        let lead_on = |side| (reach.lead(front_of(heading, side), obstacles[heading]), side);
        let (lead, side) = lead_on(0).max(lead_on(1)).max(lead_on(2));
        Self { glider, work, side, lead }
    }
}

/// The fastest stretch of at most `longest` generations, if stepping the whole plane takes `work`.
/// A short stretch lets more gliders be lifted, and a long one needs fewer looks.
fn best_stretch(candidates: &[Candidate], work: f64, threads: usize, longest: u64) -> u64 {
    let look_time = if threads > 1 { LOOK_TIME_SHARED } else { LOOK_TIME_ALONE };
    let cost = |stretch: u64| {
        let lifted = candidates.iter().filter(|candidate| candidate.lead >= stretch);
        let saved: f64 = lifted.map(|candidate| candidate.work).sum();
        let work_left = (work - saved).max(work * LEAST_WORK_LEFT);
        work_left * (1.0 + look_time / stretch as f64)
    };
    let possible = STRETCHES.into_iter().rev().filter(|&stretch| stretch <= longest);
    possible.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(STRETCHES[0])
}

impl Tiled {
    /// Finds the gliders that could be lifted, and how far everything else reaches.
    fn survey(&self) -> Survey {
        let mut survey = Survey { gliders: Vec::new(), work: Vec::new(), others: Reach::NOWHERE };
        for (id, &occupied) in self.occupied.iter().enumerate().filter(|&(_, &quads)| quads != 0) {
            let corner = self.tile(id as Id).place.corner();
            let quads = span(occupied.into());
            let top = corner.y + (QUAD_ROWS * quads.start) as i64;
            let cells = Rect::new(corner.x, top, WIDTH as i64, (QUAD_ROWS * quads.len()) as i64);
            // A glider belongs to the tile of its first cell, and may stick out of that tile.
            let reach = Reach::of(cells.grown(BOX_SIDE as i64 - 1));

            // Gliders among the obstacles cannot be lifted, so they are not looked for.
            let found_before = survey.gliders.len();
            let holds_only_gliders = reach.passes(survey.others)
                && self.waking[id] != 0
                && self.find_gliders(id as Id, &mut survey.gliders).is_some();
            if holds_only_gliders {
                let tile_work = self.waking[id].count_ones() as usize + OVERHEAD_QUADS;
                let found = survey.gliders.len() - found_before;
                survey.work.resize(survey.gliders.len(), tile_work as f64 / found as f64);
            } else {
                survey.gliders.truncate(found_before);
                survey.others = survey.others.with(reach);
            }
        }
        survey
    }
}

#[cfg(test)]
mod tests {
    use crate::life::{
        Cells, Coverage, Engine, EngineOptions, Point, Progress, Random, Rect, Rule, Shape, Strip,
        Symmetry, Topology, Universe, soup,
    };

    /// Checks that one long run gives the same cells as many runs that are too short to lift
    /// anything.
    fn check(cells: &Cells, generations: u64) {
        let shape = Shape::Cells(cells.clone());
        let mut long = Universe::with_shape(Rule::LIFE, Topology::Open, &shape).unwrap();
        let mut short = long.clone();
        let options =
            EngineOptions { engine: Engine::Step, threads: 1, ..EngineOptions::default() };
        long.advance(generations, options, &Progress::default()).unwrap();
        while short.generation() < generations {
            let step = (generations - short.generation()).min(500);
            short.advance(step, options, &Progress::default()).unwrap();
        }
        assert!(long.cells(Rect::PLANE) == short.cells(Rect::PLANE));
    }

    #[test]
    fn gliders_from_soups_end_where_stepping_would_take_them() {
        for seed in 0..4 {
            let region = Rect::new(-100, -37, 200, 150);
            check(&soup(region, Coverage::new(0.3), 1, seed).collect(), 6000 + seed);
        }
    }

    #[test]
    fn lifted_gliders_still_meet_each_other_and_what_overtakes_them() {
        let glider = Cells::drawn(".o./..o/ooo");
        let ship = Cells::drawn("o..o./....o/o...o/.oooo");
        let mut random = Random::new(3);
        for _ in 0..12 {
            let mut strips: Vec<Strip> = Vec::new();
            for turns in 0..40 {
                // All are aimed near the origin, to arrive at about generation 2,000.
                let (shape, back) = match turns % 5 {
                    0 => (&ship, Point::new(-1000, 0)),
                    _ => (&glider, Point::new(-500, -500)),
                };
                let scatter = Point::new(random.below(120) as i64, random.below(120) as i64);
                let mut cells = shape.translated(back + scatter);
                for _ in 0..random.below(4) {
                    cells = cells.transformed(Symmetry::Clockwise);
                }
                strips.extend(cells.strips());
            }
            check(&strips.into_iter().collect(), 5001);
        }
        // The glider starts well beyond the ship's front, and is caught from behind.
        for lane in 295..305 {
            let chased =
                [glider.translated(Point::new(300, 0)), ship.translated(Point::new(0, lane))];
            check(&chased.iter().flat_map(Cells::iter).collect(), 3000);
        }
    }
}
