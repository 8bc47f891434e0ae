//! Escaping gliders, which a long run of Life lifts off the plane and puts back at its end.
//!
//! For a glider, everything but the gliders that fly its way is an *obstacle*. It can be left out
//! for as long as light from the obstacles cannot reach it. That is judged on three *fronts*: the
//! two sides that it is flying towards, and the diagonal between them.
//!
//! ```text
//!        g   g   g     lifted       A flock is the gliders that are beyond one front. Its
//!      - - - - - - -   front        rearmost says how long the plane may run before the next
//!      g   g   g       stepped      look, and if that is too short, the flock is put back.
//!     [  obstacles  ]
//! ```

use super::{
    OVERHEAD_QUADS, Tiled,
    glider::{Glider, HEADINGS},
    place::WIDTH,
    quads::span,
};
use crate::life::{Point, Rect, Strip, engine::planes::Ink};

/// The numbers of generations between looks.
const STRETCHES: [u64; 5] = [64, 128, 256, 512, 1024];
/// A look costs about as much as this many generations: alone, and where it keeps threads from
/// running apart.
const LOOK_TIME: [f64; 2] = [12.0, 32.0];
/// Putting this many back takes about 10 ms.
const MOST_GLIDERS: usize = 1 << 16;

/// The eight directions, clockwise from east. That of heading `h` is number `2 * h + 1`.
const FRONTS: [Point; 8] = {
    let [a, b, c, d] = HEADINGS;
    [Point::new(1, 0), a, Point::new(0, 1), b, Point::new(-1, 0), c, Point::new(0, -1), d]
};

/// How far some cells reach in each direction.
#[derive(Clone, Copy, Debug)]
struct Reach([i64; 8]);

impl Reach {
    const NOWHERE: Self = Self([i64::MIN / 2; 8]);

    fn of(rect: Rect) -> Self {
        let (west, north, east, south) = (rect.x, rect.y, rect.right() - 1, rect.bottom() - 1);
        Self([east, east + south, south, south - west, -west, -west - north, -north, east - north])
    }

    fn of_glider(glider: Glider) -> Self {
        Self::of(Rect::new(glider.corner.x, glider.corner.y, 3, 3))
    }

    fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|front| self.0[front].max(other.0[front])))
    }

    fn flown(self, heading: usize, laps: i64) -> Self {
        let gain = |front: Point| front.x * HEADINGS[heading].x + front.y * HEADINGS[heading].y;
        Self(std::array::from_fn(|front| self.0[front] + laps * gain(FRONTS[front])))
    }

    /// The generations for which gliders that reach this far stay clear of light from `obstacles`.
    /// It gains 3/4 of a cell a generation on each axis, and must stay five cells behind.
    fn lead(self, front: usize, obstacles: Self) -> i64 {
        let axes = 1 + front as i64 % 2;
        let gap = -self.0[(front + 4) % 8] - obstacles.0[front];
        (gap.min(1 << 20) - 5 * axes).max(0) * 4 / (3 * axes)
    }
}

#[derive(Clone, Debug)]
struct Flock {
    /// As they would have been at the start.
    gliders: Vec<Glider>,
    reach: Reach,
}

/// Times are in generations from the start of the run. Looks are at multiples of four.
#[derive(Debug)]
pub struct Flocks {
    /// By heading, and by which of its three fronts they are beyond.
    flocks: [[Flock; 3]; 4],
    most: usize,
}

impl Flocks {
    /// Shorter runs, and longer ones, step every glider.
    pub const RUNS: std::ops::Range<u64> = 512..1 << 56;

    /// `None` if the gliders could near the edge of the plane. What is lifted will fit in `bytes`.
    pub fn new(tiles: &Tiled, bytes: usize) -> Option<Self> {
        let is_central = |bounds| Rect::new(-1 << 58, -1 << 58, 1 << 59, 1 << 59).encloses(bounds);
        let flock = || Flock { gliders: Vec::new(), reach: Reach::NOWHERE };
        tiles.directory.iter().all(|(place, _)| is_central(place.extent())).then(|| Self {
            flocks: std::array::from_fn(|_| std::array::from_fn(|_| flock())),
            most: (bytes / 4 / tiles.tile_bytes()).min(MOST_GLIDERS),
        })
    }

