//! Throwaway copies of a pattern, and the comparisons that are made on them.

use super::Motion;
use crate::life::{
    Axis, Cells, Engine, EngineOptions, Error, Point, Progress, Rect, Rule, Shape, Topology,
    Universe,
};

/// One thread, because this runs beside the simulation; no hashing, because it takes single steps.
const OPTIONS: EngineOptions =
    EngineOptions { engine: Engine::Step, threads: 1, max_memory_mib: 512 };

/// A universe without ages that counts generations from its own start.
#[derive(Clone)]
pub struct Probe<'a> {
    universe: Universe,
    /// The universe's first generation: 0 or 1, since some rules tell odd from even.
    origin: u64,
    progress: &'a Progress,
}

impl<'a> Probe<'a> {
    pub fn copy_of(universe: &Universe, progress: &'a Progress) -> Result<Self, Error> {
        let (shape, origin) =
            (Shape::Cells(universe.cells(Rect::PLANE)?), universe.generation() % 2);
        let mut universe = Universe::with_shape(universe.rule(), universe.topology(), &shape)?;
        universe.set_generation(origin);
        Ok(Self { universe, origin, progress })
    }

    /// `cells` by themselves on the open plane, under the same rule.
    pub fn alone(&self, cells: Cells) -> Result<Self, Error> {
        let mut universe = Universe::with_shape(self.rule(), Topology::Open, &Shape::Cells(cells))?;
        universe.set_generation(self.universe.generation() % 2);
        Ok(Self { origin: universe.generation(), universe, progress: self.progress })
    }

    /// `cells` in a copy of `blank`, which saves preparing the rule again.
    pub fn painted(blank: &Universe, cells: &Cells, progress: &'a Progress) -> Result<Self, Error> {
        let mut universe = blank.clone();
        universe.paint(cells.strips().iter().copied())?;
        Ok(Self { origin: universe.generation(), universe, progress })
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
        self.universe.advance_in_slices(generations, OPTIONS, self.progress).await
    }

    pub async fn after(&self, generations: u64) -> Result<Self, Error> {
        let mut later = self.clone();
        later.advance(generations).await?;
        Ok(later)
    }

    /// How the pattern repeats, if it is back within `longest_period` generations.
    pub async fn motion(&self, longest_period: u64) -> Result<Option<Motion>, Error> {
        let landmark = Landmark::of(self)?;
        // Keeps an explosion from costing more than the search that it is a small part of.
        let populations = 1..=8 * self.population() + 64;
        let mut later = self.clone();
        for _ in 0..longest_period {
            later.advance(1).await?;
            if !populations.contains(&later.population()) {
                break;
            }
            if let Some(motion) = landmark.motion_to(&later)? {
                return Ok(Some(motion));
            }
        }
        Ok(None)
    }

    /// The cells of this generation and those after it, `count` in all.
    pub async fn phases(&self, count: u64) -> Result<Vec<Cells>, Error> {
        let (mut later, mut phases) = (self.clone(), vec![self.cells()?]);
        for _ in 1..count {
            later.advance(1).await?;
            phases.push(later.cells()?);
        }
        Ok(phases)
    }

    pub async fn repeats(&self, motion: Motion) -> Result<bool, Error> {
        Ok(self.after(motion.period).await?.cells()? == self.moved(&self.cells()?, motion.shift))
    }

    /// The first generation at which `holds`, given that it does at `known` and never stops.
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
        let (mut columns, mut rows) = (vec![false; size.width()], vec![false; size.height()]);
        for (cell, _) in cells.iter() {
            (columns[cell.x as usize], rows[cell.y as usize]) = (true, true);
        }
        Ok(self.moved(&cells, Point::ZERO - Point::new(cut(&columns), cut(&rows))))
    }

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
fn cut(occupied: &[bool]) -> i64 {
    let ring = occupied.len() as i64;
    let lines = || (0..ring).filter(|&line| occupied[line as usize]);
    let gaps = lines().zip(lines().cycle().skip(1));
    gaps.max_by_key(|(from, to)| (to - from - 1).rem_euclid(ring)).map_or(0, |(_, to)| to)
}

/// A generation that later ones are compared with.
pub struct Landmark {
    elapsed: u64,
    population: u128,
    bounds: Option<Rect>,
    cells: Cells,
}

impl Landmark {
    pub fn of(probe: &Probe) -> Result<Self, Error> {
        let (elapsed, population, bounds) = (probe.elapsed(), probe.population(), probe.bounds());
        Ok(Self { elapsed, population, bounds, cells: probe.cells()? })
    }

    /// The motion that makes `later` a repeat. On a board, only a repeat in place must go on.
    pub fn motion_to(&self, later: &Probe) -> Result<Option<Motion>, Error> {
        if later.population() != self.population {
            return Ok(None);
        }
        let Some((before, after)) = self.bounds.zip(later.bounds()) else {
            return Ok(None);
        };
        let shift = match later.universe.topology() {
            Topology::Open => after.top_left() - before.top_left(),
            Topology::Tube { along: Axis::X, .. } => Point::new(after.x - before.x, 0),
            Topology::Tube { along: Axis::Y, .. } => Point::new(0, after.y - before.y),
            _ => Point::ZERO,
        };
        let period = later.elapsed() - self.elapsed;
        let same = later.rule().repeats_after(period, shift)
            && before.translated(shift) == after
            && later.cells()? == later.moved(&self.cells, shift);
        Ok(same.then_some(Motion { period, shift }))
    }
}
