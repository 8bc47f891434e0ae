//! One wanderer, and how to find one in a list.

use serde::{Deserialize, Serialize};

use super::Direction;
use crate::life::Point;

/// The bits that a remembered step takes: enough for a direction's state, or [`WAITED`].
const BITS_A_STEP: u32 = 4;
const STEP_MASK: u64 = (1 << BITS_A_STEP) - 1;
const WAITED: u8 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wanderer {
    pub at: Point,
    pub direction: Direction,
    /// The steps since it last turned.
    pub age: u8,
    /// Its last steps, packed into one number. The latest is in the lowest bits.
    steps: u64,
}

impl Wanderer {
    /// How many of its steps a wanderer remembers, for drawing its trail.
    pub const REMEMBERED_STEPS: u32 = u64::BITS / BITS_A_STEP;

    pub(super) fn new(at: Point, direction: Direction) -> Self {
        Self { at, direction, age: 0, steps: 0 }
    }

    /// The way that it moved in each of its last steps, latest first. `None` is a wait.
    pub fn past(self) -> impl Iterator<Item = Option<Direction>> {
        (0..Self::REMEMBERED_STEPS).map(move |ago| self.step_taken(ago))
    }

    /// The way that it moved in the last step, unless it waited.
    pub fn last_move(self) -> Option<Direction> {
        self.step_taken(0)
    }

    /// Moves to `target`, which is the square ahead.
    pub(super) fn walk_to(&mut self, target: Point) {
        self.at = target;
        self.age = self.age.saturating_add(1);
        self.remember(self.direction.state());
    }

    pub(super) fn wait(&mut self) {
        self.age = 0;
        self.remember(WAITED);
    }

    pub(super) fn turn_to(&mut self, direction: Direction) {
        if direction != self.direction {
            self.direction = direction;
            self.age = 0;
        }
    }

    fn remember(&mut self, step: u8) {
        self.steps = (self.steps << BITS_A_STEP) | u64::from(step);
    }

    fn step_taken(self, ago: u32) -> Option<Direction> {
        let bits = (self.steps >> (ago * BITS_A_STEP)) & STEP_MASK;
        match bits as u8 {
            WAITED => None,
            state => Some(Direction::from_state(state)),
        }
    }
}

/// A key that sorts squares as a page is read: row by row, and each row from the left.
pub(super) fn reading_order(cell: Point) -> (i64, i64) {
    (cell.y, cell.x)
}

/// The index of the wanderer on `cell`, if there is one. `wanderers` must be in reading order.
pub(super) fn index_at(wanderers: &[Wanderer], cell: Point) -> Option<usize> {
    let key = reading_order(cell);
    wanderers.binary_search_by_key(&key, |wanderer| reading_order(wanderer.at)).ok()
}
