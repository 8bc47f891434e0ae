//! Logs the frame rate, and the time that Lifelab's own systems take, once a second.
//! `RUST_LOG=lifelab=debug` shows it, and the window benchmark reads it.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use web_time::Instant;

use super::{camera::View, phase::Phase, screen::Screen};
use crate::play::Playback;

pub(super) fn plugin(app: &mut App) {
    // The clock runs from the input to the sprites, and again while the panel is laid out.
    let round_the_interface =
        (start_clock.before(Phase::Interface), stop_clock.after(Phase::Interface));
    app.init_resource::<Stats>()
        .add_systems(PreUpdate, start_clock.before(Phase::Input).in_set(Phase::Measure))
        .add_systems(Update, stop_clock.after(Phase::Draw).in_set(Phase::Measure))
        .add_systems(EguiPrimaryContextPass, round_the_interface.in_set(Phase::Measure))
        .add_systems(Last, report.in_set(Phase::Finish));
}

/// The totals since the last report.
#[derive(Resource, Default)]
struct Stats {
    /// When the clock was started, if it is running.
    started: Option<Instant>,
    own_time: Duration,
    elapsed: Duration,
    frames: u32,
}

fn start_clock(mut stats: ResMut<Stats>) {
    stats.started = Some(Instant::now());
}

fn stop_clock(mut stats: ResMut<Stats>) {
    if let Some(started) = stats.started.take() {
        stats.own_time += started.elapsed();
    }
}

fn report(
    mut stats: ResMut<Stats>,
    time: Res<Time<Real>>,
    playback: Res<Playback>,
    view: Res<View>,
    screen: Res<Screen>,
) {
    stats.frames += 1;
    stats.elapsed += time.delta();
    if stats.elapsed >= Duration::from_secs(1) {
        debug!(
            "frames_a_second={:.1} own_ms={:.2} generations_a_second={:.0} zoom={:.3} sprites={}",
            f64::from(stats.frames) / stats.elapsed.as_secs_f64(),
            (stats.own_time / stats.frames).as_secs_f64() * 1000.0,
            playback.rate().unwrap_or_default(),
            view.zoom(),
            screen.as_sprites,
        );
        *stats = default();
    }
}
