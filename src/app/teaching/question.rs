//! The form for a question about a board.

use bevy_egui::egui::{self, Ui};
use lifelab_core::{
    lab::checker,
    model::{
        Document,
        assignment::{Ask, MAX_TITLE_CHARACTERS, Task},
    },
};

use crate::app::ui::widgets;

const MAX_QUESTION_CHARACTERS: usize = 4000;
const MAX_GENERATION: u64 = 10_000;

#[derive(Clone)]
pub(super) struct Question {
    board: Document,
    title: String,
    words: String,
    wants_printout: bool,
    every: u64,
    last: u64,
}

impl Question {
    /// An exercise's own words are the question to begin with. A pattern's would be the answer.
    pub fn about(board: Document) -> Self {
        let mut title = String::new();
        let mut words = String::new();
        if board.notes.exercise.is_some() {
            title = board.notes.name.clone().unwrap_or_default();
            words = board.notes.prose().collect::<Vec<_>>().join("\n");
        }
        Self { board, title, words, wants_printout: false, every: 1, last: 10 }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let title = egui::TextEdit::singleline(&mut self.title)
            .hint_text("The task's title")
            .char_limit(MAX_TITLE_CHARACTERS);
        widgets::text_box(ui, "Task title", title.desired_width(f32::INFINITY));
        let words = egui::TextEdit::multiline(&mut self.words)
            .hint_text("What should the pupil find out, or explain?")
            .char_limit(MAX_QUESTION_CHARACTERS);
        widgets::text_box(ui, "Question", words.desired_rows(4).desired_width(f32::INFINITY));

        let can_be_printed =
            self.board.start.universe().is_some_and(|it| checker::size_of(it).is_ok());
        if can_be_printed {
            let label = "The answer is what the pupil's program prints";
            widgets::checkbox(ui, &mut self.wants_printout, label)
                .on_hover_text("Lifelab then marks it, and names the program's mistake");
        }
        if self.wants_printout {
            ui.horizontal_wrapped(|ui| {
                ui.weak("It prints one generation in");
                widgets::number(ui, "Interval", &mut self.every, 1..=MAX_GENERATION);
                ui.weak("up to");
                widgets::number(ui, "Last generation", &mut self.last, self.every..=MAX_GENERATION);
            });
        }
    }

    pub fn to_task(&self) -> Result<Task, String> {
        if self.title.trim().is_empty() || self.words.trim().is_empty() {
            return Err("it needs a title and a question".into());
        }
        let printout = Ask::Printout { every: self.every, last: self.last };
        let ask = if self.wants_printout { printout } else { Ask::Answer };
        Task::of_question(&self.board, ask, &self.title, &self.words)
    }
}
