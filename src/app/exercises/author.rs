//! Writing an exercise of one's own: the board's words, and how the window is set while it is open.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    formats::printable,
    model::{Edit, Exercise, Notes},
};

use crate::app::{
    settings::Settings,
    ui::{AddUi, Panel, Slot, file_dialog::FileDialog, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Author>().add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
pub struct Author {
    is_open: bool,
    /// With the notes that it began from. It outlasts the dialog, so that a stray click loses nothing.
    draft: Option<(Form, Arc<Notes>)>,
}

struct Form {
    title: String,
    author: String,
    instructions: String,
    is_exercise: bool,
    shows_answers: bool,
}

impl Author {
    pub fn open(&mut self, notes: &Arc<Notes>) {
        self.is_open = true;
        self.draft.take_if(|(_, began_from)| began_from != notes);
        self.draft.get_or_insert_with(|| (Form::of(notes), notes.clone()));
    }
}

impl Form {
    fn of(notes: &Notes) -> Self {
        Self {
            title: notes.name.clone().unwrap_or_default(),
            author: notes.author.clone().unwrap_or_default(),
            instructions: notes.comments.join("\n"),
            is_exercise: true,
            shows_answers: notes.exercise.is_some_and(|exercise| !exercise.hides_answers),
        }
    }

    fn notes(&self, panel: &Panel, settings: &Settings) -> Notes {
        let line = |text: &str| Some(printable(text).trim().to_owned()).filter(|it| !it.is_empty());
        let exercise = self.is_exercise.then(|| Exercise {
            speed: panel.playback.speed(),
            style: settings.style,
            hides_answers: !self.shows_answers,
            view: Some(panel.view.framed()),
            outlasts_presets: false,
        });
        Notes {
            name: line(&self.title),
            author: line(&self.author),
            comments: self.instructions.trim().lines().map(printable).collect(),
            exercise,
            ..Notes::clone(&panel.grid.document().notes)
        }
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut author: ResMut<Author>,
    mut files: ResMut<FileDialog>,
    settings: Res<Settings>,
) {
    let Author { is_open: is_open @ true, draft: Some((form, _)) } = &mut *author else { return };
    *is_open = widgets::dialog(root, "Your own exercise", 520.0, |ui, height| {
        for (name, text) in [("Title", &mut form.title), ("Author", &mut form.author)] {
            let edit =
                egui::TextEdit::singleline(text).char_limit(200).desired_width(f32::INFINITY);
            widgets::row(ui, name, |ui| widgets::text_box(ui, name, edit));
        }
        let edit = egui::TextEdit::multiline(&mut form.instructions).desired_rows(5);
        let edit = edit.hint_text("Instructions: what should the student try?");
        let scroll = egui::ScrollArea::vertical().max_height((height - 240.0).clamp(60.0, 260.0));
        scroll.show(ui, |ui| {
            widgets::text_box(ui, "Instructions", edit.desired_width(f32::INFINITY))
        });

        widgets::checkbox(
            ui,
            &mut form.is_exercise,
            "Keep this speed, these colours and this view",
        )
        .on_hover_text("They apply while the exercise is open, and end with it");
        ui.add_enabled_ui(form.is_exercise, |ui| {
            widgets::checkbox(ui, &mut form.shows_answers, "Show the answers")
                .on_hover_text("Otherwise the pattern's kind and period wait behind Reveal");
        });
        ui.horizontal_wrapped(|ui| {
            let saves = widgets::button(
                ui,
                icon::FLOPPY_DISK,
                "Save exercise",
                "As an RLE file, which Golly opens too",
            );
            if saves
                || widgets::button(
                    ui,
                    icon::CHECK,
                    "Apply",
                    "Put it on the board, to try it or to share it",
                )
            {
                let notes = form.notes(&panel, &settings);
                if saves {
                    files.save_exercise(&notes, panel.grid.document());
                }
                panel.send(Edit::SetNotes(notes.into()));
                ui.close();
            }
        });
    });
}
