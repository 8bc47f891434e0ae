//! The half of the Census page that searches soups for rare objects.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::{
        Rule, Species,
        number::{counted, shortened, with_commas},
        search::SoupSymmetry,
    },
    model::Mode,
};

use super::{
    cards::{self, Card},
    sentence,
};
use crate::{
    app::{
        board::symmetric_soup,
        ui::{parts::OpenPage, theme, widgets},
    },
    play::{FileRequest, Findings, Grid, PlaybackRequest, Quarry, Request, SoupSearch},
};

const INTRODUCTION: &str = "A soup is a 16x16 square of random cells. The search runs one after \
    another until each settles, and lists what they leave, rarest first. Click a find to watch its \
    soup make it.";
/// The share of its row that the Search button has when the Longest button may be beside it.
const BUTTON_SHARE: f32 = 0.36;
/// The most characters that there is room for, in a card's count and in the number of soups.
const COUNT_WIDTH: usize = 11;
const SOUPS_WIDTH: usize = 7;

/// A soup that the user has chosen to watch.
struct Replay {
    soup: String,
    /// The object to mark in it.
    species: Option<Arc<Species>>,
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    grid: Res<Grid>,
    mut search: ResMut<SoupSearch>,
    mut quarry: ResMut<Quarry>,
    mut open_page: ResMut<OpenPage>,
    mut requests: MessageWriter<Request>,
    mut page_of_cards: Local<usize>,
    mut symmetry: Local<SoupSymmetry>,
) {
    let rule = match grid.snapshot().rule() {
        Some(rule) if grid.mode() == Mode::Life => rule,
        _ => Rule::LIFE,
    };
    let findings = search.findings();
    let longest =
        ui.horizontal(|ui| buttons(ui, &mut search, findings.as_deref(), &rule, *symmetry)).inner;
    if !search.is_running() {
        let chosen = widgets::row(ui, "Soups", |ui| symmetric_soup::choose(ui, *symmetry));
        *symmetry = chosen.unwrap_or(*symmetry);
    }
    if let Some(error) = search.error() {
        ui.label(RichText::new(sentence(error)).color(theme::WARNING).size(13.0));
    }
    let Some(findings) = findings else {
        if search.error().is_none() {
            widgets::note(ui, INTRODUCTION);
        }
        return;
    };
    let summary = summary(&findings, search.is_running(), &rule);
    let find = finds(ui, &findings, &summary, &mut page_of_cards);

    if let Some(Replay { soup, species }) = find.or(longest) {
        let document = quarry.replay(&findings.symmetry.after(&soup), &findings.rule, species);
        requests.write(FileRequest::Open(document.into()).into());
        requests.write(PlaybackRequest::Start.into());
        open_page.is_raised = false;
    }
}

/// The button that starts or stops the search, and the one that replays the longest-lived soup.
fn buttons(
    ui: &mut Ui,
    search: &mut SoupSearch,
    findings: Option<&Findings>,
    rule: &Rule,
    symmetry: SoupSymmetry,
) -> Option<Replay> {
    let longest = findings.and_then(|findings| findings.longest.as_ref());
    // Stop must not shrink from under the pointer when the first finds come.
    let share = if longest.is_some() || search.is_running() { BUTTON_SHARE } else { 1.0 };
    let can_go_on = findings.is_some_and(|it| it.rule == *rule && it.symmetry == symmetry);
    widgets::within(ui, ui.available_width() * share, |ui| {
        if search.is_running() {
            if widgets::wide_button(ui, icon::STOP, "Stop", "Stop searching, and keep the finds") {
                search.stop();
            }
        } else {
            let label = if can_go_on { "Go on" } else { "Search" };
            let tip = format!("Search soups under {rule}, in the background");
            if widgets::wide_button(ui, icon::BINOCULARS, label, &tip) {
                search.start(rule.clone(), symmetry);
            }
        }
    });
    let longest = longest?;
    let label = format!("Longest: {}", with_commas(longest.lifespan));
    let tip = "Replay the soup that took the most generations to settle";
    let is_clicked = widgets::wide_button(ui, icon::HOURGLASS, &label, tip);
    is_clicked.then(|| Replay { soup: longest.soup.clone(), species: None })
}

/// A card for each species that has been found.
fn finds(ui: &mut Ui, findings: &Findings, summary: &str, page: &mut usize) -> Option<Replay> {
    let mut cards = Vec::new();
    for found in &findings.found {
        cards.push(Card { species: &found.species, count: shortened(found.count, COUNT_WIDTH) });
    }
    let clicked = cards::show(ui, summary, &cards, page, "Click to replay its soup")?;
    let found = &findings.found[clicked];
    let soup = format!("{}{}", findings.root, found.soup);
    Some(Replay { soup, species: Some(found.species.clone()) })
}

fn summary(findings: &Findings, is_running: bool, rule: &Rule) -> String {
    let soups = format!("{} soups", shortened(findings.soups, SOUPS_WIDTH));
    if findings.rule != *rule {
        format!("{soups} of {}", findings.rule)
    } else if is_running {
        format!("{soups}, {} a second", with_commas(findings.soups_a_second as u64))
    } else {
        format!("{soups}, {}", counted(findings.found.len() as u64, "kind"))
    }
}
