//! A [`Universe`] and the four engines behind it.
//!
//! | Form       | For                                 | Cost of a generation                |
//! |------------|-------------------------------------|-------------------------------------|
//! | `dense`    | Life-like rules, walls or a torus   | the board's area, in bits           |
//! | `tiled`    | Life-like rules, the open plane     | the area that is changing, in bits  |
//! | `bytewise` | every other rule and grid           | the area that is changing, in bytes |
//! | `Tree`     | the open plane, hashed              | what `hashlife` has not seen before |
//!
//! This file makes a universe and edits it. `read` reads its cells, `advance` moves them on, and
//! `auto` decides when to change form. `cycle` jumps on a bounded board.
//!
//! `field` is a fifth, small engine that only the soup search uses. The engines for bits share
//! `logic` (a rule as Boolean operations), `planes` (states and ages as bits) and `kernel`. Those
//! for bytes share `nearest`.

mod advance;
mod auto;
mod bytewise;
mod cache;
mod cycle;
mod dense;
#[cfg(test)]
mod family_tests;
mod field;
mod form;
mod hashlife;
mod kernel;
mod ledger;
mod logic;
mod monitor;
mod nearest;
mod planes;
mod read;
mod sent;
#[cfg(test)]
mod slice_tests;
mod stopwatch;
#[cfg(test)]
mod tests;
mod threads;
mod tiled;

use std::{iter, mem, sync::Arc};

use fearless_simd::Level;
use serde::{Deserialize, Serialize};

use self::{form::Form, kernel::Kernel, ledger::Ledger, planes::Ink};
use super::{
    Cells, Error, LifeLike, Point, Rect, Rule, Shape, Strip, Topology, Tree,
    budget::{budget, over_budget},
};
use crate::platform::memory;

pub use cache::Cache;
pub use field::{Area, Field};

/// A cell's age counts up to this many generations, and then stays there.
pub const MAX_AGE: u8 = 255;

/// The unit of *work* is one step of one vector under Life, which takes about this long.
const NANOS_PER_WORK: u64 = 2;

/// A pattern whose tiles would take more bytes than this starts as a tree, if the rule allows.
const EAGER_TILE_BYTES: usize = 256 << 20;

/// How to get from one generation to a later one. The result never depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Engine {
    /// Whichever of the others is fastest.
    #[default]
    Auto,
    /// One generation after another.
    Step,
    /// Long jumps, on the open plane.
    HashLife,
    /// Long jumps for patterns in which streams of gliders pass each other.
    Streams,
}

/// What an engine may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineOptions {
    pub engine: Engine,
    pub threads: usize,
    /// The cap on the board, or on HashLife's cache.
    pub max_memory_mib: usize,
}

impl Default for EngineOptions {
    fn default() -> Self {
        Self { engine: Engine::Auto, threads: threads::cores(), max_memory_mib: memory::cap_mib() }
    }
}

impl EngineOptions {
    /// The size to which an engine may grow, if it holds `held` bytes now.
    fn budget(self, held: usize) -> usize {
        budget(self.max_memory_mib, held)
    }

    fn over_budget(self) -> Error {
        over_budget(self.max_memory_mib)
    }
}

/// The cells that entered and left the population in one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turnover {
    pub births: u64,
    pub deaths: u64,
}

/// Cells under a rule, at a generation.
///
/// A clone is a cheap and exact snapshot, with the ages. It shares the cells' memory until one of
/// the two changes, and it starts without caches or scratch buffers. It is `Send + Sync`.
#[derive(Clone, Debug)]
pub struct Universe {
    rule: Rule,
    topology: Topology,
    generation: u64,
    form: Form,
    /// The rule as logic for bit planes. If the rule is not Life-like, this holds Life and is
    /// unused.
    kernel: Arc<Kernel>,
    keeps_ages: bool,
    /// The generations that must be stepped with ages before all of them are exact again.
    ages_exact_in: u8,
    /// The memory cap on loading and painting. An advance is given its own.
    cap_mib: usize,
    cache: Scratch<Cache>,
    ledger: Scratch<Ledger>,
}

impl Universe {
    /// An empty universe at generation 0, without ages.
    pub fn new(rule: Rule, topology: Topology) -> Result<Self, Error> {
        Self::with_shape(rule, topology, &Shape::default())
    }

    /// A universe holding the part of `shape` that fits. On the open plane a tree stays a tree.
    pub fn with_shape(rule: Rule, topology: Topology, shape: &Shape) -> Result<Self, Error> {
        Self::with_shape_under_cap(rule, topology, shape, memory::cap_mib())
    }

