//! Rules: which arrangements of live neighbours give birth, and which let a cell survive.
//!
//! Each family of rules has a module that reads its notation, and a line in `notation::FAMILIES`.

mod hensel;
mod life_like;
mod notation;
mod refusal;
mod unsupported;

use super::Point;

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

/// The rules that go by a name, in the order that the window lists them.
pub const NAMED_RULES: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("Brian's Brain", "/2/3"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("Day & Night", "B3678/S34678"),
    ("Life without Death", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("2x2", "B36/S125"),
    ("Morley", "B368/S245"),
    ("Diamoeba", "B35678/S5678"),
    ("Replicator", "B1357/S1357"),
    ("Star Wars", "345/2/4"),
    ("tlife", "B3/S2-i34q"),
    ("Infection", "B234/S01234V"),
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
struct Arrangements([u64; 4]);

impl Arrangements {
    /// Those whose number of live neighbours has its bit set in `counts`.
    const fn with_counts(counts: u16, neighbourhood: Neighbourhood) -> Self {
        let mut set = Self([0; 4]);
        let mut arrangement = 0;
        while arrangement < 256 {
            if counts >> (arrangement as u8 & neighbourhood.mask()).count_ones() & 1 == 1 {
                set.insert(arrangement as u8);
            }
            arrangement += 1;
        }
        set
    }

    const fn insert(&mut self, arrangement: u8) {
        self.0[arrangement as usize / 64] |= 1 << (arrangement % 64);
    }

    fn contains(self, arrangement: u8) -> bool {
        self.0[usize::from(arrangement / 64)] >> (arrangement % 64) & 1 == 1
    }

    /// The inverse of [`Self::with_counts`], if the count alone decides.
    fn counts(self, neighbourhood: Neighbourhood) -> Option<u16> {
        let members = (0..=255).filter(|&arrangement| self.contains(arrangement));
        let counts =
            members.fold(0, |counts, a| counts | 1 << (a & neighbourhood.mask()).count_ones());
        (self == Self::with_counts(counts, neighbourhood)).then_some(counts)
    }
}

/// A rule without birth on zero neighbours, so that empty space stays empty.
///
/// State 0 is dead and state 1 alive. In a Generations rule a cell that fails to survive passes
/// through the higher states, in which it neither counts as a neighbour nor can be born.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: Arrangements,
    survival: Arrangements,
    states: u16,
    neighbourhood: Neighbourhood,
}

impl Rule {
    pub const LIFE: Self = Self::totalistic(0b1000, 0b1100, 2, Neighbourhood::Moore);
    pub const BRIANS_BRAIN: Self = Self::totalistic(0b100, 0, 3, Neighbourhood::Moore);
    pub const INFECTION: Self = Self::totalistic(0b11100, 0b11111, 2, Neighbourhood::VonNeumann);

    /// Bit `n` of `birth` and `survival` stands for `n` live neighbours.
    pub const fn totalistic(
        birth: u16,
        survival: u16,
        states: u16,
        neighbourhood: Neighbourhood,
    ) -> Self {
        assert!(birth & 1 == 0 && states >= 2 && states <= 256);
        Self {
            birth: Arrangements::with_counts(birth, neighbourhood),
            survival: Arrangements::with_counts(survival, neighbourhood),
            states,
            neighbourhood,
        }
    }

    /// The number of states, from 2 to 256.
    pub fn states(&self) -> u16 {
        self.states
    }

    pub fn top_state(&self) -> u8 {
        (&self.states - 1) as u8
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The birth and survival counts as bit sets, unless the neighbours' positions matter too.
    pub fn counts(&self) -> Option<(u16, u16)> {
        self.birth.counts(self.neighbourhood).zip(self.survival.counts(self.neighbourhood))
    }

    /// The state that follows `state`, given the arrangement of live neighbours.
    pub fn next(&self, state: u8, arrangement: u8) -> u8 {
        match state {
            0 => self.birth.contains(arrangement).into(),
            1 if self.survival.contains(arrangement) => 1,
            _ => ((u16::from(state) + 1) % self.states) as u8,
        }
    }

    pub fn name(&self) -> Option<&'static str> {
        let notation = self.to_string();
        NAMED_RULES.iter().find(|&&(_, known)| known == notation).map(|&(name, _)| name)
    }
}
