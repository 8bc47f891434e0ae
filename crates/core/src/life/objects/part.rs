//! A cluster of cells that repeats when it is alone, and its whole past and future.

use std::sync::Arc;

use super::{
    Motion, REACH, Species,
    motion::{Track, times},
};
use crate::life::{Cells, Point, Rect, Strip};

/// Parts that stay close for longer than this are taken to meet.
const LONGEST_PASSING: i64 = 1 << 14;

/// One period of a shape.
#[derive(Debug)]
pub struct Cycle {
    pub motion: Motion,
    /// The cells and their bounds. Those of the first start at (0, 0).
    phases: Vec<(Cells, Rect)>,
    /// Holds each phase, if it glides with the motion.
    range: Rect,
    contents: Contents,
}

#[derive(Debug)]
pub enum Contents {
    One(Arc<Species>),
    /// Objects that are close, but do not need each other.
    Several(Vec<Part>),
}

impl Cycle {
    pub fn new(motion: Motion, phases: Vec<Cells>, contents: Contents) -> Self {
        let phases: Vec<_> = phases
            .into_iter()
            .map(|cells| (cells.bounds().expect("what repeats has cells"), cells))
            .map(|(bounds, cells)| (cells, bounds))
            .collect();
        let held_back = (0..)
            .zip(&phases)
            .map(|(time, (_, bounds))| bounds.translated(Point::ZERO - travelled(motion, time)));
        let range = held_back.reduce(Rect::union).expect("a period has a phase");
        Self { motion, phases, range, contents }
    }

    pub fn bytes(&self) -> usize {
        let phase = |(cells, _): &(Cells, Rect)| size_of_val(cells.strips()) + 64;
        size_of::<Self>() + self.phases.iter().map(phase).sum::<usize>()
    }
}

/// How far something has got after `time`, to within a cell.
fn travelled(Motion { period, shift }: Motion, time: i64) -> Point {
    Point::new(shift.x * time / period as i64, shift.y * time / period as i64)
}

/// A cycle whose first phase has its corner at `corner` at `time`.
#[derive(Clone, Debug)]
pub struct Part {
    pub cycle: Arc<Cycle>,
    pub corner: Point,
    pub time: i64,
}

impl Part {
    pub fn motion(&self) -> Motion {
        self.cycle.motion
    }

    /// The same part, put somewhere else and `later`.
    pub fn moved(&self, offset: Point, later: i64) -> Self {
        Self { cycle: self.cycle.clone(), corner: self.corner + offset, time: self.time + later }
    }

    pub fn cells(&self, time: i64) -> Cells {
        self.strips(time).collect()
    }

    /// They are not aligned.
    pub fn strips(&self, time: i64) -> impl Iterator<Item = Strip> {
        let ((cells, _), offset) = self.phase(time);
        cells.strips().iter().map(move |s| Strip { x: s.x + offset.x, y: s.y + offset.y, ..*s })
    }

    pub fn population(&self, time: i64) -> u64 {
        self.phase(time).0.0.population()
    }

    pub fn bounds(&self, time: i64) -> Rect {
        let ((_, bounds), offset) = self.phase(time);
        bounds.translated(offset)
    }

    /// A rectangle that holds the part at all times.
    pub fn track(&self) -> Track {
        let (motion, rect) = (self.motion(), self.cycle.range.translated(self.corner));
        match motion.is_stationary() {
            true => Track { rect, motion },
            // The margin covers the rounding, here and in the range.
            false => {
                Track { rect: rect.translated(travelled(motion, -self.time)).grown(2), motion }
            }
        }
    }

    /// Visits each object, as a part of its own and with its species.
    pub fn for_objects(&self, visit: &mut impl FnMut(&Self, &Arc<Species>)) {
        match &self.cycle.contents {
            Contents::One(species) => visit(self, species),
            Contents::Several(members) => {
                members.iter().for_each(|m| m.moved(self.corner, self.time).for_objects(visit));
            }
        }
    }

    /// The first time, from `from` on, at which cells of the two share a neighbour.
    pub fn meeting(&self, other: &Self, from: i64) -> Option<i64> {
        let mut close = self.track().overlap(other.track(), from);
        if self.motion().keeps_pace_with(other.motion()) {
            close.end = close.end.min(from + self.motion().common_period(other.motion()) as i64);
        }
        let first = close.start;
        close.find(|&time| {
            time - first > LONGEST_PASSING || time > i64::MAX >> 8 || self.is_near(other, time)
        })
    }

    fn is_near(&self, other: &Self, time: i64) -> bool {
        let Some(shared) = self.bounds(time).grown(REACH).intersection(other.bounds(time)) else {
            return false;
        };
        let ((mine, _), offset) = self.phase(time);
        let mut theirs = other.strips(time).flat_map(|strip| strip.clipped(shared).points());
        theirs.any(|cell| {
            let near = Rect::new(cell.x - offset.x, cell.y - offset.y, 1, 1).grown(REACH);
            let rows = &mine.strips()[mine.strips().partition_point(|strip| strip.y < near.y)..];
            let mut rows = rows.iter().take_while(|strip| strip.y < near.bottom());
            rows.any(|strip| strip.clipped(near).bits != 0)
        })
    }

    fn phase(&self, time: i64) -> (&(Cells, Rect), Point) {
        let (Motion { period, shift }, time) = (self.motion(), time - self.time);
        let phase = &self.cycle.phases[time.rem_euclid(period as i64) as usize];
        (phase, self.corner + times(shift, time.div_euclid(period as i64)))
    }
}

/// The cells of all the parts at `time`.
pub fn fleet<'a>(parts: impl IntoIterator<Item = &'a Part>, time: i64) -> Cells {
    parts.into_iter().flat_map(|part| part.strips(time)).collect()
}
