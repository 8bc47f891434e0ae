//! Things that repeat, in place or on the move, and when two of them can be near each other.

use std::{cmp::Ordering, ops::Range};

use super::REACH;
use crate::life::{Point, Rect};

/// How a pattern repeats: after `period` generations it is the same, moved by `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub period: u64,
    pub shift: Point,
}

impl Motion {
    pub fn is_stationary(self) -> bool {
        self.shift == Point::ZERO
    }

    pub fn keeps_pace_with(self, other: Self) -> bool {
        let (mine, theirs) = (self.period as i64, other.period as i64);
        times(self.shift, theirs) == times(other.shift, mine)
    }

    /// The fewest generations in which both repeat.
    pub fn common_period(self, other: Self) -> u64 {
        self.period / gcd(self.period, other.period) * other.period
    }

    /// In terms of c, one cell a generation: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6 oblique`.
    pub fn speed(self) -> String {
        let (x, y) = (self.shift.x.unsigned_abs(), self.shift.y.unsigned_abs());
        let (major, minor, period) = (x.max(y), x.min(y), self.period);
        let slope = match minor {
            0 => "orthogonal",
            _ if minor == major => "diagonal",
            _ => return format!("({major},{minor})c/{period} oblique"),
        };
        let common = gcd(major, period);
        match (major / common, period / common) {
            (1, 1) => format!("c {slope}"),
            (1, generations) => format!("c/{generations} {slope}"),
            (cells, generations) => format!("{cells}c/{generations} {slope}"),
        }
    }

    pub fn heading(self) -> String {
        let way = |shift: i64, back, forth| match shift.cmp(&0) {
            Ordering::Less => Some(back),
            Ordering::Equal => None,
            Ordering::Greater => Some(forth),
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

impl Track {
    /// The times, from `from` on, at which the two are within reach of each other.
    pub fn overlap(self, other: Self, from: i64) -> Range<i64> {
        let (a, b) = (self.rect.grown(REACH), other.rect);
        let periods = [self.motion.period, other.motion.period].map(i128::from);
        let (mine, theirs) = (self.motion.shift, other.motion.shift);
        // On each axis, `self` must have gained between `least` and `most` cells on `other`.
        let axes = [
            (b.x - a.right(), b.right() - a.x, mine.x, theirs.x),
            (b.y - a.bottom(), b.bottom() - a.y, mine.y, theirs.y),
        ]
        .map(|(least, most, mine, theirs)| {
            let gain = i128::from(mine) * periods[1] - i128::from(theirs) * periods[0];
            let [least, most] = [least, most].map(|n| i128::from(n) * periods[0] * periods[1]);
            if gain < 0 { (-most, -least, -gain) } else { (least, most, gain) }
        });
        let (mut first, mut end) = (i128::from(from), i128::from(i64::MAX));
        // Most pairs are already drawing apart, which takes no division to see.
        if axes.iter().any(|&(least, most, gain)| most <= gain * first || gain == 0 && least >= 0) {
            return from..from;
        }
        for (least, most, gain) in axes.into_iter().filter(|&(_, _, gain)| gain != 0) {
            (first, end) = (first.max(least.div_euclid(gain)), end.min(most.div_euclid(gain) + 1));
        }
        // What meets only after the generations can be counted is said to meet at the last of them.
        match i64::try_from(first) {
            Ok(first) => first..end as i64,
            Err(_) => i64::MAX - 1..i64::MAX,
        }
    }
}

pub fn times(point: Point, factor: i64) -> Point {
    Point::new(point.x * factor, point.y * factor)
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
