//! The nodes, what is known of their futures, and the memory that they may take.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};

use super::{
    leaf::{self, Leaf},
    table::{Queue, SPARE_NUMBERS, Table, View},
};
use crate::life::engine::monitor::Monitor;

/// A node: the number of a branch, or that of a leaf with the top bit set.
pub type Id = u32;
/// North-west, north-east, south-west, south-east.
pub type Quadrants = [Id; 4];

/// StreamLife's two layers of one square.
pub type Layers = [Id; 2];

/// The empty square of any level.
pub const EMPTY: Id = 0;
/// Keeps a branch of leaves distinct from a branch of branches with the same numbers.
const LEAF_BIT: Id = 1 << 31;

/// A table grows fourfold while it takes fewer bytes than this. After that it doubles.
const SMALL_TABLE: usize = 16 << 20;

type Leaves = Table<{ leaf::WORDS }, { leaf::WORDS }>;
/// A branch takes four words, which is half a cache line. Two hold its quadrants. The others are a
/// [`Memo`] for its longest step and one for a shorter step.
type Branches = Table<2, 4>;
/// A pair of layers takes four words too. The layers and a number of generations are its key, and
/// the rest is a [`PairMemo`].
type Pairs = Table<2, 4>;

#[derive(Debug)]
pub struct Store {
    leaves: Leaves,
    branches: Branches,
    pairs: Pairs,
}

impl Store {
    pub fn new() -> Option<Self> {
        Some(Self { leaves: Table::new()?, branches: Table::new()?, pairs: Table::new()? })
    }

    #[inline(always)]
    pub fn nodes(&self) -> Nodes<'_> {
        Nodes {
            leaves: self.leaves.view(),
            branches: self.branches.view(),
            pairs: self.pairs.view(),
        }
    }

    /// The memory that the tables take when they are full.
    pub fn bytes(&self) -> usize {
        self.leaves.capacity() * Leaves::ENTRY_BYTES
            + self.branches.capacity() * Branches::ENTRY_BYTES
            + self.pairs.capacity() * Pairs::ENTRY_BYTES
    }

    /// Every branch has a number below this.
    pub fn branches(&self) -> usize {
        self.branches.len()
    }

    pub fn is_full(&self) -> bool {
        self.leaves.is_full() || self.branches.is_full() || self.pairs.is_full()
    }

    /// Enlarges the tables that are full. `None` if one would take the store past `budget` bytes.
    pub async fn grow(&mut self, budget: usize, monitor: Monitor<'_>) -> Option<()> {
        let free = budget.saturating_sub(self.bytes());
        grow(&mut self.leaves, free, monitor).await?;
        let free = budget.saturating_sub(self.bytes());
        grow(&mut self.branches, free, monitor).await?;
        let free = budget.saturating_sub(self.bytes());
        grow(&mut self.pairs, free, monitor).await
    }
}

/// Enlarges `table` if it is full, using some of the `free` bytes.
async fn grow<const KEY: usize, const SIZE: usize>(
    table: &mut Table<KEY, SIZE>,
    free: usize,
    monitor: Monitor<'_>,
) -> Option<()> {
    if !table.is_full() {
        return Some(());
    }
    let capacity = table.capacity();
    let entry_bytes = Table::<KEY, SIZE>::ENTRY_BYTES;
    let wanted = if capacity * entry_bytes < SMALL_TABLE { 3 * capacity } else { capacity };
    // A third of what is free is left for the other tables.
    let affordable = free / 3 * 2 / entry_bytes;
    let more = wanted.min(affordable);
    let least_worthwhile = (capacity / 8).max(SPARE_NUMBERS);
    if more < least_worthwhile {
        return None;
    }
    table.grow(capacity + more, monitor).await
}

/// The nodes that one thread is about to add to a store. They are aligned so that no two threads
/// share a cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub struct Queues {
    leaves: Queue<{ leaf::WORDS }>,
    branches: Queue<2>,
    pairs: Queue<2>,
}

impl Queues {
    #[inline(always)]
    pub fn push_leaf(&mut self, leaf: Leaf) {
        self.leaves.extend([leaf]);
    }

    #[inline(always)]
    pub fn push_branches<const N: usize>(&mut self, branches: [Quadrants; N]) {
        let mut keys = [[0; 2]; N];
        for (key, [nw, ne, sw, se]) in keys.iter_mut().zip(branches) {
            *key = [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32];
        }
        self.branches.extend(keys);
    }

    #[inline(always)]
    pub fn push_pair(&mut self, pair: Layers, generations: u64) {
        self.pairs.extend([[word_of(pair), generations]]);
    }
}

/// A view of a store, through which any thread can read and add nodes.
#[derive(Clone, Copy)]
pub struct Nodes<'a> {
    leaves: View<'a, { leaf::WORDS }, { leaf::WORDS }>,
    branches: View<'a, 2, 4>,
    pairs: View<'a, 2, 4>,
}

impl<'a> Nodes<'a> {
    #[inline(always)]
    pub fn leaf(self, id: Id) -> Leaf {
        self.leaves.key(id & !LEAF_BIT)
    }

