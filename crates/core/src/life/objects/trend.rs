//! Populations that rise by the same amount in every period. That is a hint, not a proof.

/// Only the latest populations are kept: at least this many, and at most twice as many.
const KEPT: usize = 1 << 17;
/// A trend must have held for at least this many generations.
const SHORTEST_TREND: usize = 32;

/// The populations of successive generations.
#[derive(Clone, Debug, Default)]
pub struct Populations {
    /// The generation of the first count.
    first: u64,
    counts: Vec<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trend {
    pub period: u64,
    /// The cells gained in the last period.
    pub gain: i64,
    /// The generation from which the trend has held.
    pub since: u64,
}

impl Populations {
    /// Adds a population. A generation that does not follow the last one starts the record again.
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

    /// The trend with the shortest period, among those that have held for the last four periods and
    /// the last eighth of the record.
    pub fn trend(&self) -> Option<Trend> {
        (1..=self.counts.len() / 4).find_map(|period| self.trend_with(period))
    }

    /// The trend, if the population is rising.
    pub fn growth(&self) -> Option<Trend> {
        self.trend().filter(|trend| trend.gain > 0)
    }

    fn trend_with(&self, period: usize) -> Option<Trend> {
        let length = self.counts.len();
        let gain_from = |start: usize| self.counts[start + period] - self.counts[start];
        // Each test compares the gains of two periods, so the last one starts that far from the end.
        let tests = length - 2 * period;
        let is_steady = |start: &usize| gain_from(*start) == gain_from(start + period);
        let passed = (0..tests).rev().take_while(is_steady).count();
        if passed < (2 * period).max(length / 8).max(SHORTEST_TREND) {
            return None;
        }
        Some(Trend {
            period: period as u64,
            gain: gain_from(length - 1 - period),
            since: self.first + (tests - passed) as u64,
        })
    }
}
