//! The list of a rule's states, from which the pencil's is chosen.

use bevy_egui::egui::{self, Button, RichText, Sense, Ui, vec2};
use lifelab_core::{
    life::Rule,
    model::Snapshot,
    paint::{Palette, Rgb, Scheme, Shade},
};

use crate::app::{
    input::PencilState,
    ui::{theme, widgets},
};

const LIST_HEIGHT: f32 = 380.0;

/// A button in the pencil's colour, under rules with more than two states. Says if one was chosen.
pub fn picker(ui: &mut Ui, pencil: &mut PencilState, board: &Snapshot, palette: Palette) -> bool {
    let Some(rule) = board.rule().filter(|rule| rule.states() > 2) else { return false };
    let current = pencil.on(board);
    let button =
        widgets::named(widgets::sized(ui, widgets::height(ui), Button::new("")), "State to draw");
    swatch(ui, button.rect.shrink(0.24 * button.rect.height()), colour(&rule, current, palette));
    let button = button.on_hover_text(format!(
        "The pencil draws: {}. Click for another state",
        rule.state_name(current)
    ));

    let mut chosen = None;
    egui::Popup::menu(&button).show(|ui| {
        ui.set_width(250.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let height = LIST_HEIGHT.min(ui.ctx().content_rect().height() / 2.0);
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                for state in 0..=rule.top_state() {
                    ui.horizontal(|ui| {
                        let (place, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
                        swatch(ui, place, colour(&rule, state, palette));
                        let name = rule.state_name(state);
                        let row = Button::selectable(state == current, &*name)
                            .right_text(RichText::new(state.to_string()).weak());
                        if widgets::named(
                            widgets::sized(ui, ui.available_width(), row.truncate()),
                            &name,
                        )
                        .clicked()
                        {
                            chosen = Some(state);
                        }
                    });
                }
            },
        );
    });
    chosen.map(|state| pencil.0 = Some((rule, state))).is_some()
}

fn colour(rule: &Rule, state: u8, palette: Palette) -> Rgb {
    match state {
        _ if rule.has_colours() => {
            Scheme::States(rule.clone()).colour(palette, Shade::alive(state))
        }
        0 | 1 => Scheme::Age.colour(palette, Shade::alive(state)),
        _ => Scheme::Age.colour(palette, Shade::dying_in(rule, state)),
    }
}

fn swatch(ui: &Ui, place: egui::Rect, colour: Rgb) {
    ui.painter().rect(
        place,
        4,
        theme::colour(colour),
        (1.0, theme::MUTED),
        egui::StrokeKind::Inside,
    );
}
