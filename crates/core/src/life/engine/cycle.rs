//! Jumping by the cycle that a bounded board has entered.
//!
//! A bounded board has only so many states, so sooner or later it repeats. A long run keeps a copy
//! of the board, and now and then compares the two. The copy is renewed after longer and longer
//! waits, so a cycle of any length is found in the end (Brent's method).

use super::{Form, Universe, advance::Run, bytewise::Bytewise};
use crate::life::{Cells, Error, Rect};

/// The generations between two comparisons. It is even, because the background of some rules
/// flashes. Comparing costs about as much as stepping a few generations.
const LOOK_EVERY: u64 = 256;
/// A shorter run than this cannot gain enough to pay for the copy.
const SHORTEST_RUN: u64 = 16 * LOOK_EVERY;

impl Universe {
    /// Whether a run of `generations` should look for a cycle. The copy has to fit in memory.
    pub(super) fn may_cycle(&self, generations: u64, run: Run) -> bool {
        if generations < SHORTEST_RUN || self.topology.size().is_none() {
            return false;
        }
        let bytes = self.bytes();
        bytes.saturating_mul(3) <= run.options.budget(bytes)
    }

    /// Steps towards `end` until the board repeats, and then leaves out as many whole cycles as it
    /// can. It stops before the generations that decide the ages, so that those stay exact.
    pub(super) async fn skip_cycles(&mut self, end: u64, run: Run<'_>) -> Result<(), Error> {
        let end = end.min(self.generation + self.ageless_generations(run));
        let mut copy = self.form.clone();
        let mut copied_at = self.generation;
        let mut wait = LOOK_EVERY;
        while end - self.generation >= LOOK_EVERY {
            self.step_to(self.generation + LOOK_EVERY, run).await?;
            let elapsed = self.generation - copied_at;
            if have_same_cells(&self.form, &copy) {
                let whole_cycles = (end - self.generation) / elapsed;
                if whole_cycles > 0 {
                    self.record_steps(whole_cycles * elapsed, false, run);
                }
                break;
            }
            if elapsed == wait {
                if !self.may_cycle(end - self.generation, run) {
                    break;
                }
                copy = self.form.clone();
                copied_at = self.generation;
                wait *= 2;
            }
        }
        Ok(())
    }
}

fn have_same_cells(one: &Form, other: &Form) -> bool {
    match (one, other) {
        (Form::Dense(one), Form::Dense(other)) => {
            one.summary().population == other.summary().population
                && one.strips(Rect::PLANE).eq(other.strips(Rect::PLANE))
        }
        (Form::Bytewise(one), Form::Bytewise(other)) => {
            // Tiles give their strips in no particular order, and `Cells` sorts them.
            let cells = |tiles: &Bytewise| tiles.strips(Rect::PLANE).collect::<Cells>();
            one.summary().population == other.summary().population && cells(one) == cells(other)
        }
        _ => unreachable!("a bounded board is held in one of those two forms"),
    }
}

#[cfg(test)]
mod tests {
    use crate::life::{
        Cells, Coverage, EngineOptions, Progress, Rect, Rule, Shape, Size, Topology, Universe, soup,
    };

    fn board(rule: &str, topology: Topology, cells: Cells) -> Universe {
        let rule: Rule = rule.parse().unwrap();
        let mut universe = Universe::with_shape(rule, topology, &Shape::Cells(cells)).unwrap();
        universe.track_ages();
        universe
    }

    fn advance(universe: &mut Universe, generations: u64) {
        universe.advance(generations, EngineOptions::default(), &Progress::default()).unwrap();
    }

    fn states_and_ages(universe: &Universe) -> (Vec<u8>, Vec<u8>) {
        let region = universe.topology().extent();
        let mut states = vec![0; region.area() as usize];
        let mut ages = states.clone();
        universe.sample(region, &mut states, Some(&mut ages));
        (states, ages)
    }

    #[test]
    fn a_glider_on_a_torus_reaches_any_generation_with_its_ages() {
        let torus = Topology::Torus(Size::new(8, 8).unwrap());
        let mut far = board("Life", torus, Cells::drawn(".o./..o/ooo"));
        let mut near = far.clone();
        advance(&mut far, (1 << 50) + 5);
        advance(&mut near, 32 + 5);
        assert_eq!(far.generation(), (1 << 50) + 5);
        assert!(far.ages_known());
        assert_eq!(states_and_ages(&far), states_and_ages(&near));
    }

    #[test]
    fn a_long_run_agrees_with_runs_that_are_too_short_to_look_for_a_cycle() {
        let size = Size::new(14, 10).unwrap();
        let rules = ["Life", "/2/3", "B0123478/S34678", "B013/S12", "R2,C0,M1,S7..12,B7..9,NM"];
        for (seed, rule) in (0..).zip(rules) {
            for topology in [Topology::Torus(size), Topology::Walled(size)] {
                let cells = soup(Rect::new(0, 0, 14, 10), Coverage::new(0.4), 1, seed).collect();
                let mut at_once = board(rule, topology, cells);
                let mut in_parts = at_once.clone();
                advance(&mut at_once, 5 * 3001);
                for _ in 0..5 {
                    advance(&mut in_parts, 3001);
                }
                assert_eq!(states_and_ages(&at_once), states_and_ages(&in_parts), "{rule}");
            }
        }
    }

    #[test]
    fn a_cycle_is_found_under_a_rule_with_a_byte_for_each_cell() {
        let torus = Topology::Torus(Size::new(100, 70).unwrap());
        let mut far = board("LifeHistory", torus, Cells::drawn(".o./..o/ooo"));
        let mut near = far.clone();
        // The glider is back in its place every 2,800 generations, and its trail is then complete.
        advance(&mut far, 2800 << 30);
        advance(&mut near, 2800);
        assert_eq!(far.cells(Rect::PLANE), near.cells(Rect::PLANE));
    }
}
