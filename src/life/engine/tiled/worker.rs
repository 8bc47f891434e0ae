//! One thread's share of a pass.
//!
//! The quads to be stepped, with their margins, are stacked into a strip one word wide, so that the
//! inner loop runs through many tiles without knowing where one ends. Errors creep in from the edges
//! of each tile's *window* at one cell a generation, and never reach the part that is kept.

use std::{ops::Range, sync::Arc};

use bytemuck::cast_slice;
use fearless_simd::{dispatch, prelude::*, u16x16, u64x4};

use super::{
    Tiled,
    directory::Id,
    tile::{Change, HERE, OWN, PAGE_TILES, Page, QUADS, Quads, Tile, WIDTH, phase, widened},
};
use crate::life::engine::{
    Pass,
    kernel::{Kernel, Neighbours, run_circuit, run_counts},
    logic::{Logic, Sum, life},
    planes::{Ages, Vector},
};

/// How much of the strip is taken through all the generations together.
const BATCH_QUADS: usize = 128;
/// Room for a batch to overrun by one window and the gaps around it.
const OVERRUN_QUADS: usize = 2 * QUADS;

/// A waking tile on its way through a pass.
#[derive(Clone, Debug, Default)]
pub struct Job {
    pub id: Id,
    /// The quads to step; once the window is chosen, those that will be kept.
    pub quads: Quads,
    /// Which of those have cells afterwards.
    pub occupied: Quads,
    /// Where the first of them is in the strip.
    at: u32,
    pub change: Change,
}

impl Job {
    pub fn new(id: Id, quads: Quads) -> Self {
        Self { id, quads, ..Self::default() }
    }
}

#[derive(Debug, Default)]
pub struct Worker {
    /// In order of id.
    pub jobs: Vec<Job>,
    strip: Stripe,
}

#[derive(Debug, Default)]
struct Stripe {
    /// Generation `g` of the pass is in `live[g % 3]`.
    live: [Vec<Vector>; 3],
    decay: Vec<Vector>,
    ages: Vec<Ages>,
}

impl Worker {
    pub fn step(&mut self, plane: &Tiled, kernel: &Kernel, pass: Pass) {
        let mut jobs = self.jobs.iter_mut();
        let mut start = 1;
        while jobs.len() > 0 {
            self.strip.reserve(start + BATCH_QUADS + OVERRUN_QUADS, plane.decay_planes, pass);
            let strip = &mut self.strip;
            let end =
                dispatch!(kernel.level, simd => strip.fill(simd, start, &mut jobs, plane, pass));
            self.strip.run(start..end, kernel, pass);
            start = end;
        }
    }

    /// Copies the results into `pages`, which start at `first_page`. `clock` is the time reached.
    pub fn write_back(
        &mut self,
        pages: &mut [Arc<Page>],
        first_page: usize,
        clock: u64,
        kernel: &Kernel,
        pass: Pass,
    ) {
        let page_of = |job: &Job| job.id as usize / PAGE_TILES;
        dispatch!(kernel.level, simd => {
            for jobs in self.jobs.chunk_by_mut(|a, b| page_of(a) == page_of(b)) {
                let tiles = Page::edit(&mut pages[page_of(&jobs[0]) - first_page]);
                for job in jobs.iter_mut().filter(|job| job.quads != 0) {
                    self.strip.copy_out(simd, job, &mut tiles[job.id as usize % PAGE_TILES], clock, pass);
                }
            }
        });
    }
}

/// The part of a tile and the tiles above and below that must go into the strip. Quads are
/// numbered from the top of the tile above.
struct Window {
    /// The waking quads that have cells within reach.
    kept: Range<usize>,
    /// The quads with cells that are within reach of those.
    cells: Range<usize>,
}

impl Window {
    #[inline(always)]
    fn new(plane: &Tiled, id: Id, waking: Quads, reach: usize) -> Option<Self> {
        let occupied = |(direction, &id): (usize, &Id)| {
            u64::from(plane.occupied[id as usize]) << (direction / 3 * QUADS)
        };
        let occupied =
            plane.directory.around(id).iter().enumerate().map(occupied).fold(0, |a, b| a | b);
        let waking = span(u64::from(waking) << QUADS);
        let waking = (1 << waking.end) - (1 << waking.start);
        let cells = occupied & widened(waking, reach);
        (cells != 0)
            .then(|| Self { kept: span(waking & widened(cells, reach)), cells: span(cells) })
    }
}

