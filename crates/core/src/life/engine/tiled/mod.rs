//! The engine for the open plane, which steps only what is changing.
//!
//! # Layout
//!
//! A *tile* is 48 cells wide and 128 high. Each of its rows is the middle of a 64-bit word. That
//! leaves room to borrow eight cells from the tile on either side, which is enough to step eight
//! generations without looking at those tiles again. Four rows make one vector, called a *quad*. A
//! tile has 32 quads, so a `u32` can hold a set of them.
//!
//! ```text
//!     bit 0      8                            56      64
//!         | west |        this tile's row      | east |
//! ```
//!
//! A tile holds two *phases*: this generation and the one before. In still lifes and blinkers those
//! two phases just take turns. A quad like that is *asleep*, and time passes without stepping it.
//!
//! A *pass* steps up to eight generations, in three stages:
//!
//! 1. Each [`Worker`] copies its tiles' waking quads into a tall `strip`, steps that, and notes
//!    where the result differs from two generations before.
//! 2. When all have finished reading the tiles, each writes its results back.
//! 3. Everything within eight cells of a difference is woken, and empty sleeping tiles are freed.
//!
//! Two things speed up long runs. When a pass is too short to share between threads, `split` gives
//! each thread a region for hundreds of generations. In Life, `flocks` lifts escaping gliders off
//! the plane, so that they need not be stepped.
//!
//! # Invariants
//!
//! - No sleeping quad can be disturbed in the next eight generations.
//! - A tile that does not exist is empty and asleep. Id 0 is such a tile, and stands for them all.
//! - Between passes, the eight bits at either end of each word are 0.

mod directory;
mod flocks;
mod glider;
mod page;
mod place;
mod quads;
mod read;
mod split;
mod strip;
mod tile;
mod view;
mod worker;

use std::{collections::BTreeSet, mem, ops::Range, sync::Arc};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub use flocks::Flocks;

use self::{
    directory::{Directory, Id, NO_TILE},
    page::{PAGE_TILES, Page},
    place::{HEIGHT, MARGIN, Place},
    quads::{Change, QUADS, Quads, members},
    tile::Tile,
    view::View,
    worker::Worker,
};
use super::{EngineOptions, Pass, Scratch, kernel::Kernel, monitor::Monitor, planes::Ink, threads};
use crate::life::{Error, Rect, Strip};

/// A window's margins and copying take about as long as stepping this many more quads.
const OVERHEAD_QUADS: usize = 8;
/// A pass with many tiles is cut into more shares than threads, in case some threads are slower.
const TILES_PER_SHARE: usize = 96;
const MOST_SHARES_PER_THREAD: usize = 8;
/// A strip of 64 cells can touch this many tiles.
const TILES_PER_STRIP: usize = 3;
/// The tiles that are given memory for their ages between looks at the clock.
const TILES_AT_A_TIME: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tiled {
    pages: Vec<Arc<Page>>,
    directory: Arc<Directory>,
    /// For each tile, the quads that may have cells in either phase.
    occupied: Vec<Quads>,
    /// For each tile, the quads that the next pass must step.
    waking: Vec<Quads>,
    /// One bit for each tile, which is set if the tile has any waking quads.
    awake: Vec<u64>,
    /// The number of bits that are set in `awake`.
    awake_tiles: usize,
    /// The average work for a tile in the last pass, in quads.
    quads_per_tile: usize,

    /// The number of generations stepped. Its parity says which phase is the present one.
    clock: u64,
    decay_planes: usize,
    keeps_ages: bool,
    /// Whether any tile has reached past the plane's coordinates.
    near_edge: bool,
    #[serde(skip)]
    scratch: Scratch<PassBuffers>,
}

/// The memory that a pass needs, kept from one pass to the next.
#[derive(Debug, Default)]
struct PassBuffers {
    /// The tiles that the pass steps, in order.
    ids: Vec<Id>,
    workers: Vec<Worker>,
}

