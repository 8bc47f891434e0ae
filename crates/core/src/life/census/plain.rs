//! A slow census that shares nothing with the real one but the writing of codes. Searches are
//! tested against it.
//!
//! It runs a soup far past its end, groups the cells by where they go in the next few generations,
//! and splits each group by trying every way of dividing its islands.

use std::collections::{BTreeMap, HashSet};

use crate::life::{
    Cells, Engine, EngineOptions, Point, Progress, Rect, Rule, Shape, Topology, Universe,
    objects::{LocalRule, Motion, REACH, apgcode},
    reference,
};

/// Every object that the tests meet repeats within this many generations.
const LONGEST_PERIOD: u64 = 60;
/// An advance this short steps every glider, and takes no short cut.
const SHORT_ADVANCE: u64 = 256;

/// The count of each apgcode at `generation`, by which `soup` must long have settled.
pub fn census(soup: &Cells, rule: &Rule, generation: u64) -> BTreeMap<String, u64> {
    let shape = Shape::Cells(soup.clone());
    let mut universe = Universe::with_shape(rule.clone(), Topology::Open, &shape).unwrap();
    let options = EngineOptions { engine: Engine::Step, threads: 1, ..EngineOptions::default() };
    while universe.generation() < generation {
        universe.advance(SHORT_ADVANCE, options, &Progress::default()).unwrap();
    }
    let ash = universe.cells(Rect::PLANE).unwrap();
    let mut ground = HashSet::new();
    for _ in 0..LONGEST_PERIOD {
        ground.extend(universe.cells(Rect::PLANE).unwrap().iter().map(|(cell, _)| cell));
        universe.advance(1, options, &Progress::default()).unwrap();
    }
    let local = LocalRule::of(rule).unwrap();
    let mut counts = BTreeMap::new();
    for group in groups(ground, REACH) {
        let cells = ash.iter().filter(|(cell, _)| group.contains(cell)).collect();
        for object in objects(&cells, rule) {
            let (phases, motion) = period_of(&object, rule).unwrap();
            *counts.entry(apgcode::of(&phases, motion, &local).unwrap()).or_default() += 1;
        }
    }
    counts
}

/// The groups whose cells are linked by hops of at most `reach`.
fn groups(mut cells: HashSet<Point>, reach: i64) -> Vec<HashSet<Point>> {
    let mut groups = Vec::new();
    while let Some(&first) = cells.iter().next() {
        let mut group = HashSet::new();
        let mut pending = vec![first];
        while let Some(cell) = pending.pop() {
            if cells.remove(&cell) {
                group.insert(cell);
                pending.extend(Rect::spanning(cell, cell).grown(reach).points());
            }
        }
        groups.push(group);
    }
    groups
}

/// The phases of cells that repeat, and how they do.
fn period_of(cells: &Cells, rule: &Rule) -> Option<(Vec<Cells>, Motion)> {
    let mut phases = vec![cells.clone()];
    for period in 1..=LONGEST_PERIOD {
        let next = reference::step(phases.last()?, rule.clone(), Topology::Open);
        if next.normalised() == cells.normalised() {
            let shift = next.bounds()?.top_left() - cells.bounds()?.top_left();
            return Some((phases, Motion { period, shift }));
        }
        phases.push(next);
    }
    None
}

/// Takes off the smallest set of islands that goes its own way, and so on with the rest.
fn objects(cells: &Cells, rule: &Rule) -> Vec<Cells> {
    let (_, motion) = period_of(cells, rule).expect("the soup has settled");
    let islands = groups(cells.iter().map(|(cell, _)| cell).collect(), 1);
    // A subset has a bit for each island. The empty one and the full one divide nothing.
    let all_islands: u32 = (1 << islands.len()) - 1;
    let mut subsets: Vec<u32> = (1..all_islands).collect();
    subsets.sort_by_key(|subset| subset.count_ones());
    for subset in subsets {
        let chosen = islands.iter().enumerate().filter(|(index, _)| subset >> index & 1 == 1);
        let some: Cells = chosen.flat_map(|(_, island)| island.iter().copied()).collect();
        let rest = cells.outside(&some);
        let both_repeat = || period_of(&some, rule).is_some() && period_of(&rest, rule).is_some();
        if run_apart(&some, &rest, rule, motion.period) && both_repeat() {
            return [objects(&some, rule), objects(&rest, rule)].concat();
        }
    }
    vec![cells.clone()]
}

/// Whether two sets of cells never touch, and run together just as they do alone.
fn run_apart(a: &Cells, b: &Cells, rule: &Rule, generations: u64) -> bool {
    let step = |cells: &Cells| reference::step(cells, rule.clone(), Topology::Open);
    let mut both = a.over(b);
    let mut a = a.clone();
    let mut b = b.clone();
    for _ in 0..generations {
        both = step(&both);
        a = step(&a);
        b = step(&b);
        let mut around_a =
            a.iter().flat_map(|(cell, _)| Rect::spanning(cell, cell).grown(1).points());
        if around_a.any(|cell| b.state(cell) != 0) || a.over(&b) != both {
            return false;
        }
    }
    true
}
