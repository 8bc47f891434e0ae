//! Lends an exercise the speed and the colours while it is on the board, and takes them back after.

use bevy::prelude::*;
use lifelab_core::{
    model::{Exercise, Speed},
    paint::Style,
};

use crate::{
    app::{phase::Phase, settings::Settings},
    play::{Grid, Playback},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ActiveExercise>().add_systems(PreUpdate, follow_board.after(Phase::Apply));
}

#[derive(Resource, Default)]
pub struct ActiveExercise {
    /// Its title and its settings.
    current: Option<(Option<String>, Exercise)>,
    /// What the user had chosen before it.
    own: Option<(Speed, Style)>,
    revealed: bool,
}

impl ActiveExercise {
    pub fn hides_answers(&self) -> bool {
        !self.revealed && self.current.as_ref().is_some_and(|(_, exercise)| exercise.hides_answers)
    }

    pub fn reveal(&mut self) {
        self.revealed = true;
    }

    /// The user's own speed and colours, while an exercise's are in their place.
    pub fn set_aside(&self) -> Option<(Speed, Style)> {
        self.own
    }
}

fn follow_board(
    grid: Res<Grid>,
    mut active: ResMut<ActiveExercise>,
    mut playback: ResMut<Playback>,
    mut settings: ResMut<Settings>,
) {
    let notes = &grid.document().notes;
    // One that outlasts presets takes their titles too, and is still the same exercise.
    let title = |exercise: Exercise| notes.name.clone().filter(|_| !exercise.outlasts_presets);
    let current = notes.exercise.map(|exercise| (title(exercise), exercise));
    if current == active.current {
        return;
    }
    let own = active.own.unwrap_or((playback.speed(), settings.style));
    let (speed, style) = notes.exercise.map_or(own, |exercise| (exercise.speed, exercise.style));
    playback.set_speed(speed);
    playback.reset_step();
    settings.style = style;
    *active = ActiveExercise { own: current.is_some().then_some(own), current, revealed: false };
}
