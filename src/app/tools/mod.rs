//! The tools for drawing and selecting, and what they show over the cells.

mod brush;
mod foresight;
mod overlay;
mod selection;
mod states;
pub mod toolbars;

use bevy::prelude::*;

use super::ui::{AddUi, Slot};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Slot::OverBoard, overlay::show)
        .add_ui(Slot::OverBoard, toolbars::show)
        .add_plugins((foresight::plugin, selection::plugin));
}
