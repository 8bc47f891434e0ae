//! People's own words, in scripts that our fonts lack. Those fonts would be many times the size of
//! the game, so the system's are used.
//!
//! No other part of the interface has to know. When a frame has been laid out, [`mend`] goes through
//! the text in it. A desktop then looks for font files with the missing characters, and
//! [`right_to_left`] puts words in order. A browser lends no font files, so there [`stand_in`] keeps
//! room for the characters, and [`painted`] has the browser paint those lines.

mod painted;
mod right_to_left;
mod stand_in;

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::egui::{
    self, FontData, FontFamily, LayerId, Shape, Ui,
    epaint::{
        TextShape,
        text::{FontInsert, FontPriority, InsertFontFamily},
    },
    layers::ShapeIdx,
};

use crate::{play::Task, shell::lettering};

/// The lowest character that may be missing from our fonts.
const FIRST_FOREIGN: char = '\u{180}';

#[derive(Default)]
pub struct Lettering {
    /// The characters that have been looked for, whether or not they were found.
    sought: HashSet<char>,
    search: Option<Task<Vec<(String, FontData)>>>,
    painter: painted::LinePainter,
}

/// Whether a character is beyond the European alphabets, the usual signs, and the icons.
fn is_foreign(c: char) -> bool {
    let is_ours =
        matches!(c, '\u{370}'..='\u{45f}' | '\u{2000}'..='\u{2bff}') || painted::is_icon(c);
    c >= FIRST_FOREIGN && !is_ours
}

pub fn mend(InMut(root): InMut<Ui>, mut state: Local<Lettering>) {
    let ctx = root.ctx();
    let texts = foreign_texts(ctx);
    if lettering::SYSTEM_PAINTS_TEXT {
        if !texts.is_empty() && state.sought.is_empty() {
            state.sought.insert(FIRST_FOREIGN);
            add_font(ctx, "stand-in", FontData::from_owned(stand_in::font()));
        }
        state.painter.begin_frame();
    } else {
        state.find_fonts(ctx, &texts);
    }
    for (layer, index, text) in texts {
        let mended = match lettering::SYSTEM_PAINTS_TEXT {
            true => state.painter.repaint(ctx, text, is_foreign),
            false => Shape::Text(right_to_left::reordered(text)),
        };
        ctx.graphics_mut(|layers| {
            layers.entry(layer).mutate_shape(index, |old| old.shape = mended)
        });
    }
}

/// The texts of this frame that have a foreign character, each with its place among egui's shapes.
fn foreign_texts(ctx: &egui::Context) -> Vec<(LayerId, ShapeIdx, TextShape)> {
    let mut layers: HashSet<LayerId> = ctx.memory(|memory| memory.layer_ids().collect());
    layers.insert(LayerId::background());
    let mut texts = Vec::new();
    ctx.graphics(|graphics| {
        for layer in layers {
            let shapes = graphics.get(layer).into_iter().flat_map(|list| list.all_entries());
            for (index, clipped) in shapes.enumerate() {
                if let Shape::Text(text) = &clipped.shape
                    && text.galley.text().contains(is_foreign)
                {
                    texts.push((layer, ShapeIdx(index), text.clone()));
                }
            }
        }
    });
    texts
}

impl Lettering {
    /// Takes in the fonts that a search has found, or starts a search if characters are missing.
    fn find_fonts(&mut self, ctx: &egui::Context, texts: &[(LayerId, ShapeIdx, TextShape)]) {
        if let Some(search) = &self.search {
            let Some(found) = search.poll() else { return };
            self.search = None;
            for (name, font) in found.unwrap_or_default() {
                add_font(ctx, &name, font);
            }
            return;
        }
        let font = egui::FontId::default();
        let characters = texts.iter().flat_map(|(.., text)| text.galley.text().chars());
        let new: HashSet<char> =
            characters.filter(|&c| is_foreign(c) && !self.sought.contains(&c)).collect();
        self.sought.extend(&new);
        let is_missing = |&c: &char| !ctx.fonts_mut(|fonts| fonts.has_glyph(&font, c));
        let missing: Vec<char> = new.into_iter().filter(is_missing).collect();
        if !missing.is_empty() {
            self.search = Some(Task::spawn(async move |_| lettering::find_fonts(missing)));
        }
    }
}

/// From the next frame on, egui turns to this font for what its others lack.
fn add_font(ctx: &egui::Context, name: &str, font: FontData) {
    let last_in = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
    let families = [FontFamily::Proportional, FontFamily::Monospace].map(last_in);
    ctx.add_font(FontInsert::new(name, font, families.into()));
    ctx.request_repaint();
}