    /// Like [`Self::with_shape`], with a memory cap that also holds for later painting.
    pub fn with_shape_under_cap(
        rule: Rule,
        topology: Topology,
        shape: &Shape,
        cap_mib: usize,
    ) -> Result<Self, Error> {
        topology.check_for(&rule)?;
        let life_like = rule.life_like().unwrap_or(&LifeLike::LIFE);
        let kernel = Arc::new(Kernel::new(life_like, Level::new()));
        let form = Form::for_stepping(&rule, topology, &kernel, cap_mib)?;
        let mut universe = Self {
            rule,
            topology,
            generation: 0,
            form,
            kernel,
            keeps_ages: false,
            ages_exact_in: 0,
            cap_mib,
            cache: Scratch::default(),
            ledger: Scratch::default(),
        };
        match shape {
            Shape::Tree(tree) if universe.can_hash().is_ok() => {
                universe.form = Form::Tree(without_states_above(universe.rule.top_state(), tree)?);
            }
            Shape::Tree(tree) => {
                let cells = tree.cells_under_cap(topology.extent(), cap_mib)?;
                universe.fill(&cells)?;
            }
            Shape::Cells(cells) => universe.fill(cells)?,
        }
        Ok(universe)
    }

    /// Paints an empty universe, having first checked that the cells will fit.
    fn fill(&mut self, cells: &Cells) -> Result<(), Error> {
        let strips = cells.strips();
        let budget = budget(self.cap_mib, 0);
        // Stepping needs about as much memory again as the tiles do.
        let comfortable = EAGER_TILE_BYTES.min(budget / 2);
        if self.form.has_room_for(strips, comfortable) {
            return self.paint(strips.iter().copied());
        }

        if self.can_hash().is_ok() {
            let empty_tree = Form::Tree(Arc::new(Tree::from_cells(&Cells::default())?));
            let empty_tiles = mem::replace(&mut self.form, empty_tree);
            match self.paint(strips.iter().copied()) {
                // Where the cells are dense, tiles take less memory than a tree.
                Err(Error::Memory { .. }) => self.form = empty_tiles,
                result => return result,
            }
        }
        if !self.form.has_room_for(strips, budget) {
            return Err(over_budget(self.cap_mib));
        }
        self.paint(strips.iter().copied())
    }

    /// The same cells, generation and ages under another rule or topology, moved by `offset`.
    ///
    /// Cells that land off the board are dropped, and so are states that the new rule lacks. If the
    /// new rule has no marks, a marked cell becomes a plain live or dead one.
    pub fn converted(&self, rule: Rule, topology: Topology, offset: Point) -> Result<Self, Error> {
        let can_stay_a_tree =
            self.is_hashed() && topology == Topology::Open && offset == Point::ZERO;
        let shape = if can_stay_a_tree {
            self.shape()
        } else {
            let source = topology.extent().translated(Point::ZERO - offset);
            Shape::Cells(self.cells(source)?.translated(offset))
        };
        let shape = shape.adopted(&self.rule, &rule)?;
        let is_new_rule = rule != self.rule;
        let mut other = Self::with_shape_under_cap(rule, topology, &shape, self.cap_mib)?;
        other.generation = self.generation;
        other.ages_exact_in = self.ages_exact_in;

        if self.keeps_ages {
            other.track_ages();
        }
        // A tree holds no ages.
        if self.keeps_ages && !self.is_hashed() {
            match shape {
                Shape::Cells(cells) if !other.is_hashed() => other.copy_ages(self, &cells, offset),
                _ => other.ages_exact_in = MAX_AGE,
            }
        }
        if is_new_rule {
            // Ages that the old rule did not keep are counted from here, as for new cells.
            other.ages_exact_in = 0;
        }
        Ok(other)
    }

