//! Draws frames only while something moves, so that a paused window costs nothing.

use std::time::Duration;

use bevy::{
    prelude::*,
    time::TimeReceiver,
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};
use lifelab_core::model::Speed;

use super::{camera::View, input::HeldInput, persistence::Autosave, screen::Transition};
use crate::{
    play::{Jobs, Playback, Queue, Request, has_tasks},
    shell::Adapter,
};

/// Frames go on for this long after input, for the panel's animations and tooltips.
const LINGER: Duration = Duration::from_millis(700);
const WHILE_WAITING: Duration = Duration::from_millis(200);
const WHILE_IDLE: Duration = Duration::from_secs(600);

pub(super) fn plugin(app: &mut App) {
    // With this, Bevy dates a frame by the end of the one before. After a rest that is long ago, and
    // a tap would seem to have been held since then.
    app.world_mut().remove_resource::<TimeReceiver>();
    app.add_systems(
        PreUpdate,
        drop_repeated_modifiers
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(Last, choose_pace);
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
    playback: Res<Playback>,
    (jobs, queue, requests): (Res<Jobs>, Res<Queue>, Res<Messages<Request>>),
    held: Res<HeldInput>,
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
        || !requests.is_empty()
        || !held.is_empty();
    let is_busy = !jobs.running().is_empty() || !queue.is_empty();
    let frames_a_second = match *adapter {
        Adapter::Hardware => 144,
        // Software rendering takes the same cores as the engine.
        Adapter::Software if !in_use && (playback.speed() >= Speed::Max || is_busy) => 15,
        Adapter::Software => 60,
    };
    let wait = if in_use || playback.is_running() || is_busy {
        Duration::from_secs(1) / frames_a_second
    } else if has_tasks() {
        WHILE_WAITING
    } else {
        let due = autosave.and_then(|autosave| autosave.due());
        due.map_or(WHILE_IDLE, |due| due.saturating_sub(time.elapsed()).max(WHILE_WAITING))
    };
    let mode = UpdateMode::reactive_low_power(wait);
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
