//! The view: panning, zooming, Fit and Follow. Input moves a goal, and the view eases towards it.

mod lattice;
mod pose;

use bevy::prelude::*;
pub use lattice::Lattice;
use lifelab_core::{life, life::Point, model::Document};
pub use pose::Pose;

use super::{
    actions::Action,
    board_area::BoardArea,
    layout::Layout,
    phase::{Phase, animation_step},
    requests::NewBoard,
};
use crate::play::{Grid, Playback};

/// The view covers all but 1/e of the way to its goal in this many seconds.
const EASE_SECONDS: f64 = 0.06;
const KEY_ZOOM: f64 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .init_resource::<BoardArea>()
        .add_observer(obey_action)
        .add_systems(Update, (fit_new_board, follow_pattern, ease).chain().in_set(Phase::Aim));
}

#[derive(Resource, Default)]
pub struct View {
    pose: Pose,
    goal: Pose,
    pub lattice: Lattice,
    /// The board area and its margin, as they were last fitted to.
    area: Rect,
    margin: Vec2,
    /// The region that was fitted, and is fitted again if the area changes, until the user moves.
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
        let pixels = (position - self.middle()).as_dvec2();
        let cell = self.pose.cell_at(self.lattice.to_cells(pixels));
        cell + self
            .lattice
            .nearest(self.lattice.to_cells(pixels) / self.zoom() - self.pose.cells_to(cell))
    }

    /// The position in the window of a cell's top-left corner.
    pub fn position_of(&self, cell: Point) -> Vec2 {
        self.middle() + self.lattice.to_screen(self.pose.cells_to(cell) * self.zoom()).as_vec2()
    }

    /// The middle of the area, nudged so that cells begin on whole pixels and stay crisp.
    fn middle(&self) -> Vec2 {
        let corner = self.area.center()
            + self
                .lattice
                .to_screen(self.pose.cells_to(self.pose.cell_at(default())) * self.zoom())
                .as_vec2();
        self.area.center() + (corner.round() - corner)
    }

    /// The cells that are at least partly on the area.
    pub fn visible(&self) -> life::Rect {
        let cells = life::Rect::spanning(self.cell_at(self.area.min), self.cell_at(self.area.max));
        if self.lattice == Lattice::Hexagons { cells.grown(1) } else { cells }
    }

    /// The region that [`NewBoard`] would need to bring this view back, on a screen of any size.
    pub fn framed(&self) -> life::Rect {
        let inner = (self.area.size() - self.margin).max(Vec2::ONE) / 2.0;
        let [near, far] = [-inner, inner].map(|corner| self.cell_at(self.area.center() + corner));
        let region = life::Rect::spanning(near, far);
        // Fitting adds the slant of hexagons' rows again.
        let slant =
            if self.lattice == Lattice::Hexagons { region.height.min(region.width - 1) } else { 0 };
        self.fitted.unwrap_or(life::Rect {
            x: region.x + slant / 2,
            width: region.width - slant,
            ..region
        })
    }

    pub fn jump_to(&mut self, pose: Pose) {
        // A pose from the settings file may be anything.
        self.goal = pose.with_zoom(pose.zoom()).moved(default());
        self.pose = self.goal;
    }

    /// Moves the board with the pointer, at once.
    pub fn drag(&mut self, pixels: Vec2) {
        let cells = self.lattice.to_cells(-pixels.as_dvec2()) / self.zoom();
        (self.pose, self.goal) = (self.pose.moved(cells), self.goal.moved(cells));
        (self.fitted, self.following) = (None, false);
    }

    pub fn pan(&mut self, pixels: Vec2) {
        self.goal = self.goal.moved(self.lattice.to_cells(pixels.as_dvec2()) / self.goal.zoom());
        (self.fitted, self.following) = (None, false);
    }

    /// Zooms so that the point under `position` stays where it is.
    pub fn zoom_about(&mut self, position: Vec2, factor: f64) {
        let zoomed = self.goal.with_zoom(self.goal.zoom() * factor);
        let arm = if self.following {
            default()
        } else {
            self.lattice.to_cells((position - self.area.center()).as_dvec2())
        };
        self.goal = zoomed.moved(arm / self.goal.zoom() - arm / zoomed.zoom());
        (self.fitted, self.zoom_chosen) = (None, true);
    }

    /// Zooms at once, as fingers expect.
    pub fn pinch(&mut self, position: Vec2, factor: f64) {
        self.zoom_about(position, factor);
        self.pose = self.goal;
    }

    fn fitting(&self, region: life::Rect) -> Pose {
        Pose::fitting(
            region,
            self.lattice.size_of(region),
            (self.area.size() - self.margin).max(self.area.size() / 2.0).max(Vec2::ONE).as_dvec2(),
        )
    }

    /// Glides to a cell, at the same zoom.
    pub fn centre_on(&mut self, cell: Point) {
        self.goal = self.fitting(life::Rect::spanning(cell, cell)).with_zoom(self.goal.zoom());
        (self.fitted, self.following) = (None, false);
    }

    pub fn fit(&mut self, region: life::Rect) {
        (self.goal, self.fitted, self.zoom_chosen) = (self.fitting(region), Some(region), false);
    }
}

