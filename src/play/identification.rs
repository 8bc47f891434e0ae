//! Live identification: a job looks ahead of the run to say what the pattern does.

use std::time::Duration;

use bevy::prelude::Resource;
use lifelab_core::{
    life::{DEFAULT_LOOKAHEAD, Verdict, identify},
    model::Document,
};
use web_time::Instant;

use super::{Session, Task};

const TIME_LIMIT: Duration = Duration::from_millis(1500);
/// A run that outlives its verdict is examined again after this many times as long as the last
/// look took, which keeps the cost to a twentieth of one core.
const REST_FACTOR: u32 = 20;
const NO_VERDICT: Verdict = Verdict::Unknown { after: 0 };

#[derive(Resource, Default)]
pub struct Identification {
    /// The session's run that all this is about.
    run: Option<super::RunId>,
    verdict: Option<Verdict>,
    /// The generation that the verdict's look started from.
    from: u64,
    /// The look under way, and the generation that it started from.
    look: Option<(Task<Verdict>, u64)>,
    next_look: Option<Instant>,
}

impl Identification {
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// Whether the verdict may have held since before the generation that it names.
    pub fn came_late(&self, document: &Document) -> bool {
        self.from > document.origin.generation()
            && self.verdict().and_then(Verdict::since) == Some(self.from)
    }

    pub fn update(&mut self, session: &Session, is_running: bool) {
        if self.run != Some(session.run()) {
            *self = Self { run: Some(session.run()), ..Self::default() };
        }
        if let Some((task, from)) = &self.look {
            if let Some(verdict) = task.poll() {
                self.next_look = Some(Instant::now() + task.age().min(TIME_LIMIT) * REST_FACTOR);
                (self.verdict, self.from) = (Some(verdict.unwrap_or(NO_VERDICT)), *from);
                self.look = None;
            } else if task.age() > TIME_LIMIT {
                task.progress().cancel();
            }
            return;
        }
        let document = session.document();
        let snapshot = match (self.next_look, &self.verdict) {
            (None, _) if document.current.universe().is_some() => document.origin.clone(),
            (Some(due), Some(Verdict::Unknown { after }))
                if document.current.generation() > self.from.saturating_add(*after)
                    && (!is_running || Instant::now() > due) =>
            {
                document.current.clone()
            }
            _ => return,
        };
        let from = snapshot.generation();
        let task = Task::spawn(async move |progress| match snapshot.universe() {
            Some(cells) => identify(cells, DEFAULT_LOOKAHEAD, progress).await.unwrap_or(NO_VERDICT),
            None => NO_VERDICT,
        });
        self.look = Some((task, from));
    }
}
