//! From cells to egui's points.

use bevy_egui::egui::{self, Color32, Pos2, Ui};

use crate::{
    app::camera::View,
    life::{self, Point},
    paint::Palette,
};

/// Draws in cells.
pub(super) struct Pen<'a> {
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

    /// The corner of a cell, kept near the board area so that no shape grows without bound.
    pub fn point(&self, cell: Point) -> Pos2 {
        let position = Pos2::from(self.view.position_of(cell).to_array()) / self.text_scale;
        self.painter.clip_rect().expand(200.0).clamp(position)
    }

    pub fn rect(&self, region: life::Rect) -> egui::Rect {
        egui::Rect {
            min: self.point(region.top_left()),
            max: self.point(Point::new(region.right(), region.bottom())),
        }
    }

    pub fn cell(&self, cell: Point) -> egui::Rect {
        self.rect(life::Rect::spanning(cell, cell))
    }

    /// The colour for things that must stand out from the board.
    pub fn highlight(&self) -> Color32 {
        if self.palette.is_light() { Color32::from_rgb(0x1d, 0x5f, 0xd6) } else { Color32::WHITE }
    }
}
