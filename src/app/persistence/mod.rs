//! Keeping the boards and the settings between launches.

mod autosave;
mod board_file;
mod closing;
mod closing_dialog;
mod launch;
mod saved;
mod store;
#[cfg(test)]
mod store_tests;
mod versioned;
mod writer;

pub use autosave::Autosave;
use bevy::prelude::*;
pub use closing::Closing;
pub use launch::{Embedded, WelcomeBoard, begin};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((autosave::plugin, closing::plugin, closing_dialog::plugin));
}
