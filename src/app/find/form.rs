//! The Find dialog's settings, and the question that they make.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Button, Ui};
use lifelab_core::{
    find::{Goal, MOST_COUNTED, Prefer, Question, Refusal, Symmetric},
    life::{Cells, Point, Rect},
};

use super::subject::Subject;
use crate::app::ui::widgets;

const GENERATIONS: RangeInclusive<u32> = 1..=12;
const MARGINS: RangeInclusive<u32> = 0..=20;
const SIDES: RangeInclusive<u32> = 2..=40;
const PERIODS: RangeInclusive<u32> = 1..=30;
/// For up to this many cells the smallest find is the most telling, and is soon proved.
const FEW_CELLS: u64 = 30;
/// How many finds are offered.
const FINDS: usize = 12;
const FINDS_IN_A_LARGE_BOX: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Parent,
    Stable,
    Cycle,
    Collision,
}

/// What a drag on the picture makes of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Alive,
    Dead,
    Free,
}

const PAINTS: [(Paint, &str, &str); 3] = [
    (Paint::Alive, "Alive", "Drag on the picture to mark cells that must be alive"),
    (Paint::Dead, "Dead", "Drag on the picture to mark cells that must be dead"),
    (Paint::Free, "Free", "Drag on the picture to leave cells to the search"),
];

const HEADINGS: [(Point, &str, &str); 4] = [
    (Point::ZERO, "No", "An oscillator, which stays where it is"),
    (Point::new(1, 0), "Right", "A spaceship that flies to the right"),
    (UP, "Up", "A spaceship that flies up"),
    (Point::new(1, 1), "Diagonally", "A spaceship that flies down and to the right"),
];
const UP: Point = Point::new(0, -1);

#[derive(Clone, PartialEq)]
pub struct Form {
    pub topic: Topic,
    generations: u32,
    margin: u32,
    is_loose: bool,
    /// Whether the fewest cells are wanted in a parent or a still life.
    is_frugal: bool,
    cycle: Cycle,
    /// The cells that have been painted alive, and dead.
    alive: Cells,
    dead: Cells,
}

#[derive(Clone, Copy, PartialEq)]
struct Cycle {
    width: u32,
    height: u32,
    period: u32,
    heading: Point,
    distance: u32,
    symmetric: Symmetric,
    is_frugal: bool,
}

impl Cycle {
    const fn still(side: u32, period: u32, symmetric: Symmetric) -> Self {
        let heading = Point::ZERO;
        Self {
            width: side,
            height: side,
            period,
            heading,
            distance: 1,
            symmetric,
            is_frugal: false,
        }
    }

    const fn ship(width: u32, height: u32, period: u32, heading: Point, distance: u32) -> Self {
        Self { width, height, heading, distance, ..Self::still(0, period, Symmetric::None) }
    }
}

/// Questions that Life answers within moments.
const EXAMPLES: [(&str, Cycle); 8] = [
    ("Symmetric still lifes", Cycle::still(11, 1, Symmetric::Full)),
    ("Period 2", Cycle::still(6, 2, Symmetric::None)),
    ("Period 3", Cycle::still(9, 3, Symmetric::None)),
    ("Pulsars", Cycle::still(17, 3, Symmetric::Full)),
    ("Pinwheels of period 4", Cycle::still(14, 4, Symmetric::QuarterTurn)),
    ("The glider", Cycle::ship(5, 5, 4, Point::new(1, 1), 1)),
    ("Ships at half the speed of light", Cycle::ship(12, 7, 4, Point::new(1, 0), 2)),
    ("Ships at a third of it", Cycle::ship(16, 6, 3, UP, 1)),
];

impl Form {
    pub fn new(topic: Topic, subject: &Subject) -> Self {
        let side =
            |length: i64| length.clamp((*SIDES.start()).into(), (*SIDES.end()).into()) as u32;
        let (_, usual) = EXAMPLES[1];
        let cycle = match subject.selection {
            Some(region) => {
                Cycle { width: side(region.width), height: side(region.height), ..usual }
            }
            None => usual,
        };
        Self {
            topic,
            generations: 1,
            margin: 3,
            is_loose: false,
            is_frugal: subject.cells.population() <= FEW_CELLS,
            cycle,
            alive: Cells::default(),
            dead: Cells::default(),
        }
    }

