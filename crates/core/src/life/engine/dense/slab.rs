//! A band of rows, and the *sweep* that steps it several generations in one trip through memory.
//!
//! The sweep takes a few rows through every generation while they are in the processor's fastest
//! cache, and then goes on to the next few. A row needs the row below it from the generation
//! before, so each generation lags one row behind. The generations are written to the slab and to a
//! spare buffer in turn. No row is overwritten while it is still needed.
//!
//! ```text
//!                  rows ->    ghosts |       own rows        | ghosts
//!   generation 1               a a a | a b b b b c c c c d d | d d e
//!   generation 2                 a a | b b b b c c c c d d d | d e      (in the order a, b, c...)
//!   generation 3                   b | b b b c c c c d d d d | e
//!   generation 4                     | b b c c c c d d d d e |
//! ```

use std::{cell::RefCell, ops::Range, sync::OnceLock};

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::dispatch;
use serde::{Deserialize, Serialize};

use super::{
    layout::Layout,
    rows::{UNROLL, step_live},
};
use crate::life::engine::{
    Pass, Summary,
    kernel::Kernel,
    planes::{Ages, Stack, Vector},
};
use crate::wire;

/// The sweep takes about this many vectors at a time. At 4096x4096, half as many took 10% longer,
/// and so did five times as many.
const SWEEP_VECTORS: usize = 384;
/// The sweep takes at least this many rows at a time.
const SWEEP_ROWS: usize = 24;

