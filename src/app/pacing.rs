//! Draws frames only while something moves, so that a paused window costs nothing.
//!
//! Each frame ends by saying how long the window may sleep. Input always wakes it at once.

use std::time::Duration;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    time::TimeReceiver,
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};
use lifelab_core::model::Speed;

use super::{
    camera::View,
    input::{Fingers, HeldInput},
    phase::{Phase, WakeUp},
    screen::Transition,
    ui::messages::NoticeTimer,
};
use crate::{
    play::{Jobs, Playback, Queue, Request, has_tasks},
    shell::Adapter,
};

/// Frames go on for this long after input, for the panel's animations and tooltips.
const LINGER: Duration = Duration::from_millis(700);
/// The sleep while a task's result is awaited. No sleep of a resting window is shorter.
const SHORT_SLEEP: Duration = Duration::from_millis(200);
const LONG_SLEEP: Duration = Duration::from_secs(600);

pub(super) fn plugin(app: &mut App) {
    // With this resource, Bevy dates a frame by the end of the one before. After a rest that is long
    // ago, and a tap would seem to have been held since then.
    app.world_mut().remove_resource::<TimeReceiver>();
    app.add_systems(
        PreUpdate,
        drop_repeated_modifiers
            .in_set(Phase::Input)
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(Last, choose_pace.in_set(Phase::Finish));
}

/// bevy_egui reports the modifier keys in every frame, and egui asks for another frame after any
/// event, so between them they would never rest.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    input.events.retain(|event| {
        let egui::Event::ModifiersChanged(modifiers) = *event else { return true };
        let is_new = modifiers != *known;
        *known = modifiers;
        is_new
    });
}

/// Everything that may need another frame.
#[derive(SystemParam)]
struct Activity<'w> {
    playback: Res<'w, Playback>,
    jobs: Res<'w, Jobs>,
    queue: Res<'w, Queue>,
    requests: Res<'w, Messages<Request>>,
    held: Res<'w, HeldInput>,
    view: Res<'w, View>,
    transition: Res<'w, Transition>,
    wake_up: Res<'w, WakeUp>,
    fingers: Res<'w, Fingers>,
    notice: Res<'w, NoticeTimer>,
}

impl Activity<'_> {
    /// Whether something is moving, or is about to, because of what the user did.
    fn is_responding(&self) -> bool {
        self.view.is_moving()
            || self.transition.is_playing()
            || !self.requests.is_empty()
            || !self.held.is_empty()
    }

    fn has_work(&self) -> bool {
        !self.jobs.running().is_empty() || !self.queue.is_empty()
    }

    /// How long until something happens by itself, if anything will.
    fn time_to_next_event(&self, now: Duration) -> Option<Duration> {
        let save = self.wake_up.0.map(|due| due.saturating_sub(now));
        let end_of_hover = self.fingers.hover_ends().map(|due| due.saturating_sub(now));
        [save, end_of_hover, self.notice.time_left()].into_iter().flatten().min()
    }
}

fn choose_pace(
    mut winit: ResMut<WinitSettings>,
    mut events: MessageReader<WindowEvent>,
    mut last_input: Local<Duration>,
    time: Res<Time<Real>>,
    adapter: Res<Adapter>,
    activity: Activity,
) {
    let now = time.elapsed();
    for event in events.read() {
        // Raw mouse motion also comes while the pointer is over other windows.
        if !matches!(event, WindowEvent::MouseMotion(_)) {
            *last_input = now;
        }
    }
    let is_in_use = now < *last_input + LINGER || activity.is_responding();

    let sleep = if is_in_use || activity.playback.is_running() || activity.has_work() {
        let needs_the_cores = activity.playback.speed() >= Speed::Max || activity.has_work();
        let frames_a_second = match *adapter {
            Adapter::Hardware => 144,
            // Software rendering takes the same cores as the engine.
            Adapter::Software if needs_the_cores && !is_in_use => 15,
            Adapter::Software => 60,
        };
        Duration::from_secs(1) / frames_a_second
    } else if has_tasks() {
        SHORT_SLEEP
    } else {
        activity.time_to_next_event(now).map_or(LONG_SLEEP, steady_sleep)
    };
    let mode = UpdateMode::reactive_low_power(sleep);
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// The sleep to ask for when something is due in `time_left`.
///
/// Bevy draws another frame at once whenever the sleep changes. An exact countdown would change in
/// every frame, and the window would never rest, so only whole seconds are counted.
fn steady_sleep(time_left: Duration) -> Duration {
    Duration::from_secs(time_left.as_secs()).max(SHORT_SLEEP)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_countdown_asks_for_the_same_sleep_in_the_next_frame_and_does_not_oversleep() {
        let frame = Duration::from_millis(50);
        for milliseconds in [29_990, 5_500, 900] {
            let time_left = Duration::from_millis(milliseconds);
            assert_eq!(steady_sleep(time_left), steady_sleep(time_left - frame));
            assert!(steady_sleep(time_left) <= time_left);
        }
    }
}
