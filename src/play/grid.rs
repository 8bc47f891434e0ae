//! The resource that holds the cells.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::Resource;
use lifelab_core::model::{Document, Mode, PutAside, Snapshot};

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
        if mode == self.mode() {
            return Ok(());
        }
        let Some(next) = self.others.remove(&mode) else {
            return Err(format!("this build of Lifelab has no {} mode", mode.label()));
        };
        let previous = std::mem::replace(&mut self.shown, next);
        self.others.insert(previous.document().mode, previous);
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

    /// What a challenge in `mode` puts aside if it opens now. `None` if the game lacks that mode.
    ///
    /// Going from one challenge to the next passes on what the first one put aside.
    pub fn way_back_from(&self, mode: Mode) -> Option<PutAside> {
        let replaced = self.documents().find(|document| document.mode == mode)?;
        let board = match &replaced.put_aside {
            Some(aside) => aside.board.clone(),
            None if replaced.challenge.is_some() => Arc::new(Document::blank(mode)),
            None => Arc::new(replaced.clone()),
        };
        let mode_on_show = match &self.document().put_aside {
            Some(aside) => aside.mode_on_show,
            None => self.mode(),
        };
        Some(PutAside { board, mode_on_show })
    }

    /// The generation on show.
    pub fn snapshot(&self) -> &Snapshot {
        &self.document().current
    }
}
