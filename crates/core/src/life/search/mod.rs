//! Soup searches: the census of one small random pattern after another.
//!
//! A soup is run in a `Field`, which `run` keeps small by lifting out the spaceships that leave. The
//! few soups that outgrow it, or that make something slow or growing, get an ordinary census.

mod report;
mod run;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

pub use report::{Find, Lifespan, MergeError, Report, SoupRange};

use self::run::Runner;
use super::{
    Cells, DEFAULT_LOOKAHEAD, Error, Pattern, Progress, Rule, Shape, Species, Strip, Topology,
    Universe,
    census::{Census, Limits, census_with},
    fresh_seed,
    objects::Catalogue,
};

/// A soup that has not settled within these is unresolved. Life's longest-lived take half as many
/// generations, and a tenth as many cells.
const LIMITS: Limits =
    Limits { generations: DEFAULT_LOOKAHEAD, population: 50_000, cell_generations: 300_000_000 };
/// A rule explodes if most of this many soups are unresolved.
const TRIALS: usize = 7;
/// The soups that may wait to have their lifespans worked out.
const MOST_CONTENDERS: usize = 1 << 16;

/// The soup that Catagolue knows by `name`: its SHA-256, as 16 rows of 16 cells.
pub fn named_soup(name: &str) -> Cells {
    let digest = Sha256::digest(name);
    let rows = (0..).zip(digest.as_chunks().0);
    let bits = |row| u16::from_be_bytes(row).reverse_bits().into();
    rows.map(|(y, &row)| Strip { y, x: 0, state: 1, bits: bits(row) }).collect()
}

/// The same soup, called what the command line calls it.
pub fn soup_pattern(name: &str) -> Pattern {
    let label = format!("soup:{}", name.replace(char::is_control, "\u{fffd}"));
    Pattern { name: Some(label), ..named_soup(name).into() }
}

/// A root that nobody is likely to have searched. It ends in a letter, to part it from the number.
pub fn fresh_root() -> String {
    let letters =
        |seed: u64| (0..6).map(move |i| char::from(b'a' + (seed / 26u64.pow(i) % 26) as u8));
    "l_".chars().chain(letters(fresh_seed())).chain(letters(fresh_seed())).collect()
}

/// One thread's part of a search, with all that it has found.
pub struct Searcher {
    root: String,
    catalogue: Catalogue,
    runner: Option<Runner>,
    found: FxHashMap<String, Found>,
    /// Lifespans and soups, longest first.
    longest: Vec<(u64, u64)>,
    /// The soups that may be among the longest, each after the most that its lifespan can be.
    contenders: Vec<(u64, u64)>,
    unresolved: Vec<u64>,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub species: Arc<Species>,
    pub count: u64,
    /// The number of the first soup that made one.
    pub soup: u64,
}

impl Searcher {
    pub fn new(rule: &Rule, root: &str) -> Result<Self, Error> {
        Ok(Self {
            root: root.into(),
            catalogue: Catalogue::new(rule)?,
            runner: Runner::new(rule),
            found: FxHashMap::default(),
            longest: Vec::new(),
            contenders: Vec::new(),
            unresolved: Vec::new(),
        })
    }

    /// Refuses a rule in which soups do not settle. The trial is the same for every root.
    pub async fn check_rule(rule: &Rule, progress: &Progress) -> Result<(), Error> {
        let mut trial = Self::new(rule, "trial")?;
        for soup in 0..TRIALS {
            trial.search(soup as u64, progress).await?;
            let failed = trial.unresolved.len();
            if failed > TRIALS / 2 {
                return Err(Error::NoObjects(format!(
                    "{rule} explodes: {failed} of {} trial soups never settled, so there is nothing \
                     to count",
                    soup + 1
                )));
            } else if soup + 1 - failed > TRIALS / 2 {
                break;
            }
        }
        Ok(())
    }

    pub fn name(&self, soup: u64) -> String {
        format!("{}{soup}", self.root)
    }

