//! Reading cells out of a tree. The time depends on what is asked for, not on what the tree holds.

use rustc_hash::FxHashMap;

use super::{Node, NodeId, STRIP_LEVEL, Square, Tree};
use crate::{
    life::{Cells, CellsBuilder, Error, MAX_STRIPS, Point, Rect, Strip, Viewport},
    platform::memory,
};

impl Tree {
    pub fn state(&self, cell: Point) -> u8 {
        let mut state = [0];
        self.sample(Rect::new(cell.x, cell.y, 1, 1), &mut state);
        state[0]
    }

    /// Fills one byte for each cell of `region`, row by row, with its state.
    pub fn sample(&self, region: Rect, states: &mut [u8]) {
        states.fill(0);
        self.each_leaf_row(self.whole(), region, &mut |row| {
            for cell in row.points().map(|cell| cell - region.top_left()) {
                states[(cell.y * region.width + cell.x) as usize] = row.state;
            }
        });
    }

    /// Fills one byte for each pixel of `viewport`: 0 where its square is empty, else 1 to 255 in
    /// proportion to how full it is.
    pub fn density(&self, viewport: Viewport, out: &mut [u8]) {
        let mut raster = Raster { viewport, counts: vec![0.0; viewport.pixels()] };
        for quadrant in self.occupied(self.whole()) {
            self.count_into(&mut raster, quadrant);
        }
        viewport.shade(raster.counts.into_iter(), out);
    }

    /// Adds the cells of `square` to the pixels that they are in.
    fn count_into(&self, raster: &mut Raster, square: Square) {
        let Square { id, level, corner } = square;
        let last = corner + Point::new(square.side() - 1, square.side() - 1);
        if !raster.overlaps(corner, last) {
            return;
        }
        if u32::from(level) <= raster.viewport.scale {
            // The square fits one pixel, except that its last row may be in the pixel below.
            let last_row = self.last_rows[id as usize];
            raster.add(corner, (self.populations[id as usize] - u128::from(last_row)) as f32);
            raster.add(last, last_row as f32);
        } else if level == Self::LEAF_LEVEL {
            // The leaf's 64 bits are read as one strip, and then folded into eight rows.
            let bits = Strip { y: 0, x: 0, state: 1, bits: self.bits(id) };
            for Point { x: bit, .. } in bits.points() {
                raster.add(corner + Point::new(bit % 8, bit / 8), 1.0);
            }
        } else {
            for part in self.occupied(square) {
                self.count_into(raster, part);
            }
        }
    }

    /// The cells inside `region`. If there are too many to list, it says so before storing any.
    pub fn cells(&self, region: Rect) -> Result<Cells, Error> {
        self.cells_under_cap(region, memory::cap_mib())
    }

    /// Like [`Self::cells`], under a memory cap.
    pub fn cells_under_cap(&self, region: Rect, cap_mib: usize) -> Result<Cells, Error> {
        let mut lister = Lister { tree: self, region, strip_counts: FxHashMap::default() };
        let mut builder = CellsBuilder::under_cap(MAX_STRIPS, cap_mib);
        if self.level > STRIP_LEVEL {
            builder.check_room(lister.count(self.whole())?.into())?;
        }
        lister.list(self.whole(), &mut |strip| builder.push(strip))?;
        Ok(builder.finish())
    }

    /// All the cells, a square of 64x64 at a time. There may be far too many to go through.
    pub fn strips(&self) -> impl Iterator<Item = Strip> {
        let mut pending = vec![self.whole()];
        let squares = std::iter::from_fn(move || {
            let mut square = pending.pop()?;
            while square.level > STRIP_LEVEL {
                let first = pending.len();
                pending.extend(self.occupied(square));
                pending[first..].reverse();
                square = pending.pop()?;
            }
            Some(square)
        });
        squares.flat_map(|square| self.strips_of(square, Rect::PLANE))
    }

    /// The cells of `region` in a `square` of at most [`STRIP_LEVEL`].
    fn strips_of(&self, square: Square, region: Rect) -> impl Iterator<Item = Strip> + use<> {
        let Point { x, y } = square.corner;
        let mut live = [0; 64];
        let mut others = Vec::new();
        self.each_leaf_row(square, region, &mut |row| {
            let bits = row.bits << (row.x - x);
            match row.state {
                1 => live[(row.y - y) as usize] |= bits,
                _ => others.push(Strip { x, bits, ..row }),
            }
        });
        others.sort_unstable_by_key(|strip| (strip.y, strip.state));
        Strip::merge_neighbours(&mut others);
        let rows = (y..).zip(live).filter(|&(_, bits)| bits != 0);
        rows.map(move |(y, bits)| Strip { y, x, state: 1, bits }).chain(others)
    }

