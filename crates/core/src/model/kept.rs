//! Boards that others have replaced, as files in the data folder. File > Recent lists them.
//!
//! ```text
//! displaced/drawing-DIGEST.board    something that a person made. Only they can delete it
//! displaced/run-DIGEST.board        a preset, a soup or a file, as far as it had been run
//! ```
//!
//! A file is named after its content. So a board is kept only once however often it is replaced,
//! and two windows never choose one name for different boards.

use std::{
    error::Error,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{
    Digest, Document, Route, Setup,
    written::{Limits, board_file},
};
use crate::{
    files::{self, RuleFolders},
    formats::ReadOptions,
    platform::{disk, folders},
};

/// Past this many runs, the oldest goes. Each can be made again from its file, preset or seed.
const MAX_RUNS: usize = 50;

/// What would be lost with a kept board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Worth {
    #[default]
    Drawing,
    Run,
}

impl Worth {
    /// `None` for a file that Lifelab did not put there.
    fn of_file(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        // Version 1 of the data folder has pattern files, with a word in brackets.
        if name.contains("(unsaved ") {
            Some(Self::Drawing)
        } else if name.contains("(replaced ") {
            Some(Self::Run)
        } else if is_board_file(path) {
            [Self::Drawing, Self::Run].into_iter().find(|worth| name.starts_with(worth.prefix()))
        } else {
            None
        }
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Drawing => "drawing-",
            Self::Run => "run-",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Kept {
    folder: PathBuf,
}

impl Kept {
    pub const FOLDER: &str = "displaced";

    pub fn in_data_folder(data: &Path) -> Self {
        Self { folder: data.join(Self::FOLDER) }
    }

    /// The path, within the data folder, of a board whose file has this content.
    pub fn name_of(worth: Worth, bytes: &[u8]) -> String {
        format!("{}/{}", Self::FOLDER, file_name(worth, bytes))
    }

    /// The files of one worth, newest first.
    pub fn list(&self, worth: Worth) -> Vec<PathBuf> {
        let oldest_first = folders::list(&self.folder).unwrap_or_default();
        oldest_first.into_iter().rev().filter(|path| Worth::of_file(path) == Some(worth)).collect()
    }

    pub fn keep(&self, document: &Document) -> io::Result<()> {
        self.keep_packed(document, &board_file::write(document, Route::Kept)?)
    }

    /// Like [`Self::keep`], for a document whose `.board` file has been made already.
    pub fn keep_packed(&self, document: &Document, bytes: &[u8]) -> io::Result<()> {
        let worth = if document.has_unsaved_work() { Worth::Drawing } else { Worth::Run };
        let path = self.path_for(worth, bytes);
        folders::create(&self.folder)?;
        self.making_room(|| write_file(&path, bytes))?;

        for old_run in self.list(Worth::Run).iter().skip(MAX_RUNS) {
            // A run that cannot be removed is only clutter.
            folders::remove(old_run).ok();
        }
        Ok(())
    }

    /// Moves an autosave here as a drawing. Unlike [`Self::keep`], that takes no further room.
    pub fn adopt(&self, autosave: &Path) -> io::Result<()> {
        let bytes = files::read(autosave).map_err(io::Error::other)?;
        folders::create(&self.folder)?;
        folders::rename(autosave, &self.path_for(Worth::Drawing, &bytes))
    }

    /// Calls `write`. For as long as that finds the storage full, removes the oldest run and tries again.
    pub fn making_room(&self, write: impl Fn() -> io::Result<()>) -> io::Result<()> {
        loop {
            let error = match write() {
                Err(error) if error.kind() == io::ErrorKind::StorageFull => error,
                other => return other,
            };
            let Some(oldest) = self.list(Worth::Run).pop() else { return Err(error) };
            folders::remove(&oldest)?;
        }
    }

    /// The document in one of the files that [`Self::list`] gives.
    pub fn open(path: &Path) -> Result<Document, Box<dyn Error>> {
        let mut document = read_stored(path, Limits::default())?;
        document.unsaved = Worth::of_file(path) == Some(Worth::Drawing);
        // An adopted autosave may be a challenge, with the drawing inside it.
        match document.put_aside.take() {
            Some(aside) if aside.board.has_unsaved_work() => Ok(Document::clone(&aside.board)),
            _ => Ok(document),
        }
    }

    fn path_for(&self, worth: Worth, bytes: &[u8]) -> PathBuf {
        self.folder.join(file_name(worth, bytes))
    }
}

fn file_name(worth: Worth, bytes: &[u8]) -> String {
    format!("{}{}.{}", worth.prefix(), Digest::of(bytes), board_file::EXTENSION)
}

/// Reads a board of the data folder: a `.board` file, or a pattern file as version 1 has them.
pub fn read_stored(path: &Path, limits: Limits) -> Result<Document, Box<dyn Error>> {
    if !folders::is_file(path) {
        return Err("this board is no longer there".into());
    }
    if is_board_file(path) {
        let document = board_file::read(&files::read(path)?, None, limits);
        return Ok(document.map_err(|why| format!("this board {why}"))?);
    }
    let options = ReadOptions { max_memory_mib: limits.memory_mib, ..ReadOptions::default() };
    let pattern = files::read_pattern(path, options, &RuleFolders::or(None))?.pattern;
    Ok(Document::opened(Setup::default().build(Some(pattern))?, &mut Vec::new()))
}

/// Replaces a file of the data folder in one step. An error does not name the file, because the
/// user never chose it.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = disk::Replacement::create(path)?;
    file.write_all(bytes)?;
    file.commit()
}

fn is_board_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == board_file::EXTENSION)
}
