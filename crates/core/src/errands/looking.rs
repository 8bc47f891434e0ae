//! Questions about a board: what it does, and which objects are on it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Errand, Updates};
use crate::{
    lab::infection::{self, SearchError, Solutions},
    life::{
        DEFAULT_LOOKAHEAD, EngineOptions, Error, Progress, Rect, Universe, Verdict,
        census::{Sighting, Sightings, census, look},
        identify::identify_briefly,
    },
    model::Snapshot,
    wire::AsJson,
};

/// Looks a little way ahead, to say what the pattern does. There is no verdict on wanderers.
#[derive(Serialize, Deserialize)]
pub struct Identify(pub Arc<Snapshot>);

impl Errand for Identify {
    type Answer = Option<AsJson<Verdict>>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, progress: &Progress) -> Self::Answer {
        identify_briefly(self.0.universe()?, progress).await.ok().map(AsJson)
    }
}

/// Lists the objects in a region, as things stand.
#[derive(Serialize, Deserialize)]
pub struct Look {
    pub snapshot: Arc<Snapshot>,
    pub region: Rect,
}

impl Errand for Look {
    type Answer = Result<Sightings, Error>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, progress: &Progress) -> Self::Answer {
        match self.snapshot.universe() {
            Some(universe) => look(universe, self.region, progress).await,
            None => Ok(Sightings::default()),
        }
    }
}

/// Runs a soup until it has settled, and finds one object with the apgcode `code` in it.
#[derive(Serialize, Deserialize)]
pub struct FindInSoup {
    pub soup: Universe,
    pub code: String,
}

/// An object as it is once its soup has settled.
#[derive(Clone, Serialize, Deserialize)]
pub struct Target {
    pub object: Sighting,
    /// The generation at which the soup settles.
    pub settles_at: u64,
}

impl Errand for FindInSoup {
    type Answer = Result<Option<Target>, Error>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, progress: &Progress) -> Self::Answer {
        let Self { mut soup, code } = self;
        let settles_at = census(&soup, DEFAULT_LOOKAHEAD, progress).await?.generation;
        soup.advance_in_slices(settles_at, EngineOptions::default(), progress).await?;
        let objects = look(&soup, Rect::PLANE, progress).await?.objects;
        let object = objects.into_iter().find(|object| object.species.code == code);
        Ok(object.map(|object| Target { object, settles_at }))
    }
}

/// Works out the infection puzzle's answers, for a board of this side.
#[derive(Serialize, Deserialize)]
pub struct SolveInfection {
    pub side: usize,
}

impl Errand for SolveInfection {
    type Answer = Result<Solutions, SearchError>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, progress: &Progress) -> Self::Answer {
        infection::solve(self.side, progress).await
    }
}
