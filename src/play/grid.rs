//! The resource that holds the cells.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use lifelab_core::model::{Document, Mode, Snapshot};

use super::Session;

/// A session for each mode that the game has, and which of them is on show.
#[derive(Resource)]
pub struct Grid {
    shown: Session,
    others: BTreeMap<Mode, Session>,
}

impl Grid {
    /// A grid with one mode, whose board is blank.
    pub fn new(mode: Mode) -> Self {
        Self { shown: Session::new(Document::blank(mode)), others: BTreeMap::new() }
    }

    /// Starts the session of the document's mode afresh.
    pub fn insert(&mut self, document: Document) {
        if document.mode == self.mode() {
            self.shown = Session::new(document);
        } else {
            self.others.insert(document.mode, Session::new(document));
        }
    }

    /// Puts a mode on show, or says that the game lacks it.
    pub fn set_mode(&mut self, mode: Mode) -> Result<(), String> {
        if mode != self.mode() {
            let lacking = || format!("this build of Lifelab has no {} mode", mode.label());
            let next = self.others.remove(&mode).ok_or_else(lacking)?;
            self.others.insert(self.mode(), std::mem::replace(&mut self.shown, next));
        }
        Ok(())
    }

    pub fn mode(&self) -> Mode {
        self.document().mode
    }

    pub fn session(&self) -> &Session {
        &self.shown
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.shown
    }

    pub fn session_of(&mut self, mode: Mode) -> Option<&mut Session> {
        if mode == self.mode() { Some(&mut self.shown) } else { self.others.get_mut(&mode) }
    }

    pub fn document(&self) -> &Document {
        self.shown.document()
    }

    /// Every mode's document.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        [&self.shown].into_iter().chain(self.others.values()).map(Session::document)
    }

    /// The generation on show.
    pub fn snapshot(&self) -> &Snapshot {
        &self.document().current
    }
}
