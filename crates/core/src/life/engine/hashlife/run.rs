//! One advance: cutting it into steps, sharing them out, and making room when the store fills.

use std::{iter, sync::Arc, time::Duration};

use web_time::Instant;

use super::{
    cache::{Cache, Limits, Root},
    convert,
    evolve::{Effort, Step, Task, Worker},
    leaf::Stepper,
    method::{Choice, Method},
    store::{EMPTY, Id, Queues},
    streams::{self, Motions, PairWorker},
};
use crate::{
    life::{Engine, Error, Tree, TreeBuilder, bytes_in, engine::threads},
    platform::memory,
};

/// A long advance is cut into about this many steps, so that it can show progress and keep some of
/// it after a cancellation. A small pattern starts with shorter steps, because a few thousand
/// generations may be all that it can manage.
const STEPS: u64 = 32;
/// A step that works out fewer futures than this (about 20 ms of work) is too quick to show.
const QUICK_STEP: u64 = 50_000;
/// The pattern is saved after a step that filled the store, once the store takes more than one
/// part in this many of the budget. A tree takes far more room than the same nodes do in the store,
/// so it must be saved while it still fits.
const SAVE_FROM_ONE_IN: usize = 64;
/// The longest step. With a longer one, the root's level would overflow a shift of 64 bits.
const MAX_STRIDE: u64 = 1 << 62;
/// Other threads join a step once it has run this long, so that small ones do not pay for them.
const SOLO_TIME: Duration = Duration::from_micros(500);
/// More threads would have nothing to do: most patterns offer 4 to 25 unknown nodes at a time.
const MAX_THREADS: usize = 8;

/// The work of one advance. `root` is always the pattern at `generation`. The caller's own tree and
/// generation are only brought up to date by [`Self::save`].
pub struct Run<'a> {
    pub stepper: &'a Stepper,
    pub cache: &'a mut Cache,
    pub choice: &'a mut Choice,
    pub limits: Limits<'a>,
    pub root: Root,
    pub generation: u64,
    pub saved_tree: &'a mut Arc<Tree>,
    pub saved_generation: &'a mut u64,
}

