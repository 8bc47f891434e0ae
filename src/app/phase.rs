//! The order of a frame, declared once.

use bevy::{input::InputSystems, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(60.0))
        .configure_sets(PreUpdate, (Phase::Input, Phase::Apply).chain().after(InputSystems))
        .configure_sets(FixedUpdate, (Phase::Advance, Phase::Supervise).chain())
        .configure_sets(Update, (Phase::Aim, Phase::Capture, Phase::Draw).chain());
}

/// Bevy changes `State` between `Apply` and `Advance`. The panel is laid out after `Draw`, in
/// bevy_egui's own schedule, and what it sends is applied in the next frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Keys, the pointer and fingers become requests.
    Input,
    /// Requests change the grid.
    Apply,
    /// The mode advances the grid, once for each fixed tick that is due.
    Advance,
    /// The run pauses if it should.
    Supervise,
    /// The camera moves.
    Aim,
    /// What it sees is read from the grid.
    Capture,
    /// Sprites show what was read.
    Draw,
}

/// The seconds that this frame moves an animation on. The first frame after a rest reports the
/// whole rest, which would finish the animation before it was seen.
pub fn animation_step(time: &Time) -> f32 {
    time.delta_secs().min(0.05)
}
