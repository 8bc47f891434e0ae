//! The exercises, each a board ready to play.

use super::{
    BuiltIn, Document, Exercise, Label, Mode, Notes, Setup, Snapshot, Speed, Start,
    scenes::{EAST, WEST},
};
use crate::{
    lab::board::Board as TextbookBoard,
    library,
    life::{Cells, Coverage, Edges, Pattern, Point, Rule, Size, Topology, WanderState, fresh_seed},
    paint::{Colouring, Palette, Style},
};

/// The largest board that [`printout`] prints.
const MAX_PRINTED_AREA: u128 = 100 * 100;

/// One of Lifelab's own exercises.
pub struct BuiltInExercise {
    pub topic: Topic,
    pub title: &'static str,
    /// The question, or what the student should try.
    pub advice: &'static str,
    style: Style,
    speed: Speed,
    /// Whether the exercise asks for something that the window would otherwise just say.
    hides_answers: bool,
    layout: fn() -> Start,
}

/// What an exercise teaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    /// Still lifes, oscillators, spaceships and guns.
    #[default]
    Patterns,
    /// How a cell's neighbours decide its fate, and what follows from that.
    Rules,
    /// Writing Life as a program.
    Coding,
    /// Other games on a grid.
    Variants,
}

const BY_AGE: Style = Style { colouring: Colouring::Age, palette: Palette::Aurora };
const BY_NEIGHBOURS: Style = Style { colouring: Colouring::Neighbours, ..BY_AGE };
const PLAIN: Style = Style { colouring: Colouring::Plain, ..BY_AGE };

const STILL_LIFE: &str = "Step a few times: nothing changes. Hover over the cells to see why each live one survives and no empty one is born. Then copy the printout and compare it with your program's.";
const OSCILLATOR: &str = "Step until the first picture comes back: that many steps is its period. Reveal confirms it. Why do all five boards of the printout look alike? Copy it and compare it with your program's.";

/// A small board in plain colours, to be stepped by hand.
const fn study(
    title: &'static str,
    advice: &'static str,
    layout: fn() -> Start,
) -> BuiltInExercise {
    BuiltInExercise {
        topic: Topic::Patterns,
        title,
        advice,
        style: PLAIN,
        speed: Speed::Rate(2),
        hides_answers: true,
        layout,
    }
}

/// A board to run and watch.
const fn experiment(
    topic: Topic,
    title: &'static str,
    advice: &'static str,
    style: Style,
    rate: u32,
    layout: fn() -> Start,
) -> BuiltInExercise {
    BuiltInExercise {
        topic,
        title,
        advice,
        style,
        speed: Speed::Rate(rate),
        hides_answers: true,
        layout,
    }
}

