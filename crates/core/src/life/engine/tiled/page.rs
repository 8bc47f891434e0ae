//! Tiles are kept in pages. Clones of a plane share each page until one of them changes it.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{
    place::{HEIGHT, WIDTH},
    quads::QUADS,
    tile::Tile,
};
use crate::life::engine::{Summary, planes::Vector};

/// The tiles in a page. The whole page, 17 KB, is copied when one shared tile changes.
pub const PAGE_TILES: usize = 8;
/// A page remembers the populations of squares of side `2^BLOCK_SCALE`.
pub const BLOCK_SCALE: u32 = 4;

/// The population of each such square of a tile, row by row.
pub type Blocks = [[u16; WIDTH >> BLOCK_SCALE]; HEIGHT >> BLOCK_SCALE];

#[derive(Clone, Copy, Debug, Default)]
pub struct PageSummary {
    pub cells: Summary,
    /// The cells that are alive in this phase and not in the other.
    pub births: u64,
}

/// Some tiles, with their populations in each phase. Those are counted when they are first asked
/// for, and forgotten when a tile changes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Page {
    pub tiles: [Tile; PAGE_TILES],
    #[serde(skip)]
    pub summaries: [OnceLock<PageSummary>; 2],
    #[serde(skip)]
    pub blocks: [OnceLock<Box<[Blocks; PAGE_TILES]>>; 2],
}

impl Page {
    pub fn new(decay_planes: usize) -> Arc<Self> {
        let mut page = Arc::<Self>::default();
        for tile in Self::edit(&mut page) {
            tile.decay = vec![Vector::ZERO; QUADS * decay_planes].into();
        }
        page
    }

    /// Gives the tiles for changing. They are copied first if a clone shares them.
    #[inline]
    pub fn edit(page: &mut Arc<Self>) -> &mut [Tile; PAGE_TILES] {
        let page = Arc::make_mut(page);
        for phase in 0..2 {
            page.summaries[phase].take();
            page.blocks[phase].take();
        }
        &mut page.tiles
    }
}
