//! Wandering cells, as a Bevy plugin, and the pattern for a new mode. Take [`WanderersPlugin`] out
//! of `GamePlugins`, and the game runs without it.
//!
//! The rules of the walk are plain Rust, in the core's `lab/wanderers`, because the command line uses
//! them too. This folder makes a game of them.
//!
//! The functions in the table below are Bevy *systems*: nobody calls them by name. The plugin says
//! when each one runs, and Bevy reads its parameters to see what to hand it. `Res<Grid>` asks to
//! read the `Grid` resource, and `ResMut<Grid>` to change it. In the order of a frame:
//!
//! | System                             | Runs                         | To                          |
//! |------------------------------------|------------------------------|-----------------------------|
//! | [`place_and_aim`]                  | on each `Pencil` event       | turn a drag into requests   |
//! | [`walk`]                           | on each fixed tick of a run  | move the wanderers          |
//! | [`show_arrows`]                    | once a frame                 | give each wanderer a sprite |
//! | [`intents::foresee`]               | once a frame                 | work out the next step      |
//! | [`referee::watch`]                 | once a frame                 | note who gets which square  |
//! | [`show_controls`], and [`scenes`]  | when egui gets to their slot | fill a part of the panel    |
//! | [`trails::draw`]                   | when egui gets to its slot   | show where each has been    |
//! | the other two in [`intents`]       | when egui gets to their slot | show and explain next steps |
//!
//! An *event* runs the systems that observe it at once, and they take it as `On<Pencil>`. A
//! *message*, such as a `Request`, waits in a queue until a system comes to read it.
//!
//! Names from `bevy::prelude` are Bevy's, and `Ui` and `Slider` are egui's. Those from `super` and
//! `crate` are Lifelab's own, as are `add_mode` and `add_mode_ui`.

mod intents;
mod referee;
mod scenes;
#[cfg(test)]
mod tests;
mod trails;

use bevy::prelude::*;
use bevy_egui::egui::{Slider, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    lab::wanderers::{Direction, Swarm, Wanderer},
    life::{Edges, Point, Random},
    model::{Edit, Mode},
    paint::{Colouring, Shade},
};

use super::{
    board::soup,
    input::Pencil,
    modes::{AddMode, ModeInfo, Playing, Stepper},
    phase::Phase,
    render,
    render::{Placed, Shapes, SpritePool},
    screen::{Screen, Transition},
    settings::Settings,
    ui::{AddUi, Panel, Slot, widgets},
};
use crate::play::{EMPTY, EditorRequest, Grid, Moment, Request};

pub struct WanderersPlugin;

impl Plugin for WanderersPlugin {
    fn build(&self, app: &mut App) {
        // A run condition, for the systems that belong to this `State`. Each needs its own copy.
        let playing = || in_state(Playing(Mode::Wander));
        // `chain` makes these two run in this order.
        let look_ahead = (intents::foresee, referee::watch).chain();
        // `in_set` gives a system its place in the frame, and `OnExit` runs as the state is left.
        app.add_mode(INFO)
            .add_observer(place_and_aim.run_if(playing()))
            .add_systems(FixedUpdate, walk.in_set(Phase::Advance).run_if(playing()))
            .add_systems(Update, show_arrows.in_set(Phase::Draw).run_if(playing()))
            .add_systems(OnExit(Playing(Mode::Wander)), render::despawn_all::<Arrow>)
            .add_systems(OnEnter(Playing(Mode::Wander)), scenes::start_the_opening)
            .init_resource::<intents::NextStep>()
            .init_resource::<referee::Referee>()
            .add_systems(Update, look_ahead.in_set(Phase::Survey).run_if(playing()))
            .add_mode_ui(Mode::Wander, Slot::Status, referee::show_status)
            .add_mode_ui(Mode::Wander, Slot::OnCells, referee::point_out)
            .add_mode_ui(Mode::Wander, Slot::Play, scenes::show)
            .add_mode_ui(Mode::Wander, Slot::Play, show_controls)
            .add_mode_ui(Mode::Wander, Slot::Play, soup::show)
            .add_mode_ui(Mode::Wander, Slot::OnCells, trails::draw)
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
        // `Colouring::Age` is each mode's usual colouring. For wanderers that is their heading.
        (Colouring::Age, "Heading", "The way that a wanderer faces"),
        (Colouring::Straight, "Age", "The number of steps since a wanderer last turned"),
        (Colouring::Plain, "Plain", "One colour"),
    ],
    edges: &[Edges::Dead, Edges::Wrap],
    saves: Moment::Current,
    glides: true,
    has_brush: false,
    draws_trails: true,
};

// Input