thread_local! {
    /// The buffer that holds a slab's odd generations during a sweep.
    static SPARE: RefCell<Vec<Vector>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slab {
    /// The board's row that is the first of this slab's own.
    pub top: usize,
    /// Which rows of the buffers are the slab's own. The ghost rows are on either side of them.
    pub rows: Range<usize>,
    #[serde(with = "wire::raw")]
    pub live: Vec<Vector>,
    #[serde(with = "wire::raw")]
    pub decay: Vec<Vector>,
    /// Empty if ages are not kept.
    #[serde(with = "wire::raw")]
    pub ages: Vec<Ages>,
    pub births: u64,
    #[serde(skip)]
    pub summary: OnceLock<Summary>,
}

impl Slab {
    pub fn new(layout: &Layout, top: usize) -> Self {
        let end = layout.ghost_rows + layout.slab_rows.min(layout.height - top);
        let vectors = Self::vectors(layout, top);
        Self {
            top,
            rows: layout.ghost_rows..end,
            live: vec![Vector::ZERO; vectors],
            decay: vec![Vector::ZERO; vectors * layout.decay_planes],
            ages: Vec::new(),
            births: 0,
            summary: OnceLock::new(),
        }
    }

    /// The vectors in the live plane of the slab that starts at the board's row `top`.
    pub fn vectors(layout: &Layout, top: usize) -> usize {
        let rows = layout.slab_rows.min(layout.height - top) + 2 * layout.ghost_rows;
        // The last row's right seam may need one more.
        rows * layout.stride + 1
    }

    pub fn without_ages(&self) -> Self {
        Self {
            rows: self.rows.clone(),
            live: self.live.clone(),
            decay: self.decay.clone(),
            ages: Vec::new(),
            summary: self.summary.clone(),
            ..*self
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.live) + size_of_val(&*self.decay) + size_of_val(&*self.ages)
    }

    #[inline(always)]
    pub fn stack(&self, layout: &Layout, at: usize) -> Stack<'_> {
        Stack {
            live: &self.live[at],
            decay: &self.decay[layout.decay(at..at + 1)],
            ages: self.ages.get(at).map_or(&[], |ages| ages),
        }
    }

    /// The `depth` rows above the slab's own, and then those below.
    pub fn ghost_rows(&self, depth: usize) -> impl Iterator<Item = usize> + use<> {
        (self.rows.start - depth..self.rows.start).chain(self.rows.end..self.rows.end + depth)
    }

    /// Appends a row in the form that [`Self::set_ghosts`] reads.
    pub fn copy_row(&self, layout: &Layout, row: usize, out: &mut Vec<u8>) {
        out.extend_from_slice(&cast_slice(&self.live)[layout.bytes(row)]);
        out.extend_from_slice(cast_slice(&self.decay[layout.decay(layout.cells(row))]));
    }

    pub fn set_ghosts(&mut self, layout: &Layout, depth: usize, ghosts: &[u8]) {
        let copies = ghosts.chunks_exact(layout.copied_row_bytes());
        for (row, copy) in self.ghost_rows(depth).zip(copies) {
            let (live, decay) = copy.split_at(layout.bytes(row).len());
            cast_slice_mut(&mut self.live)[layout.bytes(row)].copy_from_slice(live);
            cast_slice_mut(&mut self.decay[layout.decay(layout.cells(row))]).copy_from_slice(decay);
        }
    }

    pub fn pass(&mut self, layout: &Layout, kernel: &Kernel, pass: Pass) {
        self.summary.take();
        SPARE.with_borrow_mut(|spare| {
            spare.resize(spare.len().max(self.live.len()), Vector::ZERO);
            self.sweep(layout, kernel, pass, spare);
            if pass.counting {
                self.births = dispatch!(kernel.level, _ => self.count_births(layout, spare));
            }
            // An odd generation has ended in the spare buffer.
            if pass.generations % 2 == 1 {
                let own = self.rows.start * layout.stride..self.rows.end * layout.stride + 1;
                self.live[own.clone()].copy_from_slice(&spare[own]);
            }
        });
    }

    fn sweep(&mut self, layout: &Layout, kernel: &Kernel, pass: Pass, spare: &mut [Vector]) {
        // The rows that the first generation steps. Each later one needs a ghost row less on each
        // side.
        let ghosts = pass.generations - 1;
        let mut board = self.rows.start - ghosts..self.rows.end + ghosts;
        if !layout.wraps {
            // The rows beyond a wall are not stepped, and must be dead in both buffers.
            let ceiling = self.rows.start.saturating_sub(self.top);
            let floor = self.rows.start + layout.height - self.top;
            board = overlap(&board, &(ceiling..floor));
            for beyond in [board.start - 1, board.end] {
                cast_slice_mut::<_, u8>(spare)[layout.bytes(beyond)].fill(0);
            }
        }

        let step = (SWEEP_VECTORS / layout.stride).max(SWEEP_ROWS).next_multiple_of(UNROLL);
        for front in (board.start..self.rows.end + ghosts).step_by(step) {
            let mut from = &mut self.live[..];
            let mut to = &mut *spare;
            for lag in 0..pass.generations {
                let margin = ghosts - lag;
                let needed = overlap(&board, &(self.rows.start - margin..self.rows.end + margin));
                let due = front.saturating_sub(lag)..(front + step).saturating_sub(lag);
                let rows = overlap(&needed, &due);
                if !rows.is_empty() {
                    let span = layout.span(rows.clone());
                    step_live(kernel, layout.stride, from, to, span.clone());
                    let decay = &mut self.decay[layout.decay(span.clone())];
                    kernel.decay(&from[span.clone()], &mut to[span.clone()], decay);
                    if pass.ageing {
                        kernel.age(&to[span.clone()], &mut self.ages[span]);
                    }
                    layout.join_edges(to, rows);
                }
                std::mem::swap(&mut from, &mut to);
            }
        }
    }

    /// The cells that are alive in `next` and not in the slab.
    #[inline(always)]
    fn count_births(&self, layout: &Layout, next: &[Vector]) -> u64 {
        let mut births = 0;
        for cells in self.rows.clone().map(|row| layout.cells(row)) {
            let pairs = next[cells.clone()].iter().zip(&self.live[cells]);
            for ((next, &live), &mask) in pairs.zip(&layout.mask) {
                let born = next.zip(live, |next, live| next & !live);
                births += born.zip(mask, |born, mask| born & mask).count_ones();
            }
        }
        births
    }
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
