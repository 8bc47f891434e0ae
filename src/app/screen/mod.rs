//! Reads what the camera sees out of the grid, for `render` to draw.
//!
//! That costs as much as the viewport, however large the board is. It is done only when the cells,
//! the view or the colouring have changed.

mod pane;

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};
use lifelab_core::{
    life::{self, Cells, Point, Viewport},
    model::{Snapshot, Speed},
    paint::{Palette, Rgb, Scheme, Shade, Style},
};
pub use pane::Pane;

use super::{
    camera::{Lattice, View},
    layout::Layout,
    modes::Modes,
    phase::{Phase, animation_step},
    settings::{Calm, Settings},
};
use crate::{
    play::{Envelope, Grid, Playback, Revision, RunId},
    shell::Adapter,
};

/// Smaller than this many pixels, a cell's rounded corners no longer show.
const MIN_SPRITE_ZOOM: f64 = 5.0;
/// Above this many generations a second, births and deaths are too quick to animate.
const MAX_ANIMATED_RATE: u32 = 15;
/// Hexagons wider than this many pixels are drawn at this size and enlarged.
const MAX_HEXAGON: usize = 48;
/// How long births and deaths take on screen…
const STEP_SECONDS: f32 = 0.18;
/// …unless that is more than this share of a generation's time.
const MAX_ANIMATED_SHARE: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Screen>()
        .init_resource::<Transition>()
        .init_resource::<Adapter>()
        .add_systems(Update, (capture, play_transition).chain().in_set(Phase::Capture));
}

#[derive(Resource, Default)]
pub struct Screen {
    /// One for each board in view. A comparison has two.
    pub panes: Vec<Pane>,
    pub palette: Palette,
    /// Whether each cell is a sprite of its own. Otherwise each pane is one texture.
    pub as_sprites: bool,
    pub lattice: Lattice,
    /// The texels across a cell, if the cells are hexagons. Those are always one texture.
    pub hexagon: Option<usize>,
    /// What the board's area covers. Bevy's world has its origin at this viewport's, and one unit to
    /// each of its pixels, so that world coordinates stay small wherever the camera is.
    pub viewport: Viewport,
    /// What the last capture was made from.
    source: Option<Source>,
}

/// Everything that a capture depends on.
#[derive(Clone, PartialEq)]
struct Source {
    revision: Revision,
    run: RunId,
    generation: u64,
    viewport: Viewport,
    /// Whether the cells are large enough to be worth a sprite each.
    is_close_up: bool,
    hexagon: Option<usize>,
    style: Style,
    trails: bool,
    /// Comparing this is quick, since two `Arc`s of the same cells are equal without a look inside.
    envelope: Arc<Cells>,
    preview: bool,
}

/// What has happened to the cells since the last capture.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// Only the view or the looks have changed.
    None,
    /// The same run has gone on to a later generation.
    Advanced,
    /// There has been an edit, or a step back, or this is another board.
    Other,
}

impl Source {
    fn change_since(&self, previous: &Self) -> Change {
        if self.revision == previous.revision {
            Change::None
        } else if self.run == previous.run && self.generation > previous.generation {
            Change::Advanced
        } else {
            Change::Other
        }
    }
}

impl Screen {
    /// Where the top-left corner of one of the view's cells is in Bevy's world, whose y is up.
    pub fn world_position(&self, cell: Point) -> Vec2 {
        let Point { x, y } = cell - self.viewport.origin;
        let place = self.lattice.to_screen(DVec2::new(x as f64, y as f64));
        let cells_a_pixel = (self.viewport.scale as f32).exp2();
        Vec2::new(place.x as f32, -place.y as f32) / cells_a_pixel
    }

    pub fn colour(&self, shade: Shade) -> Rgb {
        self.scheme().colour(self.palette, shade)
    }

    /// Whether there is no cell in sight.
    pub fn is_blank(&self) -> bool {
        let mut shades = self.panes.iter().flat_map(|pane| &pane.frame.shades);
        shades.all(|shade| *shade == Shade::EMPTY || shade.is_trail())
    }

    pub fn scheme(&self) -> &Scheme {
        self.panes.first().map_or(&Scheme::Plain, |pane| &pane.frame.scheme)
    }
}

/// The animation from the previous generation to the one on show.
#[derive(Resource, Default)]
pub struct Transition {
    elapsed: f32,
    seconds: f32,
}

impl Transition {
    /// How far the animation has got, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.is_playing() { self.elapsed / self.seconds } else { 1.0 }
    }

    pub fn is_playing(&self) -> bool {
        self.elapsed < self.seconds
    }
}

