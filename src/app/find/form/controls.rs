//! The controls that change the form.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Button, Ui};
use lifelab_core::{
    find::Symmetric,
    life::{Cells, Point},
};

use super::{Cycle, DOWN_RIGHT, EXAMPLES, Form, Paint, RIGHT, SIDES, Topic, UP};
use crate::app::ui::widgets;

const GENERATIONS: RangeInclusive<u32> = 1..=12;
const MARGINS: RangeInclusive<u32> = 0..=20;
const PERIODS: RangeInclusive<u32> = 1..=30;

const PAINTS: [(Paint, &str, &str); 3] = [
    (Paint::Alive, "Alive", "Drag on the picture to mark cells that must be alive"),
    (Paint::Dead, "Dead", "Drag on the picture to mark cells that must be dead"),
    (Paint::Free, "Free", "Drag on the picture to leave cells to the search"),
];

const HEADINGS: [(Point, &str, &str); 4] = [
    (Point::ZERO, "No", "An oscillator, which stays where it is"),
    (RIGHT, "Right", "A spaceship that flies to the right"),
    (UP, "Up", "A spaceship that flies up"),
    (DOWN_RIGHT, "Diagonally", "A spaceship that flies down and to the right"),
];

impl Form {
    pub fn show(&mut self, ui: &mut Ui, paint: &mut Paint) {
        match self.topic {
            Topic::Parent => self.show_for_parent(ui),
            Topic::Stable => {
                widgets::note(ui, "Adds cells round yours, until nothing changes any more.");
                self.show_margin(ui);
                show_fewest(ui, &mut self.is_frugal);
            }
            Topic::Cycle => self.show_for_cycle(ui, paint),
            Topic::Collision => widgets::note(
                ui,
                "Crashes two gliders together in all 71 ways, and then three in half a million, \
                 until the crash leaves your pattern and nothing else.",
            ),
        }
    }

    fn show_for_parent(&mut self, ui: &mut Ui) {
        widgets::note(ui, "A pattern has one future, but it can have many pasts, or none.");
        let before = self.generations;
        widgets::row(ui, "Go back", |ui| {
            let tip = "How many generations before. Each one more is much harder";
            widgets::stepper(ui, "generations", &mut self.generations, GENERATIONS, tip);
            ui.weak(if self.generations == 1 { "generation" } else { "generations" });
        });
        if self.generations > before {
            // An earlier parent needs more room.
            self.margin = self.margin.max(self.generations + 1);
        }
        if !self.is_loose {
            self.show_margin(ui);
        }
        show_fewest(ui, &mut self.is_frugal);
        widgets::checkbox(ui, &mut self.is_loose, "Allow leftovers round it").on_hover_text(
            "Only the box round your cells has to match. If nothing comes before it even so, it is \
             a Garden of Eden",
        );
    }

    fn show_margin(&mut self, ui: &mut Ui) {
        widgets::row(ui, "Margin", |ui| {
            let tip = "How far beyond your cells a find may reach";
            widgets::stepper(ui, "margin", &mut self.margin, MARGINS, tip);
            ui.weak(if self.margin == 1 { "cell" } else { "cells" });
        });
    }

    fn show_for_cycle(&mut self, ui: &mut Ui, paint: &mut Paint) {
        widgets::row(ui, "Example", |ui| self.show_examples(ui));
        let cycle = &mut self.cycle;
        widgets::row(ui, "Size", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            widgets::stepper(ui, "width", &mut cycle.width, SIDES, "The width of the box");
            ui.weak(" × ");
            widgets::stepper(ui, "height", &mut cycle.height, SIDES, "The height of the box");
        });
        widgets::row(ui, "Period", |ui| {
            let tip = "The generations until it is back";
            widgets::stepper(ui, "period", &mut cycle.period, PERIODS, tip);
        });
        let heading = widgets::row(ui, "Moves", |ui| widgets::choice(ui, cycle.heading, &HEADINGS));
        cycle.heading = heading.unwrap_or(cycle.heading);
        if cycle.heading != Point::ZERO {
            widgets::row(ui, "By", |ui| {
                let tip = "How far it flies in one period";
                widgets::stepper(ui, "distance", &mut cycle.distance, 1..=cycle.period, tip);
                ui.weak(if cycle.distance == 1 { "cell a period" } else { "cells a period" });
            });
        }
        widgets::row(ui, "Symmetry", |ui| cycle.show_symmetries(ui));
        let chosen = widgets::row(ui, "Paint", |ui| widgets::choice(ui, *paint, &PAINTS));
        *paint = chosen.unwrap_or(*paint);
        show_fewest(ui, &mut cycle.is_frugal);
    }

    fn show_examples(&mut self, ui: &mut Ui) {
        let current = EXAMPLES.iter().find(|(_, cycle)| *cycle == self.cycle);
        let shown = current.map_or("Choose…", |(name, _)| name);
        widgets::drop_down(ui, "Example", shown, "Settings that find something in Life", |ui| {
            for (name, cycle) in EXAMPLES {
                if ui.add(Button::selectable(name == shown, name)).clicked() {
                    self.cycle = cycle;
                    self.alive = Cells::default();
                    self.dead = Cells::default();
                }
            }
        });
    }
}

impl Cycle {
    fn show_symmetries(&mut self, ui: &mut Ui) {
        let tip = "A symmetric pattern is much quicker to find";
        widgets::drop_down(ui, "Symmetry", in_words(self.symmetric), tip, |ui| {
            for symmetric in Symmetric::ALL.into_iter().filter(|it| it.keeps(self.heading)) {
                let button =
                    ui.add(Button::selectable(symmetric == self.symmetric, in_words(symmetric)));
                if button.on_hover_text(symmetric.to_string()).clicked() {
                    self.symmetric = symmetric;
                }
            }
        });
        if !self.symmetric.keeps(self.heading) {
            self.symmetric = Symmetric::None;
        }
    }
}

fn in_words(symmetric: Symmetric) -> &'static str {
    match symmetric {
        Symmetric::None => "Any",
        Symmetric::LeftRight => "Left and right",
        Symmetric::TopBottom => "Top and bottom",
        Symmetric::Diagonal => "Falling diagonal",
        Symmetric::OtherDiagonal => "Rising diagonal",
        Symmetric::HalfTurn => "Half turn",
        Symmetric::QuarterTurn => "Quarter turn",
        Symmetric::BothAxes => "Both axes",
        Symmetric::BothDiagonals => "Both diagonals",
        Symmetric::Full => "All eight ways",
    }
}

fn show_fewest(ui: &mut Ui, is_frugal: &mut bool) {
    widgets::checkbox(ui, is_frugal, "Fewest cells")
        .on_hover_text("Go on until it is proved that no find has fewer");
}
