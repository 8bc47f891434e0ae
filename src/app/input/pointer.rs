//! Drawing, selecting, moving and panning with the pointer.

use bevy::{
    ecs::system::SystemParam,
    input::mouse::{MouseScrollUnit, MouseWheel},
    prelude::*,
};
use lifelab_core::{life, life::Point, model::Snapshot, paint::Subject};

use super::controls::{Controls, Pencil, Tool};
use crate::{
    app::{board_area::BoardArea, camera::View, layout::Layout},
    play::{Editor, EditorRequest, Grid, PlaybackRequest},
};

const ZOOM_PER_WHEEL_LINE: f64 = 1.25;
const PIXELS_PER_WHEEL_LINE: f32 = 100.0;
/// Below this many pixels a cell nobody can see what they draw, so a drag pans.
pub const MIN_DRAWING_ZOOM: f64 = 1.0;
/// A spaceship that is dragged this many pixels is being aimed.
const AIMING_PIXELS: f32 = 20.0;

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

    /// Where floating cells would be put down: under the pointer, or else in the middle of the view.
    pub fn corner(&self) -> Point {
        let snapshot = self.grid.snapshot();
        let middle = || Layout::of(snapshot).locate(self.view.visible().centre());
        let (_, cell) =
            self.pointer.target(&self.area, &self.view, snapshot).unwrap_or_else(middle);
        let grip = self.editor.floating().map_or(Point::ZERO, |floating| floating.grip);
        match self.pointer.drag {
            Some((_, Drag::Move { grip })) => cell - grip,
            Some((_, Drag::Aim { from, .. })) => from - grip,
            _ => cell - grip,
        }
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
    /// A spaceship stays where the button went down, and turns towards the pointer.
    Aim {
        from: Point,
        pressed_at: Vec2,
        is_aimed: bool,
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
            return Some(match floating.heading {
                Some(_) => Drag::Aim { from: cell, pressed_at: self.position?, is_aimed: false },
                None => Drag::Move { grip: floating.grip },
            });
        }
        let tool = if shift { Tool::Select } else { *controls.tool };
        match (tool, controls.editor.selection()) {
            (Tool::Pan, _) => Some(Drag::Pan),
            (_, Some(selected)) if selected.contains(cell) && !shift => {
                controls.send(EditorRequest::Lift);
                Some(Drag::Move { grip: cell - selected.top_left() })
            }
            (Tool::Select, _) | (_, Some(_)) => {
                controls.send(EditorRequest::Select(None));
                (tool == Tool::Select).then_some(Drag::Select { from: cell })
            }
            (Tool::Stamp, None) => Some(Drag::Pan),
            (Tool::Draw, None) if controls.view.zoom() < MIN_DRAWING_ZOOM => Some(Drag::Pan),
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
            Drag::Aim { from, pressed_at, .. } => {
                let way = position - pressed_at;
                if way.length() >= AIMING_PIXELS {
                    let drag = Drag::Aim { from, pressed_at, is_aimed: true };
                    self.drag = Some((MouseButton::Left, drag));
                    controls.send(EditorRequest::Aim(Point::new(way.x as i64, way.y as i64)));
                }
            }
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
            (_, Some((_, Drag::Aim { from, is_aimed, .. }))) => {
                controls.send(EditorRequest::PlaceGrip(from));
                // A challenge may need more than one before it starts.
                if is_aimed && controls.grid.document().challenge.is_none() {
                    controls.send(PlaybackRequest::Start);
                }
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
