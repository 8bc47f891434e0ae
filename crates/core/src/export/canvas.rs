//! Pixels, and the few things that are drawn on them: rectangles, stencils and lettering.

use std::io::{self, Write};

use ab_glyph::{Font, FontRef, ScaleFont};

use crate::{
    life::{Point, Rect},
    paint::Rgb,
};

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

    /// `area` lies on the canvas.
    pub fn fill(&mut self, area: Rect, colour: Rgb) {
        for y in area.y..area.bottom() {
            let start = (y * self.width + area.x) as usize;
            self.pixels[start..][..area.width as usize].fill(colour.0);
        }
    }

    /// Fills `area`, which lies on the canvas, with the pixels of `other` from `corner` on.
    pub fn copy(&mut self, area: Rect, other: &Self, corner: Point) {
        for row in 0..area.height {
            let from = &other.pixels[((corner.y + row) * other.width + corner.x) as usize..];
            let to = &mut self.pixels[((area.y + row) * self.width + area.x) as usize..];
            to[..area.width as usize].copy_from_slice(&from[..area.width as usize]);
        }
    }

    fn blend(&mut self, x: i64, y: i64, colour: Rgb, share: f32) {
        if share > 0.0 && (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            let pixel = &mut self.pixels[(y * self.width + x) as usize];
            *pixel = if share < 1.0 { Rgb(*pixel).towards(colour, share).0 } else { colour.0 };
        }
    }

    pub fn stamp(&mut self, stencil: &Stencil, x: i64, y: i64, colour: Rgb) {
        for (y, row) in (y..).zip(stencil.coverage.chunks(stencil.side)) {
            (x..).zip(row).for_each(|(x, &share)| self.blend(x, y, colour, share));
        }
    }

    /// Lays RGBA `pixels` over `area`.
    pub fn overlay(&mut self, area: Rect, pixels: &[[u8; 4]]) {
        for (place, &[red, green, blue, opacity]) in area.points().zip(pixels) {
            // Few shades of each colour leave room in a GIF's palette.
            self.blend(place.x, place.y, Rgb([red, green, blue]), f32::from(opacity / 63) / 4.0);
        }
    }

    pub fn text_width(&self, text: &str, size: f32) -> i64 {
        let font = self.font.as_scaled(size);
        text.chars().map(|c| font.h_advance(font.glyph_id(c))).sum::<f32>().ceil() as i64
    }

    /// Writes from `x` along `baseline`.
    pub fn text(&mut self, text: &str, size: f32, x: i64, baseline: i64, colour: Rgb) {
        let mut pen = x as f32;
        for c in text.chars() {
            let id = self.font.glyph_id(c);
            let glyph = id.with_scale_and_position(size, (pen, baseline as f32));
            pen += self.font.as_scaled(size).h_advance(id);
            let Some(outline) = self.font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                // The face is a light one, which needs some weight at these sizes.
                let share = (coverage * 1.35 * 8.0).round() / 8.0;
                let (x, y) = (corner.x as i64 + i64::from(x), corner.y as i64 + i64::from(y));
                self.blend(x, y, colour, share);
            });
        }
    }

    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()
        });
        written.map_err(|error| match error {
            png::EncodingError::IoError(error) => error,
            other => io::Error::other(other),
        })
    }
}

/// How much of each pixel of a square a shape covers.
pub(super) struct Stencil {
    side: usize,
    coverage: Vec<f32>,
}

impl Stencil {
    /// A square whose corners are rounded, once it is large enough for that to show.
    pub fn tile(side: i64) -> Self {
        let radius = if side < 6 { 0.0 } else { 0.4 };
        let beyond = |along: f32| (along.abs() - (1.0 - radius)).max(0.0);
        Self::new(side, |x, y| beyond(x).hypot(beyond(y)) <= radius)
    }

    /// A square's border, at least a pixel wide.
    pub fn outline(side: i64) -> Self {
        let width = (2.0 / side as f32).max(0.16);
        Self::new(side, |x, y| x.abs().max(y.abs()) > 1.0 - width)
    }

    /// An arrowhead turned clockwise from north by `bearing` radians.
    pub fn dart(side: i64, bearing: f32) -> Self {
        let (sin, cos) = bearing.sin_cos();
        Self::new(side, |x, y| {
            let (across, ahead) = ((x * cos + y * sin).abs(), x * sin - y * cos);
            ahead <= 1.0 - 2.4 * across && ahead >= -0.35 - 0.5 * across
        })
    }

    /// `inside` sees the square as -1 to 1 on both axes.
    fn new(side: i64, inside: impl Fn(f32, f32) -> bool) -> Self {
        const SAMPLES: i64 = 4;
        let place = |pixel: i64, sample: i64| {
            ((pixel * SAMPLES + sample) as f32 + 0.5) / (side * SAMPLES) as f32 * 2.0 - 1.0
        };
        let coverage = Rect::new(0, 0, side, side).points().map(|pixel| {
            let samples = Rect::new(0, 0, SAMPLES, SAMPLES).points();
            let hits = samples.filter(|s| inside(place(pixel.x, s.x), place(pixel.y, s.y)));
            hits.count() as f32 / (SAMPLES * SAMPLES) as f32
        });
        Self { side: side as usize, coverage: coverage.collect() }
    }
}
