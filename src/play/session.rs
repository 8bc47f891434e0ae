//! One mode's document, with its history, timeline and graph.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use lifelab_core::{
    life::{Error, Strip, Turnover},
    model::{Document, Snapshot},
};

use super::{
    graph::{Graph, Sample},
    history::{Gesture, History},
    timeline::Timeline,
};

/// Every change to the document goes through a method here, which keeps the rest in step with it.
pub struct Session {
    document: Document,
    history: History,
    timeline: Timeline,
    graph: Graph,
    revision: u64,
    run: u64,
    board: u64,
}

impl Session {
    pub fn new(document: Document) -> Self {
        let mut session = Self {
            timeline: Timeline::new(document.origin.clone()),
            document,
            history: History::default(),
            graph: Graph::default(),
            revision: 0,
            run: unique(),
            board: unique(),
        };
        session.observe(None);
        session
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn samples(&self) -> &[Sample] {
        self.graph.samples()
    }

    /// Changes whenever the cells on show do, and is never the same for two sessions.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Likewise, but changes only when the timeline starts afresh.
    pub fn run(&self) -> u64 {
        self.run
    }

    /// Likewise, but changes only when other cells replace these.
    pub fn board(&self) -> u64 {
        self.board
    }

    /// Shows an edit of the document, as an undo step.
    pub fn change(&mut self, document: Document, gesture: Option<Gesture>) {
        self.history.record(&self.document, gesture);
        self.show(document);
    }

    /// Shows another document, as an undo step, and gives back the old one.
    pub fn replace(&mut self, document: Document) -> Document {
        let old = self.document.clone();
        (self.graph, self.board) = (Graph::default(), unique());
        self.change(document, None);
        old
    }

    /// Has `step` move the run on, in place. It gives the last generation's births and deaths, if
    /// it knows them.
    pub fn advance(&mut self, step: impl FnOnce(&mut Snapshot) -> Option<Turnover>) {
        self.history.record(&self.document, Some(Gesture::Run));
        let turnover = step(Arc::make_mut(&mut self.document.current));
        self.observe(turnover);
    }

    /// Moves to another generation of the same run.
    pub(super) fn reach(
        &mut self,
        snapshot: Arc<Snapshot>,
        turnover: Option<Turnover>,
        gesture: Option<Gesture>,
    ) {
        // Arriving where it already was, with the ages counted, is nothing to undo.
        if snapshot.generation() != self.document.current.generation() {
            self.history.record(&self.document, gesture);
        }
        self.document.current = snapshot;
        self.observe(turnover);
    }

    pub(super) fn keep_checkpoint(&mut self, checkpoint: Arc<Snapshot>) {
        self.timeline.keep(checkpoint);
    }

    pub(super) fn end_gesture(&mut self, gesture: Gesture) {
        self.history.end(gesture);
    }

    pub(super) fn begin_stroke(&mut self) {
        self.history.record(&self.document, None);
        self.document.current = self.document.editable().clone();
    }

    /// Paints in place: only a stroke's first cell pays for a copy of the board.
    pub(super) fn paint(&mut self, strips: Vec<Strip>) -> Result<(), Error> {
        self.revision = unique();
        Arc::make_mut(&mut self.document.current).paint(strips)
    }

    pub(super) fn end_stroke(&mut self) {
        self.show(self.document.redrawn(self.document.current.clone()));
    }

    pub fn undo(&mut self) {
        if let Some(document) = self.history.undo(&self.document) {
            self.show(document);
        }
    }

    pub fn redo(&mut self) {
        if let Some(document) = self.history.redo(&self.document) {
            self.show(document);
        }
    }

    /// Notes that `saved`, which may since have changed, went to `path`. Its other versions belong
    /// to that file too, but are not in it.
    pub(super) fn mark_saved(&mut self, saved: &Document, path: PathBuf, holds_start: bool) {
        for version in self.history.documents().chain([&mut self.document]) {
            if Arc::ptr_eq(&version.notes, &saved.notes) {
                version.unsaved = match Arc::ptr_eq(&version.start, &saved.start) {
                    true => version.unsaved && !holds_start,
                    false => true,
                };
                version.file = Some(path.clone());
            } else if version.file.as_ref() == Some(&path) {
                version.unsaved = true;
            }
        }
    }

    fn show(&mut self, document: Document) {
        if !Arc::ptr_eq(&document.origin, &self.document.origin) {
            (self.timeline, self.run) = (Timeline::new(document.origin.clone()), unique());
            if document.notes != self.document.notes {
                (self.graph, self.board) = (Graph::default(), unique());
            }
        }
        self.document = document;
        self.observe(None);
    }

    /// Takes note that the generation on show has changed.
    fn observe(&mut self, turnover: Option<Turnover>) {
        self.timeline.record(&self.document.current);
        self.graph.record(Sample::of(&self.document.current, turnover));
        self.revision = unique();
    }
}

fn unique() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
