//! Soup searches: the census of one small random pattern after another.
//!
//! A soup is run in a `Field`, which `run` keeps small by lifting out the spaceships that leave. The
//! few soups that outgrow it, or that make something slow or growing, get an ordinary census.

mod report;
mod run;
mod symmetry;
mod team;
#[cfg(test)]
mod tests;

use std::{cmp::Reverse, sync::Arc};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use report::{Find, Lifespan, MergeError, Report, SoupRange};
pub use symmetry::{SoupSymmetry, named_soup};
pub use team::Team;

use self::run::Runner;
use super::{
    Cells, DEFAULT_LOOKAHEAD, Error, Pattern, Progress, Rule, Shape, Species, Topology, Universe,
    census::{Census, Limits, census_with},
    fresh_seed,
    job::Sliced,
    objects::{Catalogue, Survey},
};

/// A soup that has not settled within these is unresolved. Life's longest-lived take half as many
/// generations, and a tenth as many cells.
const LIMITS: Limits =
    Limits { generations: DEFAULT_LOOKAHEAD, population: 50_000, cell_generations: 300_000_000 };
/// A rule explodes if most of this many soups are unresolved.
const TRIALS: u64 = 7;
/// The soups that may wait to have their lifespans worked out.
const MOST_CONTENDERS: usize = 1 << 16;

/// The soup called `name`, as a pattern whose title is `soup:` and that name. The name may end in a
/// slash and a symmetry.
pub fn soup_pattern(name: &str) -> Pattern {
    let label = format!("soup:{}", name.replace(char::is_control, "\u{fffd}"));
    let (text, symmetry) = SoupSymmetry::split(name);
    Pattern { name: Some(label), ..symmetry.soup(text).into() }
}

/// A root that nobody is likely to have searched. It ends in a letter, so that the number of a soup
/// can be told from it.
pub fn fresh_root() -> String {
    const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyz";
    /// One seed has enough digits to choose this many letters.
    const LETTERS_PER_SEED: usize = 6;
    let mut root = String::from("l_");
    for mut seed in [fresh_seed() as usize, fresh_seed() as usize] {
        for _ in 0..LETTERS_PER_SEED {
            root.push(ALPHABET[seed % ALPHABET.len()].into());
            seed /= ALPHABET.len();
        }
    }
    root
}

/// One thread's part of a search, with all that it has found.
pub struct Searcher {
    root: String,
    symmetry: SoupSymmetry,
    catalogue: Catalogue,
    runner: Option<Runner>,
    /// What has been found, by its code.
    found: FxHashMap<String, Found>,
    /// The longest-lived soups, longest first.
    longest: Vec<Ranked>,
    /// The soups that may be among the longest-lived, each with the most that its lifespan can be.
    contenders: Vec<Ranked>,
    /// The numbers of the soups that did not settle.
    unresolved: Vec<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Found {
    pub species: Arc<Species>,
    pub count: u64,
    /// The number of the first soup that made one.
    pub soup: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    lifespan: u64,
    /// The soup's number.
    soup: u64,
}

/// What a soup has left, before that is counted.
enum Ash {
    /// The soup settled in the field, at some time up to that of the survey.
    Survey(Survey),
    Census(Census),
}

impl Searcher {
    pub fn new(rule: &Rule, root: &str, symmetry: SoupSymmetry) -> Result<Self, Error> {
        // A soup has no boundary cells, so marks would change nothing in it.
        let rule = if rule.has_marks() { rule.unmarked() } else { rule };
        Ok(Self {
            root: root.into(),
            symmetry,
            catalogue: Catalogue::new(rule)?,
            runner: Runner::new(rule),
            found: FxHashMap::default(),
            longest: Vec::new(),
            contenders: Vec::new(),
            unresolved: Vec::new(),
        })
    }

    /// Refuses a rule in which soups do not settle. The trial is the same for every root.
    pub fn check_rule<'a>(rule: &'a Rule, progress: &'a Progress) -> Sliced<'a, Result<(), Error>> {
        Box::pin(Self::run_trials(rule, progress))
    }

    async fn run_trials(rule: &Rule, progress: &Progress) -> Result<(), Error> {
        let mut trial = Self::new(rule, "trial", SoupSymmetry::NONE)?;
        for soup in 0..TRIALS {
            trial.search(soup, progress).await?;
            let tried = soup + 1;
            let failed = trial.unresolved.len() as u64;
            if failed > TRIALS / 2 {
                return Err(Error::NoObjects(format!(
                    "{rule} explodes: {failed} of {tried} trial soups never settled, so there is \
                     nothing to count"
                )));
            }
            if tried - failed > TRIALS / 2 {
                break;
            }
        }
        Ok(())
    }

    fn name(&self, soup: u64) -> String {
        format!("{}{soup}", self.root)
    }

