//! The data folder, where things are kept between launches.
//!
//! ```text
//! window-1/    lock, settings.json, progress.json, and a .board file for each mode
//! window-2/    the same, for a second window that is open at the same time
//! displaced/   the boards of File > Recent, which all windows share
//! ```

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use lifelab_core::{
    files,
    model::{
        Document, Mode,
        achievements::Achievements,
        written::{
            Limits, Unreadable, board_file,
            versioned::{self, damaged},
        },
    },
    platform::folders::{self, Lock},
};

use super::saved::{self, SavedSettings};
use crate::play::write_file;

pub const SETTINGS: &str = "settings.json";
pub const PROGRESS: &str = "progress.json";
pub const PROGRESS_VERSION: u32 = 1;
/// An empty file, which marks a closed window whose drawings are already in File > Recent.
const RECOVERED: &str = "recovered";

/// One window's part of the data folder.
#[derive(Debug)]
pub struct Store {
    data: PathBuf,
    folder: PathBuf,
    lock: Option<Lock>,
}

/// The folders of all windows, open or closed.
pub fn window_folders(data: &Path) -> Vec<PathBuf> {
    let mut all = folders::list(data).unwrap_or_default();
    all.retain(|folder| name_starts_with(folder, "window-"));
    all
}

impl Store {
    /// The first window's folder, which can be read. [`Self::claim`] must come before any writing.
    pub fn unclaimed(data: &Path) -> Self {
        Self { data: data.to_owned(), folder: data.join("window-1"), lock: None }
    }

    /// Takes the first folder that no other window holds, unless this window still holds one.
    pub fn claim(&mut self) -> io::Result<()> {
        let mut number = folders::first_window();
        while !self.is_claimed() {
            let folder = self.data.join(format!("window-{number}"));
            if let Some(lock) = Lock::take(&folder)? {
                remove_unfinished(&folder);
                // This window's drawings will be new to the others.
                folders::remove(&folder.join(RECOVERED)).ok();
                self.folder = folder;
                self.lock = Some(lock);
            }
            number += 1;
        }
        Ok(())
    }

    /// False before the first claim, and after someone has deleted the folder.
    pub fn is_claimed(&self) -> bool {
        self.lock.as_ref().is_some_and(Lock::holds)
    }

    /// The stores of the windows that have closed since anyone last looked. Each folder stays locked
    /// for as long as its store lives.
    pub fn of_closed_windows(&self) -> Vec<Self> {
        let mut stores = Vec::new();
        for folder in window_folders(&self.data) {
            if folder == self.folder || folders::is_file(&folder.join(RECOVERED)) {
                continue;
            }
            if let Ok(Some(lock)) = Lock::take(&folder) {
                stores.push(Self { data: self.data.clone(), folder, lock: Some(lock) });
            }
        }
        stores
    }

    pub fn mark_recovered(&self) -> io::Result<()> {
        write_file(&self.folder.join(RECOVERED), &[])
    }

    pub fn load_settings(&self) -> Result<Option<SavedSettings>, SetAside> {
        load(&self.folder.join(SETTINGS), |json| versioned::from_json(json, saved::VERSION))
    }

    pub fn save_settings(&self, settings: &SavedSettings) -> io::Result<()> {
        write_file(&self.folder.join(SETTINGS), &versioned::to_page(saved::VERSION, settings))
    }

    pub fn load_progress(&self) -> Result<Option<Achievements>, SetAside> {
        load(&self.folder.join(PROGRESS), |json| versioned::from_json(json, PROGRESS_VERSION))
    }

    pub fn has_progress(&self) -> bool {
        folders::is_file(&self.folder.join(PROGRESS))
    }

    pub fn save_progress(&self, achieved: &Achievements) -> io::Result<()> {
        write_file(&self.folder.join(PROGRESS), &versioned::to_line(PROGRESS_VERSION, achieved))
    }

    pub fn load_board(&self, mode: Mode) -> Result<Option<Document>, SetAside> {
        load(&self.board_path(mode), |file| board_file::read(file, Some(mode), Limits::default()))
    }

    pub fn board_path(&self, mode: Mode) -> PathBuf {
        self.folder.join(mode.label().to_lowercase()).with_extension(board_file::EXTENSION)
    }
}

/// `None` if there is no such file. One that cannot be read is renamed, so that the next save does
/// not destroy it.
fn load<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, Unreadable>,
) -> Result<Option<T>, SetAside> {
    if !folders::is_file(path) {
        return Ok(None);
    }
    match files::read(path).map_err(damaged).and_then(|bytes| parse(&bytes)) {
        Ok(content) => Ok(Some(content)),
        Err(why) => Err(SetAside { path: path.to_owned(), why, moved_to: set_aside(path) }),
    }
}

/// Gives a file a name that nothing will be saved under, and says which. `None` if that fails.
fn set_aside(path: &Path) -> Option<PathBuf> {
    let mut names = (1_u64..).map(|n| path.with_added_extension(format!("set-aside-{n}")));
    let free = names.find(|name| !folders::is_file(name))?;
    folders::rename(path, &free).ok()?;
    Some(free)
}

/// A file that was not restored. If it could not be moved either, nothing may be saved over it.
#[derive(Debug)]
pub struct SetAside {
    path: PathBuf,
    why: Unreadable,
    pub moved_to: Option<PathBuf>,
}

impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.path.file_name().unwrap_or_default().display();
        write!(f, "The saved {name} {}. ", self.why)?;
        match &self.moved_to {
            Some(aside) if folders::CAN_BROWSE => write!(f, "It is kept as {}", aside.display()),
            Some(_) => write!(f, "It has been set aside"),
            None => write!(f, "Automatic saving is off, to leave it as it is"),
        }
    }
}

/// A kill during a save leaves its temporary file behind.
fn remove_unfinished(folder: &Path) {
    for path in folders::list(folder).unwrap_or_default() {
        if name_starts_with(&path, ".") {
            // A file that cannot be removed is only clutter.
            folders::remove(&path).ok();
        }
    }
}

fn name_starts_with(path: &Path, start: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(start))
}
