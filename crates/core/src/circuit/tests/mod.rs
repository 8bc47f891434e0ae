//! Every test here runs real cells under B3/S23.

mod formulas;
mod life_in_life;
mod parts;
mod switches;

use super::Circuit;
use crate::life::{Engine, EngineOptions, Progress, Rule, Shape, Topology, Universe};

fn start(circuit: &Circuit) -> Universe {
    Universe::with_shape(Rule::LIFE, Topology::Open, &Shape::Tree(circuit.cells.clone())).unwrap()
}

fn run(universe: &mut Universe, generations: u64) {
    let engine = if generations > 10_000 { Engine::HashLife } else { Engine::Step };
    let options = EngineOptions { engine, threads: 1, ..EngineOptions::default() };
    universe.advance(generations, options, &Progress::default()).unwrap();
}

fn lamps(circuit: &Circuit, universe: &Universe) -> Vec<bool> {
    circuit.console.lamps.iter().map(|lamp| lamp.is_lit(universe)).collect()
}
