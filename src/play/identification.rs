//! Live identification: a job looks ahead of the run to say what the pattern does.
//!
//! The job is limited by the work that it does, and never by the clock. A slow machine therefore
//! gets the same verdict as a fast one, only later.

use std::{sync::Arc, time::Duration};

use bevy::prelude::Resource;
use lifelab_core::{
    errands::Identify,
    formats,
    library::plain_words::describe_group,
    life::{Progress, Rect, Verdict, census::look},
    model::{Document, Setup, Snapshot},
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
    /// What the pattern ends as, if that is several objects that all have names.
    group: Option<String>,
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

    /// The objects that the pattern ends as, in plain words, if it ends as several.
    pub fn group(&self) -> Option<&str> {
        self.looks.answer()?.group.as_deref()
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
            Some(Look { from, verdict: Verdict::Unknown { after }, .. }) => {
                document.current.generation() > from.saturating_add(*after)
            }
            Some(_) => false,
        }
    }
}

fn look_ahead(snapshot: Arc<Snapshot>) -> Task<Look> {
    Task::spawn(async move |progress| {
        let verdict = match perform(Identify(snapshot.clone()), progress).await {
            Ok(Some(AsJson(verdict))) => verdict,
            Ok(None) | Err(_) => NO_VERDICT.clone(),
        };
        let group = group_in(&snapshot, &verdict, progress).await;
        Look { from: snapshot.generation(), verdict, group }
    })
}

/// Splits what the pattern becomes into its objects. An apgcode holds the cells, so nothing is run again.
async fn group_in(snapshot: &Snapshot, verdict: &Verdict, progress: &Progress) -> Option<String> {
    let apgcode = verdict.apgcode()?;
    let rule = snapshot.rule()?;
    let pattern = formats::read(apgcode.as_bytes()).ok()?.pattern;
    let setup = Setup { rule: Some(rule.clone()), ..Setup::default() };
    let end = setup.build(Some(pattern)).ok()?.snapshot;
    let seen = look(end.universe()?, Rect::PLANE, progress).await.ok()?;

    let is_a_group = seen.objects.len() > 1 && seen.unresolved.is_empty();
    let has_names = seen.objects.iter().all(|object| object.species.name.is_some());
    (is_a_group && has_names).then(|| describe_group(&seen.tally(), apgcode, &rule))
}
