//! Small pictures of a board, for cards and previews.

use bevy_egui::egui::{self, Color32, ColorImage, TextureHandle, Ui};
use lifelab_core::{
    life::{Rect, Viewport},
    model::Snapshot,
    paint::{Colouring, Frame, Honeycomb, Palette},
};

use super::theme;

const LARGEST_CELL: usize = 14;

/// `region` in about as many pixels across and down as `room` has.
pub fn of(snapshot: &Snapshot, region: Rect, room: [f32; 2], colouring: Colouring) -> ColorImage {
    let slant = if snapshot.is_hexagonal() { region.height / 2 } else { 0 };
    let zoom = (room[0] / (region.width + slant) as f32).min(room[1] / region.height as f32);
    let viewport = Viewport::covering(region, (-zoom.log2()).ceil().max(0.0) as u32);
    let mut frame = Frame::default();
    frame.capture(snapshot.subject(), viewport, colouring);

    let (pitch, colours) =
        ((zoom as usize).clamp(1, LARGEST_CELL), frame.scheme.colours(Palette::Aurora));
    if snapshot.is_hexagonal() {
        let honeycomb = Honeycomb::new(pitch);
        let texels = honeycomb.draw(
            viewport,
            colours[0],
            frame.shades.iter().map(|shade| colours[shade.index()]),
        );
        return ColorImage::from_rgba_unmultiplied(
            honeycomb.size(viewport).into(),
            texels.as_flattened(),
        );
    }
    let size = [viewport.columns * pitch, viewport.rows * pitch];
    let pixel = |x: usize, y: usize| -> Color32 {
        let is_gap = pitch > 3 && (x.is_multiple_of(pitch) || y.is_multiple_of(pitch));
        let shade = frame.shades[y / pitch * viewport.columns + x / pitch];
        theme::colour(colours[if is_gap { 0 } else { shade.index() }])
    };
    ColorImage::new(
        size,
        (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| pixel(x, y))).collect(),
    )
}

/// A picture that changes often. A new texture takes a frame to appear, and would flicker, so this
/// keeps one and writes over it.
#[derive(Default)]
pub struct Moving {
    texture: Option<TextureHandle>,
    pub is_stale: bool,
}

impl Moving {
    /// Paints it in the middle of `place`, having had it drawn for that much room if it is stale.
    pub fn paint(&mut self, ui: &Ui, place: egui::Rect, draw: impl FnOnce([f32; 2]) -> ColorImage) {
        let size = [place.width(), place.height()].map(|side| side.max(1.0) as usize);
        let room = size.map(|side| side as f32);
        self.texture.take_if(|texture| texture.size() != size);
        let options = egui::TextureOptions::NEAREST;
        let texture = match &mut self.texture {
            Some(texture) => {
                if self.is_stale {
                    texture.set_partial([0, 0], centred(&draw(room), size), options);
                }
                texture
            }
            none => {
                none.insert(ui.ctx().load_texture("picture", centred(&draw(room), size), options))
            }
        };
        self.is_stale = false;
        egui::Image::new(&*texture)
            .paint_at(ui, egui::Rect::from_min_size(place.min.round(), room.into()));
    }
}

/// `image` with its edges padded or cut to make it this size.
fn centred(image: &ColorImage, size: [usize; 2]) -> ColorImage {
    let source = |along: usize, axis: usize| {
        let along = (along + image.size[axis] / 2).checked_sub(size[axis] / 2);
        along.filter(|&along| along < image.size[axis])
    };
    let pixel = |x, y| source(x, 0).zip(source(y, 1)).map_or(Color32::TRANSPARENT, |at| image[at]);
    ColorImage::new(
        size,
        (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| pixel(x, y))).collect(),
    )
}
