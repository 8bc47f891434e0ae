//! Writing a challenge in four steps: draw the given cells, drag the frame, choose the goal, and
//! solve it to set the par.

mod bar;
mod form;
mod goals;
mod par;
mod state;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use lifelab_core::model::draft::Draft;

use super::{
    actions::Action,
    tools::BackToPencil,
    ui::{AddUi, OpenPage, Slot},
};
use crate::play::{Grid, Request};
use state::Writer;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Writer>()
        .add_plugins(par::plugin)
        .add_observer(begin)
        .add_ui(Slot::Caption, bar::show)
        .add_ui(Slot::OnCells, bar::draw_frame)
        .add_ui(Slot::Dialog, form::show);
}

/// A challenge of the user's own that is on show is changed. Otherwise a new one is begun.
fn begin(
    action: On<Action>,
    grid: Res<Grid>,
    mut writer: ResMut<Writer>,
    mut page: ResMut<OpenPage>,
    mut commands: Commands,
) {
    if *action != Action::WriteChallenge {
        return;
    }
    page.is_raised = false;
    let document = grid.document();
    if document.built_in.is_none() && Draft::of(document).is_some() {
        writer.change(document);
        return;
    }
    *writer = Writer::starting();
    commands.write_message(Request::LeaveChallenge);
    commands.trigger(BackToPencil);
}
