//! Finds every explanation of a printout, by running a program with each flaw and each pair of them.
//!
//! An explanation has to reproduce every board of every section. It is certain only when no other
//! does, and the boards hold too much for it to have done so by chance.

use super::{
    CheckError, Mistake, Options,
    boards::Boards,
    generations::Schedule,
    mistakes::{self, Flaw, NearMiss},
    program::{Program, Start, Table},
};
use crate::life::{self, Progress, Rule, Topology, Universe};

/// The cell updates from one board to the next, beyond which flaws are not tried: for naming one,
/// for listing those that are untested, and for the thousand pairs.
const MAX_UPDATES: u64 = 20_000_000;
const MAX_UNTESTED_UPDATES: u64 = 5_000_000;
const MAX_PAIR_UPDATES: u64 = 500_000;
/// The longest interval that is suggested in place of the one given.
const MAX_INTERVAL: u64 = 1000;
/// An oscillator fits many intervals, of which this many are tried.
const INTERVALS_TRIED: usize = 8;
/// The live cells that the different boards must have between them, to be sure of an explanation.
const LEAST_EVIDENCE: usize = 9;
/// The same for two mistakes, where a section shows only how it ends. Programs with three mistakes,
/// or unknown ones, can end in the same few blocks, but seldom get there by the same way.
const LEAST_EVIDENCE_OF_AN_ENDING: usize = 16;
/// Evidence is counted in this many boards of a section.
const WEIGHED_BOARDS: usize = 32;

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
    /// Whether the run is too long for mistakes to be tried.
    pub is_too_long: bool,
}

/// One or two mistakes that together reproduce a printout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub mistakes: Vec<Mistake>,
    /// What to change, for each mistake.
    pub advice: Vec<String>,
}

/// A mistake that a right printout does not rule out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Untested {
    pub mistake: Mistake,
    /// Where some forms of the mistake would have shown, the words for one that would not.
    pub only_form: Option<String>,
}

impl Diagnosis {
    /// The mistakes that the program has made, if that is certain.
    pub fn mistakes(&self) -> &[Mistake] {
        match self.explanations.first() {
            Some(only) if self.certain => &only.mistakes,
            _ => &[],
        }
    }

    /// The explanations that fit, where none is certain.
    pub fn alternatives(&self) -> &[Explanation] {
        if self.certain { &[] } else { &self.explanations }
    }

    /// The interval at which the printout is right, if that is its likeliest explanation.
    pub fn likely_interval(&self) -> Option<u64> {
        if self.explanations.is_empty() || !self.had_interval { self.interval } else { None }
    }

    pub fn is_explained(&self) -> bool {
        !self.explanations.is_empty() || self.interval.is_some()
    }

    /// Adds what explains the same printout under another reading.
    pub(super) fn admit_rival(&mut self, rival: &Self) {
        for explanation in &rival.explanations {
            if !self.has_part_of(&explanation.mistakes) {
                self.explanations.push(explanation.clone());
                self.certain = false;
            }
        }
    }

    /// Whether some of these mistakes are already known to explain the printout.
    fn has_part_of(&self, mistakes: &[Mistake]) -> bool {
        let is_part = |known: &Explanation| known.mistakes.iter().all(|one| mistakes.contains(one));
        self.explanations.iter().any(is_part)
    }
}

/// A section, as the programs need it.
pub struct Evidence<'a> {
    rule: Rule,
    start: Start,
    boards: Boards<'a>,
    /// The generation that its first board seems to stand for.
    first: u64,
}

impl<'a> Evidence<'a> {
    pub fn new(universe: &Universe, boards: Boards<'a>, first: u64) -> Result<Self, CheckError> {
        let size = super::size_of(universe)?;
        let mut states = vec![0; boards.area()];
        universe.sample(size.rect(), &mut states, None);
        let wraps = universe.topology() == Topology::Torus(size);
        let alive = states.into_iter().map(|state| state == 1).collect();
        Ok(Self { rule: universe.rule(), start: Start { size, wraps, alive }, boards, first })
    }

    fn is_start(&self, index: usize) -> bool {
        self.boards.board(index).eq(self.start.alive.iter().copied())
    }

    fn is_square(&self) -> bool {
        self.start.size.width() == self.start.size.height()
    }

