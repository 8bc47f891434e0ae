//! History, Super and Investigator: a two-state rule with more states for marking up a pattern.

use std::sync::Arc;

use super::{Family, LifeLike, NEIGHBOURS, Rule, birth_survival, map, wolfram};
use crate::life::Point;

/// The states of Super, of which History has the first seven. The odd ones are alive.
mod super_state {
    pub const DEAD: u8 = 0;
    pub const ALIVE: u8 = 1;
    pub const ONCE_ALIVE: u8 = 2;
    pub const MARK_ALIVE: u8 = 3;
    pub const MARK_DEAD: u8 = 4;
    /// A live cell of the start. Once it has died, it is an ordinary mark.
    pub const START: u8 = 5;
    /// Never lives, and kills the live cells beside it.
    pub const BOUNDARY: u8 = 6;
    pub const SECOND_MARK_ALIVE: u8 = 7;
    pub const SECOND_MARK_DEAD: u8 = 8;
    pub const FIRST_TRAIL_ALIVE: u8 = 9;
    pub const FIRST_TRAIL_DEAD: u8 = 10;
    pub const SECOND_TRAIL_ALIVE: u8 = 11;
    pub const SECOND_TRAIL_DEAD: u8 = 12;
    /// This and the odd states above it leave no trail. They differ only in colour.
    pub const NO_TRAIL: u8 = 13;
    /// A spark lasts one generation, and runs along a fuse when a live cell touches that.
    pub const SPARK: u8 = 14;
    pub const FUSE: u8 = 16;
    /// Each of these three labels takes over its neighbours in the next, and the third the first.
    pub const FIRST_LABEL: u8 = 18;
    pub const SECOND_LABEL: u8 = 20;
    pub const THIRD_LABEL: u8 = 22;
    /// Turns into the first label when something touches it.
    pub const HIDDEN_LABEL: u8 = 24;
}

pub use super_state::BOUNDARY;

const SUPER_COLOURS: [u32; 26] = [
    0x303030, 0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080,
    0x00bfff, 0x004080, 0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500,
    0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f,
];
const HISTORY_COLOURS: [u32; 7] =
    [0x303030, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060];
const INVESTIGATOR_COLOURS: [u32; 21] = [
    0x000000, 0x00ec5b, 0x00c0fe, 0xfe0000, 0xfefefe, 0x4b4b4b, 0xef29fe, 0x400080, 0xfee600,
    0x968000, 0x82c800, 0x007828, 0xfe8c00, 0x8c4600, 0x0000fe, 0xc0c0c0, 0x808080, 0xfe708c,
    0xae00a8, 0x00987f, 0x00493b,
];

