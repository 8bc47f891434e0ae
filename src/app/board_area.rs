//! The part of the window that is the board's.

use bevy::prelude::*;

/// Where the board is, in logical pixels. The interface writes this after each layout. Input asks it
/// and not egui, which does not always claim a pointer that is over a docked panel.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct BoardArea {
    pub rect: Rect,
    /// The height of a strip under `rect` that is kept for tools or a card. Cells show there too.
    pub strip: f32,
    /// The width and height that Fit leaves free, for the tools and the board's label.
    pub margin: Vec2,
    /// Toolbars and the like that float over the board.
    pub covers: Vec<Rect>,
    /// Whether a dialog or a drop-down is open, and takes all input.
    pub blocked: bool,
    /// Whether a text box has the keyboard.
    pub typing: bool,
    pub focus: Focus,
}

/// What Tab has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Nothing,
    /// The arrows and Space work the cell cursor.
    Board,
    /// The arrows, Space and Enter work a control. The other shortcuts go on working.
    Control,
}

/// The board's area before the first layout, and in tests that have no interface.
impl Default for BoardArea {
    fn default() -> Self {
        Self {
            rect: Rect::new(0.0, 0.0, 1280.0, 720.0),
            strip: 0.0,
            margin: Vec2::splat(72.0),
            covers: Vec::new(),
            blocked: false,
            typing: false,
            focus: Focus::Nothing,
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
