//! Keeping the store under the memory cap: it grows while it may, and is then collected.
//!
//! The store takes three quarters of the cap. A collection copies what is worth keeping into a new
//! store in the last quarter, so it costs what survives and can be abandoned at any moment.

use std::time::Duration;

use rustc_hash::FxHashMap;
use web_time::Instant;

use super::{
    leaf::Leaf,
    store::{EMPTY, Id, Nodes, Quadrants, Queues, Store, is_leaf},
};
use crate::life::{
    EngineOptions, Error,
    engine::{monitor::Monitor, stopwatch::Stopwatch},
};

/// The nodes added between looks at the clock. It is more than padding a root can take.
const NODES_AT_A_TIME: usize = 2048;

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
    pub monitor: Monitor<'a>,
    /// When this stopwatch reads this much, the call counts as cancelled.
    pub time: Option<(&'a Stopwatch, Duration)>,
}

impl Limits<'_> {
    pub fn is_out_of_time(self) -> bool {
        self.time.is_some_and(|(stopwatch, allowed)| stopwatch.elapsed() >= allowed)
    }

    /// The end of the slice or of the time, whichever comes first.
    pub fn deadline(self) -> Option<Instant> {
        let end = self.time.and_then(|(stopwatch, allowed)| stopwatch.reaches(allowed));
        end.into_iter().chain(self.monitor.progress.deadline()).min()
    }

    pub fn cap(self) -> usize {
        self.options.max_bytes()
    }

    pub fn store_budget(self) -> usize {
        self.cap() / 4 * 3
    }

    /// Why there was no room to be had.
    pub fn refusal(self) -> Error {
        self.monitor.check().err().unwrap_or(Error::Memory { mib: self.options.max_memory_mib })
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

    /// Calls `add` until it gives a result, growing the store and ending slices in between. So
    /// `add` must remember what it has done. `None` if `budget` is spent or the work cancelled.
    pub async fn fill<T>(
        &mut self,
        budget: usize,
        monitor: Monitor<'_>,
        mut add: impl FnMut(&mut Filler) -> Option<T>,
    ) -> Option<T> {
        loop {
            let mut filler = Filler { cache: self, left: NODES_AT_A_TIME, ids: Vec::new() };
            if let Some(result) = add(&mut filler) {
                return Some(result);
            }
            if filler.left > 0 {
                self.store.grow(budget, monitor).await?;
            }
            monitor.yield_if_due().await.ok()?;
        }
    }

    /// Drops all but `root`, the nodes in `needed` with their futures, and as many other futures
    /// as fit easily. Gives the new root, or `None`, with nothing changed, if they do not fit.
    pub async fn collect(&mut self, root: Root, needed: &[Id], limits: Limits<'_>) -> Option<Root> {
        let (mut survivors, budget) = (Self::new()?, limits.cap() / 4);
        let mut copier =
            Copier { from: self.store.nodes(), copies: FxHashMap::default(), branches: Vec::new() };
        let copy_needed = |to: &mut Filler| {
            let id = copier.copy(root.id, to)?;
            let mut branches = needed.iter().filter(|&&id| !is_leaf(id));
            branches.try_for_each(|&id| copier.copy_futures(id, to)).map(|()| id)
        };
        let id = survivors.fill(budget, limits.monitor, copy_needed).await?;
        let mut next = 0;
        let copy_others = |to: &mut Filler| {
            while let Some(&branch) = copier.branches.get(next) {
                to.spend()?;
                copier.copy_futures(branch, to)?;
                next += 1;
            }
            Some(())
        };
        survivors.fill(budget / 4, limits.monitor, copy_others).await;
        *self = survivors;
        Some(Root { id, ..root })
    }
}

/// Adds nodes on one thread. Its methods give `None` when the store is full, or when it is time to
/// look at the clock.
pub struct Filler<'a> {
    cache: &'a mut Cache,
    left: usize,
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
        let Cache { store, queues } = self.cache;
        add(store.nodes(), queues, &mut self.ids)?;
        self.ids.pop()
    }

    fn spend(&mut self) -> Option<()> {
        self.left = self.left.checked_sub(1)?;
        Some(())
    }
}

struct Copier<'a> {
    from: Nodes<'a>,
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

    fn copy_futures(&mut self, branch: Id, to: &mut Filler) -> Option<()> {
        let copy = self.copy(branch, to)?;
        for (which, memo) in self.from.memos(branch).into_iter().enumerate() {
            let (tag, _) = memo.get();
            if let Some(future) = memo.future(tag) {
                let future = self.copy(future, to)?;
                to.cache.store.nodes().memos(copy)[which].set(tag, future);
            }
        }
        Some(())
    }
}
