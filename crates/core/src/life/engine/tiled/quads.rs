//! Sets of quads: which have changed, which that wakes, and which must be copied to step them.

use std::ops::Range;

use super::place::{HEIGHT, MARGIN, WIDTH};

pub const QUADS: usize = HEIGHT / 4;

/// A set of a tile's quads.
pub type Quads = u32;

/// The bits of a word that the western and the eastern tile borrow.
pub const WEST_EDGE: u64 = ((1 << MARGIN) - 1) << MARGIN;
pub const EAST_EDGE: u64 = WEST_EDGE << (WIDTH - MARGIN);

/// A `u64` holds a tile's quads from this bit, with the nearest of the tiles above and below.
const TALL: usize = 16;

/// The quads in which a tile has changed: at its western edge, anywhere, and at its eastern edge.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change(pub [Quads; 3]);

impl Change {
    pub fn of(quad: usize, word: u64) -> Self {
        Self([WEST_EDGE, !0, EAST_EDGE].map(|columns| Quads::from(word & columns != 0) << quad))
    }

    pub fn anywhere(self) -> Quads {
        self.0[1]
    }

    pub fn add(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(quads, more)| *quads |= more);
    }

    /// The quads within a margin of the change in each of the nine tiles around, row by row.
    #[inline(always)]
    pub fn reach(self) -> [Quads; 9] {
        let tall = self.0.map(|quads| widened(u64::from(quads) << TALL, MARGIN / 4));
        let bands = tall.map(|tall| [tall << (QUADS - TALL), tall >> TALL, tall >> (QUADS + TALL)]);
        std::array::from_fn(|direction| bands[direction % 3][direction / 3] as Quads)
    }
}

/// The part of a tile, and of those above and below, that is copied to step some of its quads.
/// Quads are numbered from the top of the tile above.
pub struct Window {
    /// The waking quads that have cells within reach.
    pub kept: Range<usize>,
    /// The quads with cells that are within reach of those.
    pub cells: Range<usize>,
    /// How many quads a cell can affect during the pass.
    pub reach: usize,
}

impl Window {
    /// Takes the first group of quads out of `waking`. It needs a window unless nothing is
    /// `occupied` near it, in the three rows of three tiles around.
    #[inline(always)]
    pub fn take(waking: &mut Quads, occupied: [Quads; 3], generations: usize) -> Option<Self> {
        // Quads less than four apart are cheaper to step together than with margins of their own.
        let all = u64::from(*waking) << TALL;
        let bridged = all | all << 1 | all << 2 | all << 3;
        let group = all & !(bridged + (1 << all.trailing_zeros()));
        *waking &= !((group >> TALL) as Quads);
        let group = set(span(group));

        let [above, level, below] = occupied.map(u64::from);
        let occupied = above >> (QUADS - TALL) | level << TALL | below << (QUADS + TALL);
        let reach = generations.div_ceil(4);
        let cells = occupied & widened(group, reach);
        let number = |tall: u64| span(tall).start + QUADS - TALL..span(tall).end + QUADS - TALL;
        let kept = group & widened(cells, reach);
        (cells != 0).then(|| Self { kept: number(kept), cells: number(cells), reach })
    }

    #[inline(always)]
    pub fn kept_quads(&self) -> Quads {
        set(self.kept.start - QUADS..self.kept.end - QUADS) as Quads
    }
}

/// From the lowest member of a set to the highest.
#[inline(always)]
pub fn span(set: u64) -> Range<usize> {
    set.trailing_zeros() as usize..(u64::BITS - set.leading_zeros()) as usize
}

#[inline(always)]
fn set(span: Range<usize>) -> u64 {
    (1 << span.end) - (1 << span.start)
}

/// The members of a set, lowest first.
#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

/// A set with everything up to `reach` away, which is 1 or 2.
#[inline(always)]
fn widened(set: u64, reach: usize) -> u64 {
    set | set << 1 | set >> 1 | set << reach | set >> reach
}
