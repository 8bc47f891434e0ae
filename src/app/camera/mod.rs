//! The view: panning, zooming, Fit and Follow. Input moves a goal, and the view eases towards it.

mod lattice;
mod pose;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bevy::{math::DVec2, prelude::*};
pub use lattice::Lattice;
use lifelab_core::{
    life,
    life::Point,
    model::{Document, Mode, tour::Tour},
};
pub use pose::Pose;

use super::{
    actions::Action,
    board_area::BoardArea,
    layout::Layout,
    phase::{Phase, animation_step},
    requests::NewBoard,
    settings::Calm,
};
use crate::play::{Grid, Playback, Revision, RunId};

/// The view covers all but 1/e of the way to its goal in this many seconds.
const EASE_SECONDS: f64 = 0.06;
/// One press of a zoom key or button multiplies the zoom by this.
const KEY_ZOOM: f64 = 1.5;
/// A board with edges can be zoomed out until it is this many times smaller than Fit makes it.
const MOST_SHRINKING: f64 = 4.0;
/// Fit shows at least this much of the open plane.
const LEAST_FITTED: life::Rect = life::Rect::new(0, 0, 40, 28);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .init_resource::<OtherModes>()
        .init_resource::<BoardArea>()
        .add_observer(obey_action)
        .add_systems(
            Update,
            (fit_area, show_new_board, follow_pattern, ease).chain().in_set(Phase::Aim),
        );
}

#[derive(Resource, Clone, Default)]
pub struct View {
    /// Where the camera is.
    pose: Pose,
    /// Where the camera is gliding to.
    goal: Pose,
    /// The height of the strip under the area, where cells are drawn too.
    strip: f32,
    pub lattice: Lattice,
    /// The board area and its margin, as they were last fitted to.
    area: Rect,
    margin: Vec2,
    /// Whether Fit fills the area even if the cells then get no whole number of pixels.
    fits_tightly: bool,
    /// The region that was fitted, and is fitted again if the area changes, until the user moves.
    fitted: Option<life::Rect>,
    /// Whether Follow is on.
    pub following: bool,
    /// Once the user has chosen a zoom, Follow leaves it alone.
    zoom_chosen: bool,
}

/// The views of the modes that are not on show, kept until the player comes back.
#[derive(Resource, Default)]
struct OtherModes {
    /// The mode and the run that were on show in the last frame.
    shown: Option<(Mode, RunId)>,
    /// Each view is good only for the run that it was left on, and not for a file opened since.
    views: BTreeMap<Mode, (RunId, View)>,
}

impl View {
    pub fn goal(&self) -> Pose {
        self.goal
    }

    pub fn zoom(&self) -> f64 {
        self.pose.zoom()
    }

    pub fn is_moving(&self) -> bool {
        self.pose != self.goal
    }

    /// The cell at a position in the window.
    pub fn cell_at(&self, position: Vec2) -> Point {
        let offset = self.lattice.to_cells((position - self.middle()).as_dvec2());
        let square = self.pose.cell_at(offset);
        let within_square = offset / self.zoom() - self.pose.cells_to(square);
        square + self.lattice.nearest(within_square)
    }

    /// The position in the window of a cell's top-left corner.
    pub fn position_of(&self, cell: Point) -> Vec2 {
        self.middle() + self.pixels_to(cell)
    }

    /// The pixels from the middle of the view to a cell's top-left corner.
    fn pixels_to(&self, cell: Point) -> Vec2 {
        self.lattice.to_screen(self.pose.cells_to(cell) * self.zoom()).as_vec2()
    }

    /// The middle of the area, nudged so that cells begin on whole pixels and stay crisp.
    fn middle(&self) -> Vec2 {
        let corner = self.area.center() + self.pixels_to(self.pose.cell());
        let nudge = corner.round() - corner;
        self.area.center() + nudge
    }

    /// The cells that are at least partly on the area.
    pub fn visible(&self) -> life::Rect {
        self.cells_down_to(self.area.max)
    }

    /// The cells that have to be drawn: those on the area, and those on the strip under it.
    pub fn drawn(&self) -> life::Rect {
        self.cells_down_to(self.area.max + Vec2::Y * self.strip)
    }

    fn cells_down_to(&self, bottom_right: Vec2) -> life::Rect {
        let cells = life::Rect::spanning(self.cell_at(self.area.min), self.cell_at(bottom_right));
        if self.lattice == Lattice::Hexagons { cells.grown(1) } else { cells }
    }

