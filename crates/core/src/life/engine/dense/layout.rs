//! Where a board's cells are in memory.
//!
//! A row is one spare vector followed by the vectors that hold its cells. Its left seam is the last
//! byte of that spare; its right seam follows its last byte, which may be in the next row's spare.

use std::ops::Range;

use bytemuck::cast_slice_mut;

use crate::life::{
    Size,
    engine::planes::{BYTES, Vector},
};

#[derive(Clone, Debug)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
    /// The cells in each of a row's eight segments, and so the bytes that the row takes.
    pub segment: usize,
    /// The vectors from one row to the next.
    pub stride: usize,
    pub decay_planes: usize,
    /// The rows in each slab but the last: a power of two.
    pub slab_rows: usize,
    /// The room above and below a slab's own rows.
    pub ghost_rows: usize,
    /// The bits of a row's vectors that are cells.
    pub mask: Vec<Vector>,
}

/// Up to eight adjacent cells that lie in one word, a byte apart.
#[derive(Clone, Copy, Debug)]
pub struct Octet {
    pub x: usize,
    pub count: usize,
    /// Counted from the row's first vector of cells.
    pub vector: usize,
    lane: usize,
    shift: usize,
}

impl Layout {
    pub fn new(size: Size, wraps: bool, decay_planes: usize) -> Self {
        let (width, height) = (size.width(), size.height());
        let segment = width.div_ceil(8);
        let vectors = segment.div_ceil(Vector::BYTES);
        let mut mask = vec![Vector::ZERO; vectors];
        for x in 0..width {
            cast_slice_mut::<_, u8>(&mut mask)[x % segment] |= 1 << (x / segment);
        }
        let slab_rows = (height / 16).next_power_of_two().clamp(128, 512);
        // A pass recomputes as many rows as it has generations, so this wastes a sixteenth.
        let ghost_rows = (slab_rows.min(height) / 16).max(1);
        let stride = 1 + vectors;
        Self { width, height, wraps, segment, stride, decay_planes, slab_rows, ghost_rows, mask }
    }

    /// The slab that holds the board's row `y`, and the row of that slab.
    pub fn locate(&self, y: usize) -> (usize, usize) {
        (y >> self.slab_rows.ilog2(), (y & (self.slab_rows - 1)) + self.ghost_rows)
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

    /// The size of a row's live and decay planes together.
    pub fn copied_row_bytes(&self) -> usize {
        self.bytes(0).len() + self.decay(self.cells(0)).len() * Vector::BYTES
    }

    /// Where the decay planes keep what belongs to these vectors of the live plane.
    pub fn decay(&self, vectors: Range<usize>) -> Range<usize> {
        vectors.start * self.decay_planes..vectors.end * self.decay_planes
    }

    /// Brings the seams of `rows` up to date.
    pub fn join_edges(&self, live: &mut [Vector], rows: Range<usize>) {
        let first = self.cells(rows.start).start * Vector::BYTES - 1;
        let bytes = &mut cast_slice_mut::<_, u8>(live)[first..];
        let (segment, length) = (self.segment, self.stride * Vector::BYTES);
        if self.width.is_multiple_of(8) {
            let (left, right) = if self.wraps { (0xff, 0xff) } else { (0xfe, 0x7f) };
            for row in bytes.chunks_mut(length).take(rows.len()) {
                (row[0], row[segment + 1]) =
                    (row[segment].rotate_left(1) & left, row[1].rotate_right(1) & right);
            }
            return;
        }
        let place = |x: usize| (1 + x % segment, x / segment);
        let ((last_byte, last_bit), (past_byte, past_bit)) =
            (place(self.width - 1), place(self.width));
        let wraps = u8::from(self.wraps);
        for row in bytes.chunks_mut(length).take(rows.len()) {
            let (first, last) = (row[1] & wraps, (row[last_byte] >> last_bit) & wraps);
            row[past_byte] = (row[past_byte] & !(1 << past_bit)) | (first << past_bit);
            (row[0], row[segment + 1]) = ((row[segment] << 1) | last, row[1] >> 1);
        }
    }

    /// Splits some of a row's cells into octets, from left to right.
    pub fn octets(&self, columns: Range<usize>) -> impl Iterator<Item = Octet> + use<> {
        let segment = self.segment;
        let (mut x, mut bit, mut byte) =
            (columns.start, columns.start / segment, columns.start % segment);
        std::iter::from_fn(move || {
            let count = (8 - byte % 8).min(segment - byte).min(columns.end - x);
            let (vector, lane, shift) = (byte / Vector::BYTES, byte / 8 % 4, byte % 8 * 8 + bit);
            let octet = Octet { x, count, vector, lane, shift };
            x += count;
            (bit, byte) = if byte + count == segment { (bit + 1, 0) } else { (bit, byte + count) };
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

    /// The inverse of [`Self::pick`], as a lane and a mask.
    pub fn place(self, bytes: u64) -> (usize, u64) {
        (self.lane, ((bytes & self.cells()) << self.shift).to_le())
    }

    #[inline(always)]
    fn cells(self) -> u64 {
        BYTES >> (64 - 8 * self.count)
    }
}
