//! The rules in a corner of the board, a click away.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::{Cells, NAMED_RULES, Point, Rect, Rule},
    model::{Mode, Notes},
};

use crate::{
    app::{
        tools::toolbars,
        ui::{arrangement::Arrangement, theme, widgets},
    },
    play::{Editor, Grid},
};

/// Each is a cell among its neighbours, whether it is alive afterwards, and the words.
const LIFE: [(&str, bool, &str, &str); 4] = [
    ("o.o/.../.o.", true, "Birth", "Empty, with exactly 3 neighbours"),
    ("o../.oo/...", true, "Survival", "Alive, with 2 or 3 neighbours"),
    (".../.o./..o", false, "Loneliness", "With fewer than 2, it dies"),
    ("oo./.oo/o..", false, "Crowding", "With more than 3, it dies"),
];
const CELL: f32 = 11.0;

pub fn show(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    editor: Res<Editor>,
    mut is_open: Local<bool>,
) {
    let arrangement = Arrangement::of(root.ctx());
    let is_crowded = editor.holds_cells() && root.available_width() < 860.0;
    if is_crowded || matches!(arrangement, Arrangement::RaisedSheet | Arrangement::Bare) {
        return;
    }
    let board = root.available_rect_before_wrap().shrink(toolbars::GAP);
    let name = if *is_open { "open rules" } else { "rules" };
    toolbars::toolbar(root, name, Align2::RIGHT_TOP, board, |ui| {
        if !*is_open {
            let button = Button::new(format!("{} Rules", icon::BOOK_OPEN));
            let button = widgets::named(widgets::sized(ui, 68.0, button), "Rules");
            *is_open = button.on_hover_text("What makes a cell live or die").clicked();
            return;
        }
        egui::Frame::new().inner_margin(6).show(ui, |ui| {
            ui.set_width(290.0);
            ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
            egui::Sides::new().height(widgets::height(ui)).show(
                ui,
                |ui| ui.label(RichText::new("The rules").size(16.0)),
                |ui| {
                    let close = widgets::sized(ui, widgets::height(ui), Button::new(icon::X));
                    *is_open = !widgets::named(close, "Hide the rules").clicked();
                },
            );
            match (grid.mode(), grid.snapshot().rule()) {
                (Mode::Life, Some(rule)) if rule == Rule::LIFE => {
                    LIFE.iter().for_each(|case| diagram(ui, case))
                }
                (Mode::Life, Some(rule)) => _ = ui.label(in_words(&rule)),
                (mode, _) => _ = ui.label(Notes::of_blank(mode).comments.concat()),
            }
        });
    });
}

fn diagram(ui: &mut Ui, &(picture, lives, title, words): &(&str, bool, &str, &str)) {
    ui.horizontal(|ui| {
        let (place, _) = ui.allocate_exact_size(vec2(6.0 * CELL, 3.0 * CELL), egui::Sense::hover());
        let square = |x: f32, y: f32, ink| {
            let corner = place.min + vec2(x, y) * CELL;
            ui.painter().rect_filled(
                egui::Rect::from_min_size(corner, vec2(CELL - 1.0, CELL - 1.0)),
                2,
                ink,
            );
        };
        let cells = Cells::drawn(picture);
        for cell in Rect::new(0, 0, 3, 3).points() {
            let alive = if cell == Point::new(1, 1) { theme::ACCENT } else { theme::MUTED };
            square(
                cell.x as f32,
                cell.y as f32,
                if cells.state(cell) == 1 { alive } else { theme::CONTROL },
            );
        }
        let (between, font) =
            (place.min + vec2(4.0, 1.45) * CELL, egui::FontId::proportional(13.0));
        ui.painter().text(between, Align2::CENTER_CENTER, icon::ARROW_RIGHT, font, theme::MUTED);
        square(5.0, 1.0, if lives { theme::ACCENT } else { theme::CONTROL });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(title);
            widgets::note(ui, words);
        });
    });
}

fn in_words(rule: &Rule) -> String {
    let named = NAMED_RULES.iter().find(|it| Some(it.name) == rule.name());
    let about = named.map_or(format!("This board runs {:.60}.", rule.to_string()), |it| {
        format!("{}: {}", it.name, it.about)
    });
    format!("{about}\n\nPoint at a cell, or press and hold it, to be told what it will do.")
}
