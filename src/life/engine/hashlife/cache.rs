//! Keeping the store under the memory cap: it grows while it may, and is then collected.
//!
//! The store takes three quarters of the cap. A collection copies what is worth keeping into a new
//! store in the last quarter, so it costs what survives and can be abandoned at any moment.

use web_time::Instant;

use rustc_hash::FxHashMap;

use super::{
    leaf::Leaf,
    store::{EMPTY, Id, Nodes, Quadrants, Queues, Store, is_leaf},
};
use crate::life::{EngineOptions, Error, Progress};

/// A whole pattern in a store.
#[derive(Clone, Copy, Debug)]
pub struct Root {
    pub id: Id,
    pub level: u8,
}

/// What one call may use.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub options: EngineOptions,
    pub progress: &'a Progress,
    /// Passing it counts as a cancellation.
    pub deadline: Option<Instant>,
}

impl Limits<'_> {
    pub fn check(self) -> Result<(), Error> {
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if late { Err(Error::Cancelled) } else { self.progress.check() }
    }

    pub fn cap(self) -> usize {
        self.options.max_memory_mib.saturating_mul(1 << 20)
    }

    pub fn store_budget(self) -> usize {
        self.cap() / 4 * 3
    }

    /// Why there was no room to be had.
    pub fn refusal(self) -> Error {
        self.progress.check().err().unwrap_or(Error::Memory { mib: self.options.max_memory_mib })
    }
}

/// A store, with the calling thread's way into it.
#[derive(Debug)]
pub struct Cache {
    pub store: Store,
    pub queues: Queues,
}

impl Cache {
    pub fn new() -> Option<Self> {
        Some(Self { store: Store::new()?, queues: Queues::default() })
    }

    pub fn filler<'a>(&'a mut self, budget: usize, progress: &'a Progress) -> Filler<'a> {
        Filler { cache: self, budget, progress, ids: Vec::new() }
    }

    /// Drops all but `root`, the nodes in `needed` with their futures, and as many other futures
    /// as fit easily. Gives the new root, or `None`, with nothing changed, if they do not fit.
    pub fn collect(&mut self, root: Root, needed: &[Id], limits: Limits) -> Option<Root> {
        let mut survivors = Self::new()?;
        let mut copier = Copier {
            from: self.store.nodes(),
            to: survivors.filler(limits.cap() / 4, limits.progress),
            copies: FxHashMap::default(),
            branches: Vec::new(),
        };
        let id = copier.copy(root.id)?;
        needed.iter().filter(|&&id| !is_leaf(id)).try_for_each(|&id| copier.copy_futures(id))?;
        copier.to.budget /= 4;
        for next in 0.. {
            let branch = copier.branches.get(next).copied();
            if branch.and_then(|id| copier.copy_futures(id)).is_none() {
                break;
            }
        }
        *self = survivors;
        Some(Root { id, ..root })
    }
}

/// Adds nodes on one thread, growing the store within a budget. Its methods give `None` when the
/// budget is spent or the progress cancelled.
pub struct Filler<'a> {
    cache: &'a mut Cache,
    budget: usize,
    progress: &'a Progress,
    ids: Vec<Id>,
}

impl Filler<'_> {
    pub fn leaf(&mut self, leaf: &Leaf) -> Option<Id> {
        self.add(|nodes, queues, ids| {
            queues.push_leaf(*leaf);
            nodes.add_leaves(queues, ids)
        })
    }

    pub fn branch(&mut self, quadrants: Quadrants) -> Option<Id> {
        self.add(|nodes, queues, ids| {
            queues.push_branches([quadrants]);
            nodes.add_branches(queues, ids)
        })
    }

    fn add(&mut self, add: impl Fn(Nodes, &mut Queues, &mut Vec<Id>) -> Option<()>) -> Option<Id> {
        self.progress.check().ok()?;
        let Cache { store, queues } = self.cache;
        add(store.nodes(), queues, &mut self.ids).or_else(|| {
            store.grow(self.budget, self.progress)?;
            add(store.nodes(), queues, &mut self.ids)
        })?;
        self.ids.pop()
    }
}

struct Copier<'a> {
    from: Nodes<'a>,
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
        let copy = if is_leaf(id) {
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
        for (which, memo) in self.from.memos(branch).into_iter().enumerate() {
            let (tag, _) = memo.get();
            if let Some(future) = memo.future(tag) {
                let future = self.copy(future)?;
                self.to.cache.store.nodes().memos(copy)[which].set(tag, future);
            }
        }
        Some(())
    }
}
