//! The population graph.

use bevy_egui::egui::{self, RichText, Ui};
use egui_plot::{GridInput, GridMark, Line, Plot, PlotPoints};
use lifelab_core::{life::number::shortened, paint::Mark};

use crate::{app::ui::theme, play::Sample};

/// The graph is never narrower than this many generations.
const LEAST_GENERATIONS: f64 = 10.0;
/// An axis is divided into at most this many parts, which is what there is room to label.
const MOST_DIVISIONS: u8 = 4;
const MOST_LABEL_CHARACTERS: usize = 5;

/// One line of the graph.
struct Series {
    name: &'static str,
    colour: egui::Color32,
    value: fn(&Sample) -> Option<f64>,
}

pub fn show(ui: &mut Ui, samples: &[Sample], height: f32) {
    let series = [
        Series {
            name: "Population",
            colour: theme::TEXT,
            value: |sample| Some(sample.population as f64),
        },
        Series {
            name: "Births",
            colour: theme::colour(Mark::Birth.colour()),
            value: |sample| Some(sample.turnover?.births as f64),
        },
        Series {
            name: "Deaths",
            colour: theme::colour(Mark::Death.colour()),
            value: |sample| Some(sample.turnover?.deaths as f64),
        },
    ];
    let start = samples.first().map_or(0.0, |sample| sample.generation as f64);
    let plot = Plot::new("population")
        .height(height)
        .include_y(0.0)
        .include_x(start + LEAST_GENERATIONS)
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
        // The population is drawn last, so that it lies on top.
        for &Series { name, colour, value } in series.iter().rev() {
            let points: PlotPoints = samples
                .iter()
                .filter_map(|sample| Some([sample.generation as f64, value(sample)?]))
                .collect();
            plot.line(Line::new(name, points).color(colour));
        }
    });
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal(|ui| {
        for Series { name, colour, value } in series {
            let latest = samples.last().and_then(value).map_or("–".into(), axis_label);
            ui.label(RichText::new(format!("{name} {latest}")).color(colour));
            ui.add_space(6.0);
        }
    });
}

/// A few round numbers to label an axis with.
fn ticks(GridInput { bounds: (least, most), .. }: GridInput) -> Vec<GridMark> {
    let step = round_number_above((most - least) / f64::from(MOST_DIVISIONS));
    let first = (least / step).ceil() * step;
    let values = (0..=MOST_DIVISIONS).map(|index| first + f64::from(index) * step);
    // Claiming the whole range as the step keeps egui from fading the labels of a small plot.
    let step_size = most - least;
    values.filter(|&value| value <= most).map(|value| GridMark { value, step_size }).collect()
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is at least `number`.
fn round_number_above(number: f64) -> f64 {
    let number = number.max(1.0);
    let power_of_ten = 10f64.powf(number.log10().floor());
    let candidates = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * power_of_ten);
    candidates.into_iter().find(|&round| round >= number).unwrap_or(number)
}

fn axis_label(number: f64) -> String {
    // Cells and generations are never negative or fractional.
    if number < 0.0 || number.fract() != 0.0 {
        return String::new();
    }
    shortened(number as u128, MOST_LABEL_CHARACTERS)
}
