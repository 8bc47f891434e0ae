//! Catagolue's symmetric soups, which are made of copies of the ordinary 16x16 soup.
//!
//! ```text
//!    the soup, turned round | its neighbour, flipped
//!   ------------------------+------------------------
//!    its neighbour, flipped | the soup
//! ```
//!
//! The *neighbour* is the soup again, its image in a diagonal, or nothing. The number in a
//! symmetry's name says where the middle is: 1 in a cell, 2 on the side of one, and 4 on a corner.
//! Copies that meet in a row or a column of cells overlap there.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::life::{Cells, Point, Strip};

const SIDE: i64 = 16;

/// The soup that Catagolue knows by `name`: its SHA-256, as 16 rows of 16 cells.
pub fn named_soup(name: &str) -> Cells {
    let digest = Sha256::digest(name);
    let (rows, _) = digest.as_chunks::<2>();
    // The leftmost cell is the highest bit of a row, and the lowest bit of a strip.
    let bits = |row| u16::from_be_bytes(row).reverse_bits().into();
    (0..).zip(rows).map(|(y, &row)| Strip { y, x: 0, state: 1, bits: bits(row) }).collect()
}

/// One of Catagolue's 16 symmetries of a square soup, as its place in `KINDS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SoupSymmetry(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    None,
    HalfTurn,
    QuarterTurn,
    Mirror,
    Diagonal,
    BothAxes,
    BothDiagonals,
    Full,
}

/// Each symmetry's name, its group, and the width and height of its soups.
const KINDS: [(&str, Group, i64, i64); 16] = [
    ("C1", Group::None, 16, 16),
    ("C2_1", Group::HalfTurn, 31, 31),
    ("C2_2", Group::HalfTurn, 32, 31),
    ("C2_4", Group::HalfTurn, 32, 32),
    ("C4_1", Group::QuarterTurn, 31, 31),
    ("C4_4", Group::QuarterTurn, 32, 32),
    ("D2_+1", Group::Mirror, 16, 31),
    ("D2_+2", Group::Mirror, 16, 32),
    ("D2_x", Group::Diagonal, 16, 16),
    ("D4_+1", Group::BothAxes, 31, 31),
    ("D4_+2", Group::BothAxes, 32, 31),
    ("D4_+4", Group::BothAxes, 32, 32),
    ("D4_x1", Group::BothDiagonals, 31, 31),
    ("D4_x4", Group::BothDiagonals, 32, 32),
    ("D8_1", Group::Full, 31, 31),
    ("D8_4", Group::Full, 32, 32),
];

impl SoupSymmetry {
    /// `C1`.
    pub const NONE: Self = Self(0);
    /// `D8_4`.
    pub const FULL: Self = Self(KINDS.len() - 1);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..KINDS.len()).map(Self)
    }

    /// Takes a symmetry off the end of `TEXT/S`. Any other name is all text.
    pub fn split(name: &str) -> (&str, Self) {
        if let Some((text, end)) = name.rsplit_once('/')
            && let Ok(symmetry) = end.parse()
        {
            return (text, symmetry);
        }
        (name, Self::NONE)
    }

    /// The name that [`Self::split`] takes apart again.
    pub fn after(self, text: &str) -> String {
        if self == Self::NONE { text.into() } else { format!("{text}/{self}") }
    }

    pub fn in_words(self) -> &'static str {
        let (_, group, ..) = KINDS[self.0];
        match group {
            Group::None => "none",
            Group::HalfTurn => "half turn",
            Group::QuarterTurn => "quarter turn",
            Group::Mirror => "one mirror",
            Group::Diagonal => "one diagonal",
            Group::BothAxes => "two mirrors",
            Group::BothDiagonals => "two diagonals",
            Group::Full => "all eight ways",
        }
    }

    /// The soup that Catagolue knows by `text` in this symmetry.
    pub fn soup(self, text: &str) -> Cells {
        let plain = named_soup(text);
        if self == Self::NONE {
            return plain;
        }
        let (name, group, width, height) = KINDS[self.0];
        let swapped = |cell: Point| Point::new(cell.y, cell.x);
        let cells = || plain.iter().map(|(cell, _)| cell);
        // Keeps the cells on one side of the diagonal, and mirrors them on the other.
        let folded = |is_kept: fn(&Point) -> bool| -> Vec<Point> {
            cells().filter(is_kept).flat_map(|cell| [cell, swapped(cell)]).collect()
        };
        // On Catagolue, a C2_2 soup has its rows and columns swapped, unless its root starts `l_`.
        let is_swapped = name == "C2_2" && !text.starts_with("l_");
        let soup: Vec<Point> = match group {
            Group::Diagonal | Group::BothDiagonals | Group::Full => folded(|it| it.x >= it.y),
            _ if is_swapped => cells().map(swapped).collect(),
            _ => cells().collect(),
        };
        let neighbour: Vec<Point> = match group {
            Group::QuarterTurn => cells().map(swapped).collect(),
            Group::BothDiagonals => folded(|it| it.x <= it.y),
            Group::HalfTurn | Group::Diagonal => Vec::new(),
            _ => soup.clone(),
        };

        let corner = Point::new(width - SIDE, height - SIDE);
        let flip_x = |cell: Point| Point::new(width - 1 - cell.x, cell.y);
        let flip_y = |cell: Point| Point::new(cell.x, height - 1 - cell.y);
        let mut all: Vec<Point> = soup.iter().map(|&cell| cell + corner).collect();
        all.extend(neighbour.iter().map(|&cell| flip_y(cell + corner)));
        if width > SIDE {
            all.extend(neighbour.iter().map(|&cell| flip_x(cell + corner)));
            all.extend(soup.iter().map(|&cell| flip_x(flip_y(cell + corner))));
        }
        all.into_iter().collect()
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, ..) = KINDS[self.0];
        f.write_str(name)
    }
}

impl FromStr for SoupSymmetry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let place = KINDS.iter().position(|(name, ..)| name.eq_ignore_ascii_case(text));
        place.map(Self).ok_or_else(|| {
            format!("a soup's symmetry is one of {}", KINDS.map(|(name, ..)| name).join(" "))
        })
    }
}

impl TryFrom<String> for SoupSymmetry {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<SoupSymmetry> for String {
    fn from(symmetry: SoupSymmetry) -> Self {
        symmetry.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Rule, Topology, reference};

    #[test]
    fn each_soup_has_the_populations_that_lifelib_gives() {
        #[rustfmt::skip]
        let at_0_and_100 = [
            (129, 63), (258, 170), (258, 100), (258, 110), (484, 68), (516, 104), (245, 154), (258, 58),
            (142, 14), (470, 316), (490, 76), (516, 76), (484, 88), (516, 336), (516, 24), (568, 88),
        ];
        for (symmetry, expected) in SoupSymmetry::all().zip(at_0_and_100) {
            let soup = symmetry.soup("k_lifelab0");
            let later = reference::run(&soup, Rule::LIFE, Topology::Open, 100);
            assert_eq!((soup.population(), later.population()), expected, "{symmetry}");
        }
    }

    #[test]
    fn only_a_symmetry_is_taken_off_a_name() {
        assert_eq!(SoupSymmetry::split("a/b/d8_4"), ("a/b", SoupSymmetry::FULL));
        assert_eq!(SoupSymmetry::split("a/b"), ("a/b", SoupSymmetry::NONE));
    }
}
