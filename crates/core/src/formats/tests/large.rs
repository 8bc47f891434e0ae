//! Whatever is written can be read, and reading keeps to the memory cap.

use super::*;
use crate::life::{MAX_STRIPS, Rule, Strip};

fn refusal_to_write(pattern: &Pattern, format: Format) -> String {
    let mut out = Vec::new();
    let refusal = write(pattern, format, &mut out).unwrap_err().to_string();
    assert!(out.is_empty());
    refusal
}

#[test]
fn more_strips_than_a_short_file_may_hold_are_read_back() {
    let strip = |i: i64| Strip { y: i / 8, x: 0, state: 1 + (i % 8) as u8, bits: 1 << (i % 8) };
    let cells: Cells = (0..MAX_STRIPS as i64 + 8).map(strip).collect();
    let pattern = Pattern { rule: Some("/2/9".parse().unwrap()), ..cells.into() };
    let text = written(&pattern, Format::Rle);
    let loaded = read(text.as_bytes()).unwrap().pattern;
    assert!(loaded.shape.cells() == pattern.shape.cells());
}

#[test]
fn what_a_reader_would_refuse_is_not_written() {
    let wide = Pattern::from(Cells::from_iter([Point::ZERO, Point::new(70_000, 0)]));
    assert!(refusal_to_write(&wide, Format::Board).contains("use RLE"));

    let strip = |i: i64| Strip { y: i / 1000, x: i % 1000 * 64, state: 1, bits: u64::MAX };
    let cells: Cells = (0..MAX_STRIPS as i64 + 100_000).map(strip).collect();
    let solid = Pattern { rule: Some(Rule::LIFE), ..cells.into() };
    assert!(refusal_to_write(&solid, Format::Rle).contains("try macrocell"));
    assert_eq!(Format::lossless_for(&solid), Format::Macrocell);
}

#[test]
fn a_long_gzip_file_is_read_whole() {
    let spaces = gzipped(&[b' '; 1 << 20]).repeat(33);
    let zipped = [gzipped(b"<"), spaces, gzipped(b">")].concat();
    let bytes = limits::unzipped(&zipped, ReadOptions::default()).unwrap();
    assert_eq!((bytes.len(), bytes[0], bytes.last()), ((33 << 20) + 2, b'<', Some(&b'>')));
}

#[test]
fn reading_keeps_to_the_memory_cap() {
    let options = ReadOptions { max_memory_mib: Some(1), ..ReadOptions::default() };
    // Macrocell lines for these levels, each with four copies of the line before it.
    let doubled = |from: u32, to: u32| -> String {
        (from..=to).map(|k| format!("{k} {n} {n} {n} {n}\n", n = k + 1 - from)).collect()
    };
    for bytes in [
        b"9999999o!".to_vec(),
        b"#MCell\n#L 9999999A".to_vec(),
        gzipped(&[b' '; 2 << 20]),
        format!("[M2]\n{}", "*$\n".repeat(20_000)).into(),
        format!("[M2]\n#R /2/3:T2048,2048\n1 2 2 2 2\n{}", doubled(2, 11)).into(),
        format!("[M2]\n#R B3/S23:T8192,8192\n*$\n{}", doubled(4, 13)).into(),
    ] {
        let message = read_with(&bytes, options).unwrap_err().to_string();
        assert!(message.contains("memory cap of 1 MiB"), "{message}");
    }
}
