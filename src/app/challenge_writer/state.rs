//! How far the author has got.

use bevy::prelude::*;
use lifelab_core::model::draft::Draft;

/// The last step, solving, is not here: it is under way whenever the board is a draft.
#[derive(Resource, Default)]
pub(super) struct Writer {
    pub step: Option<Step>,
    /// It exists from when the frame has been chosen.
    pub draft: Option<Draft>,
    /// Whether the draft has been given the words that were typed before a restart.
    pub has_its_words: bool,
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