const SUPER_NAMES: [&str; 14] = [
    "dead",
    "alive",
    "once alive",
    "marked, alive",
    "marked, dead",
    "start, alive",
    "boundary",
    "second mark, alive",
    "second mark, dead",
    "first trail, alive",
    "first trail, dead",
    "second trail, alive",
    "second trail, dead",
    "alive, leaves no trail",
];
const INVESTIGATOR_NAMES: [&str; 21] = [
    "dead",
    "alive",
    "fixed alive, kills",
    "fixed dead, kills",
    "fixed alive",
    "fixed dead",
    "blinks, alive, kills",
    "blinks, dead, kills",
    "fixed alive, gives birth",
    "fixed dead, gives birth",
    "blinks, alive",
    "blinks, dead",
    "blinks, alive, gives birth",
    "blinks, dead, gives birth",
    "fixed dead, inverts",
    "fixed alive, no births alone",
    "fixed alive, kills, no births alone",
    "alive for births",
    "alive for survival",
    "blinks, alive for births",
    "blinks, alive for survival",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Marking {
    History,
    Super,
    Investigator,
}

impl Marking {
    fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    fn colours(self) -> &'static [u32] {
        match self {
            Self::History => &HISTORY_COLOURS,
            Self::Super => &SUPER_COLOURS,
            Self::Investigator => &INVESTIGATOR_COLOURS,
        }
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Marked {
    pub(super) base: Rule,
    /// The births and survivals of `base`.
    steps: LifeLike,
    marking: Marking,
}

/// `named` reads the base rule where that is a name, as in `LifeHistory`.
pub fn read(notation: &str, named: fn(&str) -> Option<Rule>) -> Option<Result<Rule, String>> {
    let (base, marking) = split_suffix(notation)?;
    let base = match named(base) {
        Some(rule) => Ok(rule),
        None => {
            [map::read, wolfram::read, birth_survival::read].iter().find_map(|read| read(base))?
        }
    };
    Some(base.and_then(|base| with_marking(base, marking)))
}

/// Splits `LifeHistory` into `Life` and History.
fn split_suffix(notation: &str) -> Option<(&str, Marking)> {
    [Marking::History, Marking::Super, Marking::Investigator].into_iter().find_map(|marking| {
        let base_length = notation.len().checked_sub(marking.suffix().len())?;
        let (base, suffix) = notation.split_at_checked(base_length)?;
        let is_match = suffix.eq_ignore_ascii_case(marking.suffix()) && !base.is_empty();
        is_match.then_some((base, marking))
    })
}

fn with_marking(base: Rule, marking: Marking) -> Result<Rule, String> {
    let Some(steps) = base.life_like().copied().filter(|steps| steps.states() == 2) else {
        let suffix = marking.suffix();
        return Err(format!("{suffix} follows a two-state rule whose background does not flash"));
    };
    Ok(Rule(Family::Marked(Arc::new(Marked { base, steps, marking }))))
}

/// A set of states, with one bit for each.
type StateSet = u32;

const ODD_STATES: StateSet = 0xaaaa_aaaa;

const fn set<const N: usize>(states: [u8; N]) -> StateSet {
    let mut bits = 0;
    let mut index = 0;
    while index < N {
        bits |= 1 << states[index];
        index += 1;
    }
    bits
}

impl Marked {
    pub fn states(&self) -> u16 {
        self.marking.colours().len() as u16
    }

    pub fn suffix(&self) -> &'static str {
        self.marking.suffix()
    }

    /// Whether the odd states alone follow the base rule, boundaries aside.
    pub(super) fn folds(&self) -> bool {
        self.marking != Marking::Investigator
    }

    pub(super) fn colour(&self, state: u8) -> [u8; 3] {
        let packed = self.marking.colours().get(usize::from(state)).copied().unwrap_or(0);
        let [_, red, green, blue] = packed.to_be_bytes();
        [red, green, blue]
    }

    pub(super) fn state_name(&self, state: u8) -> Option<&'static str> {
        let names: &[&str] = if self.folds() { &SUPER_NAMES } else { &INVESTIGATOR_NAMES };
        names.get(usize::from(state)).copied()
    }

    #[inline]
    pub fn next(&self, at: impl Fn(Point) -> u8) -> u8 {
        let mask = self.steps.neighbourhood().mask();
        let mut near: StateSet = 0;
        for (index, offset) in NEIGHBOURS.into_iter().enumerate() {
            let is_neighbour = mask >> index & 1;
            near |= u32::from(is_neighbour) << at(offset);
        }
        // Whether the base rule gives life to a cell that is 0 or 1, if these states are alive.
        let lives = |cell: u8, alive: StateSet| {
            let arrangement = LifeLike::arrangement(|offset| alive >> at(offset) & 1 == 1);
            self.steps.next(cell, arrangement) == 1
        };
        let state = at(Point::ZERO);
        if self.folds() {
            next_under_super(state, near, lives(state % 2, ODD_STATES))
        } else {
            next_under_investigator(state, near, lives)
        }
    }
}

