//! The handouts' exercises, each one click away, and the tools that go with them.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    formats,
    formats::Language,
    life::Size,
    model::{
        Snapshot, exercises,
        exercises::{EXERCISES, Handout},
    },
};

use super::author::Author;
use crate::{
    app::{
        actions::Action,
        ui::{Panel, parts::OpenPage, widgets},
    },
    play::{FileRequest, Notice, Severity, Source},
    shell::ToSystem,
};

const NO_LITERAL: &str = "An array is for a board of live and dead cells, up to 100x100";
const HANDOUTS: [(Handout, &str, &str); 3] = [
    (Handout::Homework, "Homework", "The printed board: a programming homework"),
    (Handout::Lab, "Lab", "The university lab: rules, edges, the puzzle and wanderers"),
    (Handout::Applet, "Applet", "The classic applet, and a logic gate"),
];

pub fn show(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    mut author: ResMut<Author>,
    mut open: ResMut<OpenPage>,
    mut handout: Local<Handout>,
) {
    *handout = widgets::choice(ui, *handout, &HANDOUTS).unwrap_or(*handout);
    let listed: Vec<_> = EXERCISES.iter().filter(|exercise| exercise.handout == *handout).collect();
    let columns = if *handout == Handout::Homework { 3 } else { 2 };
    for row in listed.chunks(columns) {
        let width = (ui.available_width() + 6.0) / columns as f32 - 6.0;
        ui.horizontal(|ui| {
            for exercise in row {
                let is_open = panel.grid.document().notes.name.as_deref() == Some(exercise.title);
                let button = Button::new(exercise.short_title()).selected(is_open).truncate();
                if widgets::sized(ui, width, button).on_hover_text(exercise.advice).clicked() {
                    panel.send(FileRequest::Open(Source::Start(Box::new(exercise.start()), None)));
                    open.is_raised = false;
                }
            }
        });
    }

    ui.separator();
    if *handout == Handout::Homework {
        panel.buttons(ui, &[Action::Check]);
        ui.columns_const(|[left, right]| {
            copy_printout(left, &mut panel);
            copy_as_code(right, &mut panel);
        });
    }
    let tip = "Give this board a title and instructions, and save it with its settings";
    if widgets::wide_button(ui, icon::NOTE_PENCIL, "Write your own exercise", tip) {
        author.open(&panel.grid.document().notes);
    }
}

fn copy_printout(ui: &mut Ui, panel: &mut Panel) {
    let tip = "Copy what grow(100, 20) prints for this board: generations 20, 40, 60, 80 and 100";
    if widgets::wide_button(ui, icon::COPY, "Copy printout", tip) {
        match exercises::printout(&panel.grid.document().start) {
            Some(text) => _ = panel.commands.write_message(ToSystem::Copy(text)),
            None => {
                let why = "The printout is for Life with dead edges, on a board of up to 100x100";
                panel.send(Notice::new(Severity::Info, why));
            }
        }
    }
}

fn copy_as_code(ui: &mut Ui, panel: &mut Panel) {
    let (name, tip) = ("Copy as code", "Copy this board's start as an array, for your program");
    widgets::drop_down(ui, name, &format!("{} {name}", icon::CODE), tip, |ui| {
        for language in Language::ALL {
            if ui.selectable_label(false, language.label()).clicked() {
                match literal(&panel.grid.document().start, language) {
                    Some(code) => _ = panel.commands.write_message(ToSystem::Copy(code)),
                    None => panel.send(Notice::new(Severity::Info, NO_LITERAL)),
                }
            }
        }
    });
}

/// The whole board, or on the open plane the pattern with a dead cell all round it.
fn literal(start: &Snapshot, language: Language) -> Option<String> {
    let region =
        start.topology().size().map(Size::rect).or_else(|| Some(start.bounds()?.grown(1)))?;
    if region.area() > 10_000 || start.rule()?.states() > 2 {
        return None;
    }
    Some(formats::literal(&start.cells(region).ok()?, region, language))
}
