//! The list of controls.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::{AddUi, Slot, theme, widgets};
use crate::app::actions::{Action, GROUPS};

const POINTER: [(&str, &str); 7] = [
    ("Draw; erase from a live cell", "Drag"),
    ("Select", "Shift + drag"),
    ("Pan", "Right or middle drag"),
    ("Pan by key", "Arrows or WASD"),
    ("Zoom about the pointer", "Wheel or pinch"),
    ("Take a favourite stamp", "1 to 9"),
    ("Open a file", "Drop it on the window"),
];

const FINGERS: [(&str, &str); 3] = [
    ("Draw; erase from a live cell", "One finger"),
    ("Pan and zoom", "Two fingers"),
    ("Ask about a cell or a button", "Press and hold"),
];

/// The column of the gestures, and then of each group of keys, so that all three are as long.
const COLUMNS: [usize; 1 + GROUPS.len()] = [0, 0, 1, 2, 2, 1];
/// The narrowest that a column reads well.
const COLUMN_WIDTH: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Help>().add_observer(toggle).add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
struct Help {
    is_open: bool,
}

fn toggle(action: On<Action>, mut help: ResMut<Help>) {
    help.is_open ^= *action == Action::Help;
}

fn show(InMut(root): InMut<Ui>, mut help: ResMut<Help>) {
    if !help.is_open {
        return;
    }
    help.is_open = widgets::dialog(root, "Controls", 3.0 * COLUMN_WIDTH + 60.0, |ui, height| {
        let (heading, gestures) = if theme::is_for_fingers(ui) {
            ("Touch", &FINGERS[..])
        } else {
            ("Pointer", &POINTER[..])
        };
        let pointer =
            (heading, gestures.iter().map(|&(what, how)| (what, how.to_owned())).collect());
        let keys = GROUPS.map(|(heading, specs)| {
            let bound = specs.iter().filter(|spec| !spec.keys.is_empty());
            (heading, bound.map(|spec| (spec.tip, spec.action.keys())).collect::<Vec<_>>())
        });
        let scroll = egui::ScrollArea::vertical().auto_shrink([false, true]);
        scroll.min_scrolled_height(height).max_height(height).show(ui, |ui| {
            // Clear of the scroll bar.
            ui.set_max_width(ui.available_width() - 14.0);
            ui.spacing_mut().item_spacing.x = 28.0;
            let count = ((ui.available_width() / COLUMN_WIDTH) as usize).max(1);
            ui.columns(count, |columns| {
                for ((heading, lines), column) in [pointer].into_iter().chain(keys).zip(COLUMNS) {
                    group(&mut columns[column.min(count - 1)], heading, &lines);
                }
            });
        });
    });
}

fn group(ui: &mut Ui, heading: &str, lines: &[(&str, String)]) {
    ui.add_space(8.0);
    ui.label(RichText::new(heading).color(theme::ACCENT).size(15.0));
    (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) =
        (egui::vec2(6.0, 4.0), 18.0);
    for (what, how) in lines {
        egui::Sides::new().show(ui, |ui| ui.label(*what), |ui| ui.weak(how));
    }
}
