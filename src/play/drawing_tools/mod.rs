//! The drawing tools, which turn a drag into cells.
//!
//! To add one, copy `line.rs`, declare the copy with `mod` below, and put its `TOOL` in
//! [`DrawingTool::ALL`]. It is then in the menu that opens when the pencil's button is clicked. It
//! gets the preview, the mirrors, undo, and the limits of the board and of a challenge for free.
//! `app/tools/tests.rs` shows how to test it.

mod filled;
mod freehand;
mod line;
mod rectangle;

use std::fmt;

use lifelab_core::{
    life::{Point, Rect},
    model::Snapshot,
};

/// A tool is never asked to draw across more cells than this.
const MAX_REACH: i64 = 1 << 16;

impl DrawingTool {
    /// Every tool, in the order of the menu. The game starts with the first.
    pub const ALL: &[Self] = &[freehand::TOOL, line::TOOL, rectangle::TOOL, filled::TOOL];
}

#[derive(Clone, Copy)]
pub struct DrawingTool {
    /// A word or two for the menu. No two tools may have the same name.
    pub name: &'static str,
    /// One of the constants in `egui_phosphor::regular`.
    pub icon: &'static str,
    /// How to use the tool, for its tooltip and for the bar under the board.
    pub tip: &'static str,
    pub paints: Paints,
    /// True for an eraser. Any other tool draws the pencil's state, and erases only when the drag
    /// starts on a cell that has that state already.
    pub always_erases: bool,
    /// The cells to paint. It is called when the button goes down, and again whenever the pointer
    /// moves to another cell. The cells may come in any order, twice, or lie off the board.
    pub cells: fn(&Drag) -> Vec<Point>,
}

/// When a tool's cells go on the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paints {
    /// Each call's cells are added to the board at once, as with a pen.
    WhileDragging,
    /// Each call's cells replace those of the call before, in a preview. The last ones go on the
    /// board when the button is let go.
    OnRelease,
}

/// What a tool is told about the drag. When the button goes down, the three cells are the same.
pub struct Drag<'a> {
    /// The cell where the button went down.
    pub start: Point,
    /// The cell that the pointer was on at the previous call. It may be far from `pointer`.
    pub previous: Point,
    /// The cell under the pointer now.
    pub pointer: Point,
    /// The board that is being drawn on. On the open plane it has no edges, so a tool that spreads
    /// over it needs a limit of its own.
    pub board: &'a Snapshot,
}

impl DrawingTool {
    #[cfg(test)]
    pub fn named(name: &str) -> Self {
        *Self::ALL.iter().find(|tool| tool.name == name).expect("a tool has this name")
    }

    /// The tool's cells, or only the pointer's cell if the drag is too long to draw.
    pub(super) fn draw(self, drag: &Drag) -> Vec<Point> {
        let from = match self.paints {
            Paints::WhileDragging => drag.previous,
            Paints::OnRelease => drag.start,
        };
        let reach = Rect::spanning(from, drag.pointer);
        if reach.width.max(reach.height) > MAX_REACH {
            return vec![drag.pointer];
        }
        (self.cells)(drag)
    }
}

impl Default for DrawingTool {
    fn default() -> Self {
        Self::ALL[0]
    }
}

/// Tools are told apart by name, because functions cannot be compared reliably.
impl PartialEq for DrawingTool {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for DrawingTool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
