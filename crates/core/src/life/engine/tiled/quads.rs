//! Sets of quads: those that have changed, those that a change wakes, and those that must be copied
//! to step them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::place::{HEIGHT, MARGIN, QUAD_ROWS, WIDTH};

/// The quads in a tile.
pub const QUADS: usize = HEIGHT / QUAD_ROWS;

/// A set of a tile's quads.
pub type Quads = u32;

/// The bits of a word that the western and the eastern tile borrow.
pub const WEST_EDGE: u64 = ((1 << MARGIN) - 1) << MARGIN;
pub const EAST_EDGE: u64 = WEST_EDGE << (WIDTH - MARGIN);

/// A *tall set* is a `u64` that holds a tile's quads from this bit on. The bits below and above
/// them are for the nearest quads of the tiles above and below.
const TALL: usize = 16;

/// The quads in which a tile has changed: at its western edge, anywhere, and at its eastern edge.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Change(pub [Quads; 3]);

impl Change {
    /// A change to the cells of `word`, in one row of `quad`.
    pub fn of(quad: usize, word: u64) -> Self {
        Self([WEST_EDGE, !0, EAST_EDGE].map(|columns| Quads::from(word & columns != 0) << quad))
    }

    pub fn anywhere(self) -> Quads {
        self.0[1]
    }

    pub fn add(&mut self, other: Self) {
        for (quads, more) in self.0.iter_mut().zip(other.0) {
            *quads |= more;
        }
    }

    /// The quads within a margin of the change in each of the nine tiles around, row by row.
    #[inline(always)]
    pub fn reach(self) -> [Quads; 9] {
        let columns = self.0.map(|quads| widened(u64::from(quads) << TALL, MARGIN / QUAD_ROWS));
        // Each column's tall set is cut into the tile above, the tile itself and the tile below.
        let tiles =
            columns.map(|tall| [tall << (QUADS - TALL), tall >> TALL, tall >> (QUADS + TALL)]);
        std::array::from_fn(|direction| tiles[direction % 3][direction / 3] as Quads)
    }
}

/// The part of a tile, and of those above and below, that is copied to step some of its quads.
/// Quads are numbered from the top of the tile above.
pub struct Window {
    /// The waking quads that have cells within reach.
    pub kept: Range<usize>,
    /// The quads that have cells within reach of the kept ones.
    pub cells: Range<usize>,
    /// How many quads a cell can affect during the pass.
    pub reach: usize,
}

impl Window {
    /// Takes the first group of quads out of `waking`, and gives the window for stepping it.
    /// `occupied` has the occupied quads in each of the three rows of tiles around. `None` if no
    /// cells are near the group, so that it need not be stepped.
    #[inline(always)]
    pub fn take(waking: &mut Quads, occupied: [Quads; 3], generations: usize) -> Option<Self> {
        // Quads less than four apart are cheaper to step together than with margins of their own.
        let all = u64::from(*waking) << TALL;
        let bridged = all | all << 1 | all << 2 | all << 3;
        // Adding the lowest bit carries through the first run of ones, and clears it.
        let without_first_run = bridged + (1 << all.trailing_zeros());
        let group = all & !without_first_run;
        *waking &= !((group >> TALL) as Quads);
        let group = set(span(group));

        let [above, level, below] = occupied.map(u64::from);
        let occupied = above >> (QUADS - TALL) | level << TALL | below << (QUADS + TALL);
        let reach = generations.div_ceil(QUAD_ROWS);
        let cells = occupied & widened(group, reach);
        let kept = group & widened(cells, reach);
        let numbered = |tall: u64| {
            let Range { start, end } = span(tall);
            start + QUADS - TALL..end + QUADS - TALL
        };
        (cells != 0).then(|| Self { kept: numbered(kept), cells: numbered(cells), reach })
    }

    /// The kept quads, as a set of the tile's own.
    #[inline(always)]
    pub fn kept_quads(&self) -> Quads {
        set(self.kept.start - QUADS..self.kept.end - QUADS) as Quads
    }
}

/// The range from the lowest member of a set to the highest.
#[inline(always)]
pub fn span(set: u64) -> Range<usize> {
    set.trailing_zeros() as usize..(u64::BITS - set.leading_zeros()) as usize
}

/// The set of all the numbers in `span`.
#[inline(always)]
fn set(span: Range<usize>) -> u64 {
    (1 << span.end) - (1 << span.start)
}

/// The members of a set, lowest first.
#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let member = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(member)
    })
}

/// The set with everything that is at most `reach` from a member. `reach` is 1 or 2.
#[inline(always)]
fn widened(set: u64, reach: usize) -> u64 {
    set | set << 1 | set >> 1 | set << reach | set >> reach
}
