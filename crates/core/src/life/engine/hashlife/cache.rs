//! Keeping the store under the memory cap: it grows while it may, and is then collected.
//!
//! The store may take three quarters of the cap. A *collection* copies the nodes that are worth
//! keeping into a new store in the last quarter, and drops the old one. Its time therefore depends
//! only on what survives, and it can be abandoned at any moment.

use std::time::Duration;

use rustc_hash::FxHashMap;
use web_time::Instant;

use super::{
    leaf::Leaf,
    store::{EMPTY, Id, Layers, Nodes, Quadrants, Queues, Store, is_leaf},
    streams::Motions,
};
use crate::{
    life::{
        EngineOptions, Error,
        engine::{monitor::Monitor, stopwatch::Stopwatch},
    },
    platform::memory,
};

/// The nodes that are added between looks at the clock. Padding a root takes fewer than this, so it
/// always finishes in one go.
const NODES_AT_A_TIME: usize = 2048;

/// A whole pattern in a store.
#[derive(Clone, Copy, Debug)]
pub struct Root {
    /// The pattern is the cells of both. Only StreamLife puts any in the second.
    pub layers: Layers,
    pub level: u8,
}

impl Root {
    pub fn in_one_layer(id: Id, level: u8) -> Self {
        Self { layers: [id, EMPTY], level }
    }

    pub fn has_two_layers(self) -> bool {
        self.layers[1] != EMPTY
    }
}

/// What one advance may use.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub options: EngineOptions,
    pub monitor: Monitor<'a>,
    pub time_limit: Option<TimeLimit<'a>>,
}

/// An advance counts as cancelled once `stopwatch` reads the `allowed` time.
#[derive(Clone, Copy)]
pub struct TimeLimit<'a> {
    pub stopwatch: &'a Stopwatch,
    pub allowed: Duration,
}

impl Limits<'_> {
    pub fn is_out_of_time(self) -> bool {
        self.time_limit.is_some_and(|limit| limit.stopwatch.elapsed() >= limit.allowed)
    }

    /// The end of the slice or of the time limit, whichever comes first.
    pub fn deadline(self) -> Option<Instant> {
        let end_of_time = self.time_limit.and_then(|limit| limit.stopwatch.reaches(limit.allowed));
        let end_of_slice = self.monitor.progress.deadline();
        [end_of_time, end_of_slice].into_iter().flatten().min()
    }

    /// The bytes that HashLife may have in all, counting those that `store` has now.
    pub fn budget(self, store: &Store) -> usize {
        self.options.budget(store.bytes())
    }

    /// The bytes to which `store` may grow.
    pub fn store_budget(self, store: &Store) -> usize {
        self.budget(store) / 4 * 3
    }

    /// The error for work that has stopped: it was cancelled, or else it ran out of memory.
    pub fn refusal(self) -> Error {
        match self.monitor.check() {
            Err(cancelled) => cancelled,
            Ok(()) => self.options.over_budget(),
        }
    }
}

/// A store, and the queues through which the calling thread adds to it.
#[derive(Debug)]
pub struct Cache {
    pub store: Store,
    pub queues: Queues,
    /// What each of StreamLife's threads knows about the store's branches.
    pub motions: Vec<Motions>,
}

impl Cache {
    pub fn new() -> Option<Self> {
        Some(Self { store: Store::new()?, queues: Queues::default(), motions: Vec::new() })
    }

    /// Calls `add` again and again until it gives a result. Between the calls the store grows if it
    /// is full, and the slice ends if that is due. So `add` must remember what it has done.
    ///
    /// `None` if the store would pass `budget` bytes, or the work is cancelled.
    pub async fn fill<T>(
        &mut self,
        budget: usize,
        monitor: Monitor<'_>,
        mut add: impl FnMut(&mut Filler) -> Option<T>,
    ) -> Option<T> {
        loop {
            let mut filler = Filler { cache: self, allowance: NODES_AT_A_TIME, ids: Vec::new() };
            if let Some(result) = add(&mut filler) {
                return Some(result);
            }
            let stopped_for_room = filler.allowance > 0;
            if stopped_for_room {
                self.store.grow(budget, monitor).await?;
            }
            monitor.yield_if_due().await.ok()?;
        }
    }

