//! The puzzle's ladder of boards, with their pars, the hints and the solver's answers.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    lab::infection::{MAX_PUZZLE_SIDE, Solutions},
    life::{
        Size,
        number::{counted, with_commas},
    },
    model::{
        Edit, puzzle,
        puzzle::{Attempt, Best, LADDER, Records},
    },
};

use super::solver::Solver;
use crate::app::{
    settings::Settings,
    ui::{Panel, result, result::Ending, theme, widgets},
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
    let attempt = Attempt::on(panel.grid.document());
    rungs(ui, &mut panel, attempt.as_ref().map(|attempt| attempt.side), &settings.records);
    let Some(Attempt { side, .. }) = attempt else {
        widgets::note(
            ui,
            format!(
                "The puzzle is played on a square board with dead edges, up to {MAX_PUZZLE_SIDE}x{MAX_PUZZLE_SIDE}. This board runs, but is not scored."
            ),
        );
        return;
    };
    challenges(ui, side, settings.records.0.get(&side).copied());
    ui.horizontal(|ui| {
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

fn rungs(ui: &mut Ui, panel: &mut Panel, shown: Option<usize>, records: &Records) {
    let size = egui::vec2(
        (ui.available_width() + 4.0) / LADDER.len() as f32 - 4.0,
        widgets::height(ui).max(34.0),
    );
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (side, steps) in LADDER {
            let (place, response) = ui.allocate_exact_size(size, egui::Sense::click());
            let usual = if response.hovered() { theme::CONTROL } else { theme::WELL };
            let (painter, name) = (ui.painter(), format!("{side}x{side}"));
            painter.rect_filled(
                place,
                6,
                if shown == Some(side) { theme::SELECTED } else { usual },
            );
            let (middle, font) = (place.center(), egui::FontId::proportional(13.0));
            painter.text(
                middle - egui::vec2(0.0, 6.0),
                egui::Align2::CENTER_CENTER,
                &name,
                font,
                theme::TEXT,
            );
            let stars = records.0.get(&side).map_or(0, |best| best.stars(side));
            result::stars(painter, middle + egui::vec2(0.0, 9.0), 5.0, stars);
            let tip = format!("Par: {side} cells that take {steps} steps");
            if widgets::named(response, &name).on_hover_text(tip).clicked() {
                panel.send(Edit::Preset(Box::new(puzzle::rung(side))));
            }
        }
    });
}

/// The card that a filled board earns.
pub(super) fn celebrate(InMut(root): InMut<Ui>, mut panel: Panel) {
    let document = panel.grid.document();
    let is_own = !document.is_solution() && document.notes.exercise.is_none();
    let filled =
        Attempt::on(document).filter(|it| it.is_over(&document.current) && it.outcome.left == 0);
    let Some(Attempt { side, outcome, .. }) = filled.filter(|_| is_own) else { return };
    let Some(slowest) = puzzle::slowest(side) else { return };
    let stars = Best { fewest_cells: outcome.cells, most_steps: outcome.steps }.stars(side);
    let words = match stars {
        1 => format!("You used {}. It can be done with {side}.", counted(outcome.cells, "cell")),
        2 => format!(
            "The fewest cells, in {}. Can {side} cells take {slowest}?",
            counted(outcome.steps, "step")
        ),
        _ => "The fewest cells, as slowly as can be.".into(),
    };
    let next = format!("On to {0}x{0}", side + 1);
    let mut buttons = Vec::from_iter(puzzle::slowest(side + 1).map(|_| (&*next, "The next rung")));
    buttons.push(("Try again", "Back to your start (R)"));
    let ending = Ending {
        stars: Some(stars),
        is_won: true,
        title: "Filled!",
        words: &words,
        buttons: &buttons,
    };
    match ending.show(root, panel.grid.session().run()) {
        Some(0) if buttons.len() > 1 => panel.send(Edit::Preset(Box::new(puzzle::rung(side + 1)))),
        Some(_) => panel.send(Edit::Reset),
        None => {}
    }
}

fn challenges(ui: &mut Ui, side: usize, best: Option<Best>) {
    let (minimal, stars) =
        (best.filter(|best| best.is_minimal(side)), best.map_or(0, |it| it.stars(side)));
    let slowly = puzzle::slowest(side)
        .map_or("as slowly as you can".into(), |steps| format!("taking {steps} steps"));
    let challenges = [
        ("Fill the board".to_owned(), stars > 0, best.map(|_| "done".to_owned())),
        (
            format!("… with only {}", counted(side as u64, "cell")),
            stars > 1,
            best.map(|best| format!("best: {}", counted(best.fewest_cells, "cell"))),
        ),
        (
            format!("… and {slowly}"),
            stars > 2,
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
