//! Reading the plane: its population, its cells, and rasters for drawing.

use std::array;

use fearless_simd::{Level, dispatch};

use super::{
    Tiled,
    directory::NO_TILE,
    page::{BLOCK_SCALE, Blocks, PAGE_TILES, Page, PageSummary},
    place::{HEIGHT, MARGIN, Place, QUAD_ROWS, WIDTH},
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
        let page = &self.pages[index];
        let now = phase(self.clock);
        page.summaries[now].get_or_init(|| {
            let mut total = PageSummary::default();
            let tiles = page.tiles.iter().zip(&self.occupied[index * PAGE_TILES..]);
            let occupied = tiles.filter(|&(_, &quads)| quads != 0);
            dispatch!(Level::new(), _ => for (tile, &quads) in occupied {
                let part = summarise(tile, quads, now);
                total.cells = total.cells.plus(part.cells);
                total.births += part.births;
            });
            total
        })
    }

    pub fn state(&self, cell: Point) -> u8 {
        let place = Place::of(cell);
        let tile = self.tile(self.directory.find(place));
        let Point { x, y } = cell - place.corner();
        let quad = y as usize / QUAD_ROWS;
        let lane = y as usize % QUAD_ROWS;
        let live = &tile.phases[phase(self.clock)][quad];
        let pick = |plane: &Vector| (plane.0[lane] >> (MARGIN + x as usize)) & 1;
        Stack { live, decay: tile.decay(quad), ages: &[] }.states(pick) as u8
    }

    /// The cells inside `region`, a row at a time.
    pub fn strips(&self, region: Rect) -> impl Iterator<Item = Strip> {
        let mut tiles = Vec::new();
        self.for_tiles_in(region, |page, slot| tiles.push(&page.tiles[slot]));
        tiles.sort_unstable_by_key(|tile| tile.place);

        // A band is a row of tiles. Each row of cells crosses all the tiles of its band.
        let bands: Vec<Vec<&Tile>> =
            tiles.chunk_by(|a, b| a.place.row == b.place.row).map(<[_]>::to_vec).collect();
        let rows = bands.into_iter().flat_map(|band| {
            (0..HEIGHT * band.len()).map(move |i| (band[i % band.len()], i / band.len()))
        });
        let now = phase(self.clock);
        rows.filter(move |(tile, row)| tile.cells(row / QUAD_ROWS, now).0[row % QUAD_ROWS] != 0)
            .flat_map(move |(tile, row)| self.strips_of_row(tile, row, region))
    }

    /// The cells inside `region` in one row of a tile: a strip of the live cells, and then a strip
    /// for each dying cell.
    fn strips_of_row(&self, tile: &Tile, row: usize, region: Rect) -> impl Iterator<Item = Strip> {
        let Point { x, y } = tile.place.corner() + Point::new(0, row as i64);
        let strip_of = |plane: Vector| {
            Strip { y, x, state: 1, bits: plane.0[row % QUAD_ROWS] >> MARGIN }.clipped(region)
        };
        let quad = row / QUAD_ROWS;
        let live = strip_of(tile.phases[phase(self.clock)][quad]);
        let dying = strip_of(Vector::ZERO.or_any(tile.decay(quad))).points();
        let dying = dying.map(|cell| Strip::single(cell, self.state(cell)));
        live.unless_empty().into_iter().chain(dying)
    }

    /// Writes the cells of `region` into `out`, which starts as zeros.
    pub fn sample(&self, region: Rect, mut out: Sample) {
        self.for_tiles_in(region, |page, slot| {
            let tile = &page.tiles[slot];
            if let Some(part) = tile.place.extent().intersection(region) {
                dispatch!(Level::new(), _ => self.sample_tile(tile, part, region, &mut out));
            }
        });
    }

    /// Writes the `part` of `region` that is in one tile.
    #[inline(always)]
    fn sample_tile(&self, tile: &Tile, part: Rect, region: Rect, out: &mut Sample) {
        let now = phase(self.clock);
        let corner = tile.place.corner();
        let first_bit = MARGIN + (part.x - corner.x) as usize;
        let width = part.width as usize;
        let wants_ages = self.keeps_ages && out.ages.is_some();
        for (quad, top) in (0..QUADS).zip((corner.y..).step_by(QUAD_ROWS)) {
            let rows = top.max(part.y)..(top + QUAD_ROWS as i64).min(part.bottom());
            let cells = tile.cells(quad, now);
            if rows.is_empty() || cells == Vector::ZERO {
                continue;
            }
            let ages = wants_ages.then(|| tile.ages(quad, self.clock));
            let ages = ages.as_ref().map_or(&[][..], |ages| ages);
            let stack = Stack { live: &tile.phases[now][quad], decay: tile.decay(quad), ages };
            for y in rows {
                let lane = (y - top) as usize;
                let row_start = ((y - region.y) * region.width + (part.x - region.x)) as usize;
                // Eight cells are written at a time, and only where some of them are occupied.
                for byte in filled_bytes(cells.0[lane] >> first_bit) {
                    let x = 8 * byte;
                    if x >= width {
                        break;
                    }
                    let pick = |plane: &Vector| spread((plane.0[lane] >> (first_bit + x)) as u8);
                    out.put(row_start + x, (width - x).min(8), stack, pick);
                }
            }
        }
    }

    /// Writes the shade of each pixel into `out`. `region` is the part of the plane in `viewport`.
    pub fn density(&self, viewport: Viewport, region: Rect, out: &mut [u8]) {
        let Viewport { origin, columns, rows, scale } = viewport;
        let now = phase(self.clock);
        let mut counts = vec![0u32; viewport.pixels()];
        let mut add = |cell: Point, count: u32| {
            // A negative position becomes one that is too large, and so is left out too.
            let pixel = |at: i64, origin: i64| {
                usize::try_from((at >> scale) - (origin >> scale)).unwrap_or(usize::MAX)
            };
            let x = pixel(cell.x, origin.x);
            let y = pixel(cell.y, origin.y);
            if x < columns && y < rows {
                counts[y * columns + x] = counts[y * columns + x].saturating_add(count);
            }
        };
        self.for_tiles_in(region, |page, slot| {
            let tile = &page.tiles[slot];
            let corner = tile.place.corner();
            if scale < BLOCK_SCALE {
                count_squares(tile, now, scale, |at, count| add(corner + at, count.into()));
                return;
            }
            // Far out, the page's remembered blocks are used. Those in one pixel are added up
            // first.
            let blocks_in_pixel = 1 << (scale.min(HEIGHT.ilog2()) - BLOCK_SCALE);
            let groups = blocks(page, now)[slot].chunks(blocks_in_pixel);
            for (y, rows) in (0..).step_by(blocks_in_pixel).zip(groups) {
                for x in 0..WIDTH >> BLOCK_SCALE {
                    let count = rows.iter().map(|row| u32::from(row[x])).sum();
                    add(corner + Point::new((x as i64) << BLOCK_SCALE, y << BLOCK_SCALE), count);
                }
            }
        });
        viewport.shade(counts.into_iter().map(|count| count as f32), out);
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
                for slot in 0..PAGE_TILES {
                    if self.occupied[index * PAGE_TILES + slot] != 0 {
                        visit(page, slot);
                    }
                }
            }
        }
    }
}

