//! Reading the plane: its population, its cells, and rasters for drawing.

use std::array;

use fearless_simd::{Level, dispatch};

use super::{
    Tiled,
    directory::NO_TILE,
    page::{BLOCK_SCALE, Blocks, PAGE_TILES, Page, PageSummary},
    place::{HEIGHT, MARGIN, Place, WIDTH},
    quads::{QUADS, Quads, members},
    tile::{Tile, phase},
};
use crate::life::{
    Point, Rect, Strip, Viewport,
    engine::{
        Summary,
        planes::{BYTES, Sample, Stack, Vector, spread},
    },
};

impl Tiled {
    pub fn summary(&self) -> Summary {
        (0..self.pages.len()).map(|page| self.page_summary(page).cells).sum()
    }

    /// The births in the last generation.
    pub fn births(&self) -> u64 {
        (0..self.pages.len()).map(|page| self.page_summary(page).births).sum()
    }

    fn page_summary(&self, index: usize) -> &PageSummary {
        let (page, now) = (&self.pages[index], phase(self.clock));
        page.summaries[now].get_or_init(|| {
            let mut total = PageSummary::default();
            let tiles = page.tiles.iter().zip(&self.occupied[index * PAGE_TILES..]);
            dispatch!(Level::new(), _ => for (tile, &quads) in tiles.filter(|&(_, &quads)| quads != 0) {
                let part = summarise(tile, quads, now);
                total.cells = [total.cells, part.cells].into_iter().sum();
                total.births += part.births;
            });
            total
        })
    }

    pub fn state(&self, cell: Point) -> u8 {
        let place = Place::of(cell);
        let Point { x, y } = cell - place.corner();
        let (tile, quad) = (self.tile(self.directory.find(place)), y as usize / 4);
        let live = &tile.phases[phase(self.clock)][quad];
        let pick = |plane: &Vector| plane.0[y as usize % 4] >> (MARGIN + x as usize) & 1;
        Stack { live, decay: tile.decay(quad), ages: &[] }.states(pick) as u8
    }

    /// The cells inside `region`, a row at a time.
    pub fn strips(&self, region: Rect) -> impl Iterator<Item = Strip> {
        let mut tiles = Vec::new();
        self.for_tiles_in(region, |page, slot| tiles.push(&page.tiles[slot]));
        tiles.sort_unstable_by_key(|tile| tile.place);
        let bands: Vec<Vec<&Tile>> =
            tiles.chunk_by(|a, b| a.place.row == b.place.row).map(<[_]>::to_vec).collect();
        let rows = bands.into_iter().flat_map(|band| {
            (0..HEIGHT * band.len()).map(move |i| (band[i % band.len()], i / band.len()))
        });
        let now = phase(self.clock);
        let occupied = rows.filter(move |(tile, row)| tile.cells(row / 4, now).0[row % 4] != 0);
        occupied.flat_map(move |(tile, row)| {
            let Point { x, y } = tile.place.corner() + Point::new(0, row as i64);
            let strip = |plane: Vector| {
                Strip { y, x, state: 1, bits: plane.0[row % 4] >> MARGIN }.clipped(region)
            };
            let live = strip(tile.phases[now][row / 4]);
            let dying = strip(Vector::ZERO.or_any(tile.decay(row / 4))).points();
            let dying = dying.map(|cell| Strip::single(cell, self.state(cell)));
            (live.bits != 0).then_some(live).into_iter().chain(dying)
        })
    }

    /// `out` starts blank.
    pub fn sample(&self, region: Rect, mut out: Sample) {
        self.for_tiles_in(region, |page, slot| {
            let tile = &page.tiles[slot];
            if let Some(part) = tile.place.extent().intersection(region) {
                dispatch!(Level::new(), _ => self.sample_tile(tile, part, region, &mut out));
            }
        });
    }

    #[inline(always)]
    fn sample_tile(&self, tile: &Tile, part: Rect, region: Rect, out: &mut Sample) {
        let (now, corner) = (phase(self.clock), tile.place.corner());
        for (quad, top) in (0..QUADS).zip((corner.y..).step_by(4)) {
            let rows = top.max(part.y)..(top + 4).min(part.bottom());
            let cells = tile.cells(quad, now);
            if rows.is_empty() || cells == Vector::ZERO {
                continue;
            }
            let ages = (self.keeps_ages && out.ages.is_some()).then(|| tile.ages(quad, self.clock));
            let ages = ages.as_ref().map_or(&[][..], |ages| ages);
            let stack = Stack { live: &tile.phases[now][quad], decay: tile.decay(quad), ages };
            for y in rows {
                let (lane, left) = ((y - top) as usize, MARGIN + (part.x - corner.x) as usize);
                let start = ((y - region.y) * region.width + (part.x - region.x)) as usize;
                for x in filled_bytes(cells.0[lane] >> left).map(|byte| 8 * byte) {
                    let Some(count @ 1..) = (part.width as usize).checked_sub(x) else { break };
                    let pick = |plane: &Vector| spread((plane.0[lane] >> (left + x)) as u8);
                    out.put(start + x, count.min(8), stack, pick);
                }
            }
        }
    }

