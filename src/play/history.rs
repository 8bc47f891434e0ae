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
    /// The gesture that made the last step, while it may still go on.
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

        let surplus = self.past.len() - self.affordable_steps().max(1);
        self.past.drain(..surplus);
    }

    /// How many of the latest steps fit within the limits.
    fn affordable_steps(&self) -> usize {
        // Documents share snapshots, and each snapshot takes its memory only once.
        let mut counted = FxHashSet::default();
        let mut bytes = 0;
        for (steps, document) in self.past.iter().rev().enumerate() {
            for snapshot in document.snapshots() {
                let is_new = counted.insert(Arc::as_ptr(snapshot));
                if is_new {
                    bytes += snapshot.bytes();
                }
            }
            if steps == MAX_STEPS || bytes > MAX_BYTES {
                return steps;
            }
        }
        self.past.len()
    }

    /// Every earlier and later version.
    pub(super) fn documents(&mut self) -> impl Iterator<Item = &mut Document> {
        self.past.iter_mut().chain(&mut self.future)
    }

    /// Makes the next change of this kind an undo step of its own.
    pub fn end(&mut self, gesture: Gesture) {
        self.gesture.take_if(|current| *current == gesture);
    }

    pub fn undo(&mut self, current: &Document) -> Option<Document> {
        self.gesture = None;
        let earlier = self.past.pop_back()?;
        self.future.push(current.clone());
        Some(earlier)
    }

    pub fn redo(&mut self, current: &Document) -> Option<Document> {
        self.gesture = None;
        let later = self.future.pop()?;
        self.past.push_back(current.clone());
        Some(later)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
