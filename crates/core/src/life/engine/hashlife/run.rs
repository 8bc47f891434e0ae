//! One advance: cutting it into steps, sharing them out, and making room when the store fills.

use std::{
    iter,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use web_time::Instant;

use super::{
    cache::{Cache, Filler, Limits, Root},
    convert,
    evolve::{Effort, Step, Task, Worker},
    leaf::Stepper,
    store::{EMPTY, Id, Queues},
};
use crate::life::{Error, Tree, TreeBuilder, engine::threads};

/// A long advance is cut into about this many steps, to show progress and to have some to keep. A
/// small pattern works up to them, since a few thousand generations may be all that it can manage.
const STEPS: u64 = 32;
/// A step of fewer futures, some 20 ms' worth, is too quick to be worth showing.
const QUICK_STEP: u64 = 50_000;
/// The longest step. Its root's level keeps every shift within 64 bits.
const MAX_STRIDE: u64 = 1 << 62;
/// Other threads join a step once it has run this long, so that small ones do not pay for them.
const SOLO_TIME: Duration = Duration::from_micros(500);
/// Most levels of most patterns offer between 4 and 25 unknown nodes at a time.
const MAX_THREADS: usize = 8;

/// One call's work. `root` is always the pattern at `generation`; the caller's may lag behind.
pub struct Run<'a> {
    pub stepper: &'a Stepper,
    pub cache: &'a mut Cache,
    pub limits: Limits<'a>,
    pub root: Root,
    pub generation: u64,
    pub saved_tree: &'a mut Arc<Tree>,
    pub saved_generation: &'a mut u64,
}

/// What a step took.
#[derive(Default)]
struct Cost {
    effort: Effort,
    filled_store: bool,
}

