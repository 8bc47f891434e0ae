//! The few controls that a challenge needs, beside the board or under it.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{life::number::with_commas, model::Document, paint::Colouring};

use super::{
    Attempt, aim, drawing::Drawing, elapsed, ending, hints, is_being_drawn, magnifier, tray,
    tries::Tries,
};
use crate::{
    app::{
        actions::Action,
        board::rules_card,
        settings::Settings,
        share::ShareDialog,
        ui::{
            Panel, Slot,
            arrangement::Arrangement,
            parts::{draw, fill},
            theme,
            transport::{self, Look},
            widgets,
        },
    },
    play::Grid,
};

const START_HEIGHT: f32 = 36.0;
const RULES_WIDTH: f32 = 340.0;

pub(super) fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    let has_colours = has_colours(world.resource::<Grid>().document());
    if Arrangement::of(ui.ctx()) == Arrangement::PuzzleSheet {
        if has_colours {
            fill(world, ui, Slot::Legend);
        }
        draw(world, ui, under_the_board);
        return;
    }
    ui.add_space(6.0);
    draw(world, ui, beside_the_board);
    if has_colours {
        fill(world, ui, Slot::Legend);
    }
    ui.add_space(6.0);
    draw(world, ui, ending::show_in_panel);
    draw(world, ui, hints::show_in_panel);
    draw(world, ui, earlier_tries);
    draw(world, ui, share_button);
}

/// Whether the challenge colours its cells, and so needs the legend.
fn has_colours(document: &Document) -> bool {
    document.notes.exercise.is_some_and(|exercise| exercise.style.colouring != Colouring::Plain)
}

fn beside_the_board(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    attempt: Res<Attempt>,
    drawing: Res<Drawing>,
) {
    let document = panel.grid.document().clone();
    let Some(challenge) = &document.challenge else { return };
    if challenge.has_parts() {
        ui.horizontal(|ui| tray::show(ui, &mut panel, challenge, &drawing, ui.available_width()));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = START_HEIGHT;
            ui.spacing_mut().item_spacing.x = 5.0;
            tray::buttons(ui, &mut panel, &[&tray::TURNING[..], &tray::NUDGING].concat());
        });
        ui.add_space(4.0);
    }
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = widgets::height(ui).max(START_HEIGHT);
        let look = start_look(&attempt, &document);
        transport::start_button(ui, &mut panel, ui.available_width(), look);
    });
    let mut actions = going_back(&document).to_vec();
    actions.push(Action::Step);
    panel.buttons(ui, &actions);
    widgets::note(ui, progress_in_words(&document));
}

fn under_the_board(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    attempt: Res<Attempt>,
    drawing: Res<Drawing>,
    tries: Res<Tries>,
    mut shows_rules: Local<bool>,
) {
    let document = panel.grid.document().clone();
    let Some(challenge) = &document.challenge else { return };

    if challenge.has_parts() {
        ui.horizontal(|ui| {
            let button_width = widgets::height(ui) + ui.spacing().item_spacing.x;
            let room = ui.available_width() - button_width * tray::TURNING.len() as f32;
            tray::show(ui, &mut panel, challenge, &drawing, room);
            tray::buttons(ui, &mut panel, &tray::TURNING);
        });
    }
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if document.built_in.is_none() {
                panel.icon_button(ui, Action::Share);
            }
            if challenge.has_parts() {
                magnifier::button(ui, &mut panel);
            } else {
                let book = widgets::large_icon(ui, icon::BOOK_OPEN);
                *shows_rules |= widgets::square_button(ui, book, "Rules");
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if challenge.has_parts() {
                    tray::buttons(ui, &mut panel, &tray::NUDGING);
                }
                if is_being_drawn(&document) && !tries.is_empty() {
                    tries.show(ui, &mut panel, &drawing, ui.available_width());
                } else if !is_being_drawn(&document) || !challenge.has_parts() {
                    widgets::note(ui, progress_in_words(&document));
                }
            });
        });
    });
    let look = start_look(&attempt, &document);
    transport::row(ui, &mut panel, &going_back(&document), &[Action::Step], look);
    if *shows_rules {
        let rules = |ui: &mut Ui, _| rules_card::rules(ui, &panel.grid);
        *shows_rules = widgets::dialog(ui, "The rules", RULES_WIDTH, rules);
    }
}

/// The two buttons that take something back: the drawing before the run, and afterwards the run.
fn going_back(document: &Document) -> [Action; 2] {
    if is_being_drawn(document) { [Action::Undo, Action::Clear] } else { transport::GOING_BACK }
}

/// Once there is a result, the card's button should stand out.
fn start_look(attempt: &Attempt, document: &Document) -> Look {
    if attempt.ending(document).is_some() { Look::Plain } else { Look::Bright }
}

/// The generation, or before the run what the marks on the board mean.
fn progress_in_words(document: &Document) -> String {
    match (elapsed(document), &document.challenge) {
        (0, Some(challenge)) => aim::legend(challenge, document).into(),
        (generations, _) => format!("Generation {}", with_commas(generations)),
    }
}

fn earlier_tries(InMut(ui): InMut<Ui>, mut panel: Panel, drawing: Res<Drawing>, tries: Res<Tries>) {
    if tries.is_empty() {
        return;
    }
    ui.add_space(6.0);
    ui.label(RichText::new("Your tries").small().color(theme::MUTED));
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.horizontal_wrapped(|ui| tries.show(ui, &mut panel, &drawing, f32::INFINITY));
}

/// A challenge from a file may be its author's, who wants to pass it on.
fn share_button(
    InMut(ui): InMut<Ui>,
    grid: Res<Grid>,
    settings: Res<Settings>,
    mut dialog: ResMut<ShareDialog>,
) {
    if grid.document().built_in.is_some() {
        return;
    }
    if widgets::button(ui, icon::SHARE_NETWORK, "Share", "A link to this challenge, as it is now") {
        dialog.open(&settings);
    }
}
