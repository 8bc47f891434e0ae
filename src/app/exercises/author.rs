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

const MAX_TITLE_CHARACTERS: usize = 200;
/// The points of the dialog's height that everything but the instructions takes.
const OTHER_CONTROLS_HEIGHT: f32 = 240.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Author>().add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
pub struct Author {
    is_open: bool,
    /// It outlasts the dialog, so that a stray click outside loses nothing.
    form: Option<Form>,
}

struct Form {
    /// The notes that the form was filled in from.
    original: Arc<Notes>,
    title: String,
    author: String,
    instructions: String,
    keeps_settings: bool,
    shows_answers: bool,
}

impl Author {
    pub fn open(&mut self, notes: &Arc<Notes>) {
        self.is_open = true;
        if self.form.as_ref().is_none_or(|form| form.original != *notes) {
            self.form = Some(Form::of(notes));
        }
    }
}

impl Form {
    fn of(notes: &Arc<Notes>) -> Self {
        Self {
            original: notes.clone(),
            title: notes.name.clone().unwrap_or_default(),
            author: notes.author.clone().unwrap_or_default(),
            instructions: instructions_of(notes),
            keeps_settings: notes.exercise.is_none_or(|exercise| !exercise.leaves_settings_alone),
            shows_answers: notes.exercise.is_some_and(|exercise| !exercise.hides_answers),
        }
    }

    /// The notes that the form describes, with the window as it is set now.
    fn notes(&self, panel: &Panel, settings: &Settings) -> Notes {
        let mut exercise = Exercise { hides_answers: !self.shows_answers, ..default() };
        if self.keeps_settings {
            exercise.speed = panel.playback.speed();
            exercise.style = settings.style;
            exercise.view = Some(panel.view.framed());
        } else {
            exercise.leaves_settings_alone = true;
        }

        let old = &panel.grid.document().notes;
        // Comments that the author did not touch stay exactly as their file has them.
        let is_untouched = !old.are_the_librarys() && self.instructions == instructions_of(old);
        let notes = if is_untouched {
            Notes::clone(old)
        } else {
            old.with_prose(self.instructions.trim().lines().map(printable).collect())
        };
        Notes {
            name: one_line(&self.title),
            author: one_line(&self.author),
            exercise: Some(exercise),
            ..notes
        }
    }

    fn show(&mut self, ui: &mut Ui, height: f32) {
        for (name, text) in [("Title", &mut self.title), ("Author", &mut self.author)] {
            let edit = egui::TextEdit::singleline(text).char_limit(MAX_TITLE_CHARACTERS);
            widgets::row(ui, name, |ui| {
                widgets::text_box(ui, name, edit.desired_width(f32::INFINITY))
            });
        }
        let edit = egui::TextEdit::multiline(&mut self.instructions)
            .hint_text("Instructions: what should the student try?")
            .desired_rows(5)
            .desired_width(f32::INFINITY);
        let room = (height - OTHER_CONTROLS_HEIGHT).clamp(60.0, 260.0);
        egui::ScrollArea::vertical().max_height(room).show(ui, |ui| {
            widgets::text_box(ui, "Instructions", edit);
        });

        widgets::checkbox(
            ui,
            &mut self.keeps_settings,
            "Keep this speed, these colours and this view",
        )
        .on_hover_text("They apply while the exercise is open, and end with it");
        widgets::checkbox(ui, &mut self.shows_answers, "Show the answers")
            .on_hover_text("Otherwise the pattern's kind and period wait behind Reveal");
    }
}

/// The text that the form begins with. The library's description of a pattern would be the answer.
fn instructions_of(notes: &Notes) -> String {
    if notes.are_the_librarys() {
        return String::new();
    }
    notes.prose().collect::<Vec<_>>().join("\n")
}

/// What was typed in a box, or `None` if that is nothing.
fn one_line(typed: &str) -> Option<String> {
    let line = printable(typed).trim().to_owned();
    if line.is_empty() { None } else { Some(line) }
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut author: ResMut<Author>,
    mut files: ResMut<FileDialog>,
    settings: Res<Settings>,
) {
    if !author.is_open {
        return;
    }
    let Some(form) = &mut author.form else { return };
    author.is_open = widgets::dialog(root, "Your own exercise", 520.0, |ui, height| {
        form.show(ui, height);
        ui.horizontal_wrapped(|ui| {
            let tip = "As an RLE file, which Golly opens too";
            let saves = widgets::button(ui, icon::FLOPPY_DISK, "Save exercise", tip);
            let tip = "Put it on the board, to try it or to share it";
            let applies = widgets::button(ui, icon::CHECK, "Apply", tip);
            if !saves && !applies {
                return;
            }
            let notes = form.notes(&panel, &settings);
            if saves {
                files.save_exercise(&notes, panel.grid.document());
            }
            panel.send(Edit::SetNotes(notes.into()));
            ui.close();
        });
    });
}
