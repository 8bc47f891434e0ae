//! The population graph.

use bevy_egui::egui::{self, RichText, Ui};
use egui_plot::{GridInput, GridMark, Line, Plot, PlotPoints};

use super::{Panel, theme};
use crate::{app::scene::Mark, simulation::Sample};

type Series = (&'static str, egui::Color32, fn(&Sample) -> Option<f64>);

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    let series: [Series; 3] = [
        ("Population", theme::TEXT, |sample| Some(sample.population as f64)),
        ("Births", theme::colour(Mark::Birth.colour()), |sample| {
            Some(sample.turnover?.births as f64)
        }),
        ("Deaths", theme::colour(Mark::Death.colour()), |sample| {
            Some(sample.turnover?.deaths as f64)
        }),
    ];
    let samples = panel.grid.session().graph.samples();
    let start = samples.first().map_or(0.0, |sample| sample.generation as f64);
    let plot = Plot::new("population")
        .height(150.0)
        .include_y(0.0)
        .include_x(start + 10.0)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_crosshair(false)
        .grid_color(theme::HOVERED)
        .x_grid_spacer(ticks)
        .y_grid_spacer(ticks)
        .x_axis_formatter(|mark, _| brief(mark.value))
        .y_axis_formatter(|mark, _| brief(mark.value));
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    plot.show(ui, |plot| {
        for (name, colour, value) in series.into_iter().rev() {
            let points: PlotPoints = samples
                .iter()
                .filter_map(|sample| Some([sample.generation as f64, value(sample)?]))
                .collect();
            plot.line(Line::new(name, points).color(colour));
        }
    });
    ui.horizontal(|ui| {
        for (name, colour, value) in series {
            let latest = samples.last().and_then(value).map_or("–".into(), brief);
            ui.label(RichText::new(format!("{name} {latest}")).color(colour));
            ui.add_space(6.0);
        }
    });
}

/// Two to four round numbers, which is what a plot this small has room to label.
fn ticks(GridInput { bounds: (least, most), .. }: GridInput) -> Vec<GridMark> {
    let rough = ((most - least) / 4.0).max(1.0);
    let decade = 10f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0, 10.0]
        .map(|times| times * decade)
        .into_iter()
        .find(|&step| step >= rough)
        .unwrap_or(rough);
    // Claiming the whole range as the step keeps egui from fading the labels of a small plot.
    (0..5)
        .map(|index| GridMark {
            value: ((least / step).ceil() + f64::from(index)) * step,
            step_size: most - least,
        })
        .filter(|mark| mark.value <= most)
        .collect()
}

/// A number short enough for an axis. There are no negative or fractional cells to label.
fn brief(number: f64) -> String {
    let shortened =
        |unit: f64, suffix: &str| format!("{}{suffix}", (number / unit * 10.0).round() / 10.0);
    match number {
        _ if number < 0.0 || number.fract() != 0.0 => String::new(),
        ..1e4 => number.to_string(),
        ..1e6 => shortened(1e3, "k"),
        ..1e9 => shortened(1e6, "M"),
        _ => format!("{number:.1e}"),
    }
}
