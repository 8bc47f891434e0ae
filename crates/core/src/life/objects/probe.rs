//! Throwaway copies of a pattern, and the comparisons that are made on them.

use super::Motion;
use crate::life::{
    Axis, Cells, Engine, EngineOptions, Error, Point, Progress, Rect, Rule, Shape, Topology,
    Universe,
};

/// The memory cap of a probe that has not been given another.
const MAX_MEMORY_MIB: usize = 512;
/// A pattern is taken to be exploding once it has this many times its cells, and a few more.
pub const EXPLOSION_FACTOR: u128 = 8;
const EXPLOSION_ALLOWANCE: u128 = 64;

/// A universe without ages that counts generations from its own start.
#[derive(Clone)]
pub struct Probe<'a> {
    universe: Universe,
    /// The universe's first generation: 0 or 1, since some rules tell odd from even.
    origin: u64,
    progress: &'a Progress,
    max_memory_mib: usize,
}

impl<'a> Probe<'a> {
    pub fn copy_of(universe: &Universe, progress: &'a Progress) -> Result<Self, Error> {
        let shape = Shape::Cells(universe.cells(Rect::PLANE)?);
        let origin = universe.generation() % 2;
        let mut universe = Universe::with_shape(universe.rule(), universe.topology(), &shape)?;
        universe.set_generation(origin);
        Ok(Self::new(universe, progress))
    }

    /// A probe that has `cells` by themselves on the open plane, under the same rule.
    pub fn alone(&self, cells: Cells) -> Result<Self, Error> {
        let mut universe = Universe::with_shape(self.rule(), Topology::Open, &Shape::Cells(cells))?;
        universe.set_generation(self.universe.generation() % 2);
        Ok(Self::new(universe, self.progress))
    }

    /// A probe that has `cells` in a copy of `blank`, which saves preparing the rule again.
    pub fn painted(blank: &Universe, cells: &Cells, progress: &'a Progress) -> Result<Self, Error> {
        let mut universe = blank.clone();
        universe.paint(cells.strips().iter().copied())?;
        Ok(Self::new(universe, progress))
    }

    fn new(universe: Universe, progress: &'a Progress) -> Self {
        Self { origin: universe.generation(), universe, progress, max_memory_mib: MAX_MEMORY_MIB }
    }

    pub fn with_memory_cap(self, max_memory_mib: usize) -> Self {
        Self { max_memory_mib, ..self }
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn rule(&self) -> Rule {
        self.universe.rule()
    }

    pub fn progress(&self) -> &'a Progress {
        self.progress
    }

    /// The generations that it has run since it was made.
    pub fn elapsed(&self) -> u64 {
        self.universe.generation() - self.origin
    }

    pub fn population(&self) -> u128 {
        self.universe.population()
    }

    pub fn bytes(&self) -> usize {
        self.universe.bytes()
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.universe.bounds()
    }

    pub fn state(&self, cell: Point) -> u8 {
        self.universe.state(cell)
    }

    pub fn cells(&self) -> Result<Cells, Error> {
        self.cells_in(Rect::PLANE)
    }

    pub fn cells_in(&self, region: Rect) -> Result<Cells, Error> {
        self.universe.cells(region)
    }

    pub async fn advance(&mut self, generations: u64) -> Result<(), Error> {
        // A probe has one thread, because it runs beside the simulation. It mostly takes single
        // steps, so hashing would not pay.
        let options =
            EngineOptions { engine: Engine::Step, threads: 1, max_memory_mib: self.max_memory_mib };
        self.universe.advance_unboxed(generations, options, self.progress).await
    }

    /// A copy that has run on by `generations`.
    pub async fn after(&self, generations: u64) -> Result<Self, Error> {
        let mut later = self.clone();
        later.advance(generations).await?;
        Ok(later)
    }

    /// How the pattern repeats, if it is back within `longest_period` generations.
    pub async fn motion(&self, longest_period: u64) -> Result<Option<Motion>, Error> {
        let outline = Outline::of(self);
        let cells = self.cells()?;
        // An explosion must not cost more than the search that this is a small part of.
        let populations = 1..=EXPLOSION_FACTOR * self.population() + EXPLOSION_ALLOWANCE;
        let mut later = self.clone();
        for _ in 0..longest_period {
            later.advance(1).await?;
            if !populations.contains(&later.population()) {
                break;
            }
            if let Some(motion) = outline.motion_to(&later)
                && later.cells()? == self.moved(&cells, motion.shift)
            {
                return Ok(Some(motion));
            }
        }
        Ok(None)
    }

