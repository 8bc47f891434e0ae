//! The population over time, in bounded memory.

use lifelab_core::{life::Turnover, model::Snapshot};

/// At this many samples every other one goes, and new ones are taken half as often.
const MAX_SAMPLES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub generation: u64,
    pub population: u128,
    /// The births and deaths that led to it. They are unknown after an edit or a jump.
    pub turnover: Option<Turnover>,
}

impl Sample {
    pub fn of(snapshot: &Snapshot, turnover: Option<Turnover>) -> Self {
        Self { generation: snapshot.generation(), population: snapshot.population(), turnover }
    }
}

#[derive(Debug, Default)]
pub struct Graph {
    /// The samples, in order of generation. The last is always the newest generation.
    samples: Vec<Sample>,
    /// The least number of generations between two samples, apart from the last.
    spacing: u64,
}

impl Graph {
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Adds a sample, in place of any from its generation on.
    pub fn record(&mut self, sample: Sample) {
        let earlier = self.samples.partition_point(|old| old.generation < sample.generation);
        self.samples.truncate(earlier);
        match self.samples[..] {
            [] => self.spacing = 0,
            // This sample was kept only for being the newest, which it no longer is.
            [.., kept, newest] if newest.generation - kept.generation < self.spacing => {
                self.samples.pop();
            }
            _ => {}
        }
        if self.samples.len() >= MAX_SAMPLES {
            self.samples = self.samples.iter().copied().step_by(2).collect();
            let generations = sample.generation - self.samples[0].generation;
            self.spacing = generations / self.samples.len() as u64;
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
        for generation in 0..=100_000 {
            graph.record(Sample { generation, population: 1, turnover: None });
        }
        let generations: Vec<u64> =
            graph.samples().iter().map(|sample| sample.generation).collect();
        assert!(generations.len() <= MAX_SAMPLES);
        assert_eq!((generations[0], generations[generations.len() - 1]), (0, 100_000));
        assert!(generations.windows(2).all(|pair| pair[1] - pair[0] < 400));
    }
}
