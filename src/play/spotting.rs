//! The objects on the board as it runs. A job looks at a snapshot now and then, and what it saw is
//! followed by arithmetic until the next look.

use std::{cmp::Reverse, time::Duration};

use bevy::prelude::Resource;
use lifelab_core::{
    errands::Look,
    life::{
        Error, Rect,
        census::{Count, Sightings},
    },
};

use super::{Latest, Rest, Revision, RunId, Session, Task, perform};

/// The rest between two looks while the board runs.
const REST: Rest = Rest { factor: 4, at_least: Duration::from_millis(150) };

#[derive(Resource, Default)]
pub struct Spotter {
    /// The session's run that the looks are about.
    run: Option<RunId>,
    looks: Latest<Question, Result<Seen, Error>>,
}

/// What a look is at: a region of the board, as it was at one revision.
#[derive(Clone, Copy, PartialEq)]
struct Question {
    region: Rect,
    revision: Revision,
}

/// What a look saw.
pub struct Seen {
    pub region: Rect,
    /// The objects, rarest first.
    pub sightings: Sightings,
    /// How many there are of each species, commonest first.
    pub counts: Vec<Count>,
}

impl Spotter {
    pub fn seen(&self) -> Option<&Seen> {
        self.looks.answer()?.as_ref().ok()
    }

    /// Why the last look saw nothing.
    pub fn error(&self) -> Option<&Error> {
        self.looks.answer()?.as_ref().err()
    }

    /// Keeps up with the objects in the region that is `wanted`. Without one it starts no job.
    pub fn update(&mut self, session: &Session, wanted: Option<Rect>, is_running: bool) {
        if self.run != Some(session.run()) {
            *self = Self { run: Some(session.run()), ..Self::default() };
        }
        let revision = session.revision();
        let mut question = wanted.map(|region| Question { region, revision });
        let mut rest = Rest::NONE;
        if let Some(region) = wanted
            && let Some(last) = self.looks.question()
        {
            if last.revision == revision {
                if last.region.encloses(region) {
                    question = None;
                }
            } else if is_running && last.region.intersection(region).is_some() {
                // A pointer that has moved elsewhere skips the rest. A spreading pattern does not.
                rest = REST;
            }
        }
        self.looks.keep_up(question, rest, || {
            let region = wanted.expect("a job starts only if there is a question");
            let snapshot = session.document().current.clone();
            Task::spawn(async move |progress| {
                let sightings = perform(Look { snapshot, region }, progress).await??;
                Ok(Seen::new(region, sightings))
            })
        });
    }
}

impl Seen {
    fn new(region: Rect, mut sightings: Sightings) -> Self {
        let counts: Vec<Count> = sightings.tally().counts().into_iter().cloned().collect();
        let rank = |code: &str| counts.iter().position(|count| count.species.code == code);
        sightings.objects.sort_by_cached_key(|object| Reverse(rank(&object.species.code)));
        Self { region, sightings, counts }
    }
}
