//! The exercises of the three handouts, each a board ready to play.

use super::{Mode, Notes, Setup, Snapshot, Speed, Start};
use crate::{
    lab::{board::Board as TextbookBoard, comparison::Comparison},
    library,
    life::{Cells, Coverage, Edges, Pattern, Point, Rule, Size, Topology, WanderState, fresh_seed},
    paint::{Colouring, Palette, Style},
};

pub struct Exercise {
    pub handout: Handout,
    pub title: &'static str,
    /// What to try.
    pub advice: &'static str,
    pub style: Style,
    pub speed: Speed,
    layout: fn() -> Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handout {
    Homework,
    Lab,
    Applet,
}

impl Handout {
    pub fn label(self) -> &'static str {
        match self {
            Self::Homework => "The printed board",
            Self::Lab => "The lab",
            Self::Applet => "The applet",
        }
    }
}

const BY_AGE: Style = Style { colouring: Colouring::Age, palette: Palette::Aurora };
const BY_NEIGHBOURS: Style = Style { colouring: Colouring::Neighbours, ..BY_AGE };
const PLAIN: Style = Style { colouring: Colouring::Plain, ..BY_AGE };

const STILL_LIFE: &str = "Step a few times: nothing changes. Hover over the cells to see why each live one survives and no empty one is born. Then copy the printout and compare it with your program's.";
const OSCILLATOR: &str = "Step until the first picture comes back: that many steps is its period, which the panel confirms. Why do all five boards of the printout look alike? Copy it and compare it with your program's.";

const fn homework(title: &'static str, advice: &'static str, layout: fn() -> Start) -> Exercise {
    Exercise {
        handout: Handout::Homework,
        title,
        advice,
        style: PLAIN,
        speed: Speed::Rate(2),
        layout,
    }
}

const fn lab(
    title: &'static str,
    advice: &'static str,
    style: Style,
    rate: u32,
    layout: fn() -> Start,
) -> Exercise {
    Exercise { handout: Handout::Lab, title, advice, style, speed: Speed::Rate(rate), layout }
}

pub const EXERCISES: &[Exercise] = &[
    homework("Block", STILL_LIFE, || walled("Block", 4, 4)),
    homework("Boat", STILL_LIFE, || walled("Boat", 5, 5)),
    homework("Loaf", STILL_LIFE, || walled("Loaf", 6, 6)),
    homework("Beehive", STILL_LIFE, || walled("Beehive", 6, 5)),
    homework("Blinker", OSCILLATOR, || walled("Blinker", 5, 5)),
    homework("Beacon", OSCILLATOR, || walled("Beacon", 6, 6)),
    homework("Toad", OSCILLATOR, || walled("Toad", 6, 6)),
    homework(
        "Sample board",
        "Step four times: the glider has its shape back, one cell down and to the right. Keep going to see what the dead edge makes of it by generation 20.",
        || {
            build(
                Setup::default(),
                Some(drawn("/..o/...o/.ooo", Topology::Walled(Size::fixed(7, 6)))),
            )
        },
    ),
    Exercise {
        speed: Speed::Rate(15),
        ..homework(
            "Glider gun",
            "Note the population at generations 0, 30, 60 and so on; Time has a box to go straight to each. How many cells does the gun add each time, and where are they?",
            || build(Setup::default(), Some(named("Glider Gun"))),
        )
    },
    lab(
        "Brian's Brain",
        "Cells are off, on or dying, a third of each to begin with. An off cell with exactly two on neighbours comes on, and then always dies in two steps. Start it, and see whether anything ever stays still.",
        PLAIN,
        10,
        || {
            build(
                Setup {
                    rule: Some(Rule::BRIANS_BRAIN),
                    every_state: true,
                    ..torus_soup(50, 50, 2.0 / 3.0)
                },
                None,
            )
        },
    ),
    lab(
        "Life and its neighbours",
        "Hover over a cell to see its neighbours and its fate. Try a corner: on this board the edges wrap. Switch on the preview under Colour, predict the next generation, and step.",
        BY_NEIGHBOURS,
        2,
        || build(torus_soup(16, 12, 0.3), None),
    ),
    lab(
        "Wrapping against dead edges",
        "The same glider runs on a torus and between dead edges. At which generation do the two first differ? When is the one on the torus home again, and what has become of the other?",
        PLAIN,
        3,
        || compared(drawn(".o./..o/ooo", Topology::Torus(Size::fixed(8, 8)))),
    ),
    lab(
        "Oscillators and spaceships",
        "Above: blinker, toad, beacon, pulsar and pentadecathlon. Below: the light, middle and heavy spaceships, and a glider. Step to find each one's period and speed. To check one, choose it under Pattern: the panel says what it is.",
        BY_AGE,
        5,
        zoo,
    ),
    lab(
        "The infection puzzle",
        "Click to infect some cells, then start. A cell with two infected neighbours, out of four, catches it for good. Fill the whole board, and then do it with as few cells as you can.",
        BY_AGE,
        5,
        || build(Setup { mode: Some(Mode::Infection), ..Setup::default() }, None),
    ),
    lab(
        "Colour by age",
        "Each colour is a number of generations that a cell has stayed alive. Watch the still lifes grow old while the busy parts stay young. Then colour by Neighbours and see which counts last.",
        BY_AGE,
        15,
        || build(torus_soup(64, 48, 0.3), None),
    ),
    lab(
        "A single wanderer",
        "It moves one square a step. At a wall it waits a step and takes a random direction. Click to add more, and drag to aim them.",
        BY_AGE,
        3,
        || wanderers(&[(5, 4, EAST)]),
    ),
    lab(
        "A queue of wanderers",
        "Each may enter the square that the one ahead is leaving, so the queue moves as one. Step until the first meets the wall. What happens to those behind it?",
        BY_AGE,
        2,
        || wanderers(&[(1, 4, EAST), (2, 4, EAST), (3, 4, EAST), (4, 4, EAST)]),
    ),
    lab(
        "Two want the same square",
        "On the third step both want the middle square. One is picked at random; the other waits and takes a random direction, and a conflict is counted. Choose this exercise again to draw other lots.",
        BY_AGE,
        1,
        || wanderers(&[(2, 4, EAST), (8, 4, WEST)]),
    ),
    Exercise {
        handout: Handout::Applet,
        title: "The classic look",
        advice: "Red cells on a white grid. Choose from the Pattern list or draw your own, and start. To combine presets in one run, stamp them from the Library.",
        style: Style { colouring: Colouring::Plain, palette: Palette::Classic },
        speed: Speed::Rate(10),
        layout: || walled("Cross", 64, 48),
    },
    Exercise {
        handout: Handout::Applet,
        title: COMPUTES,
        advice: "A stream of gliders is a 1, and no stream is a 0. Run the gate and watch its output. Then reset it, switch an input off, and run it again.",
        style: BY_AGE,
        speed: Speed::Rate(60),
        layout: || build(Setup::default(), Some(named("AND gate"))),
    },
];

