//! Variables, and statements about them.

use std::ops::Not;

/// Something that is either true or false. Most variables say whether a cell is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable(pub(super) u32);

impl Variable {
    /// A cell that is known to be dead.
    pub const DEAD: Self = Self(0);
    /// A cell that is known to be alive.
    pub const ALIVE: Self = Self(1);

    /// The statement that this variable has `value`.
    pub fn is(self, value: bool) -> Literal {
        Literal(self.0 << 1 | u32::from(value))
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The statement that a variable is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(pub(super) u32);

impl Literal {
    pub(super) fn variable(self) -> Variable {
        Variable(self.0 >> 1)
    }

    /// The value that this gives its variable.
    pub(super) fn value(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
