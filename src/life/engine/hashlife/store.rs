//! The nodes, what is known of their futures, and the memory that they may take.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Release},
};

use super::{
    leaf::{self, Leaf},
    table::{Spare, Table},
};
use crate::life::Watch;

/// A node: the number of a branch, or that of a leaf with the top bit set.
pub type Id = u32;
/// North-west, north-east, south-west, south-east.
pub type Quadrants = [Id; 4];

/// The empty square of any level.
pub const EMPTY: Id = 0;
/// Keeps a branch of leaves distinct from a branch of branches with the same numbers.
const LEAF_BIT: Id = 1 << 31;

type Leaves = Table<{ leaf::WORDS }, { leaf::WORDS }>;
/// Half a cache line each: the quadrants, then a [`Memo`] for the longest step and one for another.
type Branches = Table<2, 4>;

#[derive(Debug)]
pub struct Store {
    pub leaves: Leaves,
    pub branches: Branches,
}

/// The numbers that one thread will give to new nodes.
#[derive(Debug, Default)]
pub struct Spares {
    leaves: Spare,
    branches: Spare,
}

impl Store {
    pub fn new() -> Option<Self> {
        Some(Self { leaves: Table::new()?, branches: Table::new()? })
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> Leaf {
        self.leaves.key(id & !LEAF_BIT)
    }

    #[inline(always)]
    pub fn quadrants(&self, id: Id) -> Quadrants {
        bytemuck::cast(self.branches.key(id))
    }

    pub fn is_leaf(id: Id) -> bool {
        id & LEAF_BIT != 0
    }

    /// `None` if there is no room, as for every way of adding a node.
    #[inline]
    pub fn add_leaf(&self, leaf: &Leaf, spares: &mut Spares) -> Option<Id> {
        let number = self.leaves.intern(leaf, self.leaves.prepare(leaf), &mut spares.leaves)?;
        Some(if number == 0 { EMPTY } else { number | LEAF_BIT })
    }

    #[inline]
    pub fn add_branch(&self, quadrants: Quadrants, spares: &mut Spares) -> Option<Id> {
        let key = bytemuck::cast(quadrants);
        self.branches.intern(&key, self.branches.prepare(&key), &mut spares.branches)
    }

    /// Adds several branches, overlapping their cache misses.
    #[inline(always)]
    pub fn add_branches<const N: usize>(
        &self,
        branches: &[Quadrants; N],
        spares: &mut Spares,
    ) -> Option<[Id; N]> {
        let mut hashes = [0; N];
        for i in 0..N {
            hashes[i] = self.branches.prepare(&bytemuck::cast(branches[i]));
        }
        hashes.iter().for_each(|&hash| self.branches.anticipate(hash));
        let mut ids = [EMPTY; N];
        for i in 0..N {
            let key = bytemuck::cast(branches[i]);
            ids[i] = self.branches.intern(&key, hashes[i], &mut spares.branches)?;
        }
        Some(ids)
    }

    /// A branch's memos: for its longest step, and for the last shorter one.
    #[inline(always)]
    pub fn memos(&self, id: Id) -> [Memo<'_>; 2] {
        let [_, _, longest, shorter] = self.branches.entry(id);
        [Memo(longest), Memo(shorter)]
    }

    /// The memory that the tables take when they are full.
    pub fn bytes(&self) -> usize {
        self.leaves.capacity() * Leaves::ENTRY_BYTES
            + self.branches.capacity() * Branches::ENTRY_BYTES
    }

    /// Enlarges the tables that are full. `None` if one would take the store past `budget` bytes.
    pub fn grow(&mut self, budget: usize, watch: &Watch) -> Option<()> {
        let free = budget.saturating_sub(self.bytes());
        grow(&mut self.leaves, free, budget, watch)?;
        let free = budget.saturating_sub(self.bytes());
        grow(&mut self.branches, free, budget, watch)
    }
}

fn grow<const KEY: usize, const SIZE: usize>(
    table: &mut Table<KEY, SIZE>,
    free: usize,
    budget: usize,
    watch: &Watch,
) -> Option<()> {
    if !table.is_full() {
        return Some(());
    }
    let (capacity, entry_bytes) = (table.capacity(), Table::<KEY, SIZE>::ENTRY_BYTES);
    // Half of what is free is left for the other table, and for this one's old slots.
    let more = (capacity * if capacity < 1 << 20 { 3 } else { 1 }).min(free / 2 / entry_bytes);
    (more >= capacity / 4).then(|| table.grow(capacity + more, budget / entry_bytes, watch))?
}

/// Where a branch's future is noted: a tag for the number of generations, and the node that the
/// branch's centre turns into.
#[derive(Clone, Copy)]
pub struct Memo<'a>(&'a AtomicU64);

impl Memo<'_> {
    /// In place of a node: some thread has started on this future.
    pub const STARTED: Id = Id::MAX;

    /// The tag and the node. The tag is 0 if nothing is noted.
    #[inline(always)]
    pub fn get(self) -> (u32, Id) {
        let word = self.0.load(Acquire);
        ((word >> 32) as u32, word as Id)
    }

    #[inline(always)]
    pub fn set(self, tag: u32, future: Id) {
        self.0.store(u64::from(tag) << 32 | u64::from(future), Release);
    }
}
