//! Working with a finger in a scene whose cells are too small to hit.
//!
//! Where the player draws, a tap on the frame zooms in there, and draws nothing. Where they build
//! with parts, a button zooms in on the part in hand. When the attempt runs, the view goes back to
//! the whole scene.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::life::Point;

use super::{is_being_drawn, scene};
use crate::{
    app::{
        actions::Action,
        camera::View,
        phase::Phase,
        screen::Screen,
        ui::{AddUi, Panel, Slot, pen::Pen, theme, widgets},
    },
    play::Grid,
};

/// In pixels a cell. A finger cannot be sure of a smaller cell than this.
const SMALLEST_FOR_A_FINGER: f64 = 16.0;
/// The pixels a cell that a tap zooms to.
const MAGNIFIED: f64 = 30.0;
/// The pixels a cell that the button zooms to. A nudge is then plain, and a part still fits a phone.
const MAGNIFIED_FOR_PARTS: f64 = 12.0;
/// A tap this many points outside the frame is still meant for it.
const NEAR_MISS: f32 = 14.0;
const LABEL: &str = "Tap to zoom in";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IsMagnified>()
        .add_observer(zoom_to_part)
        .add_systems(Update, zoom_out_for_the_run.in_set(Phase::React))
        .add_ui(Slot::OverBoard, zoom_to_tap);
}

/// Whether the player has zoomed in by one of these means since the last run.
#[derive(Resource, Default)]
struct IsMagnified(bool);

/// Asks for a close view of the part whose middle is on this cell.
#[derive(Event)]
struct ZoomToPart(Point);

fn zoom_out_for_the_run(
    grid: Res<Grid>,
    mut view: ResMut<View>,
    mut is_magnified: ResMut<IsMagnified>,
) {
    let document = grid.document();
    if !is_magnified.0 || is_being_drawn(document) {
        return;
    }
    is_magnified.0 = false;
    if document.challenge.is_some()
        && let Some(scene) = scene(document)
    {
        view.fit(scene);
    }
}

/// One button, which zooms in on the part in hand, and then out to the whole scene again.
pub(super) fn button(ui: &mut Ui, panel: &mut Panel) {
    let is_far_out = panel.view.goal().zoom() < MAGNIFIED_FOR_PARTS;
    match panel.editor.selection() {
        Some(part) if is_far_out && is_being_drawn(panel.grid.document()) => {
            let lens = widgets::large_icon(ui, icon::MAGNIFYING_GLASS_PLUS);
            if widgets::square_button(ui, lens, "Zoom in on the part") {
                panel.commands.trigger(ZoomToPart(part.centre()));
            }
        }
        _ => panel.icon_button(ui, Action::Fit),
    }
}

fn zoom_to_part(
    part: On<ZoomToPart>,
    mut view: ResMut<View>,
    mut is_magnified: ResMut<IsMagnified>,
) {
    view.close_in_on(part.0, MAGNIFIED_FOR_PARTS);
    is_magnified.0 = true;
}

fn zoom_to_tap(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    screen: Res<Screen>,
    mut view: ResMut<View>,
    mut is_magnified: ResMut<IsMagnified>,
) {
    let document = grid.document();
    let Some(challenge) = &document.challenge else { return };
    let is_too_small = theme::is_for_fingers(root) && view.goal().zoom() < SMALLEST_FOR_A_FINGER;
    if challenge.has_parts() || !is_being_drawn(document) || !is_too_small {
        return;
    }
    let frame = Pen::new(root, &view, screen.palette).rect(challenge.area).expand(NEAR_MISS);
    if let Some(tap) = catch_tap(root, frame) {
        let tap = tap * root.ctx().zoom_factor();
        let factor = MAGNIFIED / view.goal().zoom();
        view.zoom_about(Vec2::new(tap.x, tap.y), factor);
        is_magnified.0 = true;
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
