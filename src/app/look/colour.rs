//! The colouring and its legend.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, vec2};
use lifelab_core::paint::{Colouring, Scheme, Shade};

use crate::{
    app::{
        modes::Modes,
        screen::Screen,
        settings::Settings,
        ui::{arrangement::Arrangement, theme, widgets},
    },
    play::{Grid, Playback},
};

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
    if let Some(colouring) = widgets::row(ui, "Colour", |ui| widgets::choice(ui, current, offered))
    {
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
    let (mut title, mut entries) = scheme.legend();
    if *scheme == Scheme::Plain && settings.style.colouring == Colouring::Age {
        title = match playback.is_running() {
            true => "Ages are not counted at this speed",
            false => "Ages are unknown after a jump",
        };
    }
    if *scheme != Scheme::Density
        && grid.snapshot().rule().is_some_and(|rule| rule.states() > 2 && !rule.has_colours())
    {
        entries.push(("dying".into(), Shade::dying(0)));
    }

    let has_title = Arrangement::of(ui.ctx()) == Arrangement::Side;
    let size = vec2(ui.available_width(), if has_title { 34.0 } else { 16.0 });
    let (place, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, title));
    let (width, painter) = ((place.width() + 2.0) / entries.len().max(4) as f32, ui.painter());
    let (gap, mut pointed) = ((width / 4.0).min(2.0), None);
    for (index, (label, shade)) in entries.into_iter().enumerate() {
        let corner = place.min + vec2(width * index as f32, 0.0);
        let swatch = egui::Rect::from_min_size(corner, vec2(width - gap, size.y.min(18.0)));
        let (fill, font) = (screen.colour(shade), FontId::proportional(11.0));
        painter.rect_filled(swatch, 4, theme::colour(fill));
        // A state's name may be too long for its swatch, and so may its number.
        let texts = [label.clone(), shade.index().to_string()]
            .map(|text| painter.layout_no_wrap(text, font.clone(), theme::colour(fill.ink())));
        let is_state = matches!(scheme, Scheme::States(_));
        if let Some(text) =
            texts.into_iter().find(|text| !is_state || text.size().x + 2.0 <= swatch.width())
        {
            painter.galley(swatch.center() - text.size() / 2.0, text, theme::TEXT);
        }
        if is_state && response.hover_pos().is_some_and(|at| swatch.x_range().contains(at.x)) {
            pointed = Some(label);
        }
    }
    let title = pointed.as_deref().unwrap_or(title);
    if has_title {
        let font = FontId::proportional(12.0);
        painter.text(place.left_bottom(), Align2::LEFT_BOTTOM, title, font, theme::MUTED);
    } else {
        response.on_hover_text(title);
    }
}
