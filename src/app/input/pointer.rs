//! Drawing, selecting, moving and panning with the pointer.

use bevy::{
    input::mouse::{MouseScrollUnit, MouseWheel},
    prelude::*,
};

use super::{Canvas, Controls, Keys};
use crate::{
    app::{camera::View, scene::Layout},
    life::{self, Point},
    paint::Subject,
    simulation::{Command, Floating, Notice, Severity, World},
};

const ZOOM_PER_WHEEL_LINE: f64 = 1.25;
const PIXELS_PER_WHEEL_LINE: f32 = 100.0;
/// Below this many pixels a cell, a stroke would be a line of specks that nobody could find again.
const MIN_DRAWING_ZOOM: f64 = 1.0 / 64.0;

/// What a left drag does.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
}

#[derive(Resource, Default)]
pub struct Pointer {
    position: Option<Vec2>,
    drag: Option<(MouseButton, Drag)>,
}

#[derive(Clone, Copy)]
enum Drag {
    Draw,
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
        canvas: &Canvas,
        view: &View,
        world: &'a World,
    ) -> Option<(Subject<'a>, Point)> {
        let position =
            self.position.filter(|&position| self.drag.is_some() || canvas.is_under(position))?;
        Some(Layout::of(world).locate(view.cell_at(position)))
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
        self.target(&controls.canvas, &controls.view, controls.grid.world()).map(|(_, cell)| cell)
    }

    pub(super) fn press(&mut self, button: MouseButton, keys: &Keys, controls: &mut Controls) {
        let Some(cell) = self.cell_in(controls).filter(|_| self.drag.is_none()) else { return };
        let (drag, command) =
            match (button, controls.grid.floating(), controls.grid.session().selection) {
                (MouseButton::Right | MouseButton::Middle, ..) => (Some(Drag::Pan), None),
                (MouseButton::Left, Some(floating), _) => {
                    (None, Some(Command::Place(self.corner_of(floating, cell))))
                }
                (MouseButton::Left, None, selection) => match (*controls.tool, selection) {
                    _ if keys.shift() => {
                        (Some(Drag::Select { from: cell }), Some(Command::Select(None)))
                    }
                    (Tool::Pan, _) => (Some(Drag::Pan), None),
                    (_, Some(selected)) if selected.contains(cell) => {
                        (Some(Drag::Move { grip: cell - selected.top_left() }), Some(Command::Lift))
                    }
                    (Tool::Select, _) => {
                        (Some(Drag::Select { from: cell }), Some(Command::Select(None)))
                    }
                    (Tool::Draw, Some(_)) => (None, Some(Command::Select(None))),
                    (Tool::Draw, None) if controls.view.zoom() < MIN_DRAWING_ZOOM => (
                        None,
                        Some(Command::Notify(Some(Notice::new(Severity::Info, "Zoom in to draw")))),
                    ),
                    (Tool::Draw, None) => (Some(Drag::Draw), Some(Command::BeginStroke(cell))),
                },
                _ => return,
            };
        self.drag = drag.map(|drag| (button, drag));
        controls.commands.write_batch(command);
    }

    pub(super) fn move_to(&mut self, position: Vec2, controls: &mut Controls) {
        let previous = self.position.replace(position).unwrap_or(position);
        let (Some((_, drag)), Some(cell)) = (self.drag, self.cell_in(controls)) else { return };
        let command = match drag {
            Drag::Pan => return controls.view.drag(position - previous),
            Drag::Move { .. } => return,
            Drag::Draw => Command::ExtendStroke(cell),
            Drag::Select { from } => Command::Select(Some(life::Rect::spanning(from, cell))),
        };
        controls.commands.write(command);
    }

    pub(super) fn release(&mut self, button: MouseButton, controls: &mut Controls) {
        if self.drag.is_some_and(|(held, _)| held == button) {
            self.let_go(controls);
        }
    }

    pub(super) fn let_go(&mut self, controls: &mut Controls) {
        let cell = self.cell_in(controls);
        controls.commands.write_batch(match self.drag.take() {
            Some((_, Drag::Draw)) => Some(Command::EndStroke),
            Some((_, Drag::Move { grip })) => cell.map(|cell| Command::Place(cell - grip)),
            _ => None,
        });
    }

    pub(super) fn leave(&mut self) {
        self.position.take_if(|_| self.drag.is_none());
    }

    pub(super) fn scroll(&self, wheel: &MouseWheel, controls: &mut Controls) {
        let per_line =
            if wheel.unit == MouseScrollUnit::Pixel { PIXELS_PER_WHEEL_LINE } else { 1.0 };
        let lines = Vec2::new(wheel.x, wheel.y) / per_line;
        if lines.x.abs() <= lines.y.abs() {
            self.zoom(ZOOM_PER_WHEEL_LINE.powf(lines.y.into()), controls);
        } else if self.cell_in(controls).is_some() {
            controls.view.drag(Vec2::X * lines.x * PIXELS_PER_WHEEL_LINE);
        }
    }

    pub(super) fn zoom(&self, factor: f64, controls: &mut Controls) {
        if let Some(position) = self.position.filter(|&position| controls.canvas.is_under(position))
        {
            controls.view.zoom_about(position, factor);
        }
    }
}
