//! A solver that guesses a cell, deduces what follows, and learns a clause from each contradiction.

use super::{
    beliefs::Beliefs,
    clauses::GIVEN,
    habit::{Habit, Hunches},
    lesson::{Analyst, Lesson},
    literal::{Literal, Variable},
    member::{Answer, Member},
    order::Order,
    steps::Steps,
    trail::Reason,
};
use crate::life::Random;

/// Learnt clauses are first thinned after this many contradictions.
const FIRST_THINNING: u64 = 2000;
/// The later gaps are this many times the square root of the contradictions so far.
const THINNING_GAP: u64 = 15;
/// A lesson with no more glue than this is passed on to the other member of the team.
const SHARED_GLUE: u32 = 4;
/// The seed moves each variable up to this many places in the order of the first guesses.
const SHUFFLE: u64 = 10;

pub struct Learner {
    habit: Habit,
    beliefs: Beliefs,
    order: Order,
    analyst: Analyst,
    hunches: Hunches,
    contradictions: u64,
    restarts: u64,
    next_restart: u64,
    next_thinning: u64,
    /// The lessons that are waiting to be passed on.
    news: Vec<Lesson>,
}

impl Learner {
    pub fn new(steps: Steps, variables: usize, habit: Habit) -> Self {
        let mut learner = Self {
            habit,
            beliefs: Beliefs::new(steps, variables),
            order: Order::default(),
            analyst: Analyst::default(),
            hunches: Hunches::new(habit),
            contradictions: 0,
            restarts: 0,
            next_restart: 0,
            next_thinning: FIRST_THINNING,
            news: Vec::new(),
        };
        for variable in (0..variables as u32).map(Variable) {
            learner.make_room_for(variable);
        }
        learner
    }

    fn make_room_for(&mut self, variable: Variable) {
        self.order.add_variable(variable);
        self.analyst.add_variable();
        self.hunches.add_variable();
    }

    fn learn_from(&mut self, conflict: Reason) {
        self.contradictions += 1;
        let Some(&last_guess) = self.beliefs.trail.guesses.last() else {
            self.beliefs.is_impossible = true;
            return;
        };
        self.hunches.note_run(&self.beliefs.trail.literals[..last_guess]);
        let lesson = self.analyst.analyse(conflict, &mut self.beliefs, &mut self.order);
        self.order.fade();

        let reason = if let Some(second) = lesson.literals.get(1) {
            self.back_to(self.beliefs.trail.level_of(second.variable()));
            self.beliefs.clauses.add(&lesson.literals, lesson.glue)
        } else {
            self.back_to(0);
            Reason::None
        };
        self.beliefs.trail.believe(lesson.literals[0], reason);
        if lesson.glue <= SHARED_GLUE {
            self.news.push(lesson);
        }
    }

    fn next_guess(&mut self) -> Option<Literal> {
        loop {
            let variable = self.order.take_most_active()?;
            if self.beliefs.trail.is_unknown(variable) {
                return Some(self.hunches.guess(variable));
            }
        }
    }

    /// Takes back all guesses, so that an early bad one cannot hold the search up for long.
    fn restart(&mut self, inbox: &mut Vec<Lesson>) {
        self.back_to(0);
        self.restarts += 1;
        self.next_restart = self.contradictions + self.habit.patience() * luby(self.restarts);
        self.hunches.rethink_if_due(self.contradictions);
        if self.contradictions >= self.next_thinning {
            self.beliefs.clauses.thin(&self.beliefs.trail);
            self.next_thinning = self.contradictions + THINNING_GAP * self.contradictions.isqrt();
        }
        for lesson in inbox.drain(..) {
            self.beliefs.add_clause(&lesson.literals, lesson.glue);
        }
    }

    fn back_to(&mut self, level: u32) {
        let trail = &self.beliefs.trail;
        let Some(&first) = trail.guesses.get(level as usize) else { return };
        for &literal in &trail.literals[first..] {
            self.hunches.remember(literal);
            self.order.put_back(literal.variable());
        }
        self.beliefs.back_to(level);
    }
}

impl Member for Learner {
    fn add_variable(&mut self) -> Variable {
        let variable = self.beliefs.add_variable();
        self.make_room_for(variable);
        variable
    }

    fn require(&mut self, literals: &[Literal]) {
        self.back_to(0);
        self.beliefs.add_clause(literals, GIVEN);
    }

    fn start_afresh(&mut self, sweep: &[Variable], random: &mut Random) {
        self.back_to(0);
        self.hunches.forget();
        let length = sweep.len() as u64;
        let urgencies = (0..).zip(sweep).map(|(place, &cell)| {
            let urgency = if self.habit == Habit::Contrary { place } else { length - place };
            let shuffled = urgency + random.below(SHUFFLE);
            (cell, shuffled as f64 / (length + SHUFFLE) as f64)
        });
        self.order.start_from(urgencies);
    }

    fn work(&mut self, effort: u64, inbox: &mut Vec<Lesson>) -> Answer {
        let limit = self.beliefs.work_done() + effort;
        while !self.beliefs.is_impossible {
            if let Err(conflict) = self.beliefs.deduce() {
                self.learn_from(conflict);
            } else if self.beliefs.work_done() >= limit {
                return Answer::NotYet;
            } else if self.contradictions >= self.next_restart {
                self.restart(inbox);
            } else if let Some(guess) = self.next_guess() {
                self.beliefs.trail.guess(guess);
            } else {
                return Answer::Solved;
            }
        }
        Answer::Impossible
    }

    fn take_news(&mut self) -> Vec<Lesson> {
        std::mem::take(&mut self.news)
    }

    fn value(&self, variable: Variable) -> bool {
        if self.beliefs.trail.is_unknown(variable) {
            self.hunches.last_value(variable)
        } else {
            self.beliefs.trail.value(variable)
        }
    }

    fn contradictions(&self) -> u64 {
        self.contradictions
    }

    fn bytes(&self) -> usize {
        self.beliefs.clauses.bytes()
    }
}

/// Term `n` of Luby's sequence 1, 1, 2, 1, 1, 2, 4, 1, … It gives equal time to runs of each length.
fn luby(n: u64) -> u64 {
    let highest_bit = 1 << n.ilog2();
    let ends_a_round = n == 2 * highest_bit - 1;
    if ends_a_round { highest_bit } else { luby(n - highest_bit + 1) }
}
