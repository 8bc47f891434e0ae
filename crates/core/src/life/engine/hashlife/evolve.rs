//! The recursion that finds a node's future, and how threads share it.
//!
//! A node costs ten searches of a table far larger than the processor's caches. So the recursion
//! takes a batch of nodes of one level at a time, and each stage's cache misses overlap. The
//! batches live on one stack: a stage reads the nodes from some height upwards and pushes what it
//! makes.
//!
//! Every thread starts from the same root. It marks the nodes that it starts on, and leaves nodes
//! that others have marked until last; if one is still unfinished then, it goes in to help. So
//! there are no queues of work, and no thread waits for one that the system has put to sleep.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use web_time::Instant;

use super::{
    leaf::{Leaf, Stepper},
    store::{EMPTY, Id, Memo, Nodes, Quadrants, Queues},
};
use crate::life::engine::monitor::{Monitor, has_passed};

/// Larger batches overlap more misses, but leave less for other threads to take. On two threads
/// metacatacryst took 0.63 s with 4, 0.55 s with 8, 0.59 s with 16 and 0.64 s with 128; on one
/// thread unlimited-novelty was a fifth faster with 16 than with 8.
const BATCH: usize = 16;
/// The futures between looks at the clock and for a cancellation: well under a millisecond.
const POLL_INTERVAL: u64 = 256;

/// A number of generations for a node of some level: from 1 to a quarter of its side, and either
/// a power of two or at most [`Step::MAX_UNEVEN`].
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub level: u8,
    pub generations: u64,
}

impl Step {
    pub const MAX_UNEVEN: u64 = 1 << 31;

    /// What the centre of `node` turns into, if that has been worked out.
    pub fn known_future(self, nodes: Nodes, node: Id) -> Option<Id> {
        if node == EMPTY { Some(EMPTY) } else { self.memo(nodes, node).future(self.tag()) }
    }

    /// Tells one number of generations from another in a memo.
    fn tag(self) -> u32 {
        if self.generations <= Self::MAX_UNEVEN {
            self.generations as u32
        } else {
            !self.generations.ilog2()
        }
    }

    fn is_longest(self) -> bool {
        self.generations == 1 << (self.level - 2)
    }

    /// In any one step, the nodes of a level go through the longest step and at most one other.
    #[inline(always)]
    fn memo(self, nodes: Nodes<'_>, node: Id) -> Memo<'_> {
        let [longest, shorter] = nodes.memos(node);
        if self.is_longest() { longest } else { shorter }
    }
}

/// What the threads of a step share.
pub struct Task<'a> {
    pub nodes: Nodes<'a>,
    pub stepper: &'a Stepper,
    pub monitor: Monitor<'a>,
    pub deadline: Option<Instant>,
    /// Set by the first thread to finish or to stop.
    pub over: AtomicBool,
}

impl Task<'_> {
    fn centre_after(&self, [nw, ne, sw, se]: Quadrants, generations: u64) -> Leaf {
        let nodes = self.nodes;
        let leaves = [nodes.leaf(nw), nodes.leaf(ne), nodes.leaf(sw), nodes.leaf(se)];
        self.stepper.centre_after(&leaves, generations)
    }
}

/// Futures worked out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub all: u64,
    /// Those of less than a node's longest step, which a longer stride would save.
    pub shorter: u64,
}

/// One thread's part in a task. Its methods give `None` when it has to stop: the store is full, the
/// work is cancelled, the deadline has passed or the task is over. It keeps to its own cache lines.
#[repr(align(128))]
pub struct Worker<'a> {
    task: &'a Task<'a>,
    queues: &'a mut Queues,
    pub effort: Effort,
    /// The nodes in use, from the root down. A stop leaves them here.
    pub stack: Vec<Id>,
}

impl<'a> Worker<'a> {
    pub fn new(task: &'a Task, queues: &'a mut Queues) -> Self {
        Self { task, queues, effort: Effort::default(), stack: Vec::new() }
    }

    /// Works until the future of `node` is known, or it has to stop.
    pub fn work_on(&mut self, node: Id, step: Step) {
        self.stack.push(node);
        self.push_futures(0, step);
        self.task.over.store(true, Relaxed);
    }

    /// Pushes the futures of the nodes from `start` upwards, and says where they begin.
    fn push_futures(&mut self, start: usize, step: Step) -> Option<usize> {
        let (nodes, tag, end) = (self.task.nodes, step.tag(), self.stack.len());
        self.push_unknown(start, step);
        if self.stack.len() > end {
            let unknown = end..self.stack.len();
            self.work_out_in_batches(unknown.clone(), step, |memo, _, _| memo.start(tag))?;
            self.work_out_in_batches(unknown.rev(), step, |memo, node, batch| {
                memo.future(tag).is_none() && !batch.contains(&node)
            })?;
            self.stack.truncate(end);
        }
        self.stack.extend_from_within(start..);
        self.stack[end..].iter_mut().for_each(|id| *id = step.memo(nodes, *id).get().1);
        Some(end)
    }

    /// Pushes those of the nodes from `start` upwards whose futures are not known. Which they are
    /// cannot be predicted, so it does not branch on that.
    #[inline(always)]
    fn push_unknown(&mut self, start: usize, step: Step) {
        let (nodes, tag, end) = (self.task.nodes, step.tag(), self.stack.len());
        self.stack.extend_from_within(start..);
        let (candidates, mut count) = (&mut self.stack[end..], 0);
        for i in 0..candidates.len() {
            let node = candidates[i];
            candidates[count] = node;
            count += usize::from((node != EMPTY) & step.memo(nodes, node).future(tag).is_none());
        }
        self.stack.truncate(end + count);
    }

