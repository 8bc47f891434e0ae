//! Finds ways for wires through a machine and its neighbours. All machines are alike, so a wire
//! that takes a tile in one of them takes it in all.

use std::{cmp::Reverse, collections::BinaryHeap, iter::successors};

use rustc_hash::{FxHashMap, FxHashSet};

use super::floor::{SIDE, within_machine};
use crate::circuit::{
    grid::{Hand, Heading, Tile},
    kit::Part,
    plan::Plan,
};

/// A turn costs as much as this many empty tiles.
const TURN_COST: i64 = 6;
/// A wire is laid this many tiles at a time. That is too few to reach the same place in another machine.
const STRETCH: usize = 2 * SIDE as usize - 1;
/// No wire strays further than this many tiles from its goal.
const MAX_DISTANCE: i64 = 4 * SIDE;

/// A stream that is about to enter a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    pub tile: Tile,
    pub heading: Heading,
}

impl Entry {
    /// The stream that has left `tile` with this heading.
    pub fn after(tile: Tile, heading: Heading) -> Self {
        Self { tile: tile.ahead(heading, 1), heading }
    }
}

/// The tiles that are taken. A lane takes one of these sets, and any other part takes both.
#[derive(Default)]
pub struct Router {
    taken_along_row: FxHashSet<Tile>,
    taken_along_column: FxHashSet<Tile>,
}

/// A way from one of the starts to the goal.
pub struct Wire {
    pub start: Entry,
    /// One piece for each tile on the way.
    pub plan: Plan,
}

impl Router {
    /// Keeps later wires off a plan's tiles, though they may cross its lanes.
    pub fn reserve(&mut self, plan: &Plan) {
        for piece in &plan.pieces {
            let tile = within_machine(piece.tile);
            let is_lane = piece.part == Part::Lane;
            if !is_lane || piece.heading.is_along_row() {
                self.taken_along_row.insert(tile);
            }
            if !is_lane || !piece.heading.is_along_row() {
                self.taken_along_column.insert(tile);
            }
        }
    }

    /// Finds a short wire, and reserves it.
    ///
    /// A long wire could run into its own copy from another machine. So only the first stretch of
    /// the best way is taken, and the search goes on from there.
    pub fn connect(&mut self, starts: &[Entry], goal: Entry) -> Wire {
        let mut way = self.best_way(starts, goal);
        let mut wire = Wire { start: way[0], plan: Plan::default() };
        while way.len() > 1 {
            way.truncate(STRETCH + 1);
            let stretch = pieces_along(&way);
            self.reserve(&stretch);
            wire.plan.add(&stretch);
            way = self.best_way(&way[way.len() - 1..], goal);
        }
        wire
    }

    /// The cheapest way from one of the starts up to the goal, by the A* search.
    fn best_way(&self, starts: &[Entry], goal: Entry) -> Vec<Entry> {
        let estimate = |entry: Entry| entry.tile.distance(goal.tile);
        let mut came_from: FxHashMap<Entry, Option<Entry>> = FxHashMap::default();
        let mut frontier: BinaryHeap<_> =
            starts.iter().map(|&start| Reverse((estimate(start), start, None))).collect();
        while !came_from.contains_key(&goal) {
            let Reverse((total, entry, previous)) = frontier.pop().expect("the floor has room");
            if came_from.contains_key(&entry) || estimate(entry) > MAX_DISTANCE {
                continue;
            }
            came_from.insert(entry, previous);
            let spent = total - estimate(entry);
            for (next, cost) in self.moves(entry) {
                frontier.push(Reverse((spent + cost + estimate(next), next, Some(entry))));
            }
        }

        let mut way: Vec<Entry> = successors(Some(goal), |entry| came_from[entry]).collect();
        way.reverse();
        way
    }

    /// The ways out of a tile, with their costs.
    fn moves(&self, Entry { tile, heading }: Entry) -> Vec<(Entry, i64)> {
        let place = within_machine(tile);
        let is_row_free = !self.taken_along_row.contains(&place);
        let is_column_free = !self.taken_along_column.contains(&place);
        let can_go_straight = if heading.is_along_row() { is_row_free } else { is_column_free };

        let mut moves = Vec::new();
        if can_go_straight {
            moves.push((Entry::after(tile, heading), 1));
        }
        if is_row_free && is_column_free {
            for hand in Hand::BOTH {
                moves.push((Entry::after(tile, heading.turned(hand)), TURN_COST));
            }
        }
        moves
    }
}

fn pieces_along(way: &[Entry]) -> Plan {
    let mut plan = Plan::default();
    for (entry, next) in way.iter().zip(&way[1..]) {
        if entry.heading == next.heading {
            plan.put(entry.tile, entry.heading, Part::Lane);
        } else {
            plan.turn(entry.tile, entry.heading, next.heading);
        }
    }
    plan
}
