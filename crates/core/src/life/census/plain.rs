//! A slow census that shares nothing with the real one but the writing of codes. Searches are
//! tested against it.
//!
//! It runs a soup far past its end, groups the cells by where they go in the next few generations,
//! and splits each group by trying every way of dividing its islands.

use std::collections::{BTreeMap, HashSet};

use crate::life::{
    Cells, Engine, EngineOptions, Point, Progress, Rect, Rule, Shape, Topology, Universe,
    objects::{LocalRule, Motion, apgcode},
    reference,
};

/// The count of each apgcode at `generation`, by which `soup` must long have settled.
pub fn census(soup: &Cells, rule: &Rule, generation: u64) -> BTreeMap<String, u64> {
    let shape = Shape::Cells(soup.clone());
    let mut universe = Universe::with_shape(rule.clone(), Topology::Open, &shape).unwrap();
    let options = EngineOptions { engine: Engine::Step, threads: 1, ..EngineOptions::default() };
    // In short advances, which step every glider.
    while universe.generation() < generation {
        universe.advance(256, options, &Progress::default()).unwrap();
    }
    let ash = universe.cells(Rect::PLANE).unwrap();
    let mut ground = HashSet::new();
    for _ in 0..60 {
        ground.extend(universe.cells(Rect::PLANE).unwrap().iter().map(|(cell, _)| cell));
        universe.advance(1, options, &Progress::default()).unwrap();
    }
    let (mut counts, local) = (BTreeMap::new(), LocalRule::of(rule).unwrap());
    for group in groups(ground, 2) {
        let cells = ash.iter().filter(|(cell, _)| group.contains(cell)).collect();
        for object in objects(&cells, rule) {
            let (phases, motion) = period_of(&object, rule).unwrap();
            *counts.entry(apgcode::of(&phases, motion, &local).unwrap()).or_default() += 1;
        }
    }
    counts
}

fn groups(mut cells: HashSet<Point>, reach: i64) -> Vec<HashSet<Point>> {
    let mut groups = Vec::new();
    while let Some(&first) = cells.iter().next() {
        let (mut group, mut pending) = (HashSet::new(), vec![first]);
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

fn period_of(cells: &Cells, rule: &Rule) -> Option<(Vec<Cells>, Motion)> {
    let mut phases = vec![cells.clone()];
    for period in 1..=60 {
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
    let period = period_of(cells, rule).expect("the soup has settled").1.period;
    let islands = groups(cells.iter().map(|(cell, _)| cell).collect(), 1);
    let mut subsets: Vec<u32> = (1..(1 << islands.len()) - 1).collect();
    subsets.sort_by_key(|subset| subset.count_ones());
    for subset in subsets {
        let side = |bit| (0..).zip(&islands).filter(move |(i, _)| subset >> i & 1 == bit);
        let sides: [Cells; 2] = [1, 0].map(|bit| side(bit).flat_map(|(_, c)| c.clone()).collect());
        let mut now = [sides[0].clone(), sides[1].clone(), cells.clone()];
        let is_apart = (0..period).all(|_| {
            now = now.each_ref().map(|cells| reference::step(cells, rule.clone(), Topology::Open));
            let around = now[0].iter().flat_map(|(c, _)| Rect::spanning(c, c).grown(1).points());
            { around }.all(|cell| now[1].state(cell) == 0)
                && now[0].iter().chain(now[1].iter()).collect::<Cells>() == now[2]
        });
        if is_apart && sides.iter().all(|side| period_of(side, rule).is_some()) {
            return sides.iter().flat_map(|side| objects(side, rule)).collect();
        }
    }
    vec![cells.clone()]
}
