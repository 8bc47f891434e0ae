//! What a search has to show.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::question::{Prefer, Question};
use crate::life::{Cells, Pattern};

/// A pattern that answers a question. The ordinary engine has run it and agrees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Find {
    pub cells: Cells,
    /// After this many generations it has become the target, or has returned.
    pub generations: u32,
}

impl Find {
    /// The cells, with the rule and the board of the question that they answer.
    pub fn pattern(&self, question: &Question) -> Pattern {
        let rule = Some(question.rule.clone());
        Pattern { rule, topology: Some(question.topology), ..self.cells.clone().into() }
    }
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// It can go on.
    #[default]
    Unfinished,
    /// It has as many finds as were wanted. There may be more.
    Enough,
    /// It is proved that there are no other finds, or with a preference no better ones.
    Proved,
    /// It has tried all that it knows, which proves nothing. Three gliders can meet in endless ways.
    GaveUp,
    /// It has stopped at the memory cap, which proves nothing.
    OutOfMemory,
}

/// The finds so far, best first.
pub struct Finds {
    prefer: Prefer,
    wanted: usize,
    pub list: Vec<Find>,
    /// The [identity](super::running::identity) of each find in `list`.
    identities: Vec<Cells>,
    /// The cost of the best find that each identity has had.
    costs: FxHashMap<Cells, i64>,
    /// The memory that the cells of all those identities take.
    identity_bytes: usize,
}

impl Finds {
    pub fn new(prefer: Prefer, wanted: usize) -> Self {
        Self {
            prefer,
            wanted,
            list: Vec::new(),
            identities: Vec::new(),
            costs: FxHashMap::default(),
            identity_bytes: 0,
        }
    }

    pub fn is_full(&self) -> bool {
        self.list.len() >= self.wanted
    }

    /// Roughly the memory that the finds take. Each has its cells, and its identity in two places.
    pub fn bytes(&self) -> usize {
        3 * self.identity_bytes
    }

    /// Keeps `find`, unless it is known already or the list is full of better ones. Returns false
    /// if it was known.
    pub fn add(&mut self, find: Find, identity: Cells) -> bool {
        let cost = self.cost(&find);
        if let Some(&old_cost) = self.costs.get(&identity) {
            if old_cost <= cost {
                return false;
            }
            // An oscillator has come up again, in a better phase.
            if let Some(place) = self.identities.iter().position(|it| *it == identity) {
                self.list.remove(place);
                self.identities.remove(place);
            }
        }
        self.identity_bytes += size_of::<Cells>() + size_of_val(identity.strips());
        self.costs.insert(identity.clone(), cost);
        let place = self.list.partition_point(|other| self.cost(other) <= cost);
        self.list.insert(place, find);
        self.identities.insert(place, identity);
        self.list.truncate(self.wanted);
        self.identities.truncate(self.wanted);
        true
    }

    /// A better find costs less.
    fn cost(&self, find: &Find) -> i64 {
        let population = find.cells.population() as i64;
        match self.prefer {
            Prefer::Any => 0,
            Prefer::Fewest => population,
            Prefer::Most => -population,
        }
    }
}
