//! The player's stars, solutions, finds and records, as a resource. `persistence` saves it, and
//! merges in what other windows and tabs have saved.

use bevy::prelude::*;
use lifelab_core::model::{BoardId, achievements::Achievements};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PlayerProgress>();
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct PlayerProgress(pub Achievements);

/// The board that the window opened on, if the user asked for no other. A newcomer is greeted there.
#[derive(Resource)]
pub struct WelcomeBoard(pub BoardId);
