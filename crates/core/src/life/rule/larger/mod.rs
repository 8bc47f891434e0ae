//! Larger than Life and HROT: births and survivals by a weighted count of a wide neighbourhood.

mod notation;
mod shapes;

use std::{
    hash::{Hash, Hasher},
    ops::RangeInclusive,
};

use super::Background;
use crate::life::{Point, Rect, Symmetry};

pub(super) use notation::read;

/// A rule with a wide neighbourhood. States above 1 are dying, as in Generations.
#[derive(Debug)]
pub struct Larger {
    pub range: i64,
    pub states: u16,
    /// The weight of each offset, in reading order. Where it can, the cell counts itself, which keeps the
    /// shape solid; `survival` allows for that.
    pub weights: Vec<i16>,
    /// What a neighbour's weight is multiplied by, for each state.
    pub state_weights: Vec<u8>,
    pub birth: Vec<RangeInclusive<i32>>,
    pub survival: Vec<RangeInclusive<i32>>,
    /// Whether the weights are upside down for cells whose coordinates have an odd sum.
    pub is_triangular: bool,
    pub is_hexagonal: bool,
    pub background: Background,
    /// The rule as it is written, which determines all the other fields.
    pub(super) notation: String,
}

impl Larger {
    /// The weight of the cell at `offset` from one whose coordinates have an even sum.
    pub fn weight(&self, Point { x, y }: Point) -> i16 {
        let is_inside = x.abs().max(y.abs()) <= self.range;
        let index = (y + self.range) * (2 * self.range + 1) + x + self.range;
        if is_inside { self.weights[index as usize] } else { 0 }
    }

    pub(super) fn is_isotropic(&self) -> bool {
        let turns = [Symmetry::Clockwise, Symmetry::FlipX];
        let is_alike =
            |(offset, weight)| turns.iter().all(|turn| self.weight(turn.apply(offset)) == weight);
        !self.is_triangular && self.weighted(Point::ZERO).all(is_alike)
    }

    /// The offsets that count for `cell`, with their weights.
    pub(super) fn weighted(&self, cell: Point) -> impl Iterator<Item = (Point, i16)> {
        let is_upside_down = self.is_triangular && (cell.x ^ cell.y) & 1 == 1;
        let down = if is_upside_down { -1 } else { 1 };
        let offsets = Rect::new(0, 0, 1, 1).grown(self.range).points();
        let weighted = offsets.zip(self.weights.iter().copied()).filter(|&(_, weight)| weight != 0);
        weighted.map(move |(Point { x, y }, weight)| (Point::new(x, y * down), weight))
    }

    pub(super) fn next(&self, generation: u64, cell: Point, at: impl Fn(Point) -> u8) -> u8 {
        // Cells are stored as their differences from the background, before the step and after it.
        let before = u8::from(self.background.is_alive(generation));
        let after = u8::from(self.background.is_alive(generation.wrapping_add(1)));
        let value = |offset| i32::from(self.state_weights[usize::from(at(offset) ^ before)]);
        let count =
            self.weighted(cell).map(|(offset, weight)| i32::from(weight) * value(offset)).sum();
        let next = match at(Point::ZERO) ^ before {
            0 => includes(&self.birth, count).into(),
            1 if includes(&self.survival, count) => 1,
            state => ((u16::from(state) + 1) % self.states) as u8,
        };
        next ^ after
    }
}

fn includes(intervals: &[RangeInclusive<i32>], count: i32) -> bool {
    intervals.iter().any(|interval| interval.contains(&count))
}

impl PartialEq for Larger {
    fn eq(&self, other: &Self) -> bool {
        self.notation == other.notation
    }
}

impl Eq for Larger {}

impl Hash for Larger {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.notation.hash(hasher);
    }
}
