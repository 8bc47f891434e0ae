//! The order of a frame, declared once.
//!
//! Bevy runs a frame as a row of *schedules*, from `First` to `Last`. Within a schedule it runs
//! systems in any order, unless it is told one. So each of the game's systems says which [`Phase`]
//! it belongs to, and this file puts the phases in order:
//!
//! | Schedule                 | Phases                                      |
//! |--------------------------|---------------------------------------------|
//! | `First`                  | `Receive`                                   |
//! | `PreUpdate`              | `Input`, `Apply`, `Watch`                   |
//! | `FixedUpdate`            | `Advance`, `Supervise`                      |
//! | `Update`                 | `React`, `Aim`, `Survey`, `Capture`, `Draw` |
//! | `EguiPrimaryContextPass` | `Interface`                                 |
//! | `Last`                   | `Save`, `Finish`                            |
//!
//! A system is added with its schedule and its phase:
//!
//! ```ignore
//! app.add_systems(Update, keep_score.in_set(Phase::React));
//! ```
//!
//! A test fails for a system that has no phase, or that has one of another schedule.

use std::time::Duration;

use bevy::{input::InputSystems, prelude::*, time::TimeSystems};
use bevy_egui::EguiPrimaryContextPass;

/// `FixedUpdate` runs this often, however many frames are drawn.
const TICKS_A_SECOND: f64 = 60.0;
/// The most that one frame moves an animation on.
const LONGEST_ANIMATION_STEP_SECONDS: f32 = 0.05;

pub(super) fn plugin(app: &mut App) {
    use Phase::*;
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND))
        .init_resource::<WakeUp>()
        .configure_sets(First, Receive.after(TimeSystems))
        .configure_sets(PreUpdate, (Input, Apply, Watch).chain().after(InputSystems))
        .configure_sets(FixedUpdate, (Advance, Supervise).chain())
        .configure_sets(Update, (React, Aim, Survey, Capture, Draw).chain())
        .configure_sets(EguiPrimaryContextPass, Interface)
        .configure_sets(Last, (Save, Finish).chain());
}

/// The parts of a frame, in the order that they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The window's events are sorted, before Bevy or egui reads them.
    Receive,
    /// Keys, the pointer and fingers become requests.
    Input,
    /// Requests change the grid.
    Apply,
    /// Features look at the changed grid before it runs, and may ask the run to stop somewhere.
    /// After this phase, Bevy changes its `State` if the mode has changed.
    Watch,
    /// The mode advances the grid, once for each fixed tick that is due.
    Advance,
    /// The run pauses if it should.
    Supervise,
    /// Features respond to the generation that was reached, and to messages. They keep score, or
    /// tell the camera where to go.
    React,
    /// The camera moves.
    Aim,
    /// Features study what is now in view, or under the pointer.
    Survey,
    /// What the camera sees is read from the grid.
    Capture,
    /// Sprites show what was read.
    Draw,
    /// egui lays out the panel. The requests that it sends are applied in the next frame.
    Interface,
    /// What has changed is saved.
    Save,
    /// The frame ends. The window closes, or decides when to draw the next frame.
    Finish,
    /// This one has no place in the order. It is for a stopwatch, which is put between two others.
    Measure,
}

/// When the next frame is needed for a save, on the clock of `Time<Real>`. A window in which nothing
/// moves sleeps until then, or until there is input.
#[derive(Resource, Default)]
pub struct WakeUp(pub Option<Duration>);

/// The seconds that this frame moves an animation on.
///
/// After the window has rested, `time` reports the whole rest as one frame. That would finish an
/// animation before anybody saw it, so the step has a limit.
pub fn animation_step(time: &Time) -> f32 {
    time.delta_secs().min(LONGEST_ANIMATION_STEP_SECONDS)
}
