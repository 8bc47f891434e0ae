//! The picture in which a find runs. Cells swell as they are born and shrink as they die.

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Painter, Pos2, Stroke, StrokeKind, Vec2, vec2,
};
use lifelab_core::{
    find::Question,
    life::{Cells, Point, Rect, Topology},
    paint::Palette,
};

use super::film::Film;
use crate::app::ui::theme;

/// A cell is at most this many points wide, however small the pattern is.
const MAX_PITCH: f32 = 26.0;
/// Narrower cells than this have no gaps, no round corners and no grid under them.
const MIN_PITCH_FOR_DETAIL: f32 = 5.0;
/// The share of a cell's width that is filled.
const FILLED: f32 = 0.88;
/// The share of a generation's time in which its cells swell and shrink.
const CHANGING: f64 = 0.6;

/// A part of the screen that shows some cells.
pub struct Stage {
    painter: Painter,
    place: egui::Rect,
    /// The cells that it was asked to show.
    scene: Rect,
    pitch: f32,
    /// Each row is this many cells left of the one above. It is a half among hexagons.
    slant: f32,
    topology: Topology,
}

impl Stage {
    /// Paints the background, and fits `scene` into `place`.
    pub fn new(painter: &Painter, place: egui::Rect, scene: Rect, question: &Question) -> Self {
        blank(painter, place);
        let slant = if question.rule.is_hexagonal() { 0.5 } else { 0.0 };
        let cells_across = scene.width as f32 + slant * scene.height as f32;
        let mut pitch = (place.width() / cells_across).min(place.height() / scene.height as f32);
        if pitch > MIN_PITCH_FOR_DETAIL {
            // Whole points keep the gaps even.
            pitch = pitch.min(MAX_PITCH).floor();
        }
        Self {
            painter: painter.with_clip_rect(place.shrink(1.0)),
            place,
            scene,
            pitch,
            slant,
            topology: question.topology,
        }
    }

    /// The middle of a cell.
    fn centre_of(&self, cell: Point) -> Pos2 {
        let offset = cell - self.scene.top_left();
        let x = offset.x as f32 + 0.5 - self.scene.width as f32 / 2.0;
        let y = offset.y as f32 + 0.5 - self.scene.height as f32 / 2.0;
        self.place.center().round() + self.pitch * vec2(x - self.slant * y, y)
    }

    pub fn cell_at(&self, position: Pos2) -> Point {
        let offset = (position - self.centre_of(self.scene.top_left())) / self.pitch;
        let row = offset.y.round();
        let column = (offset.x + self.slant * row).round();
        self.scene.top_left() + Point::new(column as i64, row as i64)
    }

    /// Where a board's cell is in the scene, which may reach over an edge that wraps.
    fn unwrapped(&self, cell: Point) -> Point {
        let Topology::Torus(size) = self.topology else { return cell };
        let board = size.rect();
        let middle = self.scene.centre();
        let nearest =
            |at: i64, to: i64, side: i64| to + (at - to + side / 2).rem_euclid(side) - side / 2;
        Point::new(nearest(cell.x, middle.x, board.width), nearest(cell.y, middle.y, board.height))
    }

    /// Fills a cell. Its `size` is from 0 to 1.
    fn square(&self, centre: Pos2, size: f32, ink: Color32) {
        let mut side = size * self.pitch;
        let mut radius = 0.0;
        if self.pitch >= MIN_PITCH_FOR_DETAIL {
            side *= FILLED;
            radius = self.corner_radius(side);
        }
        let square = egui::Rect::from_center_size(centre, Vec2::splat(side));
        self.painter.rect_filled(square, radius, ink);
    }

    /// A hexagon is drawn as a disc, and any other cell has slightly round corners.
    fn corner_radius(&self, side: f32) -> f32 {
        if self.slant > 0.0 { 0.5 * side } else { 0.18 * side }
    }

    /// Shows the empty cells of the box.
    pub fn show_box(&self, region: Rect) {
        const INK: Color32 = Color32::from_rgb(0x1a, 0x20, 0x30);
        if self.pitch >= MIN_PITCH_FOR_DETAIL {
            for cell in region.points() {
                self.square(self.centre_of(cell), 1.0, INK);
            }
        }
    }

    pub fn fill(&self, cells: &Cells, ink: Color32) {
        for (cell, _) in cells.iter() {
            self.square(self.centre_of(self.unwrapped(cell)), 1.0, ink);
        }
    }

    pub fn outline(&self, cells: &Cells, ink: Color32) {
        if self.pitch < MIN_PITCH_FOR_DETAIL {
            return;
        }
        let side = self.pitch * FILLED;
        let rounding = self.corner_radius(side);
        for (cell, _) in cells.iter() {
            let square = egui::Rect::from_center_size(self.centre_of(cell), Vec2::splat(side));
            self.painter.rect_stroke(square, rounding, Stroke::new(1.5, ink), StrokeKind::Inside);
        }
    }

    pub fn cross_out(&self, cells: &Cells) {
        let stroke = Stroke::new(1.5, theme::ERROR);
        for (cell, _) in cells.iter() {
            let cross =
                egui::Rect::from_center_size(self.centre_of(cell), Vec2::splat(self.pitch / 2.5));
            self.painter.line_segment([cross.left_top(), cross.right_bottom()], stroke);
            self.painter.line_segment([cross.left_bottom(), cross.right_top()], stroke);
        }
    }

    /// Writes a few words in the bottom left corner.
    pub fn caption(&self, words: &str) {
        let corner = self.place.left_bottom() + vec2(10.0, -6.0);
        let font = FontId::proportional(12.0);
        self.painter.text(corner, Align2::LEFT_BOTTOM, words, font, theme::MUTED);
    }

    /// Shows `film` as it is at the time `now`. `ink` is told a cell and how far the film
    /// has got, from 0 to 1. Returns the generation on show.
    pub fn play(&self, film: &Film, now: f64, ink: impl Fn(Point, f32) -> Color32) -> usize {
        let time = film.generation_at(now);
        let last = film.frames.len() - 1;
        let before = &film.frames[(time as usize).min(last)];
        let after = &film.frames[(time as usize + 1).min(last)];
        // How far the cells have swelled or shrunk, from 0 to 1.
        let change = egui::emath::easing::cubic_out((time.fract() / CHANGING).min(1.0) as f32);
        let share = ((time.floor() as f32 + change) / last as f32).min(1.0);
        // The picture travels with a spaceship, so that the loop has no seam.
        let flown =
            vec2(film.shift.x as f32 - self.slant * film.shift.y as f32, film.shift.y as f32);
        let camera = flown * self.pitch * (time / last as f64) as f32;

        let born = after.outside(before);
        let dying = before.outside(after);
        let surviving = before.outside(&dying);
        for (cells, size) in [(surviving, 1.0), (born, change), (dying, 1.0 - change)] {
            for (cell, _) in cells.iter() {
                self.square(self.centre_of(self.unwrapped(cell)) - camera, size, ink(cell, share));
            }
        }
        time.ceil() as usize
    }
}

/// Paints an empty picture.
pub fn blank(painter: &Painter, place: egui::Rect) {
    painter.rect_filled(place, 8, theme::colour(Palette::Aurora.background()));
}
