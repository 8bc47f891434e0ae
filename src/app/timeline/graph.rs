//! The population graph.

use bevy_egui::egui::{self, RichText, Ui};
use egui_plot::{GridInput, GridMark, Line, Plot, PlotPoints};
use lifelab_core::{life::number::shortened, paint::Mark};

use crate::{app::ui::theme, play::Sample};

type Series = (&'static str, egui::Color32, fn(&Sample) -> Option<f64>);

pub fn show(ui: &mut Ui, samples: &[Sample]) {
    let series: [Series; 3] = [
        ("Population", theme::TEXT, |sample| Some(sample.population as f64)),
        ("Births", theme::colour(Mark::Birth.colour()), |sample| {
            Some(sample.turnover?.births as f64)
        }),
        ("Deaths", theme::colour(Mark::Death.colour()), |sample| {
            Some(sample.turnover?.deaths as f64)
        }),
    ];
    let start = samples.first().map_or(0.0, |sample| sample.generation as f64);
    let plot = Plot::new("population")
        .height(136.0)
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
        .x_axis_formatter(|mark, _| axis_label(mark.value))
        .y_axis_formatter(|mark, _| axis_label(mark.value));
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
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal(|ui| {
        for (name, colour, value) in series {
            let latest = samples.last().and_then(value).map_or("–".into(), axis_label);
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

/// There are no negative or fractional cells to label.
fn axis_label(number: f64) -> String {
    if number < 0.0 || number.fract() != 0.0 { String::new() } else { shortened(number as u128, 5) }
}
