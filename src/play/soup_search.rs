//! A soup search on every core, and the replay of one of its finds.

use std::{cmp::Reverse, sync::Arc};

use bevy::prelude::Resource;
use lifelab_core::{
    errands::{FindInSoup, Haul, SearchSoups, Target},
    life::{
        Error, Rect, Rule, Species,
        search::{Found, Lifespan, SoupSymmetry, fresh_root, soup_pattern},
    },
    model::{BoardId, Document, Mode, Setup},
};

use super::{Mailbox, Task, perform, perform_showing};
use crate::shell;

#[derive(Resource, Default)]
pub struct SoupSearch {
    /// The search that is running, or that was stopped and can go on later.
    search: Option<Search>,
    findings: Option<Arc<Findings>>,
    error: Option<String>,
}

pub struct Findings {
    pub rule: Rule,
    pub symmetry: SoupSymmetry,
    pub root: String,
    pub soups: u64,
    pub soups_a_second: f64,
    /// The rarest come first. Among equally rare ones, the latest does.
    pub found: Vec<Found>,
    pub longest: Option<Lifespan>,
}

struct Search {
    rule: Rule,
    symmetry: SoupSymmetry,
    root: String,
    /// The soups are dealt out among these in turn, like cards.
    shares: Vec<Share>,
}

/// One core's part of a search.
#[derive(Default)]
struct Share {
    task: Option<Task<Result<Haul, Error>>>,
    mailbox: Mailbox<Haul>,
    /// What the jobs that have ended found.
    earlier: Haul,
    /// What the job under way has found so far.
    latest: Haul,
}

impl SoupSearch {
    pub fn findings(&self) -> Option<Arc<Findings>> {
        self.findings.clone()
    }

    pub fn is_running(&self) -> bool {
        self.tasks().next().is_some()
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// Starts a search. It goes on with the last one if that was under the same rule and symmetry.
    pub fn start(&mut self, rule: Rule, symmetry: SoupSymmetry) {
        self.error = None;
        if self
            .search
            .as_ref()
            .is_some_and(|search| search.rule != rule || search.symmetry != symmetry)
        {
            *self = Self::default();
        }
        self.search.get_or_insert_with(|| Search::new(rule, symmetry)).start();
    }

    pub fn stop(&self) {
        for task in self.tasks() {
            task.progress().cancel();
        }
    }

    /// Takes in what the jobs have found, and notices when they have ended.
    pub fn update(&mut self) {
        let Some(search) = &mut self.search else { return };
        let mut has_news = false;
        for share in &mut search.shares {
            match share.update() {
                Ok(is_new) => has_news |= is_new,
                Err(why) => self.error = Some(why),
            }
        }
        if has_news {
            self.findings = Some(Arc::new(search.findings()));
        }
        if self.error.is_some() {
            self.stop();
        }
    }

    fn tasks(&self) -> impl Iterator<Item = &Task<Result<Haul, Error>>> {
        let shares = self.search.iter().flat_map(|search| &search.shares);
        shares.filter_map(|share| share.task.as_ref())
    }
}

impl Search {
    fn new(rule: Rule, symmetry: SoupSymmetry) -> Self {
        let shares = (0..shell::cores()).map(|_| Share::default()).collect();
        Self { rule, symmetry, root: fresh_root(), shares }
    }

    fn start(&mut self) {
        let every = self.shares.len() as u64;
        for (number, share) in (0..).zip(&mut self.shares) {
            let first = number + share.earlier.soups * every;
            let soups = SearchSoups {
                rule: self.rule.clone(),
                symmetry: self.symmetry,
                root: self.root.clone(),
                first,
                every,
            };
            let mailbox = share.mailbox.clone();
            share.task = Some(Task::spawn(async move |progress| {
                perform_showing(soups, &mailbox, progress).await?
            }));
        }
    }

    fn findings(&self) -> Findings {
        let mut all = Haul::default();
        for share in &self.shares {
            all.add(&share.earlier);
            all.add(&share.latest);
        }
        let Haul { soups, soups_a_second, mut found, longest } = all;
        found.sort_by_key(|found| (found.count, Reverse(found.soup)));
        let rule = self.rule.clone();
        Findings {
            rule,
            symmetry: self.symmetry,
            root: self.root.clone(),
            soups,
            soups_a_second,
            found,
            longest,
        }
    }
}

impl Share {
    /// Says whether there is anything new. The error says why the job has failed.
    fn update(&mut self) -> Result<bool, String> {
        // The task is asked before the mailbox, so that no update is left there after its end.
        let ended = self.task.as_ref().and_then(Task::poll);
        let newest = self.mailbox.take();
        let has_update = newest.is_some();
        if let Some(haul) = newest {
            self.latest = haul;
        }
        let Some(ended) = ended else { return Ok(has_update) };

        if let Ok(Ok(haul)) = &ended {
            self.latest = haul.clone();
        }
        self.earlier.add(&self.latest);
        self.earlier.soups_a_second = 0.0;
        self.latest = Haul::default();
        self.task = None;
        match ended {
            Ok(Ok(_)) => Ok(true),
            Ok(Err(Error::Cancelled)) => Ok(has_update),
            Ok(Err(error)) => Err(error.to_string()),
            Err(panicked) => Err(format!("the search {panicked}")),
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
            let errand = FindInSoup { soup, code: species.code.clone() };
            self.task = Some(Task::spawn(async move |progress| perform(errand, progress).await?));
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
