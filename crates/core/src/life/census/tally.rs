//! How many there are of each species.

use std::{cmp::Reverse, sync::Arc};

use rustc_hash::FxHashMap;

use crate::life::{
    Cells,
    objects::{Part, Species},
};

/// The counts, by the code of their species.
#[derive(Clone, Debug, Default)]
pub struct Tally(FxHashMap<String, Count>);

#[derive(Clone, Debug)]
pub struct Count {
    pub species: Arc<Species>,
    pub count: u64,
}

impl Tally {
    pub fn add(&mut self, species: &Arc<Species>) {
        match self.0.get_mut(&species.code) {
            Some(known) => known.count += 1,
            None => {
                self.0.insert(species.code.clone(), Count { species: species.clone(), count: 1 });
            }
        }
    }

    pub fn add_parts<'a>(&mut self, parts: impl IntoIterator<Item = &'a Part>) {
        for part in parts {
            part.for_objects(&mut |_, species| self.add(species));
        }
    }

    /// Counts a cluster that is still changing.
    pub fn add_unresolved(&mut self, cells: &Cells) {
        self.add(&Arc::new(Species::unresolved(cells)));
    }

    /// The counts, commonest first. Equal counts are in the order of their codes.
    pub fn counts(&self) -> Vec<&Count> {
        let mut counts: Vec<_> = self.0.values().collect();
        counts.sort_by_key(|count| (Reverse(count.count), &count.species.code));
        counts
    }
}
