//! Draws frames only while something moves, so that a paused window costs nothing.

use std::time::Duration;

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::{autosave::Autosave, camera::View, graphics::Adapter, grid::Grid, scene::Transition};
use crate::simulation::{Command, Speed};

/// Frames go on for this long after input, for the panel's animations and tooltips.
const LINGER: Duration = Duration::from_millis(700);
const WHILE_WAITING: Duration = Duration::from_millis(200);
const WHILE_IDLE: Duration = Duration::from_secs(600);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        drop_repeated_modifiers
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(Last, choose_pace);
    // Every system here is tiny, and handing them between threads costs more than it gains.
    for world in app.sub_apps_mut().iter_mut().map(SubApp::world_mut) {
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}

/// bevy_egui reports the modifier keys in every frame, and egui asks for another frame after any
/// event, so between them they would never rest.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(modifiers) => {
            std::mem::replace(&mut *known, modifiers) != modifiers
        }
        _ => true,
    });
}

fn choose_pace(
    mut winit: ResMut<WinitSettings>,
    mut events: MessageReader<WindowEvent>,
    mut last_input: Local<Duration>,
    time: Res<Time<Real>>,
    adapter: Res<Adapter>,
    grid: Res<Grid>,
    commands: Res<Messages<Command>>,
    view: Res<View>,
    transition: Res<Transition>,
    autosave: Option<Res<Autosave>>,
) {
    // Raw mouse motion also comes while the pointer is over other windows.
    if events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count() > 0 {
        *last_input = time.elapsed();
    }
    let in_use = time.elapsed() < *last_input + LINGER
        || view.is_moving()
        || transition.is_playing()
        || !commands.is_empty();
    let frames_a_second = match *adapter {
        Adapter::Hardware => 144,
        // Software rendering takes the same cores as the engine.
        Adapter::Software if !in_use && (grid.speed() >= Speed::Max || grid.is_busy()) => 12,
        Adapter::Software => 60,
    };
    let wait = if in_use || grid.is_running() || grid.is_busy() {
        Duration::from_secs(1) / frames_a_second
    } else if grid.session().lookout.is_looking()
        || autosave.is_some_and(|autosave| autosave.is_pending())
    {
        WHILE_WAITING
    } else {
        WHILE_IDLE
    };
    let mode = UpdateMode::reactive_low_power(wait);
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
