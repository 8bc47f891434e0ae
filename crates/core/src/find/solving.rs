//! Puts a question to the solver again and again, each time ruling out the last answer.

use super::{
    counter::Counter,
    finds::{Find, Finds, Status},
    question::{Goal, Prefer, Question},
    running,
    solver::{Answer, Literal, Solver, Variable},
    spacetime,
};
use crate::life::{Cells, Point};

pub struct Solving {
    solver: Solver,
    /// The cells that a find may have.
    cells: Vec<(Point, Variable)>,
    /// Counts the live cells, or the dead ones if the most are wanted.
    counter: Option<Counter>,
}

impl Solving {
    pub fn new(question: &Question) -> Self {
        let (solver, cells) = spacetime::pose(question);
        Self { solver, cells, counter: None }
    }

    pub fn dead_ends(&self) -> u64 {
        self.solver.contradictions()
    }

    pub fn bytes(&self) -> usize {
        self.solver.bytes()
    }

    pub fn glimpse(&self) -> Cells {
        let alive = self.cells.iter().filter(|&&(_, variable)| self.solver.leaning(variable));
        alive.map(|&(cell, _)| cell).collect()
    }

    pub fn work(&mut self, question: &Question, finds: &mut Finds) -> Status {
        match self.solver.work() {
            Answer::NotYet => return Status::Unfinished,
            Answer::Impossible => return Status::Proved,
            Answer::Solved => {}
        }
        let Some((find, identity)) = self.checked_solution(question) else {
            return Status::OutOfMemory;
        };
        let is_new = finds.add(find, identity);
        if question.prefer == Prefer::Any && finds.is_full() {
            return Status::Enough;
        }

        let differs = |&(_, cell): &(Point, Variable)| cell.is(!self.solver.value(cell));
        let some_cell_differs: Vec<Literal> = self.cells.iter().map(differs).collect();
        self.solver.require(&some_cell_differs);
        if let Some(worst) = finds.list.last()
            && finds.is_full()
        {
            self.require_better_than(worst, question.prefer);
        } else if is_new && question.is_for_browsing() {
            self.solver.start_afresh();
        }
        Status::Unfinished
    }

    /// The solver's solution and its identity. `None` if the engine has no room to check it.
    fn checked_solution(&self, question: &Question) -> Option<(Find, Cells)> {
        let alive = self.cells.iter().filter(|&&(_, variable)| self.solver.value(variable));
        let cells: Cells = alive.map(|&(cell, _)| cell).collect();
        let generations = question.generations();
        let history = running::history(&cells, &question.rule, question.topology);
        let length = generations as usize + 1;
        let history: Vec<Cells> = history.take(length).collect();
        if history.len() < length {
            return None;
        }
        assert!(running::answers(question, &history), "the engine disagrees with the solver");

        // One oscillator comes up in many places and phases, which matters if several are wanted.
        let identity = match question.goal {
            Goal::Cycle { .. } if question.count > 1 => {
                running::identity(&history[1..], question.topology)
            }
            _ => cells.clone(),
        };
        Some((Find { cells, generations }, identity))
    }

    fn require_better_than(&mut self, worst: &Find, prefer: Prefer) {
        let counts_the_living = prefer == Prefer::Fewest;
        let population = worst.cells.population() as usize;
        let limit = if counts_the_living { population } else { self.cells.len() - population };
        let counter = self.counter.get_or_insert_with(|| {
            let counted: Vec<_> =
                self.cells.iter().map(|(_, cell)| cell.is(counts_the_living)).collect();
            Counter::new(&mut self.solver, &counted, limit)
        });
        counter.require_fewer_than(&mut self.solver, limit);
    }
}
