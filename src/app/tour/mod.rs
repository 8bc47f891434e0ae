//! The tour "Life computes", and any other that is opened as a file: where it is offered, and the
//! bar that leads from stop to stop.

mod bar;
mod formulas;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use lifelab_core::model::{
    BoardId, Document, Mode, Notes,
    tour::{self, Tour},
};

use self::formulas::OwnFormulas;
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

/// The tour that the Life mode's board belongs to, and what the visitor has done on it.
#[derive(Resource, Default)]
struct Visit {
    /// The board and the notes that the rest was read from.
    board: Option<BoardId>,
    notes: Arc<Notes>,
    tour: Option<Tour>,
    /// The lines of the last tour that was on show, without the heading that names a stop.
    last_tour: Vec<String>,
    /// What the visitor has typed on that tour.
    own: OwnFormulas,
    /// Whether this stop's task has been done. It stays done when the visitor plays on.
    is_done: bool,
    /// Whether the visitor has put this stop's words away, to see more of the board.
    is_folded: bool,
}

fn follow_board(grid: Res<Grid>, mut visit: ResMut<Visit>, mut page: ResMut<OpenPage>) {
    let document = grid.document();
    // The visit waits while another mode is on show.
    if document.mode != Mode::Life {
        return;
    }
    if document.notes != visit.notes {
        visit.read(&document.notes);
    }
    if visit.board != Some(document.id) {
        visit.board = Some(document.id);
        visit.is_done = false;
        visit.is_folded = false;
        if visit.tour.is_some() {
            // A raised sheet would leave no room for the stop.
            page.is_raised = false;
        }
    }
    if !visit.is_done
        && let Some(stop) = visit.tour.as_ref().and_then(Tour::stop)
        && let Some(universe) = document.current.universe()
    {
        visit.is_done = stop.is_done(&document.notes.console, universe);
    }
}

impl Visit {
    fn read(&mut self, notes: &Arc<Notes>) {
        self.notes = notes.clone();
        // The user was told what is wrong with a faulty tour when its file was opened.
        self.tour = Tour::read(&notes.tour).unwrap_or_default();
        let Some(tour) = &self.tour else { return };

        let lines = &notes.tour[1..];
        if self.last_tour != lines {
            self.last_tour = lines.to_vec();
            self.own = OwnFormulas::default();
        }
        self.own.follow(tour, notes);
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