    /// Works out the nodes at `heights` that `joins` lets into the batch so far.
    #[inline(always)]
    fn work_out_in_batches(
        &mut self,
        heights: impl Iterator<Item = usize>,
        step: Step,
        joins: impl Fn(Memo, Id, &[Id]) -> bool,
    ) -> Option<()> {
        let batch = self.stack.len();
        for height in heights {
            let node = self.stack[height];
            if joins(step.memo(self.task.nodes, node), node, &self.stack[batch..]) {
                self.stack.push(node);
                if self.stack.len() - batch == BATCH {
                    self.work_out(batch, step)?;
                }
            }
        }
        if self.stack.len() > batch { self.work_out(batch, step) } else { Some(()) }
    }

    /// Notes the futures of the nodes from `start` upwards, and pops them.
    fn work_out(&mut self, start: usize, step: Step) -> Option<()> {
        let count = self.stack.len() - start;
        if self.task.over.load(Relaxed) {
            return None;
        }
        if step.level == self.task.stepper.base_level() {
            self.push_stepped_leaves(start, step.generations)?;
        } else {
            self.push_recursed(start, step)?;
        }
        let futures = &self.stack[self.stack.len() - count..];
        for (&node, &future) in self.stack[start..].iter().zip(futures) {
            step.memo(self.task.nodes, node).set(step.tag(), future);
        }
        self.stack.truncate(start);
        self.account_for(count as u64, step)
    }

    /// Only finished futures count, so that some are finished however early the deadline is.
    #[inline(always)]
    fn account_for(&mut self, futures: u64, step: Step) -> Option<()> {
        self.effort.all += futures;
        self.effort.shorter += if step.is_longest() { 0 } else { futures };
        if self.effort.all % POLL_INTERVAL < futures {
            self.task.monitor.check().ok()?;
            if has_passed(self.task.deadline) {
                return None;
            }
        }
        Some(())
    }

    /// The base case.
    fn push_stepped_leaves(&mut self, start: usize, generations: u64) -> Option<()> {
        let nodes = self.task.nodes;
        for &node in &self.stack[start..] {
            nodes.quadrants(node).into_iter().for_each(|leaf| nodes.prefetch_leaf(leaf));
        }
        for &node in &self.stack[start..] {
            self.queues.push_leaf(self.task.centre_after(nodes.quadrants(node), generations));
        }
        nodes.add_leaves(self.queues, &mut self.stack)
    }

    /// The diagram in the parent module. It leaves the futures on top of the stack.
    #[inline(always)]
    fn push_recursed(&mut self, start: usize, step: Step) -> Option<()> {
        let (nodes, nines) = (self.task.nodes, self.stack.len());
        let (level, half) = (step.level - 1, 1 << (step.level - 3));
        let (halfway, generations) = if step.generations > half {
            self.push_nines(start)?;
            (self.push_futures(nines, Step { level, generations: half })?, step.generations - half)
        } else {
            self.push_centres_of_nines(start, level)?;
            (nines, step.generations)
        };

        let fours = self.stack.len();
        let (corners, between) = self.stack[halfway..].split_at(4 * (nines - start));
        for (&[nw, ne, sw, se], &[n, w, c, e, s]) in
            corners.as_chunks().0.iter().zip(between.as_chunks().0)
        {
            self.queues.push_branches([[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]);
        }
        nodes.add_branches(self.queues, &mut self.stack)?;

        let futures = self.push_futures(fours, Step { level, generations })?;
        for &quadrants in self.stack[futures..].as_chunks().0 {
            self.queues.push_branches([quadrants]);
        }
        nodes.add_branches(self.queues, &mut self.stack)
    }

    /// Pushes the four corners of each node from `start` upwards, then the five squares between
    /// each one's corners.
    #[inline(always)]
    fn push_nines(&mut self, start: usize) -> Option<()> {
        let (nodes, end) = (self.task.nodes, self.stack.len());
        for height in start..end {
            let corners = nodes.quadrants(self.stack[height]);
            corners.into_iter().for_each(|corner| nodes.prefetch_branch(corner));
            self.stack.extend_from_slice(&corners);
        }
        for &corners in self.stack[end..].as_chunks().0 {
            self.queues.push_branches(between(nodes, corners));
        }
        nodes.add_branches(self.queues, &mut self.stack)
    }

    /// Like [`Self::push_nines`], but for the centres of those squares, which are of `level`.
    fn push_centres_of_nines(&mut self, start: usize, level: u8) -> Option<()> {
        let nodes = self.task.nodes;
        let batch = || self.stack[start..].iter().map(|&node| nodes.quadrants(node));
        let corners = batch().flatten().map(|corner| nodes.quadrants(corner));
        let squares = corners.chain(batch().flat_map(|corners| between(nodes, corners)));
        if level == self.task.stepper.base_level() {
            squares.for_each(|leaves| self.queues.push_leaf(self.task.centre_after(leaves, 0)));
            nodes.add_leaves(self.queues, &mut self.stack)
        } else {
            squares.for_each(|square| self.queues.push_branches([between(nodes, square)[2]]));
            nodes.add_branches(self.queues, &mut self.stack)
        }
    }
}

/// The north, west, central, east and south squares that straddle four corners.
#[inline(always)]
fn between(nodes: Nodes, [nw, ne, sw, se]: Quadrants) -> [Quadrants; 5] {
    let (nw, ne) = (nodes.quadrants(nw), nodes.quadrants(ne));
    let (sw, se) = (nodes.quadrants(sw), nodes.quadrants(se));
    [
        [nw[1], ne[0], nw[3], ne[2]],
        [nw[2], nw[3], sw[0], sw[1]],
        [nw[3], ne[2], sw[1], se[0]],
        [ne[2], ne[3], se[0], se[1]],
        [sw[1], se[0], sw[3], se[2]],
    ]
}
