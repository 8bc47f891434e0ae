//! Choosing between plain HashLife and StreamLife.
//!
//! StreamLife is slower on most patterns, so a run starts plain. Once it has done a fair amount of
//! work, it makes a *probe*: it looks at some of the nodes that it has lately had to add. If many
//! of them are only streams that pass each other, StreamLife takes over. Streams that repeat, as
//! those of ordinary guns do, add no new nodes and so do not count.

use super::{
    bits,
    evolve::{Effort, Step},
    store::{EMPTY, Id, Nodes, is_leaf},
    streams::PairWorker,
};
use crate::life::Engine;

/// The first probe comes after this many futures, which take about a tenth of a second.
const FIRST_PROBE: u64 = 300_000;
/// The next probe waits until the work has grown this many times.
const WAIT_GROWTH: u64 = 4;
/// A probe ends once it has worked out this many futures of its own.
const PROBE_FUTURES: u64 = 4000;
/// A probe picks this many branches, and examines those of a useful size.
const PICKS: usize = 509;
/// Smaller nodes seldom hold two streams, and larger ones take too long to examine.
const USEFUL_LEVELS: std::ops::RangeInclusive<u8> = 8..=10;
/// StreamLife is chosen if the streams pass in one of this many nodes, and in at least so many.
const PASSING_ONE_IN: u32 = 8;
const LEAST_PASSING: u32 = 3;
/// StreamLife stays while it meets a passing pair for every so many others. A Demonoid has about one
/// for every five.
const PAIRS_PER_PASSING: u64 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Plain,
    Streams,
}

/// The method in use for one pattern, and when to think again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choice {
    pub method: Method,
    /// The futures that plain HashLife has worked out for this pattern.
    futures: u64,
    futures_at_last_probe: u64,
}

impl Choice {
    /// Takes the method that `engine` names, if it names one.
    pub fn obey(&mut self, engine: Engine) {
        match engine {
            Engine::Streams => self.method = Method::Streams,
            Engine::HashLife => self.method = Method::Plain,
            Engine::Auto | Engine::Step => {}
        }
    }

    pub fn add_work(&mut self, futures: u64) {
        if self.method == Method::Plain {
            self.futures += futures;
        }
    }

    pub fn is_probe_due(&self) -> bool {
        let due_at = FIRST_PROBE.max(WAIT_GROWTH * self.futures_at_last_probe);
        self.method == Method::Plain && self.futures >= due_at
    }

    /// Examines some of the newer half of the store's `branches`, and chooses the method.
    pub fn probe(&mut self, worker: &mut PairWorker, branches: usize) {
        self.futures_at_last_probe = self.futures;
        let nodes = worker.plain.task.nodes;
        let newer_half = branches / 2;
        let mut examined = 0;
        let mut passing = 0;
        for pick in 0..PICKS {
            // Steps of about three eighths spread the first picks over the whole half too.
            let place = pick * (3 * PICKS / 8) % PICKS;
            let node = (newer_half + newer_half / PICKS * place) as Id;
            let level = level_of(node, nodes);
            if !USEFUL_LEVELS.contains(&level) {
                continue;
            }
            let Some(passes) = worker.has_passing_streams(node, Step { level, generations: 1 })
            else {
                break;
            };
            examined += 1;
            passing += u32::from(passes);
            if worker.plain.effort.all >= PROBE_FUTURES {
                break;
            }
        }
        if passing >= LEAST_PASSING.max(examined / PASSING_ONE_IN) {
            self.method = Method::Streams;
        }
    }

    /// Goes back to plain HashLife after a step by StreamLife in which few streams passed.
    pub fn after_step(&mut self, effort: Effort) {
        if effort.passings * PAIRS_PER_PASSING < effort.pairs {
            self.method = Method::Plain;
        }
    }
}

/// The level of a node, found by walking down to a leaf. It is 0 for a node without cells.
fn level_of(node: Id, nodes: Nodes) -> u8 {
    let mut node = node;
    let mut level = bits::LEVEL;
    while !is_leaf(node) {
        let Some(child) = nodes.quadrants(node).into_iter().find(|&id| id != EMPTY) else {
            return 0;
        };
        node = child;
        level += 1;
    }
    level
}
