//! The eight ways that a wanderer can face.

use serde::{Deserialize, Serialize};

use crate::life::{Point, Random, Symmetry};

/// Each direction's name and its step, clockwise from north. Rows count downwards.
const COMPASS: [(&str, Point); Direction::COUNT as usize] = [
    ("north", Point::new(0, -1)),
    ("north-east", Point::new(1, -1)),
    ("east", Point::new(1, 0)),
    ("south-east", Point::new(1, 1)),
    ("south", Point::new(0, 1)),
    ("south-west", Point::new(-1, 1)),
    ("west", Point::new(-1, 0)),
    ("north-west", Point::new(-1, -1)),
];
/// The angle between two neighbouring directions, in radians.
const EIGHTH_OF_A_TURN: f64 = std::f64::consts::FRAC_PI_4;

/// One of the eight compass directions. It holds the eighths of a turn clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Direction(u8);

impl Direction {
    pub const COUNT: u8 = 8;

    /// The direction that a cell's state stands for. States past 8 go round the compass again.
    pub fn from_state(state: u8) -> Self {
        Self(state.wrapping_sub(1) % Self::COUNT)
    }

    /// The direction as a cell's state: 1 to 8, clockwise from north. State 0 is an empty square.
    pub fn state(self) -> u8 {
        self.0 + 1
    }

    /// The direction closest to a vector whose y points down.
    pub fn nearest(dx: f64, dy: f64) -> Self {
        let bearing = dx.atan2(-dy);
        let eighths = (bearing / EIGHTH_OF_A_TURN).round();
        Self(eighths.rem_euclid(Self::COUNT.into()) as u8)
    }

    pub fn random(random: &mut Random) -> Self {
        Self(random.below(Self::COUNT.into()) as u8)
    }

    /// The move to the next square in this direction.
    pub fn step(self) -> Point {
        let (_, step) = COMPASS[usize::from(self.0)];
        step
    }

    /// The angle clockwise from north, in radians.
    pub fn bearing(self) -> f32 {
        f32::from(self.0) * EIGHTH_OF_A_TURN as f32
    }

    pub fn name(self) -> &'static str {
        let (name, _) = COMPASS[usize::from(self.0)];
        name
    }

    /// The direction that this one becomes when the board is turned or flipped.
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        let step = symmetry.apply(self.step());
        Self::nearest(step.x as f64, step.y as f64)
    }
}