/// What Fit shows: the whole board, or on the open plane the pattern with room to grow.
fn everything(document: &Document) -> life::Rect {
    const LEAST: life::Rect = life::Rect::new(0, 0, 40, 28);
    Layout::of(&document.current).extent().unwrap_or_else(|| {
        let Some(bounds) = document.current.bounds() else { return LEAST };
        let labels =
            document.notes.labels.iter().map(|label| life::Rect::spanning(label.at, label.at));
        labels
            .chain([LEAST.translated(LEAST.offset_to_centre(bounds))])
            .fold(bounds, life::Rect::union)
    })
}

fn obey_action(action: On<Action>, mut view: ResMut<View>, grid: Res<Grid>) {
    let middle = view.area.center();
    match *action {
        Action::ZoomIn => view.zoom_about(middle, KEY_ZOOM),
        Action::ZoomOut => view.zoom_about(middle, 1.0 / KEY_ZOOM),
        Action::Fit => view.fit(everything(grid.document())),
        Action::Follow => (view.following, view.zoom_chosen) = (!view.following, false),
        _ => {}
    }
}

fn fit_new_board(
    mut new_boards: MessageReader<NewBoard>,
    mut view: ResMut<View>,
    grid: Res<Grid>,
    area: Res<BoardArea>,
) {
    let lattice = Lattice::of(grid.snapshot());
    let is_resized = (view.area, view.margin, view.lattice) != (area.rect, area.margin, lattice);
    (view.area, view.margin, view.lattice) = (area.rect, area.margin, lattice);
    let region = match new_boards.read().last() {
        Some(NewBoard(region)) => {
            let document = grid.document();
            let scene = document.challenge.as_ref().and(document.notes.exercise);
            region.or(scene.and_then(|it| it.view)).or_else(|| Some(everything(document)))
        }
        None => view.fitted.filter(|_| is_resized),
    };
    if let Some(region) = region {
        view.fit(region);
        view.pose = view.goal;
    }
}

/// Keeps the pattern in the middle, and zooms out as it outgrows the area.
fn follow_pattern(
    mut view: ResMut<View>,
    grid: Res<Grid>,
    playback: Res<Playback>,
    mut followed: Local<Option<crate::play::Revision>>,
) {
    let revision = view.following.then_some(grid.session().revision());
    if std::mem::replace(&mut *followed, revision) == revision || !view.following {
        return;
    }
    let Some(bounds) = grid.snapshot().bounds() else { return };
    let fitted = view.fitting(bounds);
    let closest = if view.zoom_chosen { f64::MAX } else { fitted.zoom() };
    view.goal = fitted.with_zoom(view.goal.zoom().min(closest));
    view.fitted = None;
    // Easing would never catch a spaceship at a thousand generations a frame.
    if playback.is_running() && !view.visible().contains(bounds.centre()) {
        view.pose = view.goal;
    }
}

fn ease(mut view: ResMut<View>, grid: Res<Grid>, time: Res<Time>) {
    // A board cannot be lost: it is never off the area, nor much smaller than it.
    if let Some(board) = Layout::of(grid.snapshot()).extent() {
        let least = view.fitting(board).zoom() / 4.0;
        view.goal = view.goal.kept_within(board).with_zoom(view.goal.zoom().max(least));
    }
    let share = 1.0 - (-f64::from(animation_step(&time)) / EASE_SECONDS).exp();
    view.pose = view.pose.towards(view.goal, share);
}
