//! Which generations of a run are written.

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
        let to_start = if self.writes_start() { Some(0) } else { None };
        let to_later_outputs = (0..self.later_outputs()).map(move |_| self.gap());
        to_start.into_iter().chain(to_later_outputs)
    }

    /// The number of outputs.
    pub fn len(self) -> u128 {
        u128::from(self.later_outputs()) + u128::from(self.writes_start())
    }

    /// Whether the run ends before its first output.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The generation of the last output.
    pub fn end(self) -> u64 {
        self.gap() * self.later_outputs()
    }

    /// The generations from one output to the next.
    fn gap(self) -> u64 {
        if self.every == 0 { self.generations } else { self.every }
    }

    /// The number of outputs, not counting the start.
    fn later_outputs(self) -> u64 {
        self.generations.checked_div(self.every).unwrap_or(1)
    }

    /// A run of no generations ends at its start, which is not written twice.
    fn writes_start(self) -> bool {
        self.include_start && (self.every > 0 || self.generations > 0)
    }
}
