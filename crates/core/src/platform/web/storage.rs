//! The browser's storage, which holds the data folder's files by their names within it.

use std::{io, path::Path};

use wasm_bindgen::prelude::*;

/// No file that the user picks has a slash in its name, so none can be taken for a stored one.
pub const ROOT: &str = "/storage";

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    pub type Refusal;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Refusal) -> String;

    #[wasm_bindgen(catch)]
    pub fn has(name: &str) -> Result<bool, Refusal>;
    #[wasm_bindgen(catch)]
    pub fn read(name: &str) -> Result<Option<Vec<u8>>, Refusal>;
    #[wasm_bindgen(catch)]
    pub fn write(name: &str, bytes: &[u8]) -> Result<(), Refusal>;
    #[wasm_bindgen(catch)]
    pub fn rename(name: &str, to: &str) -> Result<(), Refusal>;
    #[wasm_bindgen(catch)]
    pub fn remove(name: &str) -> Result<(), Refusal>;
    #[wasm_bindgen(catch)]
    pub fn list(folder: &str) -> Result<Vec<String>, Refusal>;
}

impl From<Refusal> for io::Error {
    fn from(refusal: Refusal) -> Self {
        Self::other(refusal.message())
    }
}

/// Fails for a path outside the data folder.
pub fn name_of(path: &Path) -> io::Result<&str> {
    path.strip_prefix(ROOT).ok().and_then(Path::to_str).ok_or(io::ErrorKind::NotFound.into())
}
