//! Undo and redo, as whole documents under a memory cap.

use std::{collections::VecDeque, sync::Arc};

use lifelab_core::model::Document;
use rustc_hash::FxHashSet;

/// Past either limit the oldest steps are forgotten, but never the last one.
const MAX_BYTES: usize = 256 << 20;
const MAX_STEPS: usize = 1000;

/// Changes that count as one undo step for as long as they follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Run,
    Scrub,
    Slider,
}

#[derive(Default)]
pub struct History {
    past: VecDeque<Document>,
    future: Vec<Document>,
    gesture: Option<Gesture>,
}

impl History {
    /// Remembers `document`, which is about to change.
    pub fn record(&mut self, document: &Document, gesture: Option<Gesture>) {
        if gesture.is_some() && gesture == self.gesture {
            return;
        }
        self.gesture = gesture;
        self.future.clear();
        self.past.push_back(document.clone());

        let (mut counted, mut bytes) = (FxHashSet::default(), 0);
        let affordable = self.past.iter().rev().take(MAX_STEPS).take_while(|document| {
            let new = document
                .snapshots()
                .into_iter()
                .filter(|snapshot| counted.insert(Arc::as_ptr(snapshot)));
            bytes += new.map(|snapshot| snapshot.bytes()).sum::<usize>();
            bytes <= MAX_BYTES
        });
        let surplus = self.past.len() - affordable.count().max(1);
        self.past.drain(..surplus);
    }

    /// Every earlier and later version.
    pub(super) fn documents(&mut self) -> impl Iterator<Item = &mut Document> {
        self.past.iter_mut().chain(&mut self.future)
    }

    pub fn end(&mut self, gesture: Gesture) {
        self.gesture.take_if(|current| *current == gesture);
    }

    pub fn undo(&mut self, current: &Document) -> Option<Document> {
        self.gesture = None;
        self.past.pop_back().inspect(|_| self.future.push(current.clone()))
    }

    pub fn redo(&mut self, current: &Document) -> Option<Document> {
        self.gesture = None;
        self.future.pop().inspect(|_| self.past.push_back(current.clone()))
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
