//! The tray of a challenge that has parts, and the buttons for the part in hand.
//!
//! The part in hand is the editor's selection. So it is moved, turned and removed by the same
//! requests and keys as any other cells, and the challenge refuses whatever is not allowed.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, vec2};
use lifelab_core::{
    life::{self, Cells},
    model::{
        Challenge, Edit,
        challenge::parts::{Piece, Stock},
    },
};

use super::{drawing::Drawing, thumbnail::Thumbnail, tile};
use crate::{
    app::{
        actions::Action,
        phase::Phase,
        ui::{Panel, theme, widgets},
    },
    play::{Editor, EditorRequest, Grid, Jobs, Notice, Queue, Request, Severity},
};

pub(super) const TURNING: [Action; 3] = [Action::TurnRight, Action::FlipX, Action::Erase];
pub(super) const NUDGING: [Action; 4] =
    [Action::NudgeLeft, Action::NudgeUp, Action::NudgeDown, Action::NudgeRight];
/// The height of a part's button, the most that it is wide, and the side of its picture, in points.
const HEIGHT: f32 = 44.0;
const WIDEST: f32 = 128.0;
const PICTURE: f32 = 32.0;
/// A button narrower than this has the part's name under a small picture, and not beside it.
const NARROWEST_IN_A_ROW: f32 = 112.0;
const SMALL_PICTURE: f32 = 22.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_hold.in_set(Phase::React));
}

/// After a move that was refused, or Undo, the selection is no longer round a part. This takes hold
/// of the part that was in hand before, or else lets go.
fn keep_hold(
    grid: Res<Grid>,
    drawing: Res<Drawing>,
    editor: Res<Editor>,
    jobs: Res<Jobs>,
    queue: Res<Queue>,
    mut requests: MessageWriter<Request>,
    mut last_held: Local<Option<life::Rect>>,
) {
    if !grid.document().challenge.as_ref().is_some_and(|it| it.has_parts()) {
        return;
    }
    let Some(selection) = editor.selection() else { return };
    let is_changing = editor.floating().is_some() || jobs.awaited().is_some() || !queue.is_empty();
    if is_changing {
        return;
    }
    let is_a_piece =
        |&place: &life::Rect| drawing.pieces.iter().any(|piece| piece.bounds() == place);
    if is_a_piece(&selection) {
        *last_held = Some(selection);
    } else {
        requests.write(EditorRequest::Select(last_held.filter(is_a_piece)).into());
    }
}

/// A button for each kind of part. Together they are at most `room` wide.
pub(super) fn show(
    ui: &mut Ui,
    panel: &mut Panel,
    challenge: &Challenge,
    drawing: &Drawing,
    room: f32,
) {
    let gap = ui.spacing().item_spacing.x;
    let width = ((room + gap) / challenge.parts.len() as f32 - gap).clamp(HEIGHT, WIDEST);

    for stock in &challenge.parts {
        let left = stock.left_after(&drawing.pieces);
        if !button(ui, stock, left, width).clicked() {
            continue;
        }
        if left > 0 && drawing.score < challenge.budget {
            add(panel, challenge, stock, &drawing.cells);
        } else {
            take_next(panel, stock, &drawing.pieces);
        }
    }
}

/// Buttons that act on the part in hand. They are greyed out while there is none.
pub(super) fn buttons(ui: &mut Ui, panel: &mut Panel, actions: &[Action]) {
    ui.add_enabled_ui(panel.editor.holds_cells(), |ui| panel.icon_buttons(ui, actions));
}

/// Puts a new part on the board, and takes it in hand.
fn add(panel: &mut Panel, challenge: &Challenge, stock: &Stock, drawn: &Cells) {
    let Some(piece) = challenge.place_for(stock, drawn) else {
        panel.send(Notice::new(Severity::Info, "There is no room for it. Move another part aside"));
        return;
    };
    let place = piece.bounds();
    panel.send(Edit::Reset);
    panel.send(Edit::Stamp { erased: Cells::default(), cells: piece.cells, is_borrowed: false });
    panel.send(EditorRequest::Select(Some(place)));
}

/// Takes in hand the next part of this kind that is on the board already.
fn take_next(panel: &mut Panel, stock: &Stock, pieces: &[Piece]) {
    let of_this_kind = pieces.iter().filter(|piece| piece.part == stock.part);
    let places: Vec<life::Rect> = of_this_kind.map(Piece::bounds).collect();
    if places.is_empty() {
        panel.send(Notice::new(Severity::Info, "You have used all your parts. Remove one first"));
        return;
    }
    let in_hand = places.iter().position(|&place| Some(place) == panel.editor.selection());
    let next = in_hand.map_or(0, |index| (index + 1) % places.len());
    panel.send(EditorRequest::Select(Some(places[next])));
}

fn button(ui: &mut Ui, stock: &Stock, left: u64, width: f32) -> egui::Response {
    let (place, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
    tile::ground(ui, &response, false);
    let painter = ui.painter();

    let piece = stock.part.piece();
    let ink = if left > 0 { theme::ACCENT } else { theme::MUTED };
    let draw_picture = |middle: egui::Pos2, side: f32| {
        let picture = egui::Rect::from_center_size(middle, vec2(side, side));
        Thumbnail::new(painter, picture, piece.bounds()).cells(&piece.cells, ink);
    };
    let write = |at: egui::Pos2, anchor: Align2, text: &str, ink: egui::Color32| {
        painter.text(at, anchor, text, FontId::proportional(12.0), ink);
    };

    if width >= NARROWEST_IN_A_ROW {
        draw_picture(place.left_center() + vec2(HEIGHT / 2.0, 0.0), PICTURE);
        let count = if left > 0 { format!("Add · {left} left") } else { "0 left".into() };
        let beside = place.left_center() + vec2(HEIGHT - 2.0, 0.0);
        write(beside, Align2::LEFT_BOTTOM, stock.part.name, theme::TEXT);
        write(beside, Align2::LEFT_TOP, &count, theme::MUTED);
    } else {
        let top_row = place.center_top() + vec2(0.0, 15.0);
        draw_picture(top_row - vec2(SMALL_PICTURE / 2.0, 0.0), SMALL_PICTURE);
        write(top_row + vec2(4.0, 0.0), Align2::LEFT_CENTER, &format!("×{left}"), theme::MUTED);
        let foot = place.center_bottom() - vec2(0.0, 2.0);
        write(foot, Align2::CENTER_BOTTOM, stock.part.name, theme::TEXT);
    }
    widgets::named(response, stock.part.name).on_hover_text(stock.part.about)
}
