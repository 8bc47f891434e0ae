//! Turns a contradiction into a clause that stops the solver from meeting it again.
//!
//! It starts from the literals that contradict each other. Each one that was deduced since the last
//! guess is replaced by its reasons, latest first, until only one of those is left. The lesson is
//! that this one and the older ones cannot all hold.

use super::{
    beliefs::Beliefs,
    literal::{Literal, Variable},
    order::Order,
    table::each_slot,
    trail::Reason,
};

/// How long a chain of reasons is followed to show that a literal adds nothing to a lesson.
const DEEPEST_CHAIN: u32 = 30;

#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// The clause. Its first literal is the one that the solver can now deduce, and its second has
    /// the highest level of the rest.
    pub literals: Vec<Literal>,
    /// The number of different levels among the literals.
    pub glue: u32,
}

/// What is known of a variable's part in the lesson.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the lesson, or it follows from what is.
    Blamed,
    /// It does not follow from what is in the lesson.
    Independent,
}

/// Works out lessons. Its buffers are kept from one contradiction to the next.
#[derive(Clone, Default)]
pub struct Analyst {
    marks: Vec<Mark>,
    marked: Vec<Variable>,
    /// A stack of the variables in the reasons that are being looked through.
    causes: Vec<Variable>,
    /// A bit for each level that the lesson's literals have. Levels that are 64 apart share a bit.
    levels: u64,
}

impl Analyst {
    pub fn add_variable(&mut self) {
        self.marks.push(Mark::None);
    }

    pub fn analyse(
        &mut self,
        conflict: Reason,
        beliefs: &mut Beliefs,
        order: &mut Order,
    ) -> Lesson {
        let mut literals = self.trace_back(conflict, beliefs, order);

        let bit = |literal: &Literal| level_bit(beliefs.trail.level_of(literal.variable()));
        self.levels = literals.iter().map(bit).fold(0, |levels, bit| levels | bit);
        // A literal that follows from the others adds nothing, and a shorter clause is stronger.
        let first = literals[0];
        literals.retain(|&it| it == first || !self.follows(it.variable(), beliefs, DEEPEST_CHAIN));
        for variable in self.marked.drain(..) {
            self.marks[variable.index()] = Mark::None;
        }

        let level = |literal: &Literal| beliefs.trail.level_of(literal.variable());
        literals.sort_by_key(|literal| std::cmp::Reverse(level(literal)));
        let glue = literals.chunk_by(|one, other| level(one) == level(other)).count() as u32;
        Lesson { literals, glue }
    }

    /// The literals of the lesson, starting with the only one from the present level.
    fn trace_back(
        &mut self,
        conflict: Reason,
        beliefs: &mut Beliefs,
        order: &mut Order,
    ) -> Vec<Literal> {
        let mut literals = Vec::with_capacity(64);
        let mut blamed_at_this_level = 0;
        let mut place = beliefs.trail.literals.len();
        let mut reason = conflict;
        let mut deduced = None;
        loop {
            if let Reason::Clause(clause) = reason {
                beliefs.clauses.note_use(clause);
            }
            self.push_causes(reason, deduced, beliefs);
            let trail = &beliefs.trail;
            while let Some(cause) = self.causes.pop() {
                let level = trail.level_of(cause);
                if level == 0 || self.is_blamed(cause) {
                    continue;
                }
                self.mark(cause, Mark::Blamed);
                order.reward(cause);
                if level == trail.level() {
                    blamed_at_this_level += 1;
                } else {
                    literals.push(cause.is(!trail.value(cause)));
                }
            }

            let is_blamed = |literal: &Literal| self.is_blamed(literal.variable());
            place = trail.literals[..place].iter().rposition(is_blamed).expect("one is blamed");
            let latest = trail.literals[place];
            blamed_at_this_level -= 1;
            if blamed_at_this_level == 0 {
                literals.insert(0, !latest);
                return literals;
            }
            deduced = Some(latest.variable());
            reason = trail.reasons[latest.variable().index()];
        }
    }

    /// Whether the variable's value follows from the lesson's other literals.
    fn follows(&mut self, variable: Variable, beliefs: &mut Beliefs, depth: u32) -> bool {
        let reason = beliefs.trail.reasons[variable.index()];
        let is_at_foreign_level = self.levels & level_bit(beliefs.trail.level_of(variable)) == 0;
        if reason == Reason::None || is_at_foreign_level || depth == 0 {
            return false;
        }
        let bottom = self.causes.len();
        self.push_causes(reason, Some(variable), beliefs);
        let all_follow = (bottom..self.causes.len()).all(|place| {
            let cause = self.causes[place];
            if beliefs.trail.level_of(cause) == 0 {
                return true;
            }
            if self.marks[cause.index()] == Mark::None {
                let follows = self.follows(cause, beliefs, depth - 1);
                self.mark(cause, if follows { Mark::Blamed } else { Mark::Independent });
            }
            self.is_blamed(cause)
        });
        self.causes.truncate(bottom);
        all_follow
    }

    /// Pushes the variables that `reason` rests on.
    fn push_causes(&mut self, reason: Reason, deduced: Option<Variable>, beliefs: &mut Beliefs) {
        match reason {
            Reason::None => {}
            Reason::Clause(clause) => {
                let variables = beliefs.clauses.literals(clause).iter().map(|it| it.variable());
                self.causes.extend(variables.filter(|&variable| Some(variable) != deduced));
            }
            Reason::Cells { step, slots } => {
                let cells = beliefs.steps.cells(step);
                self.causes.extend(each_slot(slots).map(|slot| cells[slot]));
            }
            Reason::Step { step, knowledge } => {
                let is_blamed = |cell| self.is_blamed(cell);
                let slots =
                    beliefs.steps.blame(step, knowledge, deduced, &beliefs.trail, is_blamed);
                let reason = Reason::Cells { step, slots };
                if let Some(deduced) = deduced {
                    beliefs.trail.reasons[deduced.index()] = reason;
                }
                self.push_causes(reason, deduced, beliefs);
            }
        }
    }

    fn is_blamed(&self, variable: Variable) -> bool {
        self.marks[variable.index()] == Mark::Blamed
    }

    fn mark(&mut self, variable: Variable, mark: Mark) {
        self.marks[variable.index()] = mark;
        self.marked.push(variable);
    }
}

fn level_bit(level: u32) -> u64 {
    1 << (level % 64)
}
