//! The Learn page: the lesson, the exercises by what they teach, and the tools that go with them.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    formats::{self, Language},
    model::{
        BuiltIn, Mode, Snapshot,
        campaign::levels,
        exercises::{self, EXERCISES, Topic},
    },
};

use super::author::Author;
use crate::{
    app::{
        actions::Action,
        ui::{OpenPage, Panel, Slot, arrangement::Arrangement, parts::fill, widgets},
    },
    play::{FileRequest, Notice, Severity},
    shell::ToSystem,
};

/// The largest board that is copied as an array.
const MAX_LITERAL_AREA: u128 = 100 * 100;
const NO_LITERAL: &str = "An array is for a board of live and dead cells, up to 100x100";
const NO_PRINTOUT: &str = "The printout is for Life with dead edges, on a board of up to 100x100";
const TOPICS: [(Topic, &str, &str); 4] = [
    (Topic::Patterns, "Patterns", "What keeps still, what repeats and what flies"),
    (Topic::Rules, "Behaviour", "What the rules lead to, from one cell's fate to a logic gate"),
    (Topic::Coding, "Coding", "Write Life yourself, and check your program"),
    (Topic::Variants, "Variants", "Other games on a grid: three states, infection and wanderers"),
];

pub fn show(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    mut author: ResMut<Author>,
    mut page: ResMut<OpenPage>,
    mut topic: Local<Topic>,
) {
    ui.columns_const(|[left, right]| {
        let tip = "Learn the rules by doing, in seven small steps";
        if widgets::wide_button(left, icon::FOOTPRINTS, "The lesson", tip) {
            panel.send(FileRequest::Open(levels()[0].document().into()));
        }
        let tip = "Give this board a title and instructions, and save it with its settings";
        if widgets::wide_button(right, icon::NOTE_PENCIL, "Write an exercise", tip) {
            author.open(&panel.grid.document().notes);
        }
    });
    if let Some(chosen) = widgets::choice(ui, *topic, &TOPICS) {
        *topic = chosen;
    }
    let has_opened_one = list_exercises(ui, &mut panel, *topic);
    if has_opened_one {
        // On a phone the sheet makes way for the board.
        page.is_raised = false;
    }

    // The patterns' exercises ask for a printout too, once one of them is open.
    let is_an_exercise =
        panel.grid.document().built_in.is_some() && panel.grid.mode() == Mode::Life;
    let is_on_a_pattern = *topic == Topic::Patterns && is_an_exercise;
    if *topic == Topic::Coding || is_on_a_pattern {
        panel.buttons(ui, &[Action::Check]);
        ui.columns_const(|[left, right]| {
            copy_printout(left, &mut panel);
            copy_as_code(right, &mut panel);
        });
    }
}

/// A challenge has no Learn page. Its author, who has the solution, can still change its words.
pub fn reword_button(InMut(ui): InMut<Ui>, panel: Panel, mut author: ResMut<Author>) {
    let notes = &panel.grid.document().notes;
    let is_the_authors = notes.without_solution() != **notes;
    if !is_the_authors || Arrangement::of(ui.ctx()) != Arrangement::Puzzle {
        return;
    }
    if widgets::button(ui, icon::NOTE_PENCIL, "Edit the words", "Change the title and the task") {
        author.open(notes);
    }
}

/// What other features have added to the page.
pub fn show_others(InMut(ui): InMut<Ui>, world: &mut World) {
    fill(world, ui, Slot::Learn);
}

/// A button for each of a topic's exercises. Says whether one was clicked.
fn list_exercises(ui: &mut Ui, panel: &mut Panel, topic: Topic) -> bool {
    let listed: Vec<_> = EXERCISES.iter().filter(|exercise| exercise.topic == topic).collect();
    // The patterns have short titles.
    let columns = if topic == Topic::Patterns { 3 } else { 2 };
    let gap = ui.spacing().item_spacing.x;
    let width = (ui.available_width() + gap) / columns as f32 - gap;

    let mut was_clicked = false;
    for row in listed.chunks(columns) {
        ui.horizontal(|ui| {
            for exercise in row {
                let this_one = BuiltIn::Exercise(exercise.title.into());
                let is_open = panel.grid.document().built_in == Some(this_one);
                let button = Button::new(exercise.short_title()).selected(is_open).truncate();
                if widgets::sized(ui, width, button).on_hover_text(exercise.advice).clicked() {
                    panel.send(FileRequest::Open(exercise.document().into()));
                    was_clicked = true;
                }
            }
        });
    }
    was_clicked
}

fn copy_printout(ui: &mut Ui, panel: &mut Panel) {
    let tip = "Copy what grow(100, 20) prints for this board: generations 20, 40, 60, 80 and 100";
    if widgets::wide_button(ui, icon::COPY, "Copy printout", tip) {
        let printout = exercises::printout(&panel.grid.document().start);
        copy_or_explain(panel, printout, NO_PRINTOUT);
    }
}

fn copy_as_code(ui: &mut Ui, panel: &mut Panel) {
    let name = "Copy as code";
    let tip = "Copy this board's start as an array, for your program";
    widgets::drop_down(ui, name, &format!("{} {name}", icon::CODE), tip, |ui| {
        for language in Language::ALL {
            if ui.selectable_label(false, language.label()).clicked() {
                let code = literal(&panel.grid.document().start, language);
                copy_or_explain(panel, code, NO_LITERAL);
            }
        }
    });
}

fn copy_or_explain(panel: &mut Panel, text: Option<String>, why_not: &str) {
    match text {
        Some(text) => {
            panel.commands.write_message(ToSystem::Copy(text));
        }
        None => panel.send(Notice::new(Severity::Info, why_not)),
    }
}

/// The whole board as an array. On the open plane it is the pattern with a dead cell all round it.
fn literal(start: &Snapshot, language: Language) -> Option<String> {
    let region = match start.topology().size() {
        Some(size) => size.rect(),
        None => start.bounds()?.grown(1),
    };
    if region.area() > MAX_LITERAL_AREA || start.rule()?.states() > 2 {
        return None;
    }
    Some(formats::literal(&start.cells(region).ok()?, region, language))
}