    /// Frees most of the store. It keeps the pattern at `root`, the `needed` nodes with their
    /// futures, and as many other futures as fit easily.
    ///
    /// The futures of pairs are all dropped.
    ///
    /// Gives the root's new ids. `None`, with nothing changed, if what must be kept does not fit.
    pub async fn collect(&mut self, root: Root, needed: &[Id], limits: Limits<'_>) -> Option<Root> {
        let last_quarter = limits.budget(&self.store) / 4;
        // The copier's own tables take up to as much memory again as the survivors do.
        let needed_budget = last_quarter.min(memory::room() / 2);
        let optional_budget = needed_budget.min(last_quarter / 4);

        let mut survivors = Self::new()?;
        let mut copier =
            Copier { from: self.store.nodes(), copies: FxHashMap::default(), branches: Vec::new() };
        let copy_needed = |to: &mut Filler| {
            let layers = [copier.copy(root.layers[0], to)?, copier.copy(root.layers[1], to)?];
            for &branch in needed.iter().filter(|&&id| !is_leaf(id)) {
                copier.copy_futures(branch, to)?;
            }
            Some(layers)
        };
        let layers = survivors.fill(needed_budget, limits.monitor, copy_needed).await?;

        let mut next = 0;
        let copy_optional = |to: &mut Filler| {
            while let Some(&branch) = copier.branches.get(next) {
                to.spend()?;
                copier.copy_futures(branch, to)?;
                next += 1;
            }
            Some(())
        };
        survivors.fill(optional_budget, limits.monitor, copy_optional).await;
        *self = survivors;
        Some(Root { layers, ..root })
    }
}

/// Adds nodes on one thread. Its methods give `None` when the store is full, or when it is time to
/// look at the clock.
pub struct Filler<'a> {
    cache: &'a mut Cache,
    /// The nodes that may still be added before the next look at the clock.
    allowance: usize,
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
        self.spend()?;
        let Cache { store, queues, .. } = self.cache;
        add(store.nodes(), queues, &mut self.ids)?;
        self.ids.pop()
    }

    /// Takes one node from the allowance.
    fn spend(&mut self) -> Option<()> {
        self.allowance = self.allowance.checked_sub(1)?;
        Some(())
    }
}

/// Copies nodes from an old store to a new one.
struct Copier<'a> {
    from: Nodes<'a>,
    /// The new id of each old node that has been copied.
    copies: FxHashMap<Id, Id>,
    /// The old ids of the branches copied so far.
    branches: Vec<Id>,
}

impl Copier<'_> {
    fn copy(&mut self, id: Id, to: &mut Filler) -> Option<Id> {
        if id == EMPTY {
            return Some(EMPTY);
        }
        if let Some(&copy) = self.copies.get(&id) {
            return Some(copy);
        }
        let copy = if is_leaf(id) {
            to.leaf(&self.from.leaf(id))?
        } else {
            let mut quadrants = self.from.quadrants(id);
            for quadrant in &mut quadrants {
                *quadrant = self.copy(*quadrant, to)?;
            }
            let copy = to.branch(quadrants)?;
            self.branches.push(id);
            copy
        };
        self.copies.insert(id, copy);
        Some(copy)
    }

    /// Copies a branch together with the futures that are noted for it.
    fn copy_futures(&mut self, branch: Id, to: &mut Filler) -> Option<()> {
        let copy = self.copy(branch, to)?;
        for (which, memo) in self.from.memos(branch).into_iter().enumerate() {
            let tag = memo.tag();
            if let Some(future) = memo.future(tag) {
                let future = self.copy(future, to)?;
                to.cache.store.nodes().memos(copy)[which].set(tag, future);
            }
        }
        Some(())
    }
}
