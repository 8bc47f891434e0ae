//! Finding Life's gliders in a tile.

use std::sync::LazyLock;

use super::{
    Tiled,
    directory::Id,
    place::{HEIGHT, MARGIN, OWN, WIDTH},
    quads::members,
    tile::phase,
};
use crate::life::{
    Point, Strip,
    engine::logic::{Sum, life},
};

/// A glider's four headings.
pub const HEADINGS: [Point; 4] =
    [Point::new(1, 1), Point::new(-1, 1), Point::new(-1, -1), Point::new(1, -1)];
/// The empty cells round a glider's 3x3 box. Two that fly the same way come one cell closer at most,
/// and so never share a neighbour.
const CLEARANCE: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Glider {
    /// Of its box.
    pub corner: Point,
    /// The box's rows, three bits each.
    shape: u16,
    /// An index into [`HEADINGS`].
    pub heading: u8,
}

/// The heading of each shape that is a glider.
static SHAPES: LazyLock<[Option<u8>; 512]> = LazyLock::new(|| {
    std::array::from_fn(|shape| {
        let (now, later) = (on_board(shape as u16, 0), on_board(shape as u16, 4));
        let moved = |way: &Point| now.rotate_left((way.x + 8 * way.y).rem_euclid(64) as u32);
        let heading = HEADINGS.iter().position(|way| now.count_ones() == 5 && later == moved(way));
        heading.map(|heading| heading as u8)
    })
});

/// A shape put two cells into a board of 8x8, some generations later.
fn on_board(shape: u16, generations: u64) -> u64 {
    let board = (0..3).fold(0, |board, y| board | u64::from(shape >> (3 * y) & 7) << (8 * y + 18));
    (0..generations).fold(board, |cell, _| {
        let beside = Sum::of_two(cell << 1, cell >> 1);
        let line = beside.plus(cell);
        let above = Sum { ones: line.ones << 8, twos: line.twos << 8 };
        let below = Sum { ones: line.ones >> 8, twos: line.twos >> 8 };
        life(cell, beside, [above, line, below])
    })
}

impl Glider {
    /// The same shape, `laps` of four generations further on.
    pub fn flown(self, laps: i64) -> Self {
        let way = HEADINGS[usize::from(self.heading)];
        Self { corner: self.corner + Point::new(way.x * laps, way.y * laps), ..self }
    }

    /// Its rows after `generations`.
    pub fn strips(self, generations: u64) -> impl Iterator<Item = Strip> {
        let Point { x, y } = self.flown((generations / 4) as i64).corner - Point::new(2, 2);
        let rows = (y..).zip(on_board(self.shape, generations % 4).to_le_bytes());
        rows.filter(|&(_, bits)| bits != 0).map(move |(y, bits)| Strip {
            y,
            x,
            state: 1,
            bits: bits.into(),
        })
    }
}

impl Tiled {
    /// If all of a tile's cells are in gliders that are clear of everything, adds those whose first
    /// cell it has.
    pub(super) fn find_gliders(&self, id: Id, gliders: &mut Vec<Glider>) -> Option<()> {
        let (now, tile, shapes) = (phase(self.clock), self.tile(id), &*SHAPES);
        let around = self.directory.around(id).map(|id| &self.tile(id).phases[now]);
        // Rows are counted from the top of the tile above.
        let row = |y: usize| {
            let word = |column: usize| around[y / HEIGHT * 3 + column][y % HEIGHT / 4].0[y % 4];
            word(0) >> WIDTH | word(1) | word(2) << WIDTH
        };
        // The cells that are accounted for, in this row and the next two.
        let mut taken = [0; HEIGHT + 2];
        for y in members(self.occupied[id as usize].into()).flat_map(|quad| 4 * quad..4 * quad + 4)
        {
            while let cells @ 1.. = tile.phases[now][y / 4].0[y % 4] & !taken[y] {
                let x = cells.trailing_zeros();
                let rows: [u64; 11] = std::array::from_fn(|i| row(HEIGHT + y + i - 5));
                // All of a glider is within two cells of any of its cells.
                let near = rows.map(|row| row & 0b11111 << (x - 2));
                let top = (3..=5).find(|&i| near[i] != 0)?;
                let left = (near[top] | near[top + 1] | near[top + 2]).trailing_zeros();
                let mut shape = 0;
                for (i, row) in rows[top - CLEARANCE..top + 3 + CLEARANCE].iter().enumerate() {
                    let bits = row >> (left as usize - CLEARANCE) & 0x1ff;
                    match i.checked_sub(CLEARANCE).filter(|&i| i < 3) {
                        Some(i) if bits & !(7 << CLEARANCE) == 0 => {
                            shape |= bits >> CLEARANCE << (3 * i)
                        }
                        _ if bits == 0 => {}
                        _ => return None,
                    }
                }
                let heading = shapes[shape as usize]?;
                taken[y..y + top - 2].iter_mut().for_each(|row| *row |= 7 << left);
                if top == 5 && near[top] & near[top].wrapping_neg() & OWN != 0 {
                    let place = Point::new(i64::from(left) - MARGIN as i64, y as i64);
                    let corner = tile.place.corner() + place;
                    gliders.push(Glider { corner, shape: shape as u16, heading });
                }
            }
        }
        Some(())
    }
}
