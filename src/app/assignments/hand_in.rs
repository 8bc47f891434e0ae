//! The dialog in which a pupil signs their work, and saves it or copies its link.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use lifelab_core::{
    formats::printable,
    model::{
        Digest,
        assignment::{MAX_NAME_CHARACTERS, Paper, classwork::Workbook},
    },
};

use super::sending::Sender;
use crate::app::{
    progress::PlayerProgress,
    ui::{AddUi, Slot, theme, widgets},
};

const DIALOG_WIDTH: f32 = 420.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HandingIn>().add_observer(open).add_ui(Slot::Dialog, show);
}

/// Opens the dialog for the assignment with this id.
#[derive(Event)]
pub struct OpenHandIn(pub Digest);

/// The assignment that the dialog is open for.
#[derive(Resource, Default)]
struct HandingIn(Option<Digest>);

fn open(event: On<OpenHandIn>, mut handing_in: ResMut<HandingIn>) {
    handing_in.0 = Some(event.0.clone());
}

fn show(
    InMut(root): InMut<Ui>,
    mut handing_in: ResMut<HandingIn>,
    mut progress: ResMut<PlayerProgress>,
    mut sender: Sender,
) {
    let Some(id) = &handing_in.0 else { return };
    let Some(workbook) = progress.classwork.workbook_mut(id) else { return };
    if sender.is_picking() {
        return;
    }
    let is_open = widgets::dialog(root, "Hand in", DIALOG_WIDTH, |ui, _| {
        ui.label(RichText::new(workbook.assignment.heading()).size(16.0));
        what_is_left(ui, workbook);

        let mut name = workbook.name.get().clone();
        let edit = egui::TextEdit::singleline(&mut name)
            .hint_text("Your full name")
            .char_limit(MAX_NAME_CHARACTERS)
            .desired_width(f32::INFINITY);
        widgets::text_box(ui, "Your name", edit);
        workbook.name.set(name);

        let is_signed = !printable(workbook.name.get()).trim().is_empty();
        ui.add_enabled_ui(is_signed, |ui| {
            sender.buttons(ui, || Paper::HandIn(workbook.hand_in()));
        });
        widgets::note(
            ui,
            "Then give the file or the link to your teacher. It holds your name, your drawings and \
             your answers. Lifelab sends nothing by itself.",
        );
    });
    if !is_open {
        handing_in.0 = None;
    }
}

fn what_is_left(ui: &mut Ui, workbook: &Workbook) {
    let tasks = workbook.assignment.tasks.len();
    let undone = (0..tasks).filter(|&task| !workbook.is_done(task));
    let numbers: Vec<String> = undone.map(|task| (task + 1).to_string()).collect();
    if numbers.is_empty() {
        ui.colored_label(theme::ACCENT, "Every task is done.");
    } else {
        let done = workbook.count_done();
        let words = format!("{done} of {tasks} done. Still to do: {}.", numbers.join(", "));
        ui.colored_label(theme::WARNING, words);
    }
}
