//! Which tiles exist, and which are next to which.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::place::Place;

/// A tile's position in the pages.
pub type Id = u32;

/// The empty tile that stands for every tile that does not exist.
pub const NO_TILE: Id = 0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Directory {
    ids: FxHashMap<Place, Id>,
    /// The three by three tiles around each, row by row.
    around: Vec<[Id; 9]>,
    /// The ids of removed tiles, which can be used again.
    free: Vec<Id>,
}

impl Default for Directory {
    fn default() -> Self {
        Self { ids: FxHashMap::default(), around: vec![[NO_TILE; 9]], free: Vec::new() }
    }
}

impl Directory {
    /// The memory that the directory takes for each tile, if its tables are half full.
    pub const BYTES_PER_TILE: usize = 2 * (size_of::<(Place, Id)>() + size_of::<[Id; 9]>());

    pub fn tiles(&self) -> usize {
        self.ids.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Place, Id)> {
        self.ids.iter().map(|(&place, &id)| (place, id))
    }

    /// The tile at `place`, or [`NO_TILE`].
    pub fn find(&self, place: Place) -> Id {
        self.ids.get(&place).copied().unwrap_or(NO_TILE)
    }

    #[inline(always)]
    pub fn around(&self, id: Id) -> &[Id; 9] {
        &self.around[id as usize]
    }

    /// Adds a tile at a place that has none. It gets a freed id if there is one, or else a new one.
    pub fn insert(&mut self, place: Place) -> Id {
        let id = self.free.pop().unwrap_or_else(|| {
            self.around.push([NO_TILE; 9]);
            (self.around.len() - 1) as Id
        });
        self.ids.insert(place, id);
        self.around[id as usize] =
            std::array::from_fn(|direction| self.find(place.towards(direction)));
        self.link_neighbours(id, id);
        id
    }

    pub fn remove(&mut self, id: Id, place: Place) {
        self.ids.remove(&place);
        self.link_neighbours(id, NO_TILE);
        self.free.push(id);
    }

    /// Tells the neighbours of tile `id` that its place now holds `occupant`.
    fn link_neighbours(&mut self, id: Id, occupant: Id) {
        for (direction, other) in self.around[id as usize].into_iter().enumerate() {
            if other != NO_TILE {
                let opposite = 8 - direction;
                self.around[other as usize][opposite] = occupant;
            }
        }
    }
}
