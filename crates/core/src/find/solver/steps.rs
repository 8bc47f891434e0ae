//! Makes the cells follow the rule.
//!
//! Written as clauses, one cell's step under Life takes 190 of them. Here it takes one number, its
//! knowledge, which is kept up to date and looked up in the [`Table`]. Only when a deduction takes
//! part in a contradiction is the clause behind it worked out.

use std::sync::Arc;

use super::{
    literal::{Literal, Variable},
    table::{Forced, SLOTS, Table, WEIGHTS, digit, each_slot},
    trail::{Reason, Trail},
};

/// The cells in the slots of one step.
pub type Step = [Variable; SLOTS];

#[derive(Clone)]
pub struct Steps {
    wiring: Arc<Wiring>,
    knowledge: Vec<u16>,
}

/// The part that never changes.
struct Wiring {
    table: Table,
    steps: Vec<Step>,
    /// The steps that each variable takes part in.
    uses: Vec<Vec<Use>>,
}

#[derive(Clone, Copy)]
struct Use {
    step: u32,
    /// Under a symmetry or on a small torus a cell fills several slots, and this is their sum.
    weight: u16,
}

impl Steps {
    pub fn new(table: Table, steps: Vec<Step>, variables: usize) -> Self {
        let mut uses: Vec<Vec<Use>> = vec![Vec::new(); variables];
        for (step, cells) in (0..).zip(&steps) {
            for (cell, weight) in cells.iter().zip(WEIGHTS) {
                let uses = &mut uses[cell.index()];
                match uses.last_mut() {
                    Some(last) if last.step == step => last.weight += weight,
                    _ => uses.push(Use { step, weight }),
                }
            }
        }
        let knowledge = vec![0; steps.len()];
        Self { wiring: Arc::new(Wiring { table, steps, uses }), knowledge }
    }

    /// Deduces what the rule says before any cell is known. Under `B/S`, for one, all cells die.
    pub fn deduce_from_nothing(&self, trail: &mut Trail) -> Result<(), Reason> {
        let forced = self.wiring.table.forced(0);
        (0..self.knowledge.len() as u32)
            .try_for_each(|step| self.wiring.deduce(step, 0, forced, trail))
    }

    /// Takes note of `literal`, and adds what follows from it to the trail.
    pub fn learn(&mut self, literal: Literal, trail: &mut Trail) -> Result<(), Reason> {
        let wiring = &*self.wiring;
        let digit = digit(literal.value());
        let mut outcome = Ok(());
        // Every step is told even after a contradiction, so that `forget` can undo it all.
        for &Use { step, weight } in wiring.uses_of(literal) {
            let knowledge = &mut self.knowledge[step as usize];
            *knowledge += weight * digit;
            let forced = wiring.table.forced(*knowledge);
            if forced.slots != 0 && outcome.is_ok() {
                outcome = wiring.deduce(step, *knowledge, forced, trail);
            }
        }
        outcome
    }

    pub fn forget(&mut self, literal: Literal) {
        let digit = digit(literal.value());
        for &Use { step, weight } in self.wiring.uses_of(literal) {
            self.knowledge[step as usize] -= weight * digit;
        }
    }

    pub fn cells(&self, step: u32) -> &Step {
        &self.wiring.steps[step as usize]
    }

    /// Some slots that are enough to make `knowledge` impossible. A cell is left out if the others
    /// can do without it. The slot of `deduced`, whose reason is being sought, is not among them.
    pub fn blame(
        &self,
        step: u32,
        mut knowledge: u16,
        deduced: Option<Variable>,
        trail: &Trail,
        is_blamed_already: impl Fn(Variable) -> bool,
    ) -> u16 {
        let table = &self.wiring.table;
        let cells = self.cells(step);
        // Each of these has a bit for each slot.
        let mut blamed_before = 0;
        let mut not_blamed_before = 0;
        for slot in each_slot(table.known(knowledge)) {
            let cell = cells[slot];
            let is_given = trail.level_of(cell) == 0;
            if is_given || Some(cell) == deduced {
                continue;
            }
            if is_blamed_already(cell) {
                blamed_before |= 1 << slot;
            } else {
                not_blamed_before |= 1 << slot;
            }
        }

        // Blaming a cell for a second time costs nothing, so the others are let off first.
        let mut blamed = 0;
        for slot in each_slot(not_blamed_before).chain(each_slot(blamed_before)) {
            let without = knowledge - WEIGHTS[slot] * digit(trail.value(cells[slot]));
            if table.forced(without) == Forced::IMPOSSIBLE {
                knowledge = without;
            } else {
                blamed |= 1 << slot;
            }
        }
        blamed
    }
}

impl Wiring {
    fn uses_of(&self, literal: Literal) -> &[Use] {
        self.uses.get(literal.variable().index()).map_or(&[], Vec::as_slice)
    }

    fn deduce(
        &self,
        step: u32,
        knowledge: u16,
        forced: Forced,
        trail: &mut Trail,
    ) -> Result<(), Reason> {
        if forced == Forced::IMPOSSIBLE {
            return Err(Reason::Step { step, knowledge });
        }
        let cells = &self.steps[step as usize];
        for slot in each_slot(forced.slots) {
            let is_alive = forced.alive >> slot & 1 == 1;
            let literal = cells[slot].is(is_alive);
            if trail.holds(literal) {
                continue;
            }
            let if_opposite = knowledge + WEIGHTS[slot] * digit(!is_alive);
            let reason = Reason::Step { step, knowledge: if_opposite };
            if trail.fails(literal) {
                return Err(reason);
            }
            trail.believe(literal, reason);
        }
        Ok(())
    }
}
