//! The puzzle's answers: a job works them out when the player asks, and the player leafs through them.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    errands::SolveInfection,
    lab::infection::{SearchError, Solutions},
    life::{Error, Size, number::with_commas},
    model::{
        Edit,
        puzzle::{self, Attempt},
    },
};

use crate::{
    app::ui::{Panel, widgets},
    play::{Grid, Latest, Task, perform},
};

#[derive(Resource, Default)]
pub(super) struct Solver {
    /// The side of the board whose answers the player has asked to see.
    shown_for: Option<usize>,
    answers: Latest<usize, Result<Solutions, SearchError>>,
    /// The place, among the examples, of the answer that was set up last.
    browsed: Option<usize>,
}

pub(super) fn solve(grid: Res<Grid>, mut solver: ResMut<Solver>) {
    let Some(Attempt { side, .. }) = Attempt::on(grid.document()) else { return };
    // Each board hides its answers until they are asked for.
    if solver.shown_for != Some(side) {
        solver.shown_for = None;
        solver.browsed = None;
        return;
    }
    solver.answers.ask_patiently(Some(side), || {
        Some(Task::spawn(async move |progress| {
            perform(SolveInfection { side }, progress).await.map_err(Error::from)?
        }))
    });
}

impl Solver {
    /// The button that shows and hides the answers for a board of this side.
    pub fn button(&mut self, ui: &mut Ui, side: usize) {
        let is_shown = self.shown_for == Some(side);
        let button = Button::new(format!("{} Answers", icon::KEY)).selected(is_shown);
        let button = widgets::named(widgets::sized(ui, ui.available_width(), button), "Answers");
        if button.on_hover_text("Solve the puzzle, and browse real solutions").clicked() {
            self.shown_for = if is_shown { None } else { Some(side) };
        }
    }

    pub fn show(&mut self, ui: &mut Ui, panel: &mut Panel) {
        let Some(side) = self.shown_for else { return };
        let is_for_this_board = self.answers.question() == Some(&side);
        match self.answers.answer() {
            Some(Ok(solutions)) if is_for_this_board => {
                browse(ui, panel, solutions, &mut self.browsed);
            }
            Some(Err(why)) if is_for_this_board => {
                widgets::note(
                    ui,
                    format!("The fewest cells is {side}, as on the diagonal. But {why}."),
                );
            }
            _ => {
                ui.horizontal(|ui| {
                    ui.spinner();
                    ui.weak("Finding every solution…");
                });
            }
        }
    }
}

/// The solver's figures, and buttons that set up its examples, which run from fastest to slowest.
fn browse(ui: &mut Ui, panel: &mut Panel, solutions: &Solutions, browsed: &mut Option<usize>) {
    let Solutions { size, minimum, starts, fastest, slowest, examples } = solutions;
    let starts = with_commas(*starts);
    let figures = format!(
        "The fewest cells is {minimum}. There are {starts} such starts, taking from {fastest} to {slowest} steps."
    );
    widgets::note(ui, figures);

    let last = examples.len() - 1;
    let faster = browsed.unwrap_or(last).saturating_sub(1);
    let slower = browsed.map_or(0, |now| now + 1).min(last);
    let moves = [
        (0, "Fastest", "Set up a fastest solution"),
        (faster, "Faster", "Set up a faster solution"),
        (slower, "Slower", "Set up a slower solution"),
        (last, "Slowest", "Set up a slowest solution"),
    ];
    let gap = ui.spacing().item_spacing.x;
    let width = (ui.available_width() + gap) / moves.len() as f32 - gap;
    ui.horizontal(|ui| {
        for (index, label, tip) in moves {
            if widgets::sized(ui, width, Button::new(label)).on_hover_text(tip).clicked() {
                *browsed = Some(index);
                let board = Size::fixed(*size as u32, *size as u32);
                panel.send(Edit::Solution(Box::new(puzzle::solution(&examples[index], board))));
            }
        }
    });
}
