//! A TrueType font in which every glyph is blank, and about as wide as its script needs. With it
//! egui wraps and places foreign text, which something else then paints.

use std::ops::RangeInclusive;

const UNITS_PER_EM: u16 = 1000;
/// The widths that glyphs come in.
const WIDTHS: [u16; 3] = [500, 620, 1000];
const NARROW: u32 = 0;
const MEDIUM: u32 = 1;
const WIDE: u32 = 2;
/// A font maps a stretch of characters to as many glyphs in a row. So each width has this many
/// glyphs, and characters are mapped to them that many at a time.
const STRETCH: u32 = 256;
/// Glyph 0 stands for a missing character.
const GLYPHS: u16 = 1 + STRETCH as u16 * WIDTHS.len() as u16;

/// The characters that the font has, in order, and their widths.
const SCRIPTS: [(RangeInclusive<u32>, u32); 7] = [
    (0x180..=0x58f, MEDIUM),
    // Hebrew, Arabic, and the scripts of India and South-East Asia.
    (0x590..=0x10ff, NARROW),
    (0x1100..=0x1fff, MEDIUM),
    // Chinese, Japanese and Korean.
    (0x2c00..=0xd7ff, WIDE),
    (0xf900..=0xfdff, WIDE),
    (0xfe10..=0xffef, WIDE),
    // Emoji, and rarer Chinese characters.
    (0x1f000..=0x2ffff, WIDE),
];

/// The bytes of the font's file: a directory, and then the tables in the order of their tags.
pub fn font() -> Vec<u8> {
    const DIRECTORY_HEAD_BYTES: usize = 12;
    const ENTRY_BYTES: usize = 16;
    let tables = [
        (b"cmap", character_map()),
        (b"glyf", vec![0; 4]),
        (b"head", header()),
        (b"hhea", horizontal_header()),
        (b"hmtx", widths()),
        // Each glyph's outline begins and ends at 0.
        (b"loca", vec![0; 2 * usize::from(GLYPHS + 1)]),
        (b"maxp", words(&[0, 0x5000, GLYPHS])),
    ];
    let mut file = words(&[1, 0, tables.len() as u16, 0, 0, 0]);
    let mut offset = DIRECTORY_HEAD_BYTES + ENTRY_BYTES * tables.len();
    for (tag, table) in &tables {
        // After the tag comes a checksum, which nothing checks.
        file.extend(*tag);
        file.extend(long_words(&[0, offset as u32, table.len() as u32]));
        offset += table.len();
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    file
}

/// One map, of format 12, for all of Unicode.
fn character_map() -> Vec<u8> {
    let mut groups = Vec::new();
    for (characters, width) in SCRIPTS {
        for first in characters.clone().step_by(STRETCH as usize) {
            let last = (first + STRETCH - 1).min(*characters.end());
            groups.extend([first, last, 1 + width * STRETCH]);
        }
    }
    let count = groups.len() as u32 / 3;
    let list_of_maps = words(&[0, 1, 3, 10, 0, 12]);
    let head = [words(&[12, 0]), long_words(&[16 + 12 * count, 0, count])].concat();
    [list_of_maps, head, long_words(&groups)].concat()
}

fn header() -> Vec<u8> {
    let mut fields = [0; 27];
    fields[0] = 1;
    fields[9] = UNITS_PER_EM;
    words(&fields)
}

/// The height above and below the baseline, and the number of widths.
fn horizontal_header() -> Vec<u8> {
    let mut fields = [0; 18];
    fields[0] = 1;
    fields[2] = 932;
    fields[3] = (-189_i16).cast_unsigned();
    fields[17] = GLYPHS;
    words(&fields)
}

/// Each glyph's width, and its margin on the left.
fn widths() -> Vec<u8> {
    let all = WIDTHS.into_iter().flat_map(|width| [width; STRETCH as usize]);
    [0].into_iter().chain(all).flat_map(|width| words(&[width, 0])).collect()
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

fn long_words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}
