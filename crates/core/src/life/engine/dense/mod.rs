//! The engine for bounded boards, which steps every cell.
//!
//! # Layout
//!
//! A row is cut into eight segments, which are laid over one another: bit `b` of byte `i` is cell
//! number `b * segment + i`. A cell's left and right neighbours are then the same bit of the bytes
//! before and after. So loading a vector from one byte earlier or later lines the neighbours up,
//! with no shifting. For a row of 22 cells:
//!
//! ```text
//!            left | byte 0   1   2 | right
//!   bit 0     (21)|      0   1   2 |  (3)       (n) is a seam: a copy of the cell n,
//!   bit 1      (2)|      3   4   5 |  (6)           or dead where it crosses a wall
//!    ...          |                |
//!   bit 7     (20)|     21  (0)  . |   .
//! ```
//!
//! Rows are grouped into *slabs*. Before a pass of `n` generations, each slab copies the `n` rows
//! on either side of it into its *ghost rows*. It can then run on any thread without looking
//! outside itself. Clones of a board share each slab until one of them changes it.
//!
//! # Invariants
//!
//! - Between passes, the seams of the live plane are up to date.
//! - The ghost rows, and the bits that are neither cells nor seams, may hold anything. Code that
//!   reads a row must mask those bits out.

mod layout;
mod read;
mod rows;
mod slab;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::{layout::Layout, slab::Slab};
use super::{
    Pass,
    kernel::Kernel,
    planes::{Ages, Ink, Vector, spread},
    threads,
};
use crate::life::{Size, Strip};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dense {
    layout: Layout,
    slabs: Vec<Arc<Slab>>,
}

impl Dense {
    pub fn new(size: Size, wraps: bool, kernel: &Kernel) -> Self {
        let layout = Layout::new(size, wraps, kernel.decay_planes());
        let tops = (0..layout.height).step_by(layout.slab_rows);
        let slabs = tops.map(|top| Arc::new(Slab::new(&layout, top))).collect();
        Self { layout, slabs }
    }

    /// The memory that a board of this size would take without ages. It does not make the board.
    pub fn bytes_for(size: Size, kernel: &Kernel) -> usize {
        let layout = Layout::new(size, false, kernel.decay_planes());
        let tops = (0..layout.height).step_by(layout.slab_rows);
        let vectors: usize = tops.map(|top| Slab::vectors(&layout, top)).sum();
        vectors * (1 + layout.decay_planes) * Vector::BYTES
    }

    /// The memory that ages would add.
    pub fn missing_age_bytes(&self) -> usize {
        self.slabs.iter().map(|slab| (slab.live.len() - slab.ages.len()) * size_of::<Ages>()).sum()
    }

    /// Keeps ages from now on. Every live cell starts at age 1.
    pub fn restart_ages(&mut self) {
        for slab in &mut self.slabs {
            let slab = Arc::make_mut(slab);
            slab.ages = slab.live.iter().map(|live| live.newborn()).collect();
        }
    }

    pub fn forget_ages(&mut self) {
        for slab in &mut self.slabs {
            *slab = Arc::new(slab.without_ages());
        }
    }

    pub fn bytes(&self) -> usize {
        self.slabs.iter().map(|slab| slab.bytes()).sum()
    }

    /// The vectors that a generation steps.
    pub fn vectors(&self) -> usize {
        self.layout.stride * self.layout.height
    }

    /// The most generations that a pass can take.
    pub fn longest_pass(&self) -> usize {
        self.layout.ghost_rows
    }

    /// Paints a strip that has at least one cell, and none off the board.
    pub fn paint(&mut self, strip: Strip, ink: Ink) {
        let layout = &self.layout;
        let (slab, row) = layout.locate(strip.y as usize);
        let slab = Arc::make_mut(&mut self.slabs[slab]);
        let first = strip.x + i64::from(strip.bits.trailing_zeros());
        let last = strip.x + i64::from(strip.bits.ilog2());
        for octet in layout.octets(first as usize..last as usize + 1) {
            let bits = (strip.bits >> (octet.x as i64 - strip.x)) as u8;
            let at = layout.cells(row).start + octet.vector;
            let ages = slab.ages.get_mut(at).map_or(&mut [][..], |ages| ages);
            let decay = &mut slab.decay[layout.decay(at..at + 1)];
            ink.apply(octet.place(spread(bits)), &mut slab.live[at], decay, ages);
        }
        layout.join_edges(&mut slab.live, row..row + 1);
        slab.summary.take();
    }

    /// Takes one pass, and gives the number of generations stepped.
    pub fn pass(&mut self, kernel: &Kernel, pass: Pass) -> u64 {
        let ghosts = self.ghosts(pass.generations);
        let bytes_per_slab = ghosts.len() / self.slabs.len();
        let layout = &self.layout;
        threads::for_each(pass.threads, &mut self.slabs, |index, slab| {
            let slab = Arc::make_mut(slab);
            let own_ghosts = &ghosts[index * bytes_per_slab..][..bytes_per_slab];
            slab.set_ghosts(layout, pass.generations, own_ghosts);
            slab.pass(layout, kernel, pass);
        });
        pass.generations as u64
    }

    /// The births in the last pass, if that pass counted them.
    pub fn births(&self) -> u64 {
        self.slabs.iter().map(|slab| slab.births).sum()
    }

    /// Copies out the `depth` rows above and below each slab in turn. For each row, its live plane
    /// comes first and then its decay planes.
    fn ghosts(&self, depth: usize) -> Vec<u8> {
        let layout = &self.layout;
        let row_bytes = layout.copied_row_bytes();
        let mut ghosts = Vec::with_capacity(self.slabs.len() * 2 * depth * row_bytes);
        for slab in &self.slabs {
            for row in slab.ghost_rows(depth) {
                let y = (slab.top + row) as isize - layout.ghost_rows as isize;
                if layout.wraps || (0..layout.height as isize).contains(&y) {
                    let (owner, row) = layout.locate(y.rem_euclid(layout.height as isize) as usize);
                    self.slabs[owner].copy_row(layout, row, &mut ghosts);
                } else {
                    // Beyond a wall, everything is dead.
                    ghosts.resize(ghosts.len() + row_bytes, 0);
                }
            }
        }
        ghosts
    }
}
