//! What the student says about their program.

use bevy_egui::egui::{DragValue, Ui};
use lifelab_core::{
    lab::checker::{self, Options},
    life::Universe,
};

use crate::app::ui::widgets;

const MAX_GENERATIONS: u64 = 1_000_000;
const MAX_CHOICE_WIDTH: f32 = 380.0;
/// In the box for the last generation, it stands for wherever the printout ends.
const THE_END: u64 = 0;

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    ThisBoard,
    /// Each section's first board is its start.
    FirstPrinted,
    TestBoard,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Form {
    pub start: Start,
    every: u64,
    generations: u64,
    is_strict: bool,
}

impl Default for Form {
    /// The homework's `grow(100, 20)`.
    fn default() -> Self {
        Self { start: Start::ThisBoard, every: 20, generations: 100, is_strict: false }
    }
}

impl Form {
    pub fn options(self) -> Options {
        Options {
            every: Some(self.every),
            generations: if self.generations == THE_END { None } else { Some(self.generations) },
            strict: self.is_strict,
            ..Options::default()
        }
    }

    /// The boards that the program starts from. There are none if it prints its own.
    pub fn starts(self, this_board: Option<&Universe>) -> Vec<Universe> {
        match self.start {
            Start::ThisBoard => Vec::from_iter(this_board.cloned()),
            Start::FirstPrinted => Vec::new(),
            Start::TestBoard => vec![checker::test_board()],
        }
    }

    pub fn with_start(self, start: Start) -> Self {
        Self { start, ..self }
    }

    /// The form for a program that prints at this interval. The last generation was that of another
    /// run, so it goes.
    pub fn with_interval(self, every: u64) -> Self {
        Self { every, generations: THE_END, ..self }
    }

    /// This form, and the one for a student who has left it as it was but has followed a report's
    /// advice: to print each of the test board's first generations.
    pub fn or_as_advised(self) -> Vec<Self> {
        vec![self, self.with_start(Start::TestBoard).with_interval(1)]
    }

    pub fn show(&mut self, ui: &mut Ui, has_printable_board: bool) {
        let starts = [
            (Start::ThisBoard, "This board", "The board's start is the one in your program"),
            (
                Start::FirstPrinted,
                "Its first board",
                "Your program prints each of its starts first",
            ),
            (Start::TestBoard, "Test board", "The built-in pattern on which every mistake shows"),
        ];
        let offered = if has_printable_board { &starts[..] } else { &starts[1..] };
        ui.weak("Your program starts from");
        widgets::within(ui, ui.available_width().min(MAX_CHOICE_WIDTH), |ui| {
            if let Some(chosen) = widgets::choice(ui, self.start, offered) {
                self.start = chosen;
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.weak("It prints one generation in");
            widgets::number(ui, "Interval", &mut self.every, 1..=MAX_GENERATIONS);
            ui.weak("up to");
            let last = DragValue::new(&mut self.generations).range(THE_END..=MAX_GENERATIONS);
            widgets::number_box(
                ui,
                "Last generation",
                last.custom_formatter(|last, _| match last as u64 {
                    THE_END => "any".into(),
                    last => last.to_string(),
                }),
            )
            .on_hover_text("The generation that the printout has to reach, or 0 for any");
        });
        widgets::checkbox(ui, &mut self.is_strict, "In the homework's format").on_hover_text(
            "Only o and +, with one space between cells and none at the end of a row",
        );
    }
}
