//! The row of finds to leaf through.

use bevy_egui::egui::{Button, Key, Response, Sense, StrokeKind, Ui, Vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    find::{Find, Question},
    life::number::counted,
};

use super::stage::{self, Stage};
use crate::app::ui::{theme, widgets};

pub const HEIGHT: f32 = 52.0;
const ARROW_WIDTH: f32 = 28.0;

/// Shows as many of `finds` as fit, with the one at `chosen` among them. Returns the place of
/// another, if the user picks one.
pub fn show(ui: &mut Ui, finds: &[Find], chosen: usize, question: &Question) -> Option<usize> {
    let gap = ui.spacing().item_spacing.x;
    let room = ui.available_width() - 2.0 * ARROW_WIDTH - gap;
    let places = ((room / (HEIGHT + gap)) as usize).max(1);
    let size = Vec2::new((room / places as f32 - gap).floor().max(1.0), HEIGHT);
    let first = chosen / places * places;
    let previous = chosen.checked_sub(1);
    let next = if chosen + 1 < finds.len() { Some(chosen + 1) } else { None };

    let mut picked = None;
    ui.horizontal(|ui| {
        if arrow(ui, icon::CARET_LEFT, "Previous find", Key::ArrowLeft, previous.is_some()) {
            picked = previous;
        }
        for index in first..first + places {
            let Some(find) = finds.get(index) else {
                let (place, _) = ui.allocate_exact_size(size, Sense::hover());
                ui.painter().rect_stroke(place, 8, (1.0, theme::LINE), StrokeKind::Inside);
                continue;
            };
            let response = tile(ui, size, find, question, index == chosen);
            let response = widgets::named(response, &format!("Find {}", index + 1));
            if response.on_hover_text(counted(find.cells.population(), "cell")).clicked() {
                picked = Some(index);
            }
        }
        if arrow(ui, icon::CARET_RIGHT, "Next find", Key::ArrowRight, next.is_some()) {
            picked = next;
        }
    });
    picked
}

/// Returns whether the arrow was clicked, or its key was pressed.
fn arrow(ui: &mut Ui, symbol: &str, name: &str, key: Key, is_enabled: bool) -> bool {
    let button = Button::new(symbol).min_size(Vec2::new(ARROW_WIDTH, HEIGHT));
    let scope = ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 0.0;
        ui.add_enabled(is_enabled, button)
    });
    let response =
        widgets::named(scope.inner, name).on_hover_text(format!("{name} ({})", key.name()));
    // While a control has the focus, the arrow keys move that.
    let has_the_keys = ui.memory(|memory| memory.focused().is_none());
    response.clicked() || (has_the_keys && is_enabled && ui.input(|input| input.key_pressed(key)))
}

fn tile(ui: &mut Ui, size: Vec2, find: &Find, question: &Question, is_chosen: bool) -> Response {
    const LEAST_CELLS_ACROSS: i64 = 7;
    let (place, response) = ui.allocate_exact_size(size, Sense::click());
    let is_pointed_at = response.hovered() || response.has_focus();
    stage::blank(ui.painter(), place);
    if let Some(bounds) = find.cells.bounds() {
        let margin = (LEAST_CELLS_ACROSS - bounds.width.max(bounds.height)).max(0) / 2;
        let stage = Stage::new(ui.painter(), place.shrink(4.0), bounds.grown(margin), question);
        stage.fill(&find.cells, if is_chosen { theme::WARNING } else { theme::MUTED });
    }
    if is_chosen || is_pointed_at {
        let ink = if is_chosen { theme::ACCENT } else { theme::MUTED };
        ui.painter().rect_stroke(place, 8, (1.5, ink), StrokeKind::Inside);
    }
    response
}
