//! Alan Hensel's letters for the arrangements of neighbours, up to rotation and reflection.

use crate::life::{NEIGHBOURS, Symmetry};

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

/// The letters of `count` in alphabetical order, each with one of its arrangements.
pub fn classes(count: u32) -> impl Iterator<Item = (char, u8)> {
    let (listed, complement) = match count {
        1..=4 => (CLASSES[count as usize - 1], 0),
        5..=7 => (CLASSES[7 - count as usize], 0xff),
        _ => (&[][..], 0),
    };
    listed.iter().map(move |&(letter, arrangement)| (letter, arrangement ^ complement))
}

/// An arrangement in all eight orientations.
pub fn orientations(arrangement: u8) -> impl Iterator<Item = u8> {
    std::iter::successors(Some(arrangement), |&a| Some(transform(a, Symmetry::Clockwise)))
        .take(4)
        .flat_map(|a| [a, transform(a, Symmetry::FlipX)])
}

fn transform(arrangement: u8, symmetry: Symmetry) -> u8 {
    let moved = |to: usize| {
        (0..8).any(|from| {
            arrangement >> from & 1 == 1 && symmetry.apply(NEIGHBOURS[from]) == NEIGHBOURS[to]
        })
    };
    (0..8).filter(|&to| moved(to)).map(|to| 1 << to).sum()
}
