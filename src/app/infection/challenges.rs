//! The infection puzzle: challenges, hints and the solver's answers.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Ui};
use egui_phosphor::regular as icon;

use super::solver::Solver;
use crate::{
    app::{
        settings::Settings,
        ui::{Panel, theme, widgets},
    },
    lab::infection::{MAX_PUZZLE_SIDE, Solutions},
    life::{
        Size, Topology,
        number::{counted, with_commas},
    },
    model::{
        Edit,
        puzzle::{self, Attempt, Best},
    },
};

const HINTS: [&str; 3] = [
    "Two infected cells that touch at a corner infect the two squares between them.",
    "An infection always ends as rectangles. Try to grow one by a row and a column with each cell you add.",
    "Watch the perimeter: it never grows, because a new cell hides at least two sides and adds at most two. Each cell brings four sides, and the full board has four for each row. So you need at least as many cells as rows.",
];

#[derive(Default)]
pub(super) struct Form {
    /// The hint on show.
    hint: Option<usize>,
    /// The solver's start that was set up last.
    browsed: Option<usize>,
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    mut solver: ResMut<Solver>,
    settings: Res<Settings>,
    mut form: Local<Form>,
) {
    let square = |side: usize| Topology::Walled(Size::fixed(side as u32, side as u32));
    let Some(Attempt { side, .. }) = Attempt::on(panel.grid.document()) else {
        widgets::note(
            ui,
            format!(
                "The puzzle is played on a square board with dead edges, up to {MAX_PUZZLE_SIDE}x{MAX_PUZZLE_SIDE}. This board runs, but is not scored."
            ),
        );
        if widgets::wide_button(
            ui,
            icon::GRID_FOUR,
            "Back to 8x8",
            "Return to the puzzle's own board",
        ) {
            panel.send(Edit::SetTopology(square(8)));
        }
        return;
    };
    let slowest = solver.answers.as_ref().and_then(|answers| Some(answers.as_ref().ok()?.slowest));
    challenges(ui, side, settings.records.0.get(&side).copied(), slowest);
    ui.horizontal(|ui| {
        widgets::within(ui, 76.0, |ui| {
            widgets::drop_down(ui, "Side", &format!("{side}x{side}"), "The board's size", |ui| {
                for other in 2..=MAX_PUZZLE_SIDE {
                    if ui.selectable_label(other == side, format!("{other}x{other}")).clicked() {
                        panel.send(Edit::SetTopology(square(other)));
                    }
                }
            });
        });
        let next = form.hint.map_or(0, |shown| shown + 1);
        let label = ["Hint", "Next hint", "Why?", "Hide hints"][next];
        if widgets::button(
            ui,
            icon::LIGHTBULB,
            label,
            "Two hints, then the argument for the minimum",
        ) {
            form.hint = Some(next).filter(|&next| next < HINTS.len());
        }
        let button = Button::new(format!("{} Answers", icon::KEY)).selected(solver.is_shown);
        let button = widgets::named(widgets::sized(ui, ui.available_width(), button), "Answers");
        solver.is_shown ^=
            button.on_hover_text("Solve the puzzle, and browse real solutions").clicked();
    });
    if let Some(hint) = form.hint {
        widgets::note(ui, HINTS[hint]);
    }
    match &solver.answers {
        _ if !solver.is_shown => form.browsed = None,
        None => _ = ui.horizontal(|ui| (ui.spinner(), ui.weak("Finding every solution…"))),
        Some(Err(why)) => {
            widgets::note(
                ui,
                format!("The fewest cells is {side}, as on the diagonal. But {why}."),
            );
        }
        Some(Ok(solutions)) => browse(ui, &mut panel, solutions, &mut form.browsed),
    }
}

fn browse(ui: &mut Ui, panel: &mut Panel, solutions: &Solutions, browsed: &mut Option<usize>) {
    let Solutions { size, minimum, starts, fastest, slowest, examples } = solutions;
    widgets::note(
        ui,
        format!(
            "The fewest cells is {minimum}. There are {} such starts, taking from {fastest} to {slowest} steps.",
            with_commas(*starts)
        ),
    );
    let last = examples.len() - 1;
    let moves = [
        (0, "Fastest", "Set up a fastest solution"),
        (browsed.unwrap_or(last).min(last).saturating_sub(1), "Faster", "Set up a faster solution"),
        (browsed.map_or(0, |now| now + 1).min(last), "Slower", "Set up a slower solution"),
        (last, "Slowest", "Set up a slowest solution"),
    ];
    let width = (ui.available_width() - 3.0 * ui.spacing().item_spacing.x) / 4.0;
    ui.horizontal(|ui| {
        for (index, label, tip) in moves {
            if widgets::sized(ui, width, Button::new(label)).on_hover_text(tip).clicked() {
                *browsed = Some(index);
                let board = Size::fixed(*size as u32, *size as u32);
                panel.send(Edit::Preset(Box::new(puzzle::solution(&examples[index], board))));
            }
        }
    });
}

fn challenges(ui: &mut Ui, side: usize, best: Option<Best>, slowest: Option<u64>) {
    let minimal = best.filter(|best| best.is_minimal(side));
    let challenges = [
        ("Fill the board", best.is_some(), best.map(|_| "done".to_owned())),
        (
            "… with the fewest cells",
            minimal.is_some(),
            best.map(|best| format!("best: {}", counted(best.fewest_cells, "cell"))),
        ),
        (
            "… and as slowly as you can",
            minimal.is_some_and(|best| Some(best.most_steps) == slowest),
            minimal.map(|best| format!("best: {}", counted(best.most_steps, "step"))),
        ),
    ];
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 17.0);
        for (challenge, won, best) in challenges {
            ui.horizontal(|ui| {
                let badge = if won {
                    icon::CHECK_CIRCLE
                } else if best.is_some() {
                    icon::CIRCLE_HALF
                } else {
                    icon::CIRCLE
                };
                ui.label(RichText::new(badge).color(if best.is_some() {
                    theme::ACCENT
                } else {
                    theme::MUTED
                }));
                ui.label(challenge);
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    ui.label(RichText::new(best.unwrap_or_default()).small().weak())
                });
            });
        }
    });
}
