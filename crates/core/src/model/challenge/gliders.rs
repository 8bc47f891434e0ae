//! Finding the gliders on a board, and the paths that they fly along.
//!
//! A glider flies along a diagonal, and wobbles from side to side of it. The line through the middle
//! of that wobble is its *lane*. A lane runs between the middles of cells, so places on it are
//! counted in half cells: the middle of the cell (3, 4) is the place (6, 8).

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::life::{Cells, Point, Rect, Symmetry};

/// The four phases of a glider that flies south-east. With each is the step, in half cells, from
/// the middle of its 3x3 square to its lane.
const PHASES: [(&str, Point); 4] = [
    (".o./..o/ooo", Point::new(0, 1)),
    ("o.o/.oo/.o.", Point::new(0, -1)),
    ("..o/o.o/.oo", Point::new(0, -1)),
    ("o../.oo/oo.", Point::new(0, 1)),
];
const SOUTH_EAST: Point = Point::new(1, 1);
/// A glider that is this many half cells beyond the end of a path still continues it.
const JOINING_DISTANCE: i64 = 4;

/// A diagonal line with a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// A place on the line, in half cells.
    pub through: Point,
    /// One step along the line. Each coordinate is 1 or -1.
    pub heading: Point,
}

impl Lane {
    /// Whether the two are one line, flown in one direction.
    pub fn is_same_as(self, other: Self) -> bool {
        self.heading == other.heading && self.distance_aside(other.through) == 0
    }

    /// How far `place` is to one side of the lane, in half cells along a row.
    pub fn distance_aside(self, place: Point) -> i64 {
        let way = place - self.through;
        (self.heading.x * way.y - self.heading.y * way.x).abs()
    }

    /// The steps from `through` to the place on the lane that is nearest to `place`.
    pub fn steps_to(self, place: Point) -> i64 {
        let way = place - self.through;
        (self.heading.x * way.x + self.heading.y * way.y) / 2
    }

    /// The place that is this many steps of half a cell from `through`.
    pub fn after(self, steps: i64) -> Point {
        self.through + Point::new(self.heading.x * steps, self.heading.y * steps)
    }

    /// Like [`Self::after`], in whole cells.
    pub(super) fn cell_after(self, steps: i64) -> Point {
        let Point { x, y } = self.after(steps);
        Point::new(x / 2, y / 2)
    }

    pub(super) fn transformed(self, symmetry: Symmetry) -> Self {
        Self { through: symmetry.apply(self.through), heading: symmetry.apply(self.heading) }
    }

    /// The lane, moved by `offset` whole cells.
    pub(super) fn translated(self, offset: Point) -> Self {
        Self { through: self.through + in_half_cells(offset), ..self }
    }
}

pub fn in_half_cells(cell: Point) -> Point {
    cell + cell
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glider {
    /// The middle of its 3x3 square.
    pub middle: Point,
    /// Its lane, through the place where it is now.
    pub lane: Lane,
}

impl Glider {
    pub fn square(self) -> Rect {
        Rect::spanning(self.middle, self.middle).grown(1)
    }
}

/// One of the sixteen ways that a glider can look, with its middle at (0, 0).
struct Look {
    /// In reading order.
    cells: Vec<Point>,
    lane: Lane,
}

static LOOKS: LazyLock<Vec<Look>> = LazyLock::new(|| {
    let mut looks = Vec::new();
    for (picture, through) in PHASES {
        let mut cells = Cells::drawn(picture).translated(Point::new(-1, -1));
        let mut lane = Lane { through, heading: SOUTH_EAST };
        for _ in 0..4 {
            looks.push(Look { cells: cells.iter().map(|(cell, _)| cell).collect(), lane });
            cells = cells.transformed(Symmetry::Clockwise);
            lane = lane.transformed(Symmetry::Clockwise);
        }
    }
    looks
});

/// The gliders among `cells` that touch nothing else.
pub fn gliders_in(cells: &Cells) -> Vec<Glider> {
    let live: FxHashSet<Point> = cells.iter().map(|(cell, _)| cell).collect();
    let mut gliders = Vec::new();
    for (first, _) in cells.iter() {
        for look in LOOKS.iter() {
            let middle = first - look.cells[0];
            if !look.cells.iter().all(|&cell| live.contains(&(middle + cell))) {
                continue;
            }
            let glider = Glider { middle, lane: look.lane.translated(middle) };
            let nearby = glider.square().grown(1).points().filter(|cell| live.contains(cell));
            if nearby.count() == look.cells.len() {
                gliders.push(glider);
            }
        }
    }
    gliders
}

/// A stretch of a lane that gliders have flown along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    /// The lane, through the place where the path begins.
    pub lane: Lane,
    /// In steps of half a cell.
    pub length: i64,
}

/// Lengthens the path that `glider` is on, or begins a new one.
pub(super) fn extend_paths(paths: &mut Vec<Path>, glider: Glider) {
    for path in paths.iter_mut() {
        let steps = path.lane.steps_to(glider.lane.through);
        let reach = -JOINING_DISTANCE..=path.length + JOINING_DISTANCE;
        if path.lane.is_same_as(glider.lane) && reach.contains(&steps) {
            path.length = path.length.max(steps);
            return;
        }
    }
    paths.push(Path { lane: glider.lane, length: 0 });
}
