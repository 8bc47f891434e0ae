//! Drawing over the board with egui, in the coordinates of cells.

use bevy_egui::egui::{self, Color32, Pos2, StrokeKind, Ui, Vec2};
use lifelab_core::{
    life,
    life::{Cells, Point},
    paint::Palette,
};

use crate::app::camera::{Lattice, View};

/// Of more cells than this, only a sample is filled.
const MAX_FILLED: usize = 20_000;
/// Shapes are cut off this many pixels outside the board's area, where the cut cannot be seen.
const OVERHANG_PIXELS: f64 = 200.0;
/// That overhang is at most this many cells, so that coordinates cannot overflow.
const MAX_OVERHANG_CELLS: i64 = 1 << 59;
/// The share of a cell's width that a filled square leaves free on each side. Among hexagons the
/// squares are smaller, so that they stay inside them.
const GAP_AMONG_SQUARES: f32 = 0.05;
const GAP_AMONG_HEXAGONS: f32 = 0.17;
const MAX_GAP_POINTS: f32 = 4.0;
/// The radius of a square cell's corners, as a share of its width.
const CORNER_SHARE: f32 = 0.16;
const HIGHLIGHT_ON_LIGHT: Color32 = Color32::from_rgb(0x1d, 0x5f, 0xd6);

pub struct Pen<'a> {
    pub painter: egui::Painter,
    pub view: &'a View,
    pub palette: Palette,
    /// The window's pixels in one of egui's points.
    pub text_scale: f32,
}

impl<'a> Pen<'a> {
    /// A pen that draws on the part of `root` that the panels have left free.
    pub fn new(root: &Ui, view: &'a View, palette: Palette) -> Self {
        let painter = root.painter().with_clip_rect(root.available_rect_before_wrap());
        Self { painter, view, palette, text_scale: root.ctx().zoom_factor() }
    }

    /// The width of a cell, in pixels.
    pub fn zoom(&self) -> f32 {
        self.view.zoom() as f32
    }

    /// The top-left corner of a cell, even if that is off the screen.
    pub fn point(&self, cell: Point) -> Pos2 {
        Pos2::from(self.view.position_of(cell).to_array()) / self.text_scale
    }

    /// A cell's square. For a hexagon, it is a square as wide with the same middle.
    pub fn cell(&self, cell: Point) -> egui::Rect {
        let far_corner = self.point(cell + Point::new(1, 1));
        let middle = self.point(cell).lerp(far_corner, 0.5);
        egui::Rect::from_center_size(middle, Vec2::splat(self.cell_width()))
    }

    /// The part of `region` that is on or near the screen, so that no shape grows without bound.
    pub fn near(&self, region: life::Rect) -> Option<life::Rect> {
        let overhang = ((OVERHANG_PIXELS / self.view.zoom()) as i64).min(MAX_OVERHANG_CELLS);
        region.intersection(self.view.drawn().grown(overhang + 1))
    }

    /// The corners of the part of `region` that is near the screen, clockwise from the top left.
    pub fn corners(&self, region: life::Rect) -> Option<[Pos2; 4]> {
        let region = self.near(region)?;
        let corners = [
            Point::new(region.x, region.y),
            Point::new(region.right(), region.y),
            Point::new(region.right(), region.bottom()),
            Point::new(region.x, region.bottom()),
        ];
        Some(corners.map(|corner| self.point(corner)))
    }

    /// The upright rectangle round the part of `region` that is near the screen.
    pub fn rect(&self, region: life::Rect) -> egui::Rect {
        match self.corners(region) {
            Some(corners) => egui::Rect::from_points(&corners),
            None => egui::Rect::NOTHING,
        }
    }

    /// Fills some cells, or a sample if they are too many.
    pub fn fill(&self, cells: &[Point], ink: Color32) {
        let gap = match self.view.lattice {
            Lattice::Squares => (self.cell_width() * GAP_AMONG_SQUARES).min(MAX_GAP_POINTS),
            Lattice::Hexagons => self.cell_width() * GAP_AMONG_HEXAGONS,
        };
        let every = cells.len() / MAX_FILLED + 1;
        let mut mesh = egui::Mesh::default();
        for &cell in cells.iter().step_by(every) {
            let square = self.cell(cell).shrink(gap);
            // However far out the view is, a cell covers at least one point.
            let dot = egui::Rect::from_min_size(square.min, Vec2::splat(1.0));
            mesh.add_colored_rect(square.union(dot), ink);
        }
        self.painter.add(mesh);
    }

    /// Fills those of `cells` that are in view once they are moved by `offset`.
    pub fn fill_moved(&self, cells: &Cells, offset: Point, ink: Color32) {
        let visible = cells.clipped(self.view.drawn().translated(Point::ZERO - offset));
        // A large paste has millions of cells, so the sample is taken before they are listed.
        let every = visible.population() as usize / MAX_FILLED + 1;
        let sample = visible.strips().iter().step_by(every).flat_map(|strip| strip.points());
        let moved: Vec<Point> = sample.map(|cell| cell + offset).collect();
        self.fill(&moved, ink);
    }

    /// Draws a line just inside the edge of a cell.
    pub fn outline(&self, cell: Point, stroke: egui::Stroke) {
        let square = self.cell(cell).shrink(0.5);
        match self.view.lattice {
            Lattice::Squares => {
                let rounding = square.width() * CORNER_SHARE;
                self.painter.rect_stroke(square, rounding, stroke, StrokeKind::Inside);
            }
            Lattice::Hexagons => {
                // A hexagon that stands on a corner is √3 times as wide as its radius.
                let radius = (square.width() - stroke.width) / 3f32.sqrt();
                let corners = [30.0, 90.0, 150.0, 210.0, 270.0, 330.0].map(|degrees: f32| {
                    square.center() + radius * Vec2::angled(degrees.to_radians())
                });
                self.painter.add(egui::Shape::closed_line(corners.into(), stroke));
            }
        }
    }

    /// The colour for things that must stand out from the board.
    pub fn highlight(&self) -> Color32 {
        if self.palette.is_light() { HIGHLIGHT_ON_LIGHT } else { Color32::WHITE }
    }

    /// The width of a cell, in egui's points.
    fn cell_width(&self) -> f32 {
        self.zoom() / self.text_scale
    }
}