/// A click places a wanderer that faces a random way, and a drag turns it towards the pointer. A
/// click or a drag that starts on a wanderer erases instead.
///
/// `input` triggers the event, and ends the stroke when the button goes up. This system only asks
/// for the change. The editor makes it, so that it can be undone.
fn place_and_aim(pencil: On<Pencil>, grid: Res<Grid>, mut requests: MessageWriter<Request>) {
    // In a challenge the pencil draws on the start, whichever generation is on show.
    let Some(swarm) = grid.document().editable().swarm() else { return };
    let request = match *pencil {
        Pencil::Down(cell) => {
            let state = match swarm.at(cell) {
                Some(_) => EMPTY,
                None => first_direction(swarm, cell).state(),
            };
            EditorRequest::BeginPlainStroke(cell, state)
        }
        Pencil::Moved { from, to } => {
            let way = to - from;
            let direction = Direction::nearest(way.x as f64, way.y as f64);
            EditorRequest::RestateStroke(to, direction.state())
        }
    };
    requests.write(request.into());
}

/// The way that a new wanderer on `cell` faces. It looks random, but depends only on the board and
/// the cell, so that the same clicks give the same run.
fn first_direction(swarm: &Swarm, cell: Point) -> Direction {
    let number_of_cell = (cell.y << 32) ^ cell.x;
    let mut random = Random::new(swarm.state.random ^ number_of_cell as u64);
    Direction::random(&mut random)
}

// The run

/// Moves the wanderers, by calling `Swarm::step` once for each step that is due.
///
/// Bevy runs `FixedUpdate` at the rate that `phase` sets, however many frames are drawn, and there
/// `time.delta()` is always one such tick. So the speed does not depend on the frame rate.
/// `Phase::Advance` skips the ticks while the game is paused, and any that a frame has no time for.
fn walk(time: Res<Time>, mut stepper: Stepper) {
    stepper.advance_by(time.delta());
}

// Sprites

/// The z of an arrow, which puts it in front of the board.
const ARROW_LAYER: f32 = 1.0;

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
    let mut arrows = Vec::new();
    // Far out, or with too many to draw, the whole board is one texture and needs no arrows.
    if let Some(swarm) = grid.snapshot().swarm()
        && screen.as_sprites
    {
        // A wanderer just off the screen may still be gliding out of it.
        for wanderer in swarm.within(screen.viewport.region().grown(1)) {
            let shade = Shade::of_wanderer(wanderer, settings.style.colouring);
            let corner = screen.world_position(wanderer.at);
            arrows.push(Placed {
                image: &shapes.arrow,
                colour: render::colour(screen.colour(shade)),
                transform: glide(wanderer, corner, transition.progress()),
            });
        }
    }
    pool.show(arrows);
}

/// Where a wanderer is at `progress`, from 0 to 1, through its step to the square at `corner`.
/// Across a wrapping edge it slides in from outside the board.
fn glide(wanderer: &Wanderer, corner: Vec2, progress: f32) -> Transform {
    // Rows count downwards, and Bevy's y counts upwards.
    let middle = corner + Vec2::new(0.5, -0.5);
    let step = wanderer.last_move().map_or(Point::ZERO, Direction::step);
    let still_to_go = Vec2::new(step.x as f32, -step.y as f32) * (1.0 - progress);

    // The cube of `progress` stays small for long, so it faces its way for most of the step.
    let facing = |way: Direction| Quat::from_rotation_z(-way.bearing());
    let came_facing = facing(wanderer.last_move().unwrap_or(wanderer.direction));
    let rotation = came_facing.slerp(facing(wanderer.direction), progress.powi(3));

    let position = (middle - still_to_go).extend(ARROW_LAYER);
    Transform::from_translation(position).with_rotation(rotation)
}

// The panel. `InMut` is an argument from whoever runs the system: here, the place to draw in.
// `Panel` is several parameters in one: the grid to read, and a way to send requests.

fn show_controls(InMut(ui): InMut<Ui>, mut panel: Panel) {
    let Some(swarm) = panel.grid.snapshot().swarm() else { return };
    // egui changes this copy as the slider is dragged. The board changes only by request.
    let mut percent = swarm.state.turn_percent;

    widgets::row(ui, "Turning", |ui| {
        let slider = Slider::new(&mut percent, 0..=100);
        let slider = widgets::slider(ui, "Turning", widgets::PERCENT_WIDTH, slider);
        let tip = "The chance that a wanderer takes a random direction after each step";
        if slider.on_hover_text(tip).changed() {
            panel.send(Edit::SetTurnChance(percent));
        }
        ui.label(format!("{percent}%"));
    });
}
