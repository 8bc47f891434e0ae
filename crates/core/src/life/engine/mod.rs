//! A [`Universe`] and the four engines behind it.
//!
//! | Form       | For                                 | Cost of a generation                |
//! |------------|-------------------------------------|-------------------------------------|
//! | `dense`    | Life-like rules, walls or a torus   | the board's area, in bits           |
//! | `tiled`    | Life-like rules, the open plane     | the area that is changing, in bits  |
//! | `bytewise` | every other rule and grid           | the area that is changing, in bytes |
//! | `Tree`     | the open plane, hashed              | what `hashlife` has not seen before |
//!
//! This file reads and edits whichever form the cells are in, `advance` moves them on, and `auto`
//! decides when to change form.

mod advance;
mod auto;
mod bytewise;
mod cache;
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
#[cfg(test)]
mod slice_tests;
mod stopwatch;
#[cfg(test)]
mod tests;
mod threads;
mod tiled;

use std::{iter, mem, sync::Arc};

use fearless_simd::Level;

use self::{
    form::Form,
    kernel::Kernel,
    planes::{Ink, Sample},
};
use super::{
    Cells, CellsBuilder, Error, LifeLike, Point, Rect, Rule, Shape, Strip, Topology, Tree,
    Viewport, bytes_in,
};
use crate::platform::memory::DEFAULT_CAP_MIB;

pub use cache::Cache;
pub use field::{Area, Field};

/// Ages are exact up to this many generations, and stay there.
pub const MAX_AGE: u8 = 255;

/// Scattered cells whose tiles would take more than this start out as a tree, if the rule allows.
const EAGER_TILE_BYTES: usize = 256 << 20;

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
pub struct EngineOptions {
    pub engine: Engine,
    pub threads: usize,
    pub max_memory_mib: usize,
}

impl Default for EngineOptions {
    fn default() -> Self {
        Self { engine: Engine::Auto, threads: threads::cores(), max_memory_mib: DEFAULT_CAP_MIB }
    }
}

impl EngineOptions {
    fn max_bytes(self) -> usize {
        bytes_in(self.max_memory_mib)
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
    form: Form,
    /// For bit planes. It is Life's where the rule has none.
    kernel: Arc<Kernel>,
    keeps_ages: bool,
    /// The generations that must be stepped with ages before all of them are exact again.
    ages_exact_in: u8,
    /// The memory cap on loading and painting. An advance is given its own.
    cap_mib: usize,
    cache: Scratch<Cache>,
    ledger: Scratch<ledger::Ledger>,
}

impl Universe {
    /// An empty universe at generation 0, without ages.
    pub fn new(rule: Rule, topology: Topology) -> Result<Self, Error> {
        Self::with_shape(rule, topology, &Shape::default())
    }

    /// A universe holding the part of `shape` that fits. On the open plane a tree stays a tree.
    pub fn with_shape(rule: Rule, topology: Topology, shape: &Shape) -> Result<Self, Error> {
        Self::with_shape_under_cap(rule, topology, shape, DEFAULT_CAP_MIB)
    }

