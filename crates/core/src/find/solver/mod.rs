//! A SAT solver that knows what a cellular automaton is.
//!
//! It learns clauses from its contradictions, as MiniSat and CaDiCaL do. But the rule is not written
//! as clauses: it is looked up in a table, as in lifesrc. `benches/find.rs` measures what that gains
//! over a general solver. This one can also pause after any few milliseconds and lose nothing.
//!
//! | File      | Holds                                                   |
//! |-----------|---------------------------------------------------------|
//! | `learner` | the loop: guess, deduce, and learn from a contradiction |
//! | `plodder` | the same loop without learning                          |
//! | `duo`     | one of each, taking turns                               |
//! | `beliefs` | the `trail` of what holds at present, and its reasons   |
//! | `steps`   | deduction from the rule, by the `table`                 |
//! | `clauses` | deduction from everything else                          |
//! | `lesson`  | from a contradiction to a new clause                    |
//! | `order`   | which variable a learner guesses next                   |
//! | `habit`   | which value it guesses                                  |
//!
//! A [`Solver`] is a team of two members that work differently. They work in rounds, on two cores if
//! there are two, and swap their best lessons between rounds. The result never depends on which of
//! them is quicker, so a seed gives the same finds everywhere.

mod beliefs;
mod clauses;
mod duo;
mod habit;
mod learner;
mod lesson;
mod literal;
mod member;
mod order;
mod plodder;
mod steps;
mod table;
mod trail;

use crate::life::Random;

use duo::Duo;
use habit::Habit;
use learner::Learner;
use lesson::Lesson;
pub use literal::{Literal, Variable};
pub use member::Answer;
use member::Member;
use plodder::Plodder;
pub use steps::Step;
use steps::Steps;
pub use table::Table;

/// The work in the first round after a solution. The next one is often close by.
const SHORTEST_ROUND: u64 = 20_000;
/// A round of this much work takes a few milliseconds.
const LONGEST_ROUND: u64 = 640_000;

/// The variables and steps of a question, from which a [`Solver`] is made.
pub struct Cellwork {
    variables: u32,
    pub steps: Vec<Step>,
    /// The cells, in the order of the first guesses.
    pub sweep: Vec<Variable>,
}

impl Default for Cellwork {
    fn default() -> Self {
        Self { variables: Variable::ALIVE.0 + 1, steps: Vec::new(), sweep: Vec::new() }
    }
}

impl Cellwork {
    pub fn add_variable(&mut self) -> Variable {
        self.variables += 1;
        Variable(self.variables - 1)
    }
}

/// Which two members work on a question.
#[derive(Clone, Copy)]
pub enum Team {
    /// For finding one solution where there are many, as with the parents of most patterns.
    Finders,
    /// For proving that there are no more solutions, or no better ones.
    Provers,
    /// A learner and two plodders, for finding an oscillator or a ship.
    Mixed,
}

pub struct Solver {
    members: [Box<dyn Member>; 2],
    /// For each member, the other's lessons that it has yet to read.
    inboxes: [Vec<Lesson>; 2],
    /// The member that found the last solution.
    finder: usize,
    /// The work that the next round will do.
    round: u64,
    sweep: Vec<Variable>,
    random: Random,
}

impl Solver {
    pub fn new(table: Table, cellwork: Cellwork, team: Team, seed: u64) -> Self {
        let variables = cellwork.variables as usize;
        let steps = Steps::new(table, cellwork.steps, variables);
        let learner = |habit| Learner::new(steps.clone(), variables, habit);
        let plodder = |is_alive| Plodder::new(steps.clone(), variables, &cellwork.sweep, is_alive);
        let members: [Box<dyn Member>; 2] = match team {
            Team::Finders => {
                [Box::new(learner(Habit::Hopeful)), Box::new(learner(Habit::Contrary))]
            }
            Team::Provers => {
                [Box::new(learner(Habit::Thorough)), Box::new(learner(Habit::Hopeful))]
            }
            Team::Mixed => {
                let duo = Duo::new(learner(Habit::Hopeful), plodder(true));
                [Box::new(duo), Box::new(plodder(false))]
            }
        };
        let mut solver = Self {
            members,
            inboxes: Default::default(),
            finder: 0,
            round: SHORTEST_ROUND,
            sweep: cellwork.sweep,
            random: Random::new(seed),
        };
        solver.start_afresh();
        solver
    }

    pub fn add_variable(&mut self) -> Variable {
        let [first, second] = &mut self.members;
        first.add_variable();
        second.add_variable()
    }

    /// From now on, at least one of `literals` must hold.
    pub fn require(&mut self, literals: &[Literal]) {
        for member in &mut self.members {
            member.require(literals);
        }
    }

    /// Looks somewhere else, so that the next solution is not just a variation of the last.
    pub fn start_afresh(&mut self) {
        for member in &mut self.members {
            member.start_afresh(&self.sweep, &mut self.random);
        }
    }

    /// Works for one round.
    pub fn work(&mut self) -> Answer {
        let effort = self.round;
        let [first, second] = &mut self.members;
        let [to_first, to_second] = &mut self.inboxes;
        let answers = if effort == SHORTEST_ROUND {
            // Waking another thread would take longer than this round.
            (first.work(effort, to_first), Answer::NotYet)
        } else {
            rayon::join(|| first.work(effort, to_first), || second.work(effort, to_second))
        };
        to_first.extend(second.take_news());
        to_second.extend(first.take_news());

        self.round = (2 * effort).min(LONGEST_ROUND);
        self.finder = match answers {
            (Answer::Solved, _) => 0,
            (_, Answer::Solved) => 1,
            (Answer::NotYet, Answer::NotYet) => return Answer::NotYet,
            _ => return Answer::Impossible,
        };
        self.round = SHORTEST_ROUND;
        Answer::Solved
    }

    /// The variable's value in the solution that [`Self::work`] has just found.
    pub fn value(&self, variable: Variable) -> bool {
        self.members[self.finder].value(variable)
    }

    /// The value that the first member has given the variable most recently.
    pub fn leaning(&self, variable: Variable) -> bool {
        self.members[0].value(variable)
    }

    /// How many dead ends have been met and ruled out.
    pub fn contradictions(&self) -> u64 {
        self.members.iter().map(|member| member.contradictions()).sum()
    }

    /// Roughly the memory that the clauses take.
    pub fn bytes(&self) -> usize {
        self.members.iter().map(|member| member.bytes()).sum()
    }
}
