//! Closing the window: saves finish, exports stop, and work that could not be kept is asked about.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowCloseRequested},
};
use lifelab_core::model::Document;

use super::autosave::Autosave;
use crate::{
    app::phase::Phase,
    play::{Grid, JobKind, Jobs, Notices, Queue, Request, Severity},
    shell::FromSystem,
};

/// How long a cancelled export gets to remove its unfinished file.
const WAIT_FOR_EXPORTS: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Closing>()
        .add_systems(Last, (begin_closing, finish_closing).chain().in_set(Phase::Finish));
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub enum Closing {
    #[default]
    No,
    /// The window waits for its jobs to end.
    Waiting {
        since: Duration,
        /// False if the system is ending the program, and nobody is there to answer.
        may_ask: bool,
    },
    /// Work would be lost for this reason, and a dialog asks what to do.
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
    let was_asked_to = close_buttons.read().count() > 0;
    if !must_quit && !was_asked_to {
        return;
    }
    let since = match *closing {
        Closing::Waiting { since, .. } => since,
        _ => time.elapsed(),
    };
    *closing = Closing::Waiting { since, may_ask: !must_quit };
    // From here on, an error is that of a save which the user may never see otherwise.
    notices.dismiss_all();
}

fn finish_closing(
    mut closing: ResMut<Closing>,
    mut jobs: ResMut<Jobs>,
    queue: Res<Queue>,
    requests: Res<Messages<Request>>,
    grid: Res<Grid>,
    notices: Res<Notices>,
    autosave: Option<Res<Autosave>>,
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut exit: MessageWriter<AppExit>,
) {
    let Closing::Waiting { since, may_ask } = *closing else { return };
    redraw.write(RequestRedraw);

    jobs.cancel(|job| job.kind != JobKind::Change);
    let is_worth_waiting_for = |kind| match kind {
        JobKind::Change | JobKind::Save => true,
        _ => time.elapsed() < since + WAIT_FOR_EXPORTS,
    };
    let is_busy = jobs.running().iter().any(|job| is_worth_waiting_for(job.kind));
    if is_busy || !queue.is_empty() || !requests.is_empty() {
        return;
    }

    let failed_autosave = save_for_the_last_time(&grid, autosave.as_deref());
    let failed_save = notices.latest().filter(|notice| notice.severity == Severity::Error);
    match failed_save.map(|notice| notice.text.clone()).or(failed_autosave) {
        Some(why) if may_ask => *closing = Closing::Asking(why),
        _ => {
            exit.write(AppExit::Success);
        }
    }
}

/// Writes the data folder. If that fails while there is work to lose, says why.
fn save_for_the_last_time(grid: &Grid, autosave: Option<&Autosave>) -> Option<String> {
    let failure = match autosave {
        Some(autosave) => format!("Automatic saving failed: {}.", autosave.flush().err()?),
        None => "Automatic saving is off.".into(),
    };
    let put_aside = grid.documents().filter_map(Document::board_put_aside);
    let has_work = grid.documents().chain(put_aside).any(Document::has_unsaved_work)
        || autosave.is_some_and(Autosave::has_displaced_work);
    has_work.then_some(failure)
}
