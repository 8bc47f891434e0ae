//! Parts of the field, as sets of columns and bands. A set has one bit for each member.

use super::COLUMNS;

/// A set of bands in each column.
#[derive(Clone)]
pub(super) struct Patch {
    /// The columns whose sets are not empty.
    pub(super) columns: u64,
    pub(super) bands: [u128; COLUMNS],
}

/// A part of the field: the same set of bands in each of a set of columns.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub(super) columns: u64,
    pub(super) bands: u128,
}

impl Area {
    pub const ALL: Self = Self { columns: !0, bands: !0 };
}

impl Patch {
    pub(super) const EMPTY: Self = Self { columns: 0, bands: [0; COLUMNS] };

    #[inline(always)]
    pub(super) fn add(&mut self, column: usize, bands: u128) {
        self.bands[column % COLUMNS] |= bands;
        self.columns |= u64::from(bands != 0) << (column % COLUMNS);
    }

    pub(super) fn remove(&mut self, column: usize, bands: u128) {
        self.bands[column] &= !bands;
        if self.bands[column] == 0 {
            self.columns &= !(1 << column);
        }
    }

    /// The smallest area that holds the patch.
    pub(super) fn area(&self) -> Area {
        let bands = members(self.columns.into()).fold(0, |all, column| all | self.bands[column]);
        Area { columns: self.columns, bands }
    }
}

pub(super) fn has_member(set: u128, number: usize) -> bool {
    number < u128::BITS as usize && (set >> number) & 1 == 1
}

/// The members of a set, lowest first.
#[inline(always)]
pub(super) fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let member = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(member)
    })
}
