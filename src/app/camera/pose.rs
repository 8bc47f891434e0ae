//! Where the camera is. A float would lose whole cells far from the origin, so a position is a
//! whole cell plus a fraction, and only differences between positions are floats.

use bevy::math::DVec2;
use lifelab_core::life::{COORDINATE_LIMIT, Point, Rect};
use serde::{Deserialize, Serialize};

/// A zoom is in pixels a cell. It goes from the whole plane in a window to a few cells across.
const MIN_ZOOM: f64 = 1.0 / (1u64 << 52) as f64;
const MAX_ZOOM: f64 = 160.0;
/// Fit stops here, so that a block does not fill the screen.
const MAX_FIT_ZOOM: f64 = 72.0;
/// Above this zoom, Fit gives each cell whole pixels, which keeps cells and grid lines even.
const MIN_WHOLE_ZOOM: f64 = 3.0;
/// A glide ends once it has less than this many pixels, and this share of its zoom, left to go.
const UNSEEN_PIXELS: f64 = 0.3;
const UNSEEN_ZOOM: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// The cell in the middle of the board area.
    cell: Point,
    /// How far into that cell the middle is, from 0 to 1 on each axis.
    fraction: [f64; 2],
    /// Logical pixels a cell.
    zoom: f64,
}

impl Default for Pose {
    fn default() -> Self {
        Self { cell: Point::ZERO, fraction: [0.0; 2], zoom: 16.0 }
    }
}

impl Pose {
    /// The pose that shows all of `region`, which is `cells` across and down, in `room` pixels.
    pub fn fitting(region: Rect, cells: DVec2, room: DVec2) -> Self {
        let zoom = (room / cells).min_element().clamp(MIN_ZOOM, MAX_FIT_ZOOM);
        // The middle of an odd side is in the middle of a cell.
        let fraction = [region.width, region.height].map(|side| (side % 2) as f64 / 2.0);
        Self { cell: region.centre(), fraction, zoom }
    }

    /// The pose zoomed out to whole pixels a cell, unless its cells are too small for that to show.
    pub fn with_even_cells(self) -> Self {
        if self.zoom > MIN_WHOLE_ZOOM { self.with_zoom(self.zoom.floor()) } else { self }
    }

    pub fn zoom(self) -> f64 {
        self.zoom
    }

    pub fn with_zoom(self, zoom: f64) -> Self {
        Self { zoom: zoom.clamp(MIN_ZOOM, MAX_ZOOM), ..self }
    }

    /// The pose moved by a number of cells. It stays on the plane.
    pub fn moved(self, cells: DVec2) -> Self {
        let position = DVec2::from(self.fraction) + cells;
        let along = |from: i64, by: f64| {
            from.saturating_add(by.floor() as i64).clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT - 1)
        };
        let cell = Point::new(along(self.cell.x, position.x), along(self.cell.y, position.y));
        Self { cell, fraction: (position - position.floor()).into(), ..self }
    }

    /// The pose with its middle inside `region`.
    pub fn kept_within(self, region: Rect) -> Self {
        let least = self.cells_to(region.top_left());
        let most = self.cells_to(Point::new(region.right(), region.bottom()));
        self.moved(DVec2::ZERO.clamp(least, most))
    }

    /// The cell in the middle of the board area.
    pub fn cell(self) -> Point {
        self.cell
    }

    /// The cell at `pixels` from the middle of the board area.
    pub fn cell_at(self, pixels: DVec2) -> Point {
        self.moved(pixels / self.zoom).cell
    }

    /// The cells from the middle of the board area to the top-left corner of `cell`.
    pub fn cells_to(self, cell: Point) -> DVec2 {
        let columns = cell.x.saturating_sub(self.cell.x);
        let rows = cell.y.saturating_sub(self.cell.y);
        DVec2::new(columns as f64, rows as f64) - DVec2::from(self.fraction)
    }

    /// The pose `share` of the way to `goal`, or `goal` itself once the rest is too small to see.
    /// The middle and the width of the view change in step, so a point that both poses show at the
    /// same pixel stays there throughout.
    pub fn towards(self, goal: Self, share: f64) -> Self {
        let way = self.cells_to(goal.cell) + DVec2::from(goal.fraction);
        let pixels_left = (way * goal.zoom).length();
        let zoom_left = (self.zoom / goal.zoom - 1.0).abs();
        if pixels_left < UNSEEN_PIXELS && zoom_left < UNSEEN_ZOOM {
            return goal;
        }
        let cells_a_pixel = (1.0 - share) / self.zoom + share / goal.zoom;
        self.moved(way * share).with_zoom(1.0 / cells_a_pixel)
    }
}