impl Tiled {
    pub fn new(decay_planes: usize) -> Self {
        Self {
            pages: vec![Page::new(decay_planes)],
            directory: Arc::default(),
            occupied: vec![0; PAGE_TILES],
            waking: vec![0; PAGE_TILES],
            awake: vec![0],
            awake_tiles: 0,
            quads_per_tile: QUADS,
            clock: 0,
            decay_planes,
            keeps_ages: false,
            near_edge: false,
            scratch: Scratch::default(),
        }
    }

    /// Keeps ages from now on. Every live cell starts at age 1.
    pub fn restart_ages(&mut self) {
        self.keeps_ages = true;
        self.clear_ages();
    }

    pub fn forget_ages(&mut self) {
        self.keeps_ages = false;
        self.free_scratch();
        self.clear_ages();
    }

    fn clear_ages(&mut self) {
        for page in &mut self.pages {
            for tile in Page::edit(page) {
                tile.restart_ages(self.clock);
            }
        }
    }

    /// Frees the workers' buffers. The next pass makes them again.
    pub fn free_scratch(&mut self) {
        self.scratch = Scratch::default();
    }

    /// The most memory that the tiles can take. Sleeping tiles may take less, as they store no
    /// ages.
    pub fn bytes(&self) -> usize {
        (self.pages.len() * PAGE_TILES).saturating_mul(self.tile_bytes())
    }

    /// The memory that the next pass needs, for the tiles and for the workers' results.
    pub fn working_bytes(&self) -> usize {
        self.bytes().saturating_add(self.result_bytes())
    }

    /// The most memory that the workers need to hold the results of the next pass.
    fn result_bytes(&self) -> usize {
        self.awake_tiles.saturating_mul(self.tile_bytes())
    }

    /// Whether the next pass stays under the memory cap.
    pub fn next_pass_fits(&self, options: EngineOptions) -> bool {
        let reserved: usize = self.scratch.0.workers.iter().map(Worker::reserved_bytes).sum();
        let held = self.bytes().saturating_add(reserved.min(self.result_bytes()));
        self.working_bytes() <= options.budget(held)
    }

    pub fn tile_bytes(&self) -> usize {
        Tile::bytes(self.decay_planes, self.keeps_ages) + Directory::BYTES_PER_TILE
    }

    /// Whether the tiles for `strips` would take at most `bytes`. It does not make them.
    pub fn has_room_for(&self, strips: &[Strip], bytes: usize) -> bool {
        let most_tiles = bytes / self.tile_bytes();
        if TILES_PER_STRIP * strips.len() <= most_tiles {
            return true;
        }
        let mut places = FxHashSet::default();
        for (place, _) in strips.iter().flat_map(|&strip| Place::split(strip)) {
            places.insert(place);
            if places.len() > most_tiles {
                return false;
            }
        }
        true
    }

    /// The rows of cells that each row of tiles covers, from the top down.
    pub fn rows_of_tiles(&self) -> impl Iterator<Item = Range<i64>> + use<> {
        let tops: BTreeSet<i64> =
            self.directory.iter().map(|(place, _)| place.corner().y).collect();
        tops.into_iter().map(|top| top..top + HEIGHT as i64)
    }

    pub fn is_asleep(&self) -> bool {
        self.awake_tiles == 0
    }

    pub fn paint(&mut self, strip: Strip, ink: Ink) {
        for (place, word) in Place::split(strip) {
            let id = match self.directory.find(place) {
                NO_TILE if ink.state == 0 => continue,
                NO_TILE => self.create(place),
                id => id,
            };
            let Self { clock, keeps_ages, .. } = *self;
            let row = (strip.y - place.corner().y) as usize;
            let change = self.tile_mut(id).paint(row, word, ink, clock, keeps_ages);
            self.occupied[id as usize] |= change.anywhere();
            self.wake(id, change);
        }
    }

