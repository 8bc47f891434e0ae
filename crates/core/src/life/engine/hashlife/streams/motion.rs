//! Proving that two layers pass each other without touching.
//!
//! A node has a *heading* if four generations only move its cells that way. That is checked
//! wherever the node alone decides the outcome, which is everywhere but within four cells of its
//! border. The next four generations then move the cells again, four cells further in, and so on.
//! So the heading holds for all the cells that can affect the node's future.
//!
//! A *lane* is a line along a heading. Cells that only move stay in the lanes that they visit in
//! their first four generations. Two layers that move along the same axis, in lanes that are well
//! apart, never touch.

use std::array;

use super::super::{
    bits::{self, BitStepper, Square},
    evolve::Worker,
    store::{EMPTY, Id, Layers},
};

/// The period of the glider, and of the light, middle and heavy spaceships.
pub const PERIOD: usize = 4;

/// How far those ships move in a period, as `(x, y)`, when they fly north or due west. Each is the
/// direction of an *axis*. The other four headings are their opposites.
pub const AXES: [(i32, i32); 4] = [(-1, -1), (1, -1), (0, -2), (-2, 0)];

/// Lanes are taken in bands of this many. Two cells that share a neighbour are at most as many lanes
/// apart, so they are in the same band or in bands side by side.
const BAND: i64 = 4;

/// The bands that have cells, a bit each, counted from a node's top left corner.
///
/// The count starts again after 128 bands. Streams that far apart may seem to touch, and their node
/// is then cut up until they are in different parts.
#[derive(Clone, Copy, Debug)]
struct Lanes(u128);

impl Lanes {
    const NONE: Self = Self(0);

    fn only(lane: i64) -> Self {
        Self(1).moved(lane)
    }

    fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn moved(self, lanes: i64) -> Self {
        let bands = lanes.div_euclid(BAND).rem_euclid(u128::BITS.into());
        Self(self.0.rotate_left(bands as u32))
    }

    fn are_clear_of(self, other: Self) -> bool {
        let within_reach = self.0 | self.0.rotate_left(1) | self.0.rotate_right(1);
        within_reach & other.0 == 0
    }
}

/// The lane along `axis` that a cell is in.
fn lane(axis: (i32, i32), x: i64, y: i64) -> i64 {
    x * i64::from(axis.1.signum()) - y * i64::from(axis.0.signum())
}

/// How a node's cells move.
#[derive(Clone, Copy, Debug)]
struct Motion {
    /// Two bits for each axis: whether the node moves along it, and whether it moves against it.
    /// A node whose cells are all at its border has every heading.
    headings: u8,
    lanes: [Lanes; AXES.len()],
}

impl Motion {
    const OF_NOTHING: Self = Self { headings: u8::MAX, lanes: [Lanes::NONE; AXES.len()] };
    /// Some of the cells change, stand still, or move differently from the others.
    const MIXED: Self = Self { headings: 0, ..Self::OF_NOTHING };

    fn is_mixed(&self) -> bool {
        self.headings == 0
    }

    fn follows(&self, axis: usize) -> bool {
        self.headings >> (2 * axis) & 0b11 != 0
    }

    fn passes(&self, other: &Self) -> bool {
        (0..AXES.len()).any(|axis| {
            let are_parallel = self.follows(axis) && other.follows(axis);
            are_parallel && self.lanes[axis].are_clear_of(other.lanes[axis])
        })
    }

    /// Takes in the motion of a part whose top left corner is at `(x, y)`.
    fn add(&mut self, part: &Self, x: i64, y: i64) {
        self.headings &= part.headings;
        for ((lanes, more), axis) in self.lanes.iter_mut().zip(part.lanes).zip(AXES) {
            *lanes = lanes.with(more.moved(lane(axis, x, y)));
        }
    }

    fn of_cells(cells: &Square, stepper: &BitStepper) -> Self {
        let later = stepper.after(cells, PERIOD as u64);
        let mut motion = Self::MIXED;
        for (index, (x, y)) in AXES.into_iter().enumerate() {
            motion.headings |= u8::from(has_moved(cells, &later, (x, y))) << (2 * index);
            motion.headings |= u8::from(has_moved(cells, &later, (-x, -y))) << (2 * index + 1);
        }
        if motion.is_mixed() {
            return motion;
        }
        let mut phase = *cells;
        for generation in 0..PERIOD {
            motion.add_lanes(&phase, generation);
            phase = stepper.after(&phase, 1);
        }
        motion
    }

    /// Takes in the lanes of the cells that are at least `margin` from the border.
    fn add_lanes(&mut self, cells: &Square, margin: usize) {
        for (y, row) in (margin..).zip(&cells[margin..cells.len() - margin]) {
            let mut row = row & inner_columns(margin);
            while row != 0 {
                let x = row.trailing_zeros();
                row &= row - 1;
                for (lanes, axis) in self.lanes.iter_mut().zip(AXES) {
                    *lanes = lanes.with(Lanes::only(lane(axis, x.into(), y as i64)));
                }
            }
        }
    }
}