const COMPUTES: &str = "Life computes";
const EAST: u8 = 3;
const WEST: u8 = 7;

impl Exercise {
    pub fn start(&self) -> Start {
        let mut start = (self.layout)();
        // A gate's own note says how to work it; any other pattern's would give the answer away.
        start.notes.comments.retain(|_| self.title == COMPUTES);
        start.notes.comments.insert(0, self.advice.into());
        Start {
            notes: Notes { name: Some(self.title.into()), author: None, ..start.notes },
            ..start
        }
    }
}

/// What the homework's `grow(100, 20)` prints for a small board with dead edges.
pub fn printout(snapshot: &Snapshot) -> Option<String> {
    let Topology::Walled(size) = snapshot.topology() else { return None };
    if snapshot.rule() != Some(Rule::LIFE) || size.rect().area() > 10_000 {
        return None;
    }
    let row = |y| {
        (0..size.rect().width).map(|x| snapshot.state(Point::new(x, y)) == 1).collect::<Vec<_>>()
    };
    let mut text = Vec::new();
    TextbookBoard::new(&(0..size.rect().height).map(row).collect::<Vec<_>>())
        .ok()?
        .grow(100, 20, &mut text)
        .ok()?;
    String::from_utf8(text).ok()
}

fn build(setup: Setup, pattern: Option<Pattern>) -> Start {
    setup.build(pattern).expect("the exercises are within the limits")
}

fn named(name: &str) -> Pattern {
    library::find(name).expect("the exercises use built-in patterns").pattern.clone()
}

fn walled(name: &str, width: u32, height: u32) -> Start {
    build(Setup { size: Some(Size::fixed(width, height)), ..Setup::default() }, Some(named(name)))
}

fn drawn(picture: &str, topology: Topology) -> Pattern {
    Pattern { topology: Some(topology), ..Cells::drawn(picture).into() }
}

fn torus_soup(width: u32, height: u32, share: f64) -> Setup {
    let (size, random) = (Some(Size::fixed(width, height)), Some(Coverage::new(share)));
    Setup { size, random, edges: Some(Edges::Wrap), ..Setup::default() }
}

fn compared(pattern: Pattern) -> Start {
    let mut start = build(Setup::default(), Some(pattern));
    if let Some(Ok(both)) = start.snapshot.universe().cloned().map(Comparison::new) {
        start.snapshot = Snapshot::Comparison(Box::new(both));
    }
    start
}

fn zoo() -> Start {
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
    let place = |(name, x, y)| {
        named(name)
            .shape
            .cells()
            .map(|cells| cells.normalised().translated(Point::new(x, y)))
            .unwrap_or_default()
    };
    let cells: Cells = exhibits.map(place).iter().flat_map(Cells::iter).collect();
    build(Setup::default(), Some(cells.into()))
}

fn wanderers(placed: &[(i64, i64, u8)]) -> Start {
    let cells: Cells =
        placed.iter().map(|&(x, y, direction)| (Point::new(x, y), direction)).collect();
    let wander = Some(WanderState { random: fresh_seed(), ..WanderState::default() });
    build(
        Setup::default(),
        Some(Pattern {
            topology: Some(Topology::Walled(Size::fixed(11, 9))),
            wander,
            ..cells.into()
        }),
    )
}
