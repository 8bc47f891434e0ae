//! Which values a learner guesses. No one way suits all questions.

use super::literal::{Literal, Variable};

/// A learner rethinks its hunches after this many contradictions. Each later gap is this much longer.
const FIRST_RETHINK: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Guesses the values of its longest run without a contradiction. In finding the grandparents
    /// of words, this took half the time of `Thorough`.
    Hopeful,
    /// Like `Hopeful`, but it starts from the other end of the box.
    Contrary,
    /// Guesses what each cell was last, and restarts often. That suits proofs.
    Thorough,
}

impl Habit {
    /// The contradictions in the shortest run between two restarts.
    pub fn patience(self) -> u64 {
        match self {
            Self::Thorough => 100,
            Self::Contrary => 300,
            Self::Hopeful => 1000,
        }
    }
}

/// The value that each variable is guessed to have.
#[derive(Clone)]
pub struct Hunches {
    habit: Habit,
    last: Vec<bool>,
    /// The values in the longest run without a contradiction, and the length of that run.
    best: Vec<bool>,
    longest_run: usize,
    rethinks: u64,
    next_rethink: u64,
}

impl Hunches {
    pub fn new(habit: Habit) -> Self {
        Self {
            habit,
            last: Vec::new(),
            best: Vec::new(),
            longest_run: 0,
            rethinks: 0,
            next_rethink: 0,
        }
    }

    pub fn add_variable(&mut self) {
        self.last.push(false);
        self.best.push(false);
    }

    pub fn guess(&self, variable: Variable) -> Literal {
        variable.is(match self.habit {
            Habit::Hopeful | Habit::Contrary => self.best[variable.index()],
            Habit::Thorough => self.last[variable.index()],
        })
    }

    pub fn last_value(&self, variable: Variable) -> bool {
        self.last[variable.index()]
    }

    /// Notes a belief that is being given up.
    pub fn remember(&mut self, literal: Literal) {
        self.last[literal.variable().index()] = literal.value();
    }

    /// Notes beliefs that did not contradict each other.
    pub fn note_run(&mut self, run: &[Literal]) {
        if run.len() > self.longest_run {
            self.longest_run = run.len();
            for literal in run {
                self.best[literal.variable().index()] = literal.value();
            }
        }
    }

    /// Goes back to guessing that every cell is dead, which keeps finds sparse.
    pub fn forget(&mut self) {
        self.last.fill(false);
        self.best.fill(false);
        self.longest_run = 0;
    }

    /// Now and then lets a shorter run take over, in case the longest leads nowhere.
    pub fn rethink_if_due(&mut self, contradictions: u64) {
        if contradictions < self.next_rethink {
            return;
        }
        self.rethinks += 1;
        self.next_rethink = contradictions + FIRST_RETHINK * self.rethinks;
        self.longest_run = 0;
        if self.habit != Habit::Hopeful && self.rethinks.is_multiple_of(2) {
            self.forget();
        }
    }
}
