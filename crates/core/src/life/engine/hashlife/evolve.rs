//! The recursion that finds a node's future, and how threads share it.
//!
//! One node costs ten searches of a table that is far larger than the processor's caches. So the
//! recursion takes a batch of nodes of one level at a time, and the processor waits for all their
//! cache misses together. The batches live on one stack. Each stage reads the nodes from some
//! height upwards, and pushes the nodes that it makes.
//!
//! Every thread starts from the same root, and marks each node that it starts on. It leaves the
//! nodes that other threads have marked until last. If one of those is still unfinished then, it
//! goes in to help. So there is no queue of work, and no thread waits for one that the system has
//! put to sleep.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use web_time::Instant;

use super::{
    leaf::{Leaf, Stepper},
    store::{EMPTY, Id, Memo, Nodes, Quadrants, Queues},
};
use crate::life::engine::monitor::{Monitor, has_passed};

/// The nodes in a batch.
///
/// Larger batches overlap more misses, but leave less for other threads to take. On two threads
/// metacatacryst took 0.63 s with 4, 0.55 s with 8, 0.59 s with 16 and 0.64 s with 128; on one
/// thread unlimited-novelty was a fifth faster with 16 than with 8.
const BATCH: usize = 16;
/// The futures that are worked out between checks of the deadline and for a cancellation. They take
/// well under a millisecond.
const POLL_INTERVAL: u64 = 256;

/// A number of generations for a node of some level: from 1 to a quarter of its side, and either
/// a power of two or at most [`Step::MAX_UNEVEN`].
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub level: u8,
    pub generations: u64,
}

impl Step {
    /// The longest step that need not be a power of two.
    pub const MAX_UNEVEN: u64 = 1 << 31;

    /// What the centre of `node` turns into, if that has been worked out.
    pub fn known_future(self, nodes: Nodes, node: Id) -> Option<Id> {
        if node == EMPTY { Some(EMPTY) } else { self.memo(nodes, node).future(self.tag()) }
    }

    /// The number of generations in 32 bits, as a memo records it. A short step is its own tag. A
    /// long one is a power of two, and its inverted exponent is above every short step's tag.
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

    /// The memo in which `node` notes this step. Two memos are enough: during one step of the root,
    /// the nodes of a level take their longest step and at most one shorter step.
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
    pub is_over: AtomicBool,
}

impl<'a> Task<'a> {
    pub fn new(
        nodes: Nodes<'a>,
        stepper: &'a Stepper,
        monitor: Monitor<'a>,
        deadline: Option<Instant>,
    ) -> Self {
        Self { nodes, stepper, monitor, deadline, is_over: AtomicBool::new(false) }
    }

    fn centre_after(&self, [nw, ne, sw, se]: Quadrants, generations: u64) -> Leaf {
        let nodes = self.nodes;
        let leaves = [nodes.leaf(nw), nodes.leaf(ne), nodes.leaf(sw), nodes.leaf(se)];
        self.stepper.centre_after(&leaves, generations)
    }
}

/// Counts of the futures that have been worked out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub all: u64,
    /// The futures for less than a node's longest step. A longer stride would not need them.
    pub shorter: u64,
    /// The futures of StreamLife's pairs whose layers had to be advanced together.
    pub pairs: u64,
    /// The pairs whose layers StreamLife has advanced each by itself.
    pub passings: u64,
}

impl Effort {
    pub fn add(&mut self, other: Self) {
        self.all += other.all;
        self.shorter += other.shorter;
        self.pairs += other.pairs;
        self.passings += other.passings;
    }
}

/// One thread's part in a task. It is aligned so that no two workers share a cache line.
///
/// Its methods give `None` when it has to stop: the store is full, the work is cancelled, the
/// deadline has passed, or the task is over.
#[repr(align(128))]
pub struct Worker<'a> {
    pub task: &'a Task<'a>,
    pub queues: &'a mut Queues,
    pub effort: Effort,
    /// The count of all futures at which it next checks whether to stop.
    next_poll: u64,
    /// The nodes in use, from the root down. They stay here when the worker has to stop, so that a
    /// collection can keep them.
    pub stack: Vec<Id>,
}

impl<'a> Worker<'a> {
    pub fn new(task: &'a Task, queues: &'a mut Queues) -> Self {
        Self {
            task,
            queues,
            effort: Effort::default(),
            next_poll: POLL_INTERVAL,
            stack: Vec::new(),
        }
    }

