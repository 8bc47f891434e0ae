//! Says after a step who got a square that several wanted, and why.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::{
    lab::wanderers::Dispute,
    life::number::{counted, with_commas},
};

use super::intents::NextStep;
use crate::{
    app::{
        camera::View,
        screen::Screen,
        ui::{Panel, pen::Pen, status, theme},
    },
    play::{Grid, RunId},
};

/// A swarm does not remember its disputes. So the referee works them out a step ahead, and
/// announces the first of them once that step has been taken.
#[derive(Resource, Default)]
pub(super) struct Referee {
    /// The run and the generation that were last seen, and the first dispute of the step after.
    seen: Option<(RunId, u64)>,
    coming: Option<Dispute>,
    /// The latest dispute that was settled, and the generation that its step led to.
    settled: Option<(Dispute, u64)>,
}

pub(super) fn watch(grid: Res<Grid>, next: Res<NextStep>, mut referee: ResMut<Referee>) {
    let Some(swarm) = grid.snapshot().swarm() else { return };
    let run = grid.session().run();
    let generation = swarm.generation;
    if referee.seen == Some((run, generation)) {
        return;
    }
    let is_one_step_on = generation > 0 && referee.seen == Some((run, generation - 1));
    if !is_one_step_on {
        referee.settled = None;
    } else if let Some(dispute) = referee.coming {
        referee.settled = Some((dispute, generation));
    }
    referee.seen = Some((run, generation));
    referee.coming = next.disputes.first().copied();
}

pub(super) fn show_status(InMut(ui): InMut<Ui>, panel: Panel, referee: Res<Referee>) {
    let Some(swarm) = panel.grid.snapshot().swarm() else { return };
    let words = match referee.settled {
        Some((dispute, step)) => {
            let step = with_commas(step);
            format!("Step {step}, {} want a square: {}", dispute.rivals, dispute.ruling())
        }
        None => format!("{} over a square so far", counted(swarm.state.conflicts, "conflict")),
    };
    status::counters(ui, &panel);
    status::sentence(ui, &words, theme::ACCENT);
}

/// Rings the square that the status speaks of, until the next step.
pub(super) fn point_out(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    referee: Res<Referee>,
    view: Res<View>,
    screen: Res<Screen>,
) {
    let Some((dispute, step)) = referee.settled else { return };
    // A challenge shows no status, and has rings of its own.
    if step != grid.snapshot().generation() || grid.document().challenge.is_some() {
        return;
    }
    let pen = Pen::new(root, &view, screen.palette);
    let square = pen.cell(dispute.square);
    pen.painter.circle_stroke(square.center(), 0.8 * square.width(), (2.0, pen.highlight()));
}
