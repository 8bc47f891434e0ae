//! A cluster of cells that repeats when it is alone, and its whole past and future.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Motion, REACH, Species,
    motion::{Track, times},
};
use crate::life::{Cells, Point, Rect, Strip};
use crate::wire;

/// Parts that stay close for longer than this are taken to meet.
const LONGEST_PASSING: i64 = 1 << 14;
/// So are parts that are close after this time, when working out their places could overflow.
const LATEST_TIME: i64 = i64::MAX >> 8;
/// A moving part's range is rounded to whole cells, and so is its travel. This covers both.
const ROUNDING_MARGIN: i64 = 2;
/// [`cells_of`] merges the strips that it has gathered once there are this many.
const STRIPS_BEFORE_MERGING: usize = 1 << 16;

/// One period of a shape.
#[derive(Debug, Serialize, Deserialize)]
pub struct Cycle {
    pub motion: Motion,
    /// The bounds of the first phase start at (0, 0).
    phases: Vec<Phase>,
    /// A rectangle that holds every phase, if it glides with the motion.
    range: Rect,
    contents: Contents,
}

/// One generation of something that repeats.
#[derive(Debug, Serialize, Deserialize)]
pub struct Phase {
    pub cells: Cells,
    pub bounds: Rect,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Contents {
    One(#[serde(with = "wire::shared")] Arc<Species>),
    /// Objects that are close, but do not need each other.
    Several(Vec<Part>),
}

impl Phase {
    pub fn of(cells: Cells) -> Self {
        let bounds = cells.bounds().expect("what repeats has cells");
        Self { cells, bounds }
    }
}

impl Cycle {
    pub fn new(motion: Motion, phases: Vec<Cells>, contents: Contents) -> Self {
        let phases: Vec<Phase> = phases.into_iter().map(Phase::of).collect();
        let mut range = phases[0].bounds;
        for (time, phase) in (0..).zip(&phases) {
            range = range.union(phase.bounds.translated(motion.travelled(-time)));
        }
        Self { motion, phases, range, contents }
    }

    pub fn bytes(&self) -> usize {
        let phase_bytes = |phase: &Phase| size_of::<Phase>() + size_of_val(phase.cells.strips());
        size_of::<Self>() + self.phases.iter().map(phase_bytes).sum::<usize>()
    }
}

/// A cycle whose first phase has its top-left corner at `corner` at `time`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    #[serde(with = "wire::shared")]
    pub cycle: Arc<Cycle>,
    pub corner: Point,
    pub time: i64,
}

impl Part {
    pub fn motion(&self) -> Motion {
        self.cycle.motion
    }

    pub fn is_spaceship(&self) -> bool {
        !self.motion().is_stationary()
    }

    /// The same part, moved by `offset` and delayed by `delay` generations.
    pub fn moved(&self, offset: Point, delay: i64) -> Self {
        Self { cycle: self.cycle.clone(), corner: self.corner + offset, time: self.time + delay }
    }

    pub fn cells(&self, time: i64) -> Cells {
        self.strips(time).collect()
    }

    /// The cells at `time`, as strips that may start at any column.
    pub fn strips(&self, time: i64) -> impl Iterator<Item = Strip> {
        let (phase, offset) = self.phase(time);
        let strips = phase.cells.strips().iter();
        strips.map(move |strip| Strip { x: strip.x + offset.x, y: strip.y + offset.y, ..*strip })
    }

    pub fn population(&self, time: i64) -> u64 {
        let (phase, _) = self.phase(time);
        phase.cells.population()
    }

    pub fn bounds(&self, time: i64) -> Rect {
        let (phase, offset) = self.phase(time);
        phase.bounds.translated(offset)
    }

    /// A gliding rectangle that holds the part at all times.
    pub fn track(&self) -> Track {
        let motion = self.motion();
        let mut rect = self.cycle.range.translated(self.corner);
        if self.is_spaceship() {
            rect = rect.translated(motion.travelled(-self.time)).grown(ROUNDING_MARGIN);
        }
        Track { rect, motion }
    }

    /// Visits each object, as a part of its own and with its species.
    pub fn for_objects(&self, visit: &mut impl FnMut(&Self, &Arc<Species>)) {
        match &self.cycle.contents {
            Contents::One(species) => visit(self, species),
            Contents::Several(members) => {
                for member in members {
                    member.moved(self.corner, self.time).for_objects(visit);
                }
            }
        }
    }

    /// The first time, from `from` on, at which cells of the two share a neighbour.
    pub fn meeting(&self, other: &Self, from: i64) -> Option<i64> {
        let mut close_times = self.track().overlap(other.track(), from);
        if self.motion().keeps_pace_with(other.motion()) {
            let common_period = self.motion().common_period(other.motion()) as i64;
            close_times.end = close_times.end.min(from + common_period);
        }
        let first = close_times.start;
        close_times.find(|&time| {
            time - first > LONGEST_PASSING || time > LATEST_TIME || self.is_near(other, time)
        })
    }

    fn is_near(&self, other: &Self, time: i64) -> bool {
        let Some(shared) = self.bounds(time).grown(REACH).intersection(other.bounds(time)) else {
            return false;
        };
        let (phase, offset) = self.phase(time);
        let mut their_cells = other.strips(time).flat_map(|strip| strip.clipped(shared).points());
        their_cells.any(|cell| {
            let cell = cell - offset;
            has_cell_in(&phase.cells, Rect::new(cell.x, cell.y, 1, 1).grown(REACH))
        })
    }

    /// The phase that the part is in at `time`, and how far to move that to where the part is.
    fn phase(&self, time: i64) -> (&Phase, Point) {
        let period = self.motion().period as i64;
        let age = time - self.time;
        let phase = &self.cycle.phases[age.rem_euclid(period) as usize];
        let travel = times(self.motion().shift, age.div_euclid(period));
        (phase, self.corner + travel)
    }
}

fn has_cell_in(cells: &Cells, region: Rect) -> bool {
    let strips = cells.strips();
    let first = strips.partition_point(|strip| strip.y < region.y);
    let mut in_rows = strips[first..].iter().take_while(|strip| strip.y < region.bottom());
    in_rows.any(|strip| strip.clipped(region).bits != 0)
}

/// The cells of all the parts at `time`.
pub fn cells_of<'a>(parts: impl IntoIterator<Item = &'a Part>, time: i64) -> Cells {
    let mut strips = Vec::new();
    let mut merge_at = STRIPS_BEFORE_MERGING;
    for part in parts {
        strips.extend(part.strips(time));
        // Parts that lie side by side share strips, so merging saves most of the memory.
        if strips.len() >= merge_at {
            let merged: Cells = strips.drain(..).collect();
            strips.extend(merged.strips());
            merge_at = merge_at.max(2 * strips.len());
        }
    }
    strips.into_iter().collect()
}
