//! Small pictures of a board, for cards and previews.

use bevy_egui::egui::{self, Color32, ColorImage, TextureHandle, TextureOptions, Ui};
use lifelab_core::{
    life::{Rect, Viewport},
    model::Snapshot,
    paint::{Colouring, Frame, Honeycomb, Palette, Rgb, Shade},
};

use super::theme;

/// A cell is at most this many pixels wide, however small the pattern is.
const MAX_PITCH: usize = 14;
/// Cells at least this wide have a line of background between them.
const MIN_PITCH_FOR_GAPS: usize = 4;

/// A picture of `region`, in about as many pixels across and down as `room` has.
pub fn of(snapshot: &Snapshot, region: Rect, room: [f32; 2], colouring: Colouring) -> ColorImage {
    let [room_across, room_down] = room;
    // Each row of hexagons is half a cell to the side of the one above.
    let slant = if snapshot.is_hexagonal() { region.height / 2 } else { 0 };
    let zoom_across = room_across / (region.width + slant) as f32;
    let zoom = zoom_across.min(room_down / region.height as f32);

    // Below one pixel a cell, each step of scale halves the picture.
    let scale = (-zoom.log2()).ceil().max(0.0) as u32;
    let mut frame = Frame::default();
    frame.capture(snapshot.subject(), Viewport::covering(region, scale), colouring);

    let pitch = (zoom as usize).clamp(1, MAX_PITCH);
    let colours = frame.scheme.colours(Palette::Aurora);
    let colour_of = |shade: Shade| colours[shade.index()];
    if snapshot.is_hexagonal() {
        hexagons(&frame, pitch, colour_of)
    } else {
        squares(&frame, pitch, colour_of)
    }
}

fn hexagons(frame: &Frame, pitch: usize, colour_of: impl Fn(Shade) -> Rgb) -> ColorImage {
    let honeycomb = Honeycomb::new(pitch);
    let cells = frame.shades.iter().map(|&shade| colour_of(shade));
    let pixels = honeycomb.draw(frame.viewport, colour_of(Shade::EMPTY), cells);
    ColorImage::from_rgba_unmultiplied(honeycomb.size(frame.viewport).into(), pixels.as_flattened())
}

fn squares(frame: &Frame, pitch: usize, colour_of: impl Fn(Shade) -> Rgb) -> ColorImage {
    let Viewport { columns, rows, .. } = frame.viewport;
    let has_gaps = pitch >= MIN_PITCH_FOR_GAPS;
    image_of([columns * pitch, rows * pitch], |x, y| {
        let is_gap = has_gaps && (x.is_multiple_of(pitch) || y.is_multiple_of(pitch));
        let index = (y / pitch) * columns + x / pitch;
        theme::colour(colour_of(if is_gap { Shade::EMPTY } else { frame.shades[index] }))
    })
}

/// A picture that changes often. It keeps one texture, and writes over that.
#[derive(Default)]
pub struct Moving {
    texture: Option<TextureHandle>,
    /// The owner sets this when the picture has to be drawn again.
    pub is_stale: bool,
}

impl Moving {
    /// Paints the picture in the middle of `place`. If it is stale, or `place` has changed in size,
    /// `draw` is first asked for a new one that fits that much room.
    pub fn paint(&mut self, ui: &Ui, place: egui::Rect, draw: impl FnOnce([f32; 2]) -> ColorImage) {
        let size = [place.width(), place.height()].map(|side| side.max(1.0) as usize);
        let room = size.map(|side| side as f32);
        let draw_to_size = || centred(&draw(room), size);
        let texture = match &mut self.texture {
            Some(texture) if texture.size() == size => {
                if self.is_stale {
                    texture.set_partial([0, 0], draw_to_size(), TextureOptions::NEAREST);
                }
                texture.clone()
            }
            _ => ui.ctx().load_texture("picture", draw_to_size(), TextureOptions::NEAREST),
        };
        let on_whole_points = egui::Rect::from_min_size(place.min.round(), room.into());
        egui::Image::new(&texture).paint_at(ui, on_whole_points);
        self.texture = Some(texture);
        self.is_stale = false;
    }
}

/// `image` with its edges padded or cut, to make it this size.
fn centred(image: &ColorImage, size: [usize; 2]) -> ColorImage {
    image_of(size, |x, y| {
        let source_x = (x + image.width() / 2).checked_sub(size[0] / 2);
        let source_y = (y + image.height() / 2).checked_sub(size[1] / 2);
        match (source_x, source_y) {
            (Some(x), Some(y)) if x < image.width() && y < image.height() => image[(x, y)],
            _ => Color32::TRANSPARENT,
        }
    })
}

/// An image of this width and height, whose pixels come from `pixel_at(x, y)`.
fn image_of(size: [usize; 2], pixel_at: impl Fn(usize, usize) -> Color32) -> ColorImage {
    let [width, height] = size;
    let mut pixels = Vec::with_capacity(width * height);
    for y in 0..height {
        for x in 0..width {
            pixels.push(pixel_at(x, y));
        }
    }
    ColorImage::new(size, pixels)
}
