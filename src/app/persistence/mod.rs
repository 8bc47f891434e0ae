//! Keeping the boards, the settings and the player's progress between launches.
//!
//! | File         | Does                                                  |
//! |--------------|-------------------------------------------------------|
//! | [`store`]    | knows the files of the data folder                    |
//! | [`launch`]   | reads them when the window opens                      |
//! | [`autosave`] | notices changes, and decides when to write them       |
//! | [`writer`]   | writes them                                           |
//! | [`progress`] | shares the player's progress between windows and tabs |
//! | [`closing`]  | makes sure that nothing is lost when the window closes |

mod autosave;
mod closing;
mod closing_dialog;
mod launch;
mod progress;
mod saved;
mod store;
#[cfg(test)]
mod tests;
mod writer;

use bevy::prelude::*;

#[cfg(test)]
pub use self::autosave::Autosave;
pub use self::{
    autosave::{Autosaved, RoomMade},
    launch::begin,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((autosave::plugin, closing::plugin, closing_dialog::plugin, progress::plugin));
}
