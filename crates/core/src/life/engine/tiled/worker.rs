//! One thread's share of a pass: stepping some tiles, and holding the results until it is safe to
//! write them back.

use std::sync::Arc;

use fearless_simd::{dispatch, prelude::*, u32x8, u64x4};

use super::{
    directory::Id,
    page::{PAGE_TILES, Page},
    place::OWN,
    quads::{Change, EAST_EDGE, QUADS, Quads, WEST_EDGE, Window, span},
    strip::TallStrip,
    tile::phase,
    view::View,
};
use crate::life::engine::{
    Pass,
    kernel::Kernel,
    planes::{Ages, Vector},
};

/// A share of more tiles than this reserves the memory for its results in advance, in multiples of
/// this. A buffer that grew by doubling could ask for far more than the memory cap has left.
const RESERVED_TILES: usize = 32;

/// What a pass did to one [`Window`] of a tile.
#[derive(Clone, Debug, Default)]
pub struct SteppedWindow {
    pub id: Id,
    /// The quads whose results are kept.
    pub kept: Quads,
    /// The kept quads that have cells after the pass.
    pub occupied: Quads,
    pub change: Change,
    /// Where the first kept quad was in the strip.
    at: usize,
}

/// Steps some tiles, and holds the results. It is aligned so that no two share a cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub struct Worker {
    /// The windows that the last pass stepped, in the order of their tiles' ids.
    pub windows: Vec<SteppedWindow>,
    /// The last two generations of each window's kept quads, one window after another.
    live: Vec<[Vector; 2]>,
    /// The decay planes of the same quads.
    decay: Vec<Vector>,
    /// The ages of the same quads, if the pass kept ages.
    ages: Vec<Ages>,
    /// How much of `live` is in use.
    kept_quads: usize,
    strip: Box<TallStrip>,
}

impl Worker {
    /// Steps the tiles with these `ids`, without changing them yet.
    pub fn step(&mut self, ids: &[Id], plane: &View, kernel: &Kernel, pass: Pass) {
        self.windows.clear();
        self.kept_quads = 0;
        self.decay.clear();
        self.ages.clear();
        if ids.len() > RESERVED_TILES {
            self.reserve(ids.len(), plane.decay_planes, pass);
        }
        dispatch!(kernel.level, simd => self.step_batches(simd, ids, plane, kernel, pass));
    }

    /// Makes sure that the results of this many `tiles` fit in the buffers.
    fn reserve(&mut self, tiles: usize, decay_planes: usize, pass: Pass) {
        // `keep` always wants room for one more whole tile.
        let quads = (tiles + 1).next_multiple_of(RESERVED_TILES) * QUADS;
        self.live.reserve_exact(quads.saturating_sub(self.live.len()));
        self.decay.reserve_exact(quads * decay_planes);
        if pass.ageing {
            self.ages.reserve_exact(quads);
        }
    }

    /// The memory that the buffers for results have now.
    pub fn reserved_bytes(&self) -> usize {
        self.live.capacity() * size_of::<[Vector; 2]>()
            + self.decay.capacity() * size_of::<Vector>()
            + self.ages.capacity() * size_of::<Ages>()
    }

    /// Fills the strip with windows, steps it and takes out the results, until no tiles remain.
    #[inline(always)]
    fn step_batches<S: Simd>(
        &mut self,
        simd: S,
        ids: &[Id],
        plane: &View,
        kernel: &Kernel,
        pass: Pass,
    ) {
        let mut ids = ids.iter();
        // The tile that is being cut into windows, and those of its quads that are in none yet.
        let mut id = 0;
        let mut waking = 0;

        while waking != 0 || ids.len() > 0 {
            let first = self.windows.len();
            self.strip.clear(plane.decay_planes, pass);
            while !self.strip.is_full() {
                if waking == 0 {
                    let Some(&next) = ids.next() else { break };
                    id = next;
                    // A tile's ages all date from one moment, so they are all stepped together.
                    waking = if pass.ageing { Quads::MAX } else { plane.waking[id as usize] };
                }
                // The occupied quads in each of the three rows of tiles around.
                let mut occupied = [0; 3];
                for (direction, &id) in plane.directory.around(id).iter().enumerate() {
                    occupied[direction / 3] |= plane.occupied[id as usize];
                }
                if let Some(window) = Window::take(&mut waking, occupied, pass.generations) {
                    let at = self.strip.push(simd, plane, id, &window, pass);
                    let kept = window.kept_quads();
                    self.windows.push(SteppedWindow { id, kept, at, ..SteppedWindow::default() });
                }
            }
            self.strip.run(kernel, pass);
            for index in first..self.windows.len() {
                self.keep(simd, index, plane, pass);
            }
        }
    }

