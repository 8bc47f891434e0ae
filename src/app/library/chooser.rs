//! The dialog for choosing among the patterns of a post or a zip archive.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::formats::Candidate;

use super::card::{self, Card, Verb};
use crate::{
    app::{
        phase::Phase,
        requests::Choice,
        ui::{AddUi, Panel, Slot, widgets},
    },
    play::{EditorRequest, FileRequest, Source},
};

const WIDTH: f32 = card::WIDTH + 100.0;
const MAX_HEIGHT: f32 = 520.0;
/// Room for one card, even on a phone, where its buttons have a line of their own.
const CARD_HEIGHT: f32 = 176.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Offers>()
        .add_systems(Update, take_choice.in_set(Phase::React))
        .add_ui(Slot::Dialog, show);
}

/// The patterns on offer. The dialog is open while there are any.
#[derive(Resource, Default)]
struct Offers(Vec<Offer>);

struct Offer {
    candidate: Candidate,
    /// Made when it is first in sight.
    card: Option<Card>,
}

fn take_choice(mut choices: ResMut<Messages<Choice>>, mut offers: ResMut<Offers>) {
    if let Some(Choice(candidates)) = choices.drain().last() {
        let offer = |candidate| Offer { candidate, card: None };
        offers.0 = candidates.into_iter().map(offer).collect();
    }
}

fn show(InMut(root): InMut<Ui>, mut offers: ResMut<Offers>, mut panel: Panel) {
    let count = offers.0.len();
    if count == 0 {
        return;
    }
    let mut is_chosen = false;
    let is_open = widgets::dialog(root, "Which pattern?", WIDTH, |ui, room| {
        let height = (CARD_HEIGHT * count as f32).min(MAX_HEIGHT).min(room);
        card::grid(ui, height, count, "", |ui, index| {
            let Offer { candidate, card } = &mut offers.0[index];
            let card = card.get_or_insert_with(|| card_for(candidate, index));
            let Some(verb) = card.show(ui, card::State::default()) else { return };
            let Ok(loaded) = &candidate.loaded else { return };
            let source = Source::Pattern(Box::new(loaded.pattern.clone()));
            match verb {
                Verb::Stamp => panel.send(EditorRequest::Float(source)),
                _ => panel.send(FileRequest::Open(source)),
            }
            is_chosen = true;
        });
    });
    if is_chosen || !is_open {
        offers.0.clear();
    }
}

fn card_for(candidate: &Candidate, index: usize) -> Card {
    let title = candidate.title.clone().unwrap_or_else(|| format!("Pattern {}", index + 1));
    match &candidate.loaded {
        Ok(loaded) => {
            let mut card = Card::of(loaded.pattern.clone(), title);
            if !loaded.warnings.is_empty() {
                card.about = format!("Note: {}. {}", loaded.warnings.join("; "), card.about);
            }
            card
        }
        Err(why) => Card { title, about: why.to_string(), is_unreadable: true, ..default() },
    }
}
