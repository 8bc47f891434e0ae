//! Spaceships in flight, and proofs that two of them never meet.

use crate::life::{
    Cells, Error, Point, Rect,
    objects::{Motion, probe::Probe},
};

/// Patterns with this many empty rows or columns between them share no neighbour.
pub const CLEARANCE: i64 = 2;
/// The longest period that is recognised in a ship that is only part of a pattern.
const LONGEST_PERIOD: u64 = 128;
/// Two streams that have not parted after this many ships are not proved to part.
const LONGEST_CHASE: i64 = 1024;

const SIDES: [Point; 4] =
    [Point::new(1, 0), Point::new(-1, 0), Point::new(0, 1), Point::new(0, -1)];

/// A spaceship's whole flight, past and future, were it alone on the plane.
pub struct Ship {
    /// One period, from time 0: the cells and their bounds.
    phases: Vec<(Cells, Rect)>,
    shift: Point,
}

impl Ship {
    /// The ship that `cells` are, under the rule of `probe`, if they are one.
    pub async fn of(cells: &Cells, probe: &Probe<'_>) -> Result<Option<Self>, Error> {
        let mut ship = probe.alone(cells.clone())?;
        let Some(Motion { period, shift }) = flight(&ship, LONGEST_PERIOD).await? else {
            return Ok(None);
        };
        let mut phases = Vec::new();
        for _ in 0..period {
            phases.extend(Some(ship.cells()?).zip(ship.bounds()));
            ship.advance(1).await?;
        }
        Ok(Some(Self { phases, shift }))
    }

    pub fn cells(&self, time: i64) -> Cells {
        let ((cells, _), offset) = self.phase(time);
        cells.translated(offset)
    }

    pub fn bounds(&self, time: i64) -> Rect {
        let ((_, bounds), offset) = self.phase(time);
        bounds.translated(offset)
    }

    /// Whether the ship stays clear of `region` from `time` on.
    pub fn has_left(&self, region: Rect, time: i64) -> bool {
        SIDES.into_iter().any(|side| {
            along(self.shift, side) >= 0
                && (time..time + self.period()).all(|t| is_beyond(self.bounds(t), region, side))
        })
    }

    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        SIDES.into_iter().all(|side| self.is_as_fast(other, side))
    }

    /// Whether the two never meet, this one having had a head start of `lead` generations.
    pub fn avoids(&self, lead: i64, other: &Self) -> bool {
        self.common_period(other)
            .all(|time| SIDES.into_iter().any(|side| self.stays_beyond(lead, other, time, side)))
    }

    /// Whether it avoids `other` with a head start of `lead`, `lead + period`, and so on for ever.
    pub fn avoids_stream(&self, lead: i64, other: &Self, period: i64) -> bool {
        for lead in (0..LONGEST_CHASE).map(|ships| lead + ships * period) {
            if self.outruns(lead, other) {
                return true;
            }
            if !self.avoids(lead, other) {
                break;
            }
        }
        false
    }

    /// Whether it avoids `other` with any head start of `lead` or more.
    fn outruns(&self, lead: i64, other: &Self) -> bool {
        SIDES.into_iter().filter(|&side| along(self.shift, side) >= 0).any(|side| {
            (lead..lead + self.period()).all(|lead| {
                self.common_period(other).all(|time| self.stays_beyond(lead, other, time, side))
            })
        })
    }

    /// Whether it is on one side of `other` at `time`, and so again after each common period.
    fn stays_beyond(&self, lead: i64, other: &Self, time: i64, side: Point) -> bool {
        self.is_as_fast(other, side)
            && is_beyond(self.bounds(lead + time), other.bounds(time), side)
    }

    fn is_as_fast(&self, other: &Self, side: Point) -> bool {
        along(self.shift, side) * other.period() >= along(other.shift, side) * self.period()
    }

    fn common_period(&self, other: &Self) -> impl Iterator<Item = i64> {
        let (mine, theirs) = (self.period(), other.period());
        (0..).take_while(move |&time| time == 0 || time % mine != 0 || time % theirs != 0)
    }

    fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    fn phase(&self, time: i64) -> (&(Cells, Rect), Point) {
        let laps = time.div_euclid(self.period());
        let phase = &self.phases[time.rem_euclid(self.period()) as usize];
        (phase, Point::new(self.shift.x * laps, self.shift.y * laps))
    }
}

/// The motion of a pattern on a torus that is a spaceship on the plane, and flies the same here.
pub async fn flight_round_torus(
    probe: &Probe<'_>,
    longest_period: u64,
) -> Result<Option<Motion>, Error> {
    match flight(&probe.alone(probe.unrolled()?)?, longest_period).await? {
        Some(motion) if probe.repeats(motion).await? => Ok(Some(motion)),
        _ => Ok(None),
    }
}

async fn flight(probe: &Probe<'_>, longest_period: u64) -> Result<Option<Motion>, Error> {
    Ok(probe.motion(longest_period).await?.filter(|motion| motion.shift != Point::ZERO))
}

fn along(point: Point, side: Point) -> i64 {
    point.x * side.x + point.y * side.y
}

/// Whether `a` is wholly on one side of `b`, and too far from it to interact.
fn is_beyond(a: Rect, b: Rect, side: Point) -> bool {
    let ends =
        |r: Rect| (along(r.top_left(), side), along(Point::new(r.right(), r.bottom()), side));
    let (a, b) = (ends(a), ends(b));
    a.0.min(a.1) - b.0.max(b.1) >= CLEARANCE
}
