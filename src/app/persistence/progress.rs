//! The player's progress is one store, which all windows and tabs share.
//!
//! Each window writes only its own `progress.json`, and reads those of all windows. Merging keeps
//! the better of any two results, so two windows can never undo each other's stars, and need no lock.

use std::{collections::BTreeMap, path::Path};

use bevy::{prelude::*, window::WindowFocused};
use lifelab_core::{
    files,
    model::{
        achievements::{Achievements, Find, Win},
        campaign::levels,
        puzzle::Best,
        written::versioned,
    },
};
use serde::{Deserialize, de::DeserializeOwned};

use super::{
    saved,
    store::{PROGRESS, PROGRESS_VERSION, SETTINGS, window_folders},
};
use crate::{
    app::{actions::Action, modes::Playing, phase::Phase, progress::PlayerProgress},
    play::Files,
};

pub(super) fn plugin(app: &mut App) {
    let may_be_behind = on_message::<WindowFocused>.or_else(state_changed::<Playing>);
    app.add_systems(Update, catch_up.run_if(may_be_behind).in_set(Phase::React))
        .add_observer(catch_up_before_showing);
}

fn catch_up_before_showing(action: On<Action>, mut commands: Commands) {
    if matches!(*action, Action::Challenges | Action::FieldGuide) {
        commands.run_system_cached(catch_up);
    }
}

/// Takes in what other windows have achieved.
fn catch_up(mut progress: ResMut<PlayerProgress>, files: Res<Files>) {
    let Some(data) = files.data_folder() else { return };
    for folder in window_folders(data) {
        progress.merge(read(&folder.join(PROGRESS), PROGRESS_VERSION).unwrap_or_default());
    }
}

/// The progress of all windows together, in whichever form they have saved it.
pub(super) fn of_all_windows(data: &Path) -> Achievements {
    let mut all = Achievements::default();
    for folder in window_folders(data) {
        all.merge(read(&folder.join(PROGRESS), PROGRESS_VERSION).unwrap_or_default());
        if let Some(settings) = read::<ReleasedSettings>(&folder.join(SETTINGS), saved::VERSION) {
            all.merge(settings.into_achievements());
        }
    }
    all
}

/// A file that cannot be read is left for the window that owns it, which tells the user.
fn read<T: DeserializeOwned>(path: &Path, version: u32) -> Option<T> {
    versioned::from_json(&files::read(path).ok()?, version).ok()
}

/// The progress that version 1 of the data folder has in each window's settings.
#[derive(Default, Deserialize)]
#[serde(default)]
struct ReleasedSettings {
    records: BTreeMap<u32, Best>,
    achievements: ReleasedAchievements,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ReleasedAchievements {
    is_welcomed: bool,
    /// The fewest cells of each win, by the title of its board.
    won: BTreeMap<String, u64>,
    finds: BTreeMap<String, Find>,
}

impl ReleasedSettings {
    fn into_achievements(self) -> Achievements {
        let ReleasedAchievements { is_welcomed, won, finds } = self.achievements;
        let mut achieved = Achievements { is_welcomed, finds, records: self.records, ..default() };
        for level in levels() {
            if let Some(&cells) = won.get(&level.title) {
                achieved.add_win(&level.title, Win { cells, solution: Vec::new() });
            }
        }
        achieved
    }
}
