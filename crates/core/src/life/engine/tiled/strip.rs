//! The tall strip, one word wide, in which a batch of tiles is stepped.
//!
//! The inner loop runs through many tiles without knowing where one ends. So the cells at the edges
//! of each [`Window`] go wrong. The errors move inwards by one cell a generation, and never reach
//! the part that is kept.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{dispatch, prelude::*, u64x4, u64x8};

use super::{
    directory::Id,
    place::{QUAD_ROWS, WIDTH},
    quads::{QUADS, Quads, Window, span},
    tile::phase,
    view::View,
};
use crate::life::engine::{
    Pass,
    kernel::{Kernel, Neighbours, run_circuit, run_counts},
    logic::{Logic, Sum, life},
    planes::{Ages, Vector},
};

/// A batch is closed when it is this long, so that its three buffers fit in half of a 32 KB cache.
const BATCH_QUADS: usize = 128;
/// The quads that the inner loop takes at a time.
const UNROLL: usize = 4;
/// Room for a batch, one more window with its gaps, and the quads read beyond either end.
const CAPACITY: usize = BATCH_QUADS + QUADS + 16;

#[derive(Debug)]
pub struct TallStrip {
    /// Generation `g` of the pass is in `live[g % 3]`.
    live: [[Vector; CAPACITY]; 3],
    pub decay: Vec<Vector>,
    pub ages: Vec<Ages>,
    /// Where the last window's kept quads end.
    kept_end: usize,
    /// Where the last window's copied cells end.
    cells_end: usize,
}

impl Default for TallStrip {
    fn default() -> Self {
        let live = [[Vector::ZERO; CAPACITY]; 3];
        Self { live, decay: Vec::new(), ages: Vec::new(), kept_end: 1, cells_end: 1 }
    }
}

impl TallStrip {
    #[inline(always)]
    pub fn clear(&mut self, decay_planes: usize, pass: Pass) {
        self.live[0][..self.kept_end.max(self.cells_end) + 2 * UNROLL].fill(Vector::ZERO);
        self.decay.clear();
        self.decay.resize(CAPACITY * decay_planes, Vector::ZERO);
        if pass.ageing {
            self.ages.resize(CAPACITY, Ages::default());
        }
        // Quad 0 stays empty, so that the first window has a row above it.
        self.kept_end = 1;
        self.cells_end = 1;
    }

    pub fn is_full(&self) -> bool {
        self.kept_end.max(self.cells_end) >= BATCH_QUADS
    }

    /// Adds a window on a tile, and says where its first kept quad is.
    #[inline(always)]
    pub fn push<S: Simd>(
        &mut self,
        simd: S,
        plane: &View,
        id: Id,
        window: &Window,
        pass: Pass,
    ) -> usize {
        // What one window keeps must be out of reach of any other's cells, and of the strip's ends.
        let Window { kept, cells, reach } = window;
        let first = kept.start.min(cells.start);
        let after_last_window = self.kept_end.max(self.cells_end);
        let clear_of_last_cells = self.cells_end + reach.saturating_sub(kept.start - first);
        let clear_of_last_kept = self.kept_end + reach.saturating_sub(cells.start - first);
        let at = after_last_window.max(clear_of_last_cells).max(clear_of_last_kept);
        self.kept_end = at + kept.end - first;
        self.cells_end = at + cells.end - first;

        // The cells may come from the row of tiles above, the tile's own row, and the row below.
        let mut to = self.cells_end - cells.len();
        for tile_row in cells.start / QUADS..cells.end.div_ceil(QUADS) {
            let top = tile_row * QUADS;
            let quads = cells.start.saturating_sub(top)..(cells.end - top).min(QUADS);
            let ids = plane.directory.around(id).as_chunks().0[tile_row];
            self.copy_rows(simd, plane, ids, quads.clone(), to);
            to += quads.len();
        }
        let kept_at = self.kept_end - kept.len();
        self.copy_history(plane, id, window.kept_quads(), kept_at, pass);
        kept_at
    }

    /// Copies in some quads of the middle one of three tiles, with margins from the other two.
    #[inline(always)]
    fn copy_rows<S: Simd>(
        &mut self,
        simd: S,
        plane: &View,
        ids: [Id; 3],
        quads: Range<usize>,
        to: usize,
    ) {
        let join = |west: &Vector, middle: &Vector, east: &Vector| {
            let shift = WIDTH as u32;
            (west.load(simd) >> shift) | middle.load(simd) | (east.load(simd) << shift)
        };
        let west = plane.tile(ids[0]);
        let middle = plane.tile(ids[1]);
        let east = plane.tile(ids[2]);
        let now = phase(plane.clock);
        let rows = (west.phases[now][quads.clone()].iter())
            .zip(&middle.phases[now][quads.clone()])
            .zip(&east.phases[now][quads.clone()]);
        for (out, ((west, middle), east)) in self.live[0][to..][..quads.len()].iter_mut().zip(rows)
        {
            out.store(join(west, middle, east));
        }
        let planes = plane.decay_planes;
        for (from, to) in (quads.start * planes..quads.end * planes).zip(to * planes..) {
            let [west, middle, east] = [west, middle, east].map(|tile| &tile.decay[from]);
            self.decay[to].store(join(west, middle, east));
        }
    }

