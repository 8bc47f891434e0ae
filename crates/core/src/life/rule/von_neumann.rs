//! John von Neumann's rule of 29 states, and its extensions by Renato Nobili and Tim Hutton.
//!
//! | States   | Meaning                                                          |
//! |----------|------------------------------------------------------------------|
//! | 1 to 8   | under construction                                               |
//! | 9 to 24  | arrows in fours (east, north, west, south): see [`Arrow`]        |
//! | 25 to 28 | junctions: plus 1 if primed, plus 2 if firing                    |
//! | 29 to 31 | crossings: 28, plus 1 if firing across, plus 2 if up and down    |

use super::{Family, Rule};
use crate::life::Point;

/// East, north, west and south. A direction or a side is an index into this.
const DIRECTIONS: [Point; 4] =
    [Point::new(1, 0), Point::new(0, -1), Point::new(-1, 0), Point::new(0, 1)];
/// The first state of each kind of arrow. Adding a direction gives the others.
const ORDINARY: u8 = 9;
const SPECIAL: u8 = 17;
/// What exciting an arrow adds to its state.
const EXCITED: u8 = 4;
const JUNCTION: u8 = 25;
const PRIMED: u8 = JUNCTION + 1;
const FIRING: u8 = JUNCTION + 2;
const PRIMED_AND_FIRING: u8 = JUNCTION + 3;
/// The crossings are the states above this one.
const CROSSING: u8 = 28;
const CROSSING_ACROSS: u8 = CROSSING + 1;
const CROSSING_BOTH_WAYS: u8 = CROSSING + 3;
/// What each state under construction becomes without a pulse, and with one.
const CONSTRUCTION: [[u8; 2]; 9] =
    [[0, 1], [2, 3], [4, 5], [6, 7], [8, 11], [12, 17], [18, 19], [20, 25], [9, 10]];
/// What each of them becomes under Hutton's rule when no excited arrow points at it.
const HUTTONS_WITHOUT_A_PULSE: [u8; 9] = [0, 2, 4, 6, 8, 7, 17, 15, 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VonNeumann {
    Original,
    Nobili,
    Hutton,
}

pub fn read(name: &str) -> Option<Rule> {
    let rule = match &*name.to_ascii_lowercase() {
        "jvn29" | "jvn-29" => VonNeumann::Original,
        "nobili32" | "jvn-32" => VonNeumann::Nobili,
        "hutton32" | "modjvn-32" => VonNeumann::Hutton,
        _ => return None,
    };
    Some(Rule(Family::VonNeumann(rule)))
}

#[derive(Clone, Copy)]
struct Arrow {
    is_special: bool,
    is_excited: bool,
    direction: u8,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        let bits = state.checked_sub(ORDINARY).filter(|&bits| bits < 16)?;
        Some(Self { is_special: bits & 8 != 0, is_excited: bits & 4 != 0, direction: bits & 3 })
    }
}

/// What is round a cell, as sets of the sides on which it lies.
#[derive(Clone, Copy, Default)]
struct Sides {
    /// Arrows that point at the cell.
    inputs: u8,
    /// Arrows that point any other way.
    outputs: u8,
    special: u8,
    excited: u8,
    /// Junctions and crossings that fire towards the cell.
    firing: u8,
}

/// East and west, and north and south, as sets of sides.
const ACROSS: u8 = 0b0101;
const UPRIGHT: u8 = 0b1010;

impl Sides {
    #[inline]
    fn of(near: [u8; 4]) -> Self {
        let mut sides = Self::default();
        for (side, state) in (0..).zip(near) {
            let bit = |is_set: bool| u8::from(is_set) << side;
            if let Some(arrow) = Arrow::of(state) {
                let opposite_side = side ^ 2;
                sides.inputs |= bit(arrow.direction == opposite_side);
                sides.outputs |= bit(arrow.direction != opposite_side);
                sides.special |= bit(arrow.is_special);
                sides.excited |= bit(arrow.is_excited);
            }
            let fires_all_round = matches!(state, FIRING | PRIMED_AND_FIRING | CROSSING_BOTH_WAYS);
            let fires_along_this_axis = state == CROSSING_ACROSS + side % 2;
            sides.firing |= bit(fires_all_round || fires_along_this_axis);
        }
        sides
    }

