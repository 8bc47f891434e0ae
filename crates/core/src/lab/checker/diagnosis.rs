//! Finds every explanation of a printout, by running a program with each flaw and each pair of them.
//!
//! An explanation has to reproduce every board of every section. It is certain only when no other
//! does, and the boards hold too much for it to have done so by chance.

use super::{
    Mistake, Options,
    boards::Boards,
    mistakes::{self, Flaw, NearMiss},
    program::{Program, Start, Table},
};
use crate::life::{self, Progress, Topology, Universe};

/// The cell updates from one board to the next, beyond which flaws are not tried: for naming one,
/// for listing those that are untested, and for the thousand pairs.
const MAX_UPDATES: u64 = 20_000_000;
const MAX_UNTESTED_UPDATES: u64 = 5_000_000;
const MAX_PAIR_UPDATES: u64 = 500_000;
const MAX_INTERVAL: u64 = 1000;
/// An oscillator fits many intervals, of which this many are tried.
const INTERVALS_TRIED: usize = 8;
/// The live cells that the different boards must have between them, to be sure of one mistake and
/// of two. Programs with three mistakes, or unknown ones, can end in the same few blocks.
const LEAST_EVIDENCE: [usize; 2] = [9, 16];

/// What is known of why a printout is wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnosis {
    /// All that reproduce the printout, the simplest first. None includes another's mistakes.
    pub explanations: Vec<Explanation>,
    /// Another interval, at which a right program prints these boards.
    pub interval: Option<u64>,
    /// Whether an interval was given. If not, another that fits outranks any mistake.
    pub had_interval: bool,
    /// Whether the evidence singles out the first explanation.
    pub certain: bool,
}

/// One or two mistakes that together reproduce a printout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub mistakes: Vec<Mistake>,
    /// What to change, for each.
    pub advice: Vec<String>,
}

impl Diagnosis {
    /// The mistakes of the simplest explanation, whether or not it is certain.
    pub fn mistakes(&self) -> &[Mistake] {
        let is_right = self.interval.is_some() && !self.had_interval;
        self.explanations.first().filter(|_| !is_right).map_or(&[], |first| &first.mistakes)
    }

    pub fn is_explained(&self) -> bool {
        !self.explanations.is_empty() || self.interval.is_some()
    }
}

/// A section, as the programs need it.
pub struct Evidence<'a> {
    universe: Universe,
    start: Start,
    boards: Boards<'a>,
}

impl<'a> Evidence<'a> {
    pub fn new(universe: &Universe, boards: Boards<'a>) -> Result<Self, super::CheckError> {
        let size = super::size_of(universe)?;
        let mut states = vec![0; boards.area()];
        universe.sample(size.rect(), &mut states, None);
        let wraps = universe.topology() == Topology::Torus(size);
        let start =
            Start { size, wraps, alive: states.into_iter().map(|state| state == 1).collect() };
        Ok(Self { universe: universe.clone(), start, boards })
    }

    /// How much its boards say: their live cells, or their dead ones if those are fewer. A board
    /// counts once, and the start does not count if others follow.
    fn weight(&self) -> usize {
        let boards = self.boards;
        let is_start = |&index: &usize| boards.board(index).eq(self.start.alive.iter().copied());
        let all = 0..boards.count.min(32);
        let is_still = all.clone().all(|index| is_start(&index));
        let is_new = |&index: &usize| (0..index).all(|earlier| !boards.are_same(earlier, index));
        let population = |index| boards.board(index).filter(|&alive| alive).count();
        let new = all.filter(|index| is_still || !is_start(index)).filter(is_new);
        new.map(population).map(|alive| alive.min(boards.area() - alive)).sum()
    }
}

pub struct Case<'a> {
    pub evidence: Vec<Evidence<'a>>,
    pub options: &'a Options,
    /// Whether each start is the printout's own first board.
    pub is_auto: bool,
    /// Whether it is known which symbol stands for a live cell.
    pub has_fixed_symbols: bool,
    pub progress: &'a Progress,
}

/// The flaws that a program for this case can have, and the rules that they follow.
struct Suspects {
    flaws: Vec<Flaw>,
    near_misses: Vec<NearMiss>,
    /// The near misses', and then the right rule's.
    tables: Vec<Table>,
}

impl Suspects {
    fn table(&self, flaws: &[Flaw]) -> &Table {
        let followed = flaws.iter().find_map(|flaw| match *flaw {
            Flaw::Follows(index) => Some(index),
            _ => None,
        });
        &self.tables[followed.unwrap_or(self.near_misses.len())]
    }

    fn is_rare(&self, flaw: Flaw) -> bool {
        matches!(flaw, Flaw::Follows(index) if self.near_misses[index].is_rare)
    }

