//! Pixels, and the few things that are drawn on them: rectangles, stencils and lettering.

use std::io::{self, Write};

use ab_glyph::{Font, FontRef, ScaleFont};

use crate::{
    life::{Point, Rect},
    paint::{Rgb, Stencil},
};

/// A soft edge has only this many strengths, so that its colours fit in a GIF's palette.
const EDGE_STRENGTHS: f32 = 8.0;
/// Hexagons have more edge than squares, and so get fewer strengths.
const OVERLAY_STRENGTHS: f32 = 4.0;
/// The font is a light one, which needs some extra weight at these sizes.
const INK_WEIGHT: f32 = 1.35;

pub(super) struct Canvas {
    pub width: i64,
    pub height: i64,
    /// Row by row.
    pub pixels: Vec<[u8; 3]>,
    font: FontRef<'static>,
}

impl Canvas {
    pub fn new(width: i64, height: i64, background: Rgb) -> Self {
        let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)
            .expect("the embedded font is valid");
        Self { width, height, pixels: vec![background.0; (width * height) as usize], font }
    }

    fn index_of(&self, pixel: Point) -> usize {
        (pixel.y * self.width + pixel.x) as usize
    }

    /// Fills `area`, which must lie on the canvas.
    pub fn fill(&mut self, area: Rect, colour: Rgb) {
        for y in area.y..area.bottom() {
            let start = self.index_of(Point::new(area.x, y));
            self.pixels[start..start + area.width as usize].fill(colour.0);
        }
    }

    /// Fills `area`, which must lie on the canvas, with the pixels of `source` from `corner` on.
    pub fn copy(&mut self, area: Rect, source: &Self, corner: Point) {
        let width = area.width as usize;
        for row in 0..area.height {
            let from = source.index_of(corner + Point::new(0, row));
            let to = self.index_of(area.top_left() + Point::new(0, row));
            self.pixels[to..to + width].copy_from_slice(&source.pixels[from..from + width]);
        }
    }

    /// Moves a pixel's colour `share` of the way to `colour`. Pixels off the canvas are ignored.
    pub fn blend(&mut self, pixel: Point, colour: Rgb, share: f32) {
        let is_on_canvas = Rect::new(0, 0, self.width, self.height).contains(pixel);
        if share <= 0.0 || !is_on_canvas {
            return;
        }
        let index = self.index_of(pixel);
        let old = Rgb(self.pixels[index]);
        self.pixels[index] = if share < 1.0 { old.towards(colour, share).0 } else { colour.0 };
    }

    pub fn stamp(&mut self, stencil: &Stencil, corner: Point, colour: Rgb) {
        let side = stencil.side() as i64;
        let square = Rect::new(corner.x, corner.y, side, side);
        for (pixel, &share) in square.points().zip(stencil.coverage()) {
            self.blend(pixel, colour, rounded(share, EDGE_STRENGTHS));
        }
    }

    /// Lays RGBA `pixels` over `area`.
    pub fn overlay(&mut self, area: Rect, pixels: &[[u8; 4]]) {
        for (pixel, &[red, green, blue, opacity]) in area.points().zip(pixels) {
            let share = f32::from(opacity) / f32::from(u8::MAX);
            self.blend(pixel, Rgb([red, green, blue]), rounded(share, OVERLAY_STRENGTHS));
        }
    }

    pub fn text_width(&self, text: &str, size: f32) -> i64 {
        let font = self.font.as_scaled(size);
        let width: f32 = text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum();
        width.ceil() as i64
    }

    /// The largest size, up to `size`, at which `text` is no wider than `room`.
    pub fn size_to_fit(&self, text: &str, size: f32, room: i64) -> f32 {
        let shrinking = room as f32 / self.text_width(text, size) as f32;
        size * shrinking.min(1.0)
    }

    /// Writes `text`. Its baseline begins at `start`.
    pub fn text(&mut self, text: &str, size: f32, start: Point, colour: Rgb) {
        let mut pen = start.x as f32;
        for letter in text.chars() {
            let id = self.font.glyph_id(letter);
            let glyph = id.with_scale_and_position(size, (pen, start.y as f32));
            pen += self.font.as_scaled(size).h_advance(id);
            let Some(outline) = self.font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            let corner = Point::new(corner.x as i64, corner.y as i64);
            outline.draw(|x, y, coverage| {
                let share = rounded(coverage * INK_WEIGHT, EDGE_STRENGTHS);
                self.blend(corner + Point::new(x.into(), y.into()), colour, share);
            });
        }
    }

    /// Writes `text` so that the middle of its baseline is at `middle`.
    pub fn centred_text(&mut self, text: &str, size: f32, middle: Point, colour: Rgb) {
        let half_width = self.text_width(text, size) / 2;
        self.text(text, size, middle - Point::new(half_width, 0), colour);
    }

    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().map_err(to_io)?;
        writer.write_image_data(self.pixels.as_flattened()).map_err(to_io)?;
        writer.finish().map_err(to_io)
    }
}

/// The nearest multiple of `1 / steps`.
fn rounded(share: f32, steps: f32) -> f32 {
    (share * steps).round() / steps
}

/// Keeps the kind of a failed write, by which the command line knows a closed pipe.
fn to_io(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
