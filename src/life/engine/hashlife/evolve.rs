//! The recursion that finds a node's future, and how threads share it.
//!
//! Every thread starts from the same root. It marks each node that it starts on, and leaves nodes
//! that others have marked until last; if one is still unfinished then, it goes in to help. So
//! there are no queues, and no thread ever waits for one that the system has put to sleep.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    leaf::{self, Stepper},
    store::{EMPTY, Id, Memo, Quadrants, Spares, Store},
};
use crate::life::Watch;

/// The level whose futures come from stepping cells.
pub const BASE_LEVEL: u8 = leaf::LEVEL + 1;

/// A number of generations for a node of some level: from 1 to a quarter of its side, and either
/// a power of two or at most [`Step::MAX_UNEVEN`].
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub level: u8,
    pub generations: u64,
}

impl Step {
    pub const MAX_UNEVEN: u64 = 1 << 31;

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
}

/// One thread's part in a step. Its methods give `None` when it has to stop: the store is full, the
/// watch is cancelled, its allowance is spent, or another thread has stopped.
pub struct Worker<'a> {
    pub store: &'a Store,
    pub stepper: &'a Stepper,
    pub watch: &'a Watch,
    pub stop: &'a AtomicBool,
    pub spares: &'a mut Spares,
    /// How many more futures it may work out.
    pub allowance: u64,
    /// After a stop, the nodes whose futures it was using.
    pub unfinished: Vec<Id>,
}

impl Worker<'_> {
    /// What the centre of `node` turns into.
    pub fn future(&mut self, node: Id, step: Step) -> Option<Id> {
        let future = self.futures([node], step).map(|[future]| future);
        self.stop.store(true, Relaxed);
        future
    }

    #[inline(always)]
    fn futures<const N: usize>(&mut self, nodes: [Id; N], step: Step) -> Option<[Id; N]> {
        let (store, tag, which) = (self.store, step.tag(), usize::from(!step.is_longest()));
        let mut futures = [EMPTY; N];
        let mut unknown = 0u32;
        for (i, &node) in nodes.iter().enumerate() {
            let (noted, future) = store.memos(node)[which].get();
            futures[i] = future;
            unknown |=
                u32::from((node != EMPTY) & ((noted != tag) | (future == Memo::STARTED))) << i;
        }
        // The upper half of the queue holds the nodes that are left until last.
        let mut queue = unknown;
        while queue != 0 {
            let turn = queue.trailing_zeros() as usize;
            queue &= queue - 1;
            let i = turn % 16;
            let memo = store.memos(nodes[i])[which];
            match memo.get() {
                (noted, future) if noted == tag && future != Memo::STARTED => futures[i] = future,
                (noted, _) if noted == tag && turn < 16 => queue |= 1 << (16 + i),
                _ => {
                    memo.set(tag, Memo::STARTED);
                    let Some(future) = self.work_out(nodes[i], step) else {
                        self.unfinished.extend(nodes);
                        return None;
                    };
                    memo.set(tag, future);
                    futures[i] = future;
                }
            }
        }
        Some(futures)
    }

    fn work_out(&mut self, node: Id, step: Step) -> Option<Id> {
        self.allowance = self.allowance.checked_sub(1)?;
        if self.stop.load(Relaxed) || self.watch.check().is_err() {
            return None;
        }
        let store = self.store;
        let corners = store.quadrants(node);
        if step.level == BASE_LEVEL {
            return self.step_leaves(corners, step.generations);
        }
        let [nw, ne, sw, se] = corners.map(|id| store.quadrants(id));
        let between = [
            [nw[1], ne[0], nw[3], ne[2]],
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            [sw[1], se[0], sw[3], se[2]],
        ];
        let (level, half) = (step.level - 1, 1 << (step.level - 3));
        if step.generations <= half {
            let [n, w, c, e, s] = between;
            let mut centres = [EMPTY; 9];
            for (centre, square) in centres.iter_mut().zip([nw, n, ne, w, c, e, sw, s, se]) {
                *centre = self.centre(square, level)?;
            }
            return self.finish(centres, Step { level, ..step });
        }
        let [n, w, c, e, s] = store.add_branches(&between, self.spares)?;
        let nine = [corners[0], n, corners[1], w, c, e, corners[2], s, corners[3]];
        let halfway = self.futures(nine, Step { level, generations: half })?;
        let future = self.finish(halfway, Step { level, generations: step.generations - half });
        if future.is_none() {
            self.unfinished.extend(nine);
        }
        future
    }

    /// Takes the four squares in a 3x3 grid of nodes through `step`, and joins their futures.
    #[inline(always)]
    fn finish(&mut self, grid: [Id; 9], step: Step) -> Option<Id> {
        let squares = [0, 1, 3, 4].map(|i| [grid[i], grid[i + 1], grid[i + 3], grid[i + 4]]);
        let four = self.store.add_branches(&squares, self.spares)?;
        let futures = self.futures(four, step)?;
        let joined = self.store.add_branch(futures, self.spares);
        if joined.is_none() {
            self.unfinished.extend(four);
        }
        joined
    }

    /// The centre of a square of `level`, as it is now.
    fn centre(&mut self, square: Quadrants, level: u8) -> Option<Id> {
        if square == [EMPTY; 4] {
            Some(EMPTY)
        } else if level == BASE_LEVEL {
            self.step_leaves(square, 0)
        } else {
            let inner = [0, 1, 2, 3].map(|i| self.store.quadrants(square[i])[3 - i]);
            self.store.add_branch(inner, self.spares)
        }
    }

    #[inline(never)]
    fn step_leaves(&mut self, leaves: Quadrants, generations: u64) -> Option<Id> {
        let centre = self.stepper.centre_after(&leaves.map(|id| self.store.leaf(id)), generations);
        self.store.add_leaf(&centre, self.spares)
    }
}