pub const EXERCISES: &[BuiltInExercise] = &[
    study("Block", STILL_LIFE, || walled("Block", 4, 4)),
    study("Boat", STILL_LIFE, || walled("Boat", 5, 5)),
    study("Loaf", STILL_LIFE, || walled("Loaf", 6, 6)),
    study("Beehive", STILL_LIFE, || walled("Beehive", 6, 5)),
    study("Blinker", OSCILLATOR, || walled("Blinker", 5, 5)),
    study("Beacon", OSCILLATOR, || walled("Beacon", 6, 6)),
    study("Toad", OSCILLATOR, || walled("Toad", 6, 6)),
    BuiltInExercise {
        topic: Topic::Coding,
        ..study(
            "Sample board",
            "Step four times: the glider has its shape back, one cell down and to the right. Keep going to see what the dead edge makes of it by generation 20.",
            || drawn("/..o/...o/.ooo", Topology::Walled(Size::fixed(7, 6))),
        )
    },
    BuiltInExercise {
        speed: Speed::Rate(15),
        ..study(
            "Glider gun",
            "Note the population at generations 0, 30, 60 and so on; the Time page has a box to go straight to each. How many cells does the gun add each time, and where are they?",
            || build(Setup::default(), Some(named("Glider Gun"))),
        )
    },
    experiment(
        Topic::Variants,
        "Brian's Brain",
        "Cells are off, on or dying, a third of each to begin with. An off cell with exactly two on neighbours comes on, and then always dies in two steps. Start it, and see whether anything ever stays still.",
        PLAIN,
        10,
        brians_brain,
    ),
    experiment(
        Topic::Rules,
        "Life and its neighbours",
        "Hover over a cell to see its neighbours and its fate. Try a corner: on this board the edges wrap. Switch on the preview on the Look page, predict the next generation, and step.",
        BY_NEIGHBOURS,
        2,
        || build(torus_soup(16, 12, 0.3), None),
    ),
    experiment(
        Topic::Coding,
        "Wrapping against dead edges",
        "The same glider runs on a torus and between dead edges. At which generation do the two first differ? When is the one on the torus home again, and what has become of the other?",
        PLAIN,
        3,
        glider_with_both_edges,
    ),
    experiment(
        Topic::Patterns,
        "Oscillators and spaceships",
        "Step to find each oscillator's period, and each spaceship's period and speed. To check one, choose it under Pattern: the panel says what it is.",
        BY_AGE,
        5,
        zoo,
    ),
    experiment(
        Topic::Variants,
        "The infection puzzle",
        "Click to infect some cells, then start. A cell with two infected neighbours, out of four, catches it for good. Fill the whole board, and then do it with as few cells as you can.",
        BY_AGE,
        5,
        || build(Setup { mode: Some(Mode::Infection), ..Setup::default() }, None),
    ),
    experiment(
        Topic::Rules,
        "Colour by age",
        "Each colour is a number of generations that a cell has stayed alive. Watch the still lifes grow old while the busy parts stay young. Then colour by Neighbours and see which counts last.",
        BY_AGE,
        15,
        || build(torus_soup(64, 48, 0.3), None),
    ),
    experiment(
        Topic::Variants,
        "A single wanderer",
        "It moves one square a step. At a wall it waits a step and takes a random direction. Click to add more, and drag to aim them.",
        BY_AGE,
        3,
        || wanderers(&[(5, 4, EAST)]),
    ),
    experiment(
        Topic::Variants,
        "A queue of wanderers",
        "Each may enter the square that the one ahead is leaving, so the queue moves as one. Step until the first meets the wall. What happens to those behind it?",
        BY_AGE,
        2,
        || wanderers(&[(1, 4, EAST), (2, 4, EAST), (3, 4, EAST), (4, 4, EAST)]),
    ),
    experiment(
        Topic::Variants,
        "Two want the same square",
        "On the third step both want the middle square. One is picked at random; the other waits and takes a random direction, and a conflict is counted. Choose this exercise again to draw other lots.",
        BY_AGE,
        1,
        || wanderers(&[(2, 4, EAST), (8, 4, WEST)]),
    ),
    BuiltInExercise {
        topic: Topic::Rules,
        title: CLASSIC,
        advice: "Red cells on a white grid. Choose from the Pattern list or draw your own, and start. To combine presets in one run, stamp them from the Library.",
        style: Style { colouring: Colouring::Plain, palette: Palette::Classic },
        speed: Speed::Rate(10),
        hides_answers: false,
        layout: || walled("Cross", 64, 48),
    },
    BuiltInExercise {
        topic: Topic::Rules,
        title: "Life computes",
        advice: "A stream of gliders is a 1, and no stream is a 0. Run the gate and watch its output. Then click an input to switch it off, and run it again.",
        style: BY_AGE,
        speed: Speed::Rate(60),
        hides_answers: false,
        layout: || build(Setup::default(), Some(named("AND gate"))),
    },
];

const CLASSIC: &str = "The classic look";

impl BuiltInExercise {
    /// A title that fits on a button of half the panel's width.
    pub fn short_title(&self) -> &'static str {
        match self.title {
            "Life and its neighbours" => "Neighbours",
            "Wrapping against dead edges" => "Two kinds of edges",
            "Oscillators and spaceships" => "A zoo",
            "A queue of wanderers" => "A queue",
            "Two want the same square" => "A conflict",
            title => title,
        }
    }

    pub fn document(&self) -> Document {
        Document { built_in: Some(BuiltIn::Exercise(self.title.into())), ..self.start().into() }
    }

    pub fn start(&self) -> Start {
        let mut start = (self.layout)();
        let Self { title, advice, style, speed, hides_answers, .. } = *self;
        let outlasts_presets = title == CLASSIC;
        let exercise =
            Exercise { speed, style, hides_answers, outlasts_presets, ..Exercise::default() };
        // The pattern's own comments would give the answer away.
        start.notes = Notes {
            name: Some(title.into()),
            author: None,
            comments: vec![advice.into()],
            exercise: Some(exercise),
            labels: start.notes.labels,
            ..Notes::default()
        };
        start
    }
}

