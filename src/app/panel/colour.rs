//! The colouring, its legend, and the palette.

use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, vec2};
use clap::ValueEnum;

use super::{Panel, theme, widgets};
use crate::{
    paint::{Colouring, Palette, Scheme, Shade},
    simulation::Mode,
};

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    let mode = panel.grid.mode();
    let offered = Colouring::value_variants().iter().filter_map(|&colouring| {
        let (label, tip) = match (colouring, mode) {
            (Colouring::Age, Mode::Infection) => {
                ("Step".into(), "The step at which a cell was infected".into())
            }
            (Colouring::Age, Mode::Wander) => {
                ("Heading".into(), "The way that a wanderer faces".into())
            }
            (Colouring::Plain, _) | (_, Mode::Life | Mode::Infection) => describe(colouring),
            (_, Mode::Wander) => return None,
        };
        Some((colouring, label, tip))
    });
    let style = &mut panel.settings.style;
    let current =
        if panel.scene.scheme() == Scheme::Direction { Colouring::Age } else { style.colouring };
    if let Some(colouring) =
        widgets::row(ui, "Colour", |ui| widgets::choice(ui, current, &offered.collect::<Vec<_>>()))
    {
        style.colouring = colouring;
    }
    legend(ui, panel);

    let settings = &mut *panel.settings;
    ui.horizontal(|ui| {
        let palettes = egui::ComboBox::from_id_salt("palette")
            .selected_text(describe(settings.style.palette).0)
            .width(104.0);
        let palettes = palettes.show_ui(ui, |ui| {
            for &palette in Palette::value_variants() {
                let (label, tip) = describe(palette);
                ui.selectable_value(&mut settings.style.palette, palette, label).on_hover_text(tip);
            }
        });
        palettes.response.on_hover_text("The palette");
        ui.add_space(8.0);
        widgets::checkbox(ui, &mut settings.trails, "Trails")
            .on_hover_text("Cells leave a glow that fades");
        ui.add_space(8.0);
        ui.add_enabled_ui(mode != Mode::Wander, |ui| {
            widgets::checkbox(ui, &mut settings.preview, "Preview")
        })
        .inner
        .on_hover_text("Mark the next generation: a dot for each birth, a cross for each death");
    });
}

/// A label and a tooltip, from the name and the doc comment that `--help` shows too.
fn describe(choice: impl ValueEnum + std::fmt::Debug) -> (String, String) {
    let help =
        choice.to_possible_value().and_then(|value| value.get_help().map(ToString::to_string));
    (format!("{choice:?}"), help.unwrap_or_default())
}

fn legend(ui: &mut Ui, panel: &Panel) {
    let (scheme, palette, world) = (panel.scene.scheme(), panel.scene.palette, panel.grid.world());
    let (mut title, mut entries) = scheme.legend();
    if scheme == Scheme::Plain && panel.settings.style.colouring == Colouring::Age {
        title = "Ages are unknown after a jump";
    }
    if scheme != Scheme::Density && world.rule().is_some_and(|rule| rule.states() > 2) {
        entries.push(("dying".into(), Shade::dying(0)));
    }

    let (place, _) = ui.allocate_exact_size(vec2(ui.available_width(), 36.0), Sense::hover());
    let width = (place.width() + 2.0) / entries.len().max(4) as f32;
    for (index, (label, shade)) in entries.into_iter().enumerate() {
        let swatch = egui::Rect::from_min_size(
            place.min + vec2(width * index as f32, 0.0),
            vec2(width - 2.0, 18.0),
        );
        let fill = scheme.colour(palette, shade);
        ui.painter().rect_filled(swatch, 4, theme::colour(fill));
        ui.painter().text(
            swatch.center(),
            Align2::CENTER_CENTER,
            label,
            FontId::proportional(11.0),
            theme::colour(fill.ink()),
        );
    }
    ui.painter().text(
        place.left_bottom(),
        Align2::LEFT_BOTTOM,
        title,
        FontId::proportional(12.0),
        theme::MUTED,
    );
}
