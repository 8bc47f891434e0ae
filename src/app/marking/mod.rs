//! Marking a class: the dialog with the table of pupils by tasks, and the replay of an attempt.
//!
//! The table is not saved. It is made from files that the teacher has, and holds pupils' names.

mod answers;
mod dialog;
mod replay;
mod signs;
mod state;
mod table;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
pub use state::{Marking, known_assignments};

use super::{
    clipboard::Recipient,
    phase::Phase,
    ui::{AddUi, Slot},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Marking>()
        .add_plugins(replay::plugin)
        .add_systems(Update, (keep_marking, take_what_is_dropped).in_set(Phase::React))
        .add_ui(Slot::Dialog, dialog::show);
}

fn keep_marking(mut marking: ResMut<Marking>) {
    marking.go_on();
}

/// While the dialog is open, whatever is dropped or pasted is for the table, and is not a pattern.
fn take_what_is_dropped(marking: Res<Marking>, mut recipient: ResMut<Recipient>) {
    if marking.is_open() {
        *recipient = Recipient::Marking;
    } else if *recipient == Recipient::Marking {
        *recipient = Recipient::default();
    }
}
