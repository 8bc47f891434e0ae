//! The space that cells live in: the open plane, a tube, or a board and the way its edges join.

mod notation;
mod size;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::{Error, Point, Rect, Rule};

pub use size::Size;

/// What lies beyond a board's last cell, as the user chooses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Edges {
    Dead,
    Wrap,
    Open,
    Klein,
    Cross,
    Sphere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    /// The point with its coordinate on this axis first. That lets one formula serve both axes.
    fn first(self, point: Point) -> Point {
        if self == Self::X { point } else { Point::new(point.y, point.x) }
    }
}

/// A way of joining edges that is not straight across. Where only one pair of edges is special, the
/// [`Axis`] is the one that this pair runs along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Twist {
    /// A torus on which crossing the special edges moves a cell along them, by this many cells.
    Shift(Axis, i32),
    /// Crossing the special edges reflects a cell, and if `shifted` moves it by one as well.
    Klein { axis: Axis, shifted: bool },
    /// Crossing either pair reflects a cell.
    Cross,
    /// The top edge joins the left, and the bottom the right. The board is square.
    Sphere,
}

/// The space that cells live in. On a board, (0, 0) is the top-left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Topology {
    Open,
    /// Everything outside the board is dead.
    Walled(Size),
    /// Opposite edges are joined.
    Torus(Size),
    Twisted(Size, Twist),
    /// Endless along one axis, with cells from 0 up to `girth` on the other.
    Tube {
        along: Axis,
        girth: u32,
        wraps: bool,
    },
}

impl Topology {
    /// A board of this size with these edges, or the open plane.
    ///
    /// A sphere must be square. It takes the longer side if the limits allow, and else the shorter.
    pub fn new(edges: Edges, size: Size) -> Self {
        let square = |side: usize| Size::new(side as u64, side as u64);
        match edges {
            Edges::Dead => Self::Walled(size),
            Edges::Wrap => Self::Torus(size),
            Edges::Open => Self::Open,
            Edges::Klein => Self::Twisted(size, Twist::Klein { axis: Axis::Y, shifted: false }),
            Edges::Cross => Self::Twisted(size, Twist::Cross),
            Edges::Sphere => {
                let longer = size.width().max(size.height());
                let shorter = size.width().min(size.height());
                let size = square(longer).or(square(shorter));
                Self::Twisted(size.expect("the smaller square fits"), Twist::Sphere)
            }
        }
    }

    /// The same joins on a board of another size.
    pub fn resized(self, size: Size) -> Self {
        match self {
            Self::Twisted(_, twist @ (Twist::Shift(..) | Twist::Klein { shifted: false, .. })) => {
                Self::Twisted(size, twist)
            }
            _ => Self::new(self.edges(), size),
        }
    }

    /// The choice of edges that describes this topology best.
    pub fn edges(self) -> Edges {
        match self {
            Self::Open => Edges::Open,
            Self::Walled(_) | Self::Tube { wraps: false, .. } => Edges::Dead,
            Self::Torus(_) | Self::Tube { .. } | Self::Twisted(_, Twist::Shift(..)) => Edges::Wrap,
            Self::Twisted(_, Twist::Klein { .. }) => Edges::Klein,
            Self::Twisted(_, Twist::Cross) => Edges::Cross,
            Self::Twisted(_, Twist::Sphere) => Edges::Sphere,
        }
    }

