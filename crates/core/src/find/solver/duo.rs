//! A learner and a plodder that take turns on one core.

use super::{
    learner::Learner,
    lesson::Lesson,
    literal::{Literal, Variable},
    member::{Answer, Member},
    plodder::Plodder,
};
use crate::life::Random;

/// The learner gets one part in this many of each round. It seldom wins in a small box, but a plodder
/// that begins badly in a large one never recovers.
const LEARNER_ONE_IN: u64 = 3;

pub struct Duo {
    learner: Learner,
    plodder: Plodder,
    has_plodder_solved: bool,
}

impl Duo {
    pub fn new(learner: Learner, plodder: Plodder) -> Self {
        Self { learner, plodder, has_plodder_solved: false }
    }
}

impl Member for Duo {
    fn add_variable(&mut self) -> Variable {
        self.learner.add_variable();
        self.plodder.add_variable()
    }

    fn require(&mut self, literals: &[Literal]) {
        self.learner.require(literals);
        self.plodder.require(literals);
    }

    fn start_afresh(&mut self, sweep: &[Variable], random: &mut Random) {
        self.learner.start_afresh(sweep, random);
    }

    fn work(&mut self, effort: u64, inbox: &mut Vec<Lesson>) -> Answer {
        let for_learning = effort / LEARNER_ONE_IN;
        self.has_plodder_solved = false;
        let mut answer = self.learner.work(for_learning, inbox);
        if answer == Answer::NotYet {
            answer = self.plodder.work(effort - for_learning, inbox);
            self.has_plodder_solved = answer == Answer::Solved;
        }
        answer
    }

    fn take_news(&mut self) -> Vec<Lesson> {
        self.learner.take_news()
    }

    fn value(&self, variable: Variable) -> bool {
        if self.has_plodder_solved {
            self.plodder.value(variable)
        } else {
            self.learner.value(variable)
        }
    }

    fn contradictions(&self) -> u64 {
        self.learner.contradictions() + self.plodder.contradictions()
    }

    fn bytes(&self) -> usize {
        self.learner.bytes() + self.plodder.bytes()
    }
}
