//! The tall strip, one word wide, in which a batch of tiles is stepped.
//!
//! The inner loop runs through many tiles without knowing where one ends. Errors creep in from the
//! edges of each [`Window`] at one cell a generation, and never reach the part that is kept.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{dispatch, prelude::*, u64x4, u64x8};

use super::{
    directory::Id,
    place::WIDTH,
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
    /// Where the last window's kept quads end, and its cells.
    kept_end: usize,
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
        (self.kept_end, self.cells_end) = (1, 1);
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
        let at = (self.kept_end.max(self.cells_end))
            .max(self.cells_end + reach.saturating_sub(kept.start - first))
            .max(self.kept_end + reach.saturating_sub(cells.start - first));
        (self.kept_end, self.cells_end) = (at + kept.end - first, at + cells.end - first);

        let mut to = self.cells_end - cells.len();
        for band in cells.start / QUADS..cells.end.div_ceil(QUADS) {
            let top = band * QUADS;
            let quads = cells.start.saturating_sub(top)..(cells.end - top).min(QUADS);
            let ids = plane.directory.around(id).as_chunks().0[band];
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
        let (west, middle, east) = (plane.tile(ids[0]), plane.tile(ids[1]), plane.tile(ids[2]));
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
        let (tile, now, quads) = (plane.tile(id), phase(plane.clock), span(kept.into()));
        if pass.generations == 1 {
            self.live[2][to..][..quads.len()].copy_from_slice(&tile.phases[1 - now][quads.clone()]);
        }
        if pass.ageing {
            for (ages, quad) in self.ages[to..].iter_mut().zip(quads) {
                *ages = tile.ages(quad, plane.clock);
            }
        }
    }

    pub fn run(&mut self, kernel: &Kernel, pass: Pass) {
        let end = self.cells_end.max(self.kept_end + pass.generations.div_ceil(4));
        let batch = 1..1 + (end - 1).next_multiple_of(UNROLL);
        let planes = kernel.decay_planes();
        let [from, to, third] = &mut self.live;
        let (mut from, mut to, mut third) = (from, to, third);
        for generation in 1..=pass.generations {
            let (source, out) = (Words(&from[..=batch.end]), &mut to[batch.clone()]);
            match &kernel.logic {
                Logic::Life => dispatch!(kernel.level, simd => run_life(simd, source, out)),
                Logic::Counts(counts) => run_counts(kernel.level, counts, source, out),
                Logic::Circuit(circuit) => run_circuit(kernel.level, circuit, source, out),
            }
            if planes > 0 {
                let (before, decay) = (&from[batch.clone()], &mut self.decay[planes..]);
                if generation == pass.generations {
                    // Only still lifes can sleep under a Generations rule. Comparing the result
                    // with this, in place of the generation before last, finds all the rest.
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

    /// The live plane at the end of the pass, or up to two `generations` before.
    #[inline(always)]
    pub fn ago(&self, generations: usize, pass: Pass) -> &[Vector] {
        &self.live[(pass.generations + 3 - generations) % 3]
    }
}

/// Counts each column of three once, and shifts the counts instead of the cells. It takes two quads
/// at a time, which fills an AVX-512 register.
#[inline(always)]
fn run_life<S: Simd>(simd: S, source: Words, out: &mut [Vector]) {
    let sources = source.0.array_windows::<{ UNROLL + 2 }>().step_by(UNROLL);
    for (out, source) in out.as_chunks_mut::<UNROLL>().0.iter_mut().zip(sources) {
        let rows: &[u64] = cast_slice(source);
        let eight = |first: usize| u64x8::from_slice(simd, &rows[first..first + 8]);
        for (top, out) in (4..).step_by(8).zip(cast_slice_mut(out).as_chunks_mut::<8>().0) {
            let cell = eight(top);
            let beside = Sum::of_two(eight(top - 1), eight(top + 1));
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
        let bytes = cast_slice(&self.0[index..index + 3]);
        [
            Vector::load_unaligned(simd, bytes, Vector::BYTES - 8),
            Vector::load_unaligned(simd, bytes, Vector::BYTES),
            Vector::load_unaligned(simd, bytes, Vector::BYTES + 8),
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