/// The bits of a row that are at least `margin` from both its ends.
fn inner_columns(margin: usize) -> u64 {
    (u64::MAX << margin) & (u64::MAX >> margin)
}

/// The cells of row `y` that differ from what stood `shift` further on, one period later.
pub fn unmoved_cells(cells: &Square, later: &Square, shift: (i32, i32), y: usize) -> u64 {
    let moved_row = later[y.wrapping_add_signed(shift.1 as isize)];
    let moved_back = if shift.0 >= 0 { moved_row >> shift.0 } else { moved_row << -shift.0 };
    cells[y] ^ moved_back
}

/// Whether `later` is `cells` moved by `shift`, wherever `later` is exact.
fn has_moved(cells: &Square, later: &Square, (x, y): (i32, i32)) -> bool {
    let mut exact_rows = PERIOD..cells.len() - PERIOD;
    exact_rows.all(|row| unmoved_cells(later, cells, (-x, -y), row) & inner_columns(PERIOD) == 0)
}

/// The motions that one thread has worked out.
#[derive(Debug, Default)]
pub struct Motions {
    /// For each branch, 0 if its motion is not known, and otherwise one more than its place in
    /// `motions`. All mixed branches share the first place.
    places: Vec<u32>,
    motions: Vec<Motion>,
}

impl Motions {
    /// Whether both layers have cells, and those never touch on the way to the pair's future.
    pub(super) fn pass_each_other(
        &mut self,
        [first, second]: Layers,
        level: u8,
        worker: &mut Worker,
        stepper: &BitStepper,
    ) -> Option<bool> {
        if first == EMPTY || second == EMPTY {
            return Some(false);
        }
        // The second layer has only ships, so it is the first that usually settles the matter.
        let first = self.of(first, level, worker, stepper)?;
        if first.is_mixed() {
            return Some(false);
        }
        Some(first.passes(&self.of(second, level, worker, stepper)?))
    }

    fn of(
        &mut self,
        node: Id,
        level: u8,
        worker: &mut Worker,
        stepper: &BitStepper,
    ) -> Option<Motion> {
        if node == EMPTY {
            return Some(Motion::OF_NOTHING);
        }
        if let Some(place) = self.places.get(node as usize).and_then(|place| place.checked_sub(1)) {
            return Some(self.motions[place as usize]);
        }
        worker.stop_if_due()?;
        let motion = if level == bits::BASE_LEVEL {
            let nodes = worker.task.nodes;
            let leaves = nodes.quadrants(node).map(|leaf| nodes.leaf(leaf));
            Motion::of_cells(&bits::joined(&leaves), stepper)
        } else {
            self.of_parts(node, level, worker, stepper)?
        };
        self.note(node, motion);
        worker.effort.all += 1;
        Some(motion)
    }

    /// Puts together the motions of a node's nine overlapping parts.
    fn of_parts(
        &mut self,
        node: Id,
        level: u8,
        worker: &mut Worker,
        stepper: &BitStepper,
    ) -> Option<Motion> {
        // In quarters of the node's side: the four corners, and then the squares between them.
        const PLACES: [(i64, i64); 9] =
            [(0, 0), (2, 0), (0, 2), (2, 2), (1, 0), (0, 1), (1, 1), (2, 1), (1, 2)];

        // From this level up, a quarter is a whole number of rounds of the bands.
        const LEVEL_OF_WHOLE_ROUNDS: u8 = 11;

        let quarter = 1 << (level.min(LEVEL_OF_WHOLE_ROUNDS) - 2);
        let corners = worker.task.nodes.quadrants(node);
        let mut parts: [Id; 9] = array::from_fn(|i| corners.get(i).copied().unwrap_or(EMPTY));
        let mut motion = Motion::OF_NOTHING;
        for (index, (x, y)) in PLACES.into_iter().enumerate() {
            // Most nodes have a mixed corner, and then the other parts need not be made.
            if index == corners.len() {
                parts = worker.nines_of(&[node])?;
            }
            let part = self.of(parts[index], level - 1, worker, stepper)?;
            motion.add(&part, x * quarter, y * quarter);
            if motion.is_mixed() {
                break;
            }
        }
        Some(motion)
    }

    fn note(&mut self, node: Id, motion: Motion) {
        if self.motions.is_empty() {
            self.motions.push(Motion::MIXED);
        }
        if self.places.len() <= node as usize {
            self.places.resize(node as usize + 1, 0);
        }
        self.places[node as usize] = if motion.is_mixed() {
            1
        } else {
            self.motions.push(motion);
            self.motions.len() as u32
        };
    }
}
