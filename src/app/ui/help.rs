//! The dialog that lists the controls. Its keys come from the table of actions.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::{AddUi, Slot, theme, widgets};
use crate::app::actions::{Action, GROUPS};

/// What the pointer can do, and how.
const POINTER: [(&str, &str); 7] = [
    ("Draw; erase from a live cell", "Drag"),
    ("Select", "Shift + drag"),
    ("Pan", "Right or middle drag"),
    ("Pan by key", "Arrows or WASD"),
    ("Zoom about the pointer", "Wheel or pinch"),
    ("Take a favourite stamp", "1 to 9"),
    ("Open a file", "Drop it on the window"),
];

/// What the keyboard can do in the pointer's place, once I or Tab has reached the board.
const CURSOR: [(&str, &str); 5] = [
    ("Move the cursor; by 8", "Arrows; with Ctrl"),
    ("Click; drag", "Space; hold it"),
    ("Select", "Shift + arrows"),
    ("Step", "Shift + Space"),
    ("On to the controls", "Tab"),
];

/// What fingers can do, and how.
const FINGERS: [(&str, &str); 3] = [
    ("Draw; erase from a live cell", "One finger"),
    ("Pan and zoom", "Two fingers"),
    ("Ask about a cell or a button", "Press and hold"),
];

/// The column that each group of keys goes in, chosen so that the three are about as long. The
/// first column starts with the pointer.
const COLUMN_OF_GROUP: [usize; GROUPS.len()] = [0, 1, 2, 2, 0, 1];
/// The narrowest that a column reads well.
const COLUMN_WIDTH: f32 = 300.0;
const COLUMN_GAP: f32 = 28.0;
const SCROLL_BAR_WIDTH: f32 = 14.0;
const DIALOG_WIDTH: f32 = 3.0 * COLUMN_WIDTH + 60.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Help>().add_observer(toggle).add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
struct Help {
    is_open: bool,
}

fn toggle(action: On<Action>, mut help: ResMut<Help>) {
    if *action == Action::Help {
        help.is_open = !help.is_open;
    }
}

fn show(InMut(root): InMut<Ui>, mut help: ResMut<Help>) {
    if !help.is_open {
        return;
    }
    help.is_open = widgets::dialog(root, "Controls", DIALOG_WIDTH, |ui, height| {
        widgets::scrolling(ui, height, |ui| {
            ui.set_max_width(ui.available_width() - SCROLL_BAR_WIDTH);
            ui.spacing_mut().item_spacing.x = COLUMN_GAP;
            let columns_that_fit = (ui.available_width() / COLUMN_WIDTH) as usize;
            ui.columns(columns_that_fit.max(1), fill_columns);
        });
    });
}

fn fill_columns(columns: &mut [Ui]) {
    let first = &mut columns[0];
    let (title, gestures) = if theme::is_for_fingers(first) {
        ("Touch", &FINGERS[..])
    } else {
        ("Pointer", &POINTER[..])
    };
    heading(first, title);
    for (what, how) in gestures {
        line(first, what, how);
    }

    let last_column = columns.len() - 1;
    for ((title, specs), column) in GROUPS.into_iter().zip(COLUMN_OF_GROUP) {
        let ui = &mut columns[column.min(last_column)];
        heading(ui, title);
        for spec in specs.iter().filter(|spec| !spec.keys.is_empty()) {
            line(ui, spec.tip, &spec.action.keys());
        }
    }
    let ui = &mut columns[last_column.min(1)];
    heading(ui, "Cell cursor (I)");
    for (what, how) in CURSOR {
        line(ui, what, how);
    }
}

/// Also packs the lines that follow closely, since none of them is a control.
fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title).color(theme::ACCENT).size(15.0));
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 4.0);
    ui.spacing_mut().interact_size.y = 18.0;
}

fn line(ui: &mut Ui, what: &str, how: &str) {
    egui::Sides::new().show(ui, |ui| ui.label(what), |ui| ui.weak(how));
}