    /// Touches the memory for the ages of `at_a_time` more tiles, out of `tiles` in all. Says
    /// whether any remain.
    pub fn reserve_ages(&mut self, tiles: usize, at_a_time: usize) -> bool {
        self.ages.reserve((tiles * QUADS).saturating_sub(self.ages.len()));
        let length = (self.ages.len() + at_a_time * QUADS).min(tiles * QUADS);
        self.ages.resize(length, Ages::default());
        length < tiles * QUADS
    }

    pub fn has_room_for_ages(&self, tiles: usize) -> bool {
        self.ages.capacity() >= tiles * QUADS
    }

    pub fn kept_quads(&self) -> usize {
        self.kept_quads
    }

    /// Copies a window's kept quads out of the strip, and notes which of them have changed.
    #[inline(always)]
    fn keep<S: Simd>(&mut self, simd: S, index: usize, plane: &View, pass: Pass) {
        let stored = self.kept_quads;
        let window = &mut self.windows[index];
        let quads = span(window.kept.into());
        let kept = window.at..window.at + quads.len();
        if self.live.len() < stored + QUADS {
            self.live.resize(stored + QUADS, Default::default());
        }
        let ago = |generations| &self.strip.ago(generations, pass)[kept.clone()];
        let generations = ago(0).iter().zip(ago(1)).zip(ago(2));

        // A quad is four words, or eight half-words. Each of these eight lanes gathers the set of
        // quads in which its half-word was not empty. The low halves hold the western edge, and the
        // high halves the eastern.
        let zero = u32x8::splat(simd, 0);
        let mut changed = zero;
        let mut edges = zero;
        let mut occupied = zero;
        let mut this_quad = u32x8::splat(simd, 1 << quads.start);
        for (out, ((latest, previous), earlier)) in self.live[stored..].iter_mut().zip(generations)
        {
            let latest = latest.load(simd) & OWN;
            let previous = previous.load(simd) & OWN;
            let difference = latest ^ (earlier.load(simd) & OWN);
            out[0].store(latest);
            out[1].store(previous);
            let unless_empty =
                |words: u64x4<S>| words.bitcast::<u32x8<S>>().simd_eq(zero).select(zero, this_quad);
            changed |= unless_empty(difference);
            edges |= unless_empty(difference & (WEST_EDGE | EAST_EDGE));
            occupied |= unless_empty(latest | previous | difference);
            this_quad += this_quad;
        }
        let west_and_east = |sets: u32x8<S>| {
            let both = sets.bitcast::<u64x4<S>>().iter().fold(0, |all, row| all | row);
            (both as Quads, (both >> 32) as Quads)
        };
        let (changed_west, changed_east) = west_and_east(changed);
        let (west_edge, east_edge) = west_and_east(edges);
        let (occupied_west, occupied_east) = west_and_east(occupied);
        window.change = Change([west_edge, changed_west | changed_east, east_edge]);
        window.occupied = occupied_west | occupied_east;
        // After one generation, the comparison was with a phase from before any painting.
        if pass.generations == 1 {
            window.change.add(plane.tile(window.id).painted);
        }

        let planes = plane.decay_planes;
        if planes > 0 {
            let decay = &self.strip.decay[kept.start * planes..kept.end * planes];
            self.decay.extend(decay.iter().map(|plane| Vector(plane.0.map(|word| word & OWN))));
        }
        if pass.ageing {
            self.ages.extend_from_slice(&self.strip.ages[kept]);
        }
        self.kept_quads += quads.len();
    }

    /// Copies the results into `pages`, which start at `first_page`. `clock` is the time reached.
    pub fn write_back(
        &self,
        pages: &mut [Arc<Page>],
        first_page: usize,
        clock: u64,
        kernel: &Kernel,
        pass: Pass,
    ) {
        let page_of = |window: &SteppedWindow| window.id as usize / PAGE_TILES;
        let by_page = self.windows.chunk_by(|a, b| page_of(a) == page_of(b));
        let now = phase(clock);
        let planes = kernel.decay_planes();
        // Where the buffers hold the present window's quads.
        let mut held = 0..0;
        dispatch!(kernel.level, simd => for windows in by_page {
            let tiles = Page::edit(&mut pages[page_of(&windows[0]) - first_page]);
            for window in windows {
                let tile = &mut tiles[window.id as usize % PAGE_TILES];
                let quads = span(window.kept.into());
                held = held.end..held.end + quads.len();
                for (quad, [latest, previous]) in quads.clone().zip(&self.live[held.clone()]) {
                    tile.phases[now][quad].store(latest.load(simd));
                    tile.phases[1 - now][quad].store(previous.load(simd));
                }
                if planes > 0 {
                    let decay = &self.decay[held.start * planes..held.end * planes];
                    tile.decay[quads.start * planes..][..decay.len()].copy_from_slice(decay);
                }
                tile.painted = Change::default();
                tile.set_ages(quads, pass.ageing.then(|| &self.ages[held.clone()]), clock);
            }
        });
    }
}
