//! Finding the parts of the field that may be escaping spaceships.

use super::{Area, BAND, Field, WIDTH, sets::members};
use crate::life::Point;

/// An outlier is set apart from everything else by this many empty cells.
const OUTLIER_GAP: usize = 48;

impl Field {
    /// The areas that may hold only escaping spaceships. Such an area lies well beyond everything
    /// else on one side, is all awake, and has at most `most` cells. With each area comes a step of
    /// one cell towards its side.
    pub fn outliers(&self, most: u64) -> impl Iterator<Item = (Area, Point)> {
        const COLUMN_GAP: u32 = (OUTLIER_GAP / WIDTH) as u32;
        const BAND_GAP: u32 = (OUTLIER_GAP / BAND) as u32;

        let Area { columns, bands } = self.occupied.area();
        let of_columns = |columns: u128| Area { columns: columns as u64, ..Area::ALL };
        let of_bands = |bands| Area { bands, ..Area::ALL };
        let sides = [
            (lowest_apart(columns.into(), COLUMN_GAP).map(of_columns), Point::new(-1, 0)),
            (highest_apart(columns.into(), COLUMN_GAP).map(of_columns), Point::new(1, 0)),
            (lowest_apart(bands, BAND_GAP).map(of_bands), Point::new(0, -1)),
            (highest_apart(bands, BAND_GAP).map(of_bands), Point::new(0, 1)),
        ];
        sides.into_iter().filter_map(move |(area, side)| {
            let area = area?;
            self.is_small_and_awake(area, most).then_some((area, side))
        })
    }

    /// Whether `area` has at most `most` cells, and all of them are awake.
    fn is_small_and_awake(&self, area: Area, most: u64) -> bool {
        let mut population = 0;
        for column in members((self.occupied.columns & area.columns).into()) {
            let bands = self.occupied.bands[column] & area.bands;
            if bands & !self.awake.bands[column] != 0 {
                return false;
            }
            for band in members(bands) {
                population += u64::from(self.counts[column][band]);
            }
            if population > most {
                return false;
            }
        }
        true
    }
}

/// Finds the first gap of at least `gap` between the members of a set, and gives all the numbers
/// below the middle of it. `None` if there is no such gap.
fn lowest_apart(set: u128, gap: u32) -> Option<u128> {
    // Smaller gaps are filled in. Adding the lowest member then carries through the first run of
    // ones.
    let bridged = (1..gap).fold(set, |all, hop| all | set << hop);
    let lowest_member = set & set.wrapping_neg();
    let end_of_run = bridged.wrapping_add(lowest_member).trailing_zeros();
    let has_members_beyond = set.checked_shr(end_of_run)? != 0;
    has_members_beyond.then(|| (1 << (end_of_run - gap / 2 + 1)) - 1)
}

/// Like [`lowest_apart`], from the other end.
fn highest_apart(set: u128, gap: u32) -> Option<u128> {
    lowest_apart(set.reverse_bits(), gap).map(u128::reverse_bits)
}
