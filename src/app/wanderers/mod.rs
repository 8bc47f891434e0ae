//! Wandering cells, as a Bevy plugin, and the pattern for a new mode. Take [`WanderersPlugin`] out
//! of `GamePlugins`, and the game runs without it.
//!
//! The rules of the walk are plain Rust, in `lab::wanderers`, because the command line uses them
//! too. The functions in this table are Bevy *systems*: nobody calls them by name. The plugin says
//! when each one runs, and Bevy reads its parameters to see what to hand it. `Res<Grid>` asks to
//! read the `Grid` resource, and `ResMut<Grid>` to change it. In the order of a frame:
//!
//! | System                             | Runs                         | To                          |
//! |------------------------------------|------------------------------|-----------------------------|
//! | [`place_and_aim`]                  | on each `Pencil` event       | turn a drag into requests   |
//! | [`walk`]                           | on each fixed tick of a run  | move the wanderers          |
//! | [`show_arrows`]                    | once a frame                 | give each wanderer a sprite |
//! | [`show_status`], [`show_controls`] | when egui gets to their slot | fill a part of the panel    |
//! | the two in [`intents`]             | likewise                     | show and explain a step     |
//!
//! An *event* runs the systems that observe it at once, and they take it as `On<Pencil>`. A
//! *message*, such as a `Request`, waits in a queue until a system comes to read it.
//!
//! Names from `bevy::prelude` are Bevy's, and `Ui` and `Slider` are egui's. Those from `super` and
//! `crate` are Lifelab's own, as are `add_mode` and `add_mode_ui`.

mod intents;

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Slider, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    lab::wanderers::{Direction, Wanderer},
    life::{Contest, Edges, Random, number::counted},
    model::{Edit, Mode, Snapshot},
    paint::{Colouring, Shade},
};

use super::{
    board::soup,
    input::Pencil,
    modes::{AddMode, ModeInfo, Playing},
    phase::Phase,
    render,
    render::{Placed, Shapes, SpritePool},
    screen::{Screen, Transition},
    settings::Settings,
    ui::{AddUi, Panel, Slot, status, theme, widgets},
};
use crate::play::{EditorRequest, Grid, Moment, Playback, Request};

/// A generous guess at the time that one wanderer's step takes.
const STEP_COST: Duration = Duration::from_nanos(200);

pub struct WanderersPlugin;

impl Plugin for WanderersPlugin {
    fn build(&self, app: &mut App) {
        // A run condition, for the systems that belong to this `State`. Each needs its own copy.
        let playing = || in_state(Playing(Mode::Wander));
        // `in_set` gives a system its place in the frame, and `OnExit` runs as the state is left.
        app.add_mode(INFO)
            .add_observer(place_and_aim.run_if(playing()))
            .add_systems(FixedUpdate, walk.in_set(Phase::Advance).run_if(playing()))
            .add_systems(Update, show_arrows.in_set(Phase::Draw).run_if(playing()))
            .add_systems(OnExit(Playing(Mode::Wander)), render::despawn_all::<Arrow>)
            .add_mode_ui(Mode::Wander, Slot::Status, show_status)
            .add_mode_ui(Mode::Wander, Slot::Play, show_controls)
            .add_mode_ui(Mode::Wander, Slot::Play, soup::show)
            .add_mode_ui(Mode::Wander, Slot::OnCells, intents::draw)
            .add_mode_ui(Mode::Wander, Slot::Hint, intents::explain_cell);
    }
}

const INFO: ModeInfo = ModeInfo {
    mode: Mode::Wander,
    icon: icon::NAVIGATION_ARROW,
    tip: "Cells that walk about",
    hint: "Click to add a wanderer, drag to aim it",
    colourings: &[
        // The usual colouring of other cells is their age, and of these their heading.
        (Colouring::Age, "Heading", "The way that a wanderer faces"),
        (Colouring::Straight, "Age", "The number of steps since a wanderer last turned"),
        (Colouring::Plain, "Plain", "One colour"),
    ],
    edges: &[Edges::Dead, Edges::Wrap],
    saves: Moment::Current,
    glides: true,
};

const CONTESTS: [(Contest, &str, &str); 4] = [
    (Contest::Lot, "By lot", "Of those that want one square, one is drawn at random"),
    (Contest::First, "First", "The first in reading order gets it, as in a loop over an array"),
    (Contest::Wait, "All wait", "Nobody gets it, and they all turn"),
    (Contest::Merge, "Merge", "All move, and those on one square become one"),
];

// Input

/// A click places a wanderer that faces a random way, and a drag turns it towards the pointer.
///
/// `input` triggers the event, and ends the stroke when the button goes up. This only asks for the
/// change. The editor makes it, so that it can be undone, and erases instead if the square is taken.
fn place_and_aim(pencil: On<Pencil>, grid: Res<Grid>, mut requests: MessageWriter<Request>) {
    let Some(swarm) = grid.snapshot().swarm() else { return };
    let request = match *pencil {
        Pencil::Down(cell) => {
            // Seeded by the board and the cell, so that the same clicks give the same run.
            let mut random = Random::new(swarm.state.random ^ (cell.y << 32 ^ cell.x) as u64);
            EditorRequest::BeginStroke(cell, Direction::random(&mut random).state())
        }
        Pencil::Moved { from, to } => {
            let way = to - from;
            EditorRequest::RestateStroke(to, Direction::nearest(way.x as f64, way.y as f64).state())
        }
    };
    requests.write(request.into());
}

