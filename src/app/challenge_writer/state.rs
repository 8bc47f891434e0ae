//! How far the author has got.

use bevy::prelude::*;
use lifelab_core::model::{BoardId, Document, draft::Draft};

/// The last step, solving, is not here: it is under way whenever the board is a draft.
#[derive(Resource, Default)]
pub(super) struct Writer {
    pub step: Option<Step>,
    /// It exists from when the frame has been chosen.
    pub draft: Option<Draft>,
    /// The challenge that the draft is a change of. A new challenge has none.
    original: Option<BoardId>,
}

impl Writer {
    /// The first step of a new challenge.
    pub fn starting() -> Self {
        Self { step: Some(Step::Given), ..default() }
    }

    /// Opens the form on the challenge that `document` sets. Changes that were made to it before
    /// the form was last closed are still there.
    pub fn change(&mut self, document: &Document) {
        if self.original != Some(document.id) {
            self.draft = Draft::of(document);
            self.original = Some(document.id);
        }
        self.step = Some(Step::Goal);
    }

    pub fn is_new_challenge(&self) -> bool {
        self.original.is_none()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Given,
    Frame,
    /// The form is open.
    Goal,
    /// The author is selecting the squares for the goal with this place in the list.
    Ring(usize),
}
