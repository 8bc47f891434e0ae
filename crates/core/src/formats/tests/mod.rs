//! The formats, tested through `read` and `write`.

mod as_people_save;
mod keeping;
mod large;
mod reading;
mod refusals;
mod round_trips;
mod rules;
mod scripts;
mod several;
mod students;

use super::*;
use crate::life::{Cells, Point};

const GLIDER: &str = ".o./..o/ooo";

#[track_caller]
fn load(text: impl AsRef<[u8]>) -> Loaded {
    let shown = String::from_utf8_lossy(text.as_ref());
    read(text.as_ref()).unwrap_or_else(|error| panic!("{error}\n{shown}"))
}

#[track_caller]
fn cells(text: impl AsRef<[u8]>) -> Cells {
    load(text).pattern.shape.cells().unwrap().into_owned()
}

#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> String {
    match read(text.as_ref()) {
        Ok(loaded) => panic!("{:?} gave {loaded:?}", String::from_utf8_lossy(text.as_ref())),
        Err(error) => error.to_string(),
    }
}

fn at(x: i64, y: i64, picture: &str) -> Cells {
    Cells::drawn(picture).translated(Point::new(x, y))
}

fn written(pattern: &Pattern, format: Format) -> String {
    let mut bytes = Vec::new();
    write(pattern, format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}
