//! Letters for the arrangements of neighbours, up to rotation and reflection: Alan Hensel's for
//! squares, and ortho, meta and para for hexagons.

use super::{LifeLike, NEIGHBOURS, Neighbourhood, life_like::Arrangements};
use crate::life::{Point, Symmetry};

/// One arrangement for each letter of the counts 1 to 4. Counts 5 to 7 use their complements.
#[expect(clippy::unusual_byte_groupings, reason = "the groups are the rows of a neighbourhood")]
const CLASSES: [&[(char, u8)]; 4] = [
    &[('c', 0b000_00_001), ('e', 0b000_00_010)],
    &[
        ('a', 0b000_00_011),
        ('c', 0b000_00_101),
        ('e', 0b000_01_010),
        ('i', 0b010_00_010),
        ('k', 0b000_10_001),
        ('n', 0b100_00_001),
    ],
    &[
        ('a', 0b000_01_011),
        ('c', 0b001_00_101),
        ('e', 0b000_11_010),
        ('i', 0b000_00_111),
        ('j', 0b000_10_011),
        ('k', 0b010_10_001),
        ('n', 0b001_00_011),
        ('q', 0b100_00_011),
        ('r', 0b010_00_011),
        ('y', 0b010_00_101),
    ],
    &[
        ('a', 0b000_01_111),
        ('c', 0b101_00_101),
        ('e', 0b010_11_010),
        ('i', 0b011_00_011),
        ('j', 0b010_10_011),
        ('k', 0b001_10_011),
        ('n', 0b001_00_111),
        ('q', 0b100_01_011),
        ('r', 0b000_11_011),
        ('t', 0b010_00_111),
        ('w', 0b100_10_011),
        ('y', 0b101_00_011),
        ('z', 0b110_00_011),
    ],
];

/// The same for two and three of six neighbours. Four use the complements of two.
#[expect(clippy::unusual_byte_groupings, reason = "the groups are the rows of a neighbourhood")]
const HEXAGONAL_CLASSES: [&[(char, u8)]; 2] = [
    &[('o', 0b000_00_011), ('m', 0b000_10_001), ('p', 0b100_00_001)],
    &[('o', 0b000_10_011), ('m', 0b100_00_011), ('p', 0b010_10_001)],
];

/// The letters of `count` in their usual order, each with all its arrangements.
pub fn classes(count: u32, neighbourhood: Neighbourhood) -> Vec<(char, Arrangements)> {
    let (count, mask) = (count as usize, neighbourhood.mask());
    let (listed, complement) = match (neighbourhood, count) {
        (Neighbourhood::Moore, 1..=4) => (CLASSES[count - 1], 0),
        (Neighbourhood::Moore, 5..=7) => (CLASSES[7 - count], mask),
        (Neighbourhood::Hexagonal, 2..=3) => (HEXAGONAL_CLASSES[count - 2], 0),
        (Neighbourhood::Hexagonal, 4) => (HEXAGONAL_CLASSES[0], mask),
        _ => (&[][..], 0),
    };
    let class = |&(letter, arrangement): &(char, u8)| {
        let members = orientations(arrangement ^ complement, neighbourhood);
        (letter, Arrangements::matching(|other| members.contains(&(other & mask))))
    };
    listed.iter().map(class).collect()
}

fn orientations(arrangement: u8, neighbourhood: Neighbourhood) -> Vec<u8> {
    let is_hexagonal = neighbourhood == Neighbourhood::Hexagonal;
    let transform = |arrangement: u8, symmetry: Symmetry| {
        let moved = |from: Point| symmetry.apply_on(is_hexagonal, from);
        let live = || (0..8).filter(move |from| arrangement >> from & 1 == 1);
        LifeLike::arrangement(|to| live().any(|from| moved(NEIGHBOURS[from]) == to))
    };
    std::iter::successors(Some(arrangement), |&a| Some(transform(a, Symmetry::Clockwise)))
        .take(6)
        .flat_map(|a| [a, transform(a, Symmetry::FlipX)])
        .collect()
}