    /// The region that [`NewBoard`] would need to bring this view back, on a screen of any size.
    pub fn framed(&self) -> life::Rect {
        if let Some(fitted) = self.fitted {
            return fitted;
        }
        let half_room = (self.area.size() - self.margin).max(Vec2::ONE) / 2.0;
        let top_left = self.cell_at(self.area.center() - half_room);
        let bottom_right = self.cell_at(self.area.center() + half_room);
        let mut region = life::Rect::spanning(top_left, bottom_right);
        if self.lattice == Lattice::Hexagons {
            // The slant of the rows is taken off here, because fitting adds it again.
            let slant = region.height.min(region.width - 1);
            region.x += slant / 2;
            region.width -= slant;
        }
        region
    }

    pub fn jump_to(&mut self, pose: Pose) {
        // A pose from the settings file may be out of range, and these two calls bring it back.
        self.goal = pose.with_zoom(pose.zoom()).moved(DVec2::ZERO);
        self.pose = self.goal;
    }

    /// Moves the board with the pointer, at once.
    pub fn drag(&mut self, pixels: Vec2) {
        let cells = self.lattice.to_cells(-pixels.as_dvec2()) / self.zoom();
        self.pose = self.pose.moved(cells);
        self.steer_to(self.goal.moved(cells));
    }

    /// Glides by some pixels.
    pub fn pan(&mut self, pixels: Vec2) {
        let cells = self.lattice.to_cells(pixels.as_dvec2()) / self.goal.zoom();
        self.steer_to(self.goal.moved(cells));
    }

    /// Sets a goal that the user has chosen, which ends Fit and Follow.
    fn steer_to(&mut self, goal: Pose) {
        self.goal = goal;
        self.fitted = None;
        self.following = false;
    }

    /// Zooms so that the point under `position` stays where it is. Follow zooms about the middle.
    pub fn zoom_about(&mut self, position: Vec2, factor: f64) {
        let from_middle = if self.following { Vec2::ZERO } else { position - self.area.center() };
        let pixels = self.lattice.to_cells(from_middle.as_dvec2());
        let zoomed = self.goal.with_zoom(self.goal.zoom() * factor);
        let cells_before = pixels / self.goal.zoom();
        let cells_after = pixels / zoomed.zoom();
        self.goal = zoomed.moved(cells_before - cells_after);
        self.fitted = None;
        self.zoom_chosen = true;
    }

    /// Zooms at once, as fingers expect.
    pub fn pinch(&mut self, position: Vec2, factor: f64) {
        self.zoom_about(position, factor);
        self.pose = self.goal;
    }

    /// The pose that shows all of `region`.
    fn fitting(&self, region: life::Rect) -> Pose {
        // In a tiny window the margin gives way, so that the cells keep half of the area.
        let area = self.area.size();
        let room = (area - self.margin).max(area / 2.0).max(Vec2::ONE);
        let pose = Pose::fitting(region, self.lattice.size_of(region), room.as_dvec2());
        if self.fits_tightly { pose } else { pose.with_even_cells() }
    }

    /// Glides to a cell, at the same zoom.
    pub fn centre_on(&mut self, cell: Point) {
        self.close_in_on(cell, self.goal.zoom());
    }

    /// Glides to a cell, and to a zoom of this many pixels a cell.
    pub fn close_in_on(&mut self, cell: Point, zoom: f64) {
        let centred = self.fitting(life::Rect::spanning(cell, cell));
        self.steer_to(centred.with_zoom(zoom));
    }

    /// Glides until all of `region` is in view.
    pub fn fit(&mut self, region: life::Rect) {
        self.goal = self.fitting(region);
        self.fitted = Some(region);
        self.zoom_chosen = false;
    }

    pub fn fit_at_once(&mut self, region: life::Rect) {
        self.fit(region);
        self.pose = self.goal;
    }

    /// Goes back to an `earlier` view, in the area that there is now.
    fn restore(&mut self, earlier: Self) {
        let Self { area, margin, lattice, fits_tightly, .. } = *self;
        *self = Self { area, margin, lattice, fits_tightly, pose: earlier.goal, ..earlier };
        if let Some(region) = self.fitted {
            self.fit_at_once(region);
        }
    }
}

impl OtherModes {
    /// If the mode has just changed, keeps the old mode's `view`, and gives back the new mode's.
    fn exchange(&mut self, view: &View, grid: &Grid) -> Option<View> {
        let mode = grid.mode();
        let run = grid.session().run();
        let (old_mode, old_run) = self.shown.replace((mode, run))?;
        if old_mode == mode {
            return None;
        }
        self.views.insert(old_mode, (old_run, view.clone()));
        let (run_when_left, earlier) = self.views.remove(&mode)?;
        if run_when_left == run { Some(earlier) } else { None }
    }
}

