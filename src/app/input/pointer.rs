//! Drawing, selecting, moving and panning with the pointer.

use bevy::{
    ecs::system::SystemParam,
    input::mouse::{MouseScrollUnit, MouseWheel},
    prelude::*,
};

use super::controls::{Controls, Pencil, Tool};
use crate::{
    app::{board_area::BoardArea, camera::View, layout::Layout},
    life::{self, Point},
    model::Snapshot,
    paint::Subject,
    play::{Editor, EditorRequest, Floating, Grid, Notice, Severity},
};

const ZOOM_PER_WHEEL_LINE: f64 = 1.25;
const PIXELS_PER_WHEEL_LINE: f32 = 100.0;
/// Below this many pixels a cell, a stroke would be a line of specks that nobody could find again.
const MIN_DRAWING_ZOOM: f64 = 1.0 / 64.0;

/// Smaller cells than this many pixels cannot be pointed at.
const MIN_POINTING_ZOOM: f64 = 2.0;

/// What the pointer is over, for whoever explains it.
#[derive(SystemParam)]
pub struct Pointing<'w> {
    pointer: Res<'w, Pointer>,
    area: Res<'w, BoardArea>,
    view: Res<'w, View>,
    grid: Res<'w, Grid>,
    editor: Res<'w, Editor>,
}

impl Pointing<'_> {
    /// The board under the pointer, and the cell of it.
    pub fn cell(&self) -> Option<(Subject<'_>, Point)> {
        let can_point = self.editor.floating().is_none() && self.view.zoom() >= MIN_POINTING_ZOOM;
        let target = self.pointer.target(&self.area, &self.view, self.grid.snapshot());
        target.filter(|&(board, cell)| can_point && board.topology().extent().contains(cell))
    }
}

#[derive(Resource, Default)]
pub struct Pointer {
    position: Option<Vec2>,
    drag: Option<(MouseButton, Drag)>,
}

#[derive(Clone, Copy)]
enum Drag {
    Draw {
        from: Point,
    },
    Pan,
    Select {
        from: Point,
    },
    /// `grip` is the cell under the pointer, counted from the selection's corner.
    Move {
        grip: Point,
    },
}

impl Pointer {
    /// The board nearest to the pointer and the cell under it, which may be off that board.
    pub fn target<'a>(
        &self,
        area: &BoardArea,
        view: &View,
        snapshot: &'a Snapshot,
    ) -> Option<(Subject<'a>, Point)> {
        let position =
            self.position.filter(|&position| self.drag.is_some() || area.is_under(position))?;
        Some(Layout::of(snapshot).locate(view.cell_at(position)))
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Where floating cells have their corner while the pointer is on `cell`.
    pub fn corner_of(&self, floating: &Floating, cell: Point) -> Point {
        match self.drag {
            Some((_, Drag::Move { grip })) => cell - grip,
            _ => cell - floating.frame.centre(),
        }
    }

    fn cell_in(&self, controls: &Controls) -> Option<Point> {
        self.target(&controls.area, &controls.view, controls.grid.snapshot()).map(|(_, cell)| cell)
    }

    pub(super) fn press(&mut self, button: MouseButton, shift: bool, controls: &mut Controls) {
        let Some(cell) = self.cell_in(controls).filter(|_| self.drag.is_none()) else { return };
        let drag = match button {
            MouseButton::Left => self.press_left(cell, shift, controls),
            MouseButton::Right | MouseButton::Middle => Some(Drag::Pan),
            _ => None,
        };
        self.drag = drag.map(|drag| (button, drag));
    }

    fn press_left(&self, cell: Point, shift: bool, controls: &mut Controls) -> Option<Drag> {
        if let Some(floating) = controls.editor.floating() {
            // It is put down on release, so that a finger can slide it into place first.
            return Some(Drag::Move { grip: floating.frame.centre() });
        }
        let tool = if shift { Tool::Select } else { *controls.tool };
        match (tool, controls.editor.selection()) {
            (Tool::Pan, _) => Some(Drag::Pan),
            (_, Some(selected)) if selected.contains(cell) && !shift => {
                controls.send(EditorRequest::Lift);
                Some(Drag::Move { grip: cell - selected.top_left() })
            }
            (Tool::Select, _) | (Tool::Draw, Some(_)) => {
                controls.send(EditorRequest::Select(None));
                (tool == Tool::Select).then_some(Drag::Select { from: cell })
            }
            (Tool::Draw, None) if controls.view.zoom() < MIN_DRAWING_ZOOM => {
                controls.send(Notice::new(Severity::Info, "Zoom in to draw"));
                None
            }
            (Tool::Draw, None) => {
                controls.commands.trigger(Pencil::Down(cell));
                Some(Drag::Draw { from: cell })
            }
        }
    }

    pub(super) fn move_to(&mut self, position: Vec2, controls: &mut Controls) {
        let previous = self.position.replace(position).unwrap_or(position);
        let (Some((_, drag)), Some(cell)) = (self.drag, self.cell_in(controls)) else { return };
        match drag {
            Drag::Pan => controls.view.drag(position - previous),
            Drag::Move { .. } => {}
            Drag::Draw { from } => controls.commands.trigger(Pencil::Moved { from, to: cell }),
            Drag::Select { from } => {
                controls.send(EditorRequest::Select(Some(life::Rect::spanning(from, cell))));
            }
        }
    }

    pub(super) fn release(&mut self, button: MouseButton, controls: &mut Controls) {
        if self.drag.is_some_and(|(held, _)| held == button) {
            self.let_go(controls);
        }
    }

    pub(super) fn let_go(&mut self, controls: &mut Controls) {
        match (self.cell_in(controls), self.drag.take()) {
            (_, Some((_, Drag::Draw { .. }))) => controls.send(EditorRequest::EndStroke),
            (Some(cell), Some((_, Drag::Move { grip }))) => {
                controls.send(EditorRequest::Place(cell - grip));
            }
            _ => {}
        }
    }

    /// Ends the drag, and undoes what it drew.
    pub(super) fn take_back(&mut self, controls: &mut Controls) {
        if let Some((_, Drag::Draw { .. })) = self.drag.take() {
            controls.send(EditorRequest::AbandonStroke);
        }
    }

    pub(super) fn leave(&mut self) {
        self.position.take_if(|_| self.drag.is_none());
    }

    pub(super) fn scroll(&self, wheel: &MouseWheel, scale_factor: f32, controls: &mut Controls) {
        // A trackpad counts physical pixels.
        let per_line = if wheel.unit == MouseScrollUnit::Pixel {
            PIXELS_PER_WHEEL_LINE * scale_factor
        } else {
            1.0
        };
        let lines = Vec2::new(wheel.x, wheel.y) / per_line;
        if lines.x.abs() <= lines.y.abs() {
            self.zoom(ZOOM_PER_WHEEL_LINE.powf(lines.y.into()), controls);
        } else if self.cell_in(controls).is_some() {
            controls.view.drag(Vec2::X * lines.x * PIXELS_PER_WHEEL_LINE);
        }
    }

    pub(super) fn zoom(&self, factor: f64, controls: &mut Controls) {
        if let Some(position) = self.position.filter(|&position| controls.area.is_under(position)) {
            controls.view.zoom_about(position, factor);
        }
    }
}
