//! Back has nowhere to go at the start of a run. So it offers to find what could have come before.

use bevy::prelude::*;
use bevy_egui::egui::{Label, RichText, Ui};

use crate::{
    app::{
        actions::Action,
        ui::{AddUi, Panel, Slot, result, theme},
    },
    play::Revision,
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Slot::OverBoard, show);
}

#[derive(Default)]
struct Offer {
    /// How many presses of Back at the start have been answered with the card.
    answered: u64,
    /// The board for which the card is on show.
    board: Option<Revision>,
}

fn show(InMut(root): InMut<Ui>, mut panel: Panel, mut offer: Local<Offer>) {
    let board = Some(panel.grid.session().revision());
    if offer.answered != panel.playback.backs_at_start() {
        *offer = Offer { answered: panel.playback.backs_at_start(), board };
    }
    if offer.board != board {
        return;
    }
    result::card(root, "what came before", |ui| {
        ui.label(RichText::new("What came before this?").size(20.0).color(theme::ACCENT));
        let words = "The run starts here, but Lifelab can search for a past.";
        ui.add(Label::new(words).wrap());
        ui.add_space(4.0);
        let buttons = [("Find out", "Run Life backwards"), ("Not now", "Leave the board as it is")];
        let Some(clicked) = result::buttons(ui, &buttons) else { return };
        offer.board = None;
        if clicked == 0 {
            panel.commands.trigger(Action::FindParent);
        }
    });
}