fn capture(
    mut screen: ResMut<Screen>,
    mut transition: ResMut<Transition>,
    grid: Res<Grid>,
    playback: Res<Playback>,
    modes: Res<Modes>,
    view: Res<View>,
    settings: Res<Settings>,
    envelope: Res<Envelope>,
    adapter: Res<Adapter>,
    calm: Calm,
) {
    let snapshot = grid.snapshot();
    let hexagon = hexagon_size(&view);
    let source = Source {
        revision: grid.session().revision(),
        run: grid.session().run(),
        generation: snapshot.generation(),
        viewport: Viewport::covering(view.drawn(), scale_for(&view)),
        is_close_up: view.zoom() >= MIN_SPRITE_ZOOM && hexagon.is_none(),
        hexagon,
        style: settings.style,
        trails: settings.trails,
        envelope: envelope.cells().clone(),
        preview: settings.preview,
    };
    let change = match &screen.source {
        Some(previous) if *previous == source => return,
        Some(previous) => source.change_since(previous),
        None => Change::None,
    };

    // Only the passing of time is animated. An edit shows whole at once.
    let mode = modes.of(&grid);
    match change {
        Change::None => {}
        Change::Advanced if !calm.is_wanted() => {
            let seconds = transition_seconds(&playback, mode.glides);
            *transition = Transition { elapsed: 0.0, seconds };
        }
        Change::Advanced | Change::Other => *transition = Transition::default(),
    }
    let is_animated = transition.is_playing() && source.is_close_up;
    let has_own_trails = mode.draws_trails && screen.as_sprites;

    let boards: Vec<_> = Layout::of(snapshot).boards().collect();
    screen.panes.resize_with(boards.len(), default);
    for (index, pane) in screen.panes.iter_mut().enumerate() {
        let (subject, offset) = boards[index];
        match change {
            Change::None => {}
            Change::Advanced if is_animated => pane.begin_animation(),
            Change::Advanced | Change::Other => pane.end_animation(),
        }
        let viewport = viewport_of_board(snapshot, offset, &view);
        pane.offset = offset;
        pane.move_to(viewport);
        pane.frame.capture(subject, viewport, source.style.colouring);

        if !source.trails || change == Change::Other {
            pane.forget_trails();
        }
        if source.trails && !has_own_trails {
            pane.add_trails(change == Change::Advanced);
        }
        if index == 0 {
            pane.add_envelope(&source.envelope);
        }

        pane.marks.clear();
        let shows_single_cells = viewport.scale == 0;
        if shows_single_cells && source.preview {
            pane.mark_next_generation(subject);
        }
        if shows_single_cells && boards.len() == 2 {
            let (other_board, _) = boards[1 - index];
            pane.mark_differences(other_board);
        }
    }

    screen.as_sprites = source.is_close_up && can_afford_sprites(&screen, *adapter);
    screen.viewport = source.viewport;
    screen.palette = source.style.palette;
    screen.lattice = view.lattice;
    screen.hexagon = hexagon;
    screen.source = Some(source);
}

/// A pixel of a pane stands for a square that is two to this power cells wide. It is the finest
/// scale at which that square covers at least one pixel of the window.
fn scale_for(view: &View) -> u32 {
    let cells_a_pixel = 1.0 / view.zoom();
    cells_a_pixel.log2().ceil().max(0.0) as u32
}

/// The texels across a hexagon, if the cells are hexagons. The number is even, because each row is
/// shifted by half a cell.
fn hexagon_size(view: &View) -> Option<usize> {
    let width = (view.zoom().round() as usize).min(MAX_HEXAGON);
    (view.lattice == Lattice::Hexagons).then_some(width - width % 2)
}

/// The part of a board that is in view, in its own coordinates. The board lies at `offset`.
fn viewport_of_board(snapshot: &Snapshot, offset: Point, view: &View) -> Viewport {
    let in_view = view.drawn().translated(Point::ZERO - offset);
    // A viewport cannot be empty, so a board that is out of sight gets one cell.
    let one_cell = life::Rect::new(0, 0, 1, 1);
    let region = in_view.intersection(snapshot.topology().extent()).unwrap_or(one_cell);
    Viewport::covering(region, scale_for(view))
}

/// Whether the graphics adapter can draw a sprite for each cell without dropping frames.
fn can_afford_sprites(screen: &Screen, adapter: Adapter) -> bool {
    let most = match adapter {
        // With grid lines and the panel, two cores draw this many at over 30 frames a second.
        Adapter::Software => 1500,
        Adapter::Hardware => 30_000,
    };
    // Going back to sprites needs a tenth to spare, or a population near the limit would flicker.
    let budget = if screen.as_sprites { most } else { most - most / 10 };
    screen.panes.iter().map(Pane::sprites_needed).sum::<usize>() <= budget
}

/// How long the change to a new generation takes on screen. 0 means at once.
fn transition_seconds(playback: &Playback, glides: bool) -> f32 {
    if !playback.is_running() {
        return STEP_SECONDS;
    }
    let Speed::Rate(rate @ ..=MAX_ANIMATED_RATE) = playback.speed() else { return 0.0 };
    let whole_generation = 1.0 / rate as f32;
    if glides { whole_generation } else { STEP_SECONDS.min(MAX_ANIMATED_SHARE * whole_generation) }
}

fn play_transition(mut transition: ResMut<Transition>, time: Res<Time>) {
    if transition.is_playing() {
        transition.elapsed += animation_step(&time);
    }
}
