//! The favourite stamps, in a row over the board and on the number keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, FontId, Ui, vec2};

use super::{cards::Cards, stamp};
use crate::app::{
    actions::Action,
    input::{NumberKey, Tool},
    settings::{PatternId, Settings},
    tools::toolbars,
    ui::{AddUi, Panel, Slot, arrangement::Arrangement, theme, widgets},
};

const SLOTS: usize = 9;
const SIDE: f32 = 46.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_by_key).add_ui(Slot::OverBoard, show);
}

/// A new favourite pushes the oldest off a full bar.
pub fn toggle(favourites: &mut Vec<PatternId>, id: PatternId) {
    match favourites.iter().position(|favourite| *favourite == id) {
        Some(index) => _ = favourites.remove(index),
        // The settings file is JSON, which cannot hold any other path.
        None if matches!(&id, PatternId::File(path) if path.to_str().is_none()) => {}
        None => {
            favourites.drain(..favourites.len().saturating_sub(SLOTS - 1));
            favourites.push(id);
        }
    }
}

fn take_by_key(key: On<NumberKey>, settings: Res<Settings>, mut panel: Panel) {
    settings.favourites.get(key.0 - 1).into_iter().for_each(|id| stamp(id, &mut panel));
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut cards: ResMut<Cards>,
    (tool, settings): (Res<Tool>, Res<Settings>),
) {
    let arrangement = Arrangement::of(root.ctx());
    if *tool != Tool::Stamp || !arrangement.has_room() {
        return;
    }
    let mut board = root.available_rect_before_wrap().shrink(toolbars::GAP);
    board.max.y -=
        if arrangement == Arrangement::Sheet { widgets::height(root) + 14.0 } else { 0.0 };
    toolbars::toolbar(root, "hotbar", Align2::CENTER_BOTTOM, board, |ui| {
        ui.set_max_width(board.width().min((SIDE + 3.0) * (SLOTS + 1) as f32) - 3.0);
        ui.spacing_mut().interact_size.y = SIDE;
        ui.horizontal_wrapped(|ui| {
            for (id, number) in settings.favourites.iter().zip(1..=SLOTS) {
                let card = cards.of(id);
                let button = ui.add(Button::new("").min_size(vec2(SIDE, SIDE)));
                let button = widgets::named(button, &format!("Stamp {}", card.title));
                card.reel.iter_mut().for_each(|reel| reel.paint(ui, button.rect.shrink(2.0)));
                if !theme::is_for_fingers(ui) {
                    let (corner, font) =
                        (button.rect.min + vec2(4.0, 2.0), FontId::proportional(11.0));
                    ui.painter().text(corner, Align2::LEFT_TOP, number, font, theme::MUTED);
                }
                if button.on_hover_text(&card.title).clicked() {
                    stamp(id, &mut panel);
                }
            }
            let more = Button::new(egui::RichText::new(Action::Library.spec().icon).size(21.0));
            let more = widgets::named(ui.add(more.min_size(vec2(SIDE, SIDE))), "More stamps");
            panel.bind(more, Action::Library);
        });
    });
}
