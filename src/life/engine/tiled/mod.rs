//! The engine for the open plane, which steps only what is changing.
//!
//! # Layout
//!
//! A *tile* is 48 cells wide and 64 high. Each row is the middle of a word, which leaves room for
//! eight cells from the tile on either side: enough to run eight generations without looking again.
//! Four rows make a vector, called a *quad*, and a `u16` is a set of a tile's quads.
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
//! 1. Each [`Worker`] copies its tiles' waking quads into one tall strip, and steps that.
//! 2. Each copies its results back, noting where they differ from two generations before.
//! 3. Everything within eight cells of a difference is woken, and empty sleeping tiles are freed.
//!
//! # Invariants
//!
//! - No sleeping quad can be disturbed in the next eight generations.
//! - A tile that does not exist is empty and asleep. Id 0 is such a tile, and stands for them all.
//! - Between passes, the eight bits at either end of each word are 0.

mod directory;
mod read;
mod tile;
mod worker;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::{
    directory::{Directory, Id, NO_TILE},
    tile::{Change, PAGE_TILES, Page, Place, Quads, Tile},
    worker::{Job, Worker},
};
use super::{Pass, Scratch, kernel::Kernel, planes::Ink, threads};
use crate::life::{Error, Rect, Strip};

#[derive(Clone, Debug)]
pub struct Tiled {
    pages: Vec<Arc<Page>>,
    directory: Arc<Directory>,
    /// For each tile, the quads that may have cells in either phase.
    occupied: Vec<Quads>,
    /// For each tile, the quads that the next pass must step.
    waking: Vec<Quads>,
    /// The tiles that have any such quads.
    awake: Vec<Id>,
    /// Generations stepped. Its parity says which phase is the present one.
    clock: u64,
    decay_planes: usize,
    keeps_ages: bool,
    /// Whether any tile has reached past the plane's coordinates.
    near_edge: bool,
    workers: Scratch<Vec<Worker>>,
}

impl Tiled {
    pub fn new(kernel: &Kernel) -> Self {
        Self {
            pages: vec![Arc::default()],
            directory: Arc::default(),
            occupied: vec![0; PAGE_TILES],
            waking: vec![0; PAGE_TILES],
            awake: Vec::new(),
            clock: 0,
            decay_planes: kernel.decay_planes(),
            keeps_ages: false,
            near_edge: false,
            workers: Scratch::default(),
        }
    }

    /// Keeps ages from now on, every live cell's being 1.
    pub fn restart_ages(&mut self) {
        self.keeps_ages = true;
        for page in &mut self.pages {
            Page::edit(page).iter_mut().for_each(|tile| tile.restart_ages(self.clock));
        }
    }

    /// An upper bound: tiles that have slept since ages were first kept store none.
    pub fn bytes(&self) -> usize {
        self.pages.len() * PAGE_TILES * self.tile_bytes()
    }

    /// The memory that the next pass needs, the workers' strips included.
    pub fn working_bytes(&self) -> usize {
        self.bytes() + self.awake.len() * 2 * self.tile_bytes()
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

    pub fn awake_tiles(&self) -> usize {
        self.awake.len()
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
        self.awake.len() * tile::QUADS
    }

    /// The most generations that a pass can take. Near the edge each must be checked.
    pub fn longest_pass(&self) -> usize {
        if self.near_edge { 1 } else { tile::MARGIN }
    }

    /// Gives the generations stepped.
    pub fn pass(&mut self, kernel: &Kernel, pass: Pass) -> Result<u64, Error> {
        let before = self.near_edge.then(|| self.clone());
        let mut workers = std::mem::take(&mut self.workers.0);
        workers.resize_with(pass.threads, Worker::default);

        self.deal_jobs(&mut workers);
        threads::for_each(pass.threads, &mut workers, |_, worker| worker.step(self, kernel, pass));
        self.clock = self.clock.wrapping_add(pass.generations as u64);
        self.write_back(&mut workers, kernel, pass);
        self.schedule(&workers);
        self.workers.0 = workers;

        if let Some(before) = before
            && self.summary().bounds.is_some_and(|bounds| !Rect::PLANE.encloses(bounds))
        {
            *self = before;
            return Err(Error::Coordinates);
        }
        Ok(pass.generations as u64)
    }

    /// Gives each worker an even share of the waking tiles, in whole pages.
    fn deal_jobs(&mut self, workers: &mut [Worker]) {
        self.awake.sort_unstable();
        let mut rest = &self.awake[..];
        for (others, worker) in workers.iter_mut().enumerate().map(|(i, w)| (i + 1, w)).rev() {
            let first = rest.get(rest.len() - rest.len() / others);
            let page = first.map_or(usize::MAX, |&id| id as usize / PAGE_TILES);
            let share;
            (rest, share) =
                rest.split_at(rest.partition_point(|&id| id as usize / PAGE_TILES < page));
            let job = |&id: &Id| Job::new(id, std::mem::take(&mut self.waking[id as usize]));
            worker.jobs.clear();
            worker.jobs.extend(share.iter().map(job));
        }
        self.awake.clear();
    }

    fn write_back(&mut self, workers: &mut [Worker], kernel: &Kernel, pass: Pass) {
        let clock = self.clock;
        if let [worker] = workers {
            return worker.write_back(&mut self.pages, 0, clock, kernel, pass);
        }
        let mut rest = &mut self.pages[..];
        let mut shares = Vec::with_capacity(workers.len());
        for worker in workers.iter_mut().rev().filter(|worker| !worker.jobs.is_empty()) {
            let first_page = worker.jobs[0].id as usize / PAGE_TILES;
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

    fn schedule(&mut self, workers: &[Worker]) {
        let jobs = || workers.iter().flat_map(|worker| &worker.jobs);
        for job in jobs() {
            let occupied = &mut self.occupied[job.id as usize];
            *occupied = (*occupied & !job.quads) | job.occupied;
            self.wake(job.id, job.change);
        }
        for id in jobs().map(|job| job.id) {
            if self.occupied[id as usize] | self.waking[id as usize] == 0 {
                let place = self.tile(id).place;
                self.tile_mut(id).ages = None;
                Arc::make_mut(&mut self.directory).remove(id, place);
            }
        }
    }

    /// Wakes the quads that a change could reach in the next pass, making their tiles if need be.
    fn wake(&mut self, id: Id, change: Change) {
        for (direction, quads) in change.reach() {
            let mut other = self.directory.around(id)[direction];
            if other == NO_TILE {
                other = self.create(self.tile(id).place.towards(direction));
            }
            if self.waking[other as usize] == 0 {
                self.awake.push(other);
            }
            self.waking[other as usize] |= quads;
        }
    }

    #[cold]
    fn create(&mut self, place: Place) -> Id {
        let id = Arc::make_mut(&mut self.directory).insert(place);
        if id as usize == self.pages.len() * PAGE_TILES {
            self.pages.push(Arc::default());
            self.occupied.extend([0; PAGE_TILES]);
            self.waking.extend([0; PAGE_TILES]);
        }
        self.near_edge |= !Rect::PLANE.encloses(place.extent());
        let (clock, decay_planes) = (self.clock, self.decay_planes);
        self.tile_mut(id).move_to(place, clock, decay_planes);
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
