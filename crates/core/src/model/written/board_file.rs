//! A `.board` file: the written form of a document, in gzip. Gzip's checksum catches damage that
//! would still parse.

use std::io::{self, Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::{
    Limits, released,
    versioned::{self, Unreadable, damaged},
};
use crate::model::{Document, Mode, Route};

pub const EXTENSION: &str = "board";

/// Room for the largest board as RLE, several times over.
const MAX_BYTES: u64 = 2 << 30;

pub fn write(document: &Document, route: Route) -> io::Result<Vec<u8>> {
    let written = super::write(document, route, None).map_err(io::Error::other)?;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&written)?;
    gzip.finish()
}

/// `mode` is the one that the file's name gives, if it gives one. Version 1 has it nowhere else.
pub fn read(file: &[u8], mode: Option<Mode>, limits: Limits) -> Result<Document, Unreadable> {
    let mut bytes = Vec::new();
    GzDecoder::new(file).take(MAX_BYTES).read_to_end(&mut bytes).map_err(damaged)?;

    let (json, _) = versioned::split_line(&bytes)?;
    let document = match versioned::version_of(json)? {
        1 => released::autosave(&bytes, mode, limits)?,
        _ => super::read(&bytes, limits)?.0,
    };
    if mode.is_some_and(|mode| mode != document.mode) {
        return Err(damaged("it holds a board of another mode"));
    }
    Ok(document)
}
