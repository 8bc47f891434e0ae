//! The slow work that the user has asked for and can see in the panel.

use std::{error::Error, time::Duration};

use bevy::prelude::Resource;
use lifelab_core::life::Progress;

use super::{Outcome, Task};

/// How long a frame waits for a new job, so that a quick one shows its result at once.
const WAIT_FOR_NEW_JOB: Duration = Duration::from_millis(20);

/// How a job gets on with the requests that come after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// They wait for it.
    Change,
    /// They stop it, and the board stays at the generation that it had reached.
    Jump { from: u64, to: u64 },
    /// They stop it, and the board stays as it was.
    Replay { from: u64, to: u64 },
    /// They go ahead. It cannot be stopped, since the user could not tell whether it had happened.
    Save,
    /// They go ahead.
    Export { from: u64, to: u64 },
}

#[derive(Resource, Default)]
pub struct Jobs(Vec<Running>);

pub struct Running {
    /// Such as "Saving".
    pub label: &'static str,
    pub kind: Kind,
    task: Task<Result<Outcome, String>>,
}

impl Jobs {
    pub fn start(
        &mut self,
        label: &'static str,
        kind: Kind,
        work: impl AsyncFnOnce(&Progress) -> Result<Outcome, Box<dyn Error>> + Send + 'static,
    ) {
        let task =
            Task::spawn(async |progress| work(progress).await.map_err(|why| why.to_string()));
        self.0.push(Running { label, kind, task });
    }

    /// The kind of the job that later requests are waiting for.
    pub fn awaited(&self) -> Option<Kind> {
        self.0.iter().find(|job| job.is_awaited()).map(|job| job.kind)
    }

    pub fn cancel_awaited(&mut self) {
        self.cancel(Running::is_awaited);
    }

    /// Stops the jobs that `chosen` picks. Only a jump has anything to hand over.
    pub fn cancel(&mut self, chosen: impl Fn(&Running) -> bool) {
        self.0.retain(|job| match job.kind {
            _ if !chosen(job) => true,
            Kind::Save => true,
            Kind::Jump { .. } | Kind::Export { .. } => {
                // An export stays too, until it has removed its unfinished file.
                job.task.progress().cancel();
                true
            }
            Kind::Change | Kind::Replay { .. } => false,
        });
    }

    /// The outcome of a job that has finished, or the kind and the message of one that has failed.
    pub fn take_finished(&mut self) -> Option<Result<Outcome, (Kind, String)>> {
        loop {
            let (index, result) = self.0.iter().enumerate().find_map(|(index, job)| {
                let wait = WAIT_FOR_NEW_JOB.saturating_sub(job.task.age());
                Some((index, job.task.wait(if job.is_awaited() { wait } else { Duration::ZERO })?))
            })?;
            let job = self.0.remove(index);
            match result {
                Ok(Err(_)) if job.is_stopping() => {}
                Ok(result) => return Some(result.map_err(|why| (job.kind, why))),
                Err(bug) => {
                    return Some(Err((
                        job.kind,
                        format!("{} {bug}. The board is as it was", job.label),
                    )));
                }
            }
        }
    }

    pub fn running(&self) -> &[Running] {
        &self.0
    }
}

impl Running {
    pub fn is_awaited(&self) -> bool {
        !matches!(self.kind, Kind::Save | Kind::Export { .. })
    }

    pub fn is_stopping(&self) -> bool {
        self.task.progress().check().is_err()
    }

    pub fn age(&self) -> Duration {
        self.task.age()
    }

    /// The generation reached, and what share of the way that is.
    pub fn reached(&self) -> Option<(u64, f32)> {
        match self.kind {
            Kind::Jump { from, to } | Kind::Replay { from, to } | Kind::Export { from, to } => {
                let reached = self.task.progress().reached().max(from);
                Some((reached, (reached - from) as f32 / (to - from).max(1) as f32))
            }
            Kind::Change | Kind::Save => None,
        }
    }
}

/// Cmd+Q on a Mac ends the program without another frame.
impl Drop for Jobs {
    fn drop(&mut self) {
        for save in self.0.iter().filter(|job| job.kind == Kind::Save) {
            save.task.wait(Duration::from_secs(60));
        }
    }
}
