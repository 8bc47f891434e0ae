//! A trail, with all that is needed to draw its consequences.

use super::{
    clauses::Clauses,
    literal::{Literal, Variable},
    steps::Steps,
    trail::{Reason, Trail},
};

/// Drawing the consequences of one literal takes about as long as looking at this many watches.
const WORK_OF_A_DEDUCTION: u64 = 10;

pub struct Beliefs {
    pub trail: Trail,
    pub steps: Steps,
    pub clauses: Clauses,
    /// Whether there is a contradiction that rests on no guess.
    pub is_impossible: bool,
    /// How many literals of the trail have had their consequences drawn.
    considered: usize,
    deductions: u64,
}

impl Beliefs {
    /// Beliefs about `variables`, of which only the two constants are known.
    pub fn new(steps: Steps, variables: usize) -> Self {
        let mut beliefs = Self {
            trail: Trail::default(),
            steps,
            clauses: Clauses::default(),
            is_impossible: false,
            considered: 0,
            deductions: 0,
        };
        for _ in 0..variables {
            beliefs.add_variable();
        }
        beliefs.trail.believe(Variable::DEAD.is(false), Reason::None);
        beliefs.trail.believe(Variable::ALIVE.is(true), Reason::None);
        beliefs.is_impossible = beliefs.steps.deduce_from_nothing(&mut beliefs.trail).is_err();
        beliefs
    }

    pub fn add_variable(&mut self) -> Variable {
        self.clauses.add_variable();
        self.trail.add_variable()
    }

    /// From now on, at least one of `literals` must hold. The trail must have no guesses on it.
    pub fn add_clause(&mut self, literals: &[Literal], glue: u32) {
        if literals.iter().any(|&literal| self.trail.holds(literal)) {
            return;
        }
        let mut open = literals.to_vec();
        open.retain(|&literal| !self.trail.fails(literal));
        open.sort_unstable();
        open.dedup();
        match open[..] {
            [] => self.is_impossible = true,
            [only] => self.trail.believe(only, Reason::None),
            _ => {
                self.clauses.add(&open, glue);
            }
        }
    }

    /// Draws every consequence of the trail, or stops at a contradiction.
    pub fn deduce(&mut self) -> Result<(), Reason> {
        while let Some(&literal) = self.trail.literals.get(self.considered) {
            self.considered += 1;
            self.deductions += 1;
            self.steps.learn(literal, &mut self.trail)?;
            self.clauses.learn(literal, &mut self.trail)?;
        }
        Ok(())
    }

    /// Gives up everything above `level`.
    pub fn back_to(&mut self, level: u32) {
        let Some(&first) = self.trail.guesses.get(level as usize) else { return };
        for &literal in &self.trail.literals[first..self.considered.max(first)] {
            self.steps.forget(literal);
        }
        self.considered = self.considered.min(first);
        self.trail.back_to(level);
    }

    /// Work is counted and not timed, so that a search goes the same way on every machine.
    pub fn work_done(&self) -> u64 {
        self.deductions * WORK_OF_A_DEDUCTION + self.clauses.visits
    }
}
