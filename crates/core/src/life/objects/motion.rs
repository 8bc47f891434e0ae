//! Things that repeat, in place or on the move, and when two of them can be near each other.

use std::{cmp::Ordering, ops::Range};

use serde::{Deserialize, Serialize};

use super::REACH;
use crate::life::{Point, Rect};

/// How a pattern repeats: after `period` generations it is the same, moved by `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    pub period: u64,
    pub shift: Point,
}

impl Motion {
    pub fn is_stationary(self) -> bool {
        self.shift == Point::ZERO
    }

    /// Whether the two have the same speed and heading, whatever their periods.
    pub fn keeps_pace_with(self, other: Self) -> bool {
        times(self.shift, other.period as i64) == times(other.shift, self.period as i64)
    }

    /// The fewest generations in which both repeat.
    pub fn common_period(self, other: Self) -> u64 {
        self.period / gcd(self.period, other.period) * other.period
    }

    /// How far it has got after `time` generations, to within a cell.
    pub fn travelled(self, time: i64) -> Point {
        let period = self.period as i64;
        Point::new(self.shift.x * time / period, self.shift.y * time / period)
    }

    /// The cells that it moves in a period, along the axis on which it moves further.
    pub fn distance(self) -> u64 {
        self.shift.x.unsigned_abs().max(self.shift.y.unsigned_abs())
    }

    /// In terms of c, one cell a generation: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6 oblique`.
    pub fn speed(self) -> String {
        let period = self.period;
        let major = self.distance();
        let minor = self.shift.x.unsigned_abs().min(self.shift.y.unsigned_abs());
        let slope = if minor == 0 {
            "orthogonal"
        } else if minor == major {
            "diagonal"
        } else {
            return format!("({major},{minor})c/{period} oblique");
        };
        let common = gcd(major, period);
        match (major / common, period / common) {
            (1, 1) => format!("c {slope}"),
            (1, generations) => format!("c/{generations} {slope}"),
            (cells, generations) => format!("{cells}c/{generations} {slope}"),
        }
    }

    /// A point of the compass, such as "north" or "south-east".
    pub fn heading(self) -> String {
        let way = |shift: i64, backwards, forwards| match shift.cmp(&0) {
            Ordering::Less => Some(backwards),
            Ordering::Equal => None,
            Ordering::Greater => Some(forwards),
        };
        let ways = [way(self.shift.y, "north", "south"), way(self.shift.x, "west", "east")];
        ways.into_iter().flatten().collect::<Vec<_>>().join("-")
    }
}

/// A rectangle that glides at an even pace. It is at `rect` at time 0.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub rect: Rect,
    pub motion: Motion,
}

/// How one track closes on another along one axis. The two are near on that axis while
/// `speed * time` is between `least` and `most`. The speed is never negative.
#[derive(Clone, Copy)]
struct Approach {
    least: i128,
    most: i128,
    speed: i128,
}

impl Approach {
    /// Whether they are apart at `time` and ever after. This takes no division, so it is quick.
    fn is_over_by(self, time: i128) -> bool {
        let has_passed = self.most <= self.speed * time;
        let never_arrives = self.speed == 0 && self.least >= 0;
        has_passed || never_arrives
    }
}

impl Track {
    /// The times, from `from` on, at which the two are within reach of each other.
    pub fn overlap(self, other: Self, from: i64) -> Range<i64> {
        let approaches = self.approaches(other);
        let mut first = i128::from(from);
        let mut end = i128::from(i64::MAX);
        if approaches.iter().any(|approach| approach.is_over_by(first)) {
            return from..from;
        }
        for Approach { least, most, speed } in approaches {
            if speed != 0 {
                first = first.max(least.div_euclid(speed));
                end = end.min(most.div_euclid(speed) + 1);
            }
        }
        // What meets only after the generations can be counted is said to meet at the last of them.
        match i64::try_from(first) {
            Ok(first) => first..end as i64,
            Err(_) => i64::MAX - 1..i64::MAX,
        }
    }

    /// The approach to `other` along x and along y.
    #[inline]
    fn approaches(self, other: Self) -> [Approach; 2] {
        let my_period = i128::from(self.motion.period);
        let their_period = i128::from(other.motion.period);
        // Distances and speeds are multiplied by both periods, which makes them whole numbers.
        let approach = |least: i64, most: i64, my_shift: i64, their_shift: i64| {
            let least = i128::from(least) * my_period * their_period;
            let most = i128::from(most) * my_period * their_period;
            let speed = i128::from(my_shift) * their_period - i128::from(their_shift) * my_period;
            if speed < 0 {
                Approach { least: -most, most: -least, speed: -speed }
            } else {
                Approach { least, most, speed }
            }
        };
        let mine = self.rect.grown(REACH);
        let theirs = other.rect;
        let my_shift = self.motion.shift;
        let their_shift = other.motion.shift;
        [
            approach(theirs.x - mine.right(), theirs.right() - mine.x, my_shift.x, their_shift.x),
            approach(theirs.y - mine.bottom(), theirs.bottom() - mine.y, my_shift.y, their_shift.y),
        ]
    }
}

/// The point with both coordinates multiplied by `factor`.
pub fn times(point: Point, factor: i64) -> Point {
    Point::new(point.x * factor, point.y * factor)
}

/// How far `point` is towards `side`, which is one step north, south, east or west.
pub fn along(point: Point, side: Point) -> i64 {
    point.x * side.x + point.y * side.y
}

/// The greatest common divisor.
fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