    /// Works until the future of `node` is known, or it has to stop.
    pub fn work_on(&mut self, node: Id, step: Step) {
        self.stack.push(node);
        self.push_futures(0, step);
        self.task.is_over.store(true, Relaxed);
    }

    pub fn futures_of<const N: usize>(&mut self, nodes: [Id; N], step: Step) -> Option<[Id; N]> {
        self.made_from(&nodes, |worker, start| worker.push_futures(start, step).map(drop))
    }

    /// The nine squares of each node, in the order of [`Self::push_nines`].
    pub fn nines_of<const N: usize>(&mut self, nodes: &[Id]) -> Option<[Id; N]> {
        self.made_from(nodes, Self::push_nines)
    }

    /// The centres of those squares, which are of `level`.
    pub fn centres_of_nines_of<const N: usize>(
        &mut self,
        nodes: &[Id],
        level: u8,
    ) -> Option<[Id; N]> {
        self.made_from(nodes, |worker, start| worker.push_centres_of_nines(start, level))
    }

    /// Gives `stage` a batch of `nodes`, and takes the `N` nodes that it pushes.
    fn made_from<const N: usize>(
        &mut self,
        nodes: &[Id],
        stage: impl FnOnce(&mut Self, usize) -> Option<()>,
    ) -> Option<[Id; N]> {
        let start = self.stack.len();
        self.stack.extend_from_slice(nodes);
        stage(self, start)?;
        let made = self.pop();
        self.stack.truncate(start);
        Some(made)
    }

    /// Takes the top `N` nodes off the stack.
    pub fn pop<const N: usize>(&mut self) -> [Id; N] {
        let top = *self.stack.last_chunk().expect("the nodes have been pushed");
        self.stack.truncate(self.stack.len() - N);
        top
    }

    /// Pushes the futures of the nodes from `start` upwards, and says where they begin.
    fn push_futures(&mut self, start: usize, step: Step) -> Option<usize> {
        let nodes = self.task.nodes;
        let tag = step.tag();
        let end = self.stack.len();
        self.push_unknown(start, step);
        if self.stack.len() > end {
            let unknown = end..self.stack.len();
            // First come the nodes that no other thread has started on.
            self.work_out_in_batches(unknown.clone(), step, |memo, _, _| memo.start(tag))?;
            // Then it helps with those that are still unfinished, beginning at the other end.
            self.work_out_in_batches(unknown.rev(), step, |memo, node, batch| {
                memo.future(tag).is_none() && !batch.contains(&node)
            })?;
            self.stack.truncate(end);
        }
        self.stack.extend_from_within(start..);
        for id in &mut self.stack[end..] {
            *id = step.memo(nodes, *id).node();
        }
        Some(end)
    }

    /// Of the nodes from `start` upwards, pushes those whose futures are not known.
    ///
    /// The processor cannot predict which they are, so there is no `if`. Every node is written, and
    /// the next one overwrites it unless it was counted.
    #[inline(always)]
    fn push_unknown(&mut self, start: usize, step: Step) {
        let nodes = self.task.nodes;
        let tag = step.tag();
        let end = self.stack.len();
        self.stack.extend_from_within(start..);
        let candidates = &mut self.stack[end..];
        let mut count = 0;
        for i in 0..candidates.len() {
            let node = candidates[i];
            candidates[count] = node;
            let is_unknown = (node != EMPTY) & step.memo(nodes, node).future(tag).is_none();
            count += usize::from(is_unknown);
        }
        self.stack.truncate(end + count);
    }

    /// Works out some of the nodes at `heights` of the stack. `joins` says whether a node is added
    /// to the batch. It is given the node's memo, the node, and the batch so far.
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
        if self.task.is_over.load(Relaxed) {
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
        self.count(count as u64, step);
        self.stop_if_due()
    }

    /// Counts finished `futures`.
    #[inline(always)]
    pub fn count(&mut self, futures: u64, step: Step) {
        self.effort.all += futures;
        self.effort.shorter += if step.is_longest() { 0 } else { futures };
    }

    /// Now and then checks whether to stop. Checking only after finished work means that every
    /// slice makes progress, however early its deadline is.
    #[inline(always)]
    pub fn stop_if_due(&mut self) -> Option<()> {
        if self.effort.all >= self.next_poll {
            self.next_poll = self.effort.all + POLL_INTERVAL;
            self.task.monitor.check().ok()?;
            if has_passed(self.task.deadline) {
                return None;
            }
        }
        Some(())
    }

