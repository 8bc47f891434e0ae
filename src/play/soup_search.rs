//! A soup search in the background, and the replay of one of its finds.

use std::{cmp::Reverse, sync::Arc, time::Duration};

use bevy::prelude::Resource;
use lifelab_core::{
    life::{
        DEFAULT_LOOKAHEAD, EngineOptions, Error, Progress, Rect, Rule, Species, Universe,
        census::{Sighting, census, look},
        search::{Found, Lifespan, Searcher, fresh_root, soup_pattern},
    },
    model::{BoardId, Document, Mode, Setup},
};
use parking_lot::Mutex;
use web_time::Instant;

use super::Task;

/// How often the findings are brought up to date.
const REFRESH: Duration = Duration::from_millis(200);

/// Where the job leaves its latest findings for the panel.
type SharedFindings = Arc<Mutex<Option<Arc<Findings>>>>;

#[derive(Resource, Default)]
pub struct SoupSearch {
    findings: SharedFindings,
    /// The job, which hands its search back when it is stopped.
    task: Option<Task<Result<Search, Error>>>,
    /// The search that was stopped, which can go on later.
    stopped: Option<Search>,
    error: Option<String>,
}

pub struct Findings {
    pub rule: Rule,
    pub root: String,
    pub soups: u64,
    pub soups_a_second: f64,
    /// The rarest come first. Among equally rare ones, the latest does.
    pub found: Vec<Found>,
    pub longest: Option<Lifespan>,
}

/// A search, and how far it has got.
struct Search {
    searcher: Searcher,
    rule: Rule,
    root: String,
    soups: u64,
}

impl SoupSearch {
    pub fn findings(&self) -> Option<Arc<Findings>> {
        self.findings.lock().clone()
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// Starts a search. It goes on with the last one if that was under the same rule.
    pub fn start(&mut self, rule: Rule) {
        let earlier = self.stopped.take_if(|search| search.rule == rule);
        if earlier.is_none() {
            *self = Self::default();
        }
        let findings = self.findings.clone();
        self.task = Some(Task::spawn(async move |progress| {
            let mut search = match earlier {
                Some(search) => search,
                None => Search::new(rule, progress).await?,
            };
            search.run_until_stopped(&findings, progress).await?;
            Ok(search)
        }));
    }

    pub fn stop(&self) {
        if let Some(task) = &self.task {
            task.progress().cancel();
        }
    }

    /// Notices that the job has ended.
    pub fn update(&mut self) {
        let Some(outcome) = self.task.as_ref().and_then(Task::poll) else { return };
        self.task = None;
        match outcome {
            Ok(Ok(search)) => self.stopped = Some(search),
            Ok(Err(Error::Cancelled)) => {}
            Ok(Err(error)) => self.error = Some(error.to_string()),
            Err(panicked) => self.error = Some(format!("the search {panicked}")),
        }
    }
}

impl Search {
    async fn new(rule: Rule, progress: &Progress) -> Result<Self, Error> {
        Searcher::check_rule(&rule, progress).await?;
        let root = fresh_root();
        Ok(Self { searcher: Searcher::new(&rule, &root)?, rule, root, soups: 0 })
    }

    async fn run_until_stopped(
        &mut self,
        findings: &SharedFindings,
        progress: &Progress,
    ) -> Result<(), Error> {
        let started = Instant::now();
        let soups_before = self.soups;
        while progress.check().is_ok() {
            match self.run_a_while(progress).await {
                Ok(()) | Err(Error::Cancelled) => {}
                Err(error) => return Err(error),
            }
            let speed = (self.soups - soups_before) as f64 / started.elapsed().as_secs_f64();
            *findings.lock() = Some(Arc::new(self.findings(speed)));
        }
        Ok(())
    }

    async fn run_a_while(&mut self, progress: &Progress) -> Result<(), Error> {
        let end = Instant::now() + REFRESH;
        while Instant::now() < end {
            progress.yield_if_due().await?;
            self.searcher.search(self.soups, progress).await?;
            self.soups += 1;
        }
        self.searcher.rank(progress).await
    }

    fn findings(&self, soups_a_second: f64) -> Findings {
        let mut found: Vec<Found> = self.searcher.found().cloned().collect();
        found.sort_by_key(|found| (found.count, Reverse(found.soup)));
        Findings {
            rule: self.rule.clone(),
            root: self.root.clone(),
            soups: self.soups,
            soups_a_second,
            found,
            longest: self.searcher.longest(),
        }
    }
}

/// The object that a replayed soup is going to make.
#[derive(Resource, Default)]
pub struct Quarry {
    /// The board that has the soup.
    board: Option<BoardId>,
    task: Option<Task<Result<Option<Target>, Error>>>,
    target: Option<Target>,
}

/// An object as it is once its soup has settled.
#[derive(Clone)]
pub struct Target {
    pub object: Sighting,
    /// The generation at which the soup settles.
    pub settles_at: u64,
}

impl Quarry {
    /// Gives the soup as a document to open, and starts to look for where it leaves `species`.
    pub fn replay(&mut self, soup: &str, rule: &Rule, species: Option<Arc<Species>>) -> Document {
        let setup = Setup { mode: Some(Mode::Life), rule: Some(rule.clone()), ..Setup::default() };
        let start = setup.build(Some(soup_pattern(soup))).expect("a soup is within every limit");
        let document = Document::from(start);
        *self = Self { board: Some(document.id), ..Self::default() };
        if let Some(species) = species
            && let Some(soup) = document.start.universe().cloned()
        {
            let work = async move |progress: &Progress| find(soup, &species, progress).await;
            self.task = Some(Task::spawn(work));
        }
        document
    }

    /// The object, if `document` is the replayed soup.
    pub fn in_document(&self, document: &Document) -> Option<&Target> {
        if self.board == Some(document.id) { self.target.as_ref() } else { None }
    }

    /// Says where the object will be. It does so once, when that is known and the soup is on show.
    pub fn update(&mut self, document: &Document) -> Option<Rect> {
        if self.board != Some(document.id) {
            return None;
        }
        let outcome = self.task.as_ref()?.poll()?;
        self.task = None;
        if let Ok(Ok(target)) = outcome {
            self.target = target;
        }
        self.target.as_ref().map(|target| target.object.bounds(target.settles_at))
    }
}

/// Runs a soup until it has settled, and finds one object of `species` in it.
async fn find(
    mut soup: Universe,
    species: &Species,
    progress: &Progress,
) -> Result<Option<Target>, Error> {
    let settles_at = census(&soup, DEFAULT_LOOKAHEAD, progress).await?.generation;
    soup.advance_in_slices(settles_at, EngineOptions::default(), progress).await?;
    let objects = look(&soup, Rect::PLANE, progress).await?.objects;
    let object = objects.into_iter().find(|object| object.species.code == species.code);
    Ok(object.map(|object| Target { object, settles_at }))
}
