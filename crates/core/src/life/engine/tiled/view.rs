//! The plane as the workers see it while they step.

use std::sync::Arc;

use super::{
    directory::{Directory, Id},
    page::{PAGE_TILES, Page},
    quads::Quads,
    tile::Tile,
};

/// The parts of a [`Tiled`](super::Tiled) that workers read. Its fields have the same meanings
/// here.
pub struct View<'a> {
    pub pages: &'a [Arc<Page>],
    pub directory: &'a Directory,
    pub occupied: &'a [Quads],
    pub waking: &'a [Quads],
    pub clock: u64,
    pub decay_planes: usize,
}

impl View<'_> {
    #[inline(always)]
    pub fn tile(&self, id: Id) -> &Tile {
        &self.pages[id as usize / PAGE_TILES].tiles[id as usize % PAGE_TILES]
    }
}
