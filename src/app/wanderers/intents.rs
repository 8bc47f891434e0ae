//! Where each wanderer will go next, and who will get a square that several want.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_egui::egui::{Stroke, Ui};
use lifelab_core::{
    lab::wanderers::{Intent, Swarm, Wanderer},
    life::{Contest, Point},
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
    let visible = view.visible();

    let mut claims = HashMap::<Point, u8>::default();
    for Plan { intent, .. } in plans(swarm) {
        let Some(target) = intent.target else { continue };
        if !visible.contains(target) {
            continue;
        }
        *claims.entry(target).or_default() += 1;
        if settings.preview && intent.moves {
            let square = pen.cell(target);
            let ink = theme::colour(Mark::Birth.colour());
            pen.painter.circle_filled(square.center(), DOT_SHARE * square.width(), ink);
        }
    }
    for (square, rivals) in claims {
        if rivals > 1 {
            pen.outline(square, Stroke::new(1.5, theme::colour(Mark::Differs.colour())));
        }
    }
}

/// Says what will happen on the square under the pointer.
pub(super) fn explain_cell(InMut(ui): InMut<Ui>, grid: Res<Grid>, pointing: Pointing) {
    let Some(swarm) = grid.snapshot().swarm() else { return };
    let Some((_, cell)) = pointing.cell() else { return };
    let plans = plans(swarm);
    let rivals: Vec<&Plan> = plans.iter().filter(|plan| plan.intent.target == Some(cell)).collect();
    let occupant = swarm.at(cell);

    let fate = if rivals.len() > 1 {
        format!("{} want this square: {}", rivals.len(), who_wins(swarm.state.contest, &rivals))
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

fn who_wins(contest: Contest, rivals: &[&Plan]) -> String {
    let winner = rivals.iter().find(|plan| plan.intent.moves);
    let heading = winner.map(|plan| plan.wanderer.direction.name());
    match (contest, heading) {
        (Contest::Merge, _) => "they will merge into one".into(),
        (Contest::Wait, None) => "nobody gets it, since rivals all wait".into(),
        (_, None) => "nobody gets it, since it stays occupied".into(),
        (Contest::Lot, Some(way)) => format!("the one heading {way} gets it, by lot"),
        (Contest::First, Some(way)) => format!("the one heading {way} is first in reading order"),
        (Contest::Wait, Some(way)) => format!("the one heading {way} keeps it for its ring"),
    }
}