/// The whole board, or on the open plane the pattern with room to grow.
fn everything(document: &Document) -> life::Rect {
    if let Some(boards) = Layout::of(&document.current).extent() {
        return boards;
    }
    // The clock and the long wires of Life in Life reach far beyond its lamps.
    if let Some(display) = document.notes.console.display {
        return display.area();
    }
    let Some(bounds) = document.current.bounds() else { return LEAST_FITTED };
    let room_to_grow = LEAST_FITTED.translated(LEAST_FITTED.offset_to_centre(bounds));
    let mut region = bounds.union(room_to_grow);
    for label in &document.notes.labels {
        region = region.union(life::Rect::spanning(label.at, label.at));
    }
    region
}

/// What a new board shows first, and Fit again: the scene of a challenge or of a tour's stop, or
/// else everything.
fn first_sight(document: &Document) -> life::Rect {
    if document.challenge.is_some()
        && let Some(exercise) = &document.notes.exercise
        && let Some(scene) = exercise.view
    {
        return scene;
    }
    let tour = Tour::read(&document.notes.tour).unwrap_or_default();
    tour.and_then(|tour| tour.stop()?.view).unwrap_or_else(|| everything(document))
}

fn obey_action(action: On<Action>, mut view: ResMut<View>, grid: Res<Grid>) {
    let middle = view.area.center();
    match *action {
        Action::ZoomIn => view.zoom_about(middle, KEY_ZOOM),
        Action::ZoomOut => view.zoom_about(middle, 1.0 / KEY_ZOOM),
        Action::Fit => view.fit(first_sight(grid.document())),
        Action::Follow => {
            view.following = !view.following;
            view.zoom_chosen = false;
        }
        _ => {}
    }
}

/// Keeps a fitted region in view when the board's area, or the shape of its cells, changes.
fn fit_area(mut view: ResMut<View>, grid: Res<Grid>, area: Res<BoardArea>) {
    // A challenge with parts has so wide a scene that rounding would cost a phone a fifth of it.
    view.fits_tightly = grid.document().challenge.as_ref().is_some_and(|it| it.has_parts());
    let lattice = Lattice::of(grid.snapshot());
    if view.area == area.rect && view.margin == area.margin && view.lattice == lattice {
        return;
    }
    view.area = area.rect;
    view.strip = area.strip;
    view.margin = area.margin;
    view.lattice = lattice;
    if let Some(region) = view.fitted {
        view.fit_at_once(region);
    }
}

/// Fits a board that is new, and shows a mode that the player returns to as they left it.
fn show_new_board(
    mut new_boards: MessageReader<NewBoard>,
    mut view: ResMut<View>,
    mut other_modes: ResMut<OtherModes>,
    grid: Res<Grid>,
) {
    let new_board = new_boards.read().last();
    if let Some(earlier) = other_modes.exchange(&view, &grid) {
        view.restore(earlier);
    } else if let Some(NewBoard(region)) = new_board {
        view.fit_at_once(region.unwrap_or_else(|| first_sight(grid.document())));
    }
}

/// Keeps the pattern in the middle, and zooms out as it outgrows the area.
fn follow_pattern(
    mut view: ResMut<View>,
    grid: Res<Grid>,
    playback: Res<Playback>,
    mut followed: Local<Option<Revision>>,
) {
    if !view.following {
        *followed = None;
        return;
    }
    let revision = Some(grid.session().revision());
    if *followed == revision {
        return;
    }
    *followed = revision;

    let Some(bounds) = grid.snapshot().bounds() else { return };
    let fitted = view.fitting(bounds);
    let mut zoom = view.goal.zoom();
    if !view.zoom_chosen {
        zoom = zoom.min(fitted.zoom());
    }
    view.goal = fitted.with_zoom(zoom);
    view.fitted = None;
    // Easing would never catch a spaceship at a thousand generations a frame.
    if playback.is_running() && !view.visible().contains(bounds.centre()) {
        view.pose = view.goal;
    }
}

fn ease(mut view: ResMut<View>, grid: Res<Grid>, time: Res<Time>, calm: Calm) {
    // A board cannot be lost: it is never off the area, nor much smaller than it.
    if let Some(board) = Layout::of(grid.snapshot()).extent() {
        let least_zoom = view.fitting(board).zoom() / MOST_SHRINKING;
        let zoom = view.goal.zoom().max(least_zoom);
        view.goal = view.goal.kept_within(board).with_zoom(zoom);
    }
    let seconds = f64::from(animation_step(&time));
    let share = 1.0 - (-seconds / EASE_SECONDS).exp();
    view.pose = if calm.is_wanted() { view.goal } else { view.pose.towards(view.goal, share) };
}
