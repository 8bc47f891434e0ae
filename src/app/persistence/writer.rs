//! Brings the data folder up to date. It needs nothing of Bevy's, so it can also run on a job's
//! thread, or as the program ends.
//!
//! Each thing is written by itself, the smallest first. One that cannot be saved stops no other.

use std::{
    collections::BTreeMap,
    io,
    path::PathBuf,
    sync::{Arc, Weak},
};

use lifelab_core::{
    model::{
        BoardId, Digest, Document, Mode, Notes, Route, Snapshot, achievements::Achievements,
        written::board_file,
    },
    platform::{folders, in_plain_words},
};
use parking_lot::{Mutex, MutexGuard};

use super::{saved::SavedSettings, store::Store};
use crate::play::{Kept, write_file};

pub struct Writer {
    wanted: Mutex<Wanted>,
    /// Locked for the whole of a write.
    folder: Mutex<Folder>,
}

/// What the folder should hold.
#[derive(Clone, Default)]
pub struct Wanted {
    /// `None` until the game's first frame.
    pub settings: Option<SavedSettings>,
    pub progress: Achievements,
    /// Each mode's board.
    pub documents: Vec<Document>,
    /// The boards that have yet to reach File > Recent.
    pub displaced: Vec<Document>,
}

struct Folder {
    store: Store,
    kept: Kept,
    /// What each mode's file holds.
    versions: BTreeMap<Mode, Version>,
}

/// Tells documents apart without keeping their cells in memory.
pub struct Version {
    origin: Weak<Snapshot>,
    notes: Weak<Notes>,
    file: Option<(PathBuf, Option<Digest>)>,
    unsaved: bool,
    generation: u64,
    /// The boards with unsaved work in the document: itself, the one that it put aside, or both.
    work: Vec<BoardId>,
}

impl Version {
    pub fn of(document: &Document) -> Self {
        let boards = [document].into_iter().chain(document.board_put_aside());
        Self {
            origin: Arc::downgrade(&document.origin),
            notes: Arc::downgrade(&document.notes),
            file: document.file.as_ref().map(|file| (file.path().to_owned(), file.last_seen())),
            unsaved: document.unsaved,
            generation: document.current.generation(),
            work: boards.filter(|board| board.has_unsaved_work()).map(|board| board.id).collect(),
        }
    }

    /// Whether the two differ by more than how far they have run.
    pub fn differs_by_an_edit(&self, other: &Self) -> bool {
        !self.origin.ptr_eq(&other.origin)
            || !self.notes.ptr_eq(&other.notes)
            || self.file != other.file
            || self.unsaved != other.unsaved
    }

    pub fn differs(&self, other: &Self) -> bool {
        self.differs_by_an_edit(other) || self.generation != other.generation
    }
}

impl Writer {
    /// `restored` are the documents that the files hold already.
    pub fn new(store: Store, kept: Kept, restored: &[Document]) -> Self {
        let versions =
            restored.iter().map(|document| (document.mode, Version::of(document))).collect();
        Self { wanted: Mutex::default(), folder: Mutex::new(Folder { store, kept, versions }) }
    }

    pub fn wanted(&self) -> MutexGuard<'_, Wanted> {
        self.wanted.lock()
    }

    /// Writes all that it can. If anything fails, gives the first cause in words for the user.
    pub fn write(&self) -> Result<(), String> {
        let mut folder = self.folder.lock();
        let Wanted { settings, progress, documents, displaced } = self.wanted().clone();
        let Some(settings) = settings else { return Ok(()) };
        folder.claim().map_err(|error| in_plain_words(&error))?;

        let mut results = vec![folder.save_progress(&progress), folder.save_settings(&settings)];

        // These come before the boards, whose files may hold their only other copy.
        let mut still_waiting = Vec::new();
        for document in &displaced {
            let result = folder.keep(document);
            if result.is_err() {
                still_waiting.push(document.clone());
            }
            results.push(result);
        }
        for document in &documents {
            if !still_waiting.iter().any(|waiting| folder.holds_work_of(document.mode, waiting)) {
                results.push(folder.save_board(document));
            }
        }
        // The game may have added more to the list meanwhile.
        self.wanted().displaced.splice(..displaced.len(), still_waiting);

        results.into_iter().collect::<io::Result<()>>().map_err(|error| in_plain_words(&error))
    }
}

impl Folder {
    /// Makes sure of a folder to write to, since someone may have deleted the last one.
    fn claim(&mut self) -> io::Result<()> {
        if !self.store.is_claimed() {
            self.store.claim()?;
            self.versions.clear();
        }
        Ok(())
    }

    fn save_progress(&self, progress: &Achievements) -> io::Result<()> {
        self.kept.making_room(|| self.store.save_progress(progress))
    }

    fn save_settings(&self, settings: &SavedSettings) -> io::Result<()> {
        // Until the progress has a file of its own, the old settings may hold its only copy.
        if !self.store.has_progress() {
            return Ok(());
        }
        self.kept.making_room(|| self.store.save_settings(settings))
    }

    fn save_board(&mut self, document: &Document) -> io::Result<()> {
        let path = self.store.board_path(document.mode);
        let version = Version::of(document);
        let is_saved = self.versions.get(&document.mode).is_some_and(|old| !old.differs(&version));
        if is_saved && folders::is_file(&path) {
            return Ok(());
        }
        let bytes = board_file::write(document, Route::Autosave)?;
        self.kept.making_room(|| write_file(&path, &bytes))?;
        self.versions.insert(document.mode, version);
        Ok(())
    }

    /// Puts a board in File > Recent.
    fn keep(&mut self, document: &Document) -> io::Result<()> {
        let Err(error) = self.kept.keep(document) else { return Ok(()) };
        // A run can be made again, so it is not worth a warning or another try.
        if !document.has_unsaved_work() {
            return Ok(());
        }
        // There may be no room for a second copy of a large drawing, so its autosave is moved.
        if !self.holds_work_of(document.mode, document) {
            return Err(error);
        }
        self.kept.adopt(&self.store.board_path(document.mode))?;
        let moved = self.versions.remove(&document.mode);
        let was_up_to_date =
            moved.is_some_and(|old| !old.differs_by_an_edit(&Version::of(document)));
        if was_up_to_date { Ok(()) } else { Err(error) }
    }

    /// Whether the file of `mode` holds unsaved work of the board `document`, from any time.
    fn holds_work_of(&self, mode: Mode, document: &Document) -> bool {
        self.versions.get(&mode).is_some_and(|version| version.work.contains(&document.id))
    }
}