    /// Counts one more soup, which must have a higher number than the last. After an error nothing
    /// of it has been counted.
    pub fn search<'a>(
        &'a mut self,
        soup: u64,
        progress: &'a Progress,
    ) -> Sliced<'a, Result<(), Error>> {
        Box::pin(async move {
            let ash = self.settle(soup, progress).await?;
            self.count(soup, &ash);
            Ok(())
        })
    }

    /// Runs a soup to its end, without counting it.
    async fn settle(&mut self, soup: u64, progress: &Progress) -> Result<Ash, Error> {
        if self.contenders.len() >= MOST_CONTENDERS {
            self.rank(progress).await?;
        }
        let cells = self.symmetry.soup(&self.name(soup));
        if let Some(runner) = &mut self.runner
            && let Some(survey) = runner.settle(&cells, &mut self.catalogue, progress).await?
        {
            return Ok(Ash::Survey(survey));
        }
        Box::pin(self.census(cells, progress)).await.map(Ash::Census)
    }

    /// An ordinary census. A soup that does not settle counts once, as unresolved, because its
    /// objects so far would only mislead.
    async fn census(&mut self, cells: Cells, progress: &Progress) -> Result<Census, Error> {
        let rule = self.catalogue.rule.rule.clone();
        let universe = Universe::with_shape(rule, Topology::Open, &Shape::Cells(cells.clone()))?;
        let mut census = census_with(&universe, LIMITS, &mut self.catalogue, progress).await?;
        if !census.settled {
            census.objects = Default::default();
            census.objects.add_unresolved(&cells);
        }
        Ok(census)
    }

    fn count(&mut self, soup: u64, ash: &Ash) {
        match ash {
            Ash::Survey(survey) => {
                for part in &survey.parts {
                    part.for_objects(&mut |_, species| self.add_found(species, 1, soup));
                }
                let settled_by = survey.time as u64;
                if settled_by >= self.shortest_ranked() {
                    self.contenders.push(Ranked { lifespan: settled_by, soup });
                }
            }
            Ash::Census(census) => {
                for count in census.objects.counts() {
                    self.add_found(&count.species, count.count, soup);
                }
                if census.settled {
                    self.add_to_longest(Ranked { lifespan: census.generation, soup });
                } else if self.unresolved.len() < report::MOST_UNRESOLVED {
                    self.unresolved.push(soup);
                }
            }
        }
    }

    fn add_found(&mut self, species: &Arc<Species>, count: u64, soup: u64) {
        match self.found.get_mut(&species.code) {
            Some(found) => found.count += count,
            None => {
                let found = Found { species: species.clone(), count, soup };
                self.found.insert(species.code.clone(), found);
            }
        }
    }

    /// Works out exact lifespans, for as many contenders as could matter.
    pub fn rank<'a>(&'a mut self, progress: &'a Progress) -> Sliced<'a, Result<(), Error>> {
        Box::pin(self.rank_contenders(progress))
    }

    async fn rank_contenders(&mut self, progress: &Progress) -> Result<(), Error> {
        self.contenders.sort_unstable();
        while let Some(&Ranked { lifespan: at_most, soup }) = self.contenders.last()
            && at_most >= self.shortest_ranked()
        {
            let cells = self.symmetry.soup(&self.name(soup));
            let runner = self.runner.as_mut().expect("only a runner's soups are contenders");
            let lifespan = runner.lifespan(&cells, at_most, &mut self.catalogue, progress).await?;
            self.contenders.pop();
            self.add_to_longest(Ranked { lifespan, soup });
        }
        self.contenders.clear();
        Ok(())
    }

    /// The lifespan that a soup needs to be among the longest-lived.
    fn shortest_ranked(&self) -> u64 {
        self.longest.get(report::MOST_LONGEST - 1).map_or(0, |last| last.lifespan)
    }

    fn add_to_longest(&mut self, soup: Ranked) {
        self.longest.push(soup);
        self.longest.sort_unstable_by_key(|ranked| (Reverse(ranked.lifespan), ranked.soup));
        self.longest.truncate(report::MOST_LONGEST);
    }

    pub fn found(&self) -> impl Iterator<Item = &Found> {
        self.found.values()
    }

    /// The longest-lived soup, as of the last call of [`Self::rank`].
    pub fn longest(&self) -> Option<Lifespan> {
        self.longest.first().map(|&ranked| self.named(ranked))
    }

    fn named(&self, Ranked { lifespan, soup }: Ranked) -> Lifespan {
        Lifespan { soup: self.name(soup), lifespan }
    }

    /// What has been found, as a report on the soups in `range`.
    async fn report(&mut self, range: SoupRange, progress: &Progress) -> Result<Report, Error> {
        self.rank(progress).await?;
        let find = |found: &Found| Find {
            apgcode: found.species.code.clone(),
            count: found.count,
            name: found.species.name.map(String::from),
            soup: self.name(found.soup),
        };
        let objects = self.found.values().map(find).collect();
        let longest = self.longest.iter().map(|&ranked| self.named(ranked)).collect();
        let unresolved = self.unresolved.iter().map(|&soup| self.name(soup)).collect();
        Ok(Report::new(
            &self.catalogue.rule.rule,
            self.symmetry,
            range,
            objects,
            longest,
            unresolved,
        ))
    }
}
