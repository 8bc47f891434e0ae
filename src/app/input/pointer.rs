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
    play::{Editor, EditorRequest, Grid, Notice, PlaybackRequest, Severity},
};

const ZOOM_PER_WHEEL_LINE: f64 = 1.25;
/// A trackpad scrolls by pixels, and this many count as one line of a wheel.
const PIXELS_PER_WHEEL_LINE: f32 = 100.0;
/// Below this many pixels a cell nobody can see what they draw, so a drag pans.
pub const MIN_DRAWING_ZOOM: f64 = 1.0;
/// A spaceship that is dragged this many pixels is being aimed.
const AIMING_PIXELS: f32 = 20.0;
/// A press within this many pixels of a challenge's part takes hold of it.
const REACH_PIXELS: f64 = 20.0;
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
        if self.editor.floating().is_some() || self.view.zoom() < MIN_POINTING_ZOOM {
            return None;
        }
        let (board, cell) = self.target()?;
        board.topology().extent().contains(cell).then_some((board, cell))
    }

    /// Where the corner of floating cells would be put down. They hang from the pointer, or lie in
    /// the middle of the view if the pointer is not on the board.
    pub fn corner(&self) -> Point {
        let middle = || Layout::of(self.grid.snapshot()).locate(self.view.visible().centre());
        let (_, cell) = self.target().unwrap_or_else(middle);
        let grip = self.editor.floating().map_or(Point::ZERO, |floating| floating.grip);
        match self.pointer.drag {
            Some(Drag::Move { grip }) => cell - grip,
            Some(Drag::Aim { from, .. }) => from - grip,
            _ => cell - grip,
        }
    }

    fn target(&self) -> Option<(Subject<'_>, Point)> {
        self.pointer.target(&self.area, &self.view, self.grid.snapshot())
    }
}

/// The mouse, or the one finger that stands for it.
#[derive(Resource, Default)]
pub struct Pointer {
    /// Its place in the window, or `None` if it has left.
    position: Option<Vec2>,
    /// The cell that the cell cursor has put it on, until the mouse next moves.
    cursor: Option<Point>,
    drag: Option<Drag>,
    /// The button that began the last drag. No other can end it.
    button: Option<MouseButton>,
}

/// What the pointer is doing while a button is down. `from` is the cell where it went down.
#[derive(Clone, Copy)]
enum Drag {
    Draw {
        from: Point,
    },
    Pan,
    Select {
        from: Point,
    },
    /// `grip` is the cell under the pointer, counted from the corner of the cells being moved.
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
        if let Some(cell) = self.cursor {
            return Some(Layout::of(snapshot).locate(cell));
        }
        let position = self.position?;
        // A drag goes on over the panel, but nothing else does.
        if !self.is_dragging() && !area.is_under(position) {
            return None;
        }
        Some(Layout::of(snapshot).locate(view.cell_at(position)))
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    fn cell_in(&self, controls: &Controls) -> Option<Point> {
        let (_, cell) = self.target(&controls.area, &controls.view, controls.grid.snapshot())?;
        Some(cell)
    }

    pub(super) fn press(&mut self, button: MouseButton, shift: bool, controls: &mut Controls) {
        if self.is_dragging() {
            return;
        }
        let Some(cell) = self.cell_in(controls) else { return };
        self.button = Some(button);
        self.drag = match button {
            MouseButton::Left => self.press_left(cell, shift, controls),
            MouseButton::Right | MouseButton::Middle => Some(Drag::Pan),
            _ => None,
        };
    }

    /// Does what the left button does as it goes down on `cell`, and gives the drag that begins.
    fn press_left(&self, cell: Point, shift: bool, controls: &mut Controls) -> Option<Drag> {
        // Floating cells are put down on release, so that a finger can slide them into place first.
        if let Some(floating) = controls.editor.floating() {
            return Some(match floating.heading {
                Some(_) => Drag::Aim { from: cell, pressed_at: self.position?, is_aimed: false },
                None => Drag::Move { grip: floating.grip },
            });
        }
        if controls.grid.document().challenge.as_ref().is_some_and(|it| it.has_parts()) {
            return Some(take_piece(cell, controls));
        }
        let tool = if shift { Tool::Select } else { *controls.tool };
        match (tool, controls.editor.selection()) {
            (Tool::Pan, _) => Some(Drag::Pan),
            (_, Some(selected)) if selected.contains(cell) && !shift => {
                controls.send(EditorRequest::Lift);
                Some(Drag::Move { grip: cell - selected.top_left() })
            }
            (Tool::Select, _) => {
                controls.send(EditorRequest::Select(None));
                Some(Drag::Select { from: cell })
            }
            // A click beside the selection ends it, and does nothing else.
            (_, Some(_)) => {
                controls.send(EditorRequest::Select(None));
                None
            }
            (Tool::Stamp, None) => Some(Drag::Pan),
            (Tool::Draw, None) if controls.view.zoom() < MIN_DRAWING_ZOOM => Some(Drag::Pan),
            (Tool::Draw, None) => {
                controls.commands.trigger(Pencil::Down(cell));
                Some(Drag::Draw { from: cell })
            }
        }
    }

