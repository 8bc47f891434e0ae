//! Reading a board: its population, its cells, and rasters for drawing.

use std::ops::Range;

use bytemuck::cast_slice;
use fearless_simd::{Level, dispatch};

use super::{Dense, layout::Layout, slab::Slab};
use crate::life::{
    Point, Rect, Strip, Viewport,
    engine::{
        Summary,
        planes::{Sample, Vector, squeeze},
    },
};

/// How many of a pixel's rows are counted for its shade. The rest are only checked for any cell.
const COUNTED_ROWS: usize = 4;
/// The shade for a column that has any cell at all. The counted rows share the rest of 255.
const FAINTEST_SHADE: u8 = 3;
/// At this scale, one pixel is already larger than any board.
const WIDEST_SCALE: u32 = 30;

impl Dense {
    pub fn summary(&self) -> Summary {
        let summarise = |slab: &Slab| dispatch!(Level::new(), _ => summarise(&self.layout, slab));
        self.slabs.iter().map(|slab| *slab.summary.get_or_init(|| summarise(slab))).sum()
    }

    pub fn state(&self, cell: Point) -> u8 {
        let (columns, mut rows) = self.clip(Rect::new(cell.x, cell.y, 1, 1));
        let Some(y) = rows.next() else { return 0 };
        let Some(octet) = self.layout.octets(columns).next() else { return 0 };
        let (slab, cells) = self.row(y);
        let stack = slab.stack(&self.layout, cells.start + octet.vector);
        stack.states(|plane| octet.pick(plane)) as u8
    }

    /// The cells inside `region`, in row-major order.
    pub fn strips(&self, region: Rect) -> impl Iterator<Item = Strip> {
        let (columns, rows) = self.clip(region);
        let starts = (columns.start / 64 * 64..columns.end).step_by(64);
        let places = rows.flat_map(move |y| starts.clone().map(move |x| (x, y)));
        places.flat_map(move |(x, y)| {
            let (slab, cells) = self.row(y);
            let mut live = 0;
            let mut dying = 0;
            for octet in self.layout.octets(x.max(columns.start)..(x + 64).min(columns.end)) {
                let stack = slab.stack(&self.layout, cells.start + octet.vector);
                let bits = |plane: &Vector| u64::from(squeeze(octet.pick(plane))) << (octet.x - x);
                live |= bits(stack.live);
                dying |= bits(&Vector::ZERO.or_any(stack.decay));
            }
            // The live cells make one strip, and each dying cell makes one of its own.
            let live = Strip { y: y as i64, x: x as i64, state: 1, bits: live };
            let dying = Strip { bits: dying, ..live }.points();
            let dying = dying.map(|cell| Strip::single(cell, self.state(cell)));
            live.unless_empty().into_iter().chain(dying)
        })
    }

    /// Writes the cells of `region` into `out`, which starts as zeros.
    pub fn sample(&self, region: Rect, mut out: Sample) {
        let (columns, rows) = self.clip(region);
        let octets: Vec<_> = self.layout.octets(columns).collect();
        dispatch!(Level::new(), _ => for y in rows {
            let (slab, cells) = self.row(y);
            let origin = (y as i64 - region.y) * region.width - region.x;
            for octet in &octets {
                let stack = slab.stack(&self.layout, cells.start + octet.vector);
                let at = (origin + octet.x as i64) as usize;
                out.put(at, octet.count, stack, |plane| octet.pick(plane));
            }
        });
    }

    /// Writes the shade of each pixel into `out`, which starts as zeros. `region` is the part of
    /// the plane in `viewport`.
    pub fn density(&self, viewport: Viewport, region: Rect, out: &mut [u8]) {
        let (columns, rows) = self.clip(region);
        let side = 1 << viewport.scale.min(WIDEST_SCALE);
        let mut shades = Vec::new();
        let mut halves = Vec::new();
        for top in rows.clone().step_by(side) {
            dispatch!(Level::new(), _ => {
                self.shade_columns(&columns, top..top + side, &mut shades);
                // Pairs of columns are averaged until each is a pixel wide. Rounding up keeps a
                // lone cell from fading to nothing.
                for _ in 0..viewport.scale {
                    shades.resize(shades.len().next_multiple_of(2), 0);
                    halves.resize(shades.len() / 2, 0);
                    for (half, &[a, b]) in halves.iter_mut().zip(shades.as_chunks().0) {
                        *half = (u16::from(a) + u16::from(b)).div_ceil(2) as u8;
                    }
                    std::mem::swap(&mut shades, &mut halves);
                }
            });
            let pixel = |cell: usize, origin: i64| {
                ((cell as i64 >> viewport.scale) - (origin >> viewport.scale)) as usize
            };
            let Point { x, y } = viewport.origin;
            let at = pixel(top, y) * viewport.columns + pixel(columns.start, x);
            out[at..at + shades.len()].copy_from_slice(&shades);
        }
    }

