//! Lets the solver count, so that it can be told "fewer than last time".
//!
//! A number is held in unary: its literal `i` is forced to hold if the number is more than `i`. The
//! literals to be counted are added up in pairs, the sums in pairs again, and so on.

use super::solver::{Literal, Solver};

/// Adding two numbers directly takes a clause for each pair of their literals. That makes proofs
/// short, but past this many pairs it takes too much memory.
const MOST_PAIRS: usize = 1024;

pub struct Counter {
    more_than: Vec<Literal>,
}

impl Counter {
    /// Counts how many of `literals` hold, as far as `highest`.
    pub fn new(solver: &mut Solver, literals: &[Literal], highest: usize) -> Self {
        Self { more_than: count(solver, literals, highest) }
    }

    /// From now on fewer than `limit` of the literals hold. `limit` must not exceed `highest`.
    pub fn require_fewer_than(&self, solver: &mut Solver, limit: usize) {
        match limit.checked_sub(1) {
            Some(most) => solver.require(&[!self.more_than[most]]),
            // No count is below 0, and a clause without literals can never hold.
            None => solver.require(&[]),
        }
    }
}

fn count(solver: &mut Solver, literals: &[Literal], highest: usize) -> Vec<Literal> {
    if literals.len() <= 1 {
        return literals.to_vec();
    }
    let (left, right) = literals.split_at(literals.len() / 2);
    let left = count(solver, left, highest);
    let right = count(solver, right, highest);
    add(solver, &left, &right, highest)
}

fn add(solver: &mut Solver, left: &[Literal], right: &[Literal], highest: usize) -> Vec<Literal> {
    if left.len() * right.len() <= MOST_PAIRS {
        add_directly(solver, left, right, highest)
    } else {
        add_by_halves(solver, left, right, highest)
    }
}

fn add_directly(
    solver: &mut Solver,
    left: &[Literal],
    right: &[Literal],
    highest: usize,
) -> Vec<Literal> {
    let length = highest.min(left.len() + right.len());
    let sum: Vec<_> = (0..length).map(|_| solver.add_variable().is(true)).collect();
    // The sum is at least as large as each number.
    for number in [left, right] {
        for (&part, &total) in number.iter().zip(&sum) {
            solver.require(&[!part, total]);
        }
    }
    // If one is more than `i` and the other more than `j`, the sum is more than `i + j + 1`.
    for (i, &from_left) in left.iter().enumerate() {
        for (&from_right, &total) in right.iter().zip(sum.iter().skip(i + 1)) {
            solver.require(&[!from_left, !from_right, total]);
        }
    }
    sum
}

/// Batcher's odd-even merge. Every second literal of a number stands for half of that number.
fn add_by_halves(
    solver: &mut Solver,
    left: &[Literal],
    right: &[Literal],
    highest: usize,
) -> Vec<Literal> {
    let mut add_halves = |first: usize| {
        let half = |number: &[Literal]| -> Vec<Literal> {
            number.iter().copied().skip(first).step_by(2).collect()
        };
        add(solver, &half(left), &half(right), highest / 2 + 1)
    };
    let rounded_up = add_halves(0);
    let rounded_down = add_halves(1);

    // Dealt out in turn, the two are in order except within each pair.
    let mut sum = vec![rounded_up[0]];
    for place in 0..rounded_up.len() {
        match (rounded_down.get(place), rounded_up.get(place + 1)) {
            (Some(&one), Some(&other)) => sum.extend(add_directly(solver, &[one], &[other], 2)),
            (one, other) => sum.extend(one.or(other)),
        }
    }
    sum.truncate(highest);
    sum
}
