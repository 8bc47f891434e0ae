//! Letters for the arrangements of neighbours, up to rotation and reflection: Alan Hensel's for
//! squares, and ortho, meta and para for hexagons.

use super::{LifeLike, Neighbourhood, life_like::Arrangements};
use crate::life::Symmetry;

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

/// One arrangement for each letter of two and three out of six neighbours. Four use the complements of two.
#[expect(clippy::unusual_byte_groupings, reason = "the groups are the rows of a neighbourhood")]
const HEXAGONAL_CLASSES: [&[(char, u8)]; 2] = [
    &[('o', 0b000_00_011), ('m', 0b000_10_001), ('p', 0b100_00_001)],
    &[('o', 0b000_10_011), ('m', 0b100_00_011), ('p', 0b010_10_001)],
];

/// The letters of `count` in their usual order, each with all its arrangements.
pub fn classes(count: u32, neighbourhood: Neighbourhood) -> Vec<(char, Arrangements)> {
    let count = count as usize;
    let mask = neighbourhood.mask();
    // For more than half of the neighbours, `complement` turns each listed one into its opposite.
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

/// The arrangement in each of its turns and reflections, some of them more than once.
fn orientations(arrangement: u8, neighbourhood: Neighbourhood) -> Vec<u8> {
    /// Enough for a full circle of hexagons, and so for squares too.
    const TURNS: usize = 6;
    let is_hexagonal = neighbourhood == Neighbourhood::Hexagonal;
    let transformed = |arrangement: u8, symmetry: Symmetry| {
        LifeLike::moved(arrangement, |offset| symmetry.apply_on(is_hexagonal, offset))
    };
    let mut all = Vec::new();
    let mut turned = arrangement;
    for _ in 0..TURNS {
        all.push(turned);
        all.push(transformed(turned, Symmetry::FlipX));
        turned = transformed(turned, Symmetry::Clockwise);
    }
    all
}
