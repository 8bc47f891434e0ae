//! A soup search in the background, and the replay of one of its finds.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::prelude::Resource;
use lifelab_core::life::{
    DEFAULT_LOOKAHEAD, EngineOptions, Error, Pattern, Progress, Rect, Rule, Species, Topology,
    Universe,
    census::{Sighting, census, look},
    search::{Found, Lifespan, Searcher, fresh_root, soup_pattern},
};
use web_time::Instant;

use super::Task;

/// How often the findings are brought up to date.
const REFRESH: Duration = Duration::from_millis(200);

#[derive(Resource, Default)]
pub struct SoupSearch {
    findings: Arc<Mutex<Option<Arc<Findings>>>>,
    /// It gives its searcher back when it is stopped, to go on with later.
    task: Option<Task<Result<Searcher, Error>>>,
    stopped: Option<Searcher>,
    error: Option<String>,
}

pub struct Findings {
    pub rule: Rule,
    pub root: String,
    pub soups: u64,
    pub soups_a_second: f64,
    /// The rarest come first, and the latest of those.
    pub found: Vec<Found>,
    pub longest: Option<Lifespan>,
}

impl SoupSearch {
    pub fn findings(&self) -> Option<Arc<Findings>> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// Goes on with the last search if that was under the same rule.
    pub fn start(&mut self, rule: Rule) {
        let earlier = self.findings().filter(|findings| findings.rule == rule);
        let earlier = self.stopped.take().zip(earlier);
        if earlier.is_none() {
            *self = Self::default();
        }
        let shared = self.findings.clone();
        self.task = Some(Task::spawn(async move |progress| {
            let (mut searcher, root, mut soups) = match earlier {
                Some((searcher, findings)) => (searcher, findings.root.clone(), findings.soups),
                None => {
                    Searcher::check_rule(&rule, progress).await?;
                    let root = fresh_root();
                    (Searcher::new(&rule, &root)?, root, 0)
                }
            };
            let (started, first) = (Instant::now(), soups);
            while progress.check().is_ok() {
                match search_a_while(&mut searcher, &mut soups, progress).await {
                    Ok(()) | Err(Error::Cancelled) => {}
                    Err(error) => return Err(error),
                }
                let mut found: Vec<Found> = searcher.found().cloned().collect();
                found.sort_by_key(|found| (found.count, std::cmp::Reverse(found.soup)));
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(Findings {
                    rule: rule.clone(),
                    root: root.clone(),
                    soups,
                    soups_a_second: (soups - first) as f64 / started.elapsed().as_secs_f64(),
                    found,
                    longest: searcher.longest(),
                }));
            }
            Ok(searcher)
        }));
    }

    pub fn stop(&self) {
        self.task.iter().for_each(|task| task.progress().cancel());
    }

    pub fn update(&mut self) {
        let Some(outcome) = self.task.as_ref().and_then(Task::poll) else { return };
        self.task = None;
        match outcome {
            Ok(Ok(searcher)) => self.stopped = Some(searcher),
            Ok(Err(Error::Cancelled)) => {}
            Ok(Err(error)) => self.error = Some(error.to_string()),
            Err(panicked) => self.error = Some(format!("the search {panicked}")),
        }
    }
}

async fn search_a_while(
    searcher: &mut Searcher,
    soups: &mut u64,
    progress: &Progress,
) -> Result<(), Error> {
    let end = Instant::now() + REFRESH;
    while Instant::now() < end {
        progress.yield_if_due().await?;
        searcher.search(*soups, progress).await?;
        *soups += 1;
    }
    searcher.rank(progress).await
}

/// The object that a replayed soup is going to make.
#[derive(Resource, Default)]
pub struct Quarry {
    /// The name that the soup's document has.
    soup: Option<String>,
    task: Option<Task<Result<Option<(Sighting, u64)>, Error>>>,
    /// With the generation at which the soup settles.
    found: Option<(Sighting, u64)>,
}

impl Quarry {
    /// The pattern to open, and the search for where it leaves one of `species`.
    pub fn replay(&mut self, soup: &str, rule: &Rule, species: Option<Arc<Species>>) -> Pattern {
        let (rule, topology) = (rule.clone(), Topology::Open);
        let pattern =
            Pattern { rule: Some(rule.clone()), topology: Some(topology), ..soup_pattern(soup) };
        let shape = pattern.shape.clone();
        let task = species.map(|species| {
            Task::spawn(async move |progress| {
                let mut universe = Universe::with_shape(rule, topology, &shape)?;
                let end = census(&universe, DEFAULT_LOOKAHEAD, progress).await?.generation;
                universe.advance_in_slices(end, EngineOptions::default(), progress).await?;
                let mut objects = look(&universe, Rect::PLANE, progress).await?.objects.into_iter();
                Ok(objects.find(|seen| seen.species.code == species.code).map(|seen| (seen, end)))
            })
        });
        *self = Self { soup: pattern.name.clone(), task, found: None };
        pattern
    }

    /// The object and its generation, if the document of this name is the soup.
    pub fn in_document(&self, name: Option<&str>) -> Option<&(Sighting, u64)> {
        self.found.as_ref().filter(|_| self.soup.as_deref() == name)
    }

    /// Says where the object will be, once that is known and the soup is on show.
    pub fn update(&mut self, name: Option<&str>) -> Option<Rect> {
        let outcome = self.task.as_ref().filter(|_| self.soup.as_deref() == name)?.poll()?;
        (self.task, self.found) = (None, outcome.ok().and_then(Result::ok).flatten());
        self.found.as_ref().map(|(seen, generation)| seen.bounds(*generation))
    }
}
