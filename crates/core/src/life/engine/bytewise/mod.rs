//! The engine for every rule and grid that bit planes cannot hold. It keeps a byte for each cell.
//!
//! # Layout
//!
//! The cells are in square tiles, and each tile notes the rectangle in which it last changed. A
//! pass works out which parts of which tiles those changes can reach. It copies each such part,
//! with a margin, into a `window`, steps it by the rule's `method`, and makes a new tile from the
//! result.
//!
//! ```text
//!   +-------------+-------------+
//!   |   mmmmmmmmmm|mmm          |     c  changed in the last pass
//!   |   mmddddddmm|mmm          |     d  due: may change in this pass
//!   |   mmddccddmm|mmm          |     m  margin: copied too, so that the
//!   |   mmddddddmm|mmm          |        due cells have their neighbours
//!   |   mmmmmmmmmm|mmm          |
//!   +-------------+-------------+
//! ```
//!
//! Margins are fetched through the topology, so nothing else here knows how edges join.
//!
//! # Invariants
//!
//! - A tile that does not exist is empty, and so is the part of a tile that is off the board.
//! - A cell stays as it is unless a rectangle in `changed` is within the rule's range of it.

mod lane;
mod method;
mod pass;
mod read;
mod sent;
mod square;
mod sums;
mod tile;
mod window;

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use fearless_simd::Level;
use rustc_hash::{FxHashMap, FxHashSet};

use self::{method::Method, pass::Unfinished, tile::Tile};
use super::{NANOS_PER_WORK, Scratch, planes::Ink};
use crate::life::{Point, Rect, Rule, Strip, Topology};

/// The work of stepping any part of a tile, however small.
const WORK_PER_TILE: u64 = 300;

#[derive(Clone, Debug)]
pub struct Bytewise {
    /// The tiles, by their top-left cells.
    tiles: FxHashMap<Point, Arc<Tile>>,
    /// For each tile that changed in the last generation, the bounds of that change.
    changed: FxHashMap<Point, Rect>,
    method: Arc<Method>,
    rule: Rule,
    topology: Topology,
    /// The side of a tile.
    side: i64,
    /// The number of generations stepped.
    clock: u64,
    keeps_ages: bool,
    births: u64,
    unfinished: Scratch<Option<Unfinished>>,
}

impl Bytewise {
    pub fn new(rule: &Rule, topology: Topology, level: Level) -> Self {
        let method = Method::new(rule, level);
        Self {
            tiles: FxHashMap::default(),
            changed: FxHashMap::default(),
            side: method.tile_side(rule.range()),
            method: Arc::new(method),
            rule: rule.clone(),
            topology,
            clock: 0,
            keeps_ages: false,
            births: 0,
            unfinished: Scratch::default(),
        }
    }

    /// Starts the ages again at 1, or stops keeping them. A rule with colours of its own has no
    /// ages.
    pub fn keep_ages(&mut self, keeps: bool) {
        self.unfinished.0 = None;
        if !self.rule.has_colours() {
            self.keeps_ages = keeps;
            for tile in self.tiles.values_mut() {
                Arc::make_mut(tile).restart_ages(self.clock);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.tiles.len().saturating_mul(self.tile_bytes())
    }

    pub fn tile_bytes(&self) -> usize {
        let bytes_per_cell = if self.keeps_ages { 2 } else { 1 };
        // The tile itself, and about as much again for its place in the maps.
        let overhead = 2 * size_of::<Tile>();
        (self.side * self.side) as usize * bytes_per_cell + overhead
    }

    /// Whether the tiles for `strips` would take at most `bytes`. It does not make them.
    pub fn has_room_for(&self, strips: &[Strip], bytes: usize) -> bool {
        let most_tiles = bytes / self.tile_bytes();
        let mut corners = FxHashSet::default();
        for strip in strips {
            for bit in [strip.bits.trailing_zeros(), strip.bits.ilog2()] {
                corners.insert(self.corner(Point::new(strip.x + i64::from(bit), strip.y)));
            }
            if corners.len() > most_tiles {
                return false;
            }
        }
        true
    }

    /// The rows of cells that each row of tiles covers, from the top down.
    pub fn rows_of_tiles(&self) -> impl Iterator<Item = Range<i64>> {
        let tops: BTreeSet<i64> = self.tiles.keys().map(|corner| corner.y).collect();
        tops.into_iter().map(|top| top..top + self.side)
    }

    /// The work of the next generation, in units of [`NANOS_PER_WORK`].
    pub fn work(&self) -> u64 {
        self.changed.values().map(|&part| self.work_for(part.grown(self.rule.range()))).sum()
    }

    fn work_for(&self, part: Rect) -> u64 {
        let nanos = part.area() as u64 * self.method.nanos_per_thousand_cells() / 1000;
        WORK_PER_TILE + nanos / NANOS_PER_WORK
    }

    pub fn is_asleep(&self) -> bool {
        self.changed.is_empty()
    }

    /// Lets any number of generations go by at once. Nothing may be changing.
    pub fn sleep(&mut self, generations: u64) {
        self.clock = self.clock.wrapping_add(generations);
    }

    /// The births in the last pass, if that pass counted them.
    pub fn births(&self) -> u64 {
        self.births
    }

    /// Paints a strip that has at least one cell, and none off the board.
    pub fn paint(&mut self, strip: Strip, ink: Ink) {
        self.unfinished.0 = None;
        let first = strip.bits.trailing_zeros();
        let last = strip.bits.ilog2();
        let row = Rect::new(strip.x + i64::from(first), strip.y, (last - first + 1).into(), 1);
        for (square, part) in parts(self.side, row) {
            let corner = square.top_left();
            if ink.state == 0 && !self.tiles.contains_key(&corner) {
                continue;
            }
            let tile =
                self.tiles.entry(corner).or_insert_with(|| Arc::new(Tile::new(square, self.clock)));
            let tile = Arc::make_mut(tile);
            if self.keeps_ages {
                tile.settle_ages(self.clock);
            }
            let age = if ink.state == 1 { ink.age } else { 0 };
            for cell in strip.clipped(part).points() {
                tile.set(tile.index(cell), ink.state, age);
            }
            include(&mut self.changed, corner, part);
        }
    }

    /// The top-left cell of the tile that holds `cell`.
    fn corner(&self, cell: Point) -> Point {
        Point::new(cell.x - cell.x.rem_euclid(self.side), cell.y - cell.y.rem_euclid(self.side))
    }
}

/// Each tile's square that `region` overlaps, with the part of `region` in it.
fn parts(side: i64, region: Rect) -> impl Iterator<Item = (Rect, Rect)> {
    let tile = |x: i64, y: i64| Point::new(x.div_euclid(side), y.div_euclid(side));
    let tiles =
        Rect::spanning(tile(region.x, region.y), tile(region.right() - 1, region.bottom() - 1));
    let squares =
        tiles.points().map(move |tile| Rect::new(tile.x * side, tile.y * side, side, side));
    squares.filter_map(move |square| Some((square, square.intersection(region)?)))
}

/// Enlarges the rectangle that is noted for the tile at `corner`, so that it includes `part`.
fn include(parts: &mut FxHashMap<Point, Rect>, corner: Point, part: Rect) {
    parts.entry(corner).and_modify(|earlier| *earlier = earlier.union(part)).or_insert(part);
}