    /// Lifts and puts back gliders, and says for how many generations the plane may now run.
    pub fn look(&mut self, tiles: &mut Tiled, time: u64, threads: usize) -> u64 {
        let laps = (time / 4) as i64;
        if tiles.is_asleep() && self.count() == 0 {
            return u64::MAX;
        }
        let (gliders, weights, rest) = tiles.survey();
        let mut flying = [Reach::NOWHERE; 4];
        for &glider in &gliders {
            let reach = &mut flying[usize::from(glider.heading)];
            *reach = reach.with(Reach::of_glider(glider));
        }
        for (heading, flocks) in self.flocks.iter().enumerate() {
            for flock in flocks.iter().filter(|flock| !flock.gliders.is_empty()) {
                flying[heading] = flying[heading].with(flock.reach.flown(heading, laps));
            }
        }
        let obstacles: [Reach; 4] = std::array::from_fn(|heading| {
            (1..4).fold(rest, |all, other| all.with(flying[(heading + other) % 4]))
        });

        let mut longest = u64::MAX;
        for (heading, flocks) in self.flocks.iter_mut().enumerate() {
            for (side, flock) in
                flocks.iter_mut().enumerate().filter(|(_, f)| !f.gliders.is_empty())
            {
                let reach = flock.reach.flown(heading, laps);
                match reach.lead((2 * heading + side) % 8, obstacles[heading]) as u64 {
                    lead if lead >= STRETCHES[0] => longest = longest.min(lead),
                    _ => flock.land(tiles, time),
                }
            }
        }
        // Each glider's best front, and its lead there.
        let leads = gliders.iter().map(|&glider| {
            let (heading, reach) = (usize::from(glider.heading), Reach::of_glider(glider));
            let lead =
                |side| (reach.lead((2 * heading + side) % 8, obstacles[heading]) as u64, side);
            lead(0).max(lead(1)).max(lead(2))
        });
        let leads: Vec<(u64, usize)> = leads.collect();

        // A short stretch lets more be lifted, and a long one needs fewer looks.
        let (work, look) = (tiles.vectors() as f64, LOOK_TIME[usize::from(threads > 1)]);
        let cost = |stretch: u64| {
            let lifted = leads.iter().zip(&weights).filter(|(lead, _)| lead.0 >= stretch);
            let left = work - lifted.map(|(_, weight)| weight).sum::<f64>();
            left.max(work / 16.0) * (1.0 + look / stretch as f64)
        };
        let stretches = STRETCHES.into_iter().rev().filter(|&stretch| stretch <= longest);
        let stretch =
            stretches.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(STRETCHES[0]);

        let room = self.most - self.count();
        let lifted = gliders.into_iter().zip(leads).filter(|&(_, (lead, _))| lead >= stretch);
        for (glider, (_, side)) in lifted.take(room) {
            glider.strips(0).for_each(|strip| tiles.paint(strip, Ink { state: 0, age: 0 }));
            let (flock, glider) =
                (&mut self.flocks[usize::from(glider.heading)][side], glider.flown(-laps));
            flock.reach = flock.reach.with(Reach::of_glider(glider));
            flock.gliders.push(glider);
        }
        stretch
    }

    fn count(&self) -> usize {
        self.flocks.iter().flatten().map(|flock| flock.gliders.len()).sum()
    }

    pub fn land(mut self, tiles: &mut Tiled, time: u64) {
        self.flocks.iter_mut().flatten().for_each(|flock| flock.land(tiles, time));
    }
}

impl Flock {
    fn land(&mut self, tiles: &mut Tiled, time: u64) {
        let strips = self.gliders.drain(..).flat_map(|glider| glider.strips(time));
        strips.for_each(|strip: Strip| tiles.paint(strip, Ink { state: 1, age: 1 }));
        self.reach = Reach::NOWHERE;
    }
}

impl Tiled {
    /// The gliders in tiles that have nothing else, the quads that each costs, and the reach of the
    /// other tiles.
    fn survey(&self) -> (Vec<Glider>, Vec<f64>, Reach) {
        let (mut gliders, mut weights, mut rest) = (Vec::new(), Vec::new(), Reach::NOWHERE);
        for (id, &occupied) in self.occupied.iter().enumerate().filter(|&(_, &quads)| quads != 0) {
            let (corner, quads) = (self.tile(id as u32).place.corner(), span(occupied.into()));
            let (top, height) = (corner.y + 4 * quads.start as i64, 4 * quads.len() as i64);
            // A glider that this tile has the first cell of may reach into another.
            let reach = Reach::of(Rect::new(corner.x, top, WIDTH as i64, height).grown(2));
            let is_outside = (0..8).any(|front| reach.0[front] > rest.0[front]);
            if is_outside
                && self.waking[id] != 0
                && self.find_gliders(id as u32, &mut gliders).is_some()
            {
                let quads = self.waking[id].count_ones() as usize + OVERHEAD_QUADS;
                weights
                    .resize(gliders.len(), quads as f64 / (gliders.len() - weights.len()) as f64);
            } else {
                gliders.truncate(weights.len());
                rest = rest.with(reach);
            }
        }
        (gliders, weights, rest)
    }
}

#[cfg(test)]
mod tests {
    use crate::life::{
        Cells, Coverage, Engine, EngineOptions, Point, Progress, Random, Rect, Rule, Shape, Strip,
        Symmetry, Topology, Universe, soup,
    };

    /// Runs too short to lift anything must give the same cells as one long one.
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
        let (glider, ship) = (Cells::drawn(".o./..o/ooo"), Cells::drawn("o..o./....o/o...o/.oooo"));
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
