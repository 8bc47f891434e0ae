//! The part of the window that is the board's.

use bevy::prelude::*;

/// In logical pixels. The panel publishes it, because egui's own "is the pointer mine" can be false
/// over a docked panel.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct BoardArea {
    pub rect: Rect,
    /// The width and height that Fit leaves free, for the tools and the board's label.
    pub margin: Vec2,
    /// Toolbars and the like that float over the board.
    pub covers: Vec<Rect>,
    /// A dialog or a drop-down is open, and takes all input.
    pub blocked: bool,
    /// A text box has the keyboard.
    pub typing: bool,
}

impl Default for BoardArea {
    fn default() -> Self {
        Self {
            rect: Rect::new(0.0, 0.0, 1280.0, 720.0),
            margin: Vec2::splat(72.0),
            covers: Vec::new(),
            blocked: false,
            typing: false,
        }
    }
}

impl BoardArea {
    /// Whether the pointer at `position` is on the board.
    pub fn is_under(&self, position: Vec2) -> bool {
        !self.blocked
            && self.rect.contains(position)
            && !self.covers.iter().any(|cover| cover.contains(position))
    }
}
