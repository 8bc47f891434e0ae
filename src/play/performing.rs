//! Having an errand run, from within a job. A desktop runs it there and then, since the job has a
//! thread of its own. A browser sends it to a worker, and the job only waits.

use std::{any::type_name, hint::black_box, sync::Arc, time::Duration};

use lifelab_core::{
    errands::{Errand, Lost},
    life::Progress,
    wire::{self, Known},
};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use web_time::Instant;

use crate::shell::{BYTES_AT_A_TIME, FromWorker, workers};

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
    let size = wire::size(&errand, &known).map_err(|_| Lost::Bug)?;
    let buffer = touched_memory(size, progress).await;
    let message = wire::write_into(buffer, &errand, &mut known).map_err(|_| Lost::Bug)?;
    let reads = errand.reads();
    let mut worker =
        workers::send(type_name::<E>(), message, &reads, E::USES_CACHE, progress).await;
    drop(errand);

    loop {
        let is_cancelled = progress.check().is_err();
        if is_cancelled {
            worker.cancel();
        }
        let message = worker.receive(progress).await;
        progress.report(worker.reached());
        match message {
            Some(FromWorker::Update(message)) => {
                mailbox.put(read(&message, known.clone(), progress).await?);
            }
            Some(FromWorker::Answer(message)) => {
                return read(&message, known, progress).await;
            }
            Some(FromWorker::Lost(why)) => return Err(why),
            None => {}
        }
        rest(progress).await;
    }
}

async fn read<T: DeserializeOwned>(
    message: &[u8],
    mut known: Known,
    progress: &Progress,
) -> Result<T, Lost> {
    // The value is about as large as its message, and takes the memory that this frees.
    drop(touched_memory(message.len(), progress).await);
    wire::read(message, &mut known).map_err(|_| Lost::Bug)
}

/// Using memory for the first time takes far longer than copying a board into it. The copying has to
/// be done in one slice, so the first use is spread over the slices before that.
async fn touched_memory(bytes: usize, progress: &Progress) -> Vec<u8> {
    let mut memory = Vec::with_capacity(bytes);
    while memory.len() < bytes {
        memory.resize(bytes.min(memory.len() + BYTES_AT_A_TIME), 1);
        progress.yield_if_due().await.ok();
    }
    black_box(memory)
}

/// A cancelled errand may still have something to hand over, so a cancellation does not end the wait.
async fn rest(progress: &Progress) {
    progress.rest_until(Instant::now() + POLL).await.ok();
}
