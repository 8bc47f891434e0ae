//! The exercise that is on the board. It borrows the window's speed and colours, and gives them back
//! when it ends. It may also hide what the pattern does.

use bevy::prelude::*;
use lifelab_core::{
    model::{BoardId, Exercise, Speed, hidden_word},
    paint::Style,
};

use crate::{
    app::{phase::Phase, settings::Settings},
    play::{Grid, Playback},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ActiveExercise>().add_systems(PreUpdate, follow_board.in_set(Phase::Watch));
}

#[derive(Resource, Default)]
pub struct ActiveExercise {
    /// The exercise's settings, and the board that they were last seen on.
    current: Option<(Exercise, BoardId)>,
    /// What the user had chosen before an exercise set the window its own way.
    own_choices: Option<Choices>,
    /// Whether the user has pressed Reveal.
    is_revealed: bool,
}

/// The settings that an exercise can make.
#[derive(Clone, Copy)]
pub struct Choices {
    pub speed: Speed,
    pub style: Style,
}

impl ActiveExercise {
    pub fn hides_answers(&self) -> bool {
        !self.is_revealed && self.current.is_some_and(|(exercise, _)| exercise.hides_answers)
    }

    pub fn reveal(&mut self) {
        self.is_revealed = true;
    }

    /// The user's own speed and colours, while an exercise's are in their place.
    pub fn own_choices(&self) -> Option<Choices> {
        self.own_choices
    }

    /// Whether `exercise` on `board` is the one that is already active.
    fn is_same(&self, exercise: Option<Exercise>, board: BoardId) -> bool {
        match self.current {
            // One that outlasts presets goes on from board to board.
            Some((old, _)) if old.outlasts_presets => exercise == Some(old),
            Some((old, old_board)) => exercise == Some(old) && board == old_board,
            None => exercise.is_none(),
        }
    }
}

pub fn follow_board(
    grid: Res<Grid>,
    mut active: ResMut<ActiveExercise>,
    mut playback: ResMut<Playback>,
    mut settings: ResMut<Settings>,
) {
    let board = grid.document().id;
    let notes = &grid.document().notes;
    let exercise = notes.exercise.or(hidden_word::setting(notes));
    if active.is_same(exercise, board) {
        return;
    }
    let shown = Choices { speed: playback.speed(), style: settings.style };
    let own = active.own_choices.unwrap_or(shown);
    let lent = match exercise {
        Some(Exercise { leaves_settings_alone: false, speed, style, .. }) => {
            Some(Choices { speed, style })
        }
        _ => None,
    };

    let Choices { speed, style } = lent.unwrap_or(own);
    playback.set_speed(speed);
    playback.reset_step();
    settings.style = style;
    *active = ActiveExercise {
        current: exercise.map(|exercise| (exercise, board)),
        own_choices: lent.is_some().then_some(own),
        is_revealed: false,
    };
}
