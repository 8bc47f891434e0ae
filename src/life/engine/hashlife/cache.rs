//! Keeping the store under the memory cap: it grows while it may, and is then collected.
//!
//! The store takes three quarters of the cap. A collection copies what is worth keeping into a new
//! store in the last quarter, so it costs what survives and can be abandoned at any moment.

use rustc_hash::FxHashMap;

use super::{
    Root,
    leaf::Leaf,
    store::{EMPTY, Id, Memo, Quadrants, Spares, Store},
};
use crate::life::{Error, Tuning, Watch};

/// What one call may use.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub tuning: Tuning,
    pub watch: &'a Watch,
}

impl Limits<'_> {
    pub fn cap(self) -> usize {
        self.tuning.max_memory_mib.saturating_mul(1 << 20)
    }

    pub fn store_budget(self) -> usize {
        self.cap() / 4 * 3
    }

    /// Why there was no room to be had.
    pub fn refusal(self) -> Error {
        self.watch.check().err().unwrap_or(Error::Memory { mib: self.tuning.max_memory_mib })
    }
}

/// A store, with the numbers that the calling thread will use in it.
#[derive(Debug)]
pub struct Cache {
    pub store: Store,
    pub spares: Spares,
}

impl Cache {
    pub fn new() -> Option<Self> {
        Some(Self { store: Store::new()?, spares: Spares::default() })
    }

    pub fn filler<'a>(&'a mut self, budget: usize, watch: &'a Watch) -> Filler<'a> {
        Filler { cache: self, budget, watch }
    }

    /// Drops all but `root`, the nodes in `needed` with their futures, and as many other futures
    /// as fit easily. Gives the new root, or `None`, with nothing changed, if they do not fit.
    pub fn collect(&mut self, root: Root, needed: &[Id], limits: Limits) -> Option<Root> {
        let mut survivors = Self::new()?;
        let mut copier = Copier {
            from: &self.store,
            to: survivors.filler(limits.cap() / 4, limits.watch),
            copies: FxHashMap::default(),
            branches: Vec::new(),
        };
        let id = copier.copy(root.id)?;
        needed.iter().try_for_each(|&id| copier.copy_futures(id))?;
        copier.to.budget /= 4;
        let mut next = 0;
        while copier.branches.get(next).copied().is_some_and(|id| copier.copy_futures(id).is_some())
        {
            next += 1;
        }
        *self = survivors;
        Some(Root { id, ..root })
    }
}

/// Adds nodes on one thread, growing the store within a budget. Its methods give `None` when the
/// budget is spent or the watch cancelled.
pub struct Filler<'a> {
    cache: &'a mut Cache,
    budget: usize,
    watch: &'a Watch,
}

impl Filler<'_> {
    pub fn leaf(&mut self, leaf: &Leaf) -> Option<Id> {
        self.add(|store, spares| store.add_leaf(leaf, spares))
    }

    pub fn branch(&mut self, quadrants: Quadrants) -> Option<Id> {
        self.add(|store, spares| store.add_branch(quadrants, spares))
    }

    fn add(&mut self, add: impl Fn(&Store, &mut Spares) -> Option<Id>) -> Option<Id> {
        self.watch.check().ok()?;
        let Cache { store, spares } = self.cache;
        add(store, spares).or_else(|| {
            store.grow(self.budget, self.watch)?;
            add(store, spares)
        })
    }
}

struct Copier<'a> {
    from: &'a Store,
    to: Filler<'a>,
    copies: FxHashMap<Id, Id>,
    /// The old ids of the branches copied so far.
    branches: Vec<Id>,
}

impl Copier<'_> {
    fn copy(&mut self, id: Id) -> Option<Id> {
        if id == EMPTY {
            return Some(EMPTY);
        }
        if let Some(&copy) = self.copies.get(&id) {
            return Some(copy);
        }
        let copy = if Store::is_leaf(id) {
            self.to.leaf(&self.from.leaf(id))?
        } else {
            let mut quadrants = self.from.quadrants(id);
            for quadrant in &mut quadrants {
                *quadrant = self.copy(*quadrant)?;
            }
            self.branches.push(id);
            self.to.branch(quadrants)?
        };
        self.copies.insert(id, copy);
        Some(copy)
    }

    fn copy_futures(&mut self, branch: Id) -> Option<()> {
        let copy = self.copy(branch)?;
        for (which, (tag, future)) in self.from.memos(branch).map(Memo::get).into_iter().enumerate()
        {
            if tag != 0 && future != Memo::STARTED {
                let future = self.copy(future)?;
                self.to.cache.store.memos(copy)[which].set(tag, future);
            }
        }
        Some(())
    }
}
