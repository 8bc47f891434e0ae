//! The browser's storage, which holds the data folder's files by their names within it.

use std::{io, path::Path};

use wasm_bindgen::prelude::*;

/// The data folder's path. No file that the user picks has a slash in its name, so none can be taken
/// for a stored one.
pub const ROOT: &str = "/storage";

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    /// The error that the page throws when the storage is forbidden.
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

/// The name that a file has in the storage. It fails for a path outside the data folder.
pub fn name_of(path: &Path) -> io::Result<&str> {
    let within = path.strip_prefix(ROOT).map_err(|_| io::ErrorKind::NotFound)?;
    Ok(within.to_str().ok_or(io::ErrorKind::NotFound)?)
}
