//! StreamLife: HashLife for patterns in which streams of gliders pass each other.
//!
//! The method is Adam P. Goucher's. Self-constructing patterns keep their recipes in long streams
//! that never repeat. Where two such streams pass, every offset between them is a new node, and
//! HashLife meets nothing twice. Each stream alone is easy, because it only moves.
//!
//! So the pattern is held as two *layers*, which are trees of the same square. The second has the
//! ships that fly north or due west, and the first has everything else.
//!
//! ```text
//!    the square         first layer        second layer
//!   +-----------+      +-----------+      +-----------+
//!   | v   ^     |      | v         |      |     ^     |
//!   | v   ^  [] |  =   | v      [] |  +   |     ^     |
//!   | v   ^     |      | v         |      |     ^     |
//!   +-----------+      +-----------+      +-----------+
//! ```
//!
//! The future of a *pair* of layers is found in one of three ways:
//!
//! - If `motion` proves that the layers pass without touching, HashLife advances each by itself.
//! - A small pair is merged and stepped, and `sorting` splits the result into layers again.
//! - Any other pair is cut into nine and then four smaller pairs, as HashLife cuts a node.
//!
//! The result is exact however the cells are split. A poor split is only slower.

mod motion;
mod sorting;
#[cfg(test)]
mod tests;

use std::{
    array, iter,
    sync::{OnceLock, atomic::Ordering::Relaxed},
};

pub use self::motion::Motions;
use super::{
    bits::{self, BitStepper},
    evolve::{Step, Worker},
    store::{EMPTY, Id, Layers},
};
use crate::life::engine::threads;

/// Has each worker, on a thread of its own, work on the future of `pair` until one of them has
/// found it. `None` if they had to stop.
pub fn share_out(
    workers: &mut [Worker],
    motions: &mut [Motions],
    stepper: &BitStepper,
    pair: Layers,
    step: Step,
) -> Option<Layers> {
    let mut team: Vec<_> = iter::zip(workers, motions)
        .map(|(plain, motions)| PairWorker { plain, stepper, motions })
        .collect();
    let found = OnceLock::new();
    threads::within(team.len(), |threads| {
        threads::for_each(threads, &mut team, |_, worker| {
            if let Some([future]) = worker.futures([pair], step) {
                found.get_or_init(|| future);
            }
            worker.plain.task.is_over.store(true, Relaxed);
        });
    });
    found.into_inner()
}

/// One thread's part in a step by StreamLife. Like a [`Worker`], it gives `None` when it has to
/// stop.
pub struct PairWorker<'a, 'task> {
    pub plain: &'a mut Worker<'task>,
    pub stepper: &'a BitStepper,
    pub motions: &'a mut Motions,
}

impl PairWorker<'_, '_> {
    /// Whether the centre of `node` is made of streams that pass each other, after `step`.
    pub fn has_passing_streams(&mut self, node: Id, step: Step) -> Option<bool> {
        let [sorted] = self.futures([[node, EMPTY]], step)?;
        self.motions.pass_each_other(sorted, step.level - 1, self.plain, self.stepper)
    }

    fn futures<const N: usize>(&mut self, pairs: [Layers; N], step: Step) -> Option<[Layers; N]> {
        let nodes = self.plain.task.nodes;
        let mut futures = [[EMPTY; 2]; N];

        // The places in `pairs` of those whose layers have to be advanced together.
        let mut together = [0; N];
        let mut count = 0;
        for (place, &pair) in pairs.iter().enumerate() {
            if self.motions.pass_each_other(pair, step.level, self.plain, self.stepper)? {
                self.plain.effort.passings += 1;
                futures[place] = self.plain.futures_of(pair, step)?;
            } else if pair != [EMPTY; 2] {
                together[count] = place;
                count += 1;
            }
        }
        let together = &together[..count];

        for &place in together {
            self.plain.queues.push_pair(pairs[place], step.generations);
        }
        let height = self.plain.stack.len();
        nodes.add_pairs(self.plain.queues, &mut self.plain.stack)?;
        let mut numbers = [0; N];
        numbers[..count].copy_from_slice(&self.plain.stack[height..]);
        self.plain.stack.truncate(height);
        let memos = || together.iter().zip(numbers).map(|(&at, pair)| (at, nodes.pair_memo(pair)));

        // First come the pairs that no other thread has started on.
        for (place, memo) in memos() {
            if memo.start() {
                memo.set(self.work_out(pairs[place], step)?);
            }
        }
        // Then it helps with those that are still unfinished, beginning at the other end.
        for (place, memo) in memos().rev() {
            futures[place] = match memo.future() {
                Some(future) => future,
                None => {
                    let future = self.work_out(pairs[place], step)?;
                    memo.set(future);
                    future
                }
            };
        }
        Some(futures)
    }

