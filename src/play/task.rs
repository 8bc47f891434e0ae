//! A job that the platform is running: on a thread of its own, or in a browser between frames.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use lifelab_core::life::{Progress, job::Job};
use web_time::Instant;

use crate::shell::{Next, executor};

static TASKS: AtomicUsize = AtomicUsize::new(0);

/// Whether anything is waiting for a job's result. The window stays awake for that.
pub fn has_tasks() -> bool {
    TASKS.load(Relaxed) > 0
}

/// A result on its way. Dropping the task cancels the job.
pub struct Task<T> {
    progress: Progress,
    started: Instant,
    /// The lock is only there to make the task `Sync`.
    result: Mutex<Receiver<T>>,
}

/// The job panicked. It had only a snapshot, so nothing else is harmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("failed because of a bug in Lifelab")]
pub struct Panicked;

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl AsyncFnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (progress, (sender, receiver)) = (Progress::default(), mpsc::channel());
        let task =
            Self { progress: progress.clone(), started: Instant::now(), result: receiver.into() };
        TASKS.fetch_add(1, Relaxed);
        executor::spawn(move || {
            let its_progress = progress.clone();
            let mut job = Job::new(async move { work(&its_progress).await }, progress.clone());
            move |deadline| match job.poll(deadline) {
                Some(result) => {
                    // Sending fails only when the task was dropped, and then nobody wants the result.
                    sender.send(result).ok();
                    Next::Done
                }
                None => progress.take_rest().map_or(Next::Continue, Next::RestUntil),
            }
        });
        task
    }

    /// The result, if it comes within `timeout`. After that the task is spent.
    pub fn wait(&self, timeout: Duration) -> Option<Result<T, Panicked>> {
        let result = self.result.lock().unwrap_or_else(PoisonError::into_inner);
        match executor::wait(&result, timeout) {
            Ok(result) => Some(Ok(result)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(Panicked)),
        }
    }

    pub fn poll(&self) -> Option<Result<T, Panicked>> {
        self.wait(Duration::ZERO)
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
        TASKS.fetch_sub(1, Relaxed);
    }
}

/// The answer to a question that keeps changing. Only the latest is worked on.
pub struct Latest<Q, T> {
    question: Option<Q>,
    task: Option<Task<T>>,
    answer: Option<T>,
}

impl<Q, T> Default for Latest<Q, T> {
    fn default() -> Self {
        Self { question: None, task: None, answer: None }
    }
}

impl<Q: PartialEq, T: Send + 'static> Latest<Q, T> {
    /// Starts a job if the question is new. One that takes longer than `limit` is told to stop.
    pub fn ask(
        &mut self,
        question: Option<Q>,
        limit: Duration,
        start: impl FnOnce() -> Option<Task<T>>,
    ) {
        if question != self.question {
            (self.task, self.answer) = (None, None);
            self.task = question.as_ref().and_then(|_| start());
            self.question = question;
        }
        let Some(task) = &self.task else { return };
        match task.poll() {
            Some(answer) => (self.task, self.answer) = (None, answer.ok()),
            None if task.age() > limit => task.progress().cancel(),
            None => {}
        }
    }

    pub fn answer(&self) -> Option<&T> {
        self.answer.as_ref()
    }
}
