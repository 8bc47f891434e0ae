//! Notices that a pattern has come back, by comparing each generation with a few *landmarks*.
//!
//! The first generation of each window is a landmark (Brent's method). That finds any repeat in the
//! end, but perhaps only after the run is over. So the generations that are 1, 2, 4, 8, ... before
//! the end of the run are landmarks too. If a pattern goes through its period twice in the run, one
//! of these lies between one and two periods before the end, and the pattern comes back to it.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::life::{
    Error,
    objects::{
        Motion,
        probe::{Outline, Probe},
    },
};

pub struct Landmarks {
    /// The generation at which the run ends.
    last: u64,
    window_start: Option<Landmark>,
    before_the_end: Vec<Landmark>,
}

/// A generation that later ones are compared with. Only a hash of its cells is kept.
struct Landmark {
    outline: Outline,
    hash: u64,
}

impl Landmarks {
    pub fn for_run_of(generations: u64) -> Self {
        Self { last: generations, window_start: None, before_the_end: Vec::new() }
    }

    pub fn start_window(&mut self, now: &Probe) -> Result<(), Error> {
        self.window_start = Some(Landmark::of(now)?);
        Ok(())
    }

    /// How the pattern repeats, if `now` is back at a landmark. Call this for every generation, so
    /// that the first return is the one found.
    pub async fn visit(&mut self, now: &Probe<'_>) -> Result<Option<Motion>, Error> {
        let population = now.population();
        let mut known_hash = None;
        for landmark in self.window_start.iter().chain(&self.before_the_end) {
            if landmark.outline.population() != population {
                continue;
            }
            let Some(motion) = landmark.outline.motion_to(now) else { continue };
            if known_hash.is_none() {
                known_hash = Some(hash_of(now)?);
            }
            // Different cells can have the same hash, so a match is checked by running on.
            if known_hash == Some(landmark.hash) && Box::pin(now.repeats(motion)).await? {
                return Ok(Some(motion));
            }
        }
        if (self.last - now.elapsed()).is_power_of_two() {
            self.before_the_end.push(Landmark::of(now)?);
        }
        Ok(None)
    }
}

impl Landmark {
    fn of(probe: &Probe) -> Result<Self, Error> {
        Ok(Self { outline: Outline::of(probe), hash: hash_of(probe)? })
    }
}

/// A hash of the cells that does not depend on where they are.
fn hash_of(probe: &Probe) -> Result<u64, Error> {
    Ok(FxBuildHasher.hash_one(probe.cells()?.normalised()))
}
