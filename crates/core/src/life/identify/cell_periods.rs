//! The period of each cell of an oscillator. It divides the oscillator's own.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::life::{Cells, Point};

/// An oscillator whose cells change more often than this in a period gets no map.
const MOST_CHANGES: u64 = 4_000_000;

/// The cells that are ever alive, by their periods. As JSON, it is how many have each period.
#[derive(Clone, Debug, PartialEq)]
pub struct CellPeriods(pub BTreeMap<u64, Cells>);

impl Serialize for CellPeriods {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(period, cells)| (period, cells.population())))
    }
}

/// When each cell changed, and to which state.
#[derive(Default)]
pub(super) struct Changes {
    of_cell: FxHashMap<Point, Vec<(u64, u8)>>,
    count: u64,
}

impl Changes {
    /// Notes that the `changed` cells differ in `now` from the generation before.
    pub fn add(&mut self, generation: u64, changed: &Cells, now: &Cells) {
        self.count += changed.population();
        if self.count <= MOST_CHANGES {
            for (cell, _) in changed.iter() {
                self.of_cell.entry(cell).or_default().push((generation, now.state(cell)));
            }
        }
    }

    /// The map, after one whole `period`. `still` are the live cells that never changed.
    pub fn into_periods(self, period: u64, still: Cells) -> Option<CellPeriods> {
        if self.count > MOST_CHANGES {
            return None;
        }
        let mut lists = BTreeMap::<u64, Vec<Point>>::new();
        lists.insert(1, still.iter().map(|(cell, _)| cell).collect());
        for (cell, changes) in self.of_cell {
            lists.entry(period_of(&changes, period)).or_default().push(cell);
        }
        lists.retain(|_, cells| !cells.is_empty());
        let sets = lists.into_iter().map(|(period, cells)| (period, Cells::from_iter(cells)));
        Some(CellPeriods(sets.collect()))
    }
}

/// The shortest time after which `changes`, which span `whole` generations, happen again.
fn period_of(changes: &[(u64, u8)], whole: u64) -> u64 {
    let most_times = (1..=changes.len()).rfind(|&times| repeat(changes, whole, times));
    whole / most_times.unwrap_or(1) as u64
}

/// Whether `changes`, which span `whole` generations, are the same run of changes so many `times`.
fn repeat(changes: &[(u64, u8)], whole: u64, times: usize) -> bool {
    if !changes.len().is_multiple_of(times) || !whole.is_multiple_of(times as u64) {
        return false;
    }
    let period = whole / times as u64;
    let after_first_run = &changes[changes.len() / times..];
    let mut pairs = changes.iter().zip(after_first_run);
    pairs.all(|(&(generation, state), &again)| again == (generation + period, state))
}
