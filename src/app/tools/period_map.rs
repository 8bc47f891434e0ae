//! Colours each cell of a selected oscillator by its own period.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, RichText, Sense, Ui, Vec2};
use lifelab_core::{
    library::Identity,
    life::{identify::CellPeriods, number::counted},
    paint::Palette,
};

use crate::{
    app::{
        exercises::active::ActiveExercise,
        screen::Screen,
        ui::{AddUi, Panel, Slot, pen::Pen, theme, widgets},
    },
    play::Forecast,
};

const SWATCH_SIDE: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PeriodMap>().add_ui(Slot::OnCells, draw);
}

#[derive(Resource, Default)]
pub struct PeriodMap {
    is_on: bool,
}

impl PeriodMap {
    /// The switch for the map, and what its colours mean. Only an oscillator has them.
    pub fn show_key(&mut self, ui: &mut Ui, identity: &Identity) {
        let Some(periods) = periods_of(identity) else { return };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            widgets::checkbox(ui, &mut self.is_on, "Cell periods")
                .on_hover_text("Colour each cell by how often it repeats");
            if !self.is_on {
                return;
            }
            for (&period, cells) in &periods.0 {
                ui.add_space(6.0);
                let (place, _) = ui.allocate_exact_size(Vec2::splat(SWATCH_SIDE), Sense::hover());
                ui.painter().rect_filled(place, 2, colour(period, periods));
                let count = counted(cells.population(), "cell");
                ui.label(RichText::new(format!("p{period}: {count}")).small());
            }
        });
    }
}

fn periods_of(identity: &Identity) -> Option<&CellPeriods> {
    identity.profile.as_ref()?.cell_periods.as_ref()
}

/// Cells that never change are grey. The other periods share the palette, the longest first.
fn colour(period: u64, periods: &CellPeriods) -> Color32 {
    if period == 1 {
        return Color32::GRAY;
    }
    let longer = periods.0.range(period + 1..).count();
    let changing = periods.0.range(2..).count();
    theme::colour(Palette::Aurora.ramp(longer as f32 / (changing - 1).max(1) as f32))
}

fn draw(
    InMut(root): InMut<Ui>,
    panel: Panel,
    map: Res<PeriodMap>,
    forecast: Res<Forecast>,
    screen: Res<Screen>,
    exercise: Res<ActiveExercise>,
) {
    if !map.is_on || exercise.hides_answers() {
        return;
    }
    let Some(selection) = panel.editor.selection() else { return };
    let identity = forecast.selected().and_then(|selected| selected.identity.as_ref());
    let Some(periods) = identity.and_then(periods_of) else { return };
    let pen = Pen::new(root, &panel.view, screen.palette);
    for (&period, cells) in &periods.0 {
        pen.fill_moved(cells, selection.top_left(), colour(period, periods));
    }
}