    /// Counts one more soup, which must have a higher number than the last. After an error nothing
    /// of it has been counted.
    pub async fn search(&mut self, soup: u64, progress: &Progress) -> Result<(), Error> {
        if self.contenders.len() == MOST_CONTENDERS {
            self.rank(progress).await?;
        }
        let cells = named_soup(&self.name(soup));
        if let Some(runner) = &mut self.runner
            && let Some(survey) = runner.settle(&cells, &mut self.catalogue, progress).await?
        {
            for part in &survey.parts {
                part.for_objects(&mut |_, species| note(&mut self.found, species, 1, soup));
            }
            if survey.time as u64 >= self.shortest_ranked() {
                self.contenders.push((survey.time as u64, soup));
            }
            return Ok(());
        }
        let census = Box::pin(self.census(cells, progress)).await?;
        let counts = census.objects.counts();
        counts.iter().for_each(|count| note(&mut self.found, &count.species, count.count, soup));
        if census.settled {
            self.enter(census.generation, soup);
        } else if self.unresolved.len() < report::MOST_UNRESOLVED {
            self.unresolved.push(soup);
        }
        Ok(())
    }

    /// What does not settle counts once, as unresolved: its objects so far would only mislead.
    async fn census(&mut self, cells: Cells, progress: &Progress) -> Result<Census, Error> {
        let (rule, shape) = (self.catalogue.rule.rule.clone(), Shape::Cells(cells));
        let universe = Universe::with_shape(rule, Topology::Open, &shape)?;
        let mut census = census_with(&universe, LIMITS, &mut self.catalogue, progress).await?;
        if !census.settled {
            census.objects = Default::default();
            census.objects.add(&Arc::new(Species::unresolved(&*shape.cells()?)));
        }
        Ok(census)
    }

    /// Works out exact lifespans, for as many contenders as could matter.
    pub async fn rank(&mut self, progress: &Progress) -> Result<(), Error> {
        self.contenders.sort_unstable();
        while let Some(&(most, soup)) = self.contenders.last()
            && most >= self.shortest_ranked()
        {
            let cells = named_soup(&self.name(soup));
            let runner = self.runner.as_mut().expect("only a runner's soups are contenders");
            let lifespan = runner.lifespan(&cells, most, &mut self.catalogue, progress).await?;
            self.contenders.pop();
            self.enter(lifespan, soup);
        }
        self.contenders.clear();
        Ok(())
    }

    fn shortest_ranked(&self) -> u64 {
        self.longest.get(report::MOST_LONGEST - 1).map_or(0, |&(lifespan, _)| lifespan)
    }

    fn enter(&mut self, lifespan: u64, soup: u64) {
        self.longest.push((lifespan, soup));
        self.longest.sort_unstable_by_key(|&(lifespan, soup)| (std::cmp::Reverse(lifespan), soup));
        self.longest.truncate(report::MOST_LONGEST);
    }

    pub fn found(&self) -> impl Iterator<Item = &Found> {
        self.found.values()
    }

    /// Of the soups that have been ranked.
    pub fn longest(&self) -> Option<Lifespan> {
        self.longest.first().map(|&(lifespan, soup)| Lifespan { soup: self.name(soup), lifespan })
    }

    /// What has been found, which is said to be all that is in `range`.
    pub async fn report(&mut self, range: SoupRange, progress: &Progress) -> Result<Report, Error> {
        self.rank(progress).await?;
        let find = |found: &Found| Find {
            apgcode: found.species.code.clone(),
            count: found.count,
            name: found.species.name.map(String::from),
            soup: self.name(found.soup),
        };
        let longest = self.longest.iter();
        Ok(Report::new(
            &self.catalogue.rule.rule,
            range,
            self.found.values().map(find).collect(),
            longest.map(|&(lifespan, soup)| Lifespan { soup: self.name(soup), lifespan }).collect(),
            self.unresolved.iter().map(|&soup| self.name(soup)).collect(),
        ))
    }
}

fn note(found: &mut FxHashMap<String, Found>, species: &Arc<Species>, count: u64, soup: u64) {
    match found.get_mut(&species.code) {
        Some(found) => found.count += count,
        None => {
            found.insert(species.code.clone(), Found { species: species.clone(), count, soup });
        }
    }
}
