//! A run as a job, for speeds and boards that do not fit in a frame.

use std::time::Duration;

use lifelab_core::{
    errands::{Pace, Reached, Run},
    life::{Cache, Error},
};
use web_time::Instant;

use super::{Mailbox, Revision, Session, Task, history::Gesture, perform_showing};

/// The window's handle on the job.
pub struct BackgroundRun {
    mailbox: Mailbox<Reached>,
    task: Task<Result<(), Error>>,
    pace: Pace,
    /// The session's revision after it last showed a snapshot of this run.
    shown_revision: Revision,
    shown_at: Instant,
}

impl BackgroundRun {
    pub fn start(session: &Session, pace: Pace, cache: Cache) -> Self {
        let from = session.document().current.clone();
        let mailbox = Mailbox::default();
        let mailbox_of_job = mailbox.clone();
        let task = Task::spawn(async move |progress| {
            perform_showing(Run { from, pace, cache }, &mailbox_of_job, progress).await?
        });
        Self { mailbox, task, pace, shown_revision: session.revision(), shown_at: Instant::now() }
    }

    /// Whether this run is still the future of what the session shows.
    pub fn continues(&self, session: &Session, pace: Pace) -> bool {
        self.shown_revision == session.revision() && self.pace == pace
    }

    /// The time since the last generation was shown.
    pub fn waited(&self) -> Duration {
        self.shown_at.elapsed()
    }

    /// Shows the newest snapshot, if there is one. The error says why the run has ended.
    pub fn show_latest(&mut self, session: &mut Session) -> Result<(), String> {
        // The task is asked before the mailbox, so that the snapshot it ended on is not missed.
        let ended = self.task.poll();
        let newest = self.mailbox.take();
        if let Some(Reached { snapshot, turnover }) = newest {
            session.reach(snapshot, turnover, Some(Gesture::Run));
            self.shown_revision = session.revision();
            self.shown_at = Instant::now();
        }
        match ended {
            None => Ok(()),
            Some(Ok(result)) => result.map_err(|limit| limit.to_string()),
            Some(Err(bug)) => Err(format!("the run {bug}")),
        }
    }
}
