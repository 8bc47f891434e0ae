//! The wires of a board whose edges are joined.
//!
//! Each place just outside the board stands for some cell on it. Such a place gets a bus, like a
//! cell, but no memory. A long wire feeds the bus from the real cell. It runs along one of the
//! columns that all machines keep clear, turns once, and runs along one of the clear rows.
//!
//! A column passes two cells of the board's border at most, and a row passes two places outside it.
//! So four columns are enough, one for each of those cells in each direction, and so are two rows.

use std::collections::BTreeMap;

use super::{
    board::InnerBoard,
    cell::Machine,
    floor::{self, BUS_ROW, JOIN_COLUMN, SIDE, WRAP_COLUMNS, WRAP_ROWS},
};
use crate::{
    circuit::{
        grid::{Heading, Heading::*, TILE_TIME, Tile},
        kit::LONGEST_DELAY,
        plan::Plan,
    },
    life::{Point, Rect},
};

/// Adds the wires, and returns the most generations that one of them takes.
pub fn join(board: &InnerBoard, machine: &Machine, plan: &mut Plan) -> u64 {
    let rim = board.rect().grown(1);
    // For each split on a real cell's bus: the tiles at which its stream turns into a row.
    let mut branches: BTreeMap<(Tile, Heading), Vec<(Tile, Heading)>> = BTreeMap::new();
    let mut longest = 0;
    for place in rim.points().filter(|&place| !board.rect().contains(place)) {
        let Some(cell) = board.topology.resolve(place) else { continue };
        let origin = floor::origin(place);
        let is_last_in_row = !rim.contains(place + Point::new(1, 1));
        let wrap_row = if is_last_in_row { WRAP_ROWS.start + 1 } else { WRAP_ROWS.start };
        let arrival = origin + Tile::new(JOIN_COLUMN, wrap_row);

        let (tap, heading) = tap_towards(arrival.row, cell, board.rect());
        let corner = Tile::new(tap.column, arrival.row);
        let along_row = corner.heading_to(arrival);
        branches.entry((tap, heading)).or_default().push((corner, along_row));

        plan.turn(arrival, along_row, NorthEast);
        plan.turn(origin + Tile::new(JOIN_COLUMN, BUS_ROW), NorthEast, NorthWest);
        plan.add_at(&machine.bus(place, board), origin);
        longest = longest.max(tap.distance(arrival) as u64 * TILE_TIME);
    }

    for ((tap, heading), mut corners) in branches {
        plan.split(tap, NorthWest, heading);
        corners.sort_by_key(|(corner, _)| tap.distance(*corner));
        let (last, along_row) = corners.pop().expect("a branch leads somewhere");
        plan.turn(last, heading, along_row);
        for (corner, along_row) in corners {
            plan.split(corner, heading, along_row);
        }
    }

    let through_second_bus = SIDE as u64 * (TILE_TIME + LONGEST_DELAY);
    if longest == 0 { 0 } else { longest + through_second_bus }
}

/// The place on a border cell's bus from which a wire leaves for `row`, and the wire's heading.
fn tap_towards(row: i64, cell: Point, board: Rect) -> (Tile, Heading) {
    let bus = floor::origin(cell) + Tile::new(0, BUS_ROW);
    let heading = bus.heading_to(Tile { row, ..bus });
    let is_last_in_column = !board.contains(cell + Point::new(-1, 1));
    // Each of a column's two border cells has a pair of wrap columns, one for each direction.
    let pair = if is_last_in_column { 2 } else { 0 };
    let direction = if heading == SouthWest { 1 } else { 0 };
    (bus + Tile::new(WRAP_COLUMNS.start + pair + direction, 0), heading)
}
