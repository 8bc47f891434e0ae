//! Cells on their way to a board: what their states mean there.

use super::Snapshot;
use crate::{
    lab::wanderers::{self, Direction},
    life::{Cells, Error, Pattern, Shape, Symmetry, Topology, Universe},
};

impl Snapshot {
    /// The pattern's cells in the states that this board has.
    pub fn adopted(&self, pattern: &Pattern) -> Result<Cells, Error> {
        let cells = pattern.shape.cells()?;
        let are_wanderers = pattern.wander.is_some();
        Ok(match self.rule() {
            // A board with no rule is one of wanderers.
            None if are_wanderers => cells.into_owned(),
            None => wanderers::aim_at_random(&cells, self.generation()),
            // A direction means nothing under a rule, so each wanderer becomes a live cell.
            Some(_) if are_wanderers => cells.with_states(|_| 1),
            Some(rule) => {
                let old_rule = pattern.rule.as_ref().unwrap_or(&rule);
                cells.with_states(|state| rule.adopts(old_rule, state))
            }
        })
    }

    /// Some of this board's cells by themselves on the open plane. Wanderers cannot live there.
    pub fn alone(&self, cells: &Cells) -> Result<Option<Universe>, Error> {
        let Some(rule) = self.rule() else { return Ok(None) };
        let mut universe =
            Universe::with_shape(rule, Topology::Open, &Shape::Cells(cells.clone()))?;
        // Under a flashing background, odd and even generations follow different rules.
        universe.set_generation(self.generation() % 2);
        Ok(Some(universe))
    }

    /// Some of this board's cells, turned or flipped. Hexagons turn by 60°, and the direction of a
    /// wanderer turns too.
    pub fn transformed(&self, cells: &Cells, symmetry: Symmetry) -> Cells {
        let is_hexagonal = self.is_hexagonal();
        let cells: Cells = cells
            .iter()
            .map(|(cell, state)| (symmetry.apply_on(is_hexagonal, cell), state))
            .collect();
        if self.swarm().is_none() {
            return cells;
        }
        cells.with_states(|state| Direction::from_state(state).transformed(symmetry).state())
    }
}
