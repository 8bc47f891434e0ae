//! The data folder, and what is done in it besides reading and writing.

use std::{
    io,
    path::{Path, PathBuf},
};

use wasm_bindgen::prelude::*;

use super::storage::{self, name_of};

#[wasm_bindgen(raw_module = "./tabs.js")]
extern "C" {
    /// The number of the window folder to try first: the one that this tab had before a reload.
    #[wasm_bindgen(js_name = ownNumber)]
    pub fn first_window() -> u32;
    #[wasm_bindgen(js_name = isAnotherTabs)]
    fn is_another_tabs(folder: &str) -> bool;
}

/// A page is given files, and cannot look through a folder.
pub const CAN_BROWSE: bool = false;

/// Where Lifelab keeps things between visits.
pub fn data() -> Option<PathBuf> {
    Some(storage::ROOT.into())
}

/// A page cannot see what is installed.
pub fn gollys(_: &str) -> Vec<PathBuf> {
    Vec::new()
}

/// A folder is only the start of its files' names, so this just finds out whether there is storage.
pub fn create(folder: &Path) -> io::Result<()> {
    Ok(storage::has(name_of(folder)?).map(drop)?)
}

/// The files and folders in a folder, the least recently written first.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(storage::list(name_of(folder)?)?.iter().map(|name| folder.join(name)).collect())
}

pub fn is_file(path: &Path) -> bool {
    name_of(path).is_ok_and(|name| storage::has(name).unwrap_or(false))
}

/// A page cannot go back to a file that it was given, or to a download.
pub fn can_reopen(path: &Path) -> bool {
    name_of(path).is_ok()
}

pub fn remove(file: &Path) -> io::Result<()> {
    Ok(storage::remove(name_of(file)?)?)
}

pub fn rename(file: &Path, to: &Path) -> io::Result<()> {
    Ok(storage::rename(name_of(file)?, name_of(to)?)?)
}

pub fn absolute(path: PathBuf) -> PathBuf {
    path
}

/// A claim on a folder, against other tabs. A browser grants locks only in its own time, so the
/// page has settled which tab has which folder before the game starts.
#[derive(Debug)]
pub struct Lock(());

impl Lock {
    /// `None` if another tab holds the folder.
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        create(folder)?;
        Ok((!is_another_tabs(name_of(folder)?)).then_some(Self(())))
    }

    /// Clearing the storage does not end a tab's claim.
    pub fn holds(&self) -> bool {
        true
    }
}
