//! Brings the data folder up to date. It needs nothing of Bevy's, so it can also run on a job's
//! thread, or as the program ends.

use std::{
    collections::BTreeMap,
    io,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use lifelab_core::{
    model::{Document, Mode, Notes, Snapshot},
    platform::in_plain_words,
};

use super::{saved::SavedSettings, store::Store};
use crate::play::Kept;

pub struct Writer {
    latest: Mutex<Latest>,
    /// Locked for the whole of a write.
    folder: Mutex<Folder>,
    kept: Kept,
}

/// What the folder should hold.
#[derive(Clone, Default)]
pub struct Latest {
    pub settings: Option<SavedSettings>,
    pub documents: Vec<Document>,
    /// Waiting to be kept.
    pub displaced: Vec<Document>,
    /// Where they were kept, until the recent files list them.
    pub newly_kept: Vec<PathBuf>,
}

struct Folder {
    store: Store,
    versions: BTreeMap<Mode, Version>,
}

/// Tells documents apart without keeping their cells in memory.
pub struct Version {
    origin: Weak<Snapshot>,
    notes: Weak<Notes>,
    saving: (Option<PathBuf>, bool),
    generation: u64,
}

impl Version {
    pub fn of(document: &Document) -> Self {
        Self {
            origin: Arc::downgrade(&document.origin),
            notes: Arc::downgrade(&document.notes),
            saving: (document.file.clone(), document.unsaved),
            generation: document.current.generation(),
        }
    }

    pub fn was_edited(&self, into: &Self) -> bool {
        !self.origin.ptr_eq(&into.origin)
            || !self.notes.ptr_eq(&into.notes)
            || self.saving != into.saving
    }

    pub fn differs(&self, other: &Self) -> bool {
        self.was_edited(other) || self.generation != other.generation
    }
}

impl Writer {
    /// `restored` are the documents that the files hold already.
    pub fn new(store: Store, kept: Kept, restored: &[Document]) -> Self {
        let versions =
            restored.iter().map(|document| (document.mode, Version::of(document))).collect();
        Self { latest: Mutex::default(), folder: Mutex::new(Folder { store, versions }), kept }
    }

    pub fn latest(&self) -> MutexGuard<'_, Latest> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A failure comes as words for the user.
    pub fn write(&self) -> Result<(), String> {
        self.write_all().map_err(|error| in_plain_words(&error))
    }

    fn write_all(&self) -> io::Result<()> {
        let folder = &mut *self.folder.lock().unwrap_or_else(PoisonError::into_inner);
        let Latest { settings, documents, displaced, .. } = self.latest().clone();
        let Some(mut saved) = settings else { return Ok(()) };
        if !folder.store.is_claimed() {
            folder.store.claim()?;
            folder.versions.clear();
        }
        // These go first, since the boards after them overwrite their only copy.
        for document in &displaced {
            let paths = self.kept.keep_document(document)?;
            let mut latest = self.latest();
            latest.displaced.remove(0);
            latest.newly_kept.extend(paths.clone());
            paths.into_iter().for_each(|path| saved.settings.remember_file(path));
        }
        // One board that does not fit is no reason to lose the others, or the records.
        let mut outcome = Ok(());
        for document in &documents {
            outcome = outcome.and(folder.save(document));
        }
        self.latest().newly_kept.iter().for_each(|path| saved.settings.remember_file(path.clone()));
        outcome.and(folder.store.save_settings(&saved))
    }
}

impl Folder {
    fn save(&mut self, document: &Document) -> io::Result<()> {
        let version = Version::of(document);
        let is_there = self.versions.get(&document.mode).is_some_and(|old| !old.differs(&version));
        if !is_there || !self.store.has_board(document.mode) {
            self.store.save_board(document)?;
            self.versions.insert(document.mode, version);
        }
        Ok(())
    }
}
