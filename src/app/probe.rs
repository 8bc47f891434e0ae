//! Describes the window to a script that plays it: the state of the game, and where each named
//! control is. All that such a script could see otherwise is pixels.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiOutput};
use lifelab_core::life::Point;
use serde_json::json;

use super::{board_area::BoardArea, camera::View, progress::PlayerProgress, settings::Settings};
use crate::{
    play::{Grid, Jobs, Notices, Playback},
    shell,
};

pub(super) fn plugin(app: &mut App) {
    if shell::is_probed() {
        app.add_systems(Last, describe);
    }
}

fn describe(
    egui: Single<(&mut EguiContext, &EguiOutput)>,
    (grid, playback, jobs): (Res<Grid>, Res<Playback>, Res<Jobs>),
    (view, area): (Res<View>, Res<BoardArea>),
    (notices, settings): (Res<Notices>, Res<Settings>),
    progress: Res<PlayerProgress>,
    mut frame: Local<u64>,
) -> Result {
    let (mut context, output) = egui.into_inner();
    context.get_mut().enable_accesskit();
    let scale = f64::from(context.get_mut().zoom_factor());
    let nodes = output.platform_output.accesskit_update.iter().flat_map(|tree| &tree.nodes);
    let widgets = nodes.filter_map(|(_, node)| {
        let (name, place) = (node.label().or(node.value())?, node.bounds()?);
        let place = [place.x0, place.y0, place.x1, place.y1].map(|side| side * scale);
        Some(json!({ "name": name, "box": place, "role": format!("{:?}", node.role()) }))
    });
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
        "widgets": widgets.collect::<Vec<_>>(),
    });
    Ok(shell::answer_probe(&description.to_string())?)
}