    fn work_out(&mut self, pair: Layers, step: Step) -> Option<Layers> {
        if self.plain.task.is_over.load(Relaxed) {
            return None;
        }
        // Every future that was counted before this check is noted, so each slice makes progress.
        self.plain.stop_if_due()?;
        let future = if step.level == bits::BASE_LEVEL {
            self.step_cells(pair, step.generations)?
        } else {
            self.recurse(pair, step)?
        };
        self.plain.count(1, step);
        self.plain.effort.pairs += 1;
        Some(future)
    }

    /// The base case: steps the cells of both layers together, and splits them again.
    fn step_cells(&mut self, pair: Layers, generations: u64) -> Option<Layers> {
        let nodes = self.plain.task.nodes;
        let [first, second] = pair.map(|layer| nodes.quadrants(layer));
        let leaves = array::from_fn(|i| bits::union(nodes.leaf(first[i]), nodes.leaf(second[i])));
        let cells = self.stepper.after(&bits::joined(&leaves), generations);
        for leaf in sorting::centre_in_layers(&cells, self.stepper) {
            self.plain.queues.push_leaf(leaf);
        }
        nodes.add_leaves(self.plain.queues, &mut self.plain.stack)?;
        Some(self.plain.pop())
    }

    /// HashLife's recursion, on both layers at once.
    fn recurse(&mut self, pair: Layers, step: Step) -> Option<Layers> {
        let level = step.level - 1;
        let half_of_longest = 1 << (step.level - 3);
        let mut generations = step.generations;
        let nines = if generations > half_of_longest {
            generations -= half_of_longest;
            let nines = in_rows(self.plain.nines_of(&pair)?);
            self.futures(nines, Step { level, generations: half_of_longest })?
        } else {
            in_rows(self.plain.centres_of_nines_of(&pair, level)?)
        };

        let [nw, n, ne, w, c, e, sw, s, se] = nines;
        let fours = self.join([[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]])?;
        let quadrants = self.futures(fours, Step { level, generations })?;
        let [future] = self.join([quadrants])?;
        Some(future)
    }

    /// Makes a pair out of each four quadrants.
    fn join<const N: usize>(&mut self, squares: [[Layers; 4]; N]) -> Option<[Layers; N]> {
        for quadrants in squares {
            let layer = |layer: usize| quadrants.map(|pair| pair[layer]);
            self.plain.queues.push_branches([layer(0), layer(1)]);
        }
        let height = self.plain.stack.len();
        self.plain.task.nodes.add_branches(self.plain.queues, &mut self.plain.stack)?;
        let pairs = array::from_fn(|i| self.plain.stack[height..].as_chunks().0[i]);
        self.plain.stack.truncate(height);
        Some(pairs)
    }
}

/// The nine pairs row by row, from the order in which a [`Worker`] makes them: the four corners of
/// each layer, and then the five squares between each layer's corners.
fn in_rows(ids: [Id; 18]) -> [Layers; 9] {
    let corner = |i: usize| [ids[i], ids[4 + i]];
    let between = |i: usize| [ids[8 + i], ids[13 + i]];
    let [nw, ne, sw, se] = array::from_fn(corner);
    let [n, w, c, e, s] = array::from_fn(between);
    [nw, n, ne, w, c, e, sw, s, se]
}