    /// The occupied cells in a `square` of at most [`STRIP_LEVEL`], a word to a row. They are
    /// looked up from the root by the square's place, whatever its id is.
    pub(super) fn rows(&self, square: Square) -> [u64; 64] {
        let Point { x, y } = square.corner;
        let mut rows = [0; 64];
        if let Some(region) = Rect::PLANE.intersection(square.extent()) {
            self.each_leaf_row(self.whole(), region, &mut |row| {
                rows[(row.y - y) as usize] |= row.bits << (row.x - x);
            });
        }
        rows
    }

    /// Gives `visit` the part of each leaf's rows that lies inside `region`.
    fn each_leaf_row(&self, square: Square, region: Rect, visit: &mut impl FnMut(Strip)) {
        let Some(inside) = region.intersection(square.extent()) else { return };
        if square.level > Self::LEAF_LEVEL {
            for part in self.occupied(square) {
                self.each_leaf_row(part, region, visit);
            }
            return;
        }
        let Point { x, y } = square.corner;
        let bits = self.bits(square.id);
        let columns = ((1 << inside.width) - 1) << (inside.x - x);
        for row in inside.y..inside.bottom() {
            let strip = Strip { y: row, x, state: 1, bits: (bits >> (8 * (row - y))) & columns };
            let Node::Coloured(_, block) = self.nodes[square.id as usize] else {
                visit(strip);
                continue;
            };
            for cell in strip.points() {
                let state = self.blocks[block as usize][(8 * (row - y) + cell.x - x) as usize];
                visit(Strip::single(cell, state));
            }
        }
    }
}

/// The population of each pixel. It works in pixels because a viewport's region, in cells, may
/// not fit an `i64`.
struct Raster {
    viewport: Viewport,
    counts: Vec<f32>,
}

impl Raster {
    fn pixel(&self, cell: Point) -> Point {
        let Viewport { origin, scale, .. } = self.viewport;
        Point::new((cell.x >> scale) - (origin.x >> scale), (cell.y >> scale) - (origin.y >> scale))
    }

    /// Whether the raster shows any of the rectangle between these two cells.
    fn overlaps(&self, first: Point, last: Point) -> bool {
        let first = self.pixel(first);
        let last = self.pixel(last);
        let columns = self.viewport.columns as i64;
        let rows = self.viewport.rows as i64;
        last.x >= 0 && last.y >= 0 && first.x < columns && first.y < rows
    }

    fn add(&mut self, cell: Point, count: f32) {
        if self.overlaps(cell, cell) {
            let pixel = self.pixel(cell);
            self.counts[pixel.y as usize * self.viewport.columns + pixel.x as usize] += count;
        }
    }
}

/// Lists the strips inside a region.
struct Lister<'a> {
    tree: &'a Tree,
    region: Rect,
    /// The number of strips in a part of a node. The region cuts the nodes of one level in at most
    /// nine ways, so a node that repeats is counted at most nine times.
    strip_counts: FxHashMap<(NodeId, Rect), u32>,
}

impl Lister<'_> {
    fn list(
        &mut self,
        square: Square,
        visit: &mut impl FnMut(Strip) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if square.level <= STRIP_LEVEL {
            self.tree.strips_of(square, self.region).try_for_each(visit)
        } else if self.count(square)? > 0 {
            self.tree.occupied(square).try_for_each(|part| self.list(part, visit))
        } else {
            Ok(())
        }
    }

    /// The number of strips in the part of `square` that is inside the region.
    fn count(&mut self, square: Square) -> Result<u32, Error> {
        let Some(inside) = self.region.intersection(square.extent()) else { return Ok(0) };
        let key = (square.id, inside.translated(Point::ZERO - square.corner));
        if let Some(&count) = self.strip_counts.get(&key) {
            return Ok(count);
        }
        let count = if square.level <= STRIP_LEVEL {
            self.tree.strips_of(square, self.region).count() as u32
        } else {
            self.tree.occupied(square).map(|part| self.count(part)).sum::<Result<_, _>>()?
        };
        if count as usize > MAX_STRIPS {
            return Err(Error::TooManyCells);
        }
        self.strip_counts.insert(key, count);
        Ok(count)
    }
}
