//! Brings the data folder up to date. It needs nothing of Bevy's, so it can also run on a job's
//! thread, or as the program ends.
//!
//! Each thing is written by itself, the smallest first. One that cannot be saved stops no other.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io,
    path::PathBuf,
    sync::{Arc, Weak},
};

use lifelab_core::{
    errands::{Pack, Packed},
    life::Progress,
    model::{
        BoardId, Digest, Document, Mode, Notes, Route, Snapshot, achievements::Achievements,
        written::board_file,
    },
    platform::{folders, in_plain_words},
};
use parking_lot::{Mutex, MutexGuard};

use super::{saved::SavedSettings, store::Store};
use crate::play::{Kept, perform, write_file};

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
    /// How often the folder has been written.
    writes: u64,
}

/// A document that is about to be written.
struct Board {
    document: Document,
    route: Route,
    /// The content of its file, if that has been made in advance.
    packed: Option<Result<Packed, String>>,
}

impl Board {
    fn all(documents: Vec<Document>, route: Route) -> Vec<Self> {
        documents.into_iter().map(|document| Self { document, route, packed: None }).collect()
    }

    async fn pack(&mut self, progress: &Progress) {
        let packing = Pack { document: self.document.clone(), route: self.route };
        let answer = perform(packing, progress).await;
        self.packed = Some(answer.unwrap_or_else(|lost| Err(lost.to_string())));
    }

    fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match &self.packed {
            Some(Ok(Packed(bytes))) => Ok(bytes.into()),
            Some(Err(why)) => Err(io::Error::other(why.clone())),
            None => Ok(board_file::write(&self.document, self.route)?.into()),
        }
    }
}

/// All that one write is about.
struct Batch {
    settings: SavedSettings,
    progress: Achievements,
    boards: Vec<Board>,
    displaced: Vec<Board>,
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
        let folder = Folder { store, kept, versions, writes: 0 };
        Self { wanted: Mutex::default(), folder: Mutex::new(folder) }
    }

    pub fn wanted(&self) -> MutexGuard<'_, Wanted> {
        self.wanted.lock()
    }

    /// Writes all that it can. If anything fails, gives the first cause in words for the user.
    pub fn write(&self) -> Result<(), String> {
        let mut folder = self.folder.lock();
        let Some(batch) = self.batch() else { return Ok(()) };
        self.write_batch(batch, &mut folder)
    }

    /// Like [`Self::write`], but the boards are packed by errands, which a browser gives to workers.
    pub async fn write_as_a_job(&self, progress: &Progress) -> Result<(), String> {
        let writes_before = self.folder.lock().writes;
        let Some(mut batch) = self.batch() else { return Ok(()) };
        for board in &mut batch.displaced {
            board.pack(progress).await;
        }
        for board in &mut batch.boards {
            let is_saved = self.folder.lock().holds(&board.document);
            if !is_saved {
                board.pack(progress).await;
            }
        }
        let mut folder = self.folder.lock();
        if folder.writes == writes_before {
            return self.write_batch(batch, &mut folder);
        }
        // The tab was hidden meanwhile, so something newer than this batch has been written. All
        // that can be left is whatever failed then.
        drop(folder);
        self.write()
    }

    /// `None` before the game's first frame.
    fn batch(&self) -> Option<Batch> {
        let Wanted { settings, progress, documents, displaced } = self.wanted().clone();
        Some(Batch {
            settings: settings?,
            progress,
            boards: Board::all(documents, Route::Autosave),
            displaced: Board::all(displaced, Route::Kept),
        })
    }

    fn write_batch(&self, batch: Batch, folder: &mut Folder) -> Result<(), String> {
        let Batch { settings, progress, boards, displaced } = batch;
        folder.writes += 1;
        folder.claim().map_err(|error| in_plain_words(&error))?;

        let mut results = vec![folder.save_progress(&progress), folder.save_settings(&settings)];

        // These come before the boards, whose files may hold their only other copy.
        let mut still_waiting = Vec::new();
        for board in &displaced {
            let result = folder.keep(board);
            if result.is_err() {
                still_waiting.push(board.document.clone());
            }
            results.push(result);
        }
        for board in &boards {
            let mode = board.document.mode;
            if !still_waiting.iter().any(|waiting| folder.holds_work_of(mode, waiting)) {
                results.push(folder.save_board(board));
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

    /// Whether the file of its mode holds `document` as it is now.
    fn holds(&self, document: &Document) -> bool {
        let version = Version::of(document);
        let is_saved = self.versions.get(&document.mode).is_some_and(|old| !old.differs(&version));
        is_saved && folders::is_file(&self.store.board_path(document.mode))
    }

    fn save_board(&mut self, board: &Board) -> io::Result<()> {
        let document = &board.document;
        if self.holds(document) {
            return Ok(());
        }
        let path = self.store.board_path(document.mode);
        let bytes = board.bytes()?;
        self.kept.making_room(|| write_file(&path, &bytes))?;
        self.versions.insert(document.mode, Version::of(document));
        Ok(())
    }

    /// Puts a board in File > Recent.
    fn keep(&mut self, board: &Board) -> io::Result<()> {
        let document = &board.document;
        let kept = board.bytes().and_then(|bytes| self.kept.keep_packed(document, &bytes));
        let Err(error) = kept else { return Ok(()) };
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
