//! The `Grid` resource, and the only systems that change it.

use std::time::{Duration, Instant};

use bevy::{prelude::*, window::ExitSystems};

use super::Phase;
use crate::simulation::{Command, Event, Simulation};

/// How much of a frame its fixed ticks may take together.
const FRAME_BUDGET: Duration = Duration::from_millis(8);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Grid>()
        .init_resource::<Budget>()
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_message::<Command>()
        .add_message::<Event>()
        .add_systems(RunFixedMainLoop, apply_commands.in_set(Phase::Apply))
        .add_systems(FixedUpdate, advance.in_set(Phase::Advance).run_if(is_running))
        .add_systems(Last, finish_saving.after(ExitSystems).run_if(on_message::<AppExit>));
}

/// The simulation. Other systems read it, and send a [`Command`] to change it.
#[derive(Resource, Default, Deref)]
pub struct Grid(Simulation);

impl Message for Command {}
impl Message for Event {}

/// What this frame's ticks have left. `None` in the frame that starts a run, whose ticks stand for
/// time that passed while it was paused.
#[derive(Resource, Default)]
struct Budget(Option<Duration>);

fn apply_commands(
    mut grid: ResMut<Grid>,
    mut budget: ResMut<Budget>,
    mut commands: ResMut<Messages<Command>>,
    mut events: MessageWriter<Event>,
) {
    budget.0 = grid.is_running().then_some(FRAME_BUDGET);
    commands.drain().for_each(|command| grid.0.send(command));
    grid.0.apply_commands();
    events.write_batch(grid.0.take_events());
}

fn is_running(grid: Res<Grid>) -> bool {
    grid.is_running()
}

fn advance(mut grid: ResMut<Grid>, mut budget: ResMut<Budget>, time: Res<Time>) {
    let Some(left) = &mut budget.0 else { return };
    let began = Instant::now();
    grid.0.tick(time.delta(), left.is_zero());
    *left = left.saturating_sub(began.elapsed());
}

pub(super) fn finish_saving(mut grid: ResMut<Grid>) {
    grid.0.finish_saving();
}
