//! The objects on the board, and the search for rarer ones in soups.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::{
        Rule, Species,
        number::{counted, shortened, with_commas},
    },
    model::Mode,
};

use super::{Nameable, WantsCensus, cards, cards::Card, census_region, names};
use crate::{
    app::{
        actions::Action,
        camera::View,
        settings::Settings,
        ui::{
            parts::{OpenPage, draw},
            theme, widgets,
        },
    },
    play::{
        FileRequest, Findings, Grid, PlaybackRequest, Quarry, Request, SoupSearch, Source, Spotter,
    },
};

/// The cells that are shown round an object that is flown to.
const SURROUNDINGS: i64 = 12;

pub fn show(InMut(ui): InMut<Ui>, world: &mut World, mut is_searching: Local<bool>) {
    let options = [
        (false, "On the board", "The objects that are on the board now"),
        (true, "Soup search", "Run thousands of random soups, and keep the rarest finds"),
    ];
    *is_searching = widgets::choice(ui, *is_searching, &options).unwrap_or(*is_searching);
    if *is_searching { draw(world, ui, search) } else { draw(world, ui, on_the_board) }
}

fn on_the_board(
    InMut(ui): InMut<Ui>,
    (board, spotter): (Nameable, Res<Spotter>),
    (mut wanted, mut settings): (ResMut<WantsCensus>, ResMut<Settings>),
    (mut view, mut open): (ResMut<View>, ResMut<OpenPage>),
    (mut page, mut visits): (Local<usize>, Local<usize>),
) {
    let universe = match board.universe() {
        Ok(universe) => universe,
        Err(why) => return widgets::note(ui, why),
    };
    wanted.0 = true;
    let tip = format!("{} ({})", Action::Labels.spec().tip, Action::Labels.keys());
    widgets::checkbox(ui, &mut settings.labels, "Label them on the board").on_hover_text(tip);
    let Some((region, is_whole)) = census_region(universe, &view) else {
        return widgets::note(ui, "There are too many cells to count as they run. Zoom in.");
    };
    if let Some(error) = spotter.error() {
        return widgets::note(ui, sentence(&error.to_string()));
    }
    let Some(seen) = spotter.seen().filter(|seen| !is_whole || seen.region == region) else {
        return widgets::note(ui, "Counting…");
    };
    let objects = counted(seen.sightings.objects.len() as u64, "object");
    let summary = match (seen.sightings.unresolved.len(), is_whole) {
        (_, false) => format!("{objects} in view"),
        (0, _) => objects,
        _ => format!("{objects}, and more to come"),
    };
    let cards: Vec<_> = (seen.counts.iter())
        .map(|count| Card { species: &count.species, count: with_commas(count.count) })
        .collect();
    let Some(index) = cards::show(ui, &summary, &cards, &mut page, "Click to fly to one") else {
        return;
    };
    let code = &cards[index].species.code;
    let alike: Vec<_> = (seen.sightings.objects.iter())
        .filter(|seen| seen.species.code == *code && seen.is_in(universe))
        .collect();
    // Each click goes on to another.
    *visits += 1;
    if let Some(object) = alike.get(*visits % alike.len().max(1)) {
        (view.following, open.is_raised) = (false, false);
        view.fit(names::place(object, universe).grown(SURROUNDINGS));
    }
}

fn search(
    InMut(ui): InMut<Ui>,
    (mut search, mut quarry): (ResMut<SoupSearch>, ResMut<Quarry>),
    (grid, mut open): (Res<Grid>, ResMut<OpenPage>),
    mut requests: MessageWriter<Request>,
    mut page: Local<usize>,
) {
    let rule = grid.snapshot().rule().filter(|_| grid.mode() == Mode::Life).unwrap_or(Rule::LIFE);
    let findings = search.findings();
    let longest = findings.as_ref().and_then(|findings| findings.longest.as_ref());
    let mut replayed: Option<(String, Option<Arc<Species>>)> = None;
    ui.horizontal(|ui| {
        let is_same = findings.as_ref().is_some_and(|findings| findings.rule == rule);
        // Stop must not shrink from under the pointer when the first finds come.
        let share = if longest.is_some() || search.is_running() { 0.36 } else { 1.0 };
        widgets::within(ui, ui.available_width() * share, |ui| {
            if search.is_running() {
                if widgets::wide_button(
                    ui,
                    icon::STOP,
                    "Stop",
                    "Stop searching, and keep the finds",
                ) {
                    search.stop();
                }
            } else {
                let tip = format!("Search soups under {rule}, in the background");
                if widgets::wide_button(
                    ui,
                    icon::BINOCULARS,
                    if is_same { "Go on" } else { "Search" },
                    &tip,
                ) {
                    search.start(rule.clone());
                }
            }
        });
        if let Some(longest) = longest {
            let label = format!("Longest: {}", with_commas(longest.lifespan));
            let tip = "Replay the soup that took the most generations to settle";
            if widgets::wide_button(ui, icon::HOURGLASS, &label, tip) {
                replayed = Some((longest.soup.clone(), None));
            }
        }
    });
    if let Some(error) = search.error() {
        ui.label(RichText::new(sentence(error)).color(theme::WARNING).size(13.0));
    }
    let Some(findings) = findings else {
        if search.error().is_none() {
            widgets::note(
                ui,
                "A soup is a 16x16 square of random cells. The search runs one after another until \
                 each settles, and lists what they leave, rarest first. Click a find to watch its soup \
                 make it.",
            );
        }
        return;
    };
    let cards: Vec<_> = (findings.found.iter())
        .map(|found| Card { species: &found.species, count: shortened(found.count, 11) })
        .collect();
    let summary = progress(&findings, search.is_running(), &rule);
    if let Some(index) = cards::show(ui, &summary, &cards, &mut page, "Click to replay its soup") {
        let found = &findings.found[index];
        replayed = Some((format!("{}{}", findings.root, found.soup), Some(found.species.clone())));
    }
    if let Some((soup, species)) = replayed {
        let pattern = Box::new(quarry.replay(&soup, &findings.rule, species));
        requests.write(FileRequest::Open(Source::Pattern(pattern)).into());
        requests.write(PlaybackRequest::Start.into());
        open.is_raised = false;
    }
}

fn progress(findings: &Findings, is_running: bool, rule: &Rule) -> String {
    let soups = format!("{} soups", shortened(findings.soups, 7));
    match is_running {
        _ if findings.rule != *rule => format!("{soups} of {}", findings.rule),
        true => format!("{soups}, {} a second", with_commas(findings.soups_a_second as u64)),
        false => format!("{soups}, {}", counted(findings.found.len() as u64, "kind")),
    }
}

/// An error's words, made to stand alone.
fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
