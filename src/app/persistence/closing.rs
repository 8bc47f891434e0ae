//! Closing the window: saves finish, exports stop, and work that could not be kept is asked about.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowCloseRequested},
};
use lifelab_core::model::Document;

use super::autosave::Autosave;
use crate::{
    play::{Grid, Jobs, Kind, Notices, Queue, Request, Severity},
    shell::FromSystem,
};

/// How long a cancelled export gets to remove its unfinished file.
const WAIT_FOR_EXPORTS: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Closing>().add_systems(Last, (begin_closing, finish_closing).chain());
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub enum Closing {
    #[default]
    No,
    Waiting {
        since: Duration,
        may_ask: bool,
    },
    /// Why work would be lost. The panel puts the question.
    Asking(String),
}

fn begin_closing(
    mut close_buttons: MessageReader<WindowCloseRequested>,
    mut system: MessageReader<FromSystem>,
    mut closing: ResMut<Closing>,
    mut notices: ResMut<Notices>,
    time: Res<Time<Real>>,
) {
    let must_quit = system.read().filter(|message| **message == FromSystem::Quit).count() > 0;
    if close_buttons.read().count() > 0 || must_quit {
        let since =
            if let Closing::Waiting { since, .. } = *closing { since } else { time.elapsed() };
        *closing = Closing::Waiting { since, may_ask: !must_quit };
        // From here on, an error is that of a save which the user may never see otherwise.
        notices.dismiss_all();
    }
}

fn finish_closing(
    mut closing: ResMut<Closing>,
    mut jobs: ResMut<Jobs>,
    (queue, requests): (Res<Queue>, Res<Messages<Request>>),
    (grid, notices, autosave): (Res<Grid>, Res<Notices>, Option<Res<Autosave>>),
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut exit: MessageWriter<AppExit>,
) {
    let Closing::Waiting { since, may_ask } = *closing else { return };
    redraw.write(RequestRedraw);
    jobs.cancel(|job| job.kind != Kind::Change);
    let is_worth_waiting_for = |kind| match kind {
        Kind::Change | Kind::Save => true,
        _ => time.elapsed() < since + WAIT_FOR_EXPORTS,
    };
    let is_busy = jobs.running().iter().any(|job| is_worth_waiting_for(job.kind));
    if is_busy || !queue.is_empty() || !requests.is_empty() {
        return;
    }

    let failed_save = notices.latest().filter(|notice| notice.severity == Severity::Error);
    let has_work = grid.documents().any(Document::has_unsaved_work)
        || autosave.as_ref().is_some_and(|autosave| autosave.has_displaced());
    let failed_autosave = match &autosave {
        Some(autosave) => {
            autosave.flush().err().map(|why| format!("Automatic saving failed: {why}."))
        }
        None => Some("Automatic saving is off.".into()),
    };
    match failed_save.map(|notice| notice.text.clone()).or(failed_autosave.filter(|_| has_work)) {
        Some(why) if may_ask => *closing = Closing::Asking(why),
        _ => _ = exit.write(AppExit::Success),
    }
}