    /// Lets any number of generations go by at once. No tile may be awake.
    pub fn sleep(&mut self, generations: u64) {
        self.clock = self.clock.wrapping_add(generations);
    }

    /// Roughly the vectors that a generation steps.
    pub fn vectors(&self) -> usize {
        self.awake_tiles * self.quads_per_tile
    }

    /// The most generations that a pass can take. Near the edge of the plane, the bounds must be
    /// checked after every generation.
    pub fn longest_pass(&self) -> usize {
        if self.near_edge { 1 } else { MARGIN }
    }

    /// Allocates the memory for ages a little at a time, ending slices in between. Otherwise the
    /// first pass with ages would allocate it all at once, and take far longer than a slice.
    pub async fn reserve_ages(&mut self, monitor: Monitor<'_>) -> Result<(), Error> {
        if self.awake_tiles <= TILES_AT_A_TIME {
            return Ok(());
        }
        let clock = self.clock;
        for id in 0..self.waking.len() {
            let will_be_aged = self.waking[id] != 0 && self.occupied[id] != 0;
            if will_be_aged && self.tile(id as Id).ages.is_none() {
                self.tile_mut(id as Id).store_ages(clock);
                monitor.yield_if_due().await?;
            }
        }
        // Only a lone worker needs this. Several workers allocate in parallel, which is quick.
        if let [worker] = &mut self.scratch.0.workers[..]
            && !worker.has_room_for_ages(self.awake_tiles)
        {
            while worker.reserve_ages(self.awake_tiles, TILES_AT_A_TIME) {
                monitor.yield_if_due().await?;
            }
        }
        Ok(())
    }

    /// Takes one pass, and gives the number of generations stepped. If cells would leave the plane,
    /// it fails and changes nothing.
    pub fn pass(&mut self, kernel: &Kernel, pass: Pass) -> Result<u64, Error> {
        let before = self.near_edge.then(|| self.clone());
        let PassBuffers { mut ids, mut workers } = mem::take(&mut self.scratch.0);
        ids.clear();
        for (first, word) in (0..).step_by(64).zip(&mut self.awake) {
            ids.extend(members(*word).map(|bit| first + bit as Id));
            *word = 0;
        }
        let most_per_thread = if pass.threads > 1 { MOST_SHARES_PER_THREAD } else { 1 };
        let per_thread = (ids.len() / TILES_PER_SHARE / pass.threads).clamp(1, most_per_thread);
        let shares = pass.threads * per_thread;
        workers.resize_with(shares, Worker::default);

        let view = View {
            pages: &self.pages,
            directory: &self.directory,
            occupied: &self.occupied,
            waking: &self.waking,
            clock: self.clock,
            decay_planes: self.decay_planes,
        };
        threads::for_each(pass.threads, &mut workers, |index, worker| {
            worker.step(share(&ids, index, shares), &view, kernel, pass);
        });
        self.clock = self.clock.wrapping_add(pass.generations as u64);
        self.write_back(&workers, kernel, pass);
        self.schedule(&ids, &workers);
        self.scratch.0 = PassBuffers { ids, workers };

        if let Some(before) = before
            && self.summary().bounds.is_some_and(|bounds| !Rect::PLANE.encloses(bounds))
        {
            *self = before;
            return Err(Error::Coordinates);
        }
        Ok(pass.generations as u64)
    }

    /// Copies the workers' results into the tiles. Each worker gets the pages that it stepped.
    fn write_back(&mut self, workers: &[Worker], kernel: &Kernel, pass: Pass) {
        let clock = self.clock;
        if let [worker] = workers {
            worker.write_back(&mut self.pages, 0, clock, kernel, pass);
            return;
        }
        let mut unshared = &mut self.pages[..];
        let mut shares = Vec::with_capacity(workers.len());
        for worker in workers.iter().rev() {
            let Some(first_window) = worker.windows.first() else { continue };
            let first_page = first_window.id as usize / PAGE_TILES;
            let (earlier_pages, pages) = unshared.split_at_mut(first_page);
            shares.push((worker, pages, first_page));
            unshared = earlier_pages;
        }
        // In the order in which they stepped, each share is likely to stay on the same core.
        shares.reverse();
        threads::for_each(pass.threads, &mut shares, |_, (worker, pages, first_page)| {
            worker.write_back(pages, *first_page, clock, kernel, pass);
        });
    }

