//! How the engines report to a [`Progress`], and obey it.

use web_time::Instant;

use crate::life::{Error, Progress};

/// A [`Progress`] as one part of an advance sees it. Some parts ignore a cancellation, and some
/// make no reports, but all of them end their slices on time.
#[derive(Clone, Copy, Debug)]
pub struct Monitor<'a> {
    pub progress: &'a Progress,
    obeys_cancel: bool,
    reports: bool,
}

impl<'a> Monitor<'a> {
    pub fn new(progress: &'a Progress) -> Self {
        Self { progress, obeys_cancel: true, reports: true }
    }

    /// A monitor for the work that saves what a cancelled advance has reached.
    pub fn ignoring_cancel(self) -> Self {
        Self { obeys_cancel: false, ..self }
    }

    /// A monitor for work on a copy that may be thrown away.
    pub fn without_reports(self) -> Self {
        Self { reports: false, ..self }
    }

    /// Fails if the work is cancelled and this monitor obeys that.
    pub fn check(self) -> Result<(), Error> {
        if self.obeys_cancel { self.progress.check() } else { Ok(()) }
    }

    pub async fn yield_if_due(self) -> Result<(), Error> {
        let result = self.progress.yield_if_due().await;
        if self.obeys_cancel { result } else { Ok(()) }
    }

    pub fn report(self, generation: u64) {
        if self.reports {
            self.progress.report(generation);
        }
    }
}

pub fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
