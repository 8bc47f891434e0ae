//! HashLife: a quadtree in which equal squares are stored once, each with a note of its future.
//!
//! # Method
//!
//! A *node* is a square of cells. A *leaf* holds its cells, and a *branch* holds the ids of its
//! four quadrants. Nothing travels faster than one cell a generation, so a node decides what
//! happens to its centre for a quarter of its side in generations. That later centre is the node's
//! *future*. It is found from the futures of smaller nodes, and noted so that it is never worked
//! out twice:
//!
//! ```text
//!  a node of level k     nine overlapping nodes     four nodes made of     their futures, joined:
//!  (side 2^k)            of level k-1, advanced     those futures,         the node's centre
//!  +-------+-------+     2^(k-3) generations        advanced as far again  2^(k-2) generations on
//!  |       |       |        +---+---+---+
//!  |  nw   |  ne   |        | 0 | 1 | 2 |            0 1    1 2              +---+---+
//!  +-------+-------+   ->   | 3 | 4 | 5 |     ->     3 4    4 5      ->      +---+---+
//!  |  sw   |  se   |        | 6 | 7 | 8 |            3 4    4 5              +---+---+
//!  +-------+-------+        +---+---+---+            6 7    7 8
//! ```
//!
//! For a shorter step, the second advance is shortened. For a step of half the length or less, the
//! first advance is left out, and the centres of the nine nodes are taken as they are. So any
//! number of generations takes one pass.
//!
//! # Layout
//!
//! | File           | Job                                                        |
//! |----------------|------------------------------------------------------------|
//! | `run`          | cuts an advance into steps                                 |
//! | `evolve`       | finds a future, by the recursion above                     |
//! | `streams`      | finds it faster where streams of gliders pass each other   |
//! | `method`       | chooses between those two                                  |
//! | `root`         | pads the pattern before a step, and trims it afterwards    |
//! | `leaf`, `bits` | step the smallest squares cell by cell                     |
//! | `store`        | holds the leaves in one `table` and the branches in another |
//! | `cache`        | keeps the store under the memory cap                       |
//! | `convert`      | copies a `Tree` into the store, and back out               |
//!
//! # Invariants
//!
//! - Equal squares have equal ids, and 0 is the empty square of every level.
//! - The root has the same centre as a `Tree`'s, so squares keep their alignment from step to step.
//! - Only finished futures are noted. A step can therefore stop anywhere, and start again from the
//!   root at little cost. That is how a slice ends. It is also how all threads leave the store, so
//!   that it can grow or be collected.

mod bits;
mod cache;
mod convert;
mod evolve;
mod leaf;
mod method;
mod root;
mod run;
mod store;
mod streams;
mod table;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Weak};

use fearless_simd::Level;

use self::{
    cache::{Cache, Root},
    leaf::Stepper,
    method::Choice,
    run::Run,
};
use crate::life::{Error, Rule, Tree};

pub use cache::{Limits, TimeLimit};

/// Advances trees under one rule, and remembers what it has worked out from call to call.
#[derive(Debug)]
pub struct HashLife {
    stepper: Stepper,
    cache: Option<Cache>,
    /// The tree that was last handed back, and where it is in the cache.
    latest: Option<(Weak<Tree>, Root)>,
    /// The generations in a step: a power of two.
    stride: u64,
    choice: Choice,
}

impl HashLife {
    /// `rule` must see only the nearest cells, and must be the same in every generation.
    pub fn new(rule: &Rule) -> Self {
        Self {
            stepper: Stepper::new(rule, Level::new()),
            cache: None,
            latest: None,
            stride: 1,
            choice: Choice::default(),
        }
    }

    /// The memory that the cache takes.
    pub fn bytes(&self) -> usize {
        self.cache.as_ref().map_or(0, |cache| cache.store.bytes())
    }

    /// Advances `tree` and `generation` together. On an error they are at a generation on the way.
    pub async fn advance(
        &mut self,
        tree: &mut Arc<Tree>,
        generation: &mut u64,
        generations: u64,
        limits: Limits<'_>,
    ) -> Result<(), Error> {
        let target = generation.checked_add(generations).ok_or(Error::Generations)?;
        if generations == 0 {
            return Ok(());
        }
        let (mut cache, root) = self.load(tree, limits).await.ok_or_else(|| limits.refusal())?;
        let mut run = Run {
            stepper: &self.stepper,
            cache: &mut cache,
            choice: &mut self.choice,
            limits,
            root,
            generation: *generation,
            saved_tree: tree,
            saved_generation: generation,
        };
        let reached = run.reach(target, &mut self.stride).await;
        let saved = run.save().await;
        self.latest = saved.is_ok().then(|| (Arc::downgrade(run.saved_tree), run.root));
        self.cache = Some(cache);
        limits.monitor.report(*generation);
        reached.and(saved)
    }

    /// Takes the cache out of `self`, and makes sure that `tree` is in it. `None` if there is no
    /// room for the tree, or the work is cancelled.
    async fn load(&mut self, tree: &Arc<Tree>, limits: Limits<'_>) -> Option<(Cache, Root)> {
        let latest = self.latest.take().filter(|(latest, _)| latest.as_ptr() == Arc::as_ptr(tree));
        let fits = |cache: &Cache| cache.store.bytes() <= limits.store_budget(&cache.store);
        if let Some(mut cache) = self.cache.take().filter(fits) {
            if let Some((_, root)) = latest {
                return Some((cache, root));
            }
            self.start_afresh();
            match convert::import(tree, &self.stepper, &mut cache, limits).await {
                Some(root) => return Some((cache, root)),
                None if limits.monitor.check().is_err() => {
                    self.cache = Some(cache);
                    return None;
                }
                // The old cache has no room for the tree, but an empty one may have.
                None => {}
            }
        }
        self.start_afresh();
        let mut cache = Cache::new().filter(fits)?;
        let root = convert::import(tree, &self.stepper, &mut cache, limits).await?;
        Some((cache, root))
    }

    /// Forgets how the last pattern was best run.
    fn start_afresh(&mut self) {
        self.stride = 1;
        self.choice = Choice::default();
    }
}
