//! Populations that rise by the same amount in every period. That is a hint, not a proof.

/// Only the latest populations are kept, and at least this many.
const KEPT: usize = 1 << 17;
/// A trend has held for at least this many generations.
const SHORTEST: usize = 32;

/// The populations of successive generations.
#[derive(Clone, Debug, Default)]
pub struct Populations {
    first: u64,
    counts: Vec<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trend {
    pub period: u64,
    /// The cells gained in the last period.
    pub gain: i64,
    pub since: u64,
}

impl Populations {
    /// A generation that does not follow the last one starts the record again.
    pub fn record(&mut self, generation: u64, population: u128) {
        if generation != self.first + self.counts.len() as u64 {
            *self = Self { first: generation, counts: Vec::new() };
        } else if self.counts.len() == 2 * KEPT {
            self.counts.drain(..KEPT);
            self.first += KEPT as u64;
        }
        self.counts.push(population as i64);
    }

    pub fn counts(&self) -> &[i64] {
        &self.counts
    }

    /// The trend of the shortest period that has held for four of them, and for an eighth of the
    /// record.
    pub fn trend(&self) -> Option<Trend> {
        let (counts, length) = (&self.counts, self.counts.len());
        (1..=length / 4).find_map(|period| {
            let is_even =
                |&at: &usize| counts[at] + counts[at + 2 * period] == 2 * counts[at + period];
            let held = (0..length - 2 * period).rev().take_while(is_even).count();
            (held >= (2 * period).max(length / 8).max(SHORTEST)).then(|| Trend {
                period: period as u64,
                gain: counts[length - 1] - counts[length - 1 - period],
                since: self.first + (length - 2 * period - held) as u64,
            })
        })
    }

    pub fn growth(&self) -> Option<Trend> {
        self.trend().filter(|trend| trend.gain > 0)
    }
}
