//! History, Super and Investigator: a two-state rule with more states for marking up a pattern.

use std::sync::Arc;

use super::{Family, LifeLike, NEIGHBOURS, Rule, birth_survival, map, wolfram};
use crate::life::Point;

/// Never lives, and kills the live cells beside it.
pub const BOUNDARY: u8 = 6;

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
enum Kind {
    History,
    Super,
    Investigator,
}

impl Kind {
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
    /// What `base` steps by.
    steps: LifeLike,
    kind: Kind,
}

/// `named` reads the base rule where that is a name, as in `LifeHistory`.
pub fn read(notation: &str, named: fn(&str) -> Option<Rule>) -> Option<Result<Rule, String>> {
    let (base, kind) =
        [Kind::History, Kind::Super, Kind::Investigator].into_iter().find_map(|kind| {
            let (base, suffix) =
                notation.split_at_checked(notation.len().checked_sub(kind.suffix().len())?)?;
            (suffix.eq_ignore_ascii_case(kind.suffix()) && !base.is_empty()).then_some((base, kind))
        })?;
    let notations = [map::read, wolfram::read, birth_survival::read];
    let base = named(base).map(Ok).or_else(|| notations.iter().find_map(|read| read(base)))?;
    Some(base.and_then(|base| match base.life_like().copied() {
        Some(steps) if steps.states() == 2 => {
            Ok(Rule(Family::Marked(Arc::new(Marked { base, steps, kind }))))
        }
        _ => Err(format!(
            "{} follows a two-state rule whose background does not flash",
            kind.suffix()
        )),
    }))
}

/// The set of these states, as bits.
const fn set<const N: usize>(states: [u8; N]) -> u32 {
    let (mut bits, mut i) = (0, 0);
    while i < N {
        bits |= 1 << states[i];
        i += 1;
    }
    bits
}

const ODD: u32 = 0xaaaa_aaaa;

impl Marked {
    pub fn states(&self) -> u16 {
        self.kind.colours().len() as u16
    }

    pub fn suffix(&self) -> &'static str {
        self.kind.suffix()
    }

    /// Whether the odd states alone follow the base rule, boundaries aside.
    pub(super) fn folds(&self) -> bool {
        self.kind != Kind::Investigator
    }

    pub(super) fn colour(&self, state: u8) -> [u8; 3] {
        let [_, colour @ ..] =
            self.kind.colours().get(usize::from(state)).unwrap_or(&0).to_be_bytes();
        colour
    }

    pub(super) fn state_name(&self, state: u8) -> Option<&'static str> {
        let names: &[&str] = if self.folds() { &SUPER_NAMES } else { &INVESTIGATOR_NAMES };
        names.get(usize::from(state)).copied()
    }

    #[inline]
    pub fn next(&self, at: impl Fn(Point) -> u8) -> u8 {
        let (mask, mut near) = (self.steps.neighbourhood().mask(), 0u32);
        for (i, offset) in NEIGHBOURS.into_iter().enumerate() {
            near |= u32::from(mask >> i & 1) << at(offset);
        }
        let lives = |state: u8, alive: u32| {
            self.steps.next(state, LifeLike::arrangement(|offset| alive >> at(offset) & 1 == 1))
                == 1
        };
        match at(Point::ZERO) {
            state if self.folds() => marked(state, near, lives(state % 2, ODD)),
            state => investigated(state, near, lives),
        }
    }
}

/// Super, of which History is the first seven states. `near` is the set of the neighbours' states.
#[inline]
fn marked(state: u8, near: u32, lives: bool) -> u8 {
    let is_near = |state: u8| near >> state & 1 == 1;
    let live = near & ODD;
    match state {
        BOUNDARY => BOUNDARY,
        7 | 8 | 13.. if is_near(BOUNDARY) => 0,
        _ if state % 2 == 1 && lives && !is_near(BOUNDARY) => state,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if state % 2 == 1 => 0,
        4 | 8 if lives => state - 1,
        _ if lives => offspring(live),
        14 => 0,
        16 if live != 0 || is_near(14) => 14,
        24 if live != 0 || is_near(14) || is_near(18) => 18,
        18 if is_near(22) => 22,
        20 | 22 if is_near(state - 2) => state - 2,
        _ => state,
    }
}

/// The state of a cell that is born to parents in these states.
fn offspring(parents: u32) -> u8 {
    let highest = parents.checked_ilog2().unwrap_or(0) as u8;
    let others = parents & !(1 << highest);
    match highest {
        9.. if others == 0 => highest,
        13.. if others == set([3]) => highest,
        9 | 11 if others == set([7]) => highest,
        _ if parents & set([1, 3, 5, 9, 11]) == 0 => 13,
        _ => 1,
    }
}

#[inline]
fn investigated(state: u8, near: u32, lives: impl Fn(u8, u32) -> bool) -> u8 {
    const ALIVE: u32 = set([1, 2, 4, 6, 8, 10, 12, 15, 16]);
    match state {
        0 if near & set([8, 9, 12, 13, 14]) != 0 => 1,
        0 if near & set([15, 16]) != 0 && near & set([1]) == 0 => 0,
        0 => lives(0, ALIVE | set([17, 19])).into(),
        1 if near & set([2, 3, 6, 7, 14, 16]) != 0 => 0,
        1 => lives(1, ALIVE | set([18, 20])).into(),
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        _ => state,
    }
}
