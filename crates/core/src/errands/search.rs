//! One core's share of a soup search.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{Errand, Updates};
use crate::life::{
    Error, Progress, Rule,
    search::{Found, Lifespan, Searcher, SoupSymmetry},
};

/// How often the haul is brought up to date.
const REFRESH: Duration = Duration::from_millis(200);

/// Runs the soup numbered `first`, and then one in every `every`, until it is cancelled.
#[derive(Serialize, Deserialize)]
pub struct SearchSoups {
    pub rule: Rule,
    pub symmetry: SoupSymmetry,
    pub root: String,
    pub first: u64,
    pub every: u64,
}

/// What some soups have left.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Haul {
    pub soups: u64,
    pub soups_a_second: f64,
    pub found: Vec<Found>,
    pub longest: Option<Lifespan>,
}

impl Errand for SearchSoups {
    type Answer = Result<Haul, Error>;
    type Update = Haul;

    async fn run(self, updates: Updates<'_, Haul>, progress: &Progress) -> Self::Answer {
        Searcher::check_rule(&self.rule, progress).await?;
        let mut searcher = Searcher::new(&self.rule, &self.root, self.symmetry)?;
        let started = Instant::now();
        let mut soups = 0;
        loop {
            let result = self.run_a_while(&mut searcher, &mut soups, progress).await;
            let haul = Haul {
                soups,
                soups_a_second: soups as f64 / started.elapsed().as_secs_f64(),
                found: searcher.found().cloned().collect(),
                longest: searcher.longest(),
            };
            match result {
                Ok(()) => updates(haul),
                Err(Error::Cancelled) => return Ok(haul),
                Err(error) => return Err(error),
            }
        }
    }
}

impl SearchSoups {
    /// `soups` counts the soups that are finished.
    async fn run_a_while(
        &self,
        searcher: &mut Searcher,
        soups: &mut u64,
        progress: &Progress,
    ) -> Result<(), Error> {
        let end = Instant::now() + REFRESH;
        while Instant::now() < end {
            progress.yield_if_due().await?;
            searcher.search(self.first + *soups * self.every, progress).await?;
            *soups += 1;
        }
        searcher.rank(progress).await
    }
}

impl Haul {
    /// Adds what other soups have left.
    pub fn add(&mut self, other: &Self) {
        self.soups += other.soups;
        self.soups_a_second += other.soups_a_second;

        self.found.extend_from_slice(&other.found);
        self.found.sort_by(|a, b| (&a.species.code, a.soup).cmp(&(&b.species.code, b.soup)));
        self.found.dedup_by(|later, earlier| {
            let is_same_species = later.species.code == earlier.species.code;
            if is_same_species {
                earlier.count += later.count;
            }
            is_same_species
        });

        let both = self.longest.iter().chain(&other.longest);
        self.longest = both.max_by_key(|longest| longest.lifespan).cloned();
    }
}
