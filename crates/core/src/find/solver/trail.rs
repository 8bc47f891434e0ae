//! What the solver believes at present, in the order that it came to believe it, and why.

use super::literal::{Literal, Variable};

/// Why a literal holds, or why the beliefs contradict each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It is a guess, or it was given.
    None,
    /// The clause at this place in the store.
    Clause(u32),
    /// The opposite would give this step some impossible knowledge.
    Step { step: u32, knowledge: u16 },
    /// Like `Step`, once it has been worked out that the cells in `slots` are enough to blame.
    Cells { step: u32, slots: u16 },
}

#[derive(Clone, Default)]
pub struct Trail {
    pub literals: Vec<Literal>,
    /// The place of each guess in `literals`. A literal's *level* is the number of guesses up to it.
    pub guesses: Vec<usize>,
    /// Whether each literal holds, by the literal's index. `None` while that is unknown.
    truth: Vec<Option<bool>>,
    /// The level at which each variable got its value.
    levels: Vec<u32>,
    /// Why each variable has its value.
    pub reasons: Vec<Reason>,
}

impl Trail {
    pub fn add_variable(&mut self) -> Variable {
        self.truth.extend([None, None]);
        self.levels.push(0);
        self.reasons.push(Reason::None);
        Variable(self.levels.len() as u32 - 1)
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.truth[literal.index()] == Some(true)
    }

    pub fn fails(&self, literal: Literal) -> bool {
        self.truth[literal.index()] == Some(false)
    }

    pub fn is_unknown(&self, variable: Variable) -> bool {
        self.truth[variable.is(true).index()].is_none()
    }

    /// The value of a variable that has one.
    pub fn value(&self, variable: Variable) -> bool {
        self.holds(variable.is(true))
    }

    pub fn level(&self) -> u32 {
        self.guesses.len() as u32
    }

    pub fn level_of(&self, variable: Variable) -> u32 {
        self.levels[variable.index()]
    }

    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        self.believe(literal, Reason::None);
    }

    pub fn believe(&mut self, literal: Literal, reason: Reason) {
        let variable = literal.variable().index();
        self.truth[literal.index()] = Some(true);
        self.truth[(!literal).index()] = Some(false);
        self.levels[variable] = self.level();
        self.reasons[variable] = reason;
        self.literals.push(literal);
    }

    /// Forgets everything above `level`, which is below the present level.
    pub fn back_to(&mut self, level: u32) {
        for literal in self.literals.drain(self.guesses[level as usize]..) {
            self.truth[literal.index()] = None;
            self.truth[(!literal).index()] = None;
        }
        self.guesses.truncate(level as usize);
    }
}
