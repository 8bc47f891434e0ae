//! Live identification: a job looks ahead of the run to say what the pattern does.
//!
//! The job is limited by the work that it does, and never by the clock. A slow machine therefore
//! gets the same verdict as a fast one, only later.

use std::{sync::Arc, time::Duration};

use bevy::prelude::Resource;
use lifelab_core::{
    errands::Identify,
    life::Verdict,
    model::{Document, Snapshot},
    wire::AsJson,
};

use super::{Latest, Rest, RunId, Session, Task, perform};

/// A run that goes past the generations examined is examined again. This rest between the looks
/// keeps their cost to a twentieth of one core.
const REST: Rest = Rest { factor: 20, at_least: Duration::ZERO };
/// The verdict on a pattern that could not be examined.
static NO_VERDICT: Verdict = Verdict::Unknown { after: 0 };

#[derive(Resource, Default)]
pub struct Identification {
    /// The session's run that the looks are about.
    run: Option<RunId>,
    /// The question is the generation that a look starts from.
    looks: Latest<u64, Look>,
}

struct Look {
    /// The generation that the look started from.
    from: u64,
    verdict: Verdict,
}

impl Identification {
    /// What the pattern does, once the first look has ended.
    pub fn verdict(&self) -> Option<&Verdict> {
        let has_failed = self.looks.question().is_some() && !self.looks.is_working();
        match self.looks.answer() {
            Some(look) => Some(&look.verdict),
            None if has_failed => Some(&NO_VERDICT),
            None => None,
        }
    }

    /// Whether the verdict may have held since before the generation that it names.
    pub fn came_late(&self, document: &Document) -> bool {
        self.looks.answer().is_some_and(|look| {
            look.from > document.origin.generation() && look.verdict.since() == Some(look.from)
        })
    }

    pub fn update(&mut self, session: &Session, is_running: bool) {
        if self.run != Some(session.run()) {
            *self = Self { run: Some(session.run()), ..Self::default() };
        }
        let document = session.document();
        let snapshot =
            if self.looks.answer().is_none() { &document.origin } else { &document.current };
        let question = self.needs_a_look(document).then(|| snapshot.generation());
        let rest = if is_running { REST } else { Rest::NONE };
        self.looks.keep_up(question, rest, || look_ahead(snapshot.clone()));
    }

    /// Whether there has been no look yet, or the run has gone past all that the last one examined.
    fn needs_a_look(&self, document: &Document) -> bool {
        match self.looks.answer() {
            None => document.current.universe().is_some(),
            Some(Look { from, verdict: Verdict::Unknown { after } }) => {
                document.current.generation() > from.saturating_add(*after)
            }
            Some(_) => false,
        }
    }
}

fn look_ahead(snapshot: Arc<Snapshot>) -> Task<Look> {
    Task::spawn(async move |progress| {
        let from = snapshot.generation();
        match perform(Identify(snapshot), progress).await {
            Ok(Some(AsJson(verdict))) => Look { from, verdict },
            Ok(None) | Err(_) => Look { from, verdict: NO_VERDICT.clone() },
        }
    })
}