    /// Copies in what only the kept quads need: their ages, and the generation before this.
    #[inline(always)]
    fn copy_history(&mut self, plane: &View, id: Id, kept: Quads, to: usize, pass: Pass) {
        let tile = plane.tile(id);
        let now = phase(plane.clock);
        let quads = span(kept.into());
        if pass.generations == 1 {
            self.live[2][to..][..quads.len()].copy_from_slice(&tile.phases[1 - now][quads.clone()]);
        }
        if pass.ageing {
            for (ages, quad) in self.ages[to..].iter_mut().zip(quads) {
                *ages = tile.ages(quad, plane.clock);
            }
        }
    }

    /// Steps the whole strip through the generations of the pass.
    pub fn run(&mut self, kernel: &Kernel, pass: Pass) {
        let end = self.cells_end.max(self.kept_end + pass.generations.div_ceil(QUAD_ROWS));
        let batch = 1..1 + (end - 1).next_multiple_of(UNROLL);
        let planes = kernel.decay_planes();
        let [mut from, mut to, mut third] = self.live.each_mut();
        for generation in 1..=pass.generations {
            let source = Words(&from[..=batch.end]);
            let out = &mut to[batch.clone()];
            match &kernel.logic {
                Logic::Life => dispatch!(kernel.level, simd => run_life(simd, source, out)),
                Logic::Counts(counts) => run_counts(kernel.level, counts, source, out),
                Logic::Circuit(circuit) => run_circuit(kernel.level, circuit, source, out),
            }
            if planes > 0 {
                let before = &from[batch.clone()];
                let decay = &mut self.decay[planes..];
                if generation == pass.generations {
                    // Under a Generations rule only still lifes can sleep. So the result is
                    // compared with all the live and dying cells of the generation before. They are
                    // put where the generation before that one would be.
                    let cells = before.iter().zip(decay.chunks_exact(planes));
                    for (out, (live, decay)) in third[1..].iter_mut().zip(cells) {
                        *out = live.or_any(decay);
                    }
                }
                kernel.decay(before, out, decay);
            }
            if pass.ageing {
                kernel.age(out, &mut self.ages[1..]);
            }
            (from, to, third) = (to, third, from);
        }
    }

    /// The live plane as it was 0, 1 or 2 `generations` before the end of the pass.
    #[inline(always)]
    pub fn ago(&self, generations: usize, pass: Pass) -> &[Vector] {
        &self.live[(pass.generations + 3 - generations) % 3]
    }
}

/// One generation of Life. It counts each column of three cells once, and shifts the counts instead
/// of the cells. It takes eight rows at a time, which fills an AVX-512 register.
#[inline(always)]
fn run_life<S: Simd>(simd: S, source: Words, out: &mut [Vector]) {
    let sources = source.0.array_windows::<{ UNROLL + 2 }>().step_by(UNROLL);
    for (out, source) in out.as_chunks_mut::<UNROLL>().0.iter_mut().zip(sources) {
        let rows: &[u64] = cast_slice(source);
        let eight_rows = |first: usize| u64x8::from_slice(simd, &rows[first..first + 8]);
        let outs = cast_slice_mut(out).as_chunks_mut::<8>().0;
        // The source starts one quad above the first row to be stepped.
        for (top, out) in (QUAD_ROWS..).step_by(8).zip(outs) {
            let cell = eight_rows(top);
            let beside = Sum::of_two(eight_rows(top - 1), eight_rows(top + 1));
            let line = beside.plus(cell);
            let west = Sum { ones: line.ones << 1, twos: line.twos << 1 };
            let east = Sum { ones: line.ones >> 1, twos: line.twos >> 1 };
            *out = life(cell, beside, [west, line, east]).into();
        }
    }
}

/// The strip's live plane, from one quad before the first to be stepped.
#[derive(Clone, Copy)]
struct Words<'a>(&'a [Vector]);

impl Words<'_> {
    /// A quad's cells between their northern and southern neighbours.
    #[inline(always)]
    fn column<S: Simd>(self, simd: S, index: usize) -> [u64x4<S>; 3] {
        const ROW_BYTES: usize = size_of::<u64>();
        let bytes = cast_slice(&self.0[index..index + 3]);
        [
            Vector::load_unaligned(simd, bytes, Vector::BYTES - ROW_BYTES),
            Vector::load_unaligned(simd, bytes, Vector::BYTES),
            Vector::load_unaligned(simd, bytes, Vector::BYTES + ROW_BYTES),
        ]
    }
}

impl Neighbours for Words<'_> {
    #[inline(always)]
    fn load<S: Simd>(self, simd: S, index: usize) -> (u64x4<S>, [u64x4<S>; 8]) {
        let [n, cell, s] = self.column(simd, index);
        (cell, [n << 1, n, n >> 1, cell << 1, cell >> 1, s << 1, s, s >> 1])
    }
}
