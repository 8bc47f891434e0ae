//! A desktop has threads, and needs no workers. But the game's tests use this stand-in for one, so
//! that they try the messages that a browser relies on.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use lifelab_core::{errands::Serving, life::Progress};

use crate::shell::FromWorker;

pub const EXIST: bool = cfg!(test);

const SLICE: Duration = Duration::from_millis(20);

/// An errand that runs on the caller's thread, whenever that asks for its messages.
pub struct Worker {
    serving: Serving,
    /// It is held back until the last update has gone.
    answer: Option<Vec<u8>>,
    resting_until: Option<Instant>,
}

pub async fn send(
    kind: &str,
    message: Vec<u8>,
    _reads: &[PathBuf],
    _uses_cache: bool,
    _: &Progress,
) -> Worker {
    Worker { serving: Serving::begin(kind, &message), answer: None, resting_until: None }
}

impl Worker {
    pub fn cancel(&self) {
        self.serving.progress().cancel();
    }

    pub fn reached(&self) -> u64 {
        self.serving.progress().reached()
    }

    pub async fn receive(&mut self, _: &Progress) -> Option<FromWorker> {
        let now = Instant::now();
        if self.answer.is_none() && self.resting_until.is_none_or(|then| then <= now) {
            self.answer = self.serving.work(now + SLICE);
            self.resting_until = self.serving.progress().take_rest();
        }
        match self.serving.take_update() {
            Some(update) => Some(FromWorker::Update(update)),
            None => self.answer.take().map(FromWorker::Answer),
        }
    }
}
