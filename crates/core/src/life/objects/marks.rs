//! What the marks of History and Super mean for the live cells.
//!
//! Under these rules the odd states are alive. Most marks only colour a cell or leave a trail, so
//! the live cells run just as they do under the plain rule. Boundary cells are the exception: they
//! kill their neighbours. A pattern that has them is run under Super, with every live cell in the
//! state that leaves no trail. A glider is then still five cells that repeat.

use crate::life::{Error, Point, Rule, Shape, Strip, Universe};

/// The live state of Super whose cells, and their offspring, leave nothing behind when they die.
pub const ALIVE_WITHOUT_TRAIL: u8 = 13;
/// One of the dead states of Super that a boundary cell wipes away.
const WIPED_BY_BOUNDARY: u8 = 8;

/// Whether a state of History or Super is a live one.
pub fn is_alive(state: u8) -> bool {
    state % 2 == 1
}

/// The plain state, 1 or 0, for a state of History or Super.
pub fn folded(state: u8) -> u8 {
    is_alive(state).into()
}

/// The cells of `shape` that bear on its live cells under `rule`, and the rule to run them under.
pub fn without_trails(shape: Shape, rule: &Rule) -> Result<(Shape, Rule), Error> {
    if !rule.has_marks() {
        return Ok((shape, rule.clone()));
    }
    let plain_rule = rule.unmarked();
    if shape.boundary_cells()? == 0 {
        return Ok((shape.live_cells()?, plain_rule.clone()));
    }
    let shape = shape.with_states(|state| match state {
        Rule::BOUNDARY => Rule::BOUNDARY,
        _ if is_alive(state) => ALIVE_WITHOUT_TRAIL,
        _ => 0,
    })?;
    let super_rule = format!("{plain_rule}Super").parse();
    Ok((shape, super_rule.expect("a rule that can have marks can have those of Super")))
}

impl Shape {
    /// The live cells, all in state 1, if the states are those of History or Super.
    pub fn live_cells(&self) -> Result<Self, Error> {
        self.with_states(folded)
    }

    /// How many boundary cells there are, if the states are those of History or Super.
    pub fn boundary_cells(&self) -> Result<u128, Error> {
        let boundaries = self.with_states(|state| (state == Rule::BOUNDARY).into())?;
        Ok(boundaries.population())
    }
}

impl Universe {
    /// A universe whose live cells run just as these do, with as few marks as that takes. Its rule
    /// has marks only if there are boundary cells.
    pub fn without_trails(&self) -> Result<Self, Error> {
        if !self.rule().has_marks() {
            return Ok(self.clone());
        }
        let (shape, rule) = without_trails(self.shape(), &self.rule())?;
        let has_boundaries = rule.has_marks();
        let mut universe = Self::with_shape(rule, self.topology(), &shape)?;
        universe.set_generation(self.generation());
        if has_boundaries {
            universe.paint(self.marks_that_stop_a_birth()?)?;
        }
        Ok(universe)
    }

    /// The live cells of this generation under the plain rule, with no marks and no boundary cells.
    pub fn live_cells(&self) -> Result<Self, Error> {
        let rule = self.rule();
        if !rule.has_marks() {
            return Ok(self.clone());
        }
        self.converted(rule.unmarked().clone(), self.topology(), Point::ZERO)
    }

    /// Some dead marks of Super are wiped away beside a boundary cell, even where a cell would have
    /// been born. None comes back, so they matter only in the first step.
    fn marks_that_stop_a_birth(&self) -> Result<Vec<Strip>, Error> {
        let can_be_wiped = |state: u8| {
            state == WIPED_BY_BOUNDARY || (state > ALIVE_WITHOUT_TRAIL && !is_alive(state))
        };
        let candidates = self.shape().with_states(|state| can_be_wiped(state).into())?;
        let rule = self.rule();
        let mut marks = Vec::new();
        for (cell, _) in candidates.cells()?.iter() {
            let with_mark =
                |offset| self.topology().resolve(cell + offset).map_or(0, |at| self.state(at));
            let without_mark = |offset| if offset == Point::ZERO { 0 } else { with_mark(offset) };
            let is_born = is_alive(rule.next_state(self.generation(), cell, with_mark));
            let would_be_born = is_alive(rule.next_state(self.generation(), cell, without_mark));
            if would_be_born && !is_born {
                marks.push(Strip::single(cell, WIPED_BY_BOUNDARY));
            }
        }
        Ok(marks)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::{Cells, Rect, Topology, reference};

    /// Cells in any state of Super, with boundary cells more often than the others.
    fn marked_soup() -> impl Strategy<Value = Cells> {
        let state = prop_oneof![6 => 1u8..26, 1 => Just(Rule::BOUNDARY)];
        let cell = (0i64..7, 0i64..7, state).prop_map(|(x, y, state)| (Point::new(x, y), state));
        prop::collection::vec(cell, 0..50).prop_map(Cells::from_iter)
    }

    proptest! {
        #![proptest_config(reference::seeded(128))]

        #[test]
        fn live_cells_run_the_same_without_trails(
            cells in marked_soup(),
            rule in prop::sample::select(&["LifeSuper", "LifeHistory", "B2/S34HSuper"]),
        ) {
            let rule: Rule = rule.parse().unwrap();
            let cells = cells.with_states(|state| state % (rule.top_state() + 1));
            let shape = Shape::Cells(cells.clone());
            let marked = Universe::with_shape(rule.clone(), Topology::Open, &shape).unwrap();
            let bare = marked.without_trails().unwrap();
            let bare_cells = bare.cells(Rect::PLANE).unwrap();
            for generations in [1, 6] {
                let expected = reference::run(&cells, rule.clone(), Topology::Open, generations);
                let found = reference::run(&bare_cells, bare.rule(), Topology::Open, generations);
                prop_assert_eq!(found.with_states(folded), expected.with_states(folded));
                prop_assert!(found.iter().all(|(_, state)| is_alive(state) || state == Rule::BOUNDARY));
            }
        }
    }
}
