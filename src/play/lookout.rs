//! Live identification: a thread looks ahead of the run to say what the pattern does.

use std::time::{Duration, Instant};

use super::{Document, Task};
use crate::life::{DEFAULT_LOOKAHEAD, Verdict, identify};

const TIME_LIMIT: Duration = Duration::from_millis(1500);
/// A run that outlives its verdict is examined again after this many times as long as the last
/// look took, which keeps the cost to a twentieth of one core.
const REST_FACTOR: u32 = 20;

#[derive(Default)]
pub struct Lookout {
    verdict: Option<Verdict>,
    task: Option<Task<(Option<Verdict>, u64)>>,
    /// The generation that the verdict's look started from.
    from: u64,
    next_look: Option<Instant>,
}

impl Lookout {
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    pub fn is_looking(&self) -> bool {
        self.task.is_some()
    }

    /// Whether the verdict may have held since before the generation that it names.
    pub fn came_late(&self, board: &Document) -> bool {
        self.from > board.origin.generation()
            && self.verdict().and_then(Verdict::since) == Some(self.from)
    }

    /// Stops looking. The next update starts again.
    pub(super) fn rest(&mut self) {
        if self.task.take().is_some() {
            self.next_look = None;
        }
    }

    pub(super) fn update(&mut self, board: &Document, running: bool) {
        if let Some(task) = &self.task {
            if let Some((verdict, from)) = task.poll() {
                self.next_look = Some(Instant::now() + task.age().min(TIME_LIMIT) * REST_FACTOR);
                (self.verdict, self.from, self.task) = (verdict, from, None);
            } else if task.age() > TIME_LIMIT {
                task.progress().cancel();
            }
            return;
        }
        let snapshot = match (self.next_look, &self.verdict) {
            (None, _) if board.snapshot.universe().is_some() => board.origin.clone(),
            (Some(due), Some(Verdict::Unknown { after }))
                if board.snapshot.generation() > self.from.saturating_add(*after)
                    && (!running || Instant::now() > due) =>
            {
                board.snapshot.clone()
            }
            _ => return,
        };
        self.task = Some(Task::spawn(move |progress| {
            let verdict = snapshot.universe().map(|universe| {
                identify(universe, DEFAULT_LOOKAHEAD, progress)
                    .unwrap_or(Verdict::Unknown { after: 0 })
            });
            (verdict, snapshot.generation())
        }));
    }
}