    /// Points at a cell for the cell cursor, which can also reach those that a toolbar covers.
    pub(super) fn move_cursor(&mut self, cell: Point, controls: &mut Controls) {
        self.cursor = Some(cell);
        let position = match self.drag {
            // One step of the cursor aims a spaceship, however small the cells are.
            Some(Drag::Aim { from, pressed_at, .. }) => {
                let way = cell - from;
                pressed_at + Vec2::new(way.x as f32, way.y as f32) * (AIMING_PIXELS + 1.0)
            }
            _ => controls.view.position_of(cell),
        };
        self.drag_to(position, controls);
    }

    pub(super) fn end_cursor(&mut self, controls: &mut Controls) {
        if self.cursor.is_some() {
            self.let_go(controls);
            self.cursor = None;
            self.position = None;
        }
    }

    pub(super) fn move_to(&mut self, position: Vec2, controls: &mut Controls) {
        // A knock on the mouse must not bend a line that is being drawn by keys.
        if self.cursor.is_some() && self.is_dragging() {
            return;
        }
        self.cursor = None;
        self.drag_to(position, controls);
    }

    fn drag_to(&mut self, position: Vec2, controls: &mut Controls) {
        let previous = self.position.unwrap_or(position);
        self.position = Some(position);
        let Some(drag) = self.drag else { return };
        let Some(cell) = self.cell_in(controls) else { return };
        match drag {
            Drag::Pan => controls.view.drag(position - previous),
            // The overlay draws the cells wherever the pointer is.
            Drag::Move { .. } => {}
            Drag::Aim { from, pressed_at, .. } => {
                let way = position - pressed_at;
                if way.length() >= AIMING_PIXELS {
                    self.drag = Some(Drag::Aim { from, pressed_at, is_aimed: true });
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
        if self.button == Some(button) {
            self.let_go(controls);
        }
    }

    /// Ends the drag, whichever button began it.
    pub(super) fn let_go(&mut self, controls: &mut Controls) {
        match self.drag {
            Some(Drag::Draw { .. }) => controls.send(EditorRequest::EndStroke),
            Some(Drag::Move { grip }) => {
                if let Some(cell) = self.cell_in(controls) {
                    controls.send(EditorRequest::Place(cell - grip));
                }
            }
            Some(Drag::Aim { from, is_aimed, .. }) => {
                controls.send(EditorRequest::PlaceGrip(from));
                // An aimed spaceship is fired at once. But a challenge may need several first.
                if is_aimed && controls.grid.document().challenge.is_none() {
                    controls.send(PlaybackRequest::Start);
                }
            }
            Some(Drag::Pan | Drag::Select { .. }) | None => {}
        }
        self.drag = None;
    }

    /// Ends the drag, and undoes what it drew.
    pub(super) fn take_back(&mut self, controls: &mut Controls) {
        if let Some(Drag::Draw { .. }) = self.drag {
            controls.send(EditorRequest::AbandonStroke);
        }
        self.drag = None;
    }

    /// The pointer points at nothing any more, unless it is in the middle of a drag.
    pub(super) fn leave(&mut self) {
        if !self.is_dragging() {
            self.position = None;
        }
    }

    /// Scrolling up and down zooms, and scrolling sideways pans.
    pub(super) fn scroll(&self, wheel: &MouseWheel, scale_factor: f32, controls: &mut Controls) {
        let per_line = match wheel.unit {
            MouseScrollUnit::Line => 1.0,
            // A trackpad counts physical pixels, of which a sharper screen has more.
            MouseScrollUnit::Pixel => PIXELS_PER_WHEEL_LINE * scale_factor,
        };
        let lines = Vec2::new(wheel.x, wheel.y) / per_line;
        if lines.x.abs() <= lines.y.abs() {
            self.zoom(ZOOM_PER_WHEEL_LINE.powf(lines.y.into()), controls);
        } else if self.cell_in(controls).is_some() {
            controls.view.drag(Vec2::X * lines.x * PIXELS_PER_WHEEL_LINE);
        }
    }

    pub(super) fn zoom(&self, factor: f64, controls: &mut Controls) {
        if let Some(position) = self.position
            && controls.area.is_under(position)
        {
            controls.view.zoom_about(position, factor);
        }
    }
}

/// In a challenge with parts, takes hold of the part nearest to `cell`. Away from them a drag pans.
fn take_piece(cell: Point, controls: &mut Controls) -> Drag {
    let document = controls.grid.document();
    let Some(challenge) = &document.challenge else { return Drag::Pan };
    let pieces = challenge.pieces(&challenge.drawn(&document.start));

    if pieces.is_empty() && challenge.area.contains(cell) {
        let words = "Here you build with whole parts. Add one from the tray, and then drag it";
        controls.send(Notice::new(Severity::Info, words));
        return Drag::Pan;
    }

    let reach = (REACH_PIXELS / controls.view.zoom()) as i64;
    let distance = |place: &life::Rect| {
        let across = (place.x - cell.x).max(cell.x + 1 - place.right());
        let down = (place.y - cell.y).max(cell.y + 1 - place.bottom());
        across.max(down)
    };
    let nearest = pieces.iter().map(|piece| piece.bounds()).min_by_key(distance);
    let Some(place) = nearest.filter(|place| distance(place) <= reach) else { return Drag::Pan };

    controls.send(EditorRequest::Select(Some(place)));
    controls.send(EditorRequest::Lift);
    Drag::Move { grip: cell - place.top_left() }
}
