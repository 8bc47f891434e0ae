//! The requests that wait their turn behind a job, and which of them cut the job short instead.

use std::collections::VecDeque;

use bevy::prelude::Resource;

use super::{EditorRequest, JobKind, Jobs, PlaybackRequest::*, Request};

/// A step is dropped if this many requests are waiting. Otherwise a key that is held down on a slow
/// board would run up steps that go on after it is let go.
const MAX_WAITING_STEPS: usize = 4;

#[derive(Resource, Default)]
pub struct Queue(VecDeque<Request>);

impl Queue {
    /// Adds a request at the back. Cancel and Pause also stop the job that is being waited for.
    pub fn push(&mut self, request: Request, jobs: &mut Jobs) {
        let Some(awaited) = jobs.awaited() else {
            self.0.push_back(request);
            return;
        };
        let is_jumping = matches!(awaited, JobKind::Jump { .. });
        match request {
            Request::Cancel => self.stop_waiting(jobs),
            Request::Playback(Pause) => self.pause(jobs),
            // A jump looks like a run, so the keys that pause a run stop it too.
            Request::Playback(Toggle | PauseOrStep) if is_jumping => self.pause(jobs),
            _ if is_step(&request) && self.0.len() >= MAX_WAITING_STEPS => {}
            _ => self.0.push_back(request),
        }
    }

    /// Puts a request that follows from the last one ahead of those that are waiting.
    pub fn push_next(&mut self, request: impl Into<Request>) {
        self.0.push_front(request.into());
    }

    /// The next request, unless it has to wait for a job.
    pub fn pop(&mut self, jobs: &mut Jobs) -> Option<Request> {
        // A jump may take for ever, so it gives way to anything that concerns the board.
        let gives_way =
            matches!(jobs.awaited(), Some(JobKind::Jump { .. } | JobKind::Replay { .. }));
        if gives_way && self.0.iter().any(concerns_the_board) {
            jobs.cancel_awaited();
        }
        if jobs.awaited().is_some() {
            return None;
        }
        self.0.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Cancels the awaited job, and the steps that were waiting behind it.
    fn stop_waiting(&mut self, jobs: &mut Jobs) {
        self.0.retain(|queued| !is_step(queued));
        jobs.cancel_awaited();
    }

    fn pause(&mut self, jobs: &mut Jobs) {
        self.stop_waiting(jobs);
        // There may be a run to stop as well as the job.
        self.0.push_back(Pause.into());
    }
}

fn is_step(request: &Request) -> bool {
    matches!(request, Request::Playback(Step | StepBack | PauseOrStep))
}

fn concerns_the_board(request: &Request) -> bool {
    !matches!(
        request,
        Request::Playback(SetSpeed(_) | ShiftSpeed(_) | SetStep(_))
            | Request::Editor(EditorRequest::EndStroke)
            | Request::Notify(_)
    )
}
