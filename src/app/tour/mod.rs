//! The tour "Life computes", and any other that is opened as a file: where it is offered, and the
//! bar that leads from stop to stop.

mod bar;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use lifelab_core::model::{
    Document, Mode, Notes,
    tour::{self, Tour},
};

use super::{
    challenges::menu::CloseChallenges,
    phase::Phase,
    ui::{AddUi, OpenPage, Panel, Slot, widgets},
};
use crate::play::{FileRequest, Grid, PlaybackRequest};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Visit>()
        .add_systems(Update, follow_board.in_set(Phase::React))
        .add_mode_ui(Mode::Life, Slot::Caption, bar::show)
        .add_ui(Slot::Learn, offer)
        .add_ui(Slot::AfterChapters, offer);
}

/// The tour that the board belongs to, and what the visitor has done at this stop.
#[derive(Resource, Default)]
struct Visit {
    /// The notes that the rest was read from.
    notes: Arc<Notes>,
    tour: Option<Tour>,
    /// What is in the box for formulas.
    typed: String,
    /// Whether the task has been done. It stays done when the visitor plays on.
    is_done: bool,
    /// Whether the visitor has put the words away, to see more of the board.
    is_folded: bool,
}

fn follow_board(grid: Res<Grid>, mut visit: ResMut<Visit>, mut page: ResMut<OpenPage>) {
    let document = grid.document();
    let notes = &document.notes;
    if *notes != visit.notes {
        // The user was told what is wrong with a faulty tour when its file was opened.
        let tour = Tour::read(&notes.tour).unwrap_or_default();
        if tour.is_some() {
            // A raised sheet would leave no room for the stop.
            page.is_raised = false;
        }
        let typed = if tour.is_some() { notes.comments.join("; ") } else { String::new() };
        *visit = Visit { notes: notes.clone(), tour, typed, ..default() };
    }
    if !visit.is_done
        && let Some(stop) = visit.tour.as_ref().and_then(Tour::stop)
        && let Some(universe) = document.current.universe()
    {
        visit.is_done = stop.is_done(&notes.console, universe);
    }
}

fn offer(InMut(ui): InMut<Ui>, mut panel: Panel) {
    let tip = "Ten minutes, from one stream of gliders to Life running inside Life";
    if widgets::wide_button(ui, icon::CPU, "Tour: Life computes", tip) {
        let start = tour::built_in().start_at(0, None).expect("a test visits every stop");
        panel.send(FileRequest::Open(Document::from(start).into()));
        panel.send(PlaybackRequest::Start);
        panel.commands.trigger(CloseChallenges);
    }
}
