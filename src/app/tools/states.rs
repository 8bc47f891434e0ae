//! The list of a rule's states, from which the pencil's is chosen.

use bevy_egui::egui::{self, Button, RichText, Sense, Ui, Vec2};
use lifelab_core::{
    life::Rule,
    model::Snapshot,
    paint::{Palette, Rgb, Scheme, Shade},
};

use crate::app::{
    input::PencilState,
    ui::{theme, widgets},
};

const LIST_WIDTH: f32 = 250.0;
const MAX_LIST_HEIGHT: f32 = 380.0;
const SWATCH_SIDE: f32 = 16.0;
/// The share of the button's height that is left free round its swatch.
const SWATCH_INSET: f32 = 0.24;

/// A button in the pencil's colour, which opens the list. Returns whether a state was chosen. Under
/// a rule with only two states there is no choice, and so no button.
pub fn picker(ui: &mut Ui, pencil: &mut PencilState, board: &Snapshot, palette: Palette) -> bool {
    let Some(rule) = board.rule().filter(|rule| rule.states() > 2) else { return false };
    let current = pencil.on(board);
    let button = widgets::sized(ui, widgets::height(ui), Button::new(""));
    let inside = button.rect.shrink(SWATCH_INSET * button.rect.height());
    swatch(ui, inside, colour(&rule, current, palette));
    let tip = format!("The pencil draws: {}. Click for another state", rule.state_name(current));
    let button = widgets::named(button, "State to draw").on_hover_text(tip);

    let menu = egui::Popup::menu(&button).show(|ui| list(ui, &rule, current, palette));
    let Some(state) = menu.and_then(|menu| menu.inner) else { return false };
    pencil.0 = Some((rule, state));
    true
}

/// Returns the state that was clicked.
fn list(ui: &mut Ui, rule: &Rule, current: u8, palette: Palette) -> Option<u8> {
    ui.set_width(LIST_WIDTH);
    ui.spacing_mut().item_spacing.y = 2.0;
    let height = MAX_LIST_HEIGHT.min(ui.ctx().content_rect().height() / 2.0);
    let mut chosen = None;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for state in 0..=rule.top_state() {
            ui.horizontal(|ui| {
                let (place, _) = ui.allocate_exact_size(Vec2::splat(SWATCH_SIDE), Sense::hover());
                swatch(ui, place, colour(rule, state, palette));
                let name = rule.state_name(state);
                let number = RichText::new(state.to_string()).weak();
                let row =
                    Button::selectable(state == current, &*name).right_text(number).truncate();
                let row = widgets::sized(ui, ui.available_width(), row);
                if widgets::named(row, &name).clicked() {
                    chosen = Some(state);
                }
            });
        }
    });
    chosen
}

fn colour(rule: &Rule, state: u8, palette: Palette) -> Rgb {
    if rule.has_colours() {
        return Scheme::States(rule.clone()).colour(palette, Shade::alive(state));
    }
    // Under any other rule, state 0 is dead, state 1 is alive, and the rest are dying.
    let shade = if state <= 1 { Shade::alive(state) } else { Shade::dying_in(rule, state) };
    Scheme::Age.colour(palette, shade)
}

fn swatch(ui: &Ui, place: egui::Rect, colour: Rgb) {
    let rim = egui::Stroke::new(1.0, theme::MUTED);
    ui.painter().rect(place, 4, theme::colour(colour), rim, egui::StrokeKind::Inside);
}
