//! The data folder, where boards and settings are kept between launches.
//!
//! ```text
//! window-1/    lock, settings.json, and a .board file for each mode
//! window-2/    the same, for a second window open at the same time
//! displaced/   boards that others replaced before they were saved, as ordinary pattern files
//! ```

mod board_file;
#[cfg(test)]
mod tests;

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Document, Mode};
use crate::{
    formats::{self, Format},
    life::Pattern,
};

/// The version of the files written here. Every earlier one must stay readable.
const VERSION: u32 = 1;
const SETTINGS: &str = "settings.json";
const DISPLACED: &str = "displaced";
/// How many files that folder keeps.
const MAX_DISPLACED: usize = 50;

/// One window's part of the data folder, locked for as long as this lives.
#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
    displaced: PathBuf,
    _lock: File,
}

/// Why a file was not restored.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("was written by a newer Lifelab")]
    Newer,
    #[error("is damaged ({0})")]
    Damaged(String),
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

impl Store {
    /// Takes the first window's folder that no other window holds.
    pub fn open(data: &Path) -> io::Result<Self> {
        let mut number = 1;
        loop {
            let folder = data.join(format!("window-{number}"));
            fs::create_dir_all(&folder)?;
            let lock = File::options().create(true).append(true).open(folder.join("lock"))?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => number += 1,
                // Some network drives cannot lock. Writes are atomic, so the last window wins there.
                Ok(()) | Err(TryLockError::Error(_)) => {
                    remove_unfinished(&folder);
                    return Ok(Self { folder, displaced: data.join(DISPLACED), _lock: lock });
                }
            }
        }
    }

    pub fn load_settings<T: DeserializeOwned>(&self) -> Result<Option<T>, SetAside> {
        self.load(SETTINGS, from_json)
    }

    pub fn save_settings(&self, settings: &impl Serialize) -> io::Result<()> {
        let file = Versioned { version: VERSION, content: settings };
        formats::write_atomically(&self.folder.join(SETTINGS), |out| {
            Ok(serde_json::to_writer_pretty(out, &file)?)
        })
    }

    pub fn load_board(&self, mode: Mode) -> Result<Option<Document>, SetAside> {
        self.load(board_name(mode), |bytes| board_file::read(bytes, mode))
    }

    pub fn save_board(&self, mode: Mode, board: &Document) -> io::Result<()> {
        formats::write_atomically(&self.folder.join(board_name(mode)), |out| {
            board_file::write(board, out)
        })
    }

    /// Keeps the generation on show and the drawing that it came from, and says where.
    pub fn keep_displaced(&self, board: &Document) -> io::Result<Vec<PathBuf>> {
        let name = board.notes.name.as_deref().unwrap_or("Untitled");
        let name: String =
            name.chars().filter(|&c| c.is_alphanumeric() || " -".contains(c)).take(40).collect();
        let mut kept = Vec::new();
        if !board.is_at_setup() && board.snapshot.population() > 0 {
            let name = format!("{name} at generation {}", board.snapshot.generation());
            kept.push(self.keep(&name, &board.snapshot.to_pattern(&board.notes))?);
        }
        kept.push(self.keep(&name, &board.setup.to_pattern(&board.notes))?);
        Ok(kept)
    }

    fn keep(&self, name: &str, pattern: &Pattern) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.displaced)?;
        let mut kept: Vec<_> = fs::read_dir(&self.displaced)?.filter_map(Result::ok).collect();
        kept.sort_by_cached_key(|entry| entry.metadata().and_then(|data| data.modified()).ok());
        for oldest in &kept[..(kept.len() + 1).saturating_sub(MAX_DISPLACED)] {
            fs::remove_file(oldest.path())?;
        }
        let format = Format::lossless_for(pattern);
        let path = unused(|n| {
            self.displaced.join(format!("{} (unsaved {n}).{}", name.trim(), format.extension()))
        });
        formats::save(&path, pattern, format).map_err(io::Error::other)?;
        Ok(path)
    }

    /// A file that cannot be read is renamed, so that the next save does not destroy it.
    fn load<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Unreadable>,
    ) -> Result<Option<T>, SetAside> {
        let path = self.folder.join(name);
        let parsed = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(damaged).and_then(|bytes| parse(&bytes)),
        };
        parsed.map(Some).map_err(|why| {
            let aside = unused(|n| self.folder.join(format!("{name}.set-aside-{n}")));
            let moved_to = fs::rename(&path, &aside).is_ok().then_some(aside);
            SetAside { path, why, moved_to }
        })
    }
}

/// A file that was not restored. If it could not be moved either, nothing may be saved over it.
#[derive(Debug)]
pub struct SetAside {
    path: PathBuf,
    why: Unreadable,
    pub moved_to: Option<PathBuf>,
}

impl std::fmt::Display for SetAside {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "The saved {} {}. ",
            self.path.file_name().unwrap_or_default().display(),
            self.why
        )?;
        match &self.moved_to {
            Some(aside) => write!(f, "It is kept as {}", aside.display()),
            None => write!(f, "Automatic saving is off, to leave {} as it is", self.path.display()),
        }
    }
}

/// Whether the file is a displaced board, which will be deleted to make room for others.
pub fn is_displaced(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with(DISPLACED))
        && path.to_string_lossy().contains("(unsaved ")
}

fn board_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Life => "life.board",
        Mode::Infection => "infection.board",
        Mode::Wander => "wanderers.board",
    }
}

/// Checks the version first, since a newer file may have any other shape.
fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, Unreadable> {
    let json = json.strip_prefix(b"\xef\xbb\xbf").unwrap_or(json);
    match serde_json::from_slice::<Versioned<serde_json::Value>>(json).map_err(damaged)? {
        Versioned { version: ..=VERSION, content } => {
            serde_json::from_value(content).map_err(damaged)
        }
        _ => Err(Unreadable::Newer),
    }
}

fn damaged(cause: impl ToString) -> Unreadable {
    Unreadable::Damaged(cause.to_string())
}

fn unused(path: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(path).find(|path| !path.exists()).unwrap_or_default()
}

/// A kill during a save leaves its temporary file behind.
fn remove_unfinished(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with('.') {
            // It is only clutter if it stays.
            let _ = fs::remove_file(entry.path());
        }
    }
}