// The run

/// Bevy runs `FixedUpdate` at the rate that `phase` sets, however many frames are drawn, and there
/// `time.delta()` is always one such tick. So the speed does not depend on the frame rate.
/// `Phase::Advance` skips the ticks while the game is paused, and any that a frame has no time for.
fn walk(time: Res<Time>, mut playback: ResMut<Playback>, mut grid: ResMut<Grid>) {
    // Playback turns time into steps. A crowd too large for a frame goes to a job instead, and
    // leaves none to take here.
    let cost = STEP_COST * grid.snapshot().population() as u32;
    let steps = playback.generations_due(time.delta(), cost, grid.session());
    if steps == 0 {
        return;
    }
    grid.session_mut().advance(|snapshot| {
        if let Snapshot::Wanderers(swarm) = snapshot {
            for _ in 0..steps {
                swarm.step();
            }
        }
        // The graph would take births and deaths here, which wanderers do not count.
        None
    });
}

// Sprites

/// Marks this mode's sprites, so that a query finds them and no others.
#[derive(Component, Default)]
pub(super) struct Arrow;

/// The grid is the truth, and the sprites only show it: the pool moves the ones it has into place,
/// and spawns or hides the difference.
fn show_arrows(
    mut pool: SpritePool<Arrow>,
    grid: Res<Grid>,
    screen: Res<Screen>,
    transition: Res<Transition>,
    shapes: Res<Shapes>,
    settings: Res<Settings>,
) {
    // Far out, or with too many to draw, the whole board is one texture and needs no arrows.
    let swarm = grid.snapshot().swarm().filter(|_| screen.as_sprites);
    // One just off the screen may still be gliding out of it.
    let in_sight = screen.viewport.region().grown(1);
    let wanderers = swarm.into_iter().flat_map(|swarm| swarm.within(in_sight));
    pool.show(wanderers.map(|wanderer| Placed {
        image: &shapes.arrow,
        colour: render::colour(
            screen.colour(Shade::of_wanderer(wanderer, settings.style.colouring)),
        ),
        transform: glide(wanderer, screen.world_position(wanderer.at), transition.progress()),
    }));
}

/// Where a wanderer is at `progress`, from 0 to 1, through its step to the square at `corner`.
/// Across a wrapping edge it slides in from outside the board.
fn glide(wanderer: &Wanderer, corner: Vec2, progress: f32) -> Transform {
    // Rows count downwards, and Bevy's y counts upwards.
    let middle = corner + Vec2::new(0.5, -0.5);
    let step = wanderer.last_move().map(Direction::step).unwrap_or_default();
    let still_to_go = Vec2::new(step.x as f32, -step.y as f32) * (1.0 - progress);

    // It turns late, so that it faces its way for most of the step.
    let facing = |way: Direction| Quat::from_rotation_z(-way.bearing());
    let came_facing = facing(wanderer.last_move().unwrap_or(wanderer.direction));
    let rotation = came_facing.slerp(facing(wanderer.direction), progress.powi(3));

    Transform::from_translation((middle - still_to_go).extend(1.0)).with_rotation(rotation)
}

// The panel. `InMut` is an argument from whoever runs the system: here, the place to draw in.
// `Panel` is several parameters in one: the grid to read, and a way to send requests.

fn show_status(InMut(ui): InMut<Ui>, panel: Panel) {
    let Some(swarm) = panel.grid.snapshot().swarm() else { return };
    let conflicts = counted(swarm.state.conflicts, "conflict");
    let words = format!("{conflicts} so far, in which one wanderer was in another's way");
    status::figures(ui, &status::usual_figures(&panel));
    status::sentence(ui, &words, theme::ACCENT);
}

fn show_controls(InMut(ui): InMut<Ui>, mut panel: Panel) {
    let Some(swarm) = panel.grid.snapshot().swarm() else { return };
    let (mut percent, contest) = (swarm.state.turn_percent, swarm.state.contest);
    widgets::row(ui, "Turning", |ui| {
        let slider = widgets::slider(
            ui,
            "Turning",
            widgets::PERCENT_WIDTH,
            Slider::new(&mut percent, 0..=100),
        );
        let tip = "The chance that a wanderer takes a random direction after each step";
        if slider.on_hover_text(tip).changed() {
            panel.send(Edit::SetTurnChance(percent));
        }
        ui.label(format!("{percent}%"));
    });
    if let Some(contest) =
        widgets::row(ui, "Conflicts", |ui| widgets::choice(ui, contest, &CONTESTS))
    {
        panel.send(Edit::SetContest(contest));
    }
}
