//! A solver that learns nothing, after Dean Hickerson's lifesrc.
//!
//! It goes through the cells in a fixed order, and tries each one way and then the other. That wastes
//! no time on thinking, which on small oscillators and ships often beats learning. Which way comes
//! first can change the time tenfold, and neither is always the better.

use super::{
    beliefs::Beliefs,
    clauses::GIVEN,
    lesson::Lesson,
    literal::{Literal, Variable},
    member::{Answer, Member},
    steps::Steps,
    trail::Reason,
};
use crate::life::Random;

/// A plodder does about this many times the work of a learner in the same time.
const PACE: u64 = 7;

pub struct Plodder {
    beliefs: Beliefs,
    /// The cells in the order that they are guessed, and then any other variables.
    order: Vec<Variable>,
    /// The place in `order` of each guess on the trail.
    guessed: Vec<usize>,
    /// All variables before this place in `order` have values.
    next: usize,
    /// Whether each cell is first guessed to be alive.
    first_guess: bool,
    contradictions: u64,
}

impl Plodder {
    pub fn new(steps: Steps, variables: usize, sweep: &[Variable], first_guess: bool) -> Self {
        let beliefs = Beliefs::new(steps, variables);
        Self {
            beliefs,
            order: sweep.to_vec(),
            guessed: Vec::new(),
            next: 0,
            first_guess,
            contradictions: 0,
        }
    }

    /// The last guess has led nowhere, so given the earlier ones its opposite holds.
    fn take_back_guess(&mut self) {
        self.contradictions += 1;
        let Some(place) = self.guessed.pop() else {
            self.beliefs.is_impossible = true;
            return;
        };
        self.beliefs.back_to(self.guessed.len() as u32);
        self.beliefs.trail.believe(self.order[place].is(!self.first_guess), Reason::None);
        self.next = place;
    }

    /// Guesses the next unknown variable. Returns false if there is none left.
    fn guess(&mut self) -> bool {
        let trail = &mut self.beliefs.trail;
        let Some(skipped) = self.order[self.next..].iter().position(|&it| trail.is_unknown(it))
        else {
            return false;
        };
        self.next += skipped;
        self.guessed.push(self.next);
        trail.guess(self.order[self.next].is(self.first_guess));
        true
    }
}

impl Member for Plodder {
    fn add_variable(&mut self) -> Variable {
        let variable = self.beliefs.add_variable();
        self.order.push(variable);
        variable
    }

    fn require(&mut self, literals: &[Literal]) {
        self.beliefs.back_to(0);
        self.guessed.clear();
        self.next = 0;
        self.beliefs.add_clause(literals, GIVEN);
    }

    fn start_afresh(&mut self, _: &[Variable], _: &mut Random) {}

    fn work(&mut self, effort: u64, inbox: &mut Vec<Lesson>) -> Answer {
        inbox.clear();
        let limit = self.beliefs.work_done() + PACE * effort;
        while !self.beliefs.is_impossible {
            if self.beliefs.deduce().is_err() {
                self.take_back_guess();
            } else if self.beliefs.work_done() >= limit {
                return Answer::NotYet;
            } else {
                let has_guessed = self.guess();
                if !has_guessed {
                    return Answer::Solved;
                }
            }
        }
        Answer::Impossible
    }

    fn take_news(&mut self) -> Vec<Lesson> {
        Vec::new()
    }

    fn value(&self, variable: Variable) -> bool {
        self.beliefs.trail.value(variable)
    }

    fn contradictions(&self) -> u64 {
        self.contradictions
    }

    fn bytes(&self) -> usize {
        self.beliefs.clauses.bytes()
    }
}
