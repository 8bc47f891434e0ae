//! Files in a browser. Those of the data folder are in its storage. Any other is read only if the
//! user has just picked or dropped it, and is written as a download.

use std::{
    io::{self, Cursor, Read, Write},
    path::{Path, PathBuf},
};

use wasm_bindgen::prelude::*;

use super::storage;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = readGiven)]
    fn read_given(name: &str) -> Option<Vec<u8>>;
    fn download(name: &str, bytes: &[u8]);
}

/// A file to read, and its length.
pub fn open(path: &Path) -> io::Result<(impl Read + use<>, Option<u64>)> {
    let bytes = match storage::name_of(path) {
        Ok(name) => storage::read(name)?,
        Err(_) => read_given(&path.to_string_lossy()),
    };
    let bytes = bytes.ok_or(io::ErrorKind::NotFound)?;
    let length = bytes.len() as u64;
    Ok((Cursor::new(bytes), Some(length)))
}

/// A file's new content, which goes nowhere before [`Self::commit`].
pub struct Replacement {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Replacement {
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self { path: path.to_owned(), bytes: Vec::new() })
    }

    pub fn commit(self) -> io::Result<()> {
        match storage::name_of(&self.path) {
            Ok(name) => storage::write(name, &self.bytes)?,
            Err(_) => download(&self.path.to_string_lossy(), &self.bytes),
        }
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
