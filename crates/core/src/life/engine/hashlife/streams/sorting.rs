//! Splitting cells into the two layers.

use super::{
    super::bits::{self, BitStepper, Leaf, Square},
    motion::{AXES, PERIOD, unmoved_cells},
};

/// A cell belongs to a ship if everything within this distance of it moves as the ship does.
const AROUND: usize = 2;
/// The first row and column of a square's centre.
const CENTRE: usize = bits::SIDE / 2;

/// The centre of `cells` as two leaves. The second has the ships that fly north or due west.
///
/// It looks a little outside the centre, where the cells may be wrong, so that a ship on the
/// centre's border is seen whole. A mistake there only puts a cell in the other layer.
pub fn centre_in_layers(cells: &Square, stepper: &BitStepper) -> [Leaf; 2] {
    let centre = bits::centre(cells);
    if centre == Leaf::default() {
        return [centre; 2];
    }
    let later = stepper.after(cells, PERIOD as u64);
    let mut ships = [0; 2 * bits::SIDE];
    for shift in AXES {
        // The cells that have an unmoved cell near them in their own row.
        let mut spoilt = [0; bits::SIDE + 2 * AROUND];
        for (y, row) in (CENTRE - AROUND..).zip(&mut spoilt) {
            let unmoved = unmoved_cells(cells, &later, shift, y);
            *row = (1..=AROUND).fold(unmoved, |row, by| row | unmoved << by | unmoved >> by);
        }
        for (y, rows_around) in (CENTRE..).zip(spoilt.array_windows::<{ 2 * AROUND + 1 }>()) {
            ships[y] |= cells[y] & !rows_around.iter().fold(0, |all, row| all | row);
        }
    }
    let ships = bits::centre(&ships);
    [std::array::from_fn(|i| centre[i] & !ships[i]), ships]
}
