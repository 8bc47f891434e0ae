//! Describes the window to a script that plays it: the state of the game, and where each named
//! control is. Without this, such a script could see only pixels.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiOutput};
use lifelab_core::life::Point;
use serde_json::{Value, json};

use super::{
    board_area::BoardArea, camera::View, phase::Phase, progress::PlayerProgress, settings::Settings,
};
use crate::{
    play::{Grid, Jobs, Notices, Playback},
    shell,
};

pub(super) fn plugin(app: &mut App) {
    if shell::is_probed() {
        app.add_systems(Last, describe.in_set(Phase::Finish));
    }
}

fn describe(
    egui: Single<(&mut EguiContext, &EguiOutput)>,
    grid: Res<Grid>,
    playback: Res<Playback>,
    jobs: Res<Jobs>,
    view: Res<View>,
    area: Res<BoardArea>,
    notices: Res<Notices>,
    settings: Res<Settings>,
    progress: Res<PlayerProgress>,
    mut frame: Local<u64>,
) -> Result {
    let (mut context, output) = egui.into_inner();
    // The names are those that egui gives a screen reader.
    context.get_mut().enable_accesskit();
    let text_scale = context.get_mut().zoom_factor();
    *frame += 1;
    let description = json!({
        "frame": *frame,
        "mode": grid.mode(),
        "name": grid.document().notes.name,
        "generation": grid.snapshot().generation(),
        "population": grid.snapshot().population() as f64,
        "running": playback.is_running(),
        "jobs": jobs.running().iter().map(|job| job.label).collect::<Vec<_>>(),
        "notice": notices.latest().map(|notice| &notice.text),
        "recent": settings.recent,
        "won": progress.wins.len(),
        "board": [area.rect.min.x, area.rect.min.y, area.rect.max.x, area.rect.max.y],
        "origin": view.position_of(Point::ZERO).to_array(),
        "zoom": view.zoom(),
        "moving": view.is_moving(),
        "widgets": widgets(output, text_scale.into()),
    });
    Ok(shell::answer_probe(&description.to_string())?)
}

/// The name, the box in pixels and the role of everything in the interface that has a name.
fn widgets(output: &EguiOutput, text_scale: f64) -> Vec<Value> {
    let Some(tree) = &output.platform_output.accesskit_update else { return Vec::new() };
    let mut widgets = Vec::new();
    for (_, node) in &tree.nodes {
        let Some(name) = node.label().or(node.value()) else { continue };
        let Some(place) = node.bounds() else { continue };
        let sides = [place.x0, place.y0, place.x1, place.y1].map(|side| side * text_scale);
        widgets.push(json!({ "name": name, "box": sides, "role": format!("{:?}", node.role()) }));
    }
    widgets
}
