//! The help that a player can ask for: first a hint in words, then half of a solution, then all of it.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::Cells,
    model::{BoardId, Challenge},
};

use super::{Attempt, is_being_drawn};
use crate::{
    app::{
        phase::Phase,
        ui::{AddUi, Slot, arrangement::Arrangement, result, speech, theme, widgets},
    },
    play::Grid,
};

/// A hint comes from a file, and a longer one would fill the screen.
const MAX_CHARACTERS: usize = 600;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Help>()
        .add_systems(Update, forget_with_the_challenge.in_set(Phase::React))
        .add_ui(Slot::OverBoard, show_over_board);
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
            Self::None | Self::Hint if has_hidden_solution && challenge.par == 1 => {
                Some(Self::WholeSolution)
            }
            Self::None | Self::Hint if has_hidden_solution => Some(Self::HalfSolution),
            Self::HalfSolution => Some(Self::WholeSolution),
            _ => None,
        }
    }

    /// The part of the solution that is marked on the board.
    pub fn cells_shown(self, challenge: &Challenge) -> Cells {
        let solution = &challenge.solution;
        match self {
            _ if challenge.is_guided => solution.clone(),
            Self::None | Self::Hint => Cells::default(),
            Self::HalfSolution => half_of_solution(challenge),
            Self::WholeSolution => solution.clone(),
        }
    }

    /// The button that asks for more help, if there is more.
    pub fn button(&mut self, ui: &mut Ui, challenge: &Challenge) {
        let Some(next) = self.next(challenge) else { return };
        let (label, tip) = match next {
            Self::None | Self::Hint => ("Hint", "The idea behind this puzzle"),
            Self::HalfSolution => ("Show half", "Mark half of a solution on the board"),
            Self::WholeSolution => ("Show all", "Mark all of a solution on the board"),
        };
        if widgets::button(ui, icon::LIGHTBULB, label, tip) {
            *self = next;
        }
    }
}

/// The first half of the solution's parts, or of its cells if it has no parts.
fn half_of_solution(challenge: &Challenge) -> Cells {
    let solution = &challenge.solution;
    let half = challenge.score(solution).div_ceil(2) as usize;
    if !challenge.has_parts() {
        return solution.iter().take(half).collect();
    }
    let pieces = challenge.pieces(solution);
    pieces.iter().take(half).flat_map(|piece| piece.cells.iter()).collect()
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

/// On a phone the hint floats over the foot of the board, so that the cells stay where they are.
fn show_over_board(InMut(root): InMut<Ui>, grid: Res<Grid>, mut help: ResMut<Help>) {
    let document = grid.document();
    let Some(hint) = document.challenge.as_ref().and_then(|it| it.hint.as_ref()) else { return };
    let is_narrow = Arrangement::of(root.ctx()) == Arrangement::PuzzleSheet;
    // While the attempt runs, that place is for its result.
    if !is_narrow || *help != Help::Hint || !is_being_drawn(document) {
        return;
    }
    result::card(root, "hint", |ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            if widgets::square_button(ui, icon::X, "Hide the hint") {
                *help = Help::None;
            }
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| write(ui, hint));
        });
    });
}

/// Beside the board the hint has a place in the panel, above the button that asks for more.
pub(super) fn show_in_panel(
    InMut(ui): InMut<Ui>,
    grid: Res<Grid>,
    attempt: Res<Attempt>,
    mut help: ResMut<Help>,
) {
    let Some(challenge) = &grid.document().challenge else { return };
    if attempt.win(grid.document()).is_some() {
        return;
    }
    if let Some(hint) = &challenge.hint
        && *help != Help::None
    {
        write(ui, hint);
    }
    help.button(ui, challenge);
}

fn write(ui: &mut Ui, hint: &str) {
    speech::tell(ui.ctx(), "hint", format!("{hint:.MAX_CHARACTERS$}"));
    let words = format!("{} {hint:.MAX_CHARACTERS$}", icon::LIGHTBULB);
    let words = RichText::new(theme::for_this_screen(ui, &words));
    ui.add(egui::Label::new(words.color(theme::WARNING)).wrap());
}
