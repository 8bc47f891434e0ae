//! A glider on its way, at any time before or after the present.

use crate::life::{Cells, Point, Rect};

/// The phases of a glider that heads right and down. After the last it is one cell further on.
const PHASES: [[(i64, i64); 5]; 4] = [
    [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)],
    [(-1, 0), (1, 0), (0, 1), (1, 1), (0, 2)],
    [(1, 0), (-1, 1), (1, 1), (0, 2), (1, 2)],
    [(0, 0), (1, 1), (2, 1), (0, 2), (1, 2)],
];
const PERIOD: i64 = PHASES.len() as i64;
const HEADINGS: [Point; 4] =
    [Point::new(1, 1), Point::new(-1, 1), Point::new(1, -1), Point::new(-1, -1)];
/// No cell of a phase is further than this from the glider's place.
const RADIUS: i64 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Glider {
    heading: Point,
    /// Where it is at the time `since`, when it is in its first phase.
    place: Point,
    since: i64,
}

impl Glider {
    /// The gliders at (0, 0) that head right and down, in each phase.
    pub fn at_origin() -> impl Iterator<Item = Self> {
        (0..PERIOD).map(|phase| Self { heading: HEADINGS[0], place: Point::ZERO, since: -phase })
    }

    /// Every glider that has a cell in `region` at `time`, and some that only come close.
    pub fn all_near(region: Rect, time: i64) -> impl Iterator<Item = Self> {
        region.grown(RADIUS).points().flat_map(move |place| {
            HEADINGS.into_iter().flat_map(move |heading| {
                (0..PERIOD).map(move |phase| Self { heading, place, since: time - phase })
            })
        })
    }

    pub fn cells(self, time: i64) -> [Point; 5] {
        let age = time - self.since;
        let travelled = age.div_euclid(PERIOD);
        PHASES[age.rem_euclid(PERIOD) as usize].map(|(x, y)| {
            let across = (x + travelled) * self.heading.x;
            let down = (y + travelled) * self.heading.y;
            self.place + Point::new(across, down)
        })
    }
}

/// The cells that `gliders` would have at `time` if they passed through each other.
pub fn cells_of(gliders: &[Glider], time: i64) -> Cells {
    gliders.iter().flat_map(|glider| glider.cells(time)).collect()
}
