//! The patterns of a post that has several.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::life::Pattern;

use super::{
    card,
    card::{Card, Verb},
};
use crate::{
    app::{
        requests::Choice,
        ui::{AddUi, Panel, Slot, widgets},
    },
    play::{EditorRequest, FileRequest, Source},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Offered>().add_systems(Update, take_choice).add_ui(Slot::Dialog, show);
}

/// A card is made when it is first in sight.
#[derive(Resource, Default)]
struct Offered(Vec<(Pattern, Option<Card>)>);

fn take_choice(mut choices: ResMut<Messages<Choice>>, mut offered: ResMut<Offered>) {
    if let Some(Choice(patterns)) = choices.drain().last() {
        offered.0 = patterns.into_iter().map(|pattern| (pattern, None)).collect();
    }
}

fn show(InMut(root): InMut<Ui>, mut offered: ResMut<Offered>, mut panel: Panel) {
    if offered.0.is_empty() {
        return;
    }
    let (count, mut is_chosen) = (offered.0.len(), false);
    let is_open = widgets::dialog(root, "Which pattern?", card::WIDTH + 100.0, |ui, height| {
        card::grid(ui, height.min(176.0 * count as f32).min(520.0), count, "", |ui, index| {
            let (pattern, card) = &mut offered.0[index];
            let title = || format!("Pattern {}", index + 1);
            let card = card.get_or_insert_with(|| Card::of(pattern.clone(), title()));
            let Some(verb) = card.show(ui, card::State::default()) else { return };
            let source = Source::Pattern(Box::new(pattern.clone()));
            match verb {
                Verb::Stamp => panel.send(EditorRequest::Float(source)),
                _ => panel.send(FileRequest::Open(source)),
            }
            is_chosen = true;
        });
    });
    if is_chosen || !is_open {
        offered.0.clear();
    }
}
