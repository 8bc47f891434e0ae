//! Small bars of buttons that float over the board, and the room that they need.

use bevy_egui::egui::{self, Align2, Ui, vec2};

use super::{arrangement::Arrangement, theme};

/// The space between a toolbar and the edge of the board's area.
pub const GAP: f32 = 8.0;
/// The space round a toolbar's buttons, and between them.
const PADDING: i8 = 3;
/// On a phone a challenge leaves this height free under its scene, where its cards appear.
const ROOM_FOR_A_CARD: f32 = 84.0;
/// A second tap on a card's button may still come this many seconds after the card has gone.
const DOUBLE_TAP_SECONDS: f64 = 0.5;
/// The name under which egui's memory holds the time of the last call of [`cover`].
const COVERED_AT: &str = "tools covered at";

/// Shows a toolbar in one corner of `board`, or in the middle of one side.
pub fn show(root: &Ui, name: &str, corner: Align2, board: egui::Rect, body: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(name.to_owned().into())
        .pivot(corner)
        .fixed_pos(corner.pos_in_rect(&board))
        .fade_in(false);
    area.show(root.ctx(), |ui| {
        theme::floating().inner_margin(PADDING).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(PADDING.into(), PADDING.into());
            body(ui);
        });
    });
}

/// The space that the tools and the camera's buttons take from the board.
pub struct Room {
    /// The width that they take at each side.
    pub beside: f32,
    /// The height that they take at the foot.
    pub below: f32,
}

pub fn room(ctx: &egui::Context) -> Room {
    let button = ctx.global_style().spacing.interact_size.y;
    let thickness = button + 2.0 * f32::from(PADDING) + GAP;
    match Arrangement::of(ctx) {
        // Fit leaves a margin of its own, which makes up the rest.
        Arrangement::Sheet => Room { beside: GAP, below: thickness - 2.0 * GAP },
        Arrangement::RaisedSheet => Room { beside: GAP, below: 0.0 },
        Arrangement::Side | Arrangement::Bare => Room { beside: thickness + GAP, below: 0.0 },
        Arrangement::Puzzle => Room { beside: GAP, below: 0.0 },
        Arrangement::PuzzleSheet => Room { beside: 0.0, below: ROOM_FOR_A_CARD },
    }
}

/// The places of the toolbars and cards that lie over the board. Tooltips do not count.
pub fn floating_areas(ctx: &egui::Context) -> Vec<egui::Rect> {
    ctx.memory(|memory| {
        let mut areas = Vec::new();
        for layer in memory.areas().visible_layer_ids() {
            if matches!(layer.order, egui::Order::Middle | egui::Order::Foreground)
                && let Some(area) = memory.area_rect(layer.id)
            {
                areas.push(area);
            }
        }
        areas
    })
}

/// Says that a card lies over a phone's tools, which must not take a tap that was meant for it.
pub fn cover(ui: &Ui) {
    let now = ui.input(|input| input.time);
    ui.data_mut(|data| data.insert_temp(COVERED_AT.into(), now));
}

/// Whether a card lies over a phone's tools, or did so a moment ago.
pub fn was_just_covered(ui: &Ui) -> bool {
    let now = ui.input(|input| input.time);
    let covered_at = ui.data(|data| data.get_temp::<f64>(COVERED_AT.into()));
    covered_at.is_some_and(|then| now < then + DOUBLE_TAP_SECONDS)
}
