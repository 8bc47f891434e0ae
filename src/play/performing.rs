//! Having an errand run, from within a job. A desktop runs it there and then, since the job has a
//! thread of its own. A browser sends it to a worker, and the job only waits.

use std::{any::type_name, sync::Arc, time::Duration};

use lifelab_core::{
    errands::{Errand, Lost},
    life::Progress,
    wire::{self, Known},
};
use parking_lot::Mutex;
use web_time::Instant;

use crate::shell::{FromWorker, workers};

/// How often a job looks for messages from its worker.
const POLL: Duration = Duration::from_millis(if cfg!(test) { 1 } else { 6 });

/// Holds an errand's newest update, in place of any that the window was too slow to take.
pub struct Mailbox<T>(Arc<Mutex<Option<T>>>);

impl<T> Mailbox<T> {
    pub fn take(&self) -> Option<T> {
        self.0.lock().take()
    }

    fn put(&self, update: T) {
        // The old update is freed after the lock is let go, since that may take a while.
        let untaken = self.0.lock().replace(update);
        drop(untaken);
    }
}

impl<T> Default for Mailbox<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Clone for Mailbox<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// The errand's answer. It reports to `progress` and obeys it, wherever it runs.
pub async fn perform<E: Errand>(errand: E, progress: &Progress) -> Result<E::Answer, Lost> {
    perform_showing(errand, &Mailbox::default(), progress).await
}

/// Like [`perform`], and the errand's updates go to `mailbox`.
pub async fn perform_showing<E: Errand>(
    errand: E,
    mailbox: &Mailbox<E::Update>,
    progress: &Progress,
) -> Result<E::Answer, Lost> {
    if workers::EXIST && !errand.is_quick() {
        send_to_worker(errand, mailbox, progress).await
    } else {
        Ok(errand.run(&|update| mailbox.put(update), progress).await)
    }
}

async fn send_to_worker<E: Errand>(
    errand: E,
    mailbox: &Mailbox<E::Update>,
    progress: &Progress,
) -> Result<E::Answer, Lost> {
    // Writing out a large board takes a while, so it is kept out of the frame that asks for it.
    rest(progress).await;
    if progress.check().is_err() {
        return Err(Lost::Cancelled);
    }
    let mut known = Known::default();
    let message = wire::write(&errand, &mut known).map_err(|_| Lost::Bug)?;
    let mut worker = workers::send(type_name::<E>(), message, &errand.reads(), E::USES_CACHE);
    drop(errand);

    loop {
        let is_cancelled = progress.check().is_err();
        if is_cancelled {
            worker.cancel();
        }
        let message = worker.receive();
        progress.report(worker.reached());
        match message {
            Some(FromWorker::Update(message)) => {
                let update = wire::read(&message, &mut known.clone()).map_err(|_| Lost::Bug)?;
                mailbox.put(update);
            }
            Some(FromWorker::Answer(message)) => {
                return wire::read(&message, &mut known).map_err(|_| Lost::Bug);
            }
            Some(FromWorker::Lost(why)) => return Err(why),
            None => {}
        }
        rest(progress).await;
    }
}

/// A cancelled errand may still have something to hand over, so a cancellation does not end the wait.
async fn rest(progress: &Progress) {
    progress.rest_until(Instant::now() + POLL).await.ok();
}
