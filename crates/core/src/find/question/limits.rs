//! The questions that are refused, and why.

use super::{Goal, Prefer, Question, Refusal};
use crate::{
    find::symmetric::Symmetric,
    life::{Cells, Family, Point, Rect, Rule, Topology, number::with_commas},
};

/// The most cells that a question can leave open, in all its generations together.
pub const MOST_UNKNOWNS: u64 = 65_536;
/// The largest box in which the fewest or the most cells can be asked for.
pub const MOST_COUNTED: u64 = 4096;
/// The most generations back, and the longest period.
pub const MOST_GENERATIONS: u32 = 64;
/// The widest and tallest object that gliders can be asked to make.
const LARGEST_OBJECT: i64 = 56;

impl Question {
    /// Says at once why this cannot be searched for, if it cannot.
    pub fn check(&self) -> Result<(), Refusal> {
        if self.count == 0 {
            return refuse("ask for one find or more");
        }
        if let Goal::Collision { target, gliders } = &self.goal {
            return self.check_collision(target, *gliders);
        }
        check_rule(&self.rule)?;
        if let Topology::Twisted(..) = self.topology {
            return refuse("a search needs the open plane, or edges that are dead or wrap plainly");
        }
        self.check_size()?;
        if let Goal::Cycle { shift, symmetric, .. } = self.goal {
            self.check_cycle(shift, symmetric)?;
        }
        Ok(())
    }

    fn check_size(&self) -> Result<(), Refusal> {
        let generations = self.generations();
        if !(1..=MOST_GENERATIONS).contains(&generations) {
            return refuse(format!("a search spans from 1 to {MOST_GENERATIONS} generations"));
        }
        if self.region.width < 1 || self.region.height < 1 {
            return refuse("the box has no cells");
        }
        // A loose parent reaches beyond its box, and running it reaches as far again.
        let room_to_work = Rect::PLANE.grown(-2 * i64::from(MOST_GENERATIONS));
        if !room_to_work.encloses(self.region) {
            return refuse("the box is too large, or too near the edge of the plane");
        }
        let reach = self.reach();
        let size = format!("{}x{}", reach.width, reach.height);
        let unknowns = reach.area().saturating_mul(generations.into());
        if unknowns > MOST_UNKNOWNS.into() {
            return refuse(format!(
                "the question is too large: its box of {size} has {} cells to work out over all \
                 generations, and the limit is {}",
                with_commas(unknowns),
                with_commas(MOST_UNKNOWNS),
            ));
        }
        if self.prefer != Prefer::Any && reach.area() > MOST_COUNTED.into() {
            return refuse(format!(
                "the question is too large: the fewest or most cells are sought in a box of up to \
                 {} cells, and this one is {size}",
                with_commas(MOST_COUNTED),
            ));
        }
        Ok(())
    }

    fn check_cycle(&self, shift: Point, symmetric: Symmetric) -> Result<(), Refusal> {
        let distance = shift.x.unsigned_abs().max(shift.y.unsigned_abs());
        if distance > self.generations().into() {
            return refuse("nothing moves faster than one cell a generation");
        }
        if symmetric.needs_a_square() && self.region.width != self.region.height {
            return refuse(format!("the symmetry {symmetric} needs a square box"));
        }
        if !symmetric.keeps(shift) {
            return refuse(format!("nothing with the symmetry {symmetric} can move by {shift}"));
        }
        Ok(())
    }

    fn check_collision(&self, target: &Cells, gliders: Option<u8>) -> Result<(), Refusal> {
        if self.rule != Rule::LIFE {
            return refuse(format!("gliders are collided under B3/S23 only, not {}", self.rule));
        }
        if self.topology != Topology::Open {
            return refuse("gliders come from afar, so they need the open plane");
        }
        if gliders.is_some_and(|gliders| !(2..=3).contains(&gliders)) {
            return refuse("a collision has two or three gliders");
        }
        let Some(bounds) = target.bounds() else {
            return refuse("there is no object to make: the pattern has no live cells");
        };
        if bounds.width.max(bounds.height) > LARGEST_OBJECT {
            let limit = format!("{LARGEST_OBJECT}x{LARGEST_OBJECT}");
            return refuse(format!("the object is too large: the limit is {limit}"));
        }
        Ok(())
    }
}

/// Says why patterns cannot be searched for under `rule`, if they cannot.
pub fn check_rule(rule: &Rule) -> Result<(), Refusal> {
    let births_from_nothing = match rule.family() {
        Family::Inverting(_) => true,
        Family::Larger(larger) => larger.background.is_alive(1),
        _ => false,
    };
    let is_triangular = matches!(rule.family(), Family::Larger(larger) if larger.is_triangular);
    if rule.states() != 2 {
        refuse(format!("a search needs a rule with two states, and {rule} has {}", rule.states()))
    } else if rule.range() != 1 || is_triangular {
        refuse(format!(
            "a search needs a rule that sees only the eight nearest cells, unlike {rule}"
        ))
    } else if births_from_nothing {
        refuse(format!(
            "a search needs empty space to stay empty, and under {rule} it is born (B0)"
        ))
    } else {
        Ok(())
    }
}

pub(super) fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(reason.into()))
}
