//! A board as the user thinks of it: what undo brings back and what the autosave keeps.

use std::{path::PathBuf, sync::Arc};

use super::{Mode, Notes, Setup, Snapshot, Start, puzzle};

/// Cloning is cheap, because the snapshots are shared until one of them changes.
#[derive(Clone, Debug)]
pub struct Document {
    /// The generation on show.
    pub snapshot: Arc<Snapshot>,
    /// Where Reset goes: the cells as they were last set up, under today's rule and edges.
    pub setup: Arc<Snapshot>,
    /// The board straight after the last edit of any kind. Advancing it leads to `snapshot`.
    pub origin: Arc<Snapshot>,
    pub notes: Arc<Notes>,
    /// Where Save writes.
    pub file: Option<PathBuf>,
    /// Whether it holds work that no file, preset or seed would bring back.
    pub unsaved: bool,
}

impl Document {
    pub fn new(mut snapshot: Snapshot, notes: Notes) -> Self {
        snapshot.track_ages();
        let snapshot = Arc::new(snapshot);
        Self {
            setup: snapshot.clone(),
            origin: snapshot.clone(),
            snapshot,
            notes: Arc::new(notes),
            file: None,
            unsaved: false,
        }
    }

    /// What a mode shows before anything is put in it.
    pub fn blank(mode: Mode) -> Self {
        let size = (mode == Mode::Wander).then(|| crate::life::Size::fixed(32, 22));
        let start = Setup { mode: Some(mode), size, ..Setup::default() }.build(None);
        Self::new(
            start.expect("a mode's own board is within the limits").snapshot,
            Notes::of_blank(mode),
        )
    }

    /// This board after the user has changed its cells into `snapshot`.
    pub fn redrawn(&self, snapshot: Arc<Snapshot>) -> Self {
        // Once changed, one of the solver's starts is the player's own.
        let notes = if puzzle::is_solution(self) {
            Arc::new(Notes::of_blank(Mode::Infection))
        } else {
            self.notes.clone()
        };
        Self {
            setup: snapshot.clone(),
            origin: snapshot.clone(),
            snapshot,
            notes,
            file: self.file.clone(),
            unsaved: true,
        }
    }

    pub fn is_at_setup(&self) -> bool {
        Arc::ptr_eq(&self.snapshot, &self.setup)
    }

    /// The snapshots that this board keeps in memory. Often they are one and the same.
    pub fn snapshots(&self) -> [&Arc<Snapshot>; 3] {
        [&self.snapshot, &self.setup, &self.origin]
    }
}

impl From<Start> for Document {
    fn from(start: Start) -> Self {
        Self::new(start.snapshot, start.notes)
    }
}
