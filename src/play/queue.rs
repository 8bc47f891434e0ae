//! The requests that wait their turn behind a job, and which of them cut it short instead.

use std::collections::VecDeque;

use bevy::prelude::Resource;

use super::{EditorRequest, Jobs, Kind, PlaybackRequest::*, Request};

/// A key held down on a slow board must not run up steps that go on after it is let go.
const MAX_STEPS: usize = 4;

#[derive(Resource, Default)]
pub struct Queue(VecDeque<Request>);

impl Queue {
    pub fn push(&mut self, request: Request, jobs: &mut Jobs) {
        let request = match (request, jobs.awaited()) {
            (Request::Playback(Toggle | PauseOrStep), Some(Kind::Jump { .. })) => Pause.into(),
            (request, _) => request,
        };
        if jobs.awaited().is_none() {
            return self.0.push_back(request);
        }
        match request {
            Request::Cancel | Request::Playback(Pause) => {
                self.0.retain(|queued| !is_step(queued));
                jobs.cancel_awaited();
                // Escape has had its one effect, while Pause may still have a run to stop.
                self.0.extend(matches!(request, Request::Playback(_)).then_some(request));
            }
            _ if is_step(&request) && self.0.len() >= MAX_STEPS => {}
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
        let gives_way = matches!(jobs.awaited(), Some(Kind::Jump { .. } | Kind::Replay { .. }));
        if gives_way && self.0.iter().any(concerns_the_board) {
            jobs.cancel_awaited();
        }
        self.0.pop_front_if(|_| jobs.awaited().is_none())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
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