    /// The cells of this generation and those after it, `count` in all.
    pub async fn phases(&self, count: u64) -> Result<Vec<Cells>, Error> {
        let mut later = self.clone();
        let mut phases = vec![self.cells()?];
        for _ in 1..count {
            later.advance(1).await?;
            phases.push(later.cells()?);
        }
        Ok(phases)
    }

    /// Whether the pattern is back after the motion's period, moved by its shift.
    pub async fn repeats(&self, motion: Motion) -> Result<bool, Error> {
        let later = self.after(motion.period).await?;
        Ok(later.cells()? == self.moved(&self.cells()?, motion.shift))
    }

    /// The first generation at which `holds` is true, found by bisection. It must be true at the
    /// generation `known`, and once it is true it must stay so.
    pub async fn first_where(
        &self,
        mut known: u64,
        mut holds: impl AsyncFnMut(&Self) -> Result<bool, Error>,
    ) -> Result<Self, Error> {
        if holds(self).await? {
            return Ok(self.clone());
        }
        let mut before = self.clone();
        while known - before.elapsed() > 1 {
            let middle = before.after((known - before.elapsed()) / 2).await?;
            if holds(&middle).await? {
                known = middle.elapsed();
            } else {
                before = middle;
            }
        }
        before.after(1).await
    }

    /// The cells as they would lie on the open plane. A torus is cut open where it is emptiest.
    pub fn unrolled(&self) -> Result<Cells, Error> {
        let cells = self.cells()?;
        let Topology::Torus(size) = self.universe.topology() else {
            return Ok(cells);
        };
        let mut occupied_columns = vec![false; size.width()];
        let mut occupied_rows = vec![false; size.height()];
        for (cell, _) in cells.iter() {
            occupied_columns[cell.x as usize] = true;
            occupied_rows[cell.y as usize] = true;
        }
        let corner =
            Point::new(after_widest_gap(&occupied_columns), after_widest_gap(&occupied_rows));
        Ok(self.moved(&cells, Point::ZERO - corner))
    }

    /// The cells moved by `shift`, across any joined edges.
    fn moved(&self, cells: &Cells, shift: Point) -> Cells {
        if shift == Point::ZERO {
            return cells.clone();
        }
        let topology = self.universe.topology();
        let image = |(cell, state)| Some((topology.resolve(cell + shift)?, state));
        cells.iter().filter_map(image).collect()
    }
}

/// The occupied line that follows the widest gap in a ring of lines.
fn after_widest_gap(occupied: &[bool]) -> i64 {
    let ring = occupied.len() as i64;
    let lines = || (0..ring).filter(|&line| occupied[line as usize]);
    let gaps = lines().zip(lines().cycle().skip(1));
    let widest = gaps.max_by_key(|(before, after)| (after - before - 1).rem_euclid(ring));
    widest.map_or(0, |(_, after)| after)
}

/// The population and bounds of a generation. They rule out most repeats without a look at a cell.
pub struct Outline {
    elapsed: u64,
    population: u128,
    bounds: Option<Rect>,
}

impl Outline {
    pub fn of(probe: &Probe) -> Self {
        Self { elapsed: probe.elapsed(), population: probe.population(), bounds: probe.bounds() }
    }

    pub fn population(&self) -> u128 {
        self.population
    }

    /// The motion by which `later` could be a repeat of this generation. A pattern that moves
    /// towards an edge will not go on repeating, so only a move along an endless axis counts.
    pub fn motion_to(&self, later: &Probe) -> Option<Motion> {
        if later.population() != self.population {
            return None;
        }
        let before = self.bounds?;
        let after = later.bounds()?;
        let shift = match later.universe.topology() {
            Topology::Open => after.top_left() - before.top_left(),
            Topology::Tube { along: Axis::X, .. } => Point::new(after.x - before.x, 0),
            Topology::Tube { along: Axis::Y, .. } => Point::new(0, after.y - before.y),
            _ => Point::ZERO,
        };
        let period = later.elapsed() - self.elapsed;
        let fits = before.translated(shift) == after && later.rule().repeats_after(period, shift);
        fits.then_some(Motion { period, shift })
    }
}
