//! One mode's document, with its history, timeline and graph.

use std::sync::Arc;

use lifelab_core::{
    find,
    life::{Error, Strip, Turnover},
    model::{BoardId, Document, OpenedFile, Snapshot},
};

use super::{
    Revision, RunId,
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
    revision: Revision,
    run: RunId,
}

impl Session {
    pub fn new(document: Document) -> Self {
        let mut session = Self {
            timeline: Timeline::new(document.origin.clone()),
            document,
            history: History::default(),
            graph: Graph::default(),
            revision: Revision::fresh(),
            run: RunId::fresh(),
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

    /// Whether the run has nothing before the generation on show, but a search might find something.
    pub fn could_look_further_back(&self) -> bool {
        let Some(cells) = self.document().open_to_questions() else { return false };
        let is_first = cells.generation() == *self.timeline().span().start();
        let can_be_searched = find::check_rule(cells.rule().unmarked()).is_ok();
        is_first && can_be_searched && cells.population() > 0
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn samples(&self) -> &[Sample] {
        self.graph.samples()
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn run(&self) -> RunId {
        self.run
    }

    pub fn board(&self) -> BoardId {
        self.document.id
    }

    /// Shows an edit of the document, as an undo step.
    pub fn change(&mut self, document: Document, gesture: Option<Gesture>) {
        self.history.record(&self.document, gesture);
        self.show(document);
    }

    /// Shows another document, as an undo step, and gives back the old one.
    pub fn replace(&mut self, document: Document) -> Document {
        let old = self.document.clone();
        self.graph = Graph::default();
        self.change(document, None);
        old
    }

    /// Moves the run on in place, by calling `step`. That gives the last generation's births and
    /// deaths, if it knows them.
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
        self.revision = Revision::fresh();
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

    /// Takes note that `saved` went to `file`. The board may have changed since. Its other versions
    /// belong to that file too, but are not in it.
    pub(super) fn mark_saved(
        &mut self,
        saved: &Document,
        file: &Arc<OpenedFile>,
        holds_start: bool,
    ) {
        for version in self.history.documents().chain([&mut self.document]) {
            if version.id == saved.id {
                let is_the_saved_version =
                    Arc::ptr_eq(&version.start, &saved.start) && version.notes == saved.notes;
                if !is_the_saved_version {
                    version.unsaved = true;
                } else if holds_start {
                    version.unsaved = false;
                }
                version.file = Some(file.clone());
            } else if version.path() == Some(file.path()) {
                // Another board has been saved over this one.
                version.unsaved = true;
            }
        }
    }

    fn show(&mut self, document: Document) {
        if !Arc::ptr_eq(&document.origin, &self.document.origin) {
            self.timeline = Timeline::new(document.origin.clone());
            self.run = RunId::fresh();
            if document.id != self.document.id {
                self.graph = Graph::default();
            }
        }
        self.document = document;
        self.observe(None);
    }

    /// Takes note that the generation on show has changed.
    fn observe(&mut self, turnover: Option<Turnover>) {
        self.timeline.record(&self.document.current);
        self.graph.record(Sample::of(&self.document.current, turnover));
        self.revision = Revision::fresh();
    }
}
