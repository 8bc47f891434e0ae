//! Reads what the camera sees out of the grid, at the cost of the viewport, and only when the
//! cells, the view or the colouring have changed.

mod pane;

use bevy::{math::DVec2, prelude::*};
use lifelab_core::{
    life::{Point, Viewport},
    model::Speed,
    paint::{Palette, Rgb, Scheme, Shade, Style},
};
pub use pane::Pane;

use super::{
    camera::{Lattice, View},
    layout::Layout,
    modes::Modes,
    phase::{Phase, animation_step},
    settings::Settings,
};
use crate::{
    play::{Envelope, Grid, Playback},
    shell::Adapter,
};

/// Smaller than this many pixels, a cell's rounded corners no longer show.
const MIN_SPRITE_ZOOM: f64 = 5.0;
/// Above this many generations a second, births and deaths are too quick to animate.
const MAX_ANIMATED_RATE: u32 = 15;
/// Hexagons wider than this many pixels are drawn at this size and enlarged.
const MAX_HEXAGON: usize = 48;
const STEP_SECONDS: f32 = 0.18;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Screen>()
        .init_resource::<Transition>()
        .init_resource::<Adapter>()
        .add_systems(Update, (capture, play_transition).chain().in_set(Phase::Capture));
}

#[derive(Resource, Default)]
pub struct Screen {
    pub panes: Vec<Pane>,
    pub palette: Palette,
    /// Whether each cell is a sprite of its own. Otherwise each pane is one texture.
    pub as_sprites: bool,
    pub lattice: Lattice,
    /// The texels across a cell, if the cells are hexagons. Those are always one texture.
    pub hexagon: Option<usize>,
    /// What the board area covers. Bevy's world has its origin at this viewport's, and one unit to each
    /// of its pixels, so that world coordinates stay small wherever the camera is.
    pub viewport: Viewport,
    source: Option<Source>,
}

/// Everything that a capture depends on.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    revision: u64,
    /// Tells one run from another; an edit or another board begins a new one.
    run: u64,
    generation: u64,
    viewport: Viewport,
    close_up: bool,
    hexagon: Option<usize>,
    style: Style,
    trails: bool,
    envelope: u64,
    preview: bool,
}

impl Screen {
    /// Where the top-left corner of one of the view's cells is in Bevy's world, whose y is up.
    pub fn world_position(&self, cell: Point) -> Vec2 {
        let Point { x, y } = cell - self.viewport.origin;
        let place = self.lattice.to_screen(DVec2::new(x as f64, y as f64));
        Vec2::new(place.x as f32, -place.y as f32) / (self.viewport.scale as f32).exp2()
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
    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.is_playing() { self.elapsed / self.seconds } else { 1.0 }
    }

    pub fn is_playing(&self) -> bool {
        self.elapsed < self.seconds
    }
}

/// How many sprites an adapter draws without dropping frames.
fn sprite_budget(adapter: Adapter) -> usize {
    match adapter {
        // With grid lines and the panel, two cores draw this many at over 30 frames a second.
        Adapter::Software => 1500,
        Adapter::Hardware => 30_000,
    }
}

/// How long the change to a new generation takes on screen; 0 for at once.
fn transition_seconds(playback: &Playback, glides: bool) -> f32 {
    match playback.speed() {
        _ if !playback.is_running() => STEP_SECONDS,
        Speed::Rate(rate @ ..=MAX_ANIMATED_RATE) if glides => 1.0 / rate as f32,
        Speed::Rate(rate @ ..=MAX_ANIMATED_RATE) => STEP_SECONDS.min(0.8 / rate as f32),
        _ => 0.0,
    }
}

fn capture(
    mut screen: ResMut<Screen>,
    mut transition: ResMut<Transition>,
    grid: Res<Grid>,
    playback: Res<Playback>,
    modes: Res<Modes>,
    view: Res<View>,
    (settings, envelope): (Res<Settings>, Res<Envelope>),
    adapter: Res<Adapter>,
) {
    // The coarsest scale at which a pixel of the frame is still no larger than two of the screen.
    let scale = (-view.zoom().log2()).ceil().max(0.0) as u32;
    let snapshot = grid.snapshot();
    let hexagon = (view.lattice == Lattice::Hexagons)
        .then(|| (view.zoom().round() as usize).min(MAX_HEXAGON) & !1);
    let source = Source {
        revision: grid.session().revision(),
        run: grid.session().run(),
        generation: snapshot.generation(),
        viewport: Viewport::covering(view.visible(), scale),
        close_up: view.zoom() >= MIN_SPRITE_ZOOM && hexagon.is_none(),
        hexagon,
        style: settings.style,
        trails: settings.trails,
        envelope: envelope.revision(),
        preview: settings.preview,
    };
    if screen.source == Some(source) {
        return;
    }
    let screen = &mut *screen;
    let previous = screen.source.replace(source).unwrap_or(source);
    let changed = previous.revision != source.revision;
    let advanced = source.run == previous.run && source.generation > previous.generation;
    // Edits show whole at once; only the passing of time is animated.
    let seconds =
        if advanced { transition_seconds(&playback, modes.of(&grid).glides) } else { 0.0 };
    if changed {
        *transition = Transition { elapsed: 0.0, seconds };
    }
    (screen.viewport, screen.palette) = (source.viewport, source.style.palette);
    (screen.lattice, screen.hexagon) = (view.lattice, hexagon);

    let boards: Vec<_> = Layout::of(snapshot).boards().collect();
    screen.panes.resize_with(boards.len(), default);
    for (index, (pane, &(subject, offset))) in screen.panes.iter_mut().zip(&boards).enumerate() {
        let visible = view
            .visible()
            .translated(Point::ZERO - offset)
            .intersection(snapshot.topology().extent());
        let viewport =
            Viewport::covering(visible.unwrap_or(lifelab_core::life::Rect::new(0, 0, 1, 1)), scale);
        pane.offset = offset;
        pane.remember(viewport, changed.then_some(seconds > 0.0 && source.close_up));
        pane.frame.capture(subject, viewport, source.style.colouring);

        if !source.trails || (changed && !advanced) {
            pane.forget_trails();
        }
        // Close up, wanderers draw lines instead.
        if source.trails && !(screen.as_sprites && snapshot.swarm().is_some()) {
            pane.add_trails(advanced);
        }
        if index == 0 {
            pane.add_envelope(envelope.cells());
        }
        pane.marks.clear();
        if scale == 0 && source.preview {
            pane.mark_next_generation(subject);
        }
        if scale == 0 && boards.len() == 2 {
            pane.mark_differences(boards[1 - index].0);
        }
    }

    // Going back to sprites needs some room, or a population near the budget would flicker.
    let budget = sprite_budget(*adapter) * if screen.as_sprites { 10 } else { 9 } / 10;
    let sprites = |pane: &Pane| {
        pane.marks.len() + pane.frame.shades.iter().filter(|&&shade| shade != Shade::EMPTY).count()
    };
    screen.as_sprites =
        source.close_up && screen.panes.iter().map(sprites).sum::<usize>() <= budget;
}

fn play_transition(mut transition: ResMut<Transition>, time: Res<Time>) {
    if transition.is_playing() {
        transition.elapsed += animation_step(&time);
    }
}
