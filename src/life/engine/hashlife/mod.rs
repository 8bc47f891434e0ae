//! HashLife: a quadtree whose equal squares are stored once, each with a note of its future.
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
//! A shorter step takes the nine centres as they are, or shortens the second half, so any number
//! of generations takes one pass.
//!
//! Layout: `leaf` steps the smallest squares, `evolve` is the recursion, `store` holds the nodes
//! in two of `table`, `cache` keeps them under the cap, and `convert` exchanges them with a `Tree`.
//!
//! Invariants:
//! - Equal squares have equal ids, and 0 is the empty square of every level.
//! - The root is centred where a `Tree`'s is, so squares keep their alignment from step to step.
//! - Only finished futures are noted. A step can therefore stop anywhere and start again from the
//!   root at little cost, which is how the store gets to grow or be collected with no thread in it.

mod cache;
mod convert;
mod evolve;
mod leaf;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod words;

use std::{
    sync::{Arc, Weak, atomic::AtomicBool},
    thread,
};

use cache::{Cache, Limits};
use evolve::{BASE_LEVEL, Step, Worker};
use leaf::Stepper;
use store::{EMPTY, Id, Spares};

use crate::life::{Error, Rule, Tree, Tuning, Watch};

/// A long advance is cut into about this many steps, to show progress and to have some to keep.
const STEPS: u64 = 32;
/// A step that works out fewer futures than this is not worth cutting.
const QUICK_STEP: u64 = 50_000;
/// Other threads join a step once it has worked out this many futures.
const SOLO_FUTURES: u64 = 2_000;
/// The longest step. Its root's level keeps every shift within 64 bits.
const MAX_STRIDE: u64 = 1 << 62;
/// After a cancellation, progress is kept if its tree has at most this many nodes.
const NODES_AFTER_CANCEL: usize = 300_000;

/// Advances trees under one rule, and remembers what it has worked out from call to call.
#[derive(Debug)]
pub struct HashLife {
    stepper: Stepper,
    cache: Option<Cache>,
    /// The tree that was last handed back, and where it is in the cache.
    latest: Option<(Weak<Tree>, Root)>,
    /// The generations in a step: a power of two.
    stride: u64,
}

/// A whole pattern in the store.
#[derive(Clone, Copy, Debug)]
struct Root {
    id: Id,
    level: u8,
}

impl HashLife {
    /// `rule` has two states.
    pub fn new(rule: Rule) -> Self {
        Self { stepper: Stepper::new(rule), cache: None, latest: None, stride: 1 }
    }

    /// Advances `tree` and `generation` together. On an error they are at a generation on the way.
    pub fn advance(
        &mut self,
        tree: &mut Arc<Tree>,
        generation: &mut u64,
        generations: u64,
        tuning: Tuning,
        watch: &Watch,
    ) -> Result<(), Error> {
        let target = generation.checked_add(generations).ok_or(Error::Generations)?;
        if generations == 0 {
            return Ok(());
        }
        let limits = Limits { tuning, watch };
        let (mut cache, root) = self.load(tree, limits).ok_or_else(|| limits.refusal())?;
        let mut run = Run {
            stepper: &self.stepper,
            cache: &mut cache,
            limits,
            root,
            generation: *generation,
            saved: (tree, generation),
        };
        let outcome = run.reach(target, &mut self.stride);
        let outcome = outcome.and(run.save());
        self.latest = run.is_saved().then(|| (Arc::downgrade(run.saved.0), run.root));
        watch.report(*generation);
        self.cache = Some(cache);
        outcome
    }

    /// Takes the cache, with `tree` in it.
    fn load(&mut self, tree: &Arc<Tree>, limits: Limits) -> Option<(Cache, Root)> {
        let latest = self.latest.take().filter(|(latest, _)| latest.as_ptr() == Arc::as_ptr(tree));
        let cache = self.cache.take().filter(|cache| cache.store.bytes() <= limits.store_budget());
        let import = |mut cache: Cache| {
            let root =
                convert::import(tree, &mut cache.filler(limits.store_budget(), limits.watch))?;
            Some((cache, root))
        };
        match (cache, latest) {
            (Some(cache), Some((_, root))) => Some((cache, root)),
            (cache, _) => {
                self.stride = 1;
                cache.and_then(import).or_else(|| import(Cache::new()?))
            }
        }
    }
}

/// One call's work. `root` is always the pattern at `generation`.
struct Run<'a> {
    stepper: &'a Stepper,
    cache: &'a mut Cache,
    limits: Limits<'a>,
    root: Root,
    generation: u64,
    /// The caller's tree and generation, which may lag behind.
    saved: (&'a mut Arc<Tree>, &'a mut u64),
}

