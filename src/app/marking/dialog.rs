//! The dialog round the table: the choice of assignment, and the ways in and out for files.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    files,
    life::number::counted,
    model::{Document, assignment::Classwork},
    platform::folders,
};

use super::{
    answers,
    replay::Replay,
    state::{FileCount, Marking, known_assignments},
    table,
};
use crate::{
    app::{
        progress::PlayerProgress,
        ui::{Panel, file_dialog::FileDialog, theme, widgets},
    },
    shell::ToSystem,
};

const MIN_WIDTH: f32 = 720.0;
const CHOICE_WIDTH: f32 = 260.0;
/// Excel takes a CSV file for UTF-8 only if it begins with this.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut marking: ResMut<Marking>,
    mut files: ResMut<FileDialog>,
    progress: Res<PlayerProgress>,
) {
    // The file dialog takes its place meanwhile.
    if !marking.is_open || files.is_open() {
        return;
    }
    let width = table::width(&marking.table).max(MIN_WIDTH);
    let mut replay = None;
    let is_open = widgets::dialog(root, "Mark a class", width, |ui, height| {
        let top = ui.cursor().top();
        ui.horizontal_wrapped(|ui| {
            choose_assignment(ui, &mut marking, &progress.classwork);
            add_files(ui, &mut panel, &mut files);
            pass_on(ui, &mut marking, &mut files, panel.grid.document());
        });
        say_how_far(ui, &marking);
        let room = height - (ui.cursor().top() - top);
        replay = show_marks(ui, &mut marking, room);
    });
    marking.is_open = is_open && replay.is_none();
    if let Some(replay) = replay {
        panel.commands.trigger(replay);
    }
}

fn show_marks(ui: &mut Ui, marking: &mut Marking, height: f32) -> Option<Replay> {
    let Marking { table, reading, .. } = marking;
    if table.rows().is_empty() {
        None
    } else if reading.is_some() {
        answers::show(ui, table, reading, height)
    } else {
        table::show(ui, table, reading, height)
    }
}

fn choose_assignment(ui: &mut Ui, marking: &mut Marking, classwork: &Classwork) {
    if marking.is_for_printouts() {
        return;
    }
    let shown = marking.assignment().map_or("Choose the assignment".into(), |it| it.heading());
    widgets::within(ui, CHOICE_WIDTH.min(ui.available_width()), |ui| {
        widgets::drop_down(ui, "Assignment", &shown, "Your own copy, to mark against", |ui| {
            for assignment in known_assignments(classwork) {
                let is_chosen = marking.assignment() == Some(assignment);
                if ui.selectable_label(is_chosen, assignment.heading()).clicked() {
                    marking.choose(assignment.clone());
                }
            }
        });
    });
}

fn add_files(ui: &mut Ui, panel: &mut Panel, files: &mut FileDialog) {
    let document = panel.grid.document();
    if widgets::button(ui, icon::FILE_PLUS, "Add files", "Single files, or a zip of them") {
        files.open_for_dialog("Add a file or a zip", document);
    }
    if folders::CAN_BROWSE
        && widgets::button(ui, icon::FOLDER_PLUS, "Add folder", "Everything in it")
    {
        files.open_folder_for_dialog("Add a folder", document);
    }
    let tip = "Any text with hand-in links in it, such as a form's answers";
    let is_clicked = widgets::button(ui, icon::CLIPBOARD, "Paste", tip);
    let is_typed = ui.input(|input| input.modifiers.command && input.key_pressed(egui::Key::V));
    if is_clicked || is_typed {
        panel.commands.write_message(ToSystem::Paste);
    }
}

/// The buttons for a table that is whole.
fn pass_on(ui: &mut Ui, marking: &mut Marking, files: &mut FileDialog, document: &Document) {
    let FileCount { marked, all } = marking.files();
    if all == 0 || marked < all {
        return;
    }
    if widgets::button(ui, icon::TABLE, "Export CSV", "The table, for a spreadsheet") {
        let name = format!("Marks {}.csv", files::safe_stem(&marking.table.title).trim());
        files.save_bytes(name, [BYTE_ORDER_MARK, &marking.table.to_csv()].concat(), document);
    }
    if widgets::button(ui, icon::BROOM, "Start again", "Empty the table. The files are not touched")
    {
        marking.forget_files();
    }
}

fn say_how_far(ui: &mut Ui, marking: &Marking) {
    if let Some(trouble) = &marking.trouble {
        ui.colored_label(theme::ERROR, trouble);
    }
    let FileCount { marked, all } = marking.files();
    if all == 0 {
        invite(ui, if marking.is_for_printouts() { "printouts" } else { "hand-ins" });
    } else if marking.marker.is_none() {
        let files = counted(all as u64, "file");
        let words = format!(
            "Lifelab has {files} to mark, but not the assignment. Drop your own copy of it here."
        );
        ui.colored_label(theme::WARNING, words);
    } else if marked < all {
        ui.weak(format!("Marking… {marked} of {all}"));
    } else {
        ui.label(marking.table.summary());
    }
}

fn invite(ui: &mut Ui, what: &str) {
    theme::well().inner_margin(28).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(icon::TRAY_ARROW_DOWN).size(36.0).color(theme::ACCENT));
            ui.label(RichText::new(format!("Drop the {what} here")).size(17.0));
            ui.weak("Files, a folder or a zip. Nothing leaves this computer.");
        });
    });
}
