//! Finds patterns that fit a description: parents, still lifes, oscillators, ships and collisions.
//!
//! ```text
//!   Question --spacetime--> solver --solving--> running --> Finds
//!        \------------------collision-----------/
//! ```
//!
//! A [`Search`] works a few milliseconds at a time, so it can be stopped and taken up again. Every
//! find has been run by the ordinary engine, and "there is none" is said only when it is proved.

mod collision;
mod counter;
mod finds;
mod lettering;
mod question;
mod running;
mod solver;
mod solving;
mod spacetime;
mod symmetric;
#[cfg(test)]
mod tests;
mod verdict;
pub mod word;

use web_time::Instant;

use crate::{
    life::{Cells, Progress, bytes_in, job::Sliced},
    platform::memory,
};

use collision::Colliding;
use finds::Finds;
pub use finds::{Find, Status};
pub use lettering::{MOST_CHARACTERS, lettering};
pub use question::{
    DEFAULT_MARGIN, Goal, MOST_COUNTED, MOST_GENERATIONS, MOST_UNKNOWNS, Prefer, Question, Refusal,
    check_rule,
};
pub use running::history;
use solving::Solving;
pub use symmetric::Symmetric;

/// The memory that is kept free for the ordinary engine, which checks each find.
const ENGINE_BYTES: usize = 1 << 20;

/// A question that is being worked on.
pub struct Search {
    question: Question,
    method: Method,
    finds: Finds,
    status: Status,
}

enum Method {
    Solving(Box<Solving>),
    Colliding(Colliding),
}

impl Search {
    pub fn new(question: Question) -> Result<Self, Refusal> {
        question.check()?;
        let method = match &question.goal {
            Goal::Collision { target, gliders } => {
                Method::Colliding(Colliding::new(target, *gliders))
            }
            _ => Method::Solving(Box::new(Solving::new(&question))),
        };
        let finds = Finds::new(question.prefer, question.count);
        Ok(Self { question, method, finds, status: Status::Unfinished })
    }

    /// Works for a few milliseconds, unless the search is over.
    pub fn work(&mut self) -> Status {
        if self.status != Status::Unfinished {
            return self.status;
        }
        if !self.has_room_to_grow() {
            self.status = Status::OutOfMemory;
            return self.status;
        }
        self.status = match &mut self.method {
            Method::Solving(solving) => solving.work(&self.question, &mut self.finds),
            Method::Colliding(colliding) => colliding.work(self.question.prefer, &mut self.finds),
        };
        self.status
    }

    /// A list grows by doubling, so the search needs as much memory again as it holds.
    fn has_room_to_grow(&self) -> bool {
        let method_bytes = match &self.method {
            Method::Solving(solving) => solving.bytes(),
            Method::Colliding(colliding) => colliding.bytes(),
        };
        let held = method_bytes + self.finds.bytes();
        // The window and the library set no cap on the process, so the search has one of its own.
        let is_within_own_cap = held <= bytes_in(memory::cap_mib()) / 2;
        is_within_own_cap && held + ENGINE_BYTES <= memory::room()
    }

    /// Works until the search is over, `progress` is cancelled, or the time is `until`. It reports
    /// [`Self::tried`] to `progress`. If it ends unfinished, it can be run again to go on.
    pub fn run<'a>(
        &'a mut self,
        progress: &'a Progress,
        until: Option<Instant>,
    ) -> Sliced<'a, Status> {
        Box::pin(async move {
            while self.work() == Status::Unfinished {
                progress.report(self.tried());
                let is_cancelled = progress.yield_if_due().await.is_err();
                if is_cancelled || until.is_some_and(|until| Instant::now() >= until) {
                    break;
                }
            }
            self.status
        })
    }

    /// Works until the search is over, however long that takes.
    pub fn finish(mut self) -> Self {
        while self.work() == Status::Unfinished {}
        self
    }

    pub fn question(&self) -> &Question {
        &self.question
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// The finds so far: the best first, or without a preference in the order of finding.
    pub fn finds(&self) -> &[Find] {
        &self.finds.list
    }

    /// Whether the fewest or the most cells were asked for, and no find can beat this one.
    pub fn is_proved_best(&self, find: &Find) -> bool {
        let Some(best) = self.finds().first() else { return false };
        let equals_the_best = find.cells.population() == best.cells.population();
        self.question.prefer != Prefer::Any && self.status == Status::Proved && equals_the_best
    }

    /// The cells that the solver is trying at this moment. They are only something to watch.
    pub fn glimpse(&self) -> Cells {
        match &self.method {
            Method::Solving(solving) => solving.glimpse(),
            Method::Colliding(_) => Cells::default(),
        }
    }

    /// How many dead ends have been ruled out, or how many collisions have been run.
    pub fn tried(&self) -> u64 {
        match &self.method {
            Method::Solving(solving) => solving.dead_ends(),
            Method::Colliding(colliding) => colliding.tried,
        }
    }
}
