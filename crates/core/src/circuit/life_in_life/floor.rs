//! Where everything stands in one machine. The machines are rectangles of 64 columns by 32 rows,
//! laid like bricks, which makes a square lattice of their lamps.
//!
//! ```text
//!   column 0                       28  32                       60
//!   row  0 +-----------------------+---+------------------------+---+
//!          |   gates that count    | w |                        | w |
//!          |   and apply the rule  | r |          lamp          | r |
//!       21 | clock ---------+      | a |                        | a |
//!       25 |              memory --|-p-|-->                     | p |
//!       26 | <-- bus -------+      | s |                        | s |
//!       30 |======= rows by which wires from across an edge come ===|
//! ```

use std::ops::{Range, RangeInclusive};

use crate::{
    circuit::grid::{PITCH, Tile},
    life::{Point, Rect},
};

/// The rows of a machine. It has twice as many columns.
pub const SIDE: i64 = 32;
/// The cells from one machine to the next, both across and down.
pub const CELL_PITCH: i64 = 2 * SIDE * PITCH;

/// The first tile of the gates.
pub const GATES: Tile = Tile::new(6, 0);
/// The first tile of the memory.
pub const MEMORY: Tile = Tile::new(23, 25);
/// The row along which the clock's pulse comes in.
pub const CLOCK_ROW: i64 = 21;

/// The *bus* carries the cell's state north-west from the memory, past a split for each reader.
pub const BUS_ROW: i64 = MEMORY.row + 1;
/// The column of the last of those splits. The bus first runs against the clock's direction for a
/// good way, so that a new state reaches no memory before the pulse has left it.
pub const LAST_TAP: i64 = 1;
/// The column at which a wire from across an edge joins a bus that has no memory.
pub const JOIN_COLUMN: i64 = 14;
/// The columns by which a state leaves its bus for the far side of the board.
pub const WRAP_COLUMNS: Range<i64> = -4..0;
/// The rows by which it arrives there.
pub const WRAP_ROWS: Range<i64> = 30..32;
/// The eater that ends the bus.
pub const BUS_END: Tile = Tile::new(WRAP_COLUMNS.start - 1, BUS_ROW);

/// Each of these columns has one of the lamp's streams.
pub const LAMP_COLUMNS: RangeInclusive<i64> = 36..=54;
/// The row of the eaters that end those streams. They start in the memory's row.
pub const LAMP_END_ROW: i64 = 5;

/// The first tile of a cell's machine.
pub fn origin(cell: Point) -> Tile {
    Tile::new(SIDE * (cell.y + cell.x), SIDE * (cell.y - cell.x))
}

/// The tile of the first machine that corresponds to `tile`, whichever machine that is in.
pub fn within_machine(tile: Tile) -> Tile {
    let bricks_down = tile.row.div_euclid(SIDE);
    Tile::new((tile.column - SIDE * bricks_down).rem_euclid(2 * SIDE), tile.row.rem_euclid(SIDE))
}

/// A square in the middle of the first machine's lamp, clear of its splits and eaters.
pub fn lamp() -> Rect {
    let column = (LAMP_COLUMNS.start() + LAMP_COLUMNS.end()) / 2;
    let row = (LAMP_END_ROW + MEMORY.row) / 2;
    let centre = Tile::new(column, row).centre();
    let clear_rows = row - LAMP_END_ROW - 1;
    Rect::spanning(centre, centre).grown(clear_rows * PITCH)
}

/// Names for the districts of a machine, and their places from the middle of its lamp.
pub fn machine_labels() -> [(Point, &'static str); 5] {
    let labels = [
        (GATES + Tile::new(1, 8), "Counts the neighbours"),
        (GATES + Tile::new(17, -2), "Applies the rule"),
        (MEMORY + Tile::new(3, 4), "Memory"),
        (Tile::new(LAST_TAP + 4, BUS_ROW + 2), "Tells the neighbours"),
        (Tile::new(*LAMP_COLUMNS.start() + 9, MEMORY.row + 3), "Lamp"),
    ];
    labels.map(|(tile, name)| (tile.centre() - lamp().centre(), name))
}
