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

/// What became of one window.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub id: Id,
    pub kept: Quads,
    /// Which of those have cells afterwards.
    pub occupied: Quads,
    pub change: Change,
    /// Where the first of them was in the strip.
    at: usize,
}

/// Aligned so that no two share a cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub struct Worker {
    /// In order of id.
    pub outcomes: Vec<Outcome>,
    /// The kept quads of each outcome in turn: their last two generations, decay planes and ages.
    live: Vec<[Vector; 2]>,
    decay: Vec<Vector>,
    ages: Vec<Ages>,
    /// How much of `live` is in use.
    kept_quads: usize,
    strip: Box<TallStrip>,
}

impl Worker {
    pub fn step(&mut self, ids: &[Id], plane: &View, kernel: &Kernel, pass: Pass) {
        self.outcomes.clear();
        self.kept_quads = 0;
        self.decay.clear();
        self.ages.clear();
        dispatch!(kernel.level, simd => self.step_batches(simd, ids, plane, kernel, pass));
    }

    #[inline(always)]
    fn step_batches<S: Simd>(
        &mut self,
        simd: S,
        ids: &[Id],
        plane: &View,
        kernel: &Kernel,
        pass: Pass,
    ) {
        let (mut ids, mut id, mut waking) = (ids.iter(), 0, 0);

        while waking != 0 || ids.len() > 0 {
            let first = self.outcomes.len();
            self.strip.clear(plane.decay_planes, pass);
            while !self.strip.is_full() {
                if waking == 0 {
                    let Some(&next) = ids.next() else { break };
                    // A tile's ages all date from one moment, so they are all stepped together.
                    (id, waking) =
                        (next, if pass.ageing { !0 } else { plane.waking[next as usize] });
                }
                let mut occupied = [0; 3];
                for (direction, &id) in plane.directory.around(id).iter().enumerate() {
                    occupied[direction / 3] |= plane.occupied[id as usize];
                }
                if let Some(window) = Window::take(&mut waking, occupied, pass.generations) {
                    let at = self.strip.push(simd, plane, id, &window, pass);
                    self.outcomes.push(Outcome {
                        id,
                        kept: window.kept_quads(),
                        at,
                        ..Outcome::default()
                    });
                }
            }
            self.strip.run(kernel, pass);
            for index in first..self.outcomes.len() {
                self.keep(simd, index, plane, pass);
            }
        }
    }

    /// Takes some more of the memory for the ages of `tiles`, and says whether there is more to take.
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

    /// Takes a window's kept quads out of the strip, and completes its outcome.
    #[inline(always)]
    fn keep<S: Simd>(&mut self, simd: S, index: usize, plane: &View, pass: Pass) {
        let stored = self.kept_quads;
        let outcome = &mut self.outcomes[index];
        let quads = span(outcome.kept.into());
        let kept = outcome.at..outcome.at + quads.len();
        if self.live.len() < stored + QUADS {
            self.live.resize(stored + QUADS, Default::default());
        }
        let ago = |generations| &self.strip.ago(generations, pass)[kept.clone()];
        let generations = ago(0).iter().zip(ago(1)).zip(ago(2));

        // Each half of a word gathers the set of quads in which that half was not empty.
        let zero = u32x8::splat(simd, 0);
        let (mut changed, mut edges, mut occupied) = (zero, zero, zero);
        let mut quad = u32x8::splat(simd, 1 << quads.start);
        for (out, ((latest, previous), earlier)) in self.live[stored..].iter_mut().zip(generations)
        {
            let (latest, previous) = (latest.load(simd) & OWN, previous.load(simd) & OWN);
            let difference = latest ^ (earlier.load(simd) & OWN);
            out[0].store(latest);
            out[1].store(previous);
            let flag =
                |words: u64x4<S>| words.bitcast::<u32x8<S>>().simd_eq(zero).select(zero, quad);
            changed |= flag(difference);
            edges |= flag(difference & (WEST_EDGE | EAST_EDGE));
            occupied |= flag(latest | previous | difference);
            quad += quad;
        }
        let halves = |sets: u32x8<S>| {
            let both = sets.bitcast::<u64x4<S>>().iter().fold(0, |all, row| all | row);
            (both as Quads, (both >> 32) as Quads)
        };
        let (changed, (west, east), occupied) = (halves(changed), halves(edges), halves(occupied));
        outcome.change = Change([west, changed.0 | changed.1, east]);
        outcome.occupied = occupied.0 | occupied.1;
        if pass.generations == 1 {
            outcome.change.add(plane.tile(outcome.id).painted);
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
        let page_of = |outcome: &Outcome| outcome.id as usize / PAGE_TILES;
        let (now, planes) = (phase(clock), kernel.decay_planes());
        let mut held = 0..0;
        dispatch!(kernel.level, simd => for outcomes in self.outcomes.chunk_by(|a, b| page_of(a) == page_of(b)) {
            let tiles = Page::edit(&mut pages[page_of(&outcomes[0]) - first_page]);
            for outcome in outcomes {
                let (tile, quads) = (&mut tiles[outcome.id as usize % PAGE_TILES], span(outcome.kept.into()));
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
