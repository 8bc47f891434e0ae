//! The form for a question about a board.

use bevy_egui::egui::{self, Ui};
use lifelab_core::model::assignment::{MAX_TITLE_CHARACTERS, Question};

use crate::app::ui::widgets;

const MAX_QUESTION_CHARACTERS: usize = 4000;
const MAX_GENERATION: u64 = 10_000;

pub(super) fn show(ui: &mut Ui, question: &mut Question) {
    let title = egui::TextEdit::singleline(&mut question.title)
        .hint_text("The task's title")
        .char_limit(MAX_TITLE_CHARACTERS);
    widgets::text_box(ui, "Task title", title.desired_width(f32::INFINITY));
    let words = egui::TextEdit::multiline(&mut question.words)
        .hint_text("What should the pupil find out, or explain?")
        .char_limit(MAX_QUESTION_CHARACTERS);
    widgets::text_box(ui, "Question", words.desired_rows(4).desired_width(f32::INFINITY));

    if question.can_be_printed {
        let label = "The answer is what the pupil's program prints";
        widgets::checkbox(ui, &mut question.wants_printout, label)
            .on_hover_text("Lifelab then marks it, and names the program's mistake");
    }
    if question.wants_printout {
        ui.horizontal_wrapped(|ui| {
            ui.weak("It prints one generation in");
            widgets::number(ui, "Interval", &mut question.every, 1..=MAX_GENERATION);
            ui.weak("up to");
            let generations = question.every..=MAX_GENERATION;
            widgets::number(ui, "Last generation", &mut question.last, generations);
        });
    }
}
