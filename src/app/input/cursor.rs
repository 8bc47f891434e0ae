//! The cell cursor, which is the pointer for someone who uses only keys.
//!
//! While the board has the focus, the arrows move the pointer from cell to cell and Space is its
//! button. So every tool and every mode works by keys just as it does with a mouse.

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use lifelab_core::{
    life::{self, Point},
    model::{BoardId, Document},
};

use super::{controls::Controls, keys, pointer::Pointer};
use crate::{
    app::{actions::Action, board_area::Focus, camera::View, layout::Layout},
    play::EditorRequest,
};

/// With Ctrl, an arrow moves this many cells.
const LEAP: i64 = 8;
/// If cells are smaller than this many pixels, the view closes in on the cursor.
const MIN_ZOOM: f64 = 4.0;
/// A view that has closed in shows this many cells to each side of the cursor.
const CLOSE_UP: i64 = 20;

#[derive(Resource, Default)]
pub struct CellCursor {
    cell: Point,
    /// The board that the cursor was last put on.
    board: Option<BoardId>,
    /// The corner from which Shift and the arrows are selecting.
    anchor: Option<Point>,
    is_shown: bool,
}

impl CellCursor {
    /// The cursor's cell, while the board has the focus.
    pub fn cell(&self) -> Option<Point> {
        self.is_shown.then_some(self.cell)
    }

    /// Shows the cursor as the board gains the focus, and hides it as the board loses it.
    pub(super) fn follow_focus(&mut self, pointer: &mut Pointer, controls: &mut Controls) {
        let was_shown = self.is_shown;
        self.is_shown = controls.area.focus == Focus::Board && !controls.area.blocked;
        if !self.is_shown {
            if was_shown {
                pointer.end_cursor(controls);
            }
            return;
        }
        let document = controls.grid.document();
        let is_new_board = self.board != Some(document.id);
        let is_left_behind = !was_shown && !controls.view.visible().contains(self.cell);
        if is_new_board || is_left_behind {
            self.board = Some(document.id);
            self.cell = home(document, &controls.view);
        }
        if is_new_board || !was_shown {
            self.anchor = None;
            pointer.move_cursor(self.cell, controls);
        }
    }

    /// Acts on a key, and says whether it was the cursor's.
    pub(super) fn takes(
        &mut self,
        input: &KeyboardInput,
        held: &keys::Keys,
        pointer: &mut Pointer,
        controls: &mut Controls,
    ) -> bool {
        if !self.is_shown {
            return false;
        }
        let name = keys::name(input);
        if !input.state.is_pressed() {
            if name == "Space" {
                pointer.release(MouseButton::Left, controls);
            }
            return false;
        }
        match (name.as_str(), step_of(&name)) {
            ("Space", _) if held.shift() => controls.commands.trigger(Action::PauseOrStep),
            ("Space", _) if input.repeat => {}
            ("Space", _) => {
                self.move_to(self.cell, pointer, controls);
                pointer.press(MouseButton::Left, false, controls);
            }
            ("Home", _) => {
                self.move_to(home(controls.grid.document(), &controls.view), pointer, controls);
            }
            (_, Some(step)) => return self.arrow(step, held, pointer, controls),
            _ => return false,
        }
        true
    }

    /// Returns false if the arrow should also nudge the selection, as it does without the cursor.
    fn arrow(
        &mut self,
        step: Point,
        held: &keys::Keys,
        pointer: &mut Pointer,
        controls: &mut Controls,
    ) -> bool {
        let cells = if held.ctrl() { LEAP } else { 1 };
        let from = self.cell;
        self.move_to(from + Point::new(step.x * cells, step.y * cells), pointer, controls);

        let is_busy = pointer.is_dragging() || controls.editor.floating().is_some();
        if held.shift() && !is_busy {
            let anchor = *self.anchor.get_or_insert(from);
            controls.send(EditorRequest::Select(Some(life::Rect::spanning(anchor, self.cell))));
            return true;
        }
        self.anchor = None;
        is_busy || held.ctrl() || controls.editor.selection().is_none()
    }

    /// Goes as near to `cell` as the board allows, and brings the view along.
    fn move_to(&mut self, cell: Point, pointer: &mut Pointer, controls: &mut Controls) {
        self.cell = nearest_in(extent_of(controls.grid.document()), cell);
        let square = life::Rect::spanning(self.cell, self.cell);
        if controls.view.zoom() < MIN_ZOOM {
            controls.view.fit_at_once(square.grown(CLOSE_UP));
        } else if !controls.view.visible().grown(-1).contains(self.cell) {
            controls.view.centre_on(self.cell);
        }
        pointer.move_cursor(self.cell, controls);
    }
}

fn step_of(key: &str) -> Option<Point> {
    match key {
        "ArrowLeft" => Some(Point::new(-1, 0)),
        "ArrowRight" => Some(Point::new(1, 0)),
        "ArrowUp" => Some(Point::new(0, -1)),
        "ArrowDown" => Some(Point::new(0, 1)),
        _ => None,
    }
}

/// Where the cursor begins: in the corner of a challenge's frame, or else in the middle of the view.
fn home(document: &Document, view: &View) -> Point {
    let frame = document.challenge.as_ref().map(|challenge| challenge.area.top_left());
    nearest_in(extent_of(document), frame.unwrap_or_else(|| view.visible().centre()))
}

fn extent_of(document: &Document) -> life::Rect {
    Layout::of(&document.current).extent().unwrap_or(life::Rect::PLANE)
}

fn nearest_in(region: life::Rect, cell: Point) -> Point {
    Point::new(
        cell.x.clamp(region.x, region.right() - 1),
        cell.y.clamp(region.y, region.bottom() - 1),
    )
}
