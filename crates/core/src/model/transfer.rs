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
        Ok(match (self.rule(), pattern.wander) {
            (None, Some(_)) => cells.into_owned(),
            (None, None) => wanderers::aim_at_random(&cells, self.generation()),
            (Some(_), Some(_)) => cells.with_states(|_| 1),
            (Some(rule), None) => cells
                .with_states(|state| rule.adopts(pattern.rule.as_ref().unwrap_or(&rule), state)),
        })
    }

    /// Cells of this board by themselves on the open plane, unless they are wanderers.
    pub fn alone(&self, cells: &Cells) -> Result<Option<Universe>, Error> {
        let Some(rule) = self.rule() else { return Ok(None) };
        let mut universe =
            Universe::with_shape(rule, Topology::Open, &Shape::Cells(cells.clone()))?;
        universe.set_generation(self.generation() % 2);
        Ok(Some(universe))
    }

    /// Cells of this board, turned or flipped. Hexagons turn by 60°, and a wanderer's direction
    /// turns with it.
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
