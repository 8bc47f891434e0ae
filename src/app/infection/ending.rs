//! The card that a filled board of the ladder earns.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::{
    life::number::counted,
    model::{Edit, puzzle},
};

use crate::app::ui::{Panel, result::Ending};

pub(super) fn show(InMut(root): InMut<Ui>, mut panel: Panel) {
    let document = panel.grid.document();
    // An exercise asks the student to find the minimum, and the card would name it.
    if document.notes.exercise.is_some() {
        return;
    }
    let Some((side, result)) = document.puzzle_result() else { return };
    let Some(slowest) = puzzle::slowest(side) else { return };

    let stars = result.stars(side);
    let cells = counted(result.fewest_cells, "cell");
    let steps = counted(result.most_steps, "step");
    let words = match stars {
        1 => format!("You used {cells}. It can be done with {side}."),
        2 => format!("The fewest cells, in {steps}. Can {side} cells take {slowest}?"),
        _ => "The fewest cells, as slowly as can be.".into(),
    };

    let next_side = side + 1;
    let has_next = puzzle::slowest(next_side).is_some();
    let next_label = format!("On to {next_side}x{next_side}");
    let mut buttons = vec![("Try again", "Back to your start (R)")];
    if has_next {
        buttons.insert(0, (&next_label, "The next rung"));
    }

    let ending = Ending {
        stars: Some(stars),
        is_won: true,
        title: "Filled!",
        words: &words,
        buttons: &buttons,
    };
    match ending.show(root, panel.grid.session().run()) {
        Some(0) if has_next => panel.send(Edit::Preset(Box::new(puzzle::rung(next_side)))),
        Some(_) => panel.send(Edit::Reset),
        None => {}
    }
}
