//! Keeps the envelope and the forecast up with the board.

use bevy::prelude::*;

use crate::{
    app::{actions::Action, input::Pointing, phase::Phase, settings::Settings},
    play::{Editor, EditorRequest, Envelope, Forecast, Grid, Playback, Request},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Envelope>()
        .init_resource::<Forecast>()
        .add_observer(obey_action)
        .add_systems(Update, (trace_envelope, forecast).in_set(Phase::Survey));
}

fn obey_action(
    action: On<Action>,
    mut settings: ResMut<Settings>,
    pointing: Pointing,
    mut requests: MessageWriter<Request>,
) {
    match *action {
        Action::Envelope => settings.envelope = !settings.envelope,
        // Floating cells are put down at the very place that the forecast is about.
        Action::Place => {
            requests.write(EditorRequest::Place(pointing.corner()).into());
        }
        _ => {}
    }
}

fn trace_envelope(mut envelope: ResMut<Envelope>, grid: Res<Grid>, settings: Res<Settings>) {
    envelope.update(grid.session(), settings.envelope);
}

fn forecast(
    mut forecast: ResMut<Forecast>,
    editor: Res<Editor>,
    grid: Res<Grid>,
    playback: Res<Playback>,
    pointing: Pointing,
) {
    forecast.update(&editor, pointing.corner(), grid.session(), playback.is_running());
}
