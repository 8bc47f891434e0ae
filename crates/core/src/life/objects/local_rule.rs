//! What finding objects needs to know of a rule.

use super::marks::ALIVE_WITHOUT_TRAIL;
use crate::life::{Cells, Error, NEIGHBOURS, Point, Rule};

/// An *arrangement* says which of the eight [`NEIGHBOURS`] are alive, with a bit for each.
const ARRANGEMENTS: usize = 256;

/// A turn, reflection or shear of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    /// What a step east becomes.
    east: Point,
    /// What a step south becomes.
    south: Point,
}

impl Orientation {
    /// The cells this way round, with their bounds starting at (0, 0).
    pub fn of(self, cells: &Cells) -> Cells {
        let turned: Cells = cells.iter().map(|(cell, state)| (self.apply(cell), state)).collect();
        turned.normalised()
    }

    fn apply(self, Point { x, y }: Point) -> Point {
        Point::new(x * self.east.x + y * self.south.x, x * self.east.y + y * self.south.y)
    }
}

/// A rule in which a cell sees at most the eight around it, and empty space stays empty.
///
/// If the rule has marks, the cells must be those that `marks::without_trails` gives.
#[derive(Clone, Debug)]
pub struct LocalRule {
    pub rule: Rule,
    /// The state of a live cell.
    pub alive: u8,
    /// The members of [`NEIGHBOURS`] that count, a bit each.
    neighbours: u8,
    /// Whether a dead cell is born, in each arrangement.
    births: [bool; ARRANGEMENTS],
    /// Whether a live cell survives, in each arrangement.
    survivals: [bool; ARRANGEMENTS],
    /// The orientations in which every pattern runs alike: 8 for Life, 12 among hexagons, and at
    /// least the one that changes nothing.
    pub orientations: Vec<Orientation>,
}

impl LocalRule {
    pub fn of(rule: &Rule) -> Result<Self, Error> {
        let plain = if rule.has_marks() { rule.unmarked() } else { rule };
        let has_other_states = plain.states() > 2 && plain.has_colours();
        if !is_local(plain) || has_other_states {
            return Err(Error::NoObjects(format!(
                "objects cannot be told apart under {rule}: that takes a two-state or Generations \
                 rule of range 1, with a background that does not flash"
            )));
        }
        let neighbours = plain.neighbours(Point::ZERO).into_iter().map(bit_of);
        let mut local = Self {
            rule: rule.clone(),
            alive: if rule.has_marks() { ALIVE_WITHOUT_TRAIL } else { 1 },
            neighbours: neighbours.fold(0, |all, bit| all | bit),
            births: lives_on(plain, 0),
            survivals: lives_on(plain, 1),
            orientations: Vec::new(),
        };
        for east in NEIGHBOURS {
            for south in NEIGHBOURS {
                let orientation = Orientation { east, south };
                if local.is_blind_to(orientation) {
                    local.orientations.push(orientation);
                }
            }
        }
        Ok(local)
    }

    pub fn gives_birth(&self, arrangement: u8) -> bool {
        self.births[usize::from(arrangement)]
    }

    /// The neighbours that count, each with the number of its bit in an arrangement.
    pub fn offsets(&self) -> impl Iterator<Item = (usize, Point)> {
        NEIGHBOURS.into_iter().enumerate().filter(|(bit, _)| self.neighbours >> bit & 1 == 1)
    }

    /// Whether every arrangement has the same outcome after it is turned to `orientation`.
    fn is_blind_to(&self, orientation: Orientation) -> bool {
        let turned = |arrangement: u8| {
            let live = self.offsets().filter(|(bit, _)| arrangement >> bit & 1 == 1);
            live.fold(0, |all, (_, offset)| all | bit_of(orientation.apply(offset)))
        };
        let has_same_outcome = |arrangement: u8| {
            let before = usize::from(arrangement);
            let after = usize::from(turned(arrangement));
            self.births[before] == self.births[after]
                && self.survivals[before] == self.survivals[after]
        };
        turned(self.neighbours) == self.neighbours && (0..=u8::MAX).all(has_same_outcome)
    }
}

/// Whether a cell sees only the nearest cells, and in the same way at every time and place.
pub fn is_local(rule: &Rule) -> bool {
    rule.range() == 1 && rule.repeats_after(1, Point::new(1, 0))
}

/// The bit of the neighbour at `offset` in an arrangement, or 0 if no neighbour is there.
fn bit_of(offset: Point) -> u8 {
    NEIGHBOURS.iter().position(|&neighbour| neighbour == offset).map_or(0, |index| 1 << index)
}

/// Whether a cell in `state` is alive in the next generation, for each arrangement.
fn lives_on(rule: &Rule, state: u8) -> [bool; ARRANGEMENTS] {
    std::array::from_fn(|arrangement| {
        let state_at = |offset| match offset {
            Point::ZERO => state,
            _ => u8::from(arrangement as u8 & bit_of(offset) != 0),
        };
        rule.next_state(0, Point::ZERO, state_at) == 1
    })
}
