//! The population over time, in bounded memory.

use lifelab_core::{life::Turnover, model::Snapshot};

/// At this many samples every other one goes, and new ones are taken half as often.
const MAX_SAMPLES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub generation: u64,
    pub population: u128,
    /// Unknown after an edit or a jump.
    pub turnover: Option<Turnover>,
}

impl Sample {
    pub fn of(snapshot: &Snapshot, turnover: Option<Turnover>) -> Self {
        Self { generation: snapshot.generation(), population: snapshot.population(), turnover }
    }
}

#[derive(Debug, Default)]
pub struct Graph {
    /// In order of generation. The last is always the newest; the others keep their distance.
    samples: Vec<Sample>,
    spacing: u64,
}

impl Graph {
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Adds a sample, in place of any from its generation on.
    pub fn record(&mut self, sample: Sample) {
        self.samples
            .truncate(self.samples.partition_point(|old| old.generation < sample.generation));
        match self.samples[..] {
            [] => self.spacing = 0,
            [.., kept, newest] if newest.generation - kept.generation < self.spacing => {
                self.samples.pop();
            }
            _ => {}
        }
        if self.samples.len() >= MAX_SAMPLES {
            self.samples = self.samples.iter().copied().step_by(2).collect();
            self.spacing =
                (sample.generation - self.samples[0].generation) / self.samples.len() as u64;
        }
        self.samples.push(sample);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_is_covered_evenly_by_few_samples() {
        let mut graph = Graph::default();
        (0..=100_000).for_each(|generation| {
            graph.record(Sample { generation, population: 1, turnover: None })
        });
        let generations: Vec<u64> =
            graph.samples().iter().map(|sample| sample.generation).collect();
        assert!(generations.len() <= MAX_SAMPLES);
        assert_eq!((generations[0], generations[generations.len() - 1]), (0, 100_000));
        assert!(generations.windows(2).all(|pair| pair[1] - pair[0] < 400));
    }
}