    pub fn question(&self, subject: &Subject) -> Result<Question, Refusal> {
        let cells = subject.cells.clone();
        let question = match self.topic {
            Topic::Parent => {
                let Self { generations, is_loose, .. } = *self;
                let region = subject.box_with(if is_loose { 0 } else { self.margin })?;
                Question::new(Goal::Parent { target: cells, generations, is_loose }, region)
            }
            Topic::Stable => Question {
                alive: cells,
                ..Question::new(Goal::Stable, subject.box_with(self.margin)?)
            },
            Topic::Cycle => self.cycle_question(subject)?,
            Topic::Collision => {
                let goal = Goal::Collision { target: cells, gliders: None };
                let question = Question::new(goal, subject.box_with(0)?);
                return Ok(Question { rule: subject.rule(), count: FINDS, ..question });
            }
        };
        let is_frugal =
            if self.topic == Topic::Cycle { self.cycle.is_frugal } else { self.is_frugal };
        let prefer = if is_frugal { Prefer::Fewest } else { Prefer::Any };
        let is_large = question.region.area() > MOST_COUNTED.into();
        let count = if is_large { FINDS_IN_A_LARGE_BOX } else { FINDS };
        Ok(subject.pose(Question { prefer, count, ..question }))
    }

    fn cycle_question(&self, subject: &Subject) -> Result<Question, Refusal> {
        let Cycle { width, height, period, heading, distance, symmetric, .. } = self.cycle;
        let corner =
            subject.selection.or(subject.cells.bounds()).map_or(Point::ZERO, Rect::top_left);
        let region = Rect::new(corner.x, corner.y, width.into(), height.into());
        if !subject.is_on_board(region) {
            return Err(Refusal("a box of this size reaches over the edge of the board".into()));
        }
        let shift = Point::new(heading.x * i64::from(distance), heading.y * i64::from(distance));
        Ok(Question {
            alive: self.alive.clipped(region),
            dead: self.dead.clipped(region),
            ..Question::new(Goal::Cycle { period, shift, symmetric }, region)
        })
    }

    pub fn paint(&mut self, cell: Point, paint: Paint) {
        let cell = Cells::from_iter([cell]);
        self.alive = self.alive.outside(&cell);
        self.dead = self.dead.outside(&cell);
        match paint {
            Paint::Alive => self.alive = self.alive.over(&cell),
            Paint::Dead => self.dead = self.dead.over(&cell),
            Paint::Free => {}
        }
    }

    /// What to try when it is proved that nothing fits.
    pub fn advice(&self) -> &'static str {
        match self.topic {
            Topic::Parent if self.is_loose => "",
            Topic::Parent => "Try a wider margin, or allow leftovers.",
            Topic::Stable => "Try a wider margin.",
            Topic::Cycle => "Try a larger box.",
            Topic::Collision => "",
        }
    }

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
            widgets::stepper(
                ui,
                "period",
                &mut cycle.period,
                PERIODS,
                "The generations until it is back",
            );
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
        *paint =
            widgets::row(ui, "Paint", |ui| widgets::choice(ui, *paint, &PAINTS)).unwrap_or(*paint);
        show_fewest(ui, &mut cycle.is_frugal);
    }

    fn show_examples(&mut self, ui: &mut Ui) {
        let current = EXAMPLES.iter().find(|(_, cycle)| *cycle == self.cycle);
        let shown = current.map_or("Choose…", |(name, _)| name);
        widgets::drop_down(ui, "Example", shown, "Settings that find something in Life", |ui| {
            for (name, cycle) in EXAMPLES {
                if ui.add(Button::selectable(name == shown, name)).clicked() {
                    *self =
                        Self { cycle, alive: Cells::default(), dead: Cells::default(), ..*self };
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
