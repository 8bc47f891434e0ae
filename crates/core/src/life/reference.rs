//! The rules of the game, cell by cell. Every engine is tested against this.

use proptest::test_runner::{Config, RngSeed};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cells, Point, Rect, Rule, Topology};

/// The generation after `cells`, which are at an even generation.
pub fn step(cells: &Cells, rule: Rule, topology: Topology) -> Cells {
    run(cells, rule, topology, 1)
}

pub fn run(cells: &Cells, rule: Rule, topology: Topology, generations: u64) -> Cells {
    (0..generations).fold(cells.clone(), |cells, now| step_from(now, &cells, &rule, topology))
}

fn step_from(generation: u64, cells: &Cells, rule: &Rule, topology: Topology) -> Cells {
    let states: FxHashMap<Point, u8> = cells.iter().collect();
    let candidates: FxHashSet<Point> = match topology {
        Topology::Twisted(size, _) => size.rect().points().collect(),
        _ => (states
            .keys()
            .flat_map(|&cell| Rect::spanning(cell, cell).grown(rule.range()).points()))
        .filter_map(|cell| topology.resolve(cell))
        .collect(),
    };
    let state = |cell: Point| topology.resolve(cell).and_then(|cell| states.get(&cell).copied());
    let next =
        |cell: Point| rule.next_state(generation, cell, |offset| state(cell + offset).unwrap_or(0));
    candidates.into_iter().map(|cell| (cell, next(cell))).collect()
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
