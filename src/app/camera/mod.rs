//! The view: panning, zooming, Fit and Follow. Input moves a goal, and the view eases towards it.

mod pose;

use bevy::prelude::*;

pub use pose::Pose;

use super::{
    Phase,
    actions::Action,
    animation_step,
    grid::Grid,
    input::{Canvas, Keys},
    scene::Layout,
};
use crate::{
    life::{self, Point},
    simulation::{Event, World},
};

/// The view covers all but 1/e of the way to its goal in this many seconds.
const EASE_SECONDS: f64 = 0.06;
const KEY_ZOOM: f64 = 1.5;
const KEY_PAN_PIXELS_A_SECOND: f32 = 800.0;
const KEY_TAP_PIXELS: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .add_systems(RunFixedMainLoop, (obey_actions, pan_with_keys).in_set(Phase::Act))
        .add_systems(
            Update,
            (fit_new_board, follow_pattern, ease).chain().in_set(Phase::Look).in_set(CameraSystems),
        );
}

/// The systems that move the view.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CameraSystems;

#[derive(Resource, Default)]
pub struct View {
    pose: Pose,
    goal: Pose,
    canvas: Rect,
    /// The region that was fitted, and is fitted again if the canvas changes, until the user moves.
    fitted: Option<life::Rect>,
    pub following: bool,
    /// Once the user has chosen a zoom, Follow leaves it alone.
    zoom_chosen: bool,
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
        self.pose.cell_at((position - self.middle()).as_dvec2())
    }

    /// The position in the window of a cell's top-left corner.
    pub fn position_of(&self, cell: Point) -> Vec2 {
        self.middle() + (self.pose.cells_to(cell) * self.zoom()).as_vec2()
    }

    /// The middle of the canvas, nudged so that cells begin on whole pixels and stay crisp.
    fn middle(&self) -> Vec2 {
        let corner = self.canvas.center()
            + (self.pose.cells_to(self.pose.cell_at(default())) * self.zoom()).as_vec2();
        self.canvas.center() + (corner.round() - corner)
    }

    /// The cells that are at least partly on the canvas.
    pub fn visible(&self) -> life::Rect {
        life::Rect::spanning(self.cell_at(self.canvas.min), self.cell_at(self.canvas.max))
    }

    pub fn jump_to(&mut self, pose: Pose) {
        // A pose from the settings file may be anything.
        self.goal = pose.with_zoom(pose.zoom()).moved(default());
        self.pose = self.goal;
    }

    /// Moves the board with the pointer, at once.
    pub fn drag(&mut self, pixels: Vec2) {
        let cells = -pixels.as_dvec2() / self.zoom();
        (self.pose, self.goal) = (self.pose.moved(cells), self.goal.moved(cells));
        (self.fitted, self.following) = (None, false);
    }

    fn pan(&mut self, pixels: Vec2) {
        self.goal = self.goal.moved(pixels.as_dvec2() / self.goal.zoom());
        (self.fitted, self.following) = (None, false);
    }

    /// Zooms so that the point under `position` stays where it is.
    pub fn zoom_about(&mut self, position: Vec2, factor: f64) {
        let zoomed = self.goal.with_zoom(self.goal.zoom() * factor);
        let arm =
            if self.following { default() } else { (position - self.canvas.center()).as_dvec2() };
        self.goal = zoomed.moved(arm / self.goal.zoom() - arm / zoomed.zoom());
        (self.fitted, self.zoom_chosen) = (None, true);
    }

    fn fitting(&self, region: life::Rect) -> Pose {
        Pose::fitting(region, self.canvas.size().max(Vec2::ONE).as_dvec2())
    }

    fn fit(&mut self, region: life::Rect) {
        (self.goal, self.fitted, self.zoom_chosen) = (self.fitting(region), Some(region), false);
    }
}

/// What Fit shows: the whole board, or on the open plane the pattern with room to grow.
fn everything(world: &World) -> life::Rect {
    const LEAST: life::Rect = life::Rect::new(0, 0, 40, 28);
    Layout::of(world).extent().unwrap_or_else(|| match world.bounds() {
        Some(bounds) => bounds.union(LEAST.translated(LEAST.offset_to_centre(bounds))),
        None => LEAST,
    })
}

fn obey_actions(mut actions: MessageReader<Action>, mut view: ResMut<View>, grid: Res<Grid>) {
    for action in actions.read() {
        let middle = view.canvas.center();
        match action {
            Action::ZoomIn => view.zoom_about(middle, KEY_ZOOM),
            Action::ZoomOut => view.zoom_about(middle, 1.0 / KEY_ZOOM),
            Action::Fit => view.fit(everything(grid.world())),
            Action::Follow => (view.following, view.zoom_chosen) = (!view.following, false),
            _ => {}
        }
    }
}

fn pan_with_keys(mut keys: ResMut<Keys>, mut view: ResMut<View>, time: Res<Time>) {
    let pixels = keys.take_taps() * KEY_TAP_PIXELS
        + keys.panning() * KEY_PAN_PIXELS_A_SECOND * animation_step(&time);
    if pixels != Vec2::ZERO {
        view.pan(pixels);
    }
}

fn fit_new_board(
    mut events: MessageReader<Event>,
    mut view: ResMut<View>,
    grid: Res<Grid>,
    canvas: Res<Canvas>,
) {
    let resized = std::mem::replace(&mut view.canvas, canvas.rect) != canvas.rect;
    let is_new = events.read().filter(|event| matches!(event, Event::NewBoard)).count() > 0;
    let region =
        if is_new { Some(everything(grid.world())) } else { view.fitted.filter(|_| resized) };
    if let Some(region) = region {
        view.fit(region);
        view.pose = view.goal;
    }
}

/// Keeps the pattern in the middle, and zooms out as it outgrows the canvas.
fn follow_pattern(mut view: ResMut<View>, grid: Res<Grid>, mut followed: Local<Option<u64>>) {
    let revision = view.following.then_some(grid.session().revision);
    if std::mem::replace(&mut *followed, revision) == revision || !view.following {
        return;
    }
    let Some(bounds) = grid.world().bounds() else { return };
    let fitted = view.fitting(bounds);
    let closest = if view.zoom_chosen { f64::MAX } else { fitted.zoom() };
    view.goal = fitted.with_zoom(view.goal.zoom().min(closest));
    view.fitted = None;
    // Easing would never catch a spaceship at a thousand generations a frame.
    if grid.is_running() && !view.visible().contains(bounds.centre()) {
        view.pose = view.goal;
    }
}

fn ease(mut view: ResMut<View>, grid: Res<Grid>, time: Res<Time>) {
    // A board cannot be lost: it is never off the canvas, nor much smaller than it.
    if let Some(board) = Layout::of(grid.world()).extent() {
        let least = view.fitting(board).zoom() / 4.0;
        view.goal = view.goal.kept_within(board).with_zoom(view.goal.zoom().max(least));
    }
    let share = 1.0 - (-f64::from(animation_step(&time)) / EASE_SECONDS).exp();
    view.pose = view.pose.towards(view.goal, share);
}
