//! The engine for every rule and grid that the bit planes cannot hold: a byte a cell, in tiles.
//!
//! Each tile notes the rectangle in which it last changed. A pass works out what those changes can
//! reach, and for each tile that they do, copies that part with a margin into a `window`, steps it
//! by the rule's `method`, and makes a new tile. Margins are fetched through the topology, so
//! nothing else here knows how edges join.
//!
//! # Invariants
//!
//! - A tile that does not exist is empty, and so is the part of a tile that is off the board.
//! - A cell with no change in `changed` within its range stays as it is.

mod lane;
mod method;
mod pass;
mod read;
mod square;
mod sums;
mod tile;
mod window;

use std::sync::Arc;

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use self::{method::Method, pass::Unfinished, tile::Tile};
use super::{Scratch, planes::Ink};
use crate::life::{Point, Rect, Rule, Strip, Topology};

/// Tiles are known by their top left cells.
#[derive(Clone, Debug)]
pub struct Bytewise {
    tiles: FxHashMap<Point, Arc<Tile>>,
    changed: FxHashMap<Point, Rect>,
    method: Arc<Method>,
    rule: Rule,
    topology: Topology,
    side: i64,
    /// Generations stepped.
    clock: u64,
    keeps_ages: bool,
    births: u64,
    unfinished: Scratch<Option<Unfinished>>,
}

impl Bytewise {
    pub fn new(rule: &Rule, topology: Topology, level: Level) -> Self {
        let method = Method::new(rule, level);
        Self {
            tiles: <_>::default(),
            changed: <_>::default(),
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

    /// Starts the ages again at 1, or stops keeping them. Rules with colours show none.
    pub fn keep_ages(&mut self, keeps: bool) {
        self.unfinished.0 = None;
        if !self.rule.has_colours() {
            self.keeps_ages = keeps;
            self.tiles.values_mut().for_each(|tile| Arc::make_mut(tile).restart_ages(self.clock));
        }
    }

    pub fn bytes(&self) -> usize {
        self.tiles.len().saturating_mul(self.tile_bytes())
    }

    pub fn tile_bytes(&self) -> usize {
        (self.side * self.side) as usize * (1 + usize::from(self.keeps_ages))
            + 2 * size_of::<Tile>()
    }

    /// Whether the tiles for `strips` would take at most `bytes`, found without making them.
    pub fn has_room_for(&self, strips: &[Strip], bytes: usize) -> bool {
        let mut corners = rustc_hash::FxHashSet::default();
        strips.iter().all(|strip| {
            let ends = [strip.bits.trailing_zeros(), strip.bits.ilog2()];
            corners
                .extend(ends.map(|bit| self.corner(Point::new(strip.x + i64::from(bit), strip.y))));
            corners.len() <= bytes / self.tile_bytes()
        })
    }

    /// The work of a generation, in units of about 2 ns.
    pub fn work(&self) -> u64 {
        self.changed.values().map(|&part| self.work_for(part.grown(self.rule.range()))).sum()
    }

    fn work_for(&self, part: Rect) -> u64 {
        const PER_TILE: u64 = 300;
        PER_TILE + part.area() as u64 * self.method.cost() / 2000
    }

    pub fn is_asleep(&self) -> bool {
        self.changed.is_empty()
    }

    /// Lets any time go by, when nothing is changing.
    pub fn sleep(&mut self, generations: u64) {
        self.clock = self.clock.wrapping_add(generations);
    }

    /// The births in the last pass, which was asked to count them.
    pub fn births(&self) -> u64 {
        self.births
    }

    /// `strip` has cells, and they are all on the board.
    pub fn paint(&mut self, strip: Strip, ink: Ink) {
        self.unfinished.0 = None;
        let (first, last) = (strip.bits.trailing_zeros(), strip.bits.ilog2());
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
            strip
                .clipped(part)
                .points()
                .for_each(|cell| tile.set(tile.index(cell), ink.state, age));
            include(&mut self.changed, corner, part);
        }
    }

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

fn include(parts: &mut FxHashMap<Point, Rect>, corner: Point, part: Rect) {
    parts.entry(corner).and_modify(|earlier| *earlier = earlier.union(part)).or_insert(part);
}
