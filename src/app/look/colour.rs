//! The colouring and its legend.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Galley, Sense, Ui, vec2};
use lifelab_core::paint::{Colouring, Scheme};

use crate::{
    app::{
        modes::Modes,
        screen::Screen,
        settings::Settings,
        ui::{arrangement::Arrangement, theme, widgets},
    },
    play::{Grid, Playback},
};

const SWATCH_HEIGHT: f32 = 18.0;
const SWATCH_GAP: f32 = 2.0;
/// The height of the whole legend, with its title under the swatches and without.
const TITLED_HEIGHT: f32 = 34.0;
const UNTITLED_HEIGHT: f32 = 16.0;
/// Fewer swatches than this do not fill the row, so that none is very wide.
const LEAST_PLACES: usize = 4;

pub fn choice(
    InMut(ui): InMut<Ui>,
    grid: Res<Grid>,
    modes: Res<Modes>,
    mut settings: ResMut<Settings>,
) {
    let offered = modes.of(&grid).colourings;
    if grid.snapshot().rule().is_some_and(|rule| rule.has_colours()) {
        widgets::row(ui, "Colour", |ui| ui.weak("By state, as the rule has them"));
        return;
    }
    // A mode shows its first colouring in place of one that it lacks.
    let chosen = offered.iter().find(|(colouring, ..)| *colouring == settings.style.colouring);
    let (current, ..) = *chosen.unwrap_or(&offered[0]);
    let picked = widgets::row(ui, "Colour", |ui| widgets::choice(ui, current, offered));
    if let Some(colouring) = picked {
        settings.style.colouring = colouring;
    }
}

pub fn legend(
    InMut(ui): InMut<Ui>,
    grid: Res<Grid>,
    playback: Res<Playback>,
    screen: Res<Screen>,
    settings: Res<Settings>,
) {
    let scheme = screen.scheme();
    let (mut title, entries) = scheme.legend_under(grid.snapshot().rule().as_ref());
    let lacks_ages = *scheme == Scheme::Plain && settings.style.colouring == Colouring::Age;
    if lacks_ages && playback.is_running() {
        title = "Ages are not counted at this speed";
    } else if lacks_ages {
        title = "Ages are unknown after a jump";
    }

    let has_title = Arrangement::of(ui.ctx()) == Arrangement::Side;
    let height = if has_title { TITLED_HEIGHT } else { UNTITLED_HEIGHT };
    let (place, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, title));

    let pitch = (place.width() + SWATCH_GAP) / entries.len().max(LEAST_PLACES) as f32;
    // With hundreds of states, the usual gap would leave no swatch.
    let gap = SWATCH_GAP.min(pitch / 4.0);
    let size = vec2(pitch - gap, height.min(SWATCH_HEIGHT));
    let shows_states = matches!(scheme, Scheme::States(_));
    for (index, (label, shade)) in entries.iter().enumerate() {
        let swatch = egui::Rect::from_min_size(place.min + vec2(pitch * index as f32, 0.0), size);
        let fill = screen.colour(*shade);
        ui.painter().rect_filled(swatch, 4, theme::colour(fill));

        let lay_out = |text: String| {
            ui.painter().layout_no_wrap(text, FontId::proportional(11.0), theme::colour(fill.ink()))
        };
        let fits = |text: &Galley| !shows_states || text.size().x + SWATCH_GAP <= swatch.width();
        // If a state's name is too long for its swatch, its number may still fit.
        let choices = [label.clone(), shade.index().to_string()].map(lay_out);
        if let Some(text) = choices.into_iter().find(|text| fits(text)) {
            ui.painter().galley(swatch.center() - text.size() / 2.0, text, theme::TEXT);
        }
        let is_pointed_at = response.hover_pos().is_some_and(|at| swatch.x_range().contains(at.x));
        if shows_states && is_pointed_at {
            title = label;
        }
    }

    if has_title {
        let font = FontId::proportional(12.0);
        ui.painter().text(place.left_bottom(), Align2::LEFT_BOTTOM, title, font, theme::MUTED);
    } else {
        response.on_hover_text(title);
    }
}