    /// The board's size. `None` for the open plane and for a tube.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Open | Self::Tube { .. } => None,
            Self::Walled(size) | Self::Torus(size) | Self::Twisted(size, _) => Some(size),
        }
    }

    /// Where cells can be.
    pub fn extent(self) -> Rect {
        match self {
            Self::Tube { along: Axis::X, girth, .. } => {
                Rect { y: 0, height: girth.into(), ..Rect::PLANE }
            }
            Self::Tube { along: Axis::Y, girth, .. } => {
                Rect { x: 0, width: girth.into(), ..Rect::PLANE }
            }
            _ => self.size().map_or(Rect::PLANE, Size::rect),
        }
    }

    /// The cell that files call (0, 0). Golly's grids are centred, and Lifelab's start at a corner.
    pub fn file_origin(self) -> Point {
        self.extent().centre()
    }

    /// Whether every cell has the same surroundings, so that a pattern runs alike wherever it is.
    pub fn is_uniform(self) -> bool {
        matches!(self, Self::Open | Self::Torus(_) | Self::Tube { wraps: true, .. })
    }

    /// Refuses a rule that cannot run here.
    pub fn check_for(self, rule: &Rule) -> Result<(), Error> {
        if rule.range() > 1 && matches!(self, Self::Twisted(..)) {
            let why = "a rule that sees past the nearest cells needs dead edges, a plain torus or the open plane";
            return Err(Error::Size(why.into()));
        }
        self.size().map_or(Ok(()), |size| size.check_for(rule))
    }

    /// The cell that `point` stands for: itself, its image across a joined edge, or none.
    pub fn resolve(self, point: Point) -> Option<Point> {
        let extent = self.extent();
        match self {
            _ if extent.contains(point) => Some(point),
            Self::Torus(_) => Some(Point::new(
                point.x.rem_euclid(extent.width),
                point.y.rem_euclid(extent.height),
            )),
            Self::Twisted(_, twist) => {
                Some(twist.resolve(Point::new(extent.width, extent.height), point))
            }
            Self::Tube { along, girth, wraps: true } => {
                let Point { x: lengthways, y: across } = along.first(point);
                let cell = along.first(Point::new(lengthways, across.rem_euclid(girth.into())));
                extent.contains(cell).then_some(cell)
            }
            _ => None,
        }
    }

    /// Cuts `region` into pieces, each of which stands for one rectangle of real cells. It gives
    /// `visit` that rectangle, and the piece's own top-left corner.
    ///
    /// Beyond a joined edge, a piece stands for cells on the other side of the board. Beyond a
    /// twisted edge, each cell is a piece of its own. Beyond a wall there are no pieces.
    pub fn each_piece(self, region: Rect, mut visit: impl FnMut(Rect, Point)) {
        let extent = self.extent();
        if extent.encloses(region) {
            visit(region, region.top_left());
            return;
        }
        // The offset of each copy of the board that the region reaches, on one axis.
        let copies = |axis: Axis, start: i64, end: i64, side: i64| {
            let laps = if self.wraps_on(axis) {
                start.div_euclid(side)..=(end - 1).div_euclid(side)
            } else {
                0..=0
            };
            laps.map(move |lap| lap * side)
        };
        for y in copies(Axis::Y, region.y, region.bottom(), extent.height) {
            for x in copies(Axis::X, region.x, region.right(), extent.width) {
                if let Some(cells) = region.translated(Point::new(-x, -y)).intersection(extent) {
                    visit(cells, cells.top_left() + Point::new(x, y));
                }
            }
        }
        if let Self::Twisted(..) = self {
            let sides = extent.grown(1).sides();
            let rim = sides.into_iter().filter_map(|side| side.intersection(region));
            for point in rim.flat_map(Rect::points) {
                if let Some(cell) = self.resolve(point) {
                    visit(Rect::spanning(cell, cell), point);
                }
            }
        }
    }

    /// Whether moving along `axis` leads straight round to the start.
    fn wraps_on(self, axis: Axis) -> bool {
        match self {
            Self::Torus(_) => true,
            Self::Tube { along, wraps, .. } => wraps && along != axis,
            _ => false,
        }
    }
}

impl Twist {
    /// The cell that `point` stands for. `point` is off a board whose width and height are `sides`.
    fn resolve(self, sides: Point, point: Point) -> Point {
        let nearest = Point::new(point.x.clamp(0, sides.x - 1), point.y.clamp(0, sides.y - 1));
        let is_beyond_corner = nearest.x != point.x && nearest.y != point.y;
        match self {
            Self::Shift(axis, by) => {
                join(axis, sides, point, |x, laps, width| x + laps % width * i64::from(by))
            }
            Self::Klein { axis, shifted } => join(axis, sides, point, |x, laps, width| {
                if laps % 2 == 0 { x } else { width - 1 - i64::from(shifted) - x }
            }),
            // The point diagonally beyond a corner stands for that corner.
            Self::Cross | Self::Sphere if is_beyond_corner => nearest,
            Self::Cross => {
                let axis = if nearest.x == point.x { Axis::X } else { Axis::Y };
                Self::Klein { axis, shifted: false }.resolve(sides, point)
            }
            Self::Sphere => Point::new(nearest.y, nearest.x),
        }
    }
}

/// Brings `point` onto a board whose special edges run along `axis`, and whose other edges wrap.
///
/// `cross` gives the new position along the special edges. It takes the old position, the number of
/// times that they were crossed, and their length.
fn join(axis: Axis, sides: Point, point: Point, cross: impl Fn(i64, i64, i64) -> i64) -> Point {
    let Point { x: width, y: height } = axis.first(sides);
    let Point { x, y } = axis.first(point);
    let x = cross(x.rem_euclid(width), y.div_euclid(height), width);
    axis.first(Point::new(x.rem_euclid(width), y.rem_euclid(height)))
}