    /// How much each of its boards says: its live cells, or its dead ones if those are fewer. A
    /// board counts once, and the start does not count if others follow.
    fn weights(&self) -> Vec<usize> {
        let boards = self.boards;
        let weighed = 0..boards.count.min(WEIGHED_BOARDS);
        let has_only_start = weighed.clone().all(|index| self.is_start(index));
        let mut weights = Vec::new();
        for index in weighed {
            let is_new = (0..index).all(|earlier| !boards.are_same(earlier, index));
            if is_new && (has_only_start || !self.is_start(index)) {
                let population = boards.board(index).filter(|&alive| alive).count();
                weights.push(population.min(boards.area() - population));
            }
        }
        weights
    }

    /// Whether it has two different boards with live cells, the first of which does not come back.
    fn shows_its_way(&self) -> bool {
        let first_step = usize::from(self.is_start(0));
        let mut later = first_step + 1..self.boards.count;
        self.weights().iter().filter(|&&weight| weight > 0).count() > 1
            && later.all(|index| !self.boards.are_same(first_step, index))
    }
}

/// All that is known of one printout.
pub struct Case<'a> {
    /// One for each section, of which there is at least one.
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
    near_miss_tables: Vec<Table>,
    right_table: Table,
}

impl Suspects {
    /// The rule that a program with these flaws follows.
    fn table(&self, flaws: &[Flaw]) -> &Table {
        let near_miss = flaws.iter().find_map(|flaw| flaw.near_miss());
        near_miss.map_or(&self.right_table, |index| &self.near_miss_tables[index])
    }

    /// The name of the wrong rule that the flaw follows, or nothing.
    fn followed_rule(&self, flaw: Flaw) -> String {
        flaw.near_miss().map(|index| self.near_misses[index].rule.to_string()).unwrap_or_default()
    }

    fn is_rare(&self, flaw: Flaw) -> bool {
        flaw.near_miss().is_some_and(|index| self.near_misses[index].is_rare)
    }

    /// Each flaw alone, the rare ones last.
    fn singles(&self) -> Vec<Vec<Flaw>> {
        let mut flaws = self.flaws.clone();
        flaws.sort_by_key(|&flaw| self.is_rare(flaw));
        flaws.into_iter().map(|flaw| vec![flaw]).collect()
    }

    fn pairs(&self) -> Vec<Vec<Flaw>> {
        let mut pairs = Vec::new();
        for &first in &self.flaws {
            for &second in self.flaws.iter().filter(|second| first.mistake() < second.mistake()) {
                // A program that never updates hides every flaw but those of its printing.
                let shows_both = match (first, second) {
                    (Flaw::NeverUpdates, other) | (other, Flaw::NeverUpdates) => {
                        matches!(other, Flaw::SwapsOnce | Flaw::SwapsSymbols)
                    }
                    _ => true,
                };
                if shows_both {
                    pairs.push(vec![first, second]);
                }
            }
        }
        pairs
    }
}

