//! The data folder, where boards and settings are kept between launches.
//!
//! ```text
//! window-1/    lock, settings.json, and a .board file for each mode
//! window-2/    the same, for a second window open at the same time
//! displaced/   the kept boards, which all windows share
//! ```

use std::{
    fmt,
    io::{self, Write},
    path::{Path, PathBuf},
};

use lifelab_core::{
    files,
    files::Output,
    model::{Document, Mode},
    platform::{folders, folders::Lock},
};

use super::{
    board_file,
    saved::SavedSettings,
    versioned::{Unreadable, damaged, from_json, versioned},
};

const SETTINGS: &str = "settings.json";
/// In a folder whose drawings another window has put among its recent files.
const RECOVERED: &str = "recovered";

/// One window's part of the data folder.
#[derive(Debug)]
pub struct Store {
    data: PathBuf,
    folder: PathBuf,
    lock: Option<Lock>,
}

impl Store {
    /// Takes the first window's folder that no other window holds. Where none can be written to,
    /// the first can still be read.
    pub fn open(data: &Path) -> (Self, io::Result<()>) {
        let mut store = Self { data: data.to_owned(), folder: data.join("window-1"), lock: None };
        let claimed = store.claim();
        (store, claimed)
    }

    /// Makes sure of a folder to write to, since the last one may have been deleted.
    pub fn claim(&mut self) -> io::Result<()> {
        let mut number = folders::first_window();
        while !self.is_claimed() {
            let folder = self.data.join(format!("window-{number}"));
            if let Some(lock) = Lock::take(&folder)? {
                remove_unfinished(&folder);
                // This window's drawings will be new to the others.
                folders::remove(&folder.join(RECOVERED)).ok();
                (self.folder, self.lock) = (folder, Some(lock));
            }
            number += 1;
        }
        Ok(())
    }

    pub fn is_claimed(&self) -> bool {
        self.lock.as_ref().is_some_and(Lock::holds)
    }

    /// The folders of windows that have closed since anyone last looked. Each stays locked for as
    /// long as its store lives.
    pub fn of_closed_windows(&self) -> Vec<Self> {
        let is_a_window = |folder: &PathBuf| {
            folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with("window-"))
        };
        let others = folders::list(&self.data).unwrap_or_default().into_iter().filter(is_a_window);
        others
            .filter(|folder| *folder != self.folder && !folders::is_file(&folder.join(RECOVERED)))
            .filter_map(|folder| {
                let lock = Some(Lock::take(&folder).ok()??);
                Some(Self { data: self.data.clone(), folder, lock })
            })
            .collect()
    }

    pub fn mark_recovered(&self) -> io::Result<()> {
        self.write(RECOVERED, |_| Ok(()))
    }

    pub fn load_settings(&self) -> Result<Option<SavedSettings>, SetAside> {
        self.load(SETTINGS, from_json)
    }

    pub fn save_settings(&self, settings: &SavedSettings) -> io::Result<()> {
        self.write(SETTINGS, |out| Ok(serde_json::to_writer_pretty(out, &versioned(settings))?))
    }

    pub fn load_board(&self, mode: Mode) -> Result<Option<Document>, SetAside> {
        self.load(&board_name(mode), |bytes| board_file::read(bytes, mode))
    }

    pub fn has_board(&self, mode: Mode) -> bool {
        folders::is_file(&self.folder.join(board_name(mode)))
    }

    pub fn save_board(&self, document: &Document) -> io::Result<()> {
        self.write(&board_name(document.mode), |out| board_file::write(document, out))
    }

    fn write(
        &self,
        name: &str,
        body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut out = Output::create(&self.folder.join(name))?;
        body(&mut out)?;
        out.commit()
    }

    /// A file that cannot be read is renamed, so that the next save does not destroy it.
    fn load<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Unreadable>,
    ) -> Result<Option<T>, SetAside> {
        let path = self.folder.join(name);
        if !folders::is_file(&path) {
            return Ok(None);
        }
        let parsed = files::read(&path).map_err(damaged).and_then(|bytes| parse(&bytes));
        parsed.map(Some).map_err(|why| {
            let mut names = (1..).map(|n| self.folder.join(format!("{name}.set-aside-{n}")));
            let aside = names.find(|aside| !folders::is_file(aside));
            let moved_to = aside.filter(|aside| folders::rename(&path, aside).is_ok());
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

impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.path.file_name().unwrap_or_default().display();
        write!(f, "The saved {name} {}. ", self.why)?;
        match &self.moved_to {
            Some(aside) => write!(f, "It is kept as {}", aside.display()),
            None => write!(f, "Automatic saving is off, to leave {} as it is", self.path.display()),
        }
    }
}

fn board_name(mode: Mode) -> String {
    format!("{}.board", mode.label().to_lowercase())
}

/// A kill during a save leaves its temporary file behind.
fn remove_unfinished(folder: &Path) {
    for path in folders::list(folder).unwrap_or_default() {
        if path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.')) {
            // It is only clutter if it stays.
            folders::remove(&path).ok();
        }
    }
}
