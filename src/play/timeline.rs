//! The generations since the last edit: a few checkpoints, from which any other is replayed.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use lifelab_core::model::Snapshot;
use web_time::Instant;

/// Past either limit every other checkpoint goes, and new ones come half as often.
const MAX_BYTES: usize = 256 << 20;
const MAX_CHECKPOINTS: usize = 256;
/// The time between checkpoints, until they have been thinned out.
const FIRST_INTERVAL: Duration = Duration::from_millis(200);

pub struct Timeline {
    /// The checkpoints, in order of generation. The first is the board's origin, and always stays.
    checkpoints: Vec<Arc<Snapshot>>,
    /// The latest generation that the run has reached.
    furthest: u64,
    /// The last generation that was seen with its ages known.
    aged_until: u64,
    /// The time from one checkpoint to the next.
    interval: Duration,
    last_kept: Instant,
}

impl Timeline {
    pub fn new(origin: Arc<Snapshot>) -> Self {
        let generation = origin.generation();
        Self {
            checkpoints: vec![origin],
            furthest: generation,
            aged_until: generation,
            interval: FIRST_INTERVAL,
            last_kept: Instant::now(),
        }
    }

    /// The generations that the user can go to.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.checkpoints[0].generation()..=self.furthest
    }

    /// Notes that the run has reached `snapshot`, and keeps it if a checkpoint is due.
    pub fn record(&mut self, snapshot: &Arc<Snapshot>) {
        if snapshot.universe().is_none_or(|universe| universe.ages_known()) {
            self.aged_until = self.aged_until.max(snapshot.generation());
        }
        if snapshot.generation() <= self.furthest {
            return;
        }
        self.furthest = snapshot.generation();
        if self.last_kept.elapsed() >= self.interval {
            self.keep(snapshot.clone());
        }
    }

    /// Adds a checkpoint, unless there is one at its generation already.
    pub fn keep(&mut self, snapshot: Arc<Snapshot>) {
        self.last_kept = Instant::now();
        let generation = snapshot.generation();
        let search = self.checkpoints.binary_search_by_key(&generation, |kept| kept.generation());
        if let Err(place) = search {
            self.checkpoints.insert(place, snapshot);
        }
        while self.checkpoints.len() > MAX_CHECKPOINTS || self.bytes() > MAX_BYTES {
            self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
            self.interval = self.interval.saturating_mul(2);
        }
    }

    /// The memory taken beyond the origin, which the board holds anyway.
    fn bytes(&self) -> usize {
        self.checkpoints[1..].iter().map(|snapshot| snapshot.bytes()).sum()
    }

    /// The last checkpoint that suits, or else the origin.
    pub fn last_where(&self, suits: impl Fn(&Snapshot) -> bool) -> &Arc<Snapshot> {
        self.checkpoints.iter().rfind(|snapshot| suits(snapshot)).unwrap_or(&self.checkpoints[0])
    }

    /// Whether `generation` had exact ages when it was first reached.
    pub fn had_ages(&self, generation: u64) -> bool {
        generation <= self.aged_until
    }
}

#[cfg(test)]
mod tests {
    use lifelab_core::life::{Rule, Topology, Universe};

    use super::*;

    #[test]
    fn checkpoints_thin_out_and_the_origin_stays() {
        let at = |generation| {
            let mut universe = Universe::new(Rule::LIFE, Topology::Open).unwrap();
            universe.set_generation(generation);
            Arc::new(Snapshot::Cells(universe))
        };
        let mut timeline = Timeline::new(at(7));
        for generation in 8..2000 {
            timeline.keep(at(generation));
        }
        let before = |generation| timeline.last_where(|kept| kept.generation() <= generation);
        assert!(timeline.checkpoints.len() <= MAX_CHECKPOINTS);
        assert_eq!(before(7).generation(), 7);
        assert!((1900..=1990).contains(&before(1990).generation()));
    }
}