    /// The base case of the recursion: steps the cells of the nodes from `start` upwards, which
    /// are squares of four leaves, and pushes the resulting leaves.
    fn push_stepped_leaves(&mut self, start: usize, generations: u64) -> Option<()> {
        let nodes = self.task.nodes;
        for &node in &self.stack[start..] {
            for leaf in nodes.quadrants(node) {
                nodes.prefetch_leaf(leaf);
            }
        }
        for &node in &self.stack[start..] {
            self.queues.push_leaf(self.task.centre_after(nodes.quadrants(node), generations));
        }
        nodes.add_leaves(self.queues, &mut self.stack)
    }

    /// Pushes the futures of the nodes from `start` upwards, by the recursion that the parent
    /// module's diagram shows.
    #[inline(always)]
    fn push_recursed(&mut self, start: usize, step: Step) -> Option<()> {
        let nodes = self.task.nodes;
        let level = step.level - 1;
        let half_of_longest = 1 << (step.level - 3);

        // The nine overlapping squares, advanced by half of the longest step or not at all.
        let nines = self.stack.len();
        let mut halfway = nines;
        let mut generations = step.generations;
        if generations > half_of_longest {
            self.push_nines(start)?;
            halfway = self.push_futures(nines, Step { level, generations: half_of_longest })?;
            generations -= half_of_longest;
        } else {
            self.push_centres_of_nines(start, level)?;
        }

        // The four squares that those make.
        let fours = self.stack.len();
        let (corners, between) = self.stack[halfway..].split_at(4 * (nines - start));
        let corners = corners.as_chunks().0;
        let between = between.as_chunks().0;
        for (&[nw, ne, sw, se], &[n, w, c, e, s]) in corners.iter().zip(between) {
            self.queues.push_branches([[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]);
        }
        nodes.add_branches(self.queues, &mut self.stack)?;

        // Their futures, joined into one node.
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
        let nodes = self.task.nodes;
        let end = self.stack.len();
        for height in start..end {
            let corners = nodes.quadrants(self.stack[height]);
            for corner in corners {
                nodes.prefetch_branch(corner);
            }
            self.stack.extend_from_slice(&corners);
        }
        for &corners in self.stack[end..].as_chunks().0 {
            self.queues.push_branches(between(nodes, corners));
        }
        nodes.add_branches(self.queues, &mut self.stack)
    }

    /// Like [`Self::push_nines`], but pushes the centre of each square. The squares are of `level`.
    fn push_centres_of_nines(&mut self, start: usize, level: u8) -> Option<()> {
        let nodes = self.task.nodes;
        if level == self.task.stepper.base_level() {
            each_of_nines(nodes, &self.stack[start..], |leaves| {
                self.queues.push_leaf(self.task.centre_after(leaves, 0));
            });
            nodes.add_leaves(self.queues, &mut self.stack)
        } else {
            each_of_nines(nodes, &self.stack[start..], |square| {
                let [_, _, centre, _, _] = between(nodes, square);
                self.queues.push_branches([centre]);
            });
            nodes.add_branches(self.queues, &mut self.stack)
        }
    }
}

/// Visits the four corners of each node in `batch`, and then the five squares between each one's
/// corners.
#[inline(always)]
fn each_of_nines(nodes: Nodes, batch: &[Id], mut visit: impl FnMut(Quadrants)) {
    for &node in batch {
        for corner in nodes.quadrants(node) {
            visit(nodes.quadrants(corner));
        }
    }
    for &node in batch {
        for square in between(nodes, nodes.quadrants(node)) {
            visit(square);
        }
    }
}

/// The north, west, central, east and south squares that straddle four corners.
#[inline(always)]
fn between(nodes: Nodes, [nw, ne, sw, se]: Quadrants) -> [Quadrants; 5] {
    let nw = nodes.quadrants(nw);
    let ne = nodes.quadrants(ne);
    let sw = nodes.quadrants(sw);
    let se = nodes.quadrants(se);
    [
        [nw[1], ne[0], nw[3], ne[2]],
        [nw[2], nw[3], sw[0], sw[1]],
        [nw[3], ne[2], sw[1], se[0]],
        [ne[2], ne[3], se[0], se[1]],
        [sw[1], se[0], sw[3], se[2]],
    ]
}
