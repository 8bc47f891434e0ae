//! The contract of `Universe`, run cell by cell.

mod logic;

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;

/// Ages are exact up to this many generations, and stay there.
pub const MAX_AGE: u8 = 255;

/// How to get from one generation to a later one. The result never depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    #[default]
    Auto,
    Step,
    HashLife,
}

/// What an engine may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    pub engine: Engine,
    pub threads: usize,
    pub max_memory_mib: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { engine: Engine::Auto, threads, max_memory_mib: 4096 }
    }
}

/// The cells that entered and left the population in one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turnover {
    pub births: u64,
    pub deaths: u64,
}

/// Cells under a rule, at a generation. A clone is a cheap, exact snapshot (ages too) that leaves
/// caches and scratch buffers behind. It is `Send + Sync`.
#[derive(Clone, Debug)]
pub struct Universe {
    rule: Rule,
    topology: Topology,
    generation: u64,
    cells: Cells,
    ages: Option<FxHashMap<Point, u8>>,
}

impl Universe {
    /// An empty universe at generation 0, without ages.
    pub fn new(rule: Rule, topology: Topology) -> Result<Self, Error> {
        topology.size().map_or(Ok(()), |size| size.check_for(rule))?;
        Ok(Self { rule, topology, generation: 0, cells: Cells::default(), ages: None })
    }

    /// A universe holding the part of `shape` that fits. On the open plane a tree stays a tree.
    pub fn with_shape(rule: Rule, topology: Topology, shape: &Shape) -> Result<Self, Error> {
        let mut universe = Self::new(rule, topology)?;
        universe.paint(shape.cells()?.strips().iter().copied())?;
        Ok(universe)
    }

    /// The same cells, generation and ages under another rule or topology, moved by `offset`.
    /// Cells off the board, or in states that the rule lacks, are dropped.
    pub fn converted(&self, rule: Rule, topology: Topology, offset: Point) -> Result<Self, Error> {
        let mut other =
            Self::with_shape(rule, topology, &Shape::Cells(self.cells.translated(offset)))?;
        other.generation = self.generation;
        other.ages =
            self.ages.as_ref().map(|ages| ages.iter().map(|(&p, &a)| (p + offset, a)).collect());
        Ok(other)
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// Starts keeping ages. A cell's age is 1 in the generation that it is born or painted.
    pub fn track_ages(&mut self) {
        self.ages.get_or_insert_default();
    }

    /// False when ages are not kept, and from a hashed jump until they are exact again.
    pub fn ages_known(&self) -> bool {
        self.ages.is_some()
    }

    /// Whether the cells are held as a tree at present.
    pub fn is_hashed(&self) -> bool {
        false
    }

    /// The heap memory that a clone takes.
    pub fn bytes(&self) -> usize {
        size_of_val(self.cells.strips())
    }

    /// Cells in any non-zero state.
    pub fn population(&self) -> u128 {
        self.cells.population().into()
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.cells.bounds()
    }

    pub fn state(&self, cell: Point) -> u8 {
        self.cells.state(cell)
    }

    /// The cells inside `region`, at the cost of the region or of the pattern, whichever is less.
    pub fn cells(&self, region: Rect) -> Result<Cells, Error> {
        Ok(self.cells.clipped(region))
    }

    /// All the cells, in whichever form is at hand.
    pub fn shape(&self) -> Shape {
        Shape::Cells(self.cells.clone())
    }

    /// Sets each strip's cells to its state; state 0 erases. Strips need not be aligned. Cells off
    /// the board, and states that the rule lacks, are ignored. Other cells keep their ages.
    pub fn paint(&mut self, strips: impl IntoIterator<Item = Strip>) -> Result<(), Error> {
        let mut map: FxHashMap<Point, u8> = self.cells.iter().collect();
        for strip in strips.into_iter().filter(|strip| strip.state <= self.rule.top_state()) {
            for cell in strip.clipped(self.topology.extent()).points() {
                map.insert(cell, strip.state);
                self.ages.as_mut().map(|ages| ages.remove(&cell));
            }
        }
        self.cells = map.into_iter().collect();
        Ok(())
    }

    /// Fills one byte for each cell of `region`, row by row: its state, and its age if it is alive
    /// (0 otherwise; 1 where ages are not kept). Places off the board are 0.
    pub fn sample(&self, region: Rect, states: &mut [u8], mut ages: Option<&mut [u8]>) {
        for (i, cell) in region.points().enumerate() {
            states[i] = self.state(cell);
            if let Some(ages) = &mut ages {
                ages[i] = if states[i] == 1 { self.age(cell) } else { 0 };
            }
        }
    }

    fn age(&self, cell: Point) -> u8 {
        self.ages.as_ref().and_then(|ages| ages.get(&cell).copied()).unwrap_or(1)
    }

    /// Fills one byte for each pixel of `viewport` (scale 1 or more): 0 where its square is empty,
    /// else 1 to 255 in proportion to how full it is.
    pub fn density(&self, viewport: Viewport, out: &mut [u8]) {
        out.fill(0);
        for index in self.cells.iter().filter_map(|(cell, _)| viewport.index_of(cell)) {
            out[index] =
                out[index].saturating_add((255u32 >> (2 * viewport.scale).min(31)).max(1) as u8);
        }
    }

    /// Advances by `generations`, reporting to `watch` and polling it. On an error the universe is
    /// at a valid generation on the way.
    pub fn advance(
        &mut self,
        generations: u64,
        _tuning: Tuning,
        watch: &Watch,
    ) -> Result<(), Error> {
        self.generation.checked_add(generations).ok_or(Error::Generations)?;
        for _ in 0..generations {
            watch.check()?;
            let candidates: FxHashSet<Point> = (self.cells.iter())
                .flat_map(|(cell, _)| {
                    NEIGHBOURS.into_iter().chain([Point::ZERO]).map(move |to| cell + to)
                })
                .filter_map(|cell| self.topology.resolve(cell))
                .collect();
            let alive =
                |cell: Point| self.topology.resolve(cell).is_some_and(|cell| self.state(cell) == 1);
            let next: Cells = (candidates.into_iter())
                .map(|cell| {
                    let arrangement =
                        (0..8).filter(|&i| alive(cell + NEIGHBOURS[i])).map(|i| 1 << i).sum();
                    (cell, self.rule.next(self.state(cell), arrangement))
                })
                .collect();
            if self.ages.is_some() {
                let survivors =
                    next.iter().filter(|&(cell, state)| state == 1 && self.state(cell) == 1);
                self.ages = Some(
                    survivors.map(|(cell, _)| (cell, self.age(cell).saturating_add(1))).collect(),
                );
            }
            self.cells = next;
            self.generation += 1;
            watch.report(self.generation);
        }
        Ok(())
    }

    /// Advances one generation and counts its births and deaths, or gives `None` for a tree.
    pub fn step_counting(
        &mut self,
        tuning: Tuning,
        watch: &Watch,
    ) -> Result<Option<Turnover>, Error> {
        let before = self.cells.clone();
        self.advance(1, tuning, watch)?;
        let births = self.cells.iter().filter(|&(cell, _)| before.state(cell) == 0).count() as u64;
        Ok(Some(Turnover {
            births,
            deaths: before.population() + births - self.cells.population(),
        }))
    }
}