    /// Says how full each of `columns` is within `rows`, from 0 for empty to 255.
    #[inline(always)]
    fn shade_columns(&self, columns: &Range<usize>, rows: Range<usize>, shades: &mut Vec<u8>) {
        shades.clear();
        shades.resize(columns.len(), 0);
        let counted = rows.len().min(COUNTED_ROWS);
        let counted_rows = rows.clone().step_by(rows.len() / counted);
        let shade_per_row = (usize::from(u8::MAX - FAINTEST_SHADE) / counted) as u8;
        // Each part is some rows, and the shade that a column gets if it has a cell in any of them.
        let parts = counted_rows.map(|y| (y..y + 1, shade_per_row)).chain([(rows, FAINTEST_SHADE)]);
        let mut occupied = self.layout.mask.clone();
        for (rows, weight) in parts {
            occupied.fill(Vector::ZERO);
            for y in rows.start..rows.end.min(self.layout.height) {
                let (slab, cells) = self.row(y);
                add_occupied(&self.layout, slab, cells, &mut occupied);
            }
            let segment = self.layout.segment;
            let mut x = columns.start;
            while x < columns.end {
                let bytes = &cast_slice::<_, u8>(&occupied)[x % segment..segment];
                let bit = 1 << (x / segment);
                for (shade, byte) in shades[x - columns.start..].iter_mut().zip(bytes) {
                    *shade += if byte & bit == 0 { 0 } else { weight };
                }
                x += bytes.len();
            }
        }
    }

    /// The board's columns and rows that lie inside `region`.
    fn clip(&self, region: Rect) -> (Range<usize>, Range<usize>) {
        let board = Rect::new(0, 0, self.layout.width as i64, self.layout.height as i64);
        let part = region.intersection(board).unwrap_or(Rect::new(0, 0, 0, 0));
        (part.x as usize..part.right() as usize, part.y as usize..part.bottom() as usize)
    }

    /// The slab and the vectors that hold the board's row `y`.
    #[inline(always)]
    fn row(&self, y: usize) -> (&Slab, Range<usize>) {
        let (slab, row) = self.layout.locate(y);
        (&self.slabs[slab], self.layout.cells(row))
    }
}

/// Sets the bits of `out` where a row's `cells` are in any state but 0.
#[inline(always)]
fn add_occupied(layout: &Layout, slab: &Slab, cells: Range<usize>, out: &mut [Vector]) {
    for (out, &live) in out.iter_mut().zip(&slab.live[cells.clone()]) {
        *out = out.or_any(&[live]);
    }
    let decay = slab.decay[layout.decay(cells)].chunks_exact(layout.decay_planes.max(1));
    for (out, planes) in out.iter_mut().zip(decay) {
        *out = out.or_any(planes);
    }
}

/// The population and bounds of a slab's own rows.
#[inline(always)]
fn summarise(layout: &Layout, slab: &Slab) -> Summary {
    let mut population = 0;
    let mut top = None;
    let mut bottom = 0;
    let mut columns = vec![Vector::ZERO; layout.mask.len()];
    for (y, row) in (slab.top as i64..).zip(slab.rows.clone()) {
        let before = population;
        for ((at, &mask), column) in layout.cells(row).zip(&layout.mask).zip(&mut columns) {
            let stack = slab.stack(layout, at);
            let cells = stack.live.or_any(stack.decay).zip(mask, |cells, mask| cells & mask);
            population += cells.count_ones();
            *column = column.or_any(&[cells]);
        }
        if population > before {
            top.get_or_insert(y);
            bottom = y;
        }
    }
    let Some(top) = top else { return Summary::default() };

    let mut left = i64::MAX;
    let mut right = 0;
    for (i, &byte) in (0..).zip(cast_slice::<_, u8>(&columns)).filter(|&(_, &byte)| byte != 0) {
        let column_of = |bit: u32| i64::from(bit) * layout.segment as i64 + i;
        left = left.min(column_of(byte.trailing_zeros()));
        right = right.max(column_of(byte.ilog2()));
    }
    let bounds = Rect::spanning(Point::new(left, top), Point::new(right, bottom));
    Summary { population, bounds: Some(bounds) }
}