/// The population, bounds and births of one tile in phase `now`.
#[inline(always)]
fn summarise(tile: &Tile, occupied: Quads, now: usize) -> PageSummary {
    let mut population = 0;
    let mut births = 0;
    // One bit for each row that has cells, and one for each such column.
    let mut rows = 0u128;
    let mut columns = 0;
    for quad in members(occupied.into()) {
        let cells = tile.cells(quad, now);
        population += cells.count_ones();
        let live = tile.phases[now][quad];
        let before = tile.phases[1 - now][quad];
        births += live.zip(before, |live, before| live & !before).count_ones();
        let filled = cells.0.iter().rev().fold(0, |rows, &word| rows << 1 | u8::from(word != 0));
        rows |= u128::from(filled) << (QUAD_ROWS * quad);
        columns |= cells.0.iter().fold(0, |all, word| all | word) >> MARGIN;
    }
    let cell = |x: u32, y: u32| tile.place.corner() + Point::new(x.into(), y.into());
    let bounds = (rows != 0).then(|| {
        let first = cell(columns.trailing_zeros(), rows.trailing_zeros());
        Rect::spanning(first, cell(columns.ilog2(), rows.ilog2()))
    });
    PageSummary { cells: Summary { population, bounds }, births }
}

/// The populations of the blocks of a page's tiles in phase `now`, counted if need be.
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

/// Cuts a tile into squares of side `2^scale`, which is at most 8. Gives `visit` the top-left cell
/// and the population of each square that has cells.
#[inline(always)]
fn count_squares(tile: &Tile, now: usize, scale: u32, mut visit: impl FnMut(Point, u8)) {
    let side = 1 << scale;
    let low_bits_of_each_byte = BYTES * ((1 << side) - 1);
    let cells: [Vector; QUADS] = array::from_fn(|quad| tile.cells(quad, now));
    let bands = bytemuck::cast_slice::<_, u64>(&cells).chunks_exact(side);
    for (y, rows) in (0..).step_by(side).zip(bands) {
        if rows.iter().all(|&row| row == 0) {
            continue;
        }
        // One square in each byte of the rows is counted at a time.
        for offset in (0..8).step_by(side) {
            let squares = rows.iter().map(|row| (row >> (MARGIN + offset)) & low_bits_of_each_byte);
            let counts: u64 = squares.map(count_bytes).sum();
            for byte in filled_bytes(counts) {
                visit(Point::new((8 * byte + offset) as i64, y), (counts >> (8 * byte)) as u8);
            }
        }
    }
}

/// The positions of the bytes that are not 0.
#[inline(always)]
fn filled_bytes(word: u64) -> impl Iterator<Item = usize> {
    // Adding 0x7f carries into a byte's top bit if any of its lower bits is set.
    let low_bits = 0x7f * BYTES;
    let top_bits = (((word & low_bits) + low_bits) | word) & !low_bits;
    members(top_bits).map(|bit| bit / 8)
}

/// Replaces each byte by the number of its bits that are set. It adds them in pairs, then in fours.
#[inline(always)]
fn count_bytes(word: u64) -> u64 {
    let pairs = word - (word >> 1 & (0x55 * BYTES));
    let nibbles = (pairs & (0x33 * BYTES)) + (pairs >> 2 & (0x33 * BYTES));
    (nibbles + (nibbles >> 4)) & (0x0f * BYTES)
}
