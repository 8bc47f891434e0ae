//! A small square of Life, for running a million short reactions.

use crate::life::{Cells, Point, Rect};

const SIDE: usize = 64;
/// The cell (0, 0) is in the middle.
const MIDDLE: i64 = SIDE as i64 / 2;
/// The first and last columns.
const EDGES: u64 = 1 | 1 << (SIDE - 1);

/// A word for each row, and a bit for each cell.
#[derive(Clone, PartialEq, Eq)]
pub struct Patch {
    rows: [u64; SIDE],
    /// All live cells are in the rows from `top` up to but not including `bottom`.
    top: usize,
    bottom: usize,
    /// A bit for each column that has a live cell.
    columns: u64,
}

impl Patch {
    pub const EMPTY: Self = Self { rows: [0; SIDE], top: SIDE, bottom: 0, columns: 0 };
    /// Where cells can be.
    const EXTENT: Rect = Rect::new(-MIDDLE, -MIDDLE, SIDE as i64, SIDE as i64);

    /// `cells` in the middle of a patch.
    pub fn centred(cells: &Cells) -> Option<Self> {
        let offset = cells.bounds()?.offset_to_centre(Self::EXTENT);
        Self::EMPTY.with(cells.iter().map(|(cell, _)| cell + offset))
    }

    /// These cells and some more. `None` if they do not fit.
    pub fn with(&self, cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        let mut patch = self.clone();
        for cell in cells {
            if !Self::EXTENT.contains(cell) {
                return None;
            }
            let y = (cell.y + MIDDLE) as usize;
            patch.rows[y] |= 1 << (cell.x + MIDDLE);
            patch.columns |= patch.rows[y];
            patch.top = patch.top.min(y);
            patch.bottom = patch.bottom.max(y + 1);
        }
        Some(patch)
    }

    pub fn contains(&self, cell: Point) -> bool {
        Self::EXTENT.contains(cell)
            && self.rows[(cell.y + MIDDLE) as usize] >> (cell.x + MIDDLE) & 1 == 1
    }

    pub fn bounds(&self) -> Option<Rect> {
        let last_column = self.columns.checked_ilog2()?;
        let first = Point::new(self.columns.trailing_zeros().into(), self.top as i64);
        let last = Point::new(last_column.into(), self.bottom as i64 - 1);
        Some(Rect::spanning(first, last).translated(Self::EXTENT.top_left()))
    }

    /// The rows of the bounding box, moved to its left edge.
    fn outline(&self) -> impl Iterator<Item = u64> {
        let rows = self.rows.get(self.top..self.bottom).unwrap_or_default();
        rows.iter().map(|row| row >> self.columns.trailing_zeros())
    }

    /// Whether the cells are the same but for their place.
    pub fn looks_like(&self, other: &Self) -> bool {
        // An empty patch has its top below its bottom, so the heights are compared without a minus.
        let has_same_height = self.bottom + other.top == other.bottom + self.top;
        has_same_height && self.outline().eq(other.outline())
    }

    /// A number that is the same for all patches that look alike, and almost never for others.
    pub fn fingerprint(&self) -> u64 {
        const ODD_AND_IRREGULAR: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |sum: u64, row: u64| (sum ^ row).wrapping_mul(ODD_AND_IRREGULAR).rotate_left(29);
        self.outline().fold(0, mix)
    }

    /// The cells that share a neighbour with a live cell.
    pub fn reach(&self) -> Self {
        let mut reach = Self::EMPTY;
        for y in self.top..self.bottom {
            let row = self.rows[y];
            let widened = row | row << 1 | row << 2 | row >> 1 | row >> 2;
            reach.top = reach.top.min(y.saturating_sub(2));
            reach.bottom = SIDE.min(y + 3);
            reach.columns |= widened;
            for row in &mut reach.rows[y.saturating_sub(2)..reach.bottom] {
                *row |= widened;
            }
        }
        reach
    }

    /// Whether there are cells, and all that they give birth to will fit.
    pub fn can_step(&self) -> bool {
        let has_cells = self.columns != 0;
        let has_room_at_sides = self.columns & EDGES == 0;
        let has_room_at_ends = self.top >= 2 && self.bottom <= SIDE - 2;
        has_cells && has_room_at_sides && has_room_at_ends
    }

    /// Goes on one generation, which [`Self::can_step`] must allow.
    pub fn step(&mut self) {
        // Each cell is added to its left and right neighbours, giving a sum of two bits.
        let mut ones = [0; SIDE];
        let mut twos = [0; SIDE];
        for y in self.top..self.bottom.min(SIDE) {
            let row = self.rows[y];
            (ones[y], twos[y]) = add(row << 1, row, row >> 1);
        }
        self.top -= 1;
        self.bottom += 1;
        self.columns = 0;
        for y in self.top.max(1)..self.bottom.min(SIDE - 1) {
            let (one, carry) = add(ones[y - 1], ones[y], ones[y + 1]);
            let (two, four) = add(twos[y - 1], twos[y], twos[y + 1]);
            // The sum counts the cell itself, so it lives with 3, or with 4 if it is alive already.
            let is_three = one & (two ^ carry) & !four;
            let is_four = !one & !(two ^ carry) & (four ^ two);
            self.rows[y] = is_three | is_four & self.rows[y];
            self.columns |= self.rows[y];
        }
        if self.columns == 0 {
            *self = Self::EMPTY;
            return;
        }
        while self.rows[self.top] == 0 {
            self.top += 1;
        }
        while self.rows[self.bottom - 1] == 0 {
            self.bottom -= 1;
        }
    }
}

/// Adds three bits in each of 64 places, giving the ones and the twos.
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}
