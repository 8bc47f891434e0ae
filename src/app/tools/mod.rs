//! The tools for drawing and selecting: their buttons, and what they show over the cells.
//!
//! To add a drawing tool, see `play/drawing_tools`. Nothing here has to change for that.

mod advice;
mod brush;
mod foresight;
mod keeping;
mod overlay;
mod period_map;
mod selection;
mod states;
#[cfg(test)]
mod tests;
mod toolbars;

use bevy::prelude::*;

use super::{
    camera::View,
    input::{PencilState, Tool},
    ui::{AddUi, Slot},
};
use crate::play::{EditorRequest, Request};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(back_to_pencil)
        .add_ui(Slot::Advice, advice::show)
        .add_ui(Slot::OverBoard, overlay::show)
        .add_ui(Slot::OverBoard, toolbars::show)
        .add_ui(Slot::OverBoard, selection::show)
        .add_plugins((foresight::plugin, keeping::plugin, period_map::plugin));
}

/// Trigger this to make the next click draw one plain cell, on a view that stays still, whatever the
/// player was doing before.
#[derive(Event)]
pub struct BackToPencil;

fn back_to_pencil(
    _: On<BackToPencil>,
    mut tool: ResMut<Tool>,
    mut pencil: ResMut<PencilState>,
    mut view: ResMut<View>,
    mut requests: MessageWriter<Request>,
) {
    *tool = Tool::Draw;
    *pencil = PencilState::default();
    view.following = false;
    requests.write(EditorRequest::StartAfresh.into());
}
