//! Rules: what becomes of a cell, given the cells round it.
//!
//! Each family has a module, and if it has a notation, a line in `notation::FAMILIES`. Empty space
//! stays empty under every [`Rule`]: where it would not (B0), cells are held as their differences
//! from the [`Background`].

mod background;
mod birth_survival;
mod hensel;
mod larger;
mod life_like;
mod map;
mod marked;
mod named;
mod notation;
mod sent;
mod table;
#[cfg(test)]
mod tests;
mod von_neumann;
mod wolfram;

use std::{borrow::Cow, sync::Arc};

use super::Point;

pub use background::Background;
pub use larger::Larger;
pub use life_like::{LifeLike, NEIGHBOURS, Neighbourhood};
pub use marked::Marked;
pub use named::NAMED_RULES;
pub use notation::RuleError;
pub use table::{Diagram, Icons, Table};
pub use von_neumann::VonNeumann;

/// Any rule that Lifelab runs. A clone is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule(Family);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    LifeLike(LifeLike),
    Inverting(Arc<Inverting>),
    Larger(Arc<Larger>),
    Marked(Arc<Marked>),
    Table(Arc<Table>),
    VonNeumann(VonNeumann),
}

/// A Life-like rule with birth on no neighbours.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Inverting {
    written: LifeLike,
    /// The rules that the differences from the background follow, from even and from odd generations.
    steps: [LifeLike; 2],
}

impl Inverting {
    fn step_from(&self, generation: u64) -> &LifeLike {
        &self.steps[(generation % 2) as usize]
    }
}

impl From<LifeLike> for Rule {
    fn from(rule: LifeLike) -> Self {
        let empty_space_is_born = rule.next(0, 0) == 1;
        let full_space_survives = rule.next(1, u8::MAX) == 1;
        let background = Background::of(empty_space_is_born, full_space_survives);
        if background == Background::Dead {
            return Self(Family::LifeLike(rule));
        }
        let steps =
            [0, 1].map(|now| rule.against(background.is_alive(now), background.is_alive(now + 1)));
        Self(Family::Inverting(Arc::new(Inverting { written: rule, steps })))
    }
}

impl Rule {
    /// The one mark that changes how a pattern runs.
    pub const BOUNDARY: u8 = marked::BOUNDARY;
    pub const LIFE: Self = Self(Family::LifeLike(LifeLike::LIFE));
    /// `B2/S/3`.
    pub const BRIANS_BRAIN: Self =
        Self(Family::LifeLike(LifeLike::totalistic(0b100, 0, 3, Neighbourhood::Moore)));
    /// `B234/S01234V`.
    pub const INFECTION: Self = Self(Family::LifeLike(LifeLike::totalistic(
        0b11100,
        0b11111,
        2,
        Neighbourhood::VonNeumann,
    )));

    pub fn family(&self) -> &Family {
        &self.0
    }

    /// The one Life-like rule that the cells follow in every generation, if there is one.
    pub fn life_like(&self) -> Option<&LifeLike> {
        if self.alternates() { None } else { self.life_like_at(0) }
    }

    /// The Life-like rule that the cells follow from this generation to the next.
    pub fn life_like_at(&self, generation: u64) -> Option<&LifeLike> {
        match &self.0 {
            Family::LifeLike(rule) => Some(rule),
            Family::Inverting(rules) => Some(rules.step_from(generation)),
            _ => None,
        }
    }

    /// The births and survivals of a Life-like rule as it is written, B0 included.
    pub fn as_written(&self) -> Option<&LifeLike> {
        match &self.0 {
            Family::LifeLike(rule) => Some(rule),
            Family::Inverting(rules) => Some(&rules.written),
            _ => None,
        }
    }

    /// The number of states, from 2 to 256.
    pub fn states(&self) -> u16 {
        match &self.0 {
            Family::LifeLike(rule) => rule.states(),
            Family::Inverting(_) => 2,
            Family::Larger(rule) => rule.states,
            Family::Marked(rule) => rule.states(),
            Family::Table(table) => table.states(),
            Family::VonNeumann(rule) => rule.states(),
        }
    }

    pub fn top_state(&self) -> u8 {
        (self.states() - 1) as u8
    }

    /// How far a cell sees.
    pub fn range(&self) -> i64 {
        if let Family::Larger(rule) = &self.0 { rule.range } else { 1 }
    }

    /// Whether odd and even generations follow different rules.
    pub fn alternates(&self) -> bool {
        match &self.0 {
            Family::Inverting(rules) => rules.steps[0] != rules.steps[1],
            Family::Larger(rule) => rule.background == Background::Flashing,
            _ => false,
        }
    }

    /// Whether cells that come back after `period` generations, moved by `shift`, must do so again.
    pub fn repeats_after(&self, period: u64, shift: Point) -> bool {
        let is_triangular = matches!(&self.0, Family::Larger(rule) if rule.is_triangular);
        let meets_the_other_rule = self.alternates() && !period.is_multiple_of(2);
        // Triangles point up and down in turn, so a move by an odd number of cells turns them over.
        let is_turned_over = is_triangular && (shift.x ^ shift.y) & 1 == 1;
        !meets_the_other_rule && !is_turned_over
    }

