//! The help that a player can ask for: first a hint in words, then half of a solution, then all of it.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::model::{BoardId, Challenge};

use super::elapsed;
use crate::{
    app::{
        phase::Phase,
        ui::{AddUi, Slot, result, theme, widgets},
    },
    play::Grid,
};

/// A hint comes from a file, and a longer one would fill the screen.
const MAX_CHARACTERS: usize = 600;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Help>()
        .add_systems(Update, forget_with_the_challenge.in_set(Phase::React))
        .add_ui(Slot::OverBoard, show_hint);
}

/// How much help the player has asked for with the challenge on show.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Help {
    #[default]
    None,
    Hint,
    HalfSolution,
    WholeSolution,
}

impl Help {
    /// The help that comes after this, if the challenge has more to give.
    fn next(self, challenge: &Challenge) -> Option<Self> {
        let has_hidden_solution = !challenge.is_guided && !challenge.solution.is_empty();
        match self {
            Self::None if challenge.hint.is_some() => Some(Self::Hint),
            Self::None | Self::Hint if has_hidden_solution => Some(Self::HalfSolution),
            Self::HalfSolution => Some(Self::WholeSolution),
            _ => None,
        }
    }

    /// How many cells of the solution are marked on the board.
    pub fn cells_shown(self, challenge: &Challenge) -> usize {
        let all = challenge.solution.population() as usize;
        match self {
            _ if challenge.is_guided => all,
            Self::None | Self::Hint => 0,
            Self::HalfSolution => all.div_ceil(2),
            Self::WholeSolution => all,
        }
    }

    /// The button that asks for more help, if there is more.
    pub fn button(&mut self, ui: &mut Ui, challenge: &Challenge) {
        let Some(next) = self.next(challenge) else { return };
        let (label, tip) = match next {
            Self::None | Self::Hint => ("Hint", "A nudge in the right direction"),
            Self::HalfSolution => ("Show half", "Mark half of a solution on the board"),
            Self::WholeSolution => ("Show all", "Mark all of a solution on the board"),
        };
        if widgets::button(ui, icon::LIGHTBULB, label, tip) {
            *self = next;
        }
    }
}

fn forget_with_the_challenge(
    grid: Res<Grid>,
    mut help: ResMut<Help>,
    mut last_board: Local<Option<BoardId>>,
) {
    if *last_board != Some(grid.document().id) {
        *last_board = Some(grid.document().id);
        *help = Help::None;
    }
}

/// The hint floats over the foot of the board, so that the cells stay where the player's finger is.
fn show_hint(InMut(root): InMut<Ui>, grid: Res<Grid>, mut help: ResMut<Help>) {
    let document = grid.document();
    let Some(hint) = document.challenge.as_ref().and_then(|it| it.hint.as_ref()) else { return };
    // While the attempt runs, that place is for its result.
    if *help != Help::Hint || elapsed(document) > 0 {
        return;
    }
    result::card(root, "hint", |ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            let close = widgets::sized(ui, widgets::height(ui), egui::Button::new(icon::X));
            if widgets::named(close, "Hide the hint").on_hover_text("Hide the hint").clicked() {
                *help = Help::None;
            }
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                let words = format!("{} {hint:.MAX_CHARACTERS$}", icon::LIGHTBULB);
                let words = RichText::new(theme::for_this_screen(ui, &words));
                ui.add(egui::Label::new(words.color(theme::WARNING)).wrap());
            });
        });
    });
}
