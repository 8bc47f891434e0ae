//! Where each wanderer will go next, and who will get a square that several want.

use bevy::prelude::*;
use bevy_egui::egui::{Stroke, Ui};
use lifelab_core::{
    lab::wanderers::{Dispute, Intent, Swarm, Wanderer},
    paint::Mark,
};

use crate::{
    app::{
        camera::View,
        input::Pointing,
        screen::Screen,
        settings::Settings,
        ui::{hint_bar, pen::Pen, theme},
    },
    play::Grid,
};

/// The next step of a larger crowd would take too long to work out in every frame.
const MOST_FORESEEN: usize = 5000;
/// The radius of the dot on a square that a wanderer will move to, as a share of the square's width.
const DOT_SHARE: f32 = 0.13;

/// A wanderer, and what it will do in the next step.
struct Plan {
    wanderer: Wanderer,
    intent: Intent,
}

/// Every wanderer's plan, or none at all if there are too many.
fn plans(swarm: &Swarm) -> Vec<Plan> {
    if swarm.wanderers().len() > MOST_FORESEEN {
        return Vec::new();
    }
    let pairs = swarm.wanderers().iter().zip(swarm.intents());
    pairs.map(|(&wanderer, intent)| Plan { wanderer, intent }).collect()
}

/// The disputes of the next step, or none at all if there are too many wanderers.
pub(super) fn disputes(swarm: &Swarm) -> Vec<Dispute> {
    if swarm.wanderers().len() > MOST_FORESEEN { Vec::new() } else { swarm.disputes() }
}

/// Outlines each square that several want. With Preview on, also puts a dot where each will move.
pub(super) fn draw(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    view: Res<View>,
    screen: Res<Screen>,
    settings: Res<Settings>,
) {
    // Far out, the squares are too small to mark.
    if !screen.as_sprites {
        return;
    }
    let Some(swarm) = grid.snapshot().swarm() else { return };
    let pen = Pen::new(root, &view, screen.palette);
    let visible = view.drawn();

    for dispute in disputes(swarm) {
        if visible.contains(dispute.square) {
            pen.outline(dispute.square, Stroke::new(1.5, theme::colour(Mark::Differs.colour())));
        }
    }
    if !settings.preview {
        return;
    }
    for Plan { intent, .. } in plans(swarm) {
        if let Some(target) = intent.target
            && intent.moves
            && visible.contains(target)
        {
            let square = pen.cell(target);
            let ink = theme::colour(Mark::Birth.colour());
            pen.painter.circle_filled(square.center(), DOT_SHARE * square.width(), ink);
        }
    }
}

/// Says what will happen on the square under the pointer.
pub(super) fn explain_cell(InMut(ui): InMut<Ui>, grid: Res<Grid>, pointing: Pointing) {
    let Some(swarm) = grid.snapshot().swarm() else { return };
    let Some((_, cell)) = pointing.cell() else { return };
    let plans = plans(swarm);
    let dispute = disputes(swarm).into_iter().find(|dispute| dispute.square == cell);
    let occupant = swarm.at(cell);

    let fate = if let Some(dispute) = dispute {
        format!("{} want this square: {}", dispute.rivals, dispute.ruling())
    } else if let Some(wanderer) = occupant {
        let plan = plans.iter().find(|plan| plan.wanderer.at == cell);
        let hindrance = plan.map_or("", |plan| hindrance(plan.intent));
        format!("Heading {}{hindrance}", wanderer.direction.name())
    } else {
        super::INFO.hint.into()
    };
    let condition = if occupant.is_some() { "a wanderer" } else { "empty" };
    hint_bar::describe(ui, swarm.topology(), cell, condition, &fate);
}

/// The end of a sentence about a wanderer that cannot move, or nothing if it can.
fn hindrance(intent: Intent) -> &'static str {
    if intent.moves {
        ""
    } else if intent.target.is_none() {
        ", into the wall: it will wait and turn"
    } else {
        ", but it cannot have that square: it will wait and turn"
    }
}
