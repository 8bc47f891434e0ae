//! Small pictures of a board, for cards and previews.

use bevy_egui::egui::{Color32, ColorImage};

use super::theme;
use crate::{
    life::{Rect, Viewport},
    model::Snapshot,
    paint::{Colouring, Frame, Honeycomb, Palette},
};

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
