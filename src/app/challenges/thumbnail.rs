//! A small picture of a challenge, or of one try at it.

use bevy_egui::egui::{self, Color32, Painter, StrokeKind, vec2};
use lifelab_core::{
    life::{Cells, Point, Rect},
    model::Challenge,
};

use super::marks::{GIVEN, ring};
use crate::app::ui::theme;

/// In points. A cell is no wider than this, however small the scene is.
const LARGEST_CELL: f32 = 13.0;
/// Cells narrower than this many points have no gap between them.
const SMALLEST_WITH_GAP: f32 = 4.0;
/// More cells than this are not painted.
const MOST_CELLS: usize = 600;

/// Paints cells of `scene`, which it fits into a place on the screen.
pub(super) struct Thumbnail<'a> {
    painter: &'a Painter,
    scene: Rect,
    corner: egui::Pos2,
    pitch: f32,
}

impl<'a> Thumbnail<'a> {
    pub fn new(painter: &'a Painter, place: egui::Rect, scene: Rect) -> Self {
        let size = vec2(scene.width as f32, scene.height as f32);
        let mut pitch = (place.size() / size).min_elem().min(LARGEST_CELL);
        if pitch >= SMALLEST_WITH_GAP {
            // Whole points keep the gaps even.
            pitch = pitch.floor();
        }
        Self { painter, scene, corner: (place.center() - size * pitch / 2.0).round(), pitch }
    }

    /// The frame, the given cells, and what the challenge asks for.
    pub fn task(&self, challenge: &Challenge, given: &Cells) {
        let tint = theme::ACCENT.gamma_multiply(0.06);
        let edge = (1.0, theme::ACCENT.gamma_multiply(0.4));
        self.painter.rect(self.rect(challenge.area), 2, tint, edge, StrokeKind::Outside);
        self.cells(given, GIVEN);

        for goal in &challenge.goals {
            for &target in goal.targets() {
                let radius = (0.4 * self.pitch).max(3.0);
                ring(self.painter, self.square(target).center(), radius, 1.2, goal);
            }
        }
        if let Some((_, picture)) = challenge.picture() {
            let picture: Cells = picture.iter().copied().collect();
            self.cells(&picture, theme::WARNING);
        }
    }

    pub fn cells(&self, cells: &Cells, ink: Color32) {
        let gap = if self.pitch >= SMALLEST_WITH_GAP { 0.5 } else { 0.0 };
        for (cell, _) in cells.iter().take(MOST_CELLS) {
            // However large the scene is, a cell covers at least one point.
            let size = egui::Vec2::splat((self.pitch - 2.0 * gap).max(1.0));
            let square = egui::Rect::from_center_size(self.square(cell).center(), size);
            self.painter.rect_filled(square, 0.15 * self.pitch, ink);
        }
    }

    fn square(&self, cell: Point) -> egui::Rect {
        self.rect(Rect::spanning(cell, cell))
    }

    fn rect(&self, region: Rect) -> egui::Rect {
        let offset = region.top_left() - self.scene.top_left();
        let corner = self.corner + self.pitch * vec2(offset.x as f32, offset.y as f32);
        let size = self.pitch * vec2(region.width as f32, region.height as f32);
        egui::Rect::from_min_size(corner, size)
    }
}
