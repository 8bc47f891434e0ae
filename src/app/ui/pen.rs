//! From cells to egui's points.

use bevy_egui::egui::{self, Color32, Pos2, Ui};
use lifelab_core::{
    life,
    life::{Cells, Point},
    paint::Palette,
};

use crate::app::camera::{Lattice, View};

const MAX_FILLED: usize = 20_000;

/// Draws in cells.
pub struct Pen<'a> {
    pub painter: egui::Painter,
    pub view: &'a View,
    pub palette: Palette,
    pub text_scale: f32,
}

impl<'a> Pen<'a> {
    /// Over the part of `root` that is free.
    pub fn new(root: &Ui, view: &'a View, palette: Palette) -> Self {
        let painter = root.painter().with_clip_rect(root.available_rect_before_wrap());
        Self { painter, view, palette, text_scale: root.ctx().zoom_factor() }
    }

    pub fn zoom(&self) -> f32 {
        self.view.zoom() as f32
    }

    /// The corner of a cell, wherever that is.
    pub fn point(&self, cell: Point) -> Pos2 {
        Pos2::from(self.view.position_of(cell).to_array()) / self.text_scale
    }

    /// The part of `region` that is near the board area, so that no shape grows without bound.
    pub fn near(&self, region: life::Rect) -> Option<life::Rect> {
        let margin = (200.0 / self.view.zoom()).min(2f64.powi(59)) as i64 + 1;
        region.intersection(self.view.visible().grown(margin))
    }

    /// The corners of that part, clockwise from the top left.
    pub fn corners(&self, region: life::Rect) -> Option<[Pos2; 4]> {
        let region = self.near(region)?;
        let (right, bottom) = (region.right(), region.bottom());
        Some(
            [(region.x, region.y), (right, region.y), (right, bottom), (region.x, bottom)]
                .map(|(x, y)| self.point(Point::new(x, y))),
        )
    }

    /// The rectangle round those corners.
    pub fn rect(&self, region: life::Rect) -> egui::Rect {
        self.corners(region)
            .map_or(egui::Rect::NOTHING, |corners| egui::Rect::from_points(&corners))
    }

    /// Fills some cells, or a sample if they are too many.
    pub fn fill(&self, cells: &[Point], ink: Color32) {
        let gap = match self.view.lattice {
            Lattice::Squares => (self.zoom() * 0.05 / self.text_scale).min(4.0),
            Lattice::Hexagons => self.zoom() * 0.17 / self.text_scale,
        };
        let mut mesh = egui::Mesh::default();
        for &cell in cells.iter().step_by(cells.len() / MAX_FILLED + 1) {
            let square = self.cell(cell).shrink(gap);
            let least = egui::Rect::from_min_size(square.min, egui::Vec2::splat(1.0));
            mesh.add_colored_rect(square.union(least), ink);
        }
        self.painter.add(mesh);
    }

    /// Likewise for the visible ones of `cells`, moved by `offset`.
    pub fn fill_moved(&self, cells: &Cells, offset: Point, ink: Color32) {
        let visible = cells.clipped(self.view.visible().translated(Point::ZERO - offset));
        let cells: Vec<Point> = visible.iter().map(|(cell, _)| cell + offset).collect();
        self.fill(&cells, ink);
    }

    /// A cell's square, or one as wide round its hexagon.
    pub fn cell(&self, cell: Point) -> egui::Rect {
        let middle = self.point(cell).lerp(self.point(cell + Point::new(1, 1)), 0.5);
        egui::Rect::from_center_size(middle, egui::Vec2::splat(self.zoom() / self.text_scale))
    }

    pub fn outline(&self, cell: Point, stroke: egui::Stroke) {
        let square = self.cell(cell).shrink(0.5);
        if self.view.lattice == Lattice::Squares {
            self.painter.rect_stroke(
                square,
                square.width() * 0.16,
                stroke,
                egui::StrokeKind::Inside,
            );
            return;
        }
        let radius = (square.width() - stroke.width) / 3f32.sqrt();
        let corner = |i: u8| {
            square.center() + radius * egui::Vec2::angled((30.0 + 60.0 * f32::from(i)).to_radians())
        };
        self.painter.add(egui::Shape::closed_line((0..6).map(corner).collect(), stroke));
    }

    /// The colour for things that must stand out from the board.
    pub fn highlight(&self) -> Color32 {
        if self.palette.is_light() { Color32::from_rgb(0x1d, 0x5f, 0xd6) } else { Color32::WHITE }
    }
}
