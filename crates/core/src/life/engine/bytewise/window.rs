//! The scratch space in which a rectangle of cells is stepped, with a margin round it.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

/// The bytes of the widest vector.
pub const LINE: usize = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u8; LINE]);

/// Memory that is aligned for vectors and only ever grows. It holds whatever was last put there.
#[derive(Default)]
pub struct Buffer(Vec<Line>);

impl Buffer {
    /// The start of the buffer as `count` values of `T`. The buffer grows if it is too short.
    pub fn first<T: Pod>(&mut self, count: usize) -> &mut [T] {
        let lines = (count * size_of::<T>()).div_ceil(LINE);
        if lines > self.0.len() {
            // A long range needs many megabytes here, so doubling would waste too much.
            self.0.reserve_exact(lines - self.0.len());
            self.0.resize(lines, Line::zeroed());
        }
        &mut cast_slice_mut(&mut self.0)[..count]
    }

    pub fn bytes(&self) -> &[u8] {
        cast_slice(&self.0)
    }
}

/// One thread's buffers.
#[derive(Default)]
pub struct Window {
    /// The generations are written to these two in turn.
    pub cells: [Buffer; 2],
    /// The stages of Larger than Life's counting.
    pub sums: [Buffer; 3],
}
