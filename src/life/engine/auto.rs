//! Choosing between stepping and hashing.

use super::{Universe, advance::Run};
use crate::life::Error;

impl Universe {
    /// Reaches the run's goal on a universe that can be hashed.
    pub(super) fn advance_automatically(&mut self, run: Run) -> Result<(), Error> {
        let generations = run.goal - self.generation;
        if self.is_hashed() { self.hash(generations, run) } else { self.step(generations, run) }
    }
}
