//! One solver of the team. It guesses a cell, deduces what follows, and learns from contradictions.

use super::{
    clauses::{Clauses, GIVEN},
    habit::{Habit, Hunches},
    lesson::{Analyst, Evidence, Lesson},
    literal::{Literal, Variable},
    order::Order,
    steps::Steps,
    trail::{Reason, Trail},
};
use crate::life::Random;

/// Drawing the consequences of one literal takes about as long as looking at this many watches.
const WORK_OF_A_DEDUCTION: u64 = 10;
/// Learnt clauses are first thinned after this many contradictions.
const FIRST_THINNING: u64 = 2000;
/// The later gaps are this many times the square root of the contradictions so far.
const THINNING_GAP: u64 = 15;
/// A lesson with no more glue than this is passed on.
const SHARED_GLUE: u32 = 4;
/// The seed moves each variable up to this many places in the order of the first guesses.
const SHUFFLE: u64 = 10;

/// Where a solver stands after some work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Every variable has a value, and nothing is contradicted.
    Solved,
    /// There is no solution.
    Impossible,
    NotYet,
}

#[derive(Clone)]
pub struct Member {
    habit: Habit,
    pub trail: Trail,
    steps: Steps,
    clauses: Clauses,
    order: Order,
    analyst: Analyst,
    /// How many literals of the trail have had their consequences drawn.
    learnt_from: usize,
    hunches: Hunches,
    is_impossible: bool,
    pub contradictions: u64,
    deductions: u64,
    restarts: u64,
    next_restart: u64,
    next_thinning: u64,
    /// The lessons that are worth passing on to the other members.
    pub news: Vec<Lesson>,
}

impl Member {
    pub fn new(steps: Steps, variables: usize, habit: Habit) -> Self {
        let mut member = Self {
            habit,
            trail: Trail::default(),
            steps,
            clauses: Clauses::default(),
            order: Order::new(habit == Habit::Methodical),
            analyst: Analyst::default(),
            learnt_from: 0,
            hunches: Hunches::new(habit),
            is_impossible: false,
            contradictions: 0,
            deductions: 0,
            restarts: 0,
            next_restart: 0,
            next_thinning: FIRST_THINNING,
            news: Vec::new(),
        };
        for _ in 0..variables {
            member.add_variable();
        }
        member.trail.believe(Variable::DEAD.is(false), Reason::None);
        member.trail.believe(Variable::ALIVE.is(true), Reason::None);
        member.is_impossible = member.steps.deduce_from_nothing(&mut member.trail).is_err();
        member
    }

    pub fn add_variable(&mut self) -> Variable {
        let variable = self.trail.add_variable();
        self.clauses.add_variable();
        self.order.add_variable(variable);
        self.analyst.add_variable();
        self.hunches.add_variable();
        variable
    }

    pub fn require(&mut self, literals: &[Literal]) {
        self.add_clause(literals, GIVEN);
    }

    pub fn add_clause(&mut self, literals: &[Literal], glue: u32) {
        self.back_to(0);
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
            _ => _ = self.clauses.add(&open, glue),
        }
    }

    /// Forgets where it was looking, but not its lessons. It will first guess the cells of `sweep`.
    pub fn start_afresh(&mut self, sweep: &[Variable], random: &mut Random) {
        self.back_to(0);
        self.hunches.forget();
        let length = sweep.len() as u64;
        let urgencies = (0..).zip(sweep).map(|(place, &cell)| {
            let urgency = match self.habit {
                Habit::Methodical => length - place,
                Habit::Contrary => place + random.below(SHUFFLE),
                Habit::Hopeful | Habit::Thorough => length - place + random.below(SHUFFLE),
            };
            (cell, urgency as f64 / (length + SHUFFLE) as f64)
        });
        self.order.start_from(urgencies);
    }

    /// Works until it has an answer, or has done about `effort` more work. Work is counted and not
    /// timed, so that a search goes the same way on every machine.
    pub fn work(&mut self, effort: u64, inbox: &mut Vec<Lesson>) -> Answer {
        let limit = self.work_done() + effort;
        while !self.is_impossible {
            if let Err(conflict) = self.deduce() {
                self.learn_from(conflict);
            } else if self.work_done() >= limit {
                return Answer::NotYet;
            } else if self.contradictions >= self.next_restart {
                self.restart(inbox);
            } else if let Some(guess) = self.next_guess() {
                self.trail.guess(guess);
            } else {
                return Answer::Solved;
            }
        }
        Answer::Impossible
    }

    /// The variable's value, or if it has none at present, the last that it had.
    pub fn leaning(&self, variable: Variable) -> bool {
        if self.trail.is_unknown(variable) {
            self.hunches.last_value(variable)
        } else {
            self.trail.value(variable)
        }
    }

    fn work_done(&self) -> u64 {
        self.deductions * WORK_OF_A_DEDUCTION + self.clauses.visits
    }

    /// Draws every consequence of the trail, or stops at a contradiction.
    fn deduce(&mut self) -> Result<(), Reason> {
        while let Some(&literal) = self.trail.literals.get(self.learnt_from) {
            self.learnt_from += 1;
            self.deductions += 1;
            self.steps.learn(literal, &mut self.trail)?;
            self.clauses.learn(literal, &mut self.trail)?;
        }
        Ok(())
    }

    fn learn_from(&mut self, conflict: Reason) {
        self.contradictions += 1;
        let Some(&last_guess) = self.trail.guesses.last() else {
            self.is_impossible = true;
            return;
        };
        self.hunches.note_run(&self.trail.literals[..last_guess]);
        let mut evidence =
            Evidence { trail: &mut self.trail, steps: &self.steps, clauses: &mut self.clauses };
        let lesson = self.analyst.analyse(conflict, &mut evidence, &mut self.order);
        self.order.fade();

        let reason = if let Some(second) = lesson.literals.get(1) {
            self.back_to(self.trail.level_of(second.variable()));
            self.clauses.add(&lesson.literals, lesson.glue)
        } else {
            self.back_to(0);
            Reason::None
        };
        self.trail.believe(lesson.literals[0], reason);
        if lesson.glue <= SHARED_GLUE {
            self.news.push(lesson);
        }
    }

    fn next_guess(&mut self) -> Option<Literal> {
        loop {
            let variable = self.order.take_most_active()?;
            if self.trail.is_unknown(variable) {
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
            self.clauses.thin(&self.trail);
            self.next_thinning = self.contradictions + THINNING_GAP * self.contradictions.isqrt();
        }
        for lesson in inbox.drain(..) {
            self.add_clause(&lesson.literals, lesson.glue);
        }
    }

    fn back_to(&mut self, level: u32) {
        let Some(&first) = self.trail.guesses.get(level as usize) else { return };
        for &literal in &self.trail.literals[first..self.learnt_from.max(first)] {
            self.steps.forget(literal);
        }
        for &literal in &self.trail.literals[first..] {
            self.hunches.remember(literal);
            self.order.put_back(literal.variable());
        }
        self.learnt_from = self.learnt_from.min(first);
        self.trail.back_to(level);
    }
}

/// Term `n` of Luby's sequence 1, 1, 2, 1, 1, 2, 4, 1, … It gives equal time to runs of each length.
fn luby(n: u64) -> u64 {
    let highest_bit = 1 << n.ilog2();
    let ends_a_round = n == 2 * highest_bit - 1;
    if ends_a_round { highest_bit } else { luby(n - highest_bit + 1) }
}
