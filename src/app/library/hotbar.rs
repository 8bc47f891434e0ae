//! The favourite stamps, in a row over the board and on the number keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, FontId, Ui, vec2};

use super::{card::Card, cards::Cards, stamp};
use crate::app::{
    actions::Action,
    input::{NumberKey, Tool},
    settings::{PatternId, Settings},
    ui::{AddUi, Panel, Slot, arrangement::Arrangement, theme, toolbar, widgets},
};

const SLOTS: usize = 9;
/// The side of a slot, and the gap between two, in points.
const SIDE: f32 = 46.0;
const GAP: f32 = 3.0;
/// On a phone, the bar stands this much above a row of controls.
const LIFT: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_by_key).add_ui(Slot::OverBoard, show);
}

/// A new favourite pushes the oldest off a full bar.
pub fn toggle(favourites: &mut Vec<PatternId>, id: PatternId) {
    if favourites.contains(&id) {
        favourites.retain(|favourite| *favourite != id);
        return;
    }
    // The settings file is JSON, which can hold only paths that are text.
    if matches!(&id, PatternId::File(path) if path.to_str().is_none()) {
        return;
    }
    favourites.push(id);
    let excess = favourites.len().saturating_sub(SLOTS);
    favourites.drain(..excess);
}

fn take_by_key(key: On<NumberKey>, settings: Res<Settings>, mut panel: Panel) {
    let NumberKey(number) = *key;
    if let Some(id) = settings.favourites.get(number - 1) {
        stamp(id, &mut panel);
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut cards: ResMut<Cards>,
    tool: Res<Tool>,
    settings: Res<Settings>,
) {
    let arrangement = Arrangement::of(root.ctx());
    let has_room = arrangement.has_room() || arrangement.is_puzzle();
    if *tool != Tool::Stamp || !has_room {
        return;
    }
    let mut board = root.available_rect_before_wrap().shrink(toolbar::GAP);
    if arrangement == Arrangement::Sheet {
        board.max.y -= widgets::height(root) + LIFT;
    }
    // The favourites, and the button for more.
    let full_width = (SIDE + GAP) * (SLOTS + 1) as f32;
    toolbar::show(root, "hotbar", Align2::CENTER_BOTTOM, board, |ui| {
        ui.set_max_width(board.width().min(full_width) - GAP);
        ui.spacing_mut().interact_size.y = SIDE;
        ui.horizontal_wrapped(|ui| {
            for (id, number) in settings.favourites.iter().zip(1..=SLOTS) {
                if slot(ui, cards.of(id), number).clicked() {
                    stamp(id, &mut panel);
                }
            }
            let more = Button::new(egui::RichText::new(Action::Library.spec().icon).size(21.0));
            let more = widgets::named(ui.add(more.min_size(vec2(SIDE, SIDE))), "More stamps");
            panel.bind(more, Action::Library);
        });
    });
}

/// A button with a pattern's picture, and the number of its key.
fn slot(ui: &mut Ui, card: &mut Card, number: usize) -> egui::Response {
    let button = ui.add(Button::new("").min_size(vec2(SIDE, SIDE)));
    let button = widgets::named(button, &format!("Stamp {}", card.title));
    if let Some(reel) = &mut card.reel {
        reel.paint(ui, button.rect.shrink(2.0));
    }
    if !theme::is_for_fingers(ui) {
        let corner = button.rect.min + vec2(4.0, 2.0);
        let font = FontId::proportional(11.0);
        ui.painter().text(corner, Align2::LEFT_TOP, number, font, theme::MUTED);
    }
    button.on_hover_text(&card.title)
}
