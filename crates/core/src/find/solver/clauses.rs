//! Clauses: lists of literals, of which at least one must hold.
//!
//! A clause says nothing until all its literals but one have failed. So it *watches* only its first
//! two, and is looked at only when one of those fails.

use super::{
    literal::Literal,
    trail::{Reason, Trail},
};

/// A clause is stored as its length, its glue, its last use, and then its literals.
const LENGTH: usize = 0;
const GLUE: usize = 1;
const LAST_USE: usize = 2;
const HEADER: usize = 3;

/// The glue of a clause that belongs to the question. That of a learnt clause is the number of
/// levels among its literals: the fewer, the more useful it tends to be.
pub const GIVEN: u32 = 0;
/// Clauses with no more glue than this are never thrown away.
const PRECIOUS_GLUE: u32 = 2;
/// Clauses with no more glue than this are kept for as long as they go on being used.
const GOOD_GLUE: u32 = 6;
/// Of the other clauses, this many in a hundred outlive a thinning.
const KEPT_PERCENT: usize = 40;

#[derive(Clone, Default)]
pub struct Clauses {
    /// One clause after another. The numbers of a header are wrapped up as literals.
    store: Vec<Literal>,
    /// For each literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
    /// How often the store has been thinned. This is the clock that `LAST_USE` is read from.
    thinnings: u32,
    /// How many watches have been looked at, which is a measure of the work done.
    pub visits: u64,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause. While it holds, the clause need not be fetched.
    other: Literal,
}

impl Clauses {
    pub fn add_variable(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    /// Stores a clause of two literals or more.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> Reason {
        self.add_used_at(literals, glue, self.thinnings)
    }

    fn add_used_at(&mut self, literals: &[Literal], glue: u32, last_use: u32) -> Reason {
        let clause = self.store.len() as u32;
        self.store.extend([literals.len() as u32, glue, last_use].map(Literal));
        self.store.extend(literals);
        self.watches[literals[0].index()].push(Watch { clause, other: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, other: literals[0] });
        Reason::Clause(clause)
    }

    /// Roughly the memory that the clauses take. Their watches take about as much as the store.
    pub fn bytes(&self) -> usize {
        2 * size_of_val(self.store.as_slice())
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.store[span(&self.store, clause)]
    }

    pub fn note_use(&mut self, clause: u32) {
        self.store[clause as usize + LAST_USE] = Literal(self.thinnings);
    }

    /// Adds to the trail what follows from `literal`.
    pub fn learn(&mut self, literal: Literal, trail: &mut Trail) -> Result<(), Reason> {
        let failed = !literal;
        let mut watches = std::mem::take(&mut self.watches[failed.index()]);
        self.visits += watches.len() as u64;
        let mut outcome = Ok(());
        watches.retain_mut(|watch| {
            if trail.holds(watch.other) || outcome.is_err() {
                return true;
            }
            let span = span(&self.store, watch.clause);
            let (watched, rest) = self.store[span].split_at_mut(2);
            let other = if watched[0] == failed { watched[1] } else { watched[0] };
            watch.other = other;
            if trail.holds(other) {
                return true;
            }
            if let Some(stand_in) = rest.iter_mut().find(|literal| !trail.fails(**literal)) {
                if trail.holds(*stand_in) {
                    watch.other = *stand_in;
                    return true;
                }
                watched.copy_from_slice(&[other, *stand_in]);
                self.watches[stand_in.index()].push(*watch);
                *stand_in = failed;
                return false;
            }
            if trail.fails(other) {
                outcome = Err(Reason::Clause(watch.clause));
            } else {
                trail.believe(other, Reason::Clause(watch.clause));
            }
            true
        });
        self.watches[failed.index()] = watches;
        outcome
    }

    /// Throws away the less useful learnt clauses, and whatever the trail has settled. The trail
    /// must hold no guesses, and all that follows from it.
    pub fn thin(&mut self, trail: &Trail) {
        let old = std::mem::take(&mut self.store);
        let header = |clause: u32, field: usize| old[clause as usize + field].0;
        let mut kept = Vec::new();
        let mut doubtful = Vec::new();
        let mut clause = 0;
        while (clause as usize) < old.len() {
            let glue = header(clause, GLUE);
            let idle_for = self.thinnings - header(clause, LAST_USE);
            if glue <= PRECIOUS_GLUE || (glue <= GOOD_GLUE && idle_for <= 1) {
                kept.push(clause);
            } else {
                doubtful.push((idle_for, glue, header(clause, LENGTH), clause));
            }
            clause = span(&old, clause).end as u32;
        }
        // The most recently used come first, and among those the ones with the least glue.
        doubtful.sort_unstable();
        doubtful.truncate(doubtful.len() * KEPT_PERCENT / 100);
        kept.extend(doubtful.into_iter().map(|(.., clause)| clause));

        for watches in &mut self.watches {
            watches.clear();
        }
        let mut open = Vec::new();
        for clause in kept {
            let literals = &old[span(&old, clause)];
            if literals.iter().any(|&literal| trail.holds(literal)) {
                continue;
            }
            open.clear();
            open.extend(literals.iter().filter(|&&literal| !trail.fails(literal)));
            self.add_used_at(&open, header(clause, GLUE), header(clause, LAST_USE));
        }
        self.thinnings += 1;
    }
}

/// Where a clause's literals lie in the store.
fn span(store: &[Literal], clause: u32) -> std::ops::Range<usize> {
    let first = clause as usize + HEADER;
    first..first + store[clause as usize + LENGTH].index()
}