    /// Decides what the next pass steps, and frees those of this pass's tiles that are not needed.
    fn schedule(&mut self, stepped: &[Id], workers: &[Worker]) {
        for &id in stepped {
            self.waking[id as usize] = 0;
        }
        self.awake_tiles = 0;
        let kept: usize = workers.iter().map(Worker::kept_quads).sum();
        self.quads_per_tile = kept / stepped.len().max(1) + OVERHEAD_QUADS;
        for window in workers.iter().flat_map(|worker| &worker.windows) {
            let occupied = &mut self.occupied[window.id as usize];
            *occupied = (*occupied & !window.kept) | window.occupied;
            self.wake(window.id, window.change);
        }
        for &id in stepped {
            let is_empty_and_asleep = (self.occupied[id as usize] | self.waking[id as usize]) == 0;
            if is_empty_and_asleep {
                let place = self.tile(id).place;
                self.tile_mut(id).ages = None;
                Arc::make_mut(&mut self.directory).remove(id, place);
            }
        }
    }

    /// Wakes the quads that a change could reach in the next pass, making their tiles if need be.
    #[inline(always)]
    fn wake(&mut self, id: Id, change: Change) {
        let reach = change.reach();
        // One bit for each of the nine tiles around that the change reaches.
        let directions = reach.iter().rev().fold(0, |set, &quads| set << 1 | u64::from(quads != 0));
        for direction in members(directions) {
            let other = match self.directory.around(id)[direction] {
                NO_TILE => self.create(self.tile(id).place.towards(direction)),
                other => other,
            };
            self.mark_waking(other, reach[direction]);
        }
    }

    /// Adds `quads`, of which there is at least one, to those that the next pass steps.
    #[inline(always)]
    fn mark_waking(&mut self, id: Id, quads: Quads) {
        let id = id as usize;
        self.awake_tiles += usize::from(self.waking[id] == 0);
        self.awake[id / 64] |= 1 << (id % 64);
        self.waking[id] |= quads;
    }

    /// Makes an empty tile at a place that has none.
    #[cold]
    fn create(&mut self, place: Place) -> Id {
        let id = Arc::make_mut(&mut self.directory).insert(place);
        if id as usize == self.pages.len() * PAGE_TILES {
            self.pages.push(Page::new(self.decay_planes));
            self.occupied.extend([0; PAGE_TILES]);
            self.waking.extend([0; PAGE_TILES]);
            self.awake.resize(self.waking.len().div_ceil(64), 0);
        }
        self.near_edge |= !Rect::PLANE.encloses(place.extent());
        let clock = self.clock;
        let tile = self.tile_mut(id);
        tile.place = place;
        tile.restart_ages(clock);
        id
    }

    #[inline(always)]
    fn tile(&self, id: Id) -> &Tile {
        &self.pages[id as usize / PAGE_TILES].tiles[id as usize % PAGE_TILES]
    }

    fn tile_mut(&mut self, id: Id) -> &mut Tile {
        &mut Page::edit(&mut self.pages[id as usize / PAGE_TILES])[id as usize % PAGE_TILES]
    }
}

/// One of `shares` nearly equal parts of some sorted ids. No page is split between two.
fn share(ids: &[Id], index: usize, shares: usize) -> &[Id] {
    let boundary = |index: usize| match ids.get(ids.len() * index / shares) {
        Some(&middle) => ids.partition_point(|&id| id < middle - middle % PAGE_TILES as Id),
        None => ids.len(),
    };
    &ids[boundary(index)..boundary(index + 1)]
}
