//! The rules of the game, cell by cell. Every engine is tested against this.

use proptest::test_runner::{Config, RngSeed};
use rustc_hash::FxHashSet;

use super::{Cells, NEIGHBOURS, Point, Rule, Topology};

/// The generation after `cells`.
pub fn step(cells: &Cells, rule: Rule, topology: Topology) -> Cells {
    let candidates: FxHashSet<Point> = cells
        .iter()
        .flat_map(|(cell, _)| NEIGHBOURS.into_iter().chain([Point::ZERO]).map(move |to| cell + to))
        .filter_map(|cell| topology.resolve(cell))
        .collect();
    let is_alive = |cell: Point| topology.resolve(cell).is_some_and(|cell| cells.state(cell) == 1);
    let next = |cell: Point| {
        let live = (0..8).filter(|&i| is_alive(cell + NEIGHBOURS[i]));
        rule.next(cells.state(cell), live.map(|i| 1 << i).sum())
    };
    candidates.into_iter().map(|cell| (cell, next(cell))).collect()
}

pub fn run(cells: &Cells, rule: Rule, topology: Topology, generations: u64) -> Cells {
    (0..generations).fold(cells.clone(), |cells, _| step(&cells, rule.clone(), topology))
}

/// Property-test settings that give the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

/// Runs `work` in slices whose deadlines have already passed, and counts them.
pub fn in_shortest_slices<T>(
    work: impl Future<Output = T>,
    progress: &super::Progress,
) -> (T, usize) {
    let mut job = super::job::Job::new(work, progress.clone());
    let mut slices =
        (1..1_000_000).filter_map(|count| Some((job.poll(web_time::Instant::now())?, count)));
    slices.next().expect("the work gets nowhere")
}
