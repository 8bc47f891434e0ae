//! The slow work that the user has asked for and can see in the panel.

use std::{error::Error, time::Duration};

use bevy::prelude::Resource;
use lifelab_core::life::Progress;

use super::{JobOutcome, Task};

/// How long a frame waits for a new job, so that a quick one shows its result at once.
const WAIT_FOR_NEW_JOB: Duration = Duration::from_millis(20);
/// How long the program waits, as it ends, for a save to finish.
const WAIT_FOR_LAST_SAVE: Duration = Duration::from_secs(60);

/// How a job gets on with the requests that come after it. `from` and `to` are generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    /// Later requests wait for it.
    Change,
    /// Later requests stop it, and the board stays at the generation that it had reached.
    Jump { from: u64, to: u64 },
    /// Later requests stop it, and the board stays as it was.
    Replay { from: u64, to: u64 },
    /// Later requests go ahead. A save cannot be stopped, because the user could not tell whether
    /// it had happened.
    Save,
    /// Later requests go ahead.
    Export { from: u64, to: u64 },
}

/// The jobs under way, oldest first.
#[derive(Resource, Default)]
pub struct Jobs(Vec<RunningJob>);

pub struct RunningJob {
    /// What the job is doing, such as "Saving".
    pub label: &'static str,
    pub kind: JobKind,
    task: Task<Result<JobOutcome, String>>,
}

impl Jobs {
    pub fn start(
        &mut self,
        label: &'static str,
        kind: JobKind,
        work: impl AsyncFnOnce(&Progress) -> Result<JobOutcome, Box<dyn Error>> + Send + 'static,
    ) {
        let task =
            Task::spawn(async |progress| work(progress).await.map_err(|why| why.to_string()));
        self.0.push(RunningJob { label, kind, task });
    }

    pub fn running(&self) -> &[RunningJob] {
        &self.0
    }

    /// The kind of the job that later requests are waiting for, if there is one.
    pub fn awaited(&self) -> Option<JobKind> {
        self.0.iter().find(|job| job.is_awaited()).map(|job| job.kind)
    }

    pub fn cancel_awaited(&mut self) {
        self.cancel(RunningJob::is_awaited);
    }

    /// Stops the jobs that `is_chosen` picks, except for saves.
    pub fn cancel(&mut self, is_chosen: impl Fn(&RunningJob) -> bool) {
        // These have nothing to hand over, and dropping a task cancels it.
        let can_drop = |kind| matches!(kind, JobKind::Change | JobKind::Replay { .. });
        self.0.retain(|job| !(is_chosen(job) && can_drop(job.kind)));

        // A jump stays until it has handed over the generation that it reached, and an export until
        // it has removed its unfinished file.
        for job in &self.0 {
            if is_chosen(job) && job.kind != JobKind::Save {
                job.task.progress().cancel();
            }
        }
    }

    /// The outcome of a job that has finished, or the kind and the message of one that has failed.
    pub fn take_finished(&mut self) -> Option<Result<JobOutcome, (JobKind, String)>> {
        let mut index = 0;
        while let Some(job) = self.0.get(index) {
            let Some(result) = job.task.wait(job.time_worth_waiting()) else {
                index += 1;
                continue;
            };
            let job = self.0.remove(index);
            let message = match result {
                Ok(Ok(outcome)) => return Some(Ok(outcome)),
                // The user stopped it, and needs no message about that.
                Ok(Err(_)) if job.is_stopping() => continue,
                Ok(Err(message)) => message,
                Err(bug) => format!("{} {bug}. The board is as it was", job.label),
            };
            return Some(Err((job.kind, message)));
        }
        None
    }
}

impl RunningJob {
    /// Whether later requests have to wait for this job, or to stop it.
    pub fn is_awaited(&self) -> bool {
        !matches!(self.kind, JobKind::Save | JobKind::Export { .. })
    }

    /// Whether the job has been cancelled, and has yet to end.
    pub fn is_stopping(&self) -> bool {
        self.task.progress().check().is_err()
    }

    /// The time since the job was started.
    pub fn age(&self) -> Duration {
        self.task.age()
    }

    /// The generation that the job has reached, and what share of its way that is, from 0 to 1.
    pub fn reached(&self) -> Option<(u64, f32)> {
        match self.kind {
            JobKind::Jump { from, to }
            | JobKind::Replay { from, to }
            | JobKind::Export { from, to } => {
                let reached = self.task.progress().reached().max(from);
                let whole_way = (to - from).max(1);
                Some((reached, (reached - from) as f32 / whole_way as f32))
            }
            JobKind::Change | JobKind::Save => None,
        }
    }

    /// How long this frame may wait for the job's result.
    fn time_worth_waiting(&self) -> Duration {
        if self.is_awaited() { WAIT_FOR_NEW_JOB.saturating_sub(self.age()) } else { Duration::ZERO }
    }
}

/// Saves are finished here, because Cmd+Q on a Mac ends the program without another frame.
impl Drop for Jobs {
    fn drop(&mut self) {
        for job in &self.0 {
            if job.kind == JobKind::Save {
                job.task.wait(WAIT_FOR_LAST_SAVE);
            }
        }
    }
}
