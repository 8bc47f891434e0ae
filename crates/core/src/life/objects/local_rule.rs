//! What finding objects needs to know of a rule.

use crate::life::{Cells, Error, NEIGHBOURS, Point, Rule};

/// A turn, reflection or shear of the grid: where it takes a step east, and a step south.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation(Point, Point);

impl Orientation {
    /// The cells this way round, with their bounds starting at (0, 0).
    pub fn of(self, cells: &Cells) -> Cells {
        cells.iter().map(|(cell, state)| (self.apply(cell), state)).collect::<Cells>().normalised()
    }

    fn apply(self, Point { x, y }: Point) -> Point {
        Point::new(x * self.0.x + y * self.1.x, x * self.0.y + y * self.1.y)
    }
}

/// A rule in which a cell sees at most the eight around it, and empty space stays empty.
#[derive(Clone, Debug)]
pub struct LocalRule {
    pub rule: Rule,
    /// The members of [`NEIGHBOURS`] that count, a bit each.
    pub neighbours: u8,
    /// Whether a dead cell is born, and whether a live one survives, in each arrangement.
    lives: [[bool; 256]; 2],
    /// Those that the rule is blind to: 8 for Life, 12 among hexagons, and at least the identity.
    pub orientations: Vec<Orientation>,
}

impl LocalRule {
    pub fn of(rule: &Rule) -> Result<Self, Error> {
        let is_local = rule.range() == 1
            && rule.repeats_after(1, Point::new(1, 0))
            && (rule.states() == 2 || !rule.has_colours());
        if !is_local {
            return Err(Error::NoObjects(format!(
                "objects cannot be told apart under {rule}: that takes a two-state or Generations \
                 rule of range 1, with a background that does not flash"
            )));
        }
        let bit = |offset| NEIGHBOURS.iter().position(|&n| n == offset).map_or(0, |at| 1 << at);
        let lives = [0, 1].map(|state| {
            std::array::from_fn(|arrangement| {
                let at = |offset| match offset {
                    Point::ZERO => state,
                    _ => u8::from(arrangement as u8 & bit(offset) != 0),
                };
                rule.next_state(0, Point::ZERO, at) == 1
            })
        });
        let neighbours = rule.neighbours(Point::ZERO).into_iter().fold(0, |all, n| all | bit(n));
        let mut local = Self { rule: rule.clone(), neighbours, lives, orientations: Vec::new() };
        let all = NEIGHBOURS.iter().flat_map(|&east| NEIGHBOURS.map(|s| Orientation(east, s)));
        local.orientations = all.filter(|&turn| local.is_blind_to(turn)).collect();
        Ok(local)
    }

    pub fn gives_birth(&self, arrangement: u8) -> bool {
        self.lives[0][usize::from(arrangement)]
    }

    /// The neighbours that count, each with its bit in an arrangement.
    pub fn offsets(&self) -> impl Iterator<Item = (usize, Point)> {
        NEIGHBOURS.into_iter().enumerate().filter(|(bit, _)| self.neighbours >> bit & 1 == 1)
    }

    fn is_blind_to(&self, turn: Orientation) -> bool {
        let image = |(bit, offset)| {
            Some((bit, self.offsets().find(|&(_, to)| to == turn.apply(offset))?.0))
        };
        let Some(moves) = self.offsets().map(image).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let turned = |a: usize| moves.iter().fold(0, |all, (from, to)| all | (a >> from & 1) << to);
        turned(255) == usize::from(self.neighbours)
            && self.lives.iter().all(|lives| (0..256).all(|a| lives[a] == lives[turned(a)]))
    }
}