impl Case<'_> {
    /// The diagnosis, and the generation that the program meant to print first in the section
    /// `wrong`. `likely_intervals` are tried before other intervals.
    pub async fn diagnose(
        &self,
        wrong: usize,
        likely_intervals: &[u64],
    ) -> Result<(Diagnosis, u64), life::Error> {
        let every = self.options.interval();
        let mut diagnosis = Diagnosis {
            had_interval: self.options.every.is_some(),
            is_too_long: self.updates() > MAX_UPDATES,
            ..Diagnosis::default()
        };
        let seeming_first = self.evidence[wrong].first;
        let is_erratic = self.evidence.iter().any(|section| section.boards.is_erratic);
        if is_erratic || !self.has_one_rule() {
            return Ok((diagnosis, seeming_first));
        }
        let suspects = self.suspects();
        let mut trials = if diagnosis.is_too_long { Vec::new() } else { suspects.singles() };
        let tries_pairs = self.updates() <= MAX_PAIR_UPDATES;
        if tries_pairs {
            trials.extend(suspects.pairs());
        }

        let mut meant_first = None;
        for flaws in trials {
            let mistakes: Vec<Mistake> = flaws.iter().map(|flaw| flaw.mistake()).collect();
            // A rare slip with a second mistake is no rival to a single one.
            let is_far_fetched = flaws.len() > 1
                && flaws.iter().any(|&flaw| suspects.is_rare(flaw))
                && diagnosis.explanations.first().is_some_and(|first| first.mistakes.len() == 1);
            if is_far_fetched || diagnosis.has_part_of(&mistakes) {
                continue;
            }
            if let Some(first) = self.fit(&suspects, &flaws, wrong, every).await? {
                meant_first.get_or_insert(first);
                let right_rule = self.evidence[0].rule.to_string();
                let advice = |&flaw: &Flaw| flaw.advice(&suspects.followed_rule(flaw), &right_rule);
                let advice = flaws.iter().map(advice).collect();
                diagnosis.explanations.push(Explanation { mistakes, advice });
            }
        }

        let is_off_by_one = matches!(
            diagnosis.explanations.first(),
            Some(simplest) if simplest.mistakes == [Mistake::OffByOne]
        );
        // Beside an interval that was asked for, the next one up or down is a mistake.
        let is_slip = |found: u64| {
            diagnosis.had_interval && is_off_by_one && (found == 1 || found.abs_diff(every) == 1)
        };
        let interval = self.other_interval(&suspects, wrong, likely_intervals).await?;
        diagnosis.interval = interval.filter(|&found| !is_slip(found));

        if let ([only], None) = (&diagnosis.explanations[..], diagnosis.interval) {
            // Where pairs were not tried, a pair could be posing as this one mistake.
            let is_surely_one = tries_pairs && only.mistakes.len() == 1;
            let shows_way = tries_pairs && self.evidence.iter().any(Evidence::shows_its_way);
            let least = if is_surely_one || shows_way {
                LEAST_EVIDENCE
            } else {
                LEAST_EVIDENCE_OF_AN_ENDING
            };
            let weight: usize = self.evidence.iter().flat_map(Evidence::weights).sum();
            diagnosis.certain = weight >= least;
        }
        Ok((diagnosis, meant_first.unwrap_or(seeming_first)))
    }

    /// The mistakes that could have been made without changing a printout that is right, unless
    /// finding out would take too long.
    pub async fn untested(&self) -> Result<Option<Vec<Untested>>, life::Error> {
        if self.updates() > MAX_UNTESTED_UPDATES || !self.has_one_rule() {
            return Ok(None);
        }
        let mut unseen = Vec::new();
        if self.is_auto {
            // These would have changed the start as well.
            unseen.extend([Mistake::Transposed, Mistake::OffByOne]);
        }
        if !self.has_fixed_symbols {
            unseen.push(Mistake::SwappedSymbols);
        }
        let wholly = |&mistake: &Mistake| Untested { mistake, only_form: None };
        let mut untested: Vec<Untested> = unseen.iter().map(wholly).collect();

        let suspects = self.suspects();
        let mut flaws = suspects.flaws.clone();
        flaws.retain(|&flaw| !suspects.is_rare(flaw) && !unseen.contains(&flaw.mistake()));
        for forms in flaws.chunk_by(|first, second| first.mistake() == second.mistake()) {
            let mut passing = Vec::new();
            for &form in forms {
                if self.would_pass(&suspects, form).await? {
                    passing.push(form);
                }
            }
            if let Some(&form) = passing.first() {
                let is_partial = passing.len() < forms.len();
                let only_form = is_partial.then(|| form.label(&suspects.followed_rule(form)));
                untested.push(Untested { mistake: form.mistake(), only_form });
            }
        }
        untested.sort_by_key(|untested| untested.mistake);
        Ok(Some(untested))
    }

    async fn would_pass(&self, suspects: &Suspects, flaw: Flaw) -> Result<bool, life::Error> {
        for section in &self.evidence {
            let schedule = Schedule { first: section.first, every: self.options.interval() };
            if !self.prints(suspects, &[flaw], section, schedule).await? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A program follows one rule in all its sections.
    fn has_one_rule(&self) -> bool {
        self.evidence.iter().all(|section| section.rule == self.evidence[0].rule)
    }

    fn suspects(&self) -> Suspects {
        let Evidence { rule, start, .. } = &self.evidence[0];
        let near_misses = mistakes::near_misses(rule);
        let near_miss_tables = near_misses.iter().map(|miss| Table::of(&miss.rule)).collect();
        let mut flaws = mistakes::flaws(near_misses.len());
        flaws.retain(|flaw| match flaw {
            Flaw::Wraps(_) | Flaw::WrapsNegativeIndices => !start.wraps,
            Flaw::SwapsEachStep => self.evidence.iter().any(Evidence::is_square),
            Flaw::CountsFromZero | Flaw::Stride(..0) => self.options.interval() > 1,
            Flaw::SwapsOnce => !self.is_auto,
            Flaw::SwapsSymbols => self.has_fixed_symbols,
            _ => true,
        });
        Suspects { flaws, near_misses, near_miss_tables, right_table: Table::of(rule) }
    }

    /// The most cell updates from one board to the next.
    fn updates(&self) -> u64 {
        let area = self.evidence.iter().map(|section| section.boards.area()).max().unwrap_or(0);
        self.options.interval().saturating_mul(area as u64)
    }

    /// If a program with these flaws prints every section, the generation that it means to print
    /// first in the section `wrong`.
    async fn fit(
        &self,
        suspects: &Suspects,
        flaws: &[Flaw],
        wrong: usize,
        every: u64,
    ) -> Result<Option<u64>, life::Error> {
        // The wrong section rules out the most programs, so it goes first.
        let Some(first) = self.fit_section(suspects, flaws, wrong, every).await? else {
            return Ok(None);
        };
        for other in (0..self.evidence.len()).filter(|&index| index != wrong) {
            if self.fit_section(suspects, flaws, other, every).await?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(first))
    }

    /// If a program with these flaws prints the section, the generation that it means to print first.
    async fn fit_section(
        &self,
        suspects: &Suspects,
        flaws: &[Flaw],
        index: usize,
        every: u64,
    ) -> Result<Option<u64>, life::Error> {
        let section = &self.evidence[index];
        let firsts: &[u64] = match section.first {
            _ if self.is_auto => &[0],
            0 => &[0, every],
            _ => &[every, 0],
        };
        for &first in firsts {
            if self.prints(suspects, flaws, section, Schedule { first, every }).await? {
                return Ok(Some(first));
            }
        }
        Ok(None)
    }

    async fn prints(
        &self,
        suspects: &Suspects,
        flaws: &[Flaw],
        section: &Evidence<'_>,
        schedule: Schedule,
    ) -> Result<bool, life::Error> {
        let Evidence { start, boards, .. } = section;
        let swaps_symbols = flaws.contains(&Flaw::SwapsSymbols);
        let swaps_sides = flaws.contains(&Flaw::SwapsOnce);
        let prints_start_as_given = schedule.first == 0 && !swaps_symbols && !swaps_sides;
        if prints_start_as_given && !section.is_start(0) {
            return Ok(false);
        }
        let has_swapped_sides = boards.size != start.size;
        if !section.is_square() && swaps_sides != has_swapped_sides {
            return Ok(false);
        }
        self.progress.yield_if_due().await?;
        let table = suspects.table(flaws);
        let program = if swaps_symbols && self.is_auto {
            // The start was read from the printout, so its symbols are swapped too.
            let alive = start.alive.iter().map(|alive| !alive).collect();
            Program::new(&Start { alive, ..*start }, flaws, table)
        } else {
            Program::new(start, flaws, table)
        };
        program.prints(*boards, schedule, self.progress).await
    }

    /// An interval other than the given one, at which a right program prints every section.
    async fn other_interval(
        &self,
        suspects: &Suspects,
        wrong: usize,
        likely: &[u64],
    ) -> Result<Option<u64>, life::Error> {
        let Evidence { start, boards, .. } = &self.evidence[wrong];
        let longest = MAX_INTERVAL.min(MAX_UPDATES / boards.area() as u64);
        let mut program = Program::new(start, &[], &suspects.right_table);
        let begins_with_start = boards.count > 1 && program.shows(*boards, 0);
        let first_stepped = usize::from(begins_with_start);
        let mut candidates = Vec::new();
        for generation in 1..=longest {
            program.step();
            if generation != self.options.interval() && program.shows(*boards, first_stepped) {
                candidates.push(generation);
            }
            self.progress.yield_if_due().await?;
        }
        let rank = |every: &u64| likely.iter().position(|hint| hint == every);
        candidates.sort_by_key(|every| rank(every).unwrap_or(likely.len()));
        for every in candidates.into_iter().take(INTERVALS_TRIED) {
            if self.fit(suspects, &[], wrong, every).await?.is_some() {
                return Ok(Some(every));
            }
        }
        Ok(None)
    }
}