    #[inline(always)]
    pub fn quadrants(self, branch: Id) -> Quadrants {
        let [north, south] = self.branches.key(branch);
        [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
    }

    /// A branch's memos: for its longest step, and for the last shorter one.
    #[inline(always)]
    pub fn memos(self, branch: Id) -> [Memo<'a>; 2] {
        let [_, _, longest, shorter] = self.branches.entry(branch);
        [Memo(longest), Memo(shorter)]
    }

    #[inline(always)]
    pub fn prefetch_leaf(self, id: Id) {
        self.leaves.prefetch(id & !LEAF_BIT);
    }

    #[inline(always)]
    pub fn prefetch_branch(self, id: Id) {
        self.branches.prefetch(id);
    }

    /// Appends the ids of the queued leaves to `ids`. `None` if there is no room.
    pub fn add_leaves(self, queues: &mut Queues, ids: &mut Vec<Id>) -> Option<()> {
        let start = ids.len();
        self.leaves.intern(&mut queues.leaves, ids)?;
        for id in &mut ids[start..] {
            if *id != EMPTY {
                *id |= LEAF_BIT;
            }
        }
        Some(())
    }

    /// Appends the ids of the queued branches to `ids`. `None` if there is no room.
    #[inline(always)]
    pub fn add_branches(self, queues: &mut Queues, ids: &mut Vec<Id>) -> Option<()> {
        self.branches.intern(&mut queues.branches, ids)
    }

    /// Appends the numbers of the queued pairs to `numbers`. `None` if there is no room.
    pub fn add_pairs(self, queues: &mut Queues, numbers: &mut Vec<u32>) -> Option<()> {
        self.pairs.intern(&mut queues.pairs, numbers)
    }

    pub fn pair_memo(self, number: u32) -> PairMemo<'a> {
        let [_, _, state, future] = self.pairs.entry(number);
        PairMemo { state, future }
    }
}

fn word_of([first, second]: Layers) -> u64 {
    u64::from(first) | u64::from(second) << 32
}

/// The words in which the future of a pair of layers is noted.
#[derive(Clone, Copy)]
pub struct PairMemo<'a> {
    state: &'a AtomicU64,
    future: &'a AtomicU64,
}

impl PairMemo<'_> {
    const UNTOUCHED: u64 = 0;
    const STARTED: u64 = 1;
    const KNOWN: u64 = 2;

    pub fn future(self) -> Option<Layers> {
        if self.state.load(Acquire) != Self::KNOWN {
            return None;
        }
        let word = self.future.load(Relaxed);
        Some([word as Id, (word >> 32) as Id])
    }

    /// Marks the future as started. Gives `false` if some thread has already done so.
    pub fn start(self) -> bool {
        // Most memos are known already, and reading is cheaper than trying to write.
        self.state.load(Relaxed) == Self::UNTOUCHED
            && self.state.compare_exchange(Self::UNTOUCHED, Self::STARTED, Relaxed, Relaxed).is_ok()
    }

    /// Two threads may both note a future. They have found the same one.
    pub fn set(self, future: Layers) {
        self.future.store(word_of(future), Relaxed);
        self.state.store(Self::KNOWN, Release);
    }
}

pub fn is_leaf(id: Id) -> bool {
    id & LEAF_BIT != 0
}

/// The word in which a branch's future is noted. Its high half is a tag for the number of
/// generations. Its low half is the node that the branch's centre turns into.
#[derive(Clone, Copy)]
pub struct Memo<'a>(&'a AtomicU64);

impl Memo<'_> {
    /// Stands in place of the node while some thread is working the future out.
    const STARTED: Id = Id::MAX;

    /// The tag that is noted, or 0 if there is none.
    pub fn tag(self) -> u32 {
        Self::tag_in(self.0.load(Acquire))
    }

    /// The node that is noted. If there is none it is [`EMPTY`], which is also the right future for
    /// the empty square.
    #[inline(always)]
    pub fn node(self) -> Id {
        self.0.load(Acquire) as Id
    }

    /// The future for `tag`, if it is known.
    #[inline(always)]
    pub fn future(self, tag: u32) -> Option<Id> {
        let word = self.0.load(Acquire);
        let node = word as Id;
        let is_known = (Self::tag_in(word) == tag) & (node != Self::STARTED);
        is_known.then_some(node)
    }

    /// Marks the future for `tag` as started. Gives `false` if some thread has already done so.
    #[inline(always)]
    pub fn start(self, tag: u32) -> bool {
        let mark = |word| (Self::tag_in(word) != tag).then_some(Self::word(tag, Self::STARTED));
        self.0.fetch_update(Relaxed, Relaxed, mark).is_ok()
    }

    #[inline(always)]
    fn tag_in(word: u64) -> u32 {
        (word >> 32) as u32
    }

    #[inline(always)]
    pub fn set(self, tag: u32, future: Id) {
        self.0.store(Self::word(tag, future), Release);
    }

    fn word(tag: u32, future: Id) -> u64 {
        u64::from(tag) << 32 | u64::from(future)
    }
}