    fn pairs(&self) -> impl Iterator<Item = Vec<Flaw>> {
        let flaws = self.flaws.iter().copied().filter(|&flaw| flaw != Flaw::NeverUpdates);
        let pairs = flaws.clone().flat_map(move |first| {
            let later = flaws.clone().filter(move |second| first.mistake() < second.mistake());
            later.map(move |second| vec![first, second])
        });
        let idle =
            [Flaw::SwapsOnce, Flaw::SwapsSymbols].into_iter().filter(|f| self.flaws.contains(f));
        pairs.chain(idle.map(|flaw| vec![flaw, Flaw::NeverUpdates]))
    }
}

impl Case<'_> {
    /// The diagnosis, and the generation that the program meant to print first in the section
    /// `wrong`. Without an explanation that is `first`. `hints` are intervals to try before others.
    pub async fn diagnose(
        &self,
        wrong: usize,
        first: u64,
        hints: &[u64],
    ) -> Result<(Diagnosis, u64), life::Error> {
        let (every, had_interval) = (self.options.interval(), self.options.every.is_some());
        let mut diagnosis = Diagnosis { had_interval, ..Diagnosis::default() };
        let is_erratic = self.evidence.iter().any(|section| section.boards.is_erratic);
        let Some(suspects) = self.suspects(MAX_UPDATES).filter(|_| !is_erratic) else {
            return Ok((diagnosis, first));
        };
        let tries_pairs = self.updates() <= MAX_PAIR_UPDATES;
        let mut singles = suspects.flaws.clone();
        singles.sort_by_key(|&flaw| suspects.is_rare(flaw));
        let singles = singles.into_iter().map(|flaw| vec![flaw]);
        let mut meant = None;
        for flaws in singles.chain(suspects.pairs().take_while(|_| tries_pairs)) {
            let mistakes: Vec<Mistake> = flaws.iter().map(|flaw| flaw.mistake()).collect();
            let is_included =
                |known: &Explanation| known.mistakes.iter().all(|m| mistakes.contains(m));
            // A rare slip with a second mistake is no rival to a single one.
            let is_far_fetched = flaws.len() > 1
                && flaws.iter().any(|&flaw| suspects.is_rare(flaw))
                && diagnosis.explanations.first().is_some_and(|first| first.mistakes.len() == 1);
            if is_far_fetched || diagnosis.explanations.iter().any(is_included) {
                continue;
            }
            if let Some(first) = self.fit(&suspects, &flaws, wrong, first, every).await? {
                meant.get_or_insert(first);
                let advice = flaws.iter().map(|&flaw| self.advice(&suspects, flaw)).collect();
                diagnosis.explanations.push(Explanation { mistakes, advice });
            }
        }
        let interval = self.interval(&suspects, wrong, hints).await?;
        // Beside an interval that was asked for, the next one up or down is a mistake.
        let is_slip = |&found: &u64| {
            had_interval
                && diagnosis.mistakes() == [Mistake::OffByOne]
                && (found == 1 || found.abs_diff(every) == 1)
        };
        diagnosis.interval = interval.filter(|found| !is_slip(found));
        if let ([only], None) = (&diagnosis.explanations[..], diagnosis.interval) {
            let weight: usize = self.evidence.iter().map(Evidence::weight).sum();
            diagnosis.certain =
                weight >= LEAST_EVIDENCE[if tries_pairs { only.mistakes.len() - 1 } else { 1 }];
        }
        Ok((diagnosis, meant.unwrap_or(first)))
    }

    /// The mistakes that could have been made without changing a printout that is right, unless
    /// finding out would take too long. `firsts` are the generations that its sections begin with.
    pub async fn untested(&self, firsts: &[u64]) -> Result<Option<Vec<Mistake>>, life::Error> {
        let Some(suspects) = self.suspects(MAX_UNTESTED_UPDATES) else { return Ok(None) };
        let mut untested = Vec::new();
        if self.is_auto {
            // These would have changed the start as well.
            untested.extend([Mistake::Transposed, Mistake::OffByOne]);
        }
        if !self.has_fixed_symbols {
            untested.push(Mistake::SwappedSymbols);
        }
        'flaws: for &flaw in suspects.flaws.iter().filter(|&&flaw| !suspects.is_rare(flaw)) {
            if untested.contains(&flaw.mistake()) {
                continue;
            }
            for (section, &first) in self.evidence.iter().zip(firsts) {
                if !self
                    .prints(&suspects, &[flaw], section, [first, self.options.interval()])
                    .await?
                {
                    continue 'flaws;
                }
            }
            untested.push(flaw.mistake());
        }
        untested.sort();
        Ok(Some(untested))
    }

    /// `None` where the programs cannot run these boards, or would need more than `limit` updates
    /// from one to the next.
    fn suspects(&self, limit: u64) -> Option<Suspects> {
        let rule = &self.evidence.first()?.universe.rule();
        let is_plain = |section: &Evidence| {
            let is_walled = section.universe.topology() == Topology::Walled(section.start.size);
            (is_walled || section.start.wraps) && section.universe.rule() == *rule
        };
        if self.updates() > limit || !self.evidence.iter().all(is_plain) {
            return None;
        }
        let near_misses = mistakes::near_misses(rule);
        let mut tables: Vec<Table> = near_misses.iter().map(|miss| Table::of(&miss.rule)).collect();
        tables.push(Table::of(rule));
        let is_square =
            |section: &Evidence| section.start.size.width() == section.start.size.height();
        let mut flaws = mistakes::flaws(near_misses.len());
        flaws.retain(|flaw| match flaw {
            Flaw::Wraps(_) | Flaw::WrapsNegativeIndices => !self.evidence[0].start.wraps,
            Flaw::SwapsEachStep => self.evidence.iter().any(is_square),
            Flaw::CountsFromZero | Flaw::Stride(..0) => self.options.interval() > 1,
            Flaw::SwapsOnce => !self.is_auto,
            Flaw::SwapsSymbols => self.has_fixed_symbols,
            _ => true,
        });
        Some(Suspects { flaws, near_misses, tables })
    }

    fn updates(&self) -> u64 {
        let area = self.evidence.iter().map(|section| section.boards.area()).max().unwrap_or(0);
        self.options.interval().saturating_mul(area as u64)
    }

    /// If a program with these flaws prints every section, the generation that it means to print
    /// first in the section `wrong`. `first` is preferred.
    async fn fit(
        &self,
        suspects: &Suspects,
        flaws: &[Flaw],
        wrong: usize,
        first: u64,
        every: u64,
    ) -> Result<Option<u64>, life::Error> {
        let firsts = if first == 0 { [0, every] } else { [every, 0] };
        let others = (0..self.evidence.len()).filter(|&index| index != wrong);
        let mut meant = None;
        'sections: for section in
            [wrong].into_iter().chain(others).map(|index| &self.evidence[index])
        {
            for first in firsts.into_iter().filter(|&first| first == 0 || !self.is_auto) {
                if self.prints(suspects, flaws, section, [first, every]).await? {
                    meant.get_or_insert(first);
                    continue 'sections;
                }
            }
            return Ok(None);
        }
        Ok(meant)
    }

    async fn prints(
        &self,
        suspects: &Suspects,
        flaws: &[Flaw],
        section: &Evidence<'_>,
        [first, every]: [u64; 2],
    ) -> Result<bool, life::Error> {
        let Evidence { start, boards, .. } = section;
        let is_redrawn = flaws.contains(&Flaw::SwapsSymbols);
        let is_as_given = !is_redrawn && !flaws.contains(&Flaw::SwapsOnce);
        if first == 0 && is_as_given && !boards.board(0).eq(start.alive.iter().copied()) {
            return Ok(false);
        }
        let is_oblong = start.size.width() != start.size.height();
        if is_oblong && flaws.contains(&Flaw::SwapsOnce) == (boards.size == start.size) {
            return Ok(false);
        }
        self.progress.yield_if_due().await?;
        let redrawn = (is_redrawn && self.is_auto)
            .then(|| Start { alive: start.alive.iter().map(|alive| !alive).collect(), ..*start });
        let program = Program::new(redrawn.as_ref().unwrap_or(start), flaws, suspects.table(flaws));
        program.prints(*boards, [first, every], self.progress).await
    }

    /// An interval at which a right program prints every section.
    async fn interval(
        &self,
        suspects: &Suspects,
        wrong: usize,
        hints: &[u64],
    ) -> Result<Option<u64>, life::Error> {
        let Evidence { start, boards, .. } = &self.evidence[wrong];
        let longest = MAX_INTERVAL.min(MAX_UPDATES / boards.area() as u64);
        let mut program = Program::new(start, &[], suspects.table(&[]));
        let stepped = usize::from(boards.count > 1 && program.shows(*boards, 0));
        let mut candidates = Vec::new();
        for generation in 1..=longest {
            program.step();
            if program.shows(*boards, stepped) {
                candidates.push(generation);
            }
            self.progress.yield_if_due().await?;
        }
        candidates.retain(|&every| every != self.options.interval());
        candidates.sort_by_key(|every| {
            hints.iter().position(|hint| hint == every).unwrap_or(hints.len())
        });
        for every in candidates.into_iter().take(INTERVALS_TRIED) {
            if self.fit(suspects, &[], wrong, every, every).await?.is_some() {
                return Ok(Some(every));
            }
        }
        Ok(None)
    }

    fn advice(&self, suspects: &Suspects, flaw: Flaw) -> String {
        let followed = match flaw {
            Flaw::Follows(index) => suspects.near_misses[index].rule.to_string(),
            _ => String::new(),
        };
        flaw.advice(&followed, &self.evidence[0].universe.rule().to_string())
    }
}