/// The work and the memory that a step took.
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
                result => result?,
            };
            self.limits.monitor.report(self.generation);
            let store = &self.cache.store;
            if filled_store && store.bytes() > self.limits.budget(store) / SAVE_FROM_ONE_IN {
                self.save().await?;
            }

            let done = self.generation - start;
            let was_quick = effort.all < QUICK_STEP;
            let longer_would_save_work = effort.shorter > effort.all / 4;
            let is_shorter_than_usual = *stride < usual.min(done / 2);
            let is_too_short = was_quick || longer_would_save_work || is_shorter_than_usual;
            // Steps that start on a multiple of their length meet the same nodes again.
            if is_too_short && done.is_multiple_of(2 * *stride) && *stride < longest {
                *stride *= 2;
            }
        }
        Ok(())
    }

    /// Advances the root by one step, in as many attempts as that takes.
    async fn step(&mut self, generations: u64) -> Result<Cost, Error> {
        let help_from = Instant::now() + SOLO_TIME;
        let mut cost = Cost::default();
        let mut collections = 0;
        let future = loop {
            self.limits.monitor.yield_if_due().await?;
            if self.limits.is_out_of_time() {
                return Err(Error::Cancelled);
            }
            self.choose_method().await?;
            match self.attempt(generations, help_from, &mut cost.effort).await {
                Ok(future) => break future,
                Err(in_use) if self.cache.store.is_full() => {
                    cost.filled_store = true;
                    if self.grow_store().await? {
                        continue;
                    }
                    // StreamLife's step starts again after a collection, so it may never end.
                    collections += 1;
                    if self.choice.method == Method::Streams && collections > 1 {
                        return Err(self.limits.refusal());
                    }
                    let collected = self.cache.collect(self.root, &in_use, self.limits).await;
                    self.root = collected.ok_or_else(|| self.limits.refusal())?;
                }
                // The slice has ended, or it is time for other threads to join in.
                Err(_) => {}
            }
        };
        if !self.is_on_plane(future).await {
            return Err(Error::Coordinates);
        }
        self.root = future;
        self.generation += generations;
        self.choice.after_step(cost.effort);
        Ok(cost)
    }

    /// Settles the method for the next attempt, and puts the root in a form that suits it.
    async fn choose_method(&mut self) -> Result<(), Error> {
        let Stepper::Bits(stepper) = self.stepper else { return Ok(()) };
        self.choice.obey(self.limits.options.engine);
        if self.limits.options.engine == Engine::Auto && self.choice.is_probe_due() {
            let Cache { store, queues, .. } = self.cache;
            let task = Task::new(store.nodes(), self.stepper, self.limits.monitor, None);
            let plain = &mut Worker::new(&task, queues);
            let mut worker = PairWorker { plain, stepper, motions: &mut Motions::default() };
            self.choice.probe(&mut worker, store.branches());
        }
        if self.choice.method == Method::Plain && self.root.has_two_layers() {
            // A tree has only one layer.
            self.save().await?;
            let merged = convert::import(self.saved_tree, self.stepper, self.cache, self.limits);
            self.root = merged.await.ok_or_else(|| self.limits.refusal())?;
        }
        Ok(())
    }

    /// Works on a step until it is done or has to stop. Gives the next root, or else the nodes that
    /// were in use. Other threads join in from the moment `help_from`.
    async fn attempt(
        &mut self,
        generations: u64,
        help_from: Instant,
        effort: &mut Effort,
    ) -> Result<Root, Vec<Id>> {
        // The pattern, and all that it can reach, must lie in the centre of the padded root.
        let level_for_pattern = self.root.level + 2;
        let level_for_growth = generations.next_power_of_two().ilog2() as u8 + 3;
        let step = Step { level: level_for_pattern.max(level_for_growth), generations };
        let padded = self.root.padded(step.level, self.cache, self.limits).await;
        let layers = padded.ok_or_else(Vec::new)?.layers;

        let Cache { store, queues, motions } = self.cache;
        let Limits { options, monitor, .. } = self.limits;
        let mut deadline = self.limits.deadline();
        let mut threads = options.threads.clamp(1, MAX_THREADS);
        if threads > 1 && Instant::now() < help_from {
            threads = 1;
            deadline = Some(help_from);
        }
        let task = Task::new(store.nodes(), self.stepper, monitor, deadline);
        let mut others: Vec<Queues> = (1..threads).map(|_| Queues::default()).collect();
        let mut workers: Vec<_> = iter::once(queues)
            .chain(&mut others)
            .map(|queues| Worker::new(&task, queues))
            .collect();

        let future = match (self.choice.method, self.stepper) {
            (Method::Streams, Stepper::Bits(stepper)) => {
                motions.resize_with(threads.max(motions.len()), Motions::default);
                streams::share_out(&mut workers, motions, stepper, layers, step)
            }
            _ => {
                threads::within(threads, |threads| {
                    threads::for_each(threads, &mut workers, |_, it| it.work_on(layers[0], step));
                });
                step.known_future(task.nodes, layers[0]).map(|future| [future, EMPTY])
            }
        };

        let mut in_use = Vec::new();
        for worker in workers {
            effort.add(worker.effort);
            self.choice.add_work(worker.effort.all);
            in_use.extend(worker.stack);
        }
        let Some(layers) = future else { return Err(in_use) };
        let future = Root { layers, level: step.level - 1 };
        future.trimmed(self.stepper.base_level(), self.cache, self.limits).await.ok_or(in_use)
    }

    /// Grows the store, and says whether there was room for that.
    async fn grow_store(&mut self) -> Result<bool, Error> {
        let budget = self.limits.store_budget(&self.cache.store);
        let has_grown = self.cache.store.grow(budget, self.limits.monitor).await.is_some();
        self.limits.monitor.check()?;
        Ok(has_grown)
    }

    async fn is_on_plane(&self, root: Root) -> bool {
        if root.level != Tree::MAX_LEVEL {
            return root.level < Tree::MAX_LEVEL;
        }
        // The largest tree overhangs the plane by one row, so only building it can tell.
        !matches!(self.tree(root).await, Some(Err(_)))
    }

    /// Hands the pattern to the caller as a tree, even if the work is cancelled.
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
        let Some(tree) = tree else { return Err(limits.refusal()) };
        *self.saved_tree = Arc::new(tree?);
        *self.saved_generation = self.generation;
        Ok(())
    }

    /// The pattern at `root` as a tree. `None` if that does not fit beside the store and the last
    /// tree, and an error if it lies off the plane.
    async fn tree(&self, root: Root) -> Option<Result<Tree, Error>> {
        let taken = self.cache.store.bytes() + self.saved_tree.bytes();
        let free = bytes_in(self.limits.options.max_memory_mib).saturating_sub(taken);
        let most = TreeBuilder::most_nodes(free, memory::room());
        let progress = self.limits.monitor.progress;
        let (builder, id) =
            convert::export(self.cache.store.nodes(), self.stepper, root, most, progress).await?;
        Some(builder.finish_in_slices(id, root.level, progress).await)
    }
}
