//! Rules in which the eight nearest cells decide who is born and who survives.

use crate::life::{Point, Symmetry};

/// The eight neighbours' offsets. Bit `i` of an *arrangement* is set when neighbour `i` is alive.
pub const NEIGHBOURS: [Point; 8] = [
    Point::new(-1, -1),
    Point::new(0, -1),
    Point::new(1, -1),
    Point::new(-1, 0),
    Point::new(1, 0),
    Point::new(-1, 1),
    Point::new(0, 1),
    Point::new(1, 1),
];

/// Which of the eight surrounding cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    Moore,
    /// North, west, east and south.
    VonNeumann,
    /// All but north-east and south-west.
    Hexagonal,
}

impl Neighbourhood {
    /// The bits of an arrangement that count.
    pub const fn mask(self) -> u8 {
        match self {
            Self::Moore => 0b1111_1111,
            Self::VonNeumann => 0b0101_1010,
            Self::Hexagonal => 0b1101_1011,
        }
    }

    pub const fn size(self) -> u32 {
        self.mask().count_ones()
    }

    pub fn offsets(self) -> impl Iterator<Item = Point> {
        (0..8).filter(move |i| self.mask() >> i & 1 == 1).map(|i| NEIGHBOURS[i])
    }
}

/// A set of the 256 arrangements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Arrangements([u64; 4]);

impl Arrangements {
    /// The arrangements whose number of live neighbours has its bit set in `counts`.
    pub const fn with_counts(counts: u16, neighbourhood: Neighbourhood) -> Self {
        let mut set = Self([0; 4]);
        let mut arrangement = 0;
        while arrangement < 256 {
            let count = (arrangement as u8 & neighbourhood.mask()).count_ones();
            if counts >> count & 1 == 1 {
                set.insert(arrangement as u8);
            }
            arrangement += 1;
        }
        set
    }

    pub fn matching(has: impl Fn(u8) -> bool) -> Self {
        let mut set = Self::default();
        for arrangement in 0..=255 {
            if has(arrangement) {
                set.insert(arrangement);
            }
        }
        set
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }

    const fn insert(&mut self, arrangement: u8) {
        self.0[arrangement as usize / 64] |= 1 << (arrangement % 64);
    }

    pub fn contains(self, arrangement: u8) -> bool {
        self.0[usize::from(arrangement / 64)] >> (arrangement % 64) & 1 == 1
    }

    /// The inverse of [`Self::with_counts`], if the count alone decides.
    pub fn counts(self, neighbourhood: Neighbourhood) -> Option<u16> {
        let mut counts = 0;
        for arrangement in (0..=255).filter(|&arrangement| self.contains(arrangement)) {
            counts |= 1 << (arrangement & neighbourhood.mask()).count_ones();
        }
        (self == Self::with_counts(counts, neighbourhood)).then_some(counts)
    }
}

/// How a rule is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Notation {
    Counts,
    Map,
    Wolfram,
}

/// State 0 is dead and state 1 alive. In a Generations rule a cell that fails to survive passes
/// through the higher states, in which it neither counts as a neighbour nor can be born.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LifeLike {
    pub(super) birth: Arrangements,
    pub(super) survival: Arrangements,
    pub(super) states: u16,
    pub(super) neighbourhood: Neighbourhood,
    pub(super) notation: Notation,
}

impl LifeLike {
    pub const LIFE: Self = Self::totalistic(0b1000, 0b1100, 2, Neighbourhood::Moore);

    /// Bit `n` of `birth` and `survival` stands for `n` live neighbours.
    pub const fn totalistic(
        birth: u16,
        survival: u16,
        states: u16,
        neighbourhood: Neighbourhood,
    ) -> Self {
        assert!(states >= 2 && states <= 256 && (birth & 1 == 0 || states == 2));
        Self {
            birth: Arrangements::with_counts(birth, neighbourhood),
            survival: Arrangements::with_counts(survival, neighbourhood),
            states,
            neighbourhood,
            notation: Notation::Counts,
        }
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    pub fn top_state(&self) -> u8 {
        (self.states - 1) as u8
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The birth and survival counts as bit sets, unless the neighbours' positions matter too.
    pub fn counts(&self) -> Option<(u16, u16)> {
        self.birth.counts(self.neighbourhood).zip(self.survival.counts(self.neighbourhood))
    }

    /// The state that follows `state`, given the arrangement of live neighbours.
    #[inline]
    pub fn next(&self, state: u8, arrangement: u8) -> u8 {
        match state {
            0 => self.birth.contains(arrangement).into(),
            1 if self.survival.contains(arrangement) => 1,
            _ if state >= self.top_state() => 0,
            _ => state + 1,
        }
    }

    /// The arrangement of the neighbours for which `is_alive`.
    #[inline(always)]
    pub fn arrangement(is_alive: impl Fn(Point) -> bool) -> u8 {
        let mut arrangement = 0;
        for (i, offset) in NEIGHBOURS.into_iter().enumerate() {
            arrangement |= u8::from(is_alive(offset)) << i;
        }
        arrangement
    }

    /// The arrangement after each live neighbour has gone to the offset that `destination` gives.
    pub(super) fn moved(arrangement: u8, destination: impl Fn(Point) -> Point) -> u8 {
        let live = || (0..8).filter(|index| arrangement >> index & 1 == 1);
        Self::arrangement(|offset| live().any(|index| destination(NEIGHBOURS[index]) == offset))
    }

    /// Whether all eight orientations of a pattern run alike.
    pub fn is_isotropic(&self) -> bool {
        if self.neighbourhood == Neighbourhood::Hexagonal {
            return false;
        }
        // Counts and Hensel's letters cannot tell one orientation from another.
        if self.notation == Notation::Counts {
            return true;
        }
        let is_alike = |symmetry: Symmetry, before: u8| {
            let after = Self::moved(before, |offset| symmetry.apply(offset));
            (0..2).all(|state| self.next(state, before) == self.next(state, after))
        };
        (0..=255).all(|it| is_alike(Symmetry::Clockwise, it) && is_alike(Symmetry::FlipX, it))
    }

    /// The rule for cells that are held as their differences from a background, which is alive
    /// before the step if `before`, and after it if `after`.
    pub(super) fn against(&self, before: bool, after: bool) -> Self {
        let outcome = |stored: u8| {
            Arrangements::matching(|arrangement| {
                let true_state = stored ^ u8::from(before);
                let true_arrangement = if before { !arrangement } else { arrangement };
                let lives = self.next(true_state, true_arrangement) == 1;
                lives != after
            })
        };
        Self { birth: outcome(0), survival: outcome(1), ..*self }
    }
}
