//! One mode's board, with its history and instruments.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use super::{
    Document, Sample, Snapshot,
    graph::Graph,
    history::{Gesture, History},
    lookout::Lookout,
    timeline::Timeline,
};
use crate::life::{Rect, Turnover};

/// Every change to the board goes through a method here, which keeps the rest in step with it.
pub struct Session {
    pub board: Document,
    pub selection: Option<Rect>,
    pub history: History,
    pub timeline: Timeline,
    pub graph: Graph,
    pub lookout: Lookout,
    /// Changes whenever the cells on show do, and is never the same for two sessions.
    pub revision: u64,
    /// Likewise, but changes only when the timeline starts afresh.
    pub run: u64,
}

impl Session {
    pub fn new(board: Document) -> Self {
        let mut session = Self {
            timeline: Timeline::new(board.origin.clone()),
            board,
            selection: None,
            history: History::default(),
            graph: Graph::default(),
            lookout: Lookout::default(),
            revision: 0,
            run: unique(),
        };
        session.observe(None);
        session
    }

    /// Replaces the board, as an undo step.
    pub(super) fn change(&mut self, board: Document, gesture: Option<Gesture>) {
        self.history.record(&self.board, gesture);
        self.show(board);
    }

    /// Moves to another generation of the same run.
    pub(super) fn reach(
        &mut self,
        snapshot: Arc<Snapshot>,
        turnover: Option<Turnover>,
        gesture: Option<Gesture>,
    ) {
        self.history.record(&self.board, gesture);
        self.board.snapshot = snapshot;
        self.observe(turnover);
    }

    pub(super) fn undo(&mut self) {
        if let Some(board) = self.history.undo(&self.board) {
            self.show(board);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(board) = self.history.redo(&self.board) {
            self.show(board);
        }
    }

    pub(super) fn show(&mut self, board: Document) {
        if !Arc::ptr_eq(&board.origin, &self.board.origin) {
            self.timeline = Timeline::new(board.origin.clone());
            (self.lookout, self.run) = (Lookout::default(), unique());
        }
        if board.notes != self.board.notes {
            self.graph = Graph::default();
        }
        self.selection =
            self.selection.and_then(|old| old.intersection(board.snapshot.topology().extent()));
        self.board = board;
        self.observe(None);
    }

    /// Takes note that `board.snapshot` has changed.
    pub(super) fn observe(&mut self, turnover: Option<Turnover>) {
        self.timeline.record(&self.board.snapshot);
        self.graph.record(Sample::of(&self.board.snapshot, turnover));
        self.touch();
    }

    pub(super) fn touch(&mut self) {
        self.revision = unique();
    }
}

fn unique() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