    /// Gives `cells` the ages that they had in `source` before they moved by `offset`.
    fn copy_ages(&mut self, source: &Self, cells: &Cells, offset: Point) {
        for &strip in cells.strips().iter().filter(|strip| strip.state == 1) {
            let mut states = [0; 64];
            let mut ages = [0; 64];
            let region = Rect::new(strip.x - offset.x, strip.y - offset.y, 64, 1);
            source.sample(region, &mut states, Some(&mut ages));

            // All the cells of one age are painted together.
            let mut remaining = strip.bits;
            while remaining != 0 {
                let age = ages[remaining.trailing_zeros() as usize];
                let same_age = bits_where(&ages, age);
                if age > 1 {
                    self.paint_strip(Strip { bits: same_age & remaining, ..strip }, age);
                }
                remaining &= !same_age;
            }
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule.clone()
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

    /// Lets HashLife use `cache` from now on. A clone of this universe starts without it.
    pub fn use_cache(&mut self, cache: &Cache) {
        self.cache.0 = cache.clone();
    }

    /// Stops keeping ages, and frees them. They are exact again [`MAX_AGE`] generations after
    /// [`Self::track_ages`].
    pub fn forget_ages(&mut self) {
        if self.keeps_ages {
            self.form.forget_ages();
        }
        self.keeps_ages = false;
        self.ages_exact_in = MAX_AGE;
    }

    /// Starts keeping ages, unless the rule has colours of its own. A cell's age is 1 in the
    /// generation that it is born or painted.
    pub fn track_ages(&mut self) {
        if !self.keeps_ages && !self.rule.has_colours() {
            self.keeps_ages = true;
            self.form.restart_ages();
        }
    }

    /// Whether the ages are kept and exact. After a jump by HashLife they are not exact for
    /// [`MAX_AGE`] generations. Cancelling a long run of a large pattern has the same effect.
    pub fn ages_known(&self) -> bool {
        self.keeps_ages && self.ages_exact_in == 0
    }

    /// Whether the cells are held as a tree at present.
    pub fn is_hashed(&self) -> bool {
        matches!(self.form, Form::Tree(_))
    }

    /// The heap memory that a clone takes, once the original has moved on and shares nothing.
    pub fn bytes(&self) -> usize {
        self.form.bytes()
    }

    /// What [`Self::bytes`] would be just after [`Self::track_ages`]. Only a board grows at once,
    /// because a tile gets memory for its ages when it is stepped.
    pub fn bytes_with_ages(&self) -> usize {
        match &self.form {
            Form::Dense(board) => board.bytes() + board.missing_age_bytes(),
            _ => self.bytes(),
        }
    }

    /// Sets each strip's cells to its state; state 0 erases. Strips need not be aligned. Cells off
    /// the board, and states that the rule lacks, are ignored. Other cells keep their ages.
    pub fn paint(&mut self, strips: impl IntoIterator<Item = Strip>) -> Result<(), Error> {
        // A generic function is compiled in the caller's crate, so the work is done in another.
        self.paint_all(&mut strips.into_iter())
    }

    fn paint_all(&mut self, strips: &mut dyn Iterator<Item = Strip>) -> Result<(), Error> {
        let top_state = self.rule.top_state();
        let strips = strips.filter(|strip| strip.state <= top_state);
        if let Form::Tree(tree) = &mut self.form {
            *tree = Arc::new(tree.painted(strips, self.cap_mib)?);
            return Ok(());
        }
        for strip in strips {
            self.paint_strip(strip, 1);
            if self.form.is_tiles() {
                let bytes = self.form.bytes();
                if bytes > budget(self.cap_mib, bytes) {
                    return Err(over_budget(self.cap_mib));
                }
            }
        }
        Ok(())
    }

    fn paint_strip(&mut self, strip: Strip, age: u8) {
        let on_board = strip.clipped(self.topology.extent());
        if on_board.bits != 0 {
            self.form.paint(on_board, Ink { state: strip.state, age });
        }
    }
}

/// The tree without its cells in states above `top_state`.
fn without_states_above(top_state: u8, tree: &Arc<Tree>) -> Result<Arc<Tree>, Error> {
    if tree.top_state() <= top_state {
        return Ok(tree.clone());
    }
    let cut = tree.with_states(|state| if state > top_state { 0 } else { state })?;
    Ok(Arc::new(cut))
}

/// A word whose bit `i` is set where `bytes[i]` equals `wanted`. There are at most 64 bytes.
fn bits_where(bytes: &[u8], wanted: u8) -> u64 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 1 | u64::from(byte == wanted))
}

/// One trip of a stepping engine through its cells.
#[derive(Clone, Copy, Debug)]
struct Pass {
    generations: usize,
    threads: usize,
    /// Whether to keep the ages up to date.
    ageing: bool,
    /// Whether to count the births. That is possible only in a pass of one generation.
    counting: bool,
}

/// The population and bounds of some cells.
#[derive(Clone, Copy, Debug, Default)]
struct Summary {
    population: u64,
    bounds: Option<Rect>,
}

impl Summary {
    /// The summary of two sets of cells that do not overlap.
    fn plus(self, other: Self) -> Self {
        let bounds = match (self.bounds, other.bounds) {
            (Some(mine), Some(theirs)) => Some(mine.union(theirs)),
            (mine, theirs) => mine.or(theirs),
        };
        Self { population: self.population + other.population, bounds }
    }
}

impl iter::Sum for Summary {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Self::plus)
    }
}

/// A cache or a buffer that is not worth copying: cloning it gives an empty one.
#[derive(Debug, Default)]
struct Scratch<T>(T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