    fn ordinary_inputs(self) -> u8 {
        self.inputs & !self.special
    }

    fn ordinary_pulses(self) -> u8 {
        self.ordinary_inputs() & self.excited
    }

    fn special_pulses(self) -> u8 {
        self.inputs & self.special & self.excited
    }

    /// Whether ordinary arrows point at the cell, and all of them are excited.
    fn is_fed(self) -> bool {
        self.ordinary_inputs() != 0 && self.ordinary_inputs() == self.ordinary_pulses()
    }

    /// The state of a crossing that passes on these pulses.
    fn crossed(self) -> u8 {
        let along = |axis: u8| u8::from(self.ordinary_pulses() & axis != 0);
        match along(ACROSS) + 2 * along(UPRIGHT) {
            0 => JUNCTION,
            axes => CROSSING + axes,
        }
    }
}

impl VonNeumann {
    pub fn name(self) -> &'static str {
        match self {
            Self::Original => "JvN29",
            Self::Nobili => "Nobili32",
            Self::Hutton => "Hutton32",
        }
    }

    pub fn states(self) -> u16 {
        if self == Self::Original { 29 } else { 32 }
    }

    #[inline]
    pub fn next(self, at: impl Fn(Point) -> u8) -> u8 {
        let state = at(Point::ZERO);
        let near = DIRECTIONS.map(&at);
        let sides = Sides::of(near);
        match Arrow::of(state) {
            Some(arrow) => self.arrow(arrow, near[usize::from(arrow.direction)], sides),
            None if state >= JUNCTION => self.junction(state, sides),
            None if self == Self::Hutton => huttons_construction(state, near, sides),
            None => {
                let has_pulse = sides.inputs & sides.excited != 0;
                CONSTRUCTION[usize::from(state)][usize::from(has_pulse)]
            }
        }
    }

    /// The next state of an arrow that points at a cell in the state `target`.
    fn arrow(self, arrow: Arrow, target: u8, sides: Sides) -> u8 {
        let Arrow { is_special, is_excited, direction } = arrow;
        let ordinary = sides.ordinary_pulses();
        let special = sides.special_pulses();
        // Pulses of its own kind excite an arrow, and those of the other kind destroy it.
        let (own, other) = if is_special { (special, ordinary) } else { (ordinary, special) };
        // An arrow hears nothing from the side that it points at.
        let behind = !(1 << direction);
        let is_driven = (own | sides.firing) & behind != 0;
        let quiet = if is_special { SPECIAL } else { ORDINARY } + direction;
        // Under Hutton's rule, the tip of an arm also responds to the cell that it is building.
        if self == Self::Hutton && is_special && is_excited {
            match (target, ordinary != 0) {
                (0, _) => return if own & behind != 0 { quiet + EXCITED } else { quiet },
                (1..=4, false) if sides.ordinary_inputs() != 0 => return quiet + EXCITED,
                (1..=4, true) => return ORDINARY + EXCITED + direction,
                (5..=8, false) if sides.ordinary_inputs() != 0 => return ORDINARY + direction,
                _ => {}
            }
        } else if self == Self::Hutton && !is_special && other == 0 {
            match (is_driven, is_excited, target) {
                (true, _, 8 | 17..=20) | (true, true, 4) | (true, false, 5) | (false, true, 7) => {
                    return 0;
                }
                (true, true, 7) => return 1,
                (false, true, ..=3) => return SPECIAL + EXCITED + direction,
                _ => {}
            }
        }
        if other != 0 { 0 } else { quiet + EXCITED * u8::from(is_driven) }
    }

    fn junction(self, state: u8, sides: Sides) -> u8 {
        let on_each_axis = |set: u8| set & ACROSS != 0 && set & UPRIGHT != 0;
        let crosses = match self {
            Self::Original => false,
            Self::Nobili => on_each_axis(sides.ordinary_inputs()) && on_each_axis(sides.outputs),
            Self::Hutton => {
                let counts = [sides.inputs, sides.outputs].map(u8::count_ones);
                state > CROSSING || (state == JUNCTION && counts == [2, 2])
            }
        };
        let state = if state > CROSSING { JUNCTION } else { state };
        if sides.special_pulses() != 0 {
            return 0;
        }
        if crosses {
            return sides.crossed();
        }
        let is_memory = self == Self::Nobili && !sides.is_fed() && sides.outputs == 0;
        if is_memory {
            return state;
        }
        let was_primed = matches!(state, PRIMED | PRIMED_AND_FIRING);
        JUNCTION + u8::from(sides.is_fed()) + 2 * u8::from(was_primed)
    }

    /// Red to yellow under construction; blue and green for ordinary arrows, quiet and excited; red
    /// and purple for special ones. Each direction has its own shade.
    pub(super) fn colour(state: u8) -> [u8; 3] {
        match (state, Arrow::of(state)) {
            (..=8, _) => [255, 32 + 27 * state, 0],
            (_, Some(Arrow { is_special: false, is_excited: false, direction })) => {
                [70 + 12 * direction, 100 + 12 * direction, 255]
            }
            (_, Some(Arrow { is_special: false, direction, .. })) => [40 + 20 * direction, 250, 70],
            (_, Some(Arrow { is_excited: false, direction, .. })) => {
                [255, 60 + 14 * direction, 60 + 14 * direction]
            }
            (_, Some(Arrow { direction, .. })) => [185 + 10 * direction, 80, 255],
            (JUNCTION, _) => [0, 170, 100],
            (PRIMED, _) => [255, 140, 60],
            (FIRING, _) => [255, 255, 130],
            (PRIMED_AND_FIRING, _) => [40, 215, 215],
            _ => [30, 150, 100 + 30 * (state - CROSSING).min(3)],
        }
    }

    pub(super) fn state_name(state: u8) -> String {
        const JUNCTIONS: [&str; 7] = [
            "junction",
            "junction, primed",
            "junction, firing",
            "junction, primed and firing",
            "crossing, firing across",
            "crossing, firing up and down",
            "crossing, firing both ways",
        ];
        match (state, Arrow::of(state)) {
            (0, _) => "empty".into(),
            (..=8, _) => format!("under construction, stage {state}"),
            (_, Some(Arrow { is_special, is_excited, direction })) => format!(
                "{} arrow {}{}",
                if is_special { "special" } else { "ordinary" },
                ["east", "north", "west", "south"][usize::from(direction)],
                if is_excited { ", excited" } else { "" },
            ),
            _ => JUNCTIONS[usize::from(state - JUNCTION).min(JUNCTIONS.len() - 1)].into(),
        }
    }
}

/// Hutton's cells are built facing relative to the arrow that builds them.
fn huttons_construction(state: u8, near: [u8; 4], sides: Sides) -> u8 {
    let pulses = sides.inputs & sides.excited;
    // The first pulse counts, looking west, south, east and north.
    let Some(side) = [2, 3, 0, 1].into_iter().find(|side| pulses >> side & 1 == 1) else {
        return HUTTONS_WITHOUT_A_PULSE[usize::from(state)];
    };
    let builders_direction = side + 2;
    let turned = |kind: u8, turns: u8| kind + (builders_direction + turns) % 4;
    // The outcome of a special pulse, and that of an ordinary one.
    let outcomes = match state {
        0 => [turned(ORDINARY, 0), 1],
        1..=3 => CONSTRUCTION[usize::from(state)],
        4 => [8, turned(ORDINARY, 2)],
        5 => [turned(ORDINARY, 3), near[usize::from(side)] + EXCITED],
        6 => [turned(SPECIAL, 1), turned(SPECIAL, 2)],
        7 => [turned(SPECIAL, 3), JUNCTION],
        _ => [turned(ORDINARY, 0), turned(ORDINARY, 1)],
    };
    outcomes[usize::from(sides.ordinary_pulses() != 0)]
}
