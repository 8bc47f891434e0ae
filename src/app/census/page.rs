//! The Census page, and its half that lists the objects on the board.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::life::{
    census::Sightings,
    number::{counted, with_commas},
};

use super::{
    Coverage, Nameable, WantsCensus,
    cards::{self, Card},
    names, search, sentence,
};
use crate::{
    app::{
        actions::Action,
        camera::View,
        settings::Settings,
        ui::{
            parts::{OpenPage, draw},
            widgets,
        },
    },
    play::Spotter,
};

/// The cells that are shown round an object that is flown to.
const SURROUNDINGS: i64 = 12;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Half {
    #[default]
    OnTheBoard,
    SoupSearch,
}

pub(super) fn show(InMut(ui): InMut<Ui>, world: &mut World, mut half: Local<Half>) {
    let options = [
        (Half::OnTheBoard, "On the board", "The objects that are on the board now"),
        (
            Half::SoupSearch,
            "Soup search",
            "Run thousands of random soups, and keep the rarest finds",
        ),
    ];
    if let Some(chosen) = widgets::choice(ui, *half, &options) {
        *half = chosen;
    }
    match *half {
        Half::OnTheBoard => draw(world, ui, on_the_board),
        Half::SoupSearch => draw(world, ui, search::show),
    }
}

fn on_the_board(
    InMut(ui): InMut<Ui>,
    board: Nameable,
    spotter: Res<Spotter>,
    mut wants_census: ResMut<WantsCensus>,
    mut settings: ResMut<Settings>,
    mut view: ResMut<View>,
    mut open_page: ResMut<OpenPage>,
    mut page_of_cards: Local<usize>,
    mut clicks: Local<usize>,
) {
    let universe = match board.universe() {
        Ok(universe) => universe,
        Err(why) => {
            widgets::note(ui, why);
            return;
        }
    };
    wants_census.0 = true;
    let tip = format!("{} ({})", Action::Labels.spec().tip, Action::Labels.keys());
    widgets::checkbox(ui, &mut settings.labels, "Label them on the board").on_hover_text(tip);
    let Some(coverage) = Coverage::of(universe, &view) else {
        widgets::note(ui, "There are too many cells to count as they run. Zoom in.");
        return;
    };
    if let Some(error) = spotter.error() {
        widgets::note(ui, sentence(&error.to_string()));
        return;
    }
    // The last look may have been for the pointer, and so have covered only a little of the board.
    let covers_enough = |region| !coverage.is_whole_board || region == coverage.region;
    let Some(seen) = spotter.seen().filter(|seen| covers_enough(seen.region)) else {
        widgets::note(ui, "Counting…");
        return;
    };

    let mut cards = Vec::new();
    for count in &seen.counts {
        cards.push(Card { species: &count.species, count: with_commas(count.count) });
    }
    let summary = summary(&seen.sightings, coverage);
    let clicked = cards::show(ui, &summary, &cards, &mut page_of_cards, "Click to fly to one");
    let Some(index) = clicked else { return };

    let code = &cards[index].species.code;
    let objects = seen.sightings.objects.iter();
    let alike: Vec<_> =
        objects.filter(|object| object.species.code == *code && object.is_in(universe)).collect();
    if !alike.is_empty() {
        // Each click goes on to another object of the species.
        *clicks += 1;
        let object = alike[*clicks % alike.len()];
        view.following = false;
        view.fit(names::place(object, universe).grown(SURROUNDINGS));
        open_page.is_raised = false;
    }
}

fn summary(sightings: &Sightings, coverage: Coverage) -> String {
    let objects = counted(sightings.objects.len() as u64, "object");
    if !coverage.is_whole_board {
        format!("{objects} in view")
    } else if sightings.unresolved.is_empty() {
        objects
    } else {
        format!("{objects}, and more to come")
    }
}