/// The exercise with this title, whatever its case, spaces and punctuation.
pub fn find(title: &str) -> Result<&'static BuiltInExercise, String> {
    let key = |title: &str| title.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let found = EXERCISES.iter().find(|exercise| key(exercise.title) == key(title));
    found.ok_or_else(|| format!("there is no exercise named {:?}", format!("{title:.80}")))
}

/// What the homework's `grow(100, 20)` prints. `None` unless it is a small Life board with dead edges.
pub fn printout(snapshot: &Snapshot) -> Option<String> {
    let Topology::Walled(size) = snapshot.topology() else { return None };
    let board = size.rect();
    if snapshot.rule() != Some(Rule::LIFE) || board.area() > MAX_PRINTED_AREA {
        return None;
    }
    let row = |y| (0..board.width).map(|x| snapshot.state(Point::new(x, y)) == 1).collect();
    let rows: Vec<Vec<bool>> = (0..board.height).map(row).collect();

    let mut text = Vec::new();
    TextbookBoard::new(&rows).ok()?.grow(100, 20, &mut text).ok()?;
    String::from_utf8(text).ok()
}

fn build(setup: Setup, pattern: Option<Pattern>) -> Start {
    setup.build(pattern).expect("the exercises are within the limits")
}

fn named(name: &str) -> Pattern {
    library::find(name).expect("the exercises use built-in patterns").pattern.clone()
}

/// A library pattern in the middle of a board with dead edges.
fn walled(name: &str, width: u32, height: u32) -> Start {
    build(Setup { size: Some(Size::fixed(width, height)), ..Setup::default() }, Some(named(name)))
}

fn drawn(picture: &str, topology: Topology) -> Start {
    let pattern = Pattern { topology: Some(topology), ..Cells::drawn(picture).into() };
    build(Setup::default(), Some(pattern))
}

fn torus_soup(width: u32, height: u32, share: f64) -> Setup {
    Setup {
        size: Some(Size::fixed(width, height)),
        random: Some(Coverage::new(share)),
        edges: Some(Edges::Wrap),
        ..Setup::default()
    }
}

/// A soup with a third of its cells in each of the three states.
fn brians_brain() -> Start {
    let soup = torus_soup(50, 50, 2.0 / 3.0);
    build(Setup { rule: Some(Rule::BRIANS_BRAIN), every_state: true, ..soup }, None)
}

fn glider_with_both_edges() -> Start {
    let mut start = drawn(".o./..o/ooo", Topology::Torus(Size::fixed(8, 8)));
    start.compare_edges().expect("the board is small enough to compare");
    start
}

/// The well-known oscillators and spaceships, each under its name, placed so that none ever collide.
fn zoo() -> Start {
    /// The rows between a label and its pattern.
    const LABEL_RISE: i64 = 4;
    let exhibits = [
        ("Blinker", 0, 6),
        ("Toad", 8, 6),
        ("Beacon", 17, 5),
        ("Pulsar", 27, 0),
        ("Pentadecathlon", 48, 5),
        ("Lightweight spaceship", 8, 22),
        ("Middleweight spaceship", 20, 22),
        ("Heavyweight spaceship", 33, 22),
        ("Glider", 52, 28),
    ];
    let mut all_cells = Cells::default();
    let mut labels = Vec::new();
    for (name, x, y) in exhibits {
        let pattern = named(name);
        let cells = pattern.shape.cells().expect("these patterns are small").normalised();
        all_cells = all_cells.over(&cells.translated(Point::new(x, y)));

        let width = cells.bounds().map_or(0, |bounds| bounds.width);
        let at = Point::new(x + width / 2, y - LABEL_RISE);
        labels.push(Label { at, text: name.replace(" spaceship", ""), is_switch: false });
    }
    let mut start = build(Setup::default(), Some(all_cells.into()));
    start.notes.labels = labels;
    start
}

/// Wanderers on a small board, each given as x, y and direction.
fn wanderers(placed: &[(i64, i64, u8)]) -> Start {
    let cells: Cells =
        placed.iter().map(|&(x, y, direction)| (Point::new(x, y), direction)).collect();
    let pattern = Pattern {
        topology: Some(Topology::Walled(Size::fixed(11, 9))),
        wander: Some(WanderState { random: fresh_seed(), ..WanderState::default() }),
        ..cells.into()
    };
    build(Setup::default(), Some(pattern))
}