impl Run<'_> {
    fn reach(&mut self, target: u64, stride: &mut u64) -> Result<(), Error> {
        let start = self.generation;
        let mut longest = MAX_STRIDE;
        *stride = ((target - start) / STEPS).next_power_of_two().max(*stride);
        while self.generation < target {
            let mut generations = (target - self.generation).min(*stride);
            if generations > Step::MAX_UNEVEN {
                generations = 1 << generations.ilog2();
            }
            let bytes = self.cache.store.bytes();
            match self.step(generations) {
                Ok(futures) => {
                    self.limits.watch.report(self.generation);
                    // A tree takes more room than its nodes do here, so it is saved while it fits.
                    let now = self.cache.store.bytes();
                    if now != bytes && now.max(bytes) > self.limits.cap() / 64 {
                        self.save()?;
                    }
                    // Steps that start on a multiple of their length meet the same nodes again.
                    let aligned = (self.generation - start).is_multiple_of(2 * *stride);
                    if futures < QUICK_STEP && aligned && *stride < longest {
                        *stride *= 2;
                    }
                }
                // Shorter steps need less memory, and get closer to the edge.
                Err(Error::Memory { .. } | Error::Coordinates) if generations > 1 => {
                    longest = generations.next_power_of_two() / 2;
                    *stride = longest;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Advances the root, and gives the number of futures that this thread worked out.
    fn step(&mut self, generations: u64) -> Result<u64, Error> {
        // The pattern and all that it can reach must lie in the centre of the padded root.
        let level = (self.root.level + 2).max(generations.next_power_of_two().ilog2() as u8 + 3);
        let step = Step { level, generations };
        let mut futures = 0;
        let future = loop {
            match self.attempt(step, &mut futures) {
                Ok(future) => break future,
                Err(unfinished) => {
                    self.make_room(&unfinished).ok_or_else(|| self.limits.refusal())?
                }
            }
        };
        if !self.is_on_plane(future) {
            return Err(Error::Coordinates);
        }
        self.root = future;
        self.generation += generations;
        Ok(futures)
    }

    /// The next root, or the nodes that were in use when the work had to stop.
    fn attempt(&mut self, step: Step, futures: &mut u64) -> Result<Root, Vec<Id>> {
        let node = self.padded(step.level).ok_or_else(Vec::new)?;
        let Cache { store, spares } = self.cache;
        let (store, stop) = (&*store, &AtomicBool::new(false));
        let (stepper, Limits { tuning, watch }) = (self.stepper, self.limits);
        let work = |spares: &mut Spares, allowance| {
            let unfinished = Vec::new();
            let mut worker = Worker { store, stepper, watch, stop, spares, allowance, unfinished };
            (worker.future(node, step), worker.unfinished, allowance - worker.allowance)
        };
        let (helpers, allowance) = if *futures < SOLO_FUTURES {
            (0, SOLO_FUTURES)
        } else {
            (tuning.threads.saturating_sub(1), u64::MAX)
        };
        let (future, unfinished) = thread::scope(|scope| {
            let help = || work(&mut Spares::default(), allowance);
            // A thread that the system refuses is one helper fewer.
            let helpers: Vec<_> = (0..helpers)
                .flat_map(|_| thread::Builder::new().spawn_scoped(scope, help))
                .collect();
            let (mut future, mut unfinished, worked_out) = work(spares, allowance);
            *futures += worked_out;
            for helper in helpers {
                let (theirs, nodes, _) = helper.join().expect("a worker does not panic");
                future = future.or(theirs);
                unfinished.extend(nodes);
            }
            (future, unfinished)
        });
        let future = future.and_then(|id| self.trimmed(Root { id, level: step.level - 1 }));
        future.ok_or(unfinished)
    }

    fn make_room(&mut self, unfinished: &[Id]) -> Option<()> {
        let Limits { watch, .. } = self.limits;
        watch.check().ok()?;
        if self.cache.store.grow(self.limits.store_budget(), watch).is_none() {
            self.root = self.cache.collect(self.root, unfinished, self.limits)?;
        }
        Some(())
    }

    /// The root in the middle of a node of `level`.
    fn padded(&mut self, level: u8) -> Option<Id> {
        let Cache { store, spares } = self.cache;
        let mut quadrants = store.quadrants(self.root.id);
        for _ in self.root.level..level {
            let [nw, ne, sw, se] = quadrants;
            let wider = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
            quadrants = store.add_branches(&wider, spares)?;
        }
        store.add_branch(quadrants, spares)
    }

    /// The same pattern in the smallest root.
    fn trimmed(&mut self, Root { id, mut level }: Root) -> Option<Root> {
        let Cache { store, spares } = self.cache;
        let mut quadrants = store.quadrants(id);
        while level > BASE_LEVEL {
            let mut parts = quadrants.map(|id| store.quadrants(id));
            let centre = [0, 1, 2, 3].map(|i| std::mem::take(&mut parts[i][3 - i]));
            if parts != [[EMPTY; 4]; 4] {
                break;
            }
            (quadrants, level) = (centre, level - 1);
        }
        Some(Root { id: store.add_branch(quadrants, spares)?, level })
    }

    fn is_on_plane(&self, root: Root) -> bool {
        // The largest tree overhangs the plane by a row, so only its bounds can tell.
        root.level < Tree::MAX_LEVEL || !matches!(self.tree(root), Some(Err(_)))
    }

    fn is_saved(&self) -> bool {
        *self.saved.1 == self.generation
    }

    /// Hands the pattern to the caller.
    fn save(&mut self) -> Result<(), Error> {
        if self.is_saved() {
            return Ok(());
        }
        let tree = self.tree(self.root).or_else(|| {
            self.root = self.cache.collect(self.root, &[], self.limits)?;
            self.tree(self.root)
        });
        *self.saved.0 = Arc::new(tree.ok_or_else(|| self.limits.refusal())??);
        *self.saved.1 = self.generation;
        Ok(())
    }

    /// `None` if it does not fit beside the store, or would hold up a cancellation.
    fn tree(&self, root: Root) -> Option<Result<Tree, Error>> {
        // While it is built, a tree's nodes also sit in hash maps.
        let room =
            self.limits.cap().saturating_sub(self.cache.store.bytes()) / (2 * Tree::NODE_BYTES);
        let may_hold = |nodes| {
            nodes <= room && (nodes <= NODES_AFTER_CANCEL || self.limits.watch.check().is_ok())
        };
        let (builder, id) = convert::export(&self.cache.store, root, may_hold)?;
        Some(builder.finish(id, root.level))
    }
}
