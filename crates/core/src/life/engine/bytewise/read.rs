//! Reading cells out of tiles, at the cost of the region or of the pattern, whichever is less.

use super::{Bytewise, parts, tile::Tile};
use crate::life::{
    Point, Rect, Strip, Viewport,
    engine::{Summary, planes::Sample},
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
        let places = region.grown(self.side / 2).area() / (self.side * self.side) as u128;
        if places < self.tiles.len() as u128 {
            let found =
                |(square, part): (Rect, Rect)| Some((&**self.tiles.get(&square.top_left())?, part));
            parts(self.side, region).filter_map(found).collect()
        } else {
            self.tiles
                .values()
                .filter_map(|tile| Some((&**tile, tile.square.intersection(region)?)))
                .collect()
        }
    }

    pub fn strips(&self, region: Rect) -> impl Iterator<Item = Strip> {
        self.tiles_in(region).into_iter().flat_map(|(tile, part)| {
            let mut strips: Vec<Strip> = Vec::new();
            for (y, row) in (part.y..).zip(tile.rows(part)) {
                for (x, states) in (part.x..).step_by(64).zip(row.chunks(64)) {
                    let cells = |state: u8| {
                        states
                            .iter()
                            .rev()
                            .fold(0, |bits, &other| bits << 1 | u64::from(other == state))
                    };
                    let mut left = if states.iter().fold(0, |any, state| any | state) == 0 {
                        0
                    } else {
                        !cells(0)
                    };
                    while let Some(&state) = states.get(left.trailing_zeros() as usize) {
                        let bits = cells(state);
                        strips.push(Strip { y, x, state, bits });
                        left &= !bits;
                    }
                }
            }
            strips
        })
    }

    pub fn sample(&self, region: Rect, Sample { states, mut ages }: Sample) {
        for (tile, part) in self.tiles_in(region) {
            for (y, row) in (part.y..).zip(tile.rows(part)) {
                let at = ((y - region.y) * region.width + part.x - region.x) as usize;
                states[at..][..row.len()].copy_from_slice(row);
                let Some(ages) = &mut ages else { continue };
                let indices = tile.index(Point::new(part.x, y))..;
                for ((age, &state), index) in ages[at..].iter_mut().zip(row).zip(indices) {
                    *age = u8::from(state == 1)
                        * if self.keeps_ages { tile.age(index, self.clock) } else { 1 };
                }
            }
        }
    }

    pub fn density(&self, viewport: Viewport, region: Rect, out: &mut [u8]) {
        let Viewport { origin, columns, scale, .. } = viewport;
        let pixel = |x: i64, y: i64| {
            ((y >> scale) - (origin.y >> scale)) as usize * columns
                + ((x >> scale) - (origin.x >> scale)) as usize
        };
        let mut counts = vec![0u32; viewport.pixels()];
        for (tile, part) in self.tiles_in(region) {
            let Some(part) = tile.summary().bounds.and_then(|bounds| bounds.intersection(part))
            else {
                continue;
            };
            let first = pixel(part.x, part.y);
            if first == pixel(part.right() - 1, part.bottom() - 1) {
                counts[first] = counts[first].saturating_add(tile.summary().population as u32);
                continue;
            }
            // The rows of a pixel are added up first, which vectors can do.
            let mut band = vec![0u16; part.width as usize];
            for (y, row) in (part.y..).zip(tile.rows(part)) {
                band.iter_mut()
                    .zip(row)
                    .for_each(|(count, &state)| *count += u16::from(state != 0));
                if (y + 1) >> scale != y >> scale || y + 1 == part.bottom() {
                    for (x, count) in (part.x..).zip(&mut band) {
                        let total = &mut counts[pixel(x, y)];
                        *total = total.saturating_add(std::mem::take(count).into());
                    }
                }
            }
        }
        let shade_per_cell = 255.0 * 0.25f32.powi(scale as i32);
        for (shade, count) in out.iter_mut().zip(counts) {
            *shade = ((count as f32 * shade_per_cell) as u8).max(u8::from(count > 0));
        }
    }
}
