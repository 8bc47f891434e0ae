//! Lines of text that the browser paints, in the places that egui has laid them out in.

use std::{collections::HashMap, sync::Arc};

use bevy_egui::egui::{
    self, Color32, Galley, Shape, TextureHandle,
    epaint::{TextShape, text::Glyph},
    pos2, vec2,
};

use super::right_to_left::{corners_of, is_right_to_left};
use crate::shell::lettering;

/// Where the baseline is in a painted line, as a share of its height.
const BASELINE: f64 = 2.0 / 3.0;
/// Our own type is this much smaller than the system's at the same size.
const SIZE_SHARE: f32 = 0.92;

/// A line's text, and the size of its type in pixels.
type Line = (String, u32);

/// Keeps each line's picture for as long as it is on show.
#[derive(Default)]
pub struct LinePainter {
    this_frame: HashMap<Line, TextureHandle>,
    last_frame: HashMap<Line, TextureHandle>,
}

pub fn is_icon(c: char) -> bool {
    matches!(c, '\u{e000}'..='\u{f8ff}')
}

impl LinePainter {
    pub fn begin_frame(&mut self) {
        self.last_frame = std::mem::take(&mut self.this_frame);
    }

    /// `text`, with a picture in place of each row that has a character which `is_foreign`.
    pub fn repaint(
        &mut self,
        ctx: &egui::Context,
        mut text: TextShape,
        is_foreign: fn(char) -> bool,
    ) -> Shape {
        let Some(section) = text.galley.job.sections.first() else { return Shape::Text(text) };
        let scale = ctx.pixels_per_point();
        let size = (section.format.font_id.size * SIZE_SHARE * scale).round() as u32;
        let own_ink = Some(section.format.color).filter(|&ink| ink != Color32::PLACEHOLDER);
        let ink = text.override_text_color.or(own_ink).unwrap_or(text.fallback_color);

        let mut pictures = Vec::new();
        let rows = words_of_rows(&text.galley);
        for (placed, words) in Arc::make_mut(&mut text.galley).rows.iter_mut().zip(rows) {
            let words = words.rsplit(is_icon).next().unwrap_or_default().trim_end();
            if !words.contains(is_foreign) {
                continue;
            }
            let Some(picture) = self.picture(ctx, (words.into(), size)) else { continue };
            // An icon comes before its words, and egui goes on drawing that.
            let row = Arc::make_mut(&mut placed.row);
            let glyphs = row.glyphs.rsplit(|glyph| is_icon(glyph.chr)).next().unwrap_or_default();
            let Some(first) = glyphs.first() else { continue };
            for corner in glyphs.iter().flat_map(corners_of) {
                // A square with no size is not drawn, whatever colour egui gives it later.
                row.visuals.mesh.vertices[corner].pos = first.pos;
            }

            let room: f32 = glyphs.iter().map(|glyph| glyph.advance_width).sum();
            let [width, height] = picture.size();
            let baseline = (text.pos + placed.pos.to_vec2() + first.pos.to_vec2()) * scale;
            let corner = baseline.round() - vec2(0.0, (height as f64 * BASELINE).round() as f32);
            let size = vec2((width as f32).min(room * scale + 1.0), height as f32);
            let place = egui::Rect::from_min_size(corner / scale, size / scale);
            let whole = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            pictures.push(Shape::image(
                picture.id(),
                place,
                whole,
                ink.gamma_multiply(text.opacity_factor),
            ));
        }
        pictures.insert(0, Shape::Text(text));
        Shape::Vec(pictures)
    }

    fn picture(&mut self, ctx: &egui::Context, line: Line) -> Option<TextureHandle> {
        let picture = match self.this_frame.get(&line).or(self.last_frame.get(&line)) {
            Some(known) => known.clone(),
            None => {
                let image = lettering::paint_line(&line.0, line.1 as f32)?;
                ctx.load_texture("line of text", image, egui::TextureOptions::LINEAR)
            }
        };
        self.this_frame.insert(line, picture.clone());
        Some(picture)
    }
}

/// Whether shaping moves or joins the letters of this character's script.
fn is_rearranged(c: char) -> bool {
    is_right_to_left(c) || matches!(c, '\u{900}'..='\u{dff}')
}

/// The text of each row. Where shaping has rearranged a word's glyphs, they no longer spell it, so
/// that word is taken from the galley's own text.
fn words_of_rows(galley: &Galley) -> Vec<String> {
    let typed: Vec<&str> = galley.text().split([' ', '\n']).collect();
    let mut word_number = 0;
    let mut rows = Vec::new();
    for row in &galley.rows {
        let mut words = Vec::new();
        for (index, glyphs) in row.glyphs.split(|glyph| glyph.chr == ' ').enumerate() {
            let spelt: String = glyphs.iter().map(|glyph: &Glyph| glyph.chr).collect();
            words.push(match typed.get(word_number + index) {
                Some(&word) if spelt.contains(is_rearranged) => word.to_owned(),
                _ => spelt,
            });
        }
        // A row that ends without a space or a line break leaves its last word to go on in the next.
        word_number += words.len() - usize::from(!row.ends_with_newline);
        rows.push(words.join(" "));
    }
    rows
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{
        FontData, FontDefinitions, FontFamily, FontId,
        epaint::text::{Fonts, TextOptions},
    };

    use super::{super::stand_in, *};

    fn lay_out(text: &str, width: f32) -> Arc<Galley> {
        let mut all = FontDefinitions::default();
        all.font_data.insert("stand-in".into(), FontData::from_owned(stand_in::font()).into());
        all.families.entry(FontFamily::Proportional).or_default().push("stand-in".into());
        let mut fonts = Fonts::new(TextOptions::default(), all);
        let font = FontId::proportional(20.0);
        fonts.with_pixels_per_point(1.0).layout(text.into(), font, Color32::WHITE, width)
    }

    #[test]
    fn a_chinese_character_gets_twice_the_room_of_an_arabic_letter() {
        let chinese = lay_out("生命游戏", f32::INFINITY).size().x;
        let arabic = lay_out("حياة", f32::INFINITY).size().x;
        assert!(chinese > 60.0 && (chinese - 2.0 * arabic).abs() < 2.0, "{chinese} {arabic}");
    }

    #[test]
    fn the_rows_spell_the_text_however_it_is_wrapped() {
        let text = "Nguyễn لعبة الحياة جميلة\nजीवन का खेल किसी 生命游戏很有趣生命游戏很有趣 end";
        for width in [90.0, 150.0, 1000.0] {
            let rows = words_of_rows(&lay_out(text, width));
            assert_eq!(rows.concat(), text.replace('\n', ""), "{rows:?}");
        }
    }
}
