//! Reading cells out of tiles. The time depends on the size of the region or of the pattern,
//! whichever is smaller.

use super::{
    Bytewise, parts,
    tile::{Tile, is_blank},
};
use crate::life::{
    Point, Rect, Strip, Viewport,
    engine::{Summary, bits_where, planes::Sample},
};

impl Bytewise {
    pub fn summary(&self) -> Summary {
        self.tiles.values().map(|tile| tile.summary()).sum()
    }

    pub fn state(&self, cell: Point) -> u8 {
        self.tiles.get(&self.corner(cell)).map_or(0, |tile| tile.states[tile.index(cell)])
    }

    /// Each tile that overlaps `region`, with the part of `region` in it.
    fn tiles_in(&self, region: Rect) -> Vec<(&Tile, Rect)> {
        let mut found = Vec::new();
        // It looks up each place in the region or goes through all the tiles, whichever is less
        // work.
        let places = region.grown(self.side / 2).area() / (self.side * self.side) as u128;
        if places < self.tiles.len() as u128 {
            for (square, part) in parts(self.side, region) {
                if let Some(tile) = self.tiles.get(&square.top_left()) {
                    found.push((&**tile, part));
                }
            }
        } else {
            for tile in self.tiles.values() {
                if let Some(part) = tile.square.intersection(region) {
                    found.push((&**tile, part));
                }
            }
        }
        found
    }

    /// The cells inside `region`, a tile at a time.
    pub fn strips(&self, region: Rect) -> impl Iterator<Item = Strip> {
        self.tiles_in(region).into_iter().flat_map(|(tile, part)| strips_of(tile, part))
    }

    /// Writes the cells of `region` into the rasters, which start as zeros.
    pub fn sample(&self, region: Rect, Sample { states, mut ages }: Sample) {
        for (tile, part) in self.tiles_in(region) {
            for (y, row) in (part.y..).zip(tile.rows(part)) {
                let at = ((y - region.y) * region.width + part.x - region.x) as usize;
                states[at..][..row.len()].copy_from_slice(row);
                let Some(ages) = &mut ages else { continue };
                let indices = tile.index(Point::new(part.x, y))..;
                for ((age, &state), index) in ages[at..].iter_mut().zip(row).zip(indices) {
                    let if_alive = if self.keeps_ages { tile.age(index, self.clock) } else { 1 };
                    *age = u8::from(state == 1) * if_alive;
                }
            }
        }
    }

    /// Writes the shade of each pixel into `out`. `region` is the part of the plane in `viewport`.
    pub fn density(&self, viewport: Viewport, region: Rect, out: &mut [u8]) {
        let Viewport { origin, columns, scale, .. } = viewport;
        let pixel = |x: i64, y: i64| {
            let row = ((y >> scale) - (origin.y >> scale)) as usize;
            let column = ((x >> scale) - (origin.x >> scale)) as usize;
            row * columns + column
        };
        let mut counts = vec![0u32; viewport.pixels()];
        for (tile, part) in self.tiles_in(region) {
            let Some(bounds) = tile.summary().bounds else { continue };
            let Some(part) = bounds.intersection(part) else { continue };
            let first = pixel(part.x, part.y);
            let is_in_one_pixel = first == pixel(part.right() - 1, part.bottom() - 1);
            if is_in_one_pixel {
                counts[first] = counts[first].saturating_add(tile.summary().population as u32);
                continue;
            }
            // The rows of each row of pixels are added together first, because vectors do that
            // quickly.
            let mut band = vec![0u16; part.width as usize];
            for (y, row) in (part.y..).zip(tile.rows(part)) {
                for (count, &state) in band.iter_mut().zip(row) {
                    *count += u16::from(state != 0);
                }
                let ends_pixel = (y + 1) >> scale != y >> scale;
                if ends_pixel || y + 1 == part.bottom() {
                    for (x, count) in (part.x..).zip(&mut band) {
                        let total = &mut counts[pixel(x, y)];
                        *total = total.saturating_add(u32::from(*count));
                        *count = 0;
                    }
                }
            }
        }
        viewport.shade(counts.into_iter().map(|count| count as f32), out);
    }
}

/// The cells in a `part` of a tile. Every 64 cells of a row give one strip for each of their
/// states.
fn strips_of(tile: &Tile, part: Rect) -> Vec<Strip> {
    let mut strips = Vec::new();
    for (y, row) in (part.y..).zip(tile.rows(part)) {
        for (x, states) in (part.x..).step_by(64).zip(row.chunks(64)) {
            if is_blank(states) {
                continue;
            }
            let mut remaining = !bits_where(states, 0);
            while let Some(&state) = states.get(remaining.trailing_zeros() as usize) {
                let bits = bits_where(states, state);
                strips.push(Strip { y, x, state, bits });
                remaining &= !bits;
            }
        }
    }
    strips
}
