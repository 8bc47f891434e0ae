//! The system's fonts, for the characters that ours lack.

use bevy_egui::egui::{Color32, ColorImage, FontData};
use wasm_bindgen::prelude::*;

/// A page cannot read the system's font files, but the browser will paint with them.
pub const SYSTEM_PAINTS_TEXT: bool = true;

#[wasm_bindgen(raw_module = "./lettering.js")]
extern "C" {
    #[wasm_bindgen(js_name = paintLine)]
    fn paint(text: &str, size: f32, height: usize) -> Vec<u8>;
}

pub fn find_fonts(_missing: Vec<char>) -> Vec<(String, FontData)> {
    Vec::new()
}

/// One line in white. The picture is twice as high as the type, and its baseline is two thirds of
/// the way down.
pub fn paint_line(text: &str, size_in_pixels: f32) -> Option<ColorImage> {
    let height = ((2.0 * size_in_pixels).ceil() as usize).max(1);
    let coverage = paint(text, size_in_pixels, height);
    let size = [coverage.len() / height, height];
    let pixels = coverage.into_iter().map(Color32::from_white_alpha).collect();
    (size[0] > 0).then(|| ColorImage::new(size, pixels))
}
