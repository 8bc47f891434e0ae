//! Which generations of a run are written.

use std::iter;

/// Generations are counted from the start of the run.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub generations: u64,
    /// Each multiple of this up to `generations` is written. With 0, only the end is.
    pub every: u64,
    pub include_start: bool,
}

impl Schedule {
    /// How far to advance before each output.
    pub fn gaps(self) -> impl Iterator<Item = u64> {
        let (gap, count) = self.strides();
        iter::repeat_n(0, self.writes_start().into()).chain((0..count).map(move |_| gap))
    }

    /// The number of outputs.
    pub fn len(self) -> u128 {
        u128::from(self.strides().1) + u128::from(self.writes_start())
    }

    /// The generation of the last output.
    pub fn end(self) -> u64 {
        let (gap, count) = self.strides();
        gap * count
    }

    fn strides(self) -> (u64, u64) {
        match self.generations.checked_div(self.every) {
            Some(count) => (self.every, count),
            None => (self.generations, 1),
        }
    }

    /// A run of no generations ends at its start, which is not written twice.
    fn writes_start(self) -> bool {
        self.include_start && (self.every > 0 || self.generations > 0)
    }
}
