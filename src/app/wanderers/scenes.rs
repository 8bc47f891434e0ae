//! The buttons that choose a scene, and the way of settling conflicts.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::{
    life::Contest,
    model::{
        Edit,
        scenes::{SCENES, Scene},
    },
};

use crate::{
    app::ui::{OpenPage, Panel, widgets},
    play::{FileRequest, PlaybackRequest},
};

/// The ways to settle who gets a square, each with its label and its tooltip.
const CONTESTS: [(Contest, &str, &str); 4] = [
    (Contest::Lot, "By lot", "Of those that want one square, one is drawn at random"),
    (Contest::First, "First", "The first in reading order gets it, as in a loop over an array"),
    (Contest::Wait, "All wait", "Nobody gets it, and they all turn"),
    (Contest::Merge, "Merge", "All move, and those on one square become one"),
];

/// Sets the opening scene going, if the player comes to it before it has run.
pub(super) fn start_the_opening(mut panel: Panel) {
    let document = panel.grid.document();
    let is_opening = Scene::of(document).is_some_and(|scene| scene.title == SCENES[0].title);
    if is_opening && document.current.generation() == 0 && !document.unsaved {
        panel.send(PlaybackRequest::Start);
    }
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: Panel, mut page: ResMut<OpenPage>) {
    let Some(swarm) = panel.grid.snapshot().swarm() else { return };
    let contest = swarm.state.contest;
    // Once the player has drawn on a scene it is their board, and nothing here replaces it unasked.
    let document = panel.grid.document();
    let on_show = if document.unsaved { None } else { Scene::of(document) };

    let options = SCENES.each_ref().map(|scene| (Some(scene.title), scene.title, scene.about));
    let title = on_show.map(|scene| scene.title);
    let chosen = widgets::row(ui, "Scene", |ui| widgets::choice(ui, title, &options));
    if let Some(scene) = SCENES.iter().find(|scene| chosen == Some(Some(scene.title))) {
        play(&mut panel, scene, contest);
        page.is_raised = false;
    }

    let chosen = widgets::row(ui, "Conflicts", |ui| widgets::choice(ui, contest, &CONTESTS));
    match (chosen, on_show) {
        // The scene starts again, so that the two ways can be compared.
        (Some(contest), Some(scene)) => play(&mut panel, scene, contest),
        (Some(contest), None) => panel.send(Edit::SetContest(contest)),
        (None, _) => {}
    }
}

fn play(panel: &mut Panel, scene: &Scene, contest: Contest) {
    panel.send(FileRequest::Open(scene.document(contest).into()));
    panel.send(PlaybackRequest::Start);
}
