//! How many there are of each species.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::life::objects::{Part, Species};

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
        parts.into_iter().for_each(|part| part.for_objects(&mut |_, species| self.add(species)));
    }

    /// Commonest first, and then by code.
    pub fn counts(&self) -> Vec<&Count> {
        let mut counts: Vec<_> = self.0.values().collect();
        counts.sort_by_key(|count| (std::cmp::Reverse(count.count), &count.species.code));
        counts
    }
}
