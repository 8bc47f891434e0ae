//! Spaceships in flight, and proofs that two of them never meet.

use std::ops::Range;

use crate::life::{
    Cells, Error, Point, Rect,
    objects::{
        Motion, Phase,
        motion::{along, times},
        probe::Probe,
    },
};

/// Patterns with this many empty rows or columns between them share no neighbour.
pub const CLEARANCE: i64 = 2;
/// The longest period that is recognised in a ship that is only part of a pattern.
const LONGEST_PERIOD: u64 = 128;
/// Two streams that have not parted after this many ships are not proved to part.
const LONGEST_CHASE: i64 = 1024;

/// A step east, west, south and north.
const SIDES: [Point; 4] =
    [Point::new(1, 0), Point::new(-1, 0), Point::new(0, 1), Point::new(0, -1)];

/// A spaceship's whole flight, past and future, were it alone on the plane.
pub struct Ship {
    /// One period, from time 0.
    phases: Vec<Phase>,
    motion: Motion,
}

impl Ship {
    /// The ship that `cells` are, under the rule of `probe`, if they are one.
    pub async fn of(cells: &Cells, probe: &Probe<'_>) -> Result<Option<Self>, Error> {
        let alone = probe.alone(cells.clone())?;
        let Some(motion) = flight(&alone, LONGEST_PERIOD).await? else { return Ok(None) };
        let phases = alone.phases(motion.period).await?.into_iter().map(Phase::of).collect();
        Ok(Some(Self { phases, motion }))
    }

    pub fn cells(&self, time: i64) -> Cells {
        let (phase, offset) = self.phase(time);
        phase.cells.translated(offset)
    }

    pub fn bounds(&self, time: i64) -> Rect {
        let (phase, offset) = self.phase(time);
        phase.bounds.translated(offset)
    }

    /// Whether the ship stays clear of `region` from `time` on.
    pub fn has_left(&self, region: Rect, time: i64) -> bool {
        self.sides_ahead().any(|side| {
            let mut one_period = time..time + self.period();
            one_period.all(|time| is_beyond(self.bounds(time), region, side))
        })
    }

    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        self.motion.keeps_pace_with(other.motion)
    }

    /// Whether the two never meet, if this one has had a head start of `lead` generations.
    pub fn avoids(&self, lead: i64, other: &Self) -> bool {
        self.common_period(other)
            .all(|time| SIDES.into_iter().any(|side| self.stays_beyond(lead, other, time, side)))
    }

    /// Whether it avoids a stream in which a ship like `other` sets out after each `period`.
    pub fn avoids_stream(&self, other: &Self, period: i64) -> bool {
        for lead in (1..=LONGEST_CHASE).map(|ships| ships * period) {
            if self.outruns(lead, other) {
                return true;
            }
            if !self.avoids(lead, other) {
                break;
            }
        }
        false
    }

    /// Whether it avoids `other` with any head start of `least_lead` or more.
    fn outruns(&self, least_lead: i64, other: &Self) -> bool {
        let stays_ahead = |lead: i64, side: Point| {
            self.common_period(other).all(|time| self.stays_beyond(lead, other, time, side))
        };
        let leads = least_lead..least_lead + self.period();
        self.sides_ahead().any(|side| leads.clone().all(|lead| stays_ahead(lead, side)))
    }

    /// Whether it is on one side of `other` at `time`, and so again after each common period.
    fn stays_beyond(&self, lead: i64, other: &Self, time: i64, side: Point) -> bool {
        self.is_as_fast(other, side)
            && is_beyond(self.bounds(lead + time), other.bounds(time), side)
    }

    /// Whether it moves towards `side` at least as fast as `other` does.
    fn is_as_fast(&self, other: &Self, side: Point) -> bool {
        let my_gain = along(self.motion.shift, side) * other.period();
        let their_gain = along(other.motion.shift, side) * self.period();
        my_gain >= their_gain
    }

    /// The sides that it is not moving away from.
    fn sides_ahead(&self) -> impl Iterator<Item = Point> {
        SIDES.into_iter().filter(|&side| along(self.motion.shift, side) >= 0)
    }

    /// The times from 0 until both ships are back in their first phases.
    fn common_period(&self, other: &Self) -> Range<i64> {
        0..self.motion.common_period(other.motion) as i64
    }

    fn period(&self) -> i64 {
        self.motion.period as i64
    }

    /// The phase that the ship is in at `time`, and how far to move that to where the ship is.
    fn phase(&self, time: i64) -> (&Phase, Point) {
        let phase = &self.phases[time.rem_euclid(self.period()) as usize];
        (phase, times(self.motion.shift, time.div_euclid(self.period())))
    }
}

/// The motion of a pattern on a torus that is a spaceship on the plane, and flies the same here.
pub async fn flight_round_torus(
    probe: &Probe<'_>,
    longest_period: u64,
) -> Result<Option<Motion>, Error> {
    let on_the_plane = probe.alone(probe.unrolled()?)?;
    match flight(&on_the_plane, longest_period).await? {
        Some(motion) if probe.repeats(motion).await? => Ok(Some(motion)),
        _ => Ok(None),
    }
}

/// The motion of a pattern that is a spaceship.
async fn flight(probe: &Probe<'_>, longest_period: u64) -> Result<Option<Motion>, Error> {
    let motion = probe.motion(longest_period).await?;
    Ok(motion.filter(|motion| !motion.is_stationary()))
}

/// Whether `a` is wholly on one side of `b`, and too far from it to interact.
fn is_beyond(a: Rect, b: Rect, side: Point) -> bool {
    let [a_start, a_end] = edges_along(a, side);
    let [b_start, b_end] = edges_along(b, side);
    let gap = a_start.min(a_end) - b_start.max(b_end);
    gap >= CLEARANCE
}

/// How far two opposite edges of a rectangle are towards `side`.
fn edges_along(rect: Rect, side: Point) -> [i64; 2] {
    let bottom_right = Point::new(rect.right(), rect.bottom());
    [along(rect.top_left(), side), along(bottom_right, side)]
}