/// From the lowest member of a set to the highest.
#[inline(always)]
fn span(quads: u64) -> Range<usize> {
    quads.trailing_zeros() as usize..(u64::BITS - quads.leading_zeros()) as usize
}

impl Stripe {
    fn reserve(&mut self, quads: usize, decay_planes: usize, pass: Pass) {
        if self.live[0].len() < quads {
            self.live.iter_mut().for_each(|live| live.resize(quads, Vector::ZERO));
            self.decay.resize(quads * decay_planes, Vector::ZERO);
        }
        if pass.ageing && self.ages.len() < quads {
            self.ages.resize(quads, Ages::default());
        }
    }

    /// Stacks windows from `start` until the batch is full, and says where it ends.
    #[inline(always)]
    fn fill<'a, S: Simd>(
        &mut self,
        simd: S,
        start: usize,
        jobs: &mut impl Iterator<Item = &'a mut Job>,
        plane: &Tiled,
        pass: Pass,
    ) -> usize {
        let reach = pass.generations.div_ceil(4);
        let planes = plane.decay_planes;
        let blank = start..start + BATCH_QUADS + OVERRUN_QUADS;
        self.live[0][blank.clone()].fill(Vector::ZERO);
        self.decay[blank.start * planes..blank.end * planes].fill(Vector::ZERO);

        // What one window keeps must be out of reach of any other's cells, and of the batch's ends.
        let (mut kept_end, mut cells_end) = (start, start);
        while kept_end.max(cells_end) < start + BATCH_QUADS
            && let Some(job) = jobs.next()
        {
            // A tile's ages all date from one moment, so they are all stepped together.
            let waking = if pass.ageing { Quads::MAX } else { job.quads };
            let Some(window) = Window::new(plane, job.id, waking, reach) else {
                job.quads = 0;
                continue;
            };
            let Window { kept, cells } = &window;
            let first = kept.start.min(cells.start);
            let at = (kept_end.max(cells_end))
                .max(cells_end + reach - reach.min(kept.start - first))
                .max(kept_end + reach - reach.min(cells.start - first));
            (kept_end, cells_end) = (at + kept.end - first, at + cells.end - first);
            job.at = (kept_end - kept.len()) as u32;
            job.quads = (((1u64 << kept.end) - (1 << kept.start)) >> QUADS) as Quads;
            self.copy_in(simd, job, cells.clone(), cells_end - cells.len(), plane, pass);
        }
        cells_end.max(kept_end + reach)
    }

    /// Copies in a window's `cells`, the first of which goes `at` this place in the strip.
    #[inline(always)]
    fn copy_in<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        cells: Range<usize>,
        mut at: usize,
        plane: &Tiled,
        pass: Pass,
    ) {
        let around = plane.directory.around(job.id);
        let (now, planes) = (phase(plane.clock), plane.decay_planes);
        for band in cells.start / QUADS..cells.end.div_ceil(QUADS) {
            let tile = |column: usize| plane.tile(around[3 * band + column]);
            let (west, middle, east) = (tile(0), tile(1), tile(2));
            for quad in cells.start.max(band * QUADS)..cells.end.min((band + 1) * QUADS) {
                let quad = quad % QUADS;
                self.live[0][at].store(
                    (west.phases[now][quad].load(simd) >> WIDTH as u32)
                        | middle.phases[now][quad].load(simd)
                        | (east.phases[now][quad].load(simd) << WIDTH as u32),
                );
                for (i, decay) in self.decay[at * planes..][..planes].iter_mut().enumerate() {
                    let load = |tile: &Tile| *tile.decay(quad).get(i).unwrap_or(&Vector::ZERO);
                    let margins = load(west).zip(load(east), |w, e| w >> WIDTH | e << WIDTH);
                    *decay = load(middle).or_any(&[margins]);
                }
                at += 1;
            }
        }
        let tile = plane.tile(around[HERE]);
        if pass.generations == 1 {
            let before = &tile.phases[1 - now][span(job.quads.into())];
            self.live[2][job.at as usize..][..before.len()].copy_from_slice(before);
        }
        if pass.ageing {
            for (ages, quad) in self.ages[job.at as usize..].iter_mut().zip(span(job.quads.into()))
            {
                let live = tile.phases[now][quad];
                *ages = tile.ages(quad, plane.clock);
                for plane in ages {
                    *plane = plane.zip(live, |age, live| age & live);
                }
            }
        }
    }

    fn run(&mut self, batch: Range<usize>, kernel: &Kernel, pass: Pass) {
        let planes = kernel.decay_planes();
        let decay = &mut self.decay[batch.start * planes..batch.end * planes];
        let [from, to, third] = &mut self.live;
        let (mut from, mut to, mut third) = (from, to, third);
        for generation in 1..=pass.generations {
            if planes > 0 && generation == pass.generations {
                // Only still lifes can sleep under a Generations rule. Comparing the result with
                // this in place of the generation before last finds all the rest.
                let cells = from[batch.clone()].iter().zip(decay.chunks_exact(planes));
                for (out, (live, decay)) in third[batch.clone()].iter_mut().zip(cells) {
                    *out = live.or_any(decay);
                }
            }
            let source = Words(cast_slice(&from[batch.start - 1..=batch.end]));
            let out = &mut to[batch.clone()];
            match &kernel.logic {
                Logic::Life => dispatch!(kernel.level, simd => run_life(simd, source, out)),
                Logic::Counts(counts) => run_counts(kernel.level, counts, source, out),
                Logic::Circuit(circuit) => run_circuit(kernel.level, circuit, source, out),
            }
            kernel.decay(&from[batch.clone()], out, decay);
            if pass.ageing {
                kernel.age(out, &mut self.ages[batch.clone()]);
            }
            (from, to, third) = (to, third, from);
        }
    }

    /// Copies the kept quads back to their tile, and notes in the job what became of them.
    #[inline(always)]
    fn copy_out<S: Simd>(&self, simd: S, job: &mut Job, tile: &mut Tile, clock: u64, pass: Pass) {
        let quads = span(job.quads.into());
        let kept = job.at as usize..job.at as usize + quads.len();
        let ago =
            |generations: usize| &self.live[(pass.generations + 3 - generations) % 3][kept.clone()];
        let (latest, previous, earlier) = (ago(0), ago(1), ago(2));
        let now = phase(clock);
        let zero = u16x16::splat(simd, 0);
        let (mut changed, mut occupied) = (zero, zero);
        for (i, quad) in quads.clone().enumerate() {
            let latest = latest[i].load(simd) & OWN;
            let previous = previous[i].load(simd) & OWN;
            let earlier = earlier[i].load(simd) & OWN;
            tile.phases[now][quad].store(latest);
            tile.phases[1 - now][quad].store(previous);
            let flag = u16x16::splat(simd, 1 << quad);
            changed |= (latest ^ earlier).bitcast::<u16x16<S>>().simd_eq(zero).select(zero, flag);
            let any = latest | previous | earlier;
            occupied |= any.bitcast::<u16x16<S>>().simd_eq(zero).select(zero, flag);
        }
        let merged = |rows: [u64; 4]| Change(rows[0] | rows[1] | rows[2] | rows[3]);
        job.change = merged(changed.bitcast::<u64x4<S>>().into());
        job.occupied = merged(occupied.bitcast::<u64x4<S>>().into()).anywhere();
        let painted = std::mem::take(&mut tile.painted);
        if pass.generations == 1 {
            job.change.0 |= painted.0;
        }

        let planes = tile.decay.len() / QUADS;
        let results = &self.decay[kept.start * planes..kept.end * planes];
        for (decay, result) in tile.decay[quads.start * planes..].iter_mut().zip(results) {
            decay.store(result.load(simd) & OWN);
        }
        if pass.ageing {
            let ages = Arc::make_mut(tile.ages.get_or_insert_default());
            ages[quads].copy_from_slice(&self.ages[kept]);
            tile.aged_at = clock;
        } else {
            tile.restart_ages(clock);
        }
    }
}

/// Counts each column of three once, and shifts the counts instead of the cells.
#[inline(always)]
fn run_life<S: Simd>(simd: S, source: Words, out: &mut [Vector]) {
    let source = Words(&source.0[..(out.len() + 2) * Vector::BYTES]);
    for (index, out) in out.iter_mut().enumerate() {
        let [north, cell, south] = source.column(simd, index);
        let beside = Sum::of_two(north, south);
        let Sum { ones, twos } = beside.plus(cell);
        let west = Sum { ones: ones << 1, twos: twos << 1 };
        let east = Sum { ones: ones >> 1, twos: twos >> 1 };
        out.store(life(cell, beside, [west, east]));
    }
}

/// The strip's live plane, from one quad before the first to be stepped.
#[derive(Clone, Copy)]
struct Words<'a>(&'a [u8]);

impl Words<'_> {
    /// A quad's cells between their northern and southern neighbours.
    #[inline(always)]
    fn column<S: Simd>(self, simd: S, index: usize) -> [u64x4<S>; 3] {
        let bytes = &self.0[index * Vector::BYTES..][..3 * Vector::BYTES];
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
