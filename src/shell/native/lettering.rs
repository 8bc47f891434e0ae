//! The system's fonts, for the characters that ours lack.

use bevy_egui::egui::{ColorImage, FontData};
use fontdb::{Database, FaceInfo, Stretch, Style, Weight};

/// A desktop has font files, which egui draws with.
pub const SYSTEM_PAINTS_TEXT: bool = false;

/// Words in the names of the families that suit an interface, on one system or another.
const PLAIN_FAMILIES: [&str; 6] = ["Sans", " UI", "Gothic", "Hei", "PingFang", "Arial"];

/// A few fonts with their names, which between them have as many of the characters as can be had.
pub fn find_fonts(mut missing: Vec<char>) -> Vec<(String, FontData)> {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut faces: Vec<&FaceInfo> = database.faces().collect();
    faces.sort_by_key(|face| (oddness(face), face.post_script_name.clone()));

    let mut found = Vec::new();
    for face in faces {
        if missing.is_empty() {
            break;
        }
        database.with_face_data(face.id, |file, index| {
            let Ok(font) = ttf_parser::Face::parse(file, index) else { return };
            // egui draws only outlines, and a font of coloured pictures has none.
            let has = |c| font.glyph_index(c).and_then(|it| font.glyph_bounding_box(it)).is_some();
            if missing.iter().any(|&c| has(c)) {
                missing.retain(|&c| !has(c));
                let data = FontData { index, ..FontData::from_owned(file.to_vec()) };
                found.push((face.post_script_name.clone(), data));
            }
        });
    }
    found
}

/// How unlike the interface's own type a face is. The least odd is tried first.
fn oddness(face: &FaceInfo) -> (bool, bool, u16) {
    let is_plain = |(name, _): &(String, _)| PLAIN_FAMILIES.iter().any(|word| name.contains(word));
    let is_styled =
        face.style != Style::Normal || face.stretch != Stretch::Normal || face.monospaced;
    (is_styled, !face.families.iter().any(is_plain), face.weight.0.abs_diff(Weight::NORMAL.0))
}

pub fn paint_line(_text: &str, _size_in_pixels: f32) -> Option<ColorImage> {
    None
}
