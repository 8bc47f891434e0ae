//! Putting an assignment together. The draft and a half-written question are saved with the
//! progress, so the teacher can close the dialog to set up the next board, or come back another day.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::model::{
    Document,
    assignment::{Assignment, Classwork, MAX_TITLE_CHARACTERS, Question, Task},
    campaign::levels,
    exercises::EXERCISES,
};

use super::{question, task_list};
use crate::app::{
    progress::PlayerProgress,
    ui::{AddUi, Panel, Slot, theme, widgets},
};

const DIALOG_WIDTH: f32 = 560.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Composer>().add_ui(Slot::Dialog, show);
}

/// The teacher has finished this assignment.
#[derive(Event)]
pub(super) struct Finished(pub Assignment);

#[derive(Resource, Default)]
pub struct Composer {
    is_open: bool,
    /// What the teacher should know about the last thing that they asked for.
    remark: Option<Remark>,
}

enum Remark {
    News(&'static str),
    Refusal(String),
}

impl Composer {
    pub fn open(&mut self) {
        self.is_open = true;
        self.remark = None;
    }

    /// Opens the dialog on a copy of `assignment`. Another draft is kept among the assignments.
    pub fn open_on(&mut self, assignment: Assignment, classwork: &mut Classwork) {
        let old = classwork.draft.get().clone();
        let is_shelved = *old != assignment && classwork.shelve(&old);
        classwork.draft.set(Arc::new(assignment));
        self.open();
        if is_shelved {
            self.remark =
                Some(Remark::News("Your earlier draft is now in the list of assignments."));
        }
    }

    /// Opens the dialog, with `task` after any that the draft has.
    pub fn open_with(&mut self, task: Task, classwork: &mut Classwork) {
        let mut draft = Assignment::clone(classwork.draft.get());
        draft.tasks.push(task);
        classwork.draft.set(Arc::new(draft));
        self.open();
    }

    fn add(&mut self, draft: &mut Assignment, task: Result<Task, String>) {
        match task {
            Ok(task) => {
                draft.tasks.push(task);
                self.remark = None;
            }
            Err(why) => self.remark = Some(Remark::Refusal(format!("It was not added: {why}."))),
        }
    }

    fn begin_question(&mut self, board: &Document) -> Option<Question> {
        let begun = Question::about(board);
        let refusal = |why| Remark::Refusal(format!("No question can be set on it: {why}."));
        self.remark = begun.as_ref().err().map(refusal);
        begun.ok()
    }

    /// Gives the question that the teacher has begun, if they have.
    fn ways_to_add(
        &mut self,
        ui: &mut Ui,
        draft: &mut Assignment,
        board: &Document,
    ) -> Option<Question> {
        let mut begun = None;
        ui.columns_const(|[left, right]| {
            let name = "Add a challenge";
            let shown = format!("{} {name}", icon::TROPHY);
            widgets::drop_down(left, name, &shown, "One of Lifelab's own", |ui| {
                // A step of the lesson shows its own solution.
                for level in levels().iter().filter(|level| !level.challenge.is_guided) {
                    if ui.selectable_label(false, &level.title).clicked() {
                        self.add(draft, Task::of_challenge(&level.document()));
                    }
                }
            });
            let name = "Add an exercise";
            let shown = format!("{} {name}", icon::GRADUATION_CAP);
            widgets::drop_down(right, name, &shown, "With a written answer", |ui| {
                for exercise in EXERCISES {
                    if ui.selectable_label(false, exercise.title).clicked() {
                        begun = self.begin_question(&exercise.document());
                    }
                }
            });
        });
        if board.challenge.is_some() {
            let tip = "Without its solution, and without what is drawn in its frame";
            if widgets::wide_button(ui, icon::PLUS, "Add the challenge on the board", tip) {
                self.add(draft, Task::of_challenge(board));
            }
        } else {
            let tip = "Pupils get the board as it was set up, and write an answer";
            if widgets::wide_button(ui, icon::PLUS, "Ask about the board on show", tip) {
                begun = self.begin_question(board);
            }
        }
        begun
    }

    /// Gives the question back, unless it has been added or dropped.
    fn write_question(
        &mut self,
        ui: &mut Ui,
        mut unfinished: Question,
        draft: &mut Assignment,
    ) -> Option<Question> {
        question::show(ui, &mut unfinished);
        let mut is_over = false;
        ui.columns_const(|[left, right]| {
            if widgets::wide_button(left, icon::X, "Drop the question", "Back to the list of tasks")
            {
                self.remark = None;
                is_over = true;
            }
            if widgets::wide_button(right, icon::PLUS, "Add the question", "As the last task") {
                self.add(draft, unfinished.to_task());
                is_over = self.remark.is_none();
            }
        });
        if is_over { None } else { Some(unfinished) }
    }

    /// Returns whether the teacher has finished, and the assignment is fit to be set.
    fn finish_button(&mut self, ui: &mut Ui, draft: &Assignment) -> bool {
        widgets::note(ui, "Close this to set up another board. The draft is kept.");
        let tip = "It can then be saved, or copied as a link";
        if !widgets::main_button(ui, icon::CHECK, "Finish", tip) {
            return false;
        }
        self.remark =
            draft.check().err().map(|why| Remark::Refusal(format!("It is not ready: {why}.")));
        self.remark.is_none()
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut composer: ResMut<Composer>,
    mut progress: ResMut<PlayerProgress>,
) {
    if !composer.is_open {
        return;
    }
    let mut draft = Assignment::clone(progress.classwork.draft.get());
    let mut question = progress.classwork.question.get().clone();
    let mut is_finished = false;
    let is_open = widgets::dialog(root, "Your assignment", DIALOG_WIDTH, |ui, height| {
        widgets::scrolling(ui, height, |ui| {
            if let Some(unfinished) = question.take() {
                question = composer.write_question(ui, unfinished, &mut draft);
            } else {
                let edit = egui::TextEdit::singleline(&mut draft.title)
                    .hint_text("Its title, such as Week 5: Spaceships")
                    .char_limit(MAX_TITLE_CHARACTERS);
                widgets::text_box(ui, "Title", edit.desired_width(f32::INFINITY));
                task_list::show(ui, &mut draft.tasks);
                question = composer.ways_to_add(ui, &mut draft, panel.grid.document());
                is_finished = composer.finish_button(ui, &draft);
            }
            if let Some(remark) = &composer.remark {
                match remark {
                    Remark::News(news) => ui.label(*news),
                    Remark::Refusal(why) => ui.colored_label(theme::ERROR, why),
                };
            }
        });
    });
    progress.classwork.question.set(question);
    composer.is_open = is_open && !is_finished;
    if is_finished {
        panel.commands.trigger(Finished(draft));
        progress.classwork.draft.set(Arc::default());
    } else {
        progress.classwork.draft.set(Arc::new(draft));
    }
}