    /// Whether all eight orientations of a pattern are known to run alike.
    pub fn is_isotropic(&self) -> bool {
        match &self.0 {
            Family::Larger(rule) => rule.is_isotropic(),
            _ => self.as_written().is_some_and(LifeLike::is_isotropic),
        }
    }

    /// Whether the cells are hexagons, each row being half a cell left of the one above.
    pub fn is_hexagonal(&self) -> bool {
        match &self.0 {
            Family::Larger(rule) => rule.is_hexagonal,
            Family::Table(table) => table.is_hexagonal(),
            _ => {
                self.unmarked().as_written().map(LifeLike::neighbourhood)
                    == Some(Neighbourhood::Hexagonal)
            }
        }
    }

    /// The offsets of the cells that `cell` sees, besides itself.
    pub fn neighbours(&self, cell: Point) -> Vec<Point> {
        let mut offsets: Vec<Point> = match &self.0 {
            Family::LifeLike(rule) => rule.neighbourhood().offsets().collect(),
            Family::Inverting(rules) => rules.written.neighbourhood().offsets().collect(),
            Family::Larger(rule) => rule.weighted(cell).map(|(offset, _)| offset).collect(),
            Family::Marked(rule) => rule.base.neighbours(cell),
            Family::Table(table) => table.inputs().to_vec(),
            Family::VonNeumann(_) => Neighbourhood::VonNeumann.offsets().collect(),
        };
        offsets.retain(|&offset| offset != Point::ZERO);
        offsets
    }

    /// The state that `cell` takes after `generation`, where `at` gives the state at an offset from
    /// it. This is the definition: the engines get the same result faster.
    pub fn next_state(&self, generation: u64, cell: Point, at: impl Fn(Point) -> u8) -> u8 {
        let life_like = |rule: &LifeLike| {
            rule.next(at(Point::ZERO), LifeLike::arrangement(|offset| at(offset) == 1))
        };
        match &self.0 {
            Family::LifeLike(rule) => life_like(rule),
            Family::Inverting(rules) => life_like(rules.step_from(generation)),
            Family::Larger(rule) => rule.next(generation, cell, at),
            Family::Marked(rule) => rule.next(at),
            Family::Table(table) => table.next(at),
            Family::VonNeumann(rule) => rule.next(at),
        }
    }

    /// The rule that History or Super annotates, or else this one.
    pub fn unmarked(&self) -> &Self {
        match &self.0 {
            Family::Marked(rule) => &rule.base,
            _ => self,
        }
    }

    /// Whether the even states are marks on dead cells, and the odd ones on live cells.
    pub fn has_marks(&self) -> bool {
        matches!(&self.0, Family::Marked(rule) if rule.folds())
    }

    /// What a cell in `state` under `old` becomes under this rule. State 0 drops it.
    pub fn adopts(&self, old: &Self, state: u8) -> u8 {
        let loses_marks = old.has_marks() && !self.has_marks();
        if state <= self.top_state() && !loses_marks {
            state
        } else if old.has_marks() {
            // Odd states are alive.
            state % 2
        } else {
            0
        }
    }

    /// The rule's own colour for a state above 0. Without one, the palette colours the cells.
    pub fn colour(&self, state: u8) -> Option<[u8; 3]> {
        match &self.0 {
            Family::Marked(rule) => Some(rule.colour(state)),
            Family::Table(table) => Some(table.colour(state)),
            Family::VonNeumann(_) => Some(VonNeumann::colour(state)),
            _ => None,
        }
    }

    /// The pictures that a rule file has for its states.
    pub fn icons(&self) -> Option<&Icons> {
        if let Family::Table(table) = &self.0 { table.icons() } else { None }
    }

    /// Whether states are told apart by [`Self::colour`], and cells have no ages.
    pub fn has_colours(&self) -> bool {
        self.colour(1).is_some()
    }

    pub fn state_name(&self, state: u8) -> Cow<'_, str> {
        let own = match (&self.0, state) {
            (Family::Marked(rule), _) => rule.state_name(state).map(Cow::from),
            (Family::Table(table), _) => table.state_name(state).map(Cow::from),
            (Family::VonNeumann(_), _) => Some(VonNeumann::state_name(state).into()),
            (_, 0) => Some("dead".into()),
            (_, 1) => Some("alive".into()),
            _ if self.states() == 3 => Some("dying".into()),
            _ => Some(format!("dying, stage {}", state - 1).into()),
        };
        own.unwrap_or_else(|| {
            if state == 0 { "empty".into() } else { format!("state {state}").into() }
        })
    }

    /// The rule file that has to travel with a pattern, since Lifelab does not have it built in.
    pub fn source(&self) -> Option<&str> {
        if let Family::Table(table) = &self.0 { table.source() } else { None }
    }
}
