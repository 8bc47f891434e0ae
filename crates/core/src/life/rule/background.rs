//! What empty space does under a rule, and so what the stored cells differ from.

/// The state of empty space. As in Golly's files, a stored cell is one that differs from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Background {
    Dead,
    /// Alive from generation 0 on.
    Alive,
    /// Dead in even generations and alive in odd ones.
    Flashing,
}

impl Background {
    pub fn of(empty_space_is_born: bool, full_space_survives: bool) -> Self {
        match (empty_space_is_born, full_space_survives) {
            (false, _) => Self::Dead,
            (true, true) => Self::Alive,
            (true, false) => Self::Flashing,
        }
    }

    pub fn is_alive(self, generation: u64) -> bool {
        self == Self::Alive || (self == Self::Flashing && generation % 2 == 1)
    }
}
