//! Drawing with a finger in a scene whose cells are too small to hit.
//!
//! A tap on the frame zooms in there, and draws nothing. When the attempt runs, the view goes back
//! to the whole scene.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use super::elapsed;
use crate::{
    app::{
        camera::View,
        screen::Screen,
        ui::{AddUi, Slot, pen::Pen, theme, widgets},
    },
    play::Grid,
};

/// In pixels a cell. A finger cannot be sure of a smaller cell than this.
const SMALLEST_FOR_A_FINGER: f64 = 16.0;
/// The pixels a cell that a tap zooms to.
const MAGNIFIED: f64 = 30.0;
/// A tap this many points outside the frame is still meant for it.
const NEAR_MISS: f32 = 14.0;
const LABEL: &str = "Tap to zoom in";

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Slot::OverBoard, magnify);
}

fn magnify(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    screen: Res<Screen>,
    mut view: ResMut<View>,
    mut is_magnified: Local<bool>,
) {
    let document = grid.document();
    let Some(challenge) = &document.challenge else {
        *is_magnified = false;
        return;
    };
    if elapsed(document) > 0 {
        let scene = document.notes.exercise.and_then(|exercise| exercise.view);
        if let Some(scene) = scene
            && *is_magnified
        {
            view.fit(scene);
        }
        *is_magnified = false;
        return;
    }
    // A part is large enough to take hold of, and has buttons that nudge it.
    if challenge.has_parts()
        || !theme::is_for_fingers(root)
        || view.goal().zoom() >= SMALLEST_FOR_A_FINGER
    {
        return;
    }
    let frame = Pen::new(root, &view, screen.palette).rect(challenge.area).expand(NEAR_MISS);
    if let Some(tap) = catch_tap(root, frame) {
        let tap = tap * root.ctx().zoom_factor();
        let factor = MAGNIFIED / view.goal().zoom();
        view.zoom_about(Vec2::new(tap.x, tap.y), factor);
        *is_magnified = true;
    }
}

/// Covers `frame` so that no tap there reaches the board, and says where one landed.
fn catch_tap(root: &Ui, frame: egui::Rect) -> Option<egui::Pos2> {
    let board = root.available_rect_before_wrap();
    let place = frame.intersect(board);
    if !place.is_positive() {
        return None;
    }
    let words = format!("{} {LABEL}", icon::MAGNIFYING_GLASS_PLUS);
    let font = egui::FontId::proportional(14.0);
    let painter = root.painter().with_clip_rect(board);
    painter.text(place.center_bottom(), egui::Align2::CENTER_TOP, words, font, theme::ACCENT);

    let cover = egui::Area::new("magnifier".into()).constrain(false).fixed_pos(place.min);
    let shown =
        cover.show(root.ctx(), |ui| ui.allocate_response(place.size(), egui::Sense::click()));
    let response = widgets::named(shown.inner, LABEL);
    if response.clicked() { response.interact_pointer_pos() } else { None }
}