    /// `out` starts blank, and `region` is what `viewport` shows.
    pub fn density(&self, viewport: Viewport, region: Rect, out: &mut [u8]) {
        let Viewport { origin, columns, rows, scale } = viewport;
        let now = phase(self.clock);
        let mut counts = vec![0u32; viewport.pixels()];
        let mut add = |cell: Point, count: u32| {
            let pixel = |at: i64, origin: i64| {
                usize::try_from((at >> scale) - (origin >> scale)).unwrap_or(usize::MAX)
            };
            let (x, y) = (pixel(cell.x, origin.x), pixel(cell.y, origin.y));
            if x < columns && y < rows {
                counts[y * columns + x] = counts[y * columns + x].saturating_add(count);
            }
        };
        self.for_tiles_in(region, |page, slot| {
            let tile = &page.tiles[slot];
            let corner = tile.place.corner();
            if scale < BLOCK_SCALE {
                return count_squares(tile, now, scale, |at, count| add(corner + at, count.into()));
            }
            let together = (1 << (scale - BLOCK_SCALE).min(8)).min(HEIGHT >> BLOCK_SCALE);
            for (y, rows) in (0..).step_by(together).zip(blocks(page, now)[slot].chunks(together)) {
                for x in 0..WIDTH >> BLOCK_SCALE {
                    let count = rows.iter().map(|row| u32::from(row[x])).sum();
                    add(corner + Point::new((x as i64) << BLOCK_SCALE, y << BLOCK_SCALE), count);
                }
            }
        });
        let shade_per_cell = 255.0 * 0.25f32.powi(scale as i32);
        for (shade, count) in out.iter_mut().zip(counts) {
            *shade = ((count as f32 * shade_per_cell) as u8).max(u8::from(count > 0));
        }
    }

    /// Visits at least the occupied tiles that overlap `region`, by looking up each place or by
    /// going through the pages, whichever is less work.
    fn for_tiles_in<'a>(&'a self, region: Rect, mut visit: impl FnMut(&'a Page, usize)) {
        let first = Place::of(region.top_left());
        let last = Place::of(Point::new(region.right() - 1, region.bottom() - 1));
        let places =
            Rect::spanning(Point::new(first.column, first.row), Point::new(last.column, last.row));
        if places.area() < self.directory.tiles() as u128 {
            for Point { x: column, y: row } in places.points() {
                let id = self.directory.find(Place { row, column });
                if id != NO_TILE {
                    visit(&self.pages[id as usize / PAGE_TILES], id as usize % PAGE_TILES);
                }
            }
            return;
        }
        for (index, page) in self.pages.iter().enumerate() {
            let bounds = self.page_summary(index).cells.bounds;
            if bounds.and_then(|bounds| bounds.intersection(region)).is_some() {
                let occupied = |slot: &usize| self.occupied[index * PAGE_TILES + slot] != 0;
                (0..PAGE_TILES).filter(occupied).for_each(|slot| visit(page, slot));
            }
        }
    }
}

#[inline(always)]
fn summarise(tile: &Tile, occupied: Quads, now: usize) -> PageSummary {
    let (mut population, mut births, mut rows, mut columns) = (0, 0, 0u128, 0);
    for quad in members(occupied.into()) {
        let cells = tile.cells(quad, now);
        population += cells.count_ones();
        let (live, before) = (tile.phases[now][quad], tile.phases[1 - now][quad]);
        births += live.zip(before, |live, before| live & !before).count_ones();
        let filled = cells.0.iter().rev().fold(0, |rows, &word| rows << 1 | u8::from(word != 0));
        rows |= u128::from(filled) << (4 * quad);
        columns |= cells.0.iter().fold(0, |all, word| all | word) >> MARGIN;
    }
    let cell = |x: u32, y: u32| tile.place.corner() + Point::new(x.into(), y.into());
    let bounds = (rows != 0).then(|| {
        let first = cell(columns.trailing_zeros(), rows.trailing_zeros());
        Rect::spanning(first, cell(columns.ilog2(), rows.ilog2()))
    });
    PageSummary { cells: Summary { population, bounds }, births }
}

fn blocks(page: &Page, now: usize) -> &[Blocks; PAGE_TILES] {
    page.blocks[now].get_or_init(|| {
        Box::new(array::from_fn(|slot| {
            let mut blocks = Blocks::default();
            count_squares(&page.tiles[slot], now, BLOCK_SCALE - 1, |Point { x, y }, count| {
                blocks[y as usize >> BLOCK_SCALE][x as usize >> BLOCK_SCALE] += u16::from(count);
            });
            blocks
        }))
    })
}

/// Gives the corner and population of the tile's squares of side `2^scale`, which is at most 8.
#[inline(always)]
fn count_squares(tile: &Tile, now: usize, scale: u32, mut visit: impl FnMut(Point, u8)) {
    let side = 1 << scale;
    let cells: [Vector; QUADS] = array::from_fn(|quad| tile.cells(quad, now));
    let bands = bytemuck::cast_slice::<_, u64>(&cells).chunks_exact(side);
    for (y, rows) in (0..).step_by(side).zip(bands).filter(|(_, rows)| rows.iter().any(|&r| r != 0))
    {
        for offset in (0..8).step_by(side) {
            let square = BYTES * ((1 << side) - 1);
            let counts: u64 =
                rows.iter().map(|row| count_bytes(row >> (MARGIN + offset) & square)).sum();
            for byte in filled_bytes(counts) {
                visit(Point::new((8 * byte + offset) as i64, y), (counts >> (8 * byte)) as u8);
            }
        }
    }
}

/// The positions of the bytes that are not 0.
#[inline(always)]
fn filled_bytes(word: u64) -> impl Iterator<Item = usize> {
    let low = 0x7f * BYTES;
    members((((word & low) + low) | word) & !low).map(|bit| bit / 8)
}

/// The number of bits set in each byte.
#[inline(always)]
fn count_bytes(word: u64) -> u64 {
    let pairs = word - (word >> 1 & (0x55 * BYTES));
    let nibbles = (pairs & (0x33 * BYTES)) + (pairs >> 2 & (0x33 * BYTES));
    (nibbles + (nibbles >> 4)) & (0x0f * BYTES)
}
