//! The puzzle's Play page: the ladder of boards, what each star takes, and the hints.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    lab::infection::MAX_PUZZLE_SIDE,
    life::number::counted,
    model::{
        Edit,
        achievements::Achievements,
        puzzle::{self, Attempt, Best, LADDER},
    },
};

use super::solver::Solver;
use crate::app::{
    progress::PlayerProgress,
    ui::{Panel, result, theme, widgets},
};

/// The points between two of the ladder's buttons.
const GAP: f32 = 4.0;

const HINTS: [&str; 3] = [
    "Two infected cells that touch at a corner infect the two squares between them.",
    "An infection always ends as rectangles. Try to grow one by a row and a column with each cell you add.",
    "Watch the perimeter: it never grows, because a new cell hides at least two sides and adds at most two. Each cell brings four sides, and the full board has four for each row. So you need at least as many cells as rows.",
];

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    mut solver: ResMut<Solver>,
    progress: Res<PlayerProgress>,
    mut hint_on_show: Local<Option<usize>>,
) {
    let side = Attempt::on(panel.grid.document()).map(|attempt| attempt.side);
    rungs(ui, &mut panel, side, &progress);
    let Some(side) = side else {
        let words = format!(
            "The puzzle is played on a square board with dead edges, up to {MAX_PUZZLE_SIDE}x{MAX_PUZZLE_SIDE}. This board runs, but is not scored."
        );
        widgets::note(ui, words);
        return;
    };
    aims(ui, side, progress.record(side));
    ui.horizontal(|ui| {
        hint_button(ui, &mut hint_on_show);
        solver.button(ui, side);
    });
    if let Some(hint) = *hint_on_show {
        widgets::note(ui, HINTS[hint]);
    }
    solver.show(ui, &mut panel);
}

fn hint_button(ui: &mut Ui, on_show: &mut Option<usize>) {
    let next = on_show.map_or(0, |shown| shown + 1);
    let label = ["Hint", "Next hint", "Why?", "Hide hints"][next];
    if widgets::button(ui, icon::LIGHTBULB, label, "Two hints, then the argument for the minimum") {
        *on_show = if next < HINTS.len() { Some(next) } else { None };
    }
}

/// A button for each board of the ladder, with its stars. `shown` is the side of the board on show.
fn rungs(ui: &mut Ui, panel: &mut Panel, shown: Option<usize>, achieved: &Achievements) {
    let width = (ui.available_width() + GAP) / LADDER.len() as f32 - GAP;
    let size = vec2(width, widgets::height(ui).max(34.0));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        for (side, steps) in LADDER {
            let stars = achieved.record(side).map_or(0, |best| best.stars(side));
            let button = rung(ui, size, &format!("{side}x{side}"), stars, shown == Some(side));
            if button.on_hover_text(format!("Par: {side} cells that take {steps} steps")).clicked()
            {
                panel.send(Edit::Preset(Box::new(puzzle::rung(side))));
            }
        }
    });
}

fn rung(ui: &mut Ui, size: egui::Vec2, name: &str, stars: u8, is_shown: bool) -> egui::Response {
    let (place, response) = ui.allocate_exact_size(size, egui::Sense::click());
    let fill = if is_shown {
        theme::SELECTED
    } else if response.hovered() {
        theme::CONTROL
    } else {
        theme::WELL
    };
    let painter = ui.painter();
    painter.rect_filled(place, 6, fill);

    let above_the_middle = place.center() - vec2(0.0, 6.0);
    let font = egui::FontId::proportional(13.0);
    painter.text(above_the_middle, egui::Align2::CENTER_CENTER, name, font, theme::TEXT);
    result::stars(painter, place.center() + vec2(0.0, 9.0), 5.0, stars);
    widgets::named(response, name)
}

/// What each of the three stars takes, and the player's best towards it.
fn aims(ui: &mut Ui, side: usize, best: Option<Best>) {
    let stars = best.map_or(0, |best| best.stars(side));
    let done = best.map(|_| "done".to_owned());
    let fewest = best.map(|best| format!("best: {}", counted(best.fewest_cells, "cell")));
    // Steps count only with the fewest cells.
    let minimal = best.filter(|best| best.is_minimal(side));
    let slowest = minimal.map(|best| format!("best: {}", counted(best.most_steps, "step")));
    let slowly = match puzzle::slowest(side) {
        Some(steps) => format!("… and taking {steps} steps"),
        None => "… and as slowly as you can".into(),
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 17.0;
        aim(ui, "Fill the board", stars >= 1, done);
        aim(ui, &format!("… with only {}", counted(side as u64, "cell")), stars >= 2, fewest);
        aim(ui, &slowly, stars >= 3, slowest);
    });
}

fn aim(ui: &mut Ui, words: &str, is_met: bool, best: Option<String>) {
    let badge = if is_met {
        icon::CHECK_CIRCLE
    } else if best.is_some() {
        icon::CIRCLE_HALF
    } else {
        icon::CIRCLE
    };
    let ink = if best.is_some() { theme::ACCENT } else { theme::MUTED };
    ui.horizontal(|ui| {
        ui.label(RichText::new(badge).color(ink));
        ui.label(words);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.label(RichText::new(best.unwrap_or_default()).small().weak());
        });
    });
}
