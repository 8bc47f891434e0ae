//! The objects on the board as it runs. A job looks at a snapshot now and then, and what it saw is
//! followed by arithmetic until the next look.

use std::{sync::Arc, time::Duration};

use bevy::prelude::Resource;
use lifelab_core::life::{
    Error, Rect,
    census::{Count, Sightings, look},
};
use web_time::Instant;

use super::{Session, Task};

/// While the board runs, a look is followed by a rest this many times as long, and at least this.
const REST_FACTOR: u32 = 4;
const SHORTEST_REST: Duration = Duration::from_millis(150);

#[derive(Resource, Default)]
pub struct Spotter {
    /// The session's run that all this is about.
    run: Option<super::RunId>,
    seen: Option<Result<Arc<Seen>, Error>>,
    look: Option<Task<(Result<Seen, Error>, Duration)>>,
    /// The region and the revision of the latest look to be started.
    asked: Option<(Rect, super::Revision)>,
    next_look: Option<Instant>,
}

pub struct Seen {
    pub region: Rect,
    /// The rarest come first.
    pub sightings: Sightings,
    pub counts: Vec<Count>,
}

impl Spotter {
    pub fn seen(&self) -> Option<&Seen> {
        self.seen.as_ref()?.as_deref().ok()
    }

    /// Why the last look saw nothing.
    pub fn error(&self) -> Option<&Error> {
        self.seen.as_ref()?.as_ref().err()
    }

    /// Keeps up with the objects in `wanted`. Without that it does nothing.
    pub fn update(&mut self, session: &Session, wanted: Option<Rect>, is_running: bool) {
        if self.run != Some(session.run()) {
            *self = Self { run: Some(session.run()), ..Self::default() };
        }
        if let Some(outcome) = self.look.as_ref().and_then(Task::poll) {
            self.look = None;
            if let Ok((seen, time)) = outcome {
                self.next_look = Some(Instant::now() + (time * REST_FACTOR).max(SHORTEST_REST));
                self.seen = Some(seen.map(Arc::new));
            }
        }
        let Some(region) = wanted.filter(|_| self.look.is_none()) else { return };
        let is_resting = is_running && self.next_look.is_some_and(|due| Instant::now() < due);
        let is_current =
            |(asked, revision): (Rect, super::Revision)| match revision == session.revision() {
                true => asked.encloses(region),
                // A pattern that spreads must not cut the rest short, as a pointer that moves on may.
                false => is_resting && asked.intersection(region).is_some(),
            };
        let snapshot = session.document().current.clone();
        let Some(universe) =
            snapshot.universe().filter(|_| !self.asked.is_some_and(is_current)).cloned()
        else {
            return;
        };
        self.asked = Some((region, session.revision()));
        self.look = Some(Task::spawn(async move |progress| {
            let started = Instant::now();
            let seen = look(&universe, region, progress).await;
            (seen.map(|sightings| Seen::new(region, sightings)), started.elapsed())
        }));
    }
}

impl Seen {
    fn new(region: Rect, mut sightings: Sightings) -> Self {
        let counts: Vec<Count> = sightings.tally().counts().into_iter().cloned().collect();
        let rank = |code: &str| counts.iter().position(|count| count.species.code == code);
        sightings.objects.sort_by_cached_key(|seen| std::cmp::Reverse(rank(&seen.species.code)));
        Self { region, sightings, counts }
    }
}
