//! The engine for the open plane, which steps only what is changing.
//!
//! # Layout
//!
//! A *tile* is 48 cells wide and 128 high. Each row is the middle of a word, which leaves room for
//! eight cells from the tile on either side: enough to run eight generations without looking again.
//! Four rows make a vector, called a *quad*, and a `u32` is a set of a tile's quads.
//!
//! ```text
//!     bit 0      8                            56      64
//!         | west |        this tile's row      | east |
//! ```
//!
//! A tile holds two *phases*: this generation and the last. Where those are also the next but one
//! and the next, as in still lifes and blinkers, the quad is *asleep* and time passes without it.
//! A pass has three stages:
//!
//! 1. Each [`Worker`] copies its tiles' waking quads into a tall `strip`, steps that, and notes
//!    where the result differs from two generations before.
//! 2. When all have finished reading the tiles, each writes its results back.
//! 3. Everything within eight cells of a difference is woken, and empty sleeping tiles are freed.
//!
//! Passes that are too short to share between threads are run in bulk by `split`. Long runs of Life
//! leave escaping gliders to `flocks`.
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

use std::sync::Arc;

use rustc_hash::FxHashSet;

pub use flocks::Flocks;

use self::{
    directory::{Directory, Id, NO_TILE},
    page::{PAGE_TILES, Page},
    place::{MARGIN, Place},
    quads::{Change, QUADS, Quads, members},
    tile::Tile,
    view::View,
    worker::Worker,
};
use super::{Pass, Scratch, kernel::Kernel, monitor::Monitor, planes::Ink, threads};
use crate::life::{Error, Rect, Strip};

/// A window's margins and copying take about as long as stepping this many more quads.
const OVERHEAD_QUADS: usize = 8;
/// A pass with many tiles is cut into more shares than threads, in case some threads are slower.
const TILES_PER_SHARE: usize = 96;
const MOST_SHARES_PER_THREAD: usize = 8;
/// The tiles that are given memory for their ages between looks at the clock.
const TILES_AT_A_TIME: usize = 64;

#[derive(Clone, Debug)]
pub struct Tiled {
    pages: Vec<Arc<Page>>,
    directory: Arc<Directory>,
    /// For each tile, the quads that may have cells in either phase.
    occupied: Vec<Quads>,
    /// For each tile, the quads that the next pass must step.
    waking: Vec<Quads>,
    /// A bit for each tile that has any such quads, and the number of those bits.
    awake: Vec<u64>,
    awake_tiles: usize,
    /// What the last pass took for each tile, in quads.
    quads_per_tile: usize,

    /// Generations stepped. Its parity says which phase is the present one.
    clock: u64,
    decay_planes: usize,
    keeps_ages: bool,
    /// Whether any tile has reached past the plane's coordinates.
    near_edge: bool,
    /// The tiles in the current pass, and those who step them.
    scratch: Scratch<(Vec<Id>, Vec<Worker>)>,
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

    /// Keeps ages from now on, every live cell's being 1.
    pub fn restart_ages(&mut self) {
        self.keeps_ages = true;
        self.clear_ages();
    }

    pub fn forget_ages(&mut self) {
        self.keeps_ages = false;
        self.scratch = Scratch::default();
        self.clear_ages();
    }

    fn clear_ages(&mut self) {
        for page in &mut self.pages {
            Page::edit(page).iter_mut().for_each(|tile| tile.restart_ages(self.clock));
        }
    }

    /// An upper bound: tiles that have slept since ages were first kept store none.
    pub fn bytes(&self) -> usize {
        (self.pages.len() * PAGE_TILES).saturating_mul(self.tile_bytes())
    }

    /// The memory that the next pass needs, the workers' strips included.
    pub fn working_bytes(&self) -> usize {
        self.bytes().saturating_add(self.awake_tiles.saturating_mul(self.tile_bytes()))
    }

    pub fn tile_bytes(&self) -> usize {
        Tile::bytes(self.decay_planes, self.keeps_ages) + Directory::BYTES_PER_TILE
    }

