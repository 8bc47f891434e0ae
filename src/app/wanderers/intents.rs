//! Where each wanderer will go next, and who will get a square that several want.

use bevy::prelude::*;
use bevy_egui::egui::{Stroke, Ui};
use lifelab_core::{
    lab::wanderers::{Dispute, Intent, Wanderer},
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
    play::{Grid, Revision},
};

/// The next step of a larger crowd would take too long to work out for every step of a run.
const MOST_FORESEEN: usize = 5000;
/// The radius of the dot on a square that a wanderer will move to, as a share of the square's width.
const DOT_SHARE: f32 = 0.13;

/// A wanderer, and what it will do in the next step.
struct Plan {
    wanderer: Wanderer,
    intent: Intent,
}

/// What the next step will bring. It is empty if there are too many wanderers.
#[derive(Resource, Default)]
pub(super) struct NextStep {
    /// The board that the rest was worked out for.
    revision: Option<Revision>,
    plans: Vec<Plan>,
    pub disputes: Vec<Dispute>,
}

/// Works the next step out once for each board, however many frames show that board.
pub(super) fn foresee(grid: Res<Grid>, mut next: ResMut<NextStep>) {
    let revision = Some(grid.session().revision());
    if next.revision == revision {
        return;
    }
    *next = NextStep { revision, ..default() };
    if let Some(swarm) = grid.snapshot().swarm()
        && swarm.wanderers().len() <= MOST_FORESEEN
    {
        let pairs = swarm.wanderers().iter().zip(swarm.intents());
        next.plans = pairs.map(|(&wanderer, intent)| Plan { wanderer, intent }).collect();
        next.disputes = swarm.disputes();
    }
}

/// Outlines each square that several want. With Preview on, also puts a dot where each will move.
pub(super) fn draw(
    InMut(root): InMut<Ui>,
    next: Res<NextStep>,
    view: Res<View>,
    screen: Res<Screen>,
    settings: Res<Settings>,
) {
    // Far out, the squares are too small to mark.
    if !screen.as_sprites {
        return;
    }
    let pen = Pen::new(root, &view, screen.palette);
    let visible = view.drawn();

    for dispute in &next.disputes {
        if visible.contains(dispute.square) {
            pen.outline(dispute.square, Stroke::new(1.5, theme::colour(Mark::Differs.colour())));
        }
    }
    if !settings.preview {
        return;
    }
    for Plan { intent, .. } in &next.plans {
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
pub(super) fn explain_cell(
    InMut(ui): InMut<Ui>,
    grid: Res<Grid>,
    next: Res<NextStep>,
    pointing: Pointing,
) {
    let Some(swarm) = grid.snapshot().swarm() else { return };
    let Some((_, cell)) = pointing.cell() else { return };
    let dispute = next.disputes.iter().find(|dispute| dispute.square == cell);
    let occupant = swarm.at(cell);

    let fate = if let Some(dispute) = dispute {
        format!("{} want this square: {}", dispute.rivals, dispute.ruling())
    } else if let Some(wanderer) = occupant {
        let plan = next.plans.iter().find(|plan| plan.wanderer.at == cell);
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
