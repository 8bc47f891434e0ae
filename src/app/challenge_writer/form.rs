//! The dialog for a challenge's goals, its budget and its words.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life,
    model::{
        Snapshot,
        challenge::Goal,
        draft::{self, Draft},
    },
};

use super::{
    goals,
    state::{Step, Writer},
};
use crate::{
    app::{
        progress::PlayerProgress,
        ui::{Panel, theme, widgets},
    },
    play::{EditorRequest, FileRequest, Latest, RunId, Task},
};

const DIALOG_WIDTH: f32 = 560.0;
const MAX_TITLE_CHARACTERS: usize = 80;
const MAX_SENTENCE_CHARACTERS: usize = 600;
const TIME_TO_STUDY_THE_EXAMPLE: Duration = Duration::from_secs(10);

/// The goals that the cells in a frame meet, on the board of a run.
type Example = Latest<(RunId, life::Rect), Vec<Goal>>;

pub(super) fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut writer: ResMut<Writer>,
    mut progress: ResMut<PlayerProgress>,
    mut example: Local<Example>,
) {
    if writer.step != Some(Step::Goal) {
        return;
    }
    let is_new_challenge = writer.is_new_challenge();
    let Writer { step, draft: Some(draft), .. } = &mut *writer else { return };
    let board = panel.grid.document().start.clone();
    let area = draft.area;
    example.ask(Some((panel.grid.session().run(), area)), TIME_TO_STUDY_THE_EXAMPLE, || {
        let board = board.clone();
        Some(Task::spawn(async move |progress| {
            draft::goals_met_by(board, area, progress).await.unwrap_or_default()
        }))
    });

    let mut is_done = false;
    let is_open = widgets::dialog(root, "Your challenge", DIALOG_WIDTH, |ui, height| {
        widgets::scrolling(ui, height, |ui| {
            ui.label(RichText::new("The goal").color(theme::ACCENT).size(15.0));
            if let Some(goal) = goals::list(ui, &mut draft.goals, &board) {
                *step = Some(Step::Ring(goal));
            }
            offer(ui, &example, &mut draft.goals, &board);
            ui.horizontal(|ui| {
                ui.label("Pupils may draw up to");
                widgets::number(ui, "Budget", &mut draft.budget, 1..=area.area() as u64);
                ui.label("cells");
            });
            ui.add_space(6.0);
            words(ui, draft, &board);
            is_done = solve_button(ui, draft);
        });
    });
    // A new challenge's words are on no board yet, so they are saved with the progress.
    if is_new_challenge {
        progress.classwork.typed.set(draft.words());
    }
    if is_done && let Some(document) = panel.accept(draft.to_solve(&board)) {
        panel.send(FileRequest::Open(document.into()));
        *writer = Writer::default();
        if is_new_challenge {
            progress.classwork.typed.set(default());
        }
    } else if !is_open && is_new_challenge {
        // What was typed stays in the draft, so a stray click outside loses nothing.
        *step = Some(Step::Frame);
        panel.send(EditorRequest::Select(Some(area)));
    } else if !is_open {
        *step = None;
    }
}

/// Offers the goals that the example in the frame meets.
fn offer(ui: &mut Ui, example: &Example, goals: &mut Vec<Goal>, board: &Snapshot) {
    let Some(met) = example.answer() else {
        widgets::note(ui, "Running your example…");
        return;
    };
    if met.is_empty() {
        if board.universe().is_some() {
            widgets::note(ui, "Or draw a solution in the frame, and Lifelab offers what it does.");
        }
        return;
    }
    let unused: Vec<&Goal> = met.iter().filter(|goal| !goals.contains(goal)).collect();
    if unused.is_empty() || goals.len() >= goals::MOST {
        return;
    }
    widgets::note(ui, "Or ask for what your example does:");
    ui.horizontal_wrapped(|ui| {
        for goal in unused {
            let words = goal.in_words(board.rule().as_ref());
            if widgets::button(ui, icon::PLUS, &words, "Add this goal") {
                goals.push(goal.clone());
            }
        }
    });
}

fn words(ui: &mut Ui, draft: &mut Draft, board: &Snapshot) {
    ui.label(RichText::new("What pupils read").color(theme::ACCENT).size(15.0));
    let usual_task = draft.goals_in_words(board);
    let boxes = [
        ("Title", &mut draft.title, "My challenge", MAX_TITLE_CHARACTERS),
        ("Task", &mut draft.task, &usual_task, MAX_SENTENCE_CHARACTERS),
        ("Hint", &mut draft.hint, "Shown if they ask", MAX_SENTENCE_CHARACTERS),
        ("Moral", &mut draft.moral, "Shown after a win at par", MAX_SENTENCE_CHARACTERS),
    ];
    for (name, text, hint, most) in boxes {
        let edit = egui::TextEdit::singleline(text).hint_text(hint).char_limit(most);
        widgets::row(ui, name, |ui| widgets::text_box(ui, name, edit.desired_width(f32::INFINITY)));
    }
}

/// Returns whether it was clicked.
fn solve_button(ui: &mut Ui, draft: &Draft) -> bool {
    let is_ready = !draft.goals.is_empty() && !draft.goals.iter().any(goals::lacks_its_squares);
    let tip = "Your solution sets the par";
    let button = |ui: &mut Ui| widgets::main_button(ui, icon::ARROW_RIGHT, "Solve it", tip);
    ui.add_enabled_ui(is_ready, button).inner
}
