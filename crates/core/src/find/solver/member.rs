//! What the team asks of each of its solvers.

use super::{
    lesson::Lesson,
    literal::{Literal, Variable},
};
use crate::life::Random;

/// Where a solver stands after some work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Every variable has a value, and nothing is contradicted.
    Solved,
    /// There is no solution.
    Impossible,
    NotYet,
}

pub trait Member: Send + Sync {
    fn add_variable(&mut self) -> Variable;

    /// From now on, at least one of `literals` must hold.
    fn require(&mut self, literals: &[Literal]);

    /// Forgets where it was looking, but not what it has proved. It will first guess the cells of
    /// `sweep`.
    fn start_afresh(&mut self, sweep: &[Variable], random: &mut Random);

    /// Works until it has an answer, or has done about `effort` more work. It may take lessons
    /// from `inbox`.
    fn work(&mut self, effort: u64, inbox: &mut Vec<Lesson>) -> Answer;

    /// Hands over the lessons that are worth passing on.
    fn take_news(&mut self) -> Vec<Lesson>;

    /// The variable's value, or if it has none at present, what it is likely to get.
    fn value(&self, variable: Variable) -> bool;

    fn contradictions(&self) -> u64;

    /// Roughly the memory that its clauses take. Nothing else grows as it works.
    fn bytes(&self) -> usize;
}
