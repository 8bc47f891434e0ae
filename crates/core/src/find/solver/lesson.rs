//! Turns a contradiction into a clause that stops the solver from meeting it again.
//!
//! It starts from the literals that contradict each other. Each one that was deduced since the last
//! guess is replaced by its reasons, latest first, until only one of those is left. The lesson is
//! that this one and the older ones cannot all hold.

use super::{
    clauses::Clauses,
    literal::{Literal, Variable},
    order::Order,
    steps::Steps,
    table::each_slot,
    trail::{Reason, Trail},
};

/// How long a chain of reasons is followed to show that a literal adds nothing to a lesson.
const DEEPEST_CHAIN: u32 = 30;

#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// The first is the one that the solver can now deduce. The second is the latest of the rest.
    pub literals: Vec<Literal>,
    pub glue: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the lesson, or it follows from what is.
    Blamed,
    /// It does not follow from what is in the lesson.
    Independent,
}

/// The working space, which is kept from one contradiction to the next.
#[derive(Clone, Default)]
pub struct Analyst {
    marks: Vec<Mark>,
    marked: Vec<Variable>,
    /// A stack of the variables in the reasons that are being looked through.
    causes: Vec<Variable>,
    /// The levels that the lesson's literals have, with a bit for each remainder after 64.
    levels: u64,
}

/// Where reasons are looked up.
pub struct Evidence<'a> {
    pub trail: &'a mut Trail,
    pub steps: &'a Steps,
    pub clauses: &'a mut Clauses,
}

impl Analyst {
    pub fn add_variable(&mut self) {
        self.marks.push(Mark::None);
    }

    pub fn analyse(
        &mut self,
        conflict: Reason,
        evidence: &mut Evidence,
        order: &mut Order,
    ) -> Lesson {
        let mut literals = self.trace_back(conflict, evidence, order);

        let bit = |literal: &Literal| level_bit(evidence.trail.level_of(literal.variable()));
        self.levels = literals.iter().map(bit).fold(0, |levels, bit| levels | bit);
        let first = literals[0];
        literals.retain(|&it| it == first || !self.follows(it.variable(), evidence, DEEPEST_CHAIN));
        for variable in self.marked.drain(..) {
            self.marks[variable.index()] = Mark::None;
        }

        let level = |literal: &Literal| evidence.trail.level_of(literal.variable());
        literals.sort_by_key(|literal| std::cmp::Reverse(level(literal)));
        let glue = literals.chunk_by(|one, other| level(one) == level(other)).count() as u32;
        Lesson { literals, glue }
    }

    /// The literals of the lesson, starting with the only one from the present level.
    fn trace_back(
        &mut self,
        conflict: Reason,
        evidence: &mut Evidence,
        order: &mut Order,
    ) -> Vec<Literal> {
        let mut literals = Vec::with_capacity(64);
        let mut blamed_at_this_level = 0;
        let mut place = evidence.trail.literals.len();
        let mut reason = conflict;
        let mut deduced = None;
        loop {
            if let Reason::Clause(clause) = reason {
                evidence.clauses.note_use(clause);
            }
            self.push_causes(reason, deduced, evidence);
            let trail = &*evidence.trail;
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
    fn follows(&mut self, variable: Variable, evidence: &mut Evidence, depth: u32) -> bool {
        let reason = evidence.trail.reasons[variable.index()];
        let is_at_foreign_level = self.levels & level_bit(evidence.trail.level_of(variable)) == 0;
        if reason == Reason::None || is_at_foreign_level || depth == 0 {
            return false;
        }
        let bottom = self.causes.len();
        self.push_causes(reason, Some(variable), evidence);
        let all_follow = (bottom..self.causes.len()).all(|place| {
            let cause = self.causes[place];
            if evidence.trail.level_of(cause) == 0 {
                return true;
            }
            if self.marks[cause.index()] == Mark::None {
                let follows = self.follows(cause, evidence, depth - 1);
                self.mark(cause, if follows { Mark::Blamed } else { Mark::Independent });
            }
            self.is_blamed(cause)
        });
        self.causes.truncate(bottom);
        all_follow
    }

    /// Pushes the variables that `reason` rests on.
    fn push_causes(&mut self, reason: Reason, deduced: Option<Variable>, evidence: &mut Evidence) {
        match reason {
            Reason::None => {}
            Reason::Clause(clause) => {
                let variables = evidence.clauses.literals(clause).iter().map(|it| it.variable());
                self.causes.extend(variables.filter(|&variable| Some(variable) != deduced));
            }
            Reason::Cells { step, slots } => {
                let cells = evidence.steps.cells(step);
                self.causes.extend(each_slot(slots).map(|slot| cells[slot]));
            }
            Reason::Step { step, knowledge } => {
                let is_blamed = |cell| self.is_blamed(cell);
                let slots =
                    evidence.steps.blame(step, knowledge, deduced, evidence.trail, is_blamed);
                let reason = Reason::Cells { step, slots };
                if let Some(deduced) = deduced {
                    evidence.trail.reasons[deduced.index()] = reason;
                }
                self.push_causes(reason, deduced, evidence);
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
