//! All that a rule says about one cell's step, when only some of the cells are known.
//!
//! A step involves ten cells, which are numbered by their *slots*:
//!
//! ```text
//!   0 1 2
//!   3 4 5  ->  9
//!   6 7 8
//! ```
//!
//! Each is unknown, dead or alive. So what is known about a step is a number of ten digits in base
//! 3, called its *knowledge*, and there are few enough of those to work them all out in advance.

pub const SLOTS: usize = 10;
/// The slot of the cell in the later generation.
const NEXT: usize = 9;
/// What a digit in each slot is worth.
pub const WEIGHTS: [u16; SLOTS] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
const ALL_KNOWLEDGE: usize = 3usize.pow(SLOTS as u32);
const ALL_SLOTS: u16 = (1 << SLOTS) - 1;

/// The digit of a known cell. That of an unknown cell is 0.
pub fn digit(is_alive: bool) -> u16 {
    1 + u16::from(is_alive)
}

/// The numbers of the slots whose bits are set.
pub fn each_slot(mut slots: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if slots == 0 {
            return None;
        }
        let slot = slots.trailing_zeros();
        slots &= slots - 1;
        Some(slot as usize)
    })
}

/// The unknown cells that some knowledge decides, with a bit for each slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forced {
    pub slots: u16,
    /// Which of `slots` must be alive. The others must be dead.
    pub alive: u16,
}

impl Forced {
    /// No way of filling in the unknown cells follows the rule.
    pub const IMPOSSIBLE: Self = Self { slots: u16::MAX, alive: 0 };
}

pub struct Table {
    /// This has a place for every `u16`, so that looking one up needs no bounds check.
    forced: Box<[Forced; 1 << 16]>,
    /// The slots that each knowledge knows.
    known: Vec<u16>,
}

/// The slots that are alive, and those that are dead, in at least one step that fits some knowledge.
#[derive(Clone, Copy, Default)]
struct Possible {
    alive: u16,
    dead: u16,
}

impl Table {
    /// `lives` says whether the middle cell of a square lives, given a bit for each live slot.
    pub fn new(lives: impl Fn(u16) -> bool) -> Self {
        let mut possible = vec![Possible::default(); ALL_KNOWLEDGE];
        // First the steps in which every cell is known. Only those that follow the rule are possible.
        for square in 0..1 << NEXT {
            let alive = square | u16::from(lives(square)) << NEXT;
            let digits = (0..SLOTS).map(|slot| WEIGHTS[slot] * digit(alive >> slot & 1 == 1));
            let knowledge: u16 = digits.sum();
            possible[usize::from(knowledge)] = Possible { alive, dead: !alive & ALL_SLOTS };
        }

        // Then, a slot at a time: an unknown cell allows all that a dead or a live one there does.
        let mut known = vec![0; ALL_KNOWLEDGE];
        for (slot, weight) in WEIGHTS.into_iter().map(usize::from).enumerate() {
            for block in (0..ALL_KNOWLEDGE).step_by(3 * weight) {
                for if_unknown in block..block + weight {
                    let if_dead = if_unknown + weight;
                    let if_alive = if_dead + weight;
                    possible[if_unknown] = Possible {
                        alive: possible[if_dead].alive | possible[if_alive].alive,
                        dead: possible[if_dead].dead | possible[if_alive].dead,
                    };
                    known[if_dead] |= 1 << slot;
                    known[if_alive] |= 1 << slot;
                }
            }
        }

        // A cell is forced if it has the same state in every step that is possible.
        let mut forced = vec![Forced::IMPOSSIBLE; 1 << 16];
        for (knowledge, Possible { alive, dead }) in possible.into_iter().enumerate() {
            if alive | dead != 0 {
                let slots = (alive ^ dead) & !known[knowledge];
                forced[knowledge] = Forced { slots, alive: alive & slots };
            }
        }
        Self { forced: forced.try_into().expect("it has that length"), known }
    }

    pub fn forced(&self, knowledge: u16) -> Forced {
        self.forced[usize::from(knowledge)]
    }

    pub fn known(&self, knowledge: u16) -> u16 {
        self.known[usize::from(knowledge)]
    }
}