    /// Like [`Self::with_shape`], with a memory cap that also holds for later painting.
    pub fn with_shape_under_cap(
        rule: Rule,
        topology: Topology,
        shape: &Shape,
        cap_mib: usize,
    ) -> Result<Self, Error> {
        topology.check_for(&rule)?;
        let kernel =
            Arc::new(Kernel::new(rule.life_like().unwrap_or(&LifeLike::LIFE), Level::new()));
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
                let top = universe.rule.top_state();
                universe.form = Form::Tree(match tree.top_state() > top {
                    true => {
                        Arc::new(tree.with_states(|state| if state > top { 0 } else { state })?)
                    }
                    false => tree.clone(),
                });
            }
            Shape::Tree(tree) => {
                universe.fill(&tree.cells_under_cap(topology.extent(), cap_mib)?)?
            }
            Shape::Cells(cells) => universe.fill(cells)?,
        }
        Ok(universe)
    }

    /// Paints an empty universe, having first checked that the cells will fit.
    fn fill(&mut self, cells: &Cells) -> Result<(), Error> {
        let cap = bytes_in(self.cap_mib);
        if !self.form.has_room_for(cells.strips(), EAGER_TILE_BYTES.min(cap / 2)) {
            if self.can_hash().is_ok() {
                let tiles = mem::replace(
                    &mut self.form,
                    Form::Tree(Arc::new(Tree::from_cells(&Cells::default())?)),
                );
                match self.paint(cells.strips().iter().copied()) {
                    // A tree takes more than tiles where they are full.
                    Err(Error::Memory { .. }) => self.form = tiles,
                    outcome => return outcome,
                }
            }
            if !self.form.has_room_for(cells.strips(), cap) {
                return Err(Error::Memory { mib: self.cap_mib });
            }
        }
        self.paint(cells.strips().iter().copied())
    }

    /// The same cells, generation and ages under another rule or topology, moved by `offset`.
    /// Cells off the board, or in states that the rule lacks, are dropped, and marks are folded.
    pub fn converted(&self, rule: Rule, topology: Topology, offset: Point) -> Result<Self, Error> {
        let shape = match &self.form {
            Form::Tree(_) if topology == Topology::Open && offset == Point::ZERO => self.shape(),
            _ => {
                let source = topology.extent().translated(Point::ZERO - offset);
                Shape::Cells(self.cells(source)?.translated(offset))
            }
        };
        let shape = shape.adopted(&self.rule, &rule)?;
        let mut other = Self::with_shape_under_cap(rule, topology, &shape, self.cap_mib)?;
        other.generation = self.generation;
        other.ages_exact_in = self.ages_exact_in;
        if self.keeps_ages {
            other.track_ages();
            match shape {
                _ if self.is_hashed() => {}
                Shape::Cells(cells) if !other.is_hashed() => other.copy_ages(self, &cells, offset),
                _ => other.ages_exact_in = MAX_AGE,
            }
        }
        Ok(other)
    }

    /// Gives `cells` the ages that they had in `source` before they moved by `offset`.
    fn copy_ages(&mut self, source: &Self, cells: &Cells, offset: Point) {
        for &strip in cells.strips().iter().filter(|strip| strip.state == 1) {
            let (mut states, mut ages) = ([0; 64], [0; 64]);
            let region = Rect::new(strip.x - offset.x, strip.y - offset.y, 64, 1);
            source.sample(region, &mut states, Some(&mut ages));
            let mut left = strip.bits;
            while let Some(&age) = ages.get(left.trailing_zeros() as usize) {
                let bits = ages.iter().rev().fold(0, |bits, &a| bits << 1 | u64::from(a == age));
                if age > 1 {
                    self.paint_strip(Strip { bits: bits & left, ..strip }, age);
                }
                left &= !bits;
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

    /// Hashes with `cache` from now on. A clone of this universe starts without it.
    pub fn use_cache(&mut self, cache: &Cache) {
        self.cache.0 = cache.clone();
    }

    /// Stops keeping ages, and frees them. They are exact again [`MAX_AGE`] generations after
    /// [`Self::track_ages`].
    pub fn forget_ages(&mut self) {
        match &mut self.form {
            Form::Dense(board) if self.keeps_ages => board.forget_ages(),
            Form::Tiled(tiles) if self.keeps_ages => tiles.forget_ages(),
            Form::Bytewise(tiles) if self.keeps_ages => tiles.keep_ages(false),
            _ => {}
        }
        (self.keeps_ages, self.ages_exact_in) = (false, MAX_AGE);
    }

    /// Starts keeping ages, unless the rule has colours of its own. A cell's age is 1 in the
    /// generation that it is born or painted.
    pub fn track_ages(&mut self) {
        if !self.keeps_ages && !self.rule.has_colours() {
            self.keeps_ages = true;
            self.form.restart_ages();
        }
    }

    /// False when ages are not kept, and from a hashed jump until they are exact again. Cancelling
    /// a long run of a large pattern has the same effect as a jump.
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

    /// What [`Self::bytes`] would be at once if ages were kept. Tiles get theirs as they are
    /// stepped.
    pub fn bytes_with_ages(&self) -> usize {
        match &self.form {
            Form::Dense(board) => board.bytes() + board.missing_age_bytes(),
            _ => self.bytes(),
        }
    }

    /// Cells in any non-zero state.
    pub fn population(&self) -> u128 {
        match &self.form {
            Form::Dense(board) => board.summary().population.into(),
            Form::Tiled(tiles) => tiles.summary().population.into(),
            Form::Bytewise(tiles) => tiles.summary().population.into(),
            Form::Tree(tree) => tree.population(),
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        match &self.form {
            Form::Dense(board) => board.summary().bounds,
            Form::Tiled(tiles) => tiles.summary().bounds,
            Form::Bytewise(tiles) => tiles.summary().bounds,
            Form::Tree(tree) => tree.bounds(),
        }
    }

    pub fn state(&self, cell: Point) -> u8 {
        match &self.form {
            Form::Dense(board) => board.state(cell),
            Form::Tiled(tiles) => tiles.state(cell),
            Form::Bytewise(tiles) => tiles.state(cell),
            Form::Tree(tree) => tree.state(cell),
        }
    }

    /// The cells inside `region`, at the cost of the region or of the pattern, whichever is less.
    pub fn cells(&self, region: Rect) -> Result<Cells, Error> {
        let mut builder = CellsBuilder::default();
        match &self.form {
            Form::Dense(board) => board.strips(region).try_for_each(|strip| builder.push(strip))?,
            Form::Tiled(tiles) => tiles.strips(region).try_for_each(|strip| builder.push(strip))?,
            Form::Bytewise(tiles) => {
                tiles.strips(region).try_for_each(|strip| builder.push(strip))?
            }
            Form::Tree(tree) => return tree.cells(region),
        }
        Ok(builder.finish())
    }

    /// All the cells, in whichever form is at hand.
    pub fn shape(&self) -> Shape {
        match &self.form {
            Form::Dense(board) => Shape::Cells(board.strips(Rect::PLANE).collect()),
            Form::Tiled(tiles) => Shape::Cells(tiles.strips(Rect::PLANE).collect()),
            Form::Bytewise(tiles) => Shape::Cells(tiles.strips(Rect::PLANE).collect()),
            Form::Tree(tree) => Shape::Tree(tree.clone()),
        }
    }

    /// Sets each strip's cells to its state; state 0 erases. Strips need not be aligned. Cells off
    /// the board, and states that the rule lacks, are ignored. Other cells keep their ages.
    pub fn paint(&mut self, strips: impl IntoIterator<Item = Strip>) -> Result<(), Error> {
        let top_state = self.rule.top_state();
        let strips = strips.into_iter().filter(|strip| strip.state <= top_state);
        if let Form::Tree(tree) = &mut self.form {
            *tree = Arc::new(tree.painted(strips, self.cap_mib)?);
            return Ok(());
        }
        for strip in strips {
            self.paint_strip(strip, 1);
            if self.form.is_tiles() && self.form.bytes() > bytes_in(self.cap_mib) {
                return Err(Error::Memory { mib: self.cap_mib });
            }
        }
        Ok(())
    }

    fn paint_strip(&mut self, strip: Strip, age: u8) {
        let (strip, ink) = (strip.clipped(self.topology.extent()), Ink { state: strip.state, age });
        if strip.bits != 0 {
            self.form.paint(strip, ink);
        }
    }

    /// Fills one byte for each cell of `region`, row by row: its state, and its age if it is alive
    /// (0 otherwise; 1 where ages are not kept). Places off the board are 0.
    pub fn sample(&self, region: Rect, states: &mut [u8], ages: Option<&mut [u8]>) {
        let cells = region.area() as usize;
        let (states, mut ages) = (&mut states[..cells], ages.map(|ages| &mut ages[..cells]));
        states.fill(0);
        ages.iter_mut().for_each(|ages| ages.fill(0));
        match &self.form {
            Form::Dense(board) => board.sample(region, Sample { states, ages }),
            Form::Tiled(tiles) => tiles.sample(region, Sample { states, ages }),
            Form::Bytewise(tiles) => tiles.sample(region, Sample { states, ages }),
            Form::Tree(tree) => {
                tree.sample(region, states);
                let pairs = ages.into_iter().flatten().zip(states);
                pairs.for_each(|(age, state)| *age = u8::from(*state == 1));
            }
        }
    }

    /// The cells of `region` with those that it can see, as a patch of the open plane. Beyond a
    /// joined edge stand the cells across it.
    pub fn surroundings(&self, region: Rect) -> Result<Self, Error> {
        let (mut strips, mut outcome) = (Vec::new(), Ok(()));
        self.topology.each_piece(region.grown(self.rule.range()), |piece, at| {
            match self.cells(piece) {
                Ok(cells) => {
                    strips.extend_from_slice(cells.translated(at - piece.top_left()).strips())
                }
                Err(error) => outcome = Err(error),
            }
        });
        let shape = outcome.map(|()| Shape::Cells(strips.into_iter().collect()))?;
        let patch = Self::with_shape(self.rule(), Topology::Open, &shape)?;
        Ok(Self { generation: self.generation, ..patch })
    }

    /// Fills one byte for each pixel of `viewport` (scale 1 or more): 0 where its square is empty,
    /// else 1 to 255 in proportion to how full it is.
    pub fn density(&self, viewport: Viewport, out: &mut [u8]) {
        out.fill(0);
        match (&self.form, shown(viewport)) {
            (_, None) => {}
            (Form::Dense(board), Some(region)) => board.density(viewport, region, out),
            (Form::Tiled(tiles), Some(region)) => tiles.density(viewport, region, out),
            (Form::Bytewise(tiles), Some(region)) => tiles.density(viewport, region, out),
            (Form::Tree(tree), _) => tree.density(viewport, out),
        }
    }
}

/// The part of the plane in a viewport, whose whole region may not fit an `i64`.
fn shown(Viewport { origin, columns, rows, scale }: Viewport) -> Option<Rect> {
    let clip = |start: i64, pixels: usize| {
        let end = i128::from(start) + ((pixels as i128) << scale);
        let on_plane = |n: i128| n.clamp(Rect::PLANE.x.into(), Rect::PLANE.right().into()) as i64;
        (on_plane(start.into()), on_plane(end))
    };
    let ((left, right), (top, bottom)) = (clip(origin.x, columns), clip(origin.y, rows));
    (left < right && top < bottom).then(|| Rect::new(left, top, right - left, bottom - top))
}

/// One trip of a stepping engine through its cells.
#[derive(Clone, Copy, Debug)]
struct Pass {
    generations: usize,
    threads: usize,
    /// Whether to keep the ages up to date.
    ageing: bool,
    /// Whether births will be asked for. Only with a single generation.
    counting: bool,
}

/// The population and bounds of some cells.
#[derive(Clone, Copy, Debug, Default)]
struct Summary {
    population: u64,
    bounds: Option<Rect>,
}

impl iter::Sum for Summary {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |total, part| Self {
            population: total.population + part.population,
            bounds: total.bounds.into_iter().chain(part.bounds).reduce(Rect::union),
        })
    }
}

/// Something that a clone starts without.
#[derive(Debug, Default)]
struct Scratch<T>(T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