impl Run<'_> {
    /// Steps to `target`, and leaves in `stride` the length of step that suits the pattern.
    pub async fn reach(&mut self, target: u64, stride: &mut u64) -> Result<(), Error> {
        let start = self.generation;
        let mut longest = MAX_STRIDE;
        let usual = ((target - start) / STEPS).next_power_of_two();
        *stride = usual.min(1 << self.root.level).max(*stride);
        while self.generation < target {
            let mut generations = (target - self.generation).min(*stride);
            if generations > Step::MAX_UNEVEN {
                generations = 1 << generations.ilog2();
            }
            let Cost { effort, filled_store } = match self.step(generations).await {
                // Shorter steps need less memory, and get closer to the edge.
                Err(error @ (Error::Memory { .. } | Error::Coordinates)) if generations > 1 => {
                    longest = generations.next_power_of_two() / 2;
                    *stride = if error == Error::Coordinates { longest } else { 1 };
                    continue;
                }
                outcome => outcome?,
            };
            self.limits.monitor.report(self.generation);
            // A tree takes far more room than its nodes do here, so it is saved while it still
            // fits.
            if filled_store && self.cache.store.bytes() > self.limits.cap() / 64 {
                self.save().await?;
            }
            let done = self.generation - start;
            let too_short = effort.all < QUICK_STEP
                || effort.shorter > effort.all / 4
                || *stride < usual.min(done / 2);
            // Steps that start on a multiple of their length meet the same nodes again.
            if too_short && done.is_multiple_of(2 * *stride) && *stride < longest {
                *stride *= 2;
            }
        }
        Ok(())
    }

    async fn step(&mut self, generations: u64) -> Result<Cost, Error> {
        // The pattern and all that it can reach must lie in the centre of the padded root.
        let level = (self.root.level + 2).max(generations.next_power_of_two().ilog2() as u8 + 3);
        let step = Step { level, generations };
        let help_from = Instant::now() + SOLO_TIME;
        let mut cost = Cost::default();
        let future = loop {
            self.limits.monitor.yield_if_due().await?;
            if self.limits.is_out_of_time() {
                return Err(Error::Cancelled);
            }
            match self.attempt(step, help_from, &mut cost.effort).await {
                Ok(future) => break future,
                Err(in_use) if self.cache.store.is_full() => {
                    self.make_room(&in_use).await.ok_or_else(|| self.limits.refusal())?;
                    cost.filled_store = true;
                }
                Err(_) => {}
            }
        };
        if !self.is_on_plane(future).await {
            return Err(Error::Coordinates);
        }
        self.root = future;
        self.generation += generations;
        Ok(cost)
    }

    /// The next root, or the nodes that were in use when the work had to stop.
    async fn attempt(
        &mut self,
        step: Step,
        help_from: Instant,
        effort: &mut Effort,
    ) -> Result<Root, Vec<Id>> {
        let node = self.padded(step.level).await.ok_or_else(Vec::new)?;
        let Cache { store, queues } = self.cache;
        let Limits { options, monitor, .. } = self.limits;
        let mut deadline = self.limits.deadline();
        let mut threads = options.threads.clamp(1, MAX_THREADS);
        if threads > 1 && Instant::now() < help_from {
            (threads, deadline) = (1, Some(help_from));
        }
        let over = AtomicBool::new(false);
        let task = Task { nodes: store.nodes(), stepper: self.stepper, monitor, deadline, over };
        let mut others: Vec<Queues> = (1..threads).map(|_| Queues::default()).collect();
        let mut workers: Vec<_> = iter::once(queues)
            .chain(&mut others)
            .map(|queues| Worker::new(&task, queues))
            .collect();
        threads::within(threads, |threads| {
            threads::for_each(threads, &mut workers, |_, worker| worker.work_on(node, step));
        });
        let mut in_use = Vec::new();
        for worker in workers {
            effort.all += worker.effort.all;
            effort.shorter += worker.effort.shorter;
            in_use.extend(worker.stack);
        }
        let Some(id) = step.known_future(task.nodes, node) else { return Err(in_use) };
        self.trimmed(Root { id, level: step.level - 1 }).await.ok_or(in_use)
    }

    async fn make_room(&mut self, in_use: &[Id]) -> Option<()> {
        if self.cache.store.grow(self.limits.store_budget(), self.limits.monitor).await.is_none() {
            self.limits.monitor.check().ok()?;
            self.root = self.cache.collect(self.root, in_use, self.limits).await?;
        }
        Some(())
    }

    /// The root in the middle of a node of `level`.
    async fn padded(&mut self, level: u8) -> Option<Id> {
        let (levels, centre) =
            (self.root.level..level, self.cache.store.nodes().quadrants(self.root.id));
        let add = |filler: &mut Filler| {
            let mut quadrants = centre;
            for _ in levels.clone() {
                let [nw, ne, sw, se] = quadrants;
                let wider = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
                for (quadrant, wider) in quadrants.iter_mut().zip(wider) {
                    *quadrant = filler.branch(wider)?;
                }
            }
            filler.branch(quadrants)
        };
        self.cache.fill(self.limits.store_budget(), self.limits.monitor, add).await
    }

    /// The same pattern in the smallest root.
    async fn trimmed(&mut self, Root { id, mut level }: Root) -> Option<Root> {
        let nodes = self.cache.store.nodes();
        let mut quadrants = nodes.quadrants(id);
        while level > self.stepper.base_level() {
            let mut parts = quadrants.map(|id| nodes.quadrants(id));
            let centre = [0, 1, 2, 3].map(|i| std::mem::take(&mut parts[i][3 - i]));
            if parts != [[EMPTY; 4]; 4] {
                break;
            }
            (quadrants, level) = (centre, level - 1);
        }
        let add = |filler: &mut Filler| Some(Root { id: filler.branch(quadrants)?, level });
        self.cache.fill(self.limits.store_budget(), self.limits.monitor, add).await
    }

    async fn is_on_plane(&self, root: Root) -> bool {
        // The largest tree overhangs the plane by a row, so only its bounds can tell.
        root.level < Tree::MAX_LEVEL
            || root.level == Tree::MAX_LEVEL && !matches!(self.tree(root).await, Some(Err(_)))
    }

    /// Hands the pattern to the caller, cancelled or not.
    pub async fn save(&mut self) -> Result<(), Error> {
        if *self.saved_generation == self.generation {
            return Ok(());
        }
        let limits = Limits { monitor: self.limits.monitor.ignoring_cancel(), ..self.limits };
        let mut tree = self.tree(self.root).await;
        if tree.is_none()
            && let Some(root) = self.cache.collect(self.root, &[], limits).await
        {
            self.root = root;
            tree = self.tree(root).await;
        }
        *self.saved_tree = Arc::new(tree.ok_or_else(|| limits.refusal())??);
        *self.saved_generation = self.generation;
        Ok(())
    }

    /// `None` if it does not fit beside the store and the last tree.
    async fn tree(&self, root: Root) -> Option<Result<Tree, Error>> {
        let taken = self.cache.store.bytes() + self.saved_tree.bytes();
        let most = self.limits.cap().saturating_sub(taken) / TreeBuilder::NODE_BYTES;
        let progress = self.limits.monitor.progress;
        let (builder, id) =
            convert::export(self.cache.store.nodes(), self.stepper, root, most, progress).await?;
        Some(builder.finish_in_slices(id, root.level, progress).await)
    }
}