/// `near` is the set of the neighbours' states, and `lives` is what the base rule says of the cell.
#[inline]
fn next_under_super(state: u8, near: StateSet, lives: bool) -> u8 {
    use super_state::*;
    let is_near = |state: u8| near >> state & 1 == 1;
    let is_alive = state % 2 == 1;
    let live_neighbours = near & ODD_STATES;
    let is_touched = live_neighbours != 0 || is_near(SPARK);
    match state {
        BOUNDARY => BOUNDARY,
        SECOND_MARK_ALIVE | SECOND_MARK_DEAD | NO_TRAIL.. if is_near(BOUNDARY) => DEAD,

        // A live cell survives, or leaves its trail.
        _ if is_alive && lives && !is_near(BOUNDARY) => state,
        ALIVE => ONCE_ALIVE,
        MARK_ALIVE | START => MARK_DEAD,
        SECOND_MARK_ALIVE => SECOND_MARK_DEAD,
        FIRST_TRAIL_ALIVE => FIRST_TRAIL_DEAD,
        SECOND_TRAIL_ALIVE => SECOND_TRAIL_DEAD,
        _ if is_alive => DEAD,

        // A dead cell is born.
        MARK_DEAD if lives => MARK_ALIVE,
        SECOND_MARK_DEAD if lives => SECOND_MARK_ALIVE,
        _ if lives => offspring(live_neighbours),

        // Fuses and labels change without any birth.
        SPARK => DEAD,
        FUSE if is_touched => SPARK,
        HIDDEN_LABEL if is_touched || is_near(FIRST_LABEL) => FIRST_LABEL,
        FIRST_LABEL if is_near(THIRD_LABEL) => THIRD_LABEL,
        SECOND_LABEL if is_near(FIRST_LABEL) => FIRST_LABEL,
        THIRD_LABEL if is_near(SECOND_LABEL) => SECOND_LABEL,
        _ => state,
    }
}

/// The state of a cell that is born under Super to parents in these states.
fn offspring(parents: StateSet) -> u8 {
    use super_state::*;
    const LEAVE_TRAILS: StateSet =
        set([ALIVE, MARK_ALIVE, START, FIRST_TRAIL_ALIVE, SECOND_TRAIL_ALIVE]);
    let highest = parents.checked_ilog2().unwrap_or(0) as u8;
    let others = parents & !(1 << highest);
    match highest {
        FIRST_TRAIL_ALIVE.. if others == 0 => highest,
        NO_TRAIL.. if others == set([MARK_ALIVE]) => highest,
        FIRST_TRAIL_ALIVE | SECOND_TRAIL_ALIVE if others == set([SECOND_MARK_ALIVE]) => highest,
        _ if parents & LEAVE_TRAILS == 0 => NO_TRAIL,
        _ => ALIVE,
    }
}

/// Only states 0 and 1 follow the base rule. [`INVESTIGATOR_NAMES`] says what each other one does.
#[inline]
fn next_under_investigator(state: u8, near: StateSet, lives: impl Fn(u8, StateSet) -> bool) -> u8 {
    const COUNT_AS_ALIVE: StateSet = set([1, 2, 4, 6, 8, 10, 12, 15, 16]);
    const ALIVE_FOR_BIRTHS: StateSet = COUNT_AS_ALIVE | set([17, 19]);
    const ALIVE_FOR_SURVIVAL: StateSet = COUNT_AS_ALIVE | set([18, 20]);
    const GIVE_BIRTH: StateSet = set([8, 9, 12, 13, 14]);
    const KILL: StateSet = set([2, 3, 6, 7, 14, 16]);
    const NO_BIRTHS_ALONE: StateSet = set([15, 16]);
    let touches = |states: StateSet| near & states != 0;
    match state {
        0 if touches(GIVE_BIRTH) => 1,
        0 if touches(NO_BIRTHS_ALONE) && !touches(set([1])) => 0,
        0 => lives(0, ALIVE_FOR_BIRTHS).into(),
        1 if touches(KILL) => 0,
        1 => lives(1, ALIVE_FOR_SURVIVAL).into(),
        // The states that blink come in pairs.
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        _ => state,
    }
}
