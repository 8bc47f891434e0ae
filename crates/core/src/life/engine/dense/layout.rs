//! Where a board's cells are in memory.
//!
//! A row is one spare vector, followed by the vectors that hold its cells. The left seam is the
//! last byte of the spare vector. The right seam is the byte after the row's last, which may be the
//! first byte of the next row's spare vector.

use std::ops::Range;

use bytemuck::cast_slice_mut;
use serde::{Deserialize, Serialize};

use crate::life::{
    Size,
    engine::planes::{BYTES, Vector},
};
use crate::wire;

/// A board is cut into about this many slabs, so that threads can share them evenly.
const SLABS: usize = 16;
const FEWEST_SLAB_ROWS: usize = 128;
const MOST_SLAB_ROWS: usize = 512;
/// A slab has one ghost row on each side for this many rows of its own. Ghost rows are stepped
/// twice, so about one row in this many is wasted work.
const ROWS_PER_GHOST: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
    /// The cells in each of a row's eight segments. This is also the number of bytes in the row.
    pub segment: usize,
    /// The vectors from one row to the next.
    pub stride: usize,
    pub decay_planes: usize,
    /// The rows in each slab but the last: a power of two.
    pub slab_rows: usize,
    /// The room above and below a slab's own rows.
    pub ghost_rows: usize,
    /// The bits of a row's vectors that are cells.
    #[serde(with = "wire::raw")]
    pub mask: Vec<Vector>,
}

/// Up to eight adjacent cells that lie in one word, a byte apart.
#[derive(Clone, Copy, Debug)]
pub struct Octet {
    pub x: usize,
    pub count: usize,
    /// The vector that holds them, counted from the row's first vector of cells.
    pub vector: usize,
    /// The word of that vector.
    lane: usize,
    /// The bit of that word that is the first cell.
    shift: usize,
}

impl Layout {
    pub fn new(size: Size, wraps: bool, decay_planes: usize) -> Self {
        let width = size.width();
        let height = size.height();
        let segment = width.div_ceil(8);
        let vectors = segment.div_ceil(Vector::BYTES);
        let mut mask = vec![Vector::ZERO; vectors];
        for x in 0..width {
            cast_slice_mut::<_, u8>(&mut mask)[x % segment] |= 1 << (x / segment);
        }
        let slab_rows =
            (height / SLABS).next_power_of_two().clamp(FEWEST_SLAB_ROWS, MOST_SLAB_ROWS);
        let ghost_rows = (slab_rows.min(height) / ROWS_PER_GHOST).max(1);
        let stride = 1 + vectors;
        Self { width, height, wraps, segment, stride, decay_planes, slab_rows, ghost_rows, mask }
    }

    /// The slab that holds the board's row `y`, and the row of that slab.
    pub fn locate(&self, y: usize) -> (usize, usize) {
        // A shift and a mask are quicker than dividing by the power of two.
        let slab = y >> self.slab_rows.ilog2();
        let own_row = y & (self.slab_rows - 1);
        (slab, self.ghost_rows + own_row)
    }

    /// The vectors that hold a row's cells.
    pub fn cells(&self, row: usize) -> Range<usize> {
        self.span(row..row + 1)
    }

    /// The vectors from the first cell of `rows` to the last.
    pub fn span(&self, rows: Range<usize>) -> Range<usize> {
        rows.start * self.stride + 1..rows.end * self.stride
    }

    /// The bytes of a row with its own seams and no other row's.
    pub fn bytes(&self, row: usize) -> Range<usize> {
        let length = self.stride * Vector::BYTES;
        row * length + 1..(row + 1) * length + 1
    }

    /// The bytes that a copy of a row takes, for its live and decay planes together.
    pub fn copied_row_bytes(&self) -> usize {
        self.bytes(0).len() + self.decay(self.cells(0)).len() * Vector::BYTES
    }

    /// The vectors of the decay planes that belong to these vectors of the live plane.
    pub fn decay(&self, vectors: Range<usize>) -> Range<usize> {
        vectors.start * self.decay_planes..vectors.end * self.decay_planes
    }

    /// Brings the seams of `rows` up to date.
    pub fn join_edges(&self, live: &mut [Vector], rows: Range<usize>) {
        let first = self.cells(rows.start).start * Vector::BYTES - 1;
        let bytes = &mut cast_slice_mut::<_, u8>(live)[first..];
        let segment = self.segment;
        // In each of these, byte 0 is the left seam and byte `segment + 1` is the right seam.
        let rows = bytes.chunks_mut(self.stride * Vector::BYTES).take(rows.len());

        // Each segment goes on in the next bit. If all eight are full, the last cell is the top
        // bit, so a rotation joins the edges too. Across a wall, that one bit is masked out.
        if self.width.is_multiple_of(8) {
            let left_mask = if self.wraps { 0xff } else { 0xfe };
            let right_mask = if self.wraps { 0xff } else { 0x7f };
            for row in rows {
                let left_seam = row[segment].rotate_left(1) & left_mask;
                let right_seam = row[1].rotate_right(1) & right_mask;
                row[0] = left_seam;
                row[segment + 1] = right_seam;
            }
            return;
        }

        // Otherwise the row ends inside a segment, and the place after its last cell is a seam too.
        let byte_and_bit = |x: usize| (1 + x % segment, x / segment);
        let (last_byte, last_bit) = byte_and_bit(self.width - 1);
        let (past_byte, past_bit) = byte_and_bit(self.width);
        let wraps = u8::from(self.wraps);
        for row in rows {
            let first_cell = row[1] & wraps;
            let last_cell = (row[last_byte] >> last_bit) & wraps;
            row[past_byte] = (row[past_byte] & !(1 << past_bit)) | (first_cell << past_bit);
            let left_seam = (row[segment] << 1) | last_cell;
            let right_seam = row[1] >> 1;
            row[0] = left_seam;
            row[segment + 1] = right_seam;
        }
    }

    /// Splits some of a row's cells into octets, from left to right.
    pub fn octets(&self, columns: Range<usize>) -> impl Iterator<Item = Octet> + use<> {
        let segment = self.segment;
        let mut x = columns.start;
        let mut bit = x / segment;
        let mut byte = x % segment;
        std::iter::from_fn(move || {
            // An octet ends with its word, with its segment, or with the columns.
            let count = (8 - byte % 8).min(segment - byte).min(columns.end - x);
            let vector = byte / Vector::BYTES;
            let lane = byte % Vector::BYTES / 8;
            let shift = byte % 8 * 8 + bit;
            let octet = Octet { x, count, vector, lane, shift };
            x += count;
            byte += count;
            if byte == segment {
                byte = 0;
                bit += 1;
            }
            (count > 0).then_some(octet)
        })
    }
}

impl Octet {
    /// The octet's bits of a plane, each at the bottom of a byte.
    #[inline(always)]
    pub fn pick(self, plane: &Vector) -> u64 {
        (u64::from_le(plane.0[self.lane]) >> self.shift) & self.cells()
    }

    /// The inverse of [`Self::pick`]: the lane of a vector, and the bits there, that `bytes` stand
    /// for.
    pub fn place(self, bytes: u64) -> (usize, u64) {
        (self.lane, ((bytes & self.cells()) << self.shift).to_le())
    }

    /// The lowest bit of one byte for each of the octet's cells.
    #[inline(always)]
    fn cells(self) -> u64 {
        BYTES >> (64 - 8 * self.count)
    }
}