    /// Whether the tiles for `strips` would take at most `bytes`, found without making them.
    pub fn has_room_for(&self, strips: &[Strip], bytes: usize) -> bool {
        let most = bytes / self.tile_bytes();
        let mut places = FxHashSet::default();
        3 * strips.len() <= most
            || strips.iter().flat_map(|&strip| Place::split(strip)).all(|(place, _)| {
                places.insert(place);
                places.len() <= most
            })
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
            let (clock, keeps_ages) = (self.clock, self.keeps_ages);
            let row = (strip.y - place.corner().y) as usize;
            let change = self.tile_mut(id).paint(row, word, ink, clock, keeps_ages);
            self.occupied[id as usize] |= change.anywhere();
            self.wake(id, change);
        }
    }

    /// Lets any time go by, when no tile is awake.
    pub fn sleep(&mut self, generations: u64) {
        self.clock = self.clock.wrapping_add(generations);
    }

    /// Roughly the vectors that a generation steps.
    pub fn vectors(&self) -> usize {
        self.awake_tiles * self.quads_per_tile
    }

    /// The most generations that a pass can take. Near the edge each must be checked.
    pub fn longest_pass(&self) -> usize {
        if self.near_edge { 1 } else { MARGIN }
    }

    /// Takes, a little at a time, the memory that a pass with ages would take all at once. That is
    /// most of such a pass's time, if those before it had none.
    pub async fn reserve_ages(&mut self, monitor: Monitor<'_>) -> Result<(), Error> {
        if self.awake_tiles <= TILES_AT_A_TIME {
            return Ok(());
        }
        for id in 0..self.waking.len() {
            if self.waking[id] != 0 && self.occupied[id] != 0 && self.tile(id as Id).ages.is_none()
            {
                let clock = self.clock;
                self.tile_mut(id as Id).store_ages(clock);
                monitor.yield_if_due().await?;
            }
        }
        // Several workers take theirs side by side.
        if let [worker] = &mut self.scratch.0.1[..]
            && !worker.has_room_for_ages(self.awake_tiles)
        {
            while worker.reserve_ages(self.awake_tiles, TILES_AT_A_TIME) {
                monitor.yield_if_due().await?;
            }
        }
        Ok(())
    }

    /// Gives the generations stepped.
    pub fn pass(&mut self, kernel: &Kernel, pass: Pass) -> Result<u64, Error> {
        let before = self.near_edge.then(|| self.clone());
        let (mut ids, mut workers) = std::mem::take(&mut self.scratch.0);
        ids.clear();
        for (first, word) in (0..).step_by(64).zip(&mut self.awake) {
            ids.extend(members(std::mem::take(word)).map(|bit| first + bit as Id));
        }
        let most = if pass.threads > 1 { MOST_SHARES_PER_THREAD } else { 1 };
        let shares = pass.threads * (ids.len() / TILES_PER_SHARE / pass.threads).clamp(1, most);
        workers.resize_with(shares, Worker::default);

        let Self {
            ref pages, ref directory, ref occupied, ref waking, clock, decay_planes, ..
        } = *self;
        let view = View { pages, directory, occupied, waking, clock, decay_planes };
        threads::for_each(pass.threads, &mut workers, |index, worker| {
            worker.step(share(&ids, index, shares), &view, kernel, pass);
        });
        self.clock = self.clock.wrapping_add(pass.generations as u64);
        self.write_back(&workers, kernel, pass);
        self.schedule(&ids, &workers);
        self.scratch.0 = (ids, workers);

        if let Some(before) = before
            && self.summary().bounds.is_some_and(|bounds| !Rect::PLANE.encloses(bounds))
        {
            *self = before;
            return Err(Error::Coordinates);
        }
        Ok(pass.generations as u64)
    }

    fn write_back(&mut self, workers: &[Worker], kernel: &Kernel, pass: Pass) {
        let clock = self.clock;
        if let [worker] = workers {
            return worker.write_back(&mut self.pages, 0, clock, kernel, pass);
        }
        let mut rest = &mut self.pages[..];
        let mut shares = Vec::with_capacity(workers.len());
        for worker in workers.iter().rev().filter(|worker| !worker.outcomes.is_empty()) {
            let first_page = worker.outcomes[0].id as usize / PAGE_TILES;
            let pages;
            (rest, pages) = rest.split_at_mut(first_page);
            shares.push((worker, pages, first_page));
        }
        // In the order that they stepped, so that each is likely to stay on its core.
        shares.reverse();
        threads::for_each(pass.threads, &mut shares, |_, (worker, pages, first_page)| {
            worker.write_back(pages, *first_page, clock, kernel, pass);
        });
    }

    /// Decides what the next pass steps, and frees those of this pass's tiles that are not needed.
    fn schedule(&mut self, stepped: &[Id], workers: &[Worker]) {
        stepped.iter().for_each(|&id| self.waking[id as usize] = 0);
        self.awake_tiles = 0;
        let kept: usize = workers.iter().map(Worker::kept_quads).sum();
        self.quads_per_tile = kept / stepped.len().max(1) + OVERHEAD_QUADS;
        for outcome in workers.iter().flat_map(|worker| &worker.outcomes) {
            let occupied = &mut self.occupied[outcome.id as usize];
            *occupied = (*occupied & !outcome.kept) | outcome.occupied;
            self.wake(outcome.id, outcome.change);
        }
        for &id in stepped {
            if self.occupied[id as usize] | self.waking[id as usize] == 0 {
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
        let directions = reach.iter().rev().fold(0, |set, &quads| set << 1 | u64::from(quads != 0));
        for direction in members(directions) {
            let other = match self.directory.around(id)[direction] {
                NO_TILE => self.create(self.tile(id).place.towards(direction)),
                other => other,
            };
            self.mark_waking(other, reach[direction]);
        }
    }

    /// `quads` is not empty.
    #[inline(always)]
    fn mark_waking(&mut self, id: Id, quads: Quads) {
        let id = id as usize;
        self.awake_tiles += usize::from(self.waking[id] == 0);
        self.awake[id / 64] |= 1 << (id % 64);
        self.waking[id] |= quads;
    }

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
