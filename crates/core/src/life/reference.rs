//! The rules of the game, cell by cell. Every engine is tested against this.

use proptest::test_runner::{Config, RngSeed};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cells, Point, Rect, Rule, Topology};

/// The generation after `cells`, which are at an even generation.
pub fn step(cells: &Cells, rule: Rule, topology: Topology) -> Cells {
    run(cells, rule, topology, 1)
}

/// The cells after some `generations`, starting from an even generation.
pub fn run(cells: &Cells, rule: Rule, topology: Topology, generations: u64) -> Cells {
    let mut cells = cells.clone();
    for generation in 0..generations {
        cells = step_from(generation, &cells, &rule, topology);
    }
    cells
}

/// The cells that may be in a state other than 0 in the next generation.
fn candidates(cells: &Cells, rule: &Rule, topology: Topology) -> FxHashSet<Point> {
    // Across a twisted edge, a cell does not always see the cells that see it.
    if let Topology::Twisted(size, _) = topology {
        return size.rect().points().collect();
    }
    let within_range = |cell: Point| Rect::spanning(cell, cell).grown(rule.range()).points();
    let nearby = cells.iter().flat_map(|(cell, _)| within_range(cell));
    nearby.filter_map(|cell| topology.resolve(cell)).collect()
}

fn step_from(generation: u64, cells: &Cells, rule: &Rule, topology: Topology) -> Cells {
    let states: FxHashMap<Point, u8> = cells.iter().collect();
    let state = |cell: Point| topology.resolve(cell).and_then(|cell| states.get(&cell).copied());
    let next =
        |cell: Point| rule.next_state(generation, cell, |offset| state(cell + offset).unwrap_or(0));
    candidates(cells, rule, topology).into_iter().map(|cell| (cell, next(cell))).collect()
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
    for slices in 1..1_000_000 {
        if let Some(result) = job.poll(web_time::Instant::now()) {
            return (result, slices);
        }
    }
    panic!("the work gets nowhere")
}
