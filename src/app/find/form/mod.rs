//! The Find dialog's settings, and the question that they make.

mod controls;

use std::ops::RangeInclusive;

use lifelab_core::{
    find::{Goal, MOST_COUNTED, Prefer, Question, Refusal, Symmetric},
    life::{Cells, Point, Rect},
};

use super::subject::Subject;

/// The least and the most that a box's width and height can be.
const SIDES: RangeInclusive<u32> = 2..=40;
/// For up to this many cells the smallest find is the most telling, and is soon proved.
const FEW_CELLS: u64 = 30;
/// How many finds are offered.
const FINDS: usize = 12;
const FINDS_IN_A_LARGE_BOX: usize = 3;
const UP: Point = Point::new(0, -1);
const RIGHT: Point = Point::new(1, 0);
const DOWN_RIGHT: Point = Point::new(1, 1);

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

#[derive(Clone, PartialEq)]
pub struct Form {
    pub topic: Topic,
    generations: u32,
    margin: u32,
    /// Whether a parent may leave other cells round the pattern.
    is_loose: bool,
    /// Whether the fewest cells are wanted in a parent or a still life.
    is_frugal: bool,
    cycle: Cycle,
    /// The cells that have been painted alive, and dead.
    alive: Cells,
    dead: Cells,
}

/// The settings for an oscillator or a spaceship.
#[derive(Clone, Copy, PartialEq)]
struct Cycle {
    width: u32,
    height: u32,
    period: u32,
    /// One step of the way that it flies. It is zero for an oscillator.
    heading: Point,
    distance: u32,
    symmetric: Symmetric,
    is_frugal: bool,
}

impl Cycle {
    const fn still(side: u32, period: u32, symmetric: Symmetric) -> Self {
        Self {
            width: side,
            height: side,
            period,
            heading: Point::ZERO,
            distance: 1,
            symmetric,
            is_frugal: false,
        }
    }

    const fn ship(width: u32, height: u32, period: u32, heading: Point, distance: u32) -> Self {
        Self { width, height, heading, distance, ..Self::still(0, period, Symmetric::None) }
    }
}

/// What the form asks for until the user changes it.
const FIRST_CYCLE: Cycle = Cycle::still(6, 2, Symmetric::None);

/// Questions that Life answers within moments.
const EXAMPLES: [(&str, Cycle); 8] = [
    ("Symmetric still lifes", Cycle::still(11, 1, Symmetric::Full)),
    ("Period 2", FIRST_CYCLE),
    ("Period 3", Cycle::still(9, 3, Symmetric::None)),
    ("Pulsars", Cycle::still(17, 3, Symmetric::Full)),
    ("Pinwheels of period 4", Cycle::still(14, 4, Symmetric::QuarterTurn)),
    ("The glider", Cycle::ship(5, 5, 4, DOWN_RIGHT, 1)),
    ("Ships at half the speed of light", Cycle::ship(12, 7, 4, RIGHT, 2)),
    ("Ships at a third of it", Cycle::ship(16, 6, 3, UP, 1)),
];

impl Form {
    pub fn new(topic: Topic, subject: &Subject) -> Self {
        let mut cycle = FIRST_CYCLE;
        if let Some(selection) = subject.selection {
            let shortest = i64::from(*SIDES.start());
            let longest = i64::from(*SIDES.end());
            cycle.width = selection.width.clamp(shortest, longest) as u32;
            cycle.height = selection.height.clamp(shortest, longest) as u32;
        }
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
                return Ok(Question { rule: subject.rule.clone(), count: FINDS, ..question });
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
}
