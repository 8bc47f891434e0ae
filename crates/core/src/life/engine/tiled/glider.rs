//! Finding Life's gliders in a tile.

use std::sync::LazyLock;

use super::{
    Tiled,
    directory::Id,
    place::{HEIGHT, MARGIN, OWN, QUAD_ROWS, WIDTH},
    quads::members,
    tile::phase,
};
use crate::life::{
    Point, Strip,
    engine::logic::{Sum, life},
};

/// The four directions in which a glider can fly: south-east, south-west, north-west, north-east.
pub const HEADINGS: [Point; 4] =
    [Point::new(1, 1), Point::new(-1, 1), Point::new(-1, -1), Point::new(1, -1)];
/// The generations in which a glider moves by one cell, and returns to the same shape.
pub const LAP: u64 = 4;
/// A glider always fits in a square *box* of this side.
pub const BOX_SIDE: usize = 3;
/// The bits of one row of a box.
const BOX_ROW: u64 = (1 << BOX_SIDE) - 1;
/// The empty cells that must surround a glider's box. Two gliders that fly the same way come at
/// most one cell closer, and so they never share a neighbour.
const CLEARANCE: usize = 3;
/// The rows above and below a cell that can hold its glider or that glider's clearance.
const NEARBY_ROWS: usize = BOX_SIDE - 1 + CLEARANCE;
/// A shape is stepped on a board of 8x8 cells, with its box this far from the top and the left.
const BOARD_MARGIN: i64 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Glider {
    /// The top-left cell of its box.
    pub corner: Point,
    /// The box's rows, three bits each.
    shape: u16,
    /// An index into [`HEADINGS`].
    pub heading: u8,
}

/// For each of the 512 ways to fill a box, its heading if it is a glider.
static SHAPES: LazyLock<[Option<u8>; 512]> =
    LazyLock::new(|| std::array::from_fn(|shape| heading_of(shape as u16)));

/// A glider is five cells that have moved diagonally after one lap.
fn heading_of(shape: u16) -> Option<u8> {
    if shape.count_ones() != 5 {
        return None;
    }
    let now = on_board(shape, 0);
    let later = on_board(shape, LAP);
    let moved = |way: &Point| now.rotate_left((way.x + 8 * way.y).rem_euclid(64) as u32);
    let heading = HEADINGS.iter().position(|way| later == moved(way))?;
    Some(heading as u8)
}

/// Puts a shape on a board of 8x8 cells, which is a byte a row, and steps it under Life.
fn on_board(shape: u16, generations: u64) -> u64 {
    let mut board = 0;
    for y in 0..BOX_SIDE {
        let row = (u64::from(shape) >> (BOX_SIDE * y)) & BOX_ROW;
        board |= row << (8 * y);
    }
    board <<= 8 * BOARD_MARGIN + BOARD_MARGIN;
    for _ in 0..generations {
        let beside = Sum::of_two(board << 1, board >> 1);
        let line = beside.plus(board);
        let above = Sum { ones: line.ones << 8, twos: line.twos << 8 };
        let below = Sum { ones: line.ones >> 8, twos: line.twos >> 8 };
        board = life(board, beside, [above, line, below]);
    }
    board
}

impl Glider {
    /// The same glider, some `laps` further on.
    pub fn flown(self, laps: i64) -> Self {
        let way = HEADINGS[usize::from(self.heading)];
        Self { corner: self.corner + Point::new(way.x * laps, way.y * laps), ..self }
    }

    /// The glider's rows after some `generations`.
    pub fn strips(self, generations: u64) -> impl Iterator<Item = Strip> {
        let corner = self.flown((generations / LAP) as i64).corner;
        let Point { x, y: top } = corner - Point::new(BOARD_MARGIN, BOARD_MARGIN);
        let rows = (top..).zip(on_board(self.shape, generations % LAP).to_le_bytes());
        rows.filter_map(move |(y, bits)| Strip { y, x, state: 1, bits: bits.into() }.unless_empty())
    }
}

impl Tiled {
    /// Adds to `gliders` each glider whose first cell, in reading order, is in this tile.
    ///
    /// Gives `None`, perhaps after adding some, unless every cell of the tile is part of a glider
    /// that has its clearance.
    pub(super) fn find_gliders(&self, id: Id, gliders: &mut Vec<Glider>) -> Option<()> {
        let now = phase(self.clock);
        let tile = self.tile(id);
        let shapes = &*SHAPES;
        let around = self.directory.around(id).map(|id| &self.tile(id).phases[now]);
        // A row with its margins. Here `y` counts from the top of the tile above.
        let wide_row = |y: usize| {
            let word = |column: usize| {
                let quads = around[y / HEIGHT * 3 + column];
                quads[y % HEIGHT / QUAD_ROWS].0[y % QUAD_ROWS]
            };
            word(0) >> WIDTH | word(1) | word(2) << WIDTH
        };
        // The boxes of the gliders found so far, which may reach below the tile.
        let mut taken = [0; HEIGHT + BOX_SIDE - 1];

        let occupied_quads = members(self.occupied[id as usize].into());
        for y in occupied_quads.flat_map(|quad| QUAD_ROWS * quad..QUAD_ROWS * (quad + 1)) {
            let row = tile.phases[now][y / QUAD_ROWS].0[y % QUAD_ROWS];
            while row & !taken[y] != 0 {
                let x = (row & !taken[y]).trailing_zeros();
                // Row `y` is in the middle of these.
                let rows: [u64; 2 * NEARBY_ROWS + 1] =
                    std::array::from_fn(|i| wide_row(HEIGHT + y + i - NEARBY_ROWS));
                // All of a glider is within two cells of any of its cells.
                let near = rows.map(|row| row & (0b11111 << (x - 2)));
                let top = (CLEARANCE..=NEARBY_ROWS).find(|&i| near[i] != 0)?;
                let left = (near[top] | near[top + 1] | near[top + 2]).trailing_zeros() as usize;
                let shape = shape_in_box(&rows[top - CLEARANCE..top + BOX_SIDE + CLEARANCE], left)?;
                let heading = shapes[usize::from(shape)]?;

                let rows_from_here = top + BOX_SIDE - NEARBY_ROWS;
                for taken in &mut taken[y..y + rows_from_here] {
                    *taken |= BOX_ROW << left;
                }
                let first_cell = 1 << near[top].trailing_zeros();
                if top == NEARBY_ROWS && first_cell & OWN != 0 {
                    let place = Point::new(left as i64 - MARGIN as i64, y as i64);
                    gliders.push(Glider { corner: tile.place.corner() + place, shape, heading });
                }
            }
        }
        Some(())
    }
}

/// The cells of the box that starts at bit `left`. `rows` are those of the box and of its clearance
/// above and below. `None` if the clearance is not empty.
fn shape_in_box(rows: &[u64], left: usize) -> Option<u16> {
    const BOX_AND_CLEARANCE: u64 = (1 << (BOX_SIDE + 2 * CLEARANCE)) - 1;

    let mut shape = 0;
    for (i, row) in rows.iter().enumerate() {
        let cells = (row >> (left - CLEARANCE)) & BOX_AND_CLEARANCE;
        let is_box_row = (CLEARANCE..CLEARANCE + BOX_SIDE).contains(&i);
        let allowed = if is_box_row { BOX_ROW << CLEARANCE } else { 0 };
        if cells & !allowed != 0 {
            return None;
        }
        if is_box_row {
            shape |= (cells >> CLEARANCE) << (BOX_SIDE * (i - CLEARANCE));
        }
    }
    Some(shape as u16)
}
