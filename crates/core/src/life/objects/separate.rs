//! Splits a cluster that repeats into the objects that do not need each other.
//!
//! Cells that touch, and a cell and its parents, make up a *piece* that runs through the whole
//! period. Pieces can then act on each other only by crowding a dead cell so that it stays dead.
//! They are put into as many groups as possible in which no such cell is born.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{LocalRule, Motion, islands::Sets};
use crate::life::{Cells, Error, Point, Progress};

/// After this many tries, the search for the finest grouping keeps the best that it has.
const MOST_TRIES: usize = 2000;

/// A dead cell that stays dead, as the pieces around it and the neighbours that each has there.
type Crowd = Vec<(usize, u8)>;

/// The objects' cells in the first of `phases`, which are one period of `motion`.
pub async fn separate(
    phases: &[Cells],
    motion: Motion,
    rule: &LocalRule,
    progress: &Progress,
) -> Result<Vec<Cells>, Error> {
    let total = phases.iter().map(Cells::population).sum::<u64>() as usize;
    let (mut pieces, mut crowds) = (Sets::of(total), FxHashSet::<Crowd>::default());
    let numbered = |cells: &Cells, first: usize, shift: Point| -> FxHashMap<Point, usize> {
        cells.iter().map(|(cell, _)| cell + shift).zip(first..).collect()
    };
    let (mut now, mut first) = (numbered(&phases[0], 0, Point::ZERO), 0);
    for (time, cells) in phases.iter().enumerate() {
        progress.yield_if_due().await?;
        let next = match phases.get(time + 1) {
            Some(later) => numbered(later, first + now.len(), Point::ZERO),
            None => numbered(&phases[0], 0, motion.shift),
        };
        let mut around = FxHashMap::<Point, Crowd>::default();
        for ((cell, state), number) in cells.iter().zip(first..) {
            next.get(&cell).into_iter().for_each(|&later| pieces.join(number, later));
            for (bit, offset) in rule.offsets() {
                let other = cell - offset;
                match now.get(&other).or_else(|| next.get(&other).filter(|_| state == 1)) {
                    Some(&other) => pieces.join(number, other),
                    None if state == 1 => around.entry(other).or_default().push((number, 1 << bit)),
                    None => {}
                }
            }
        }
        let shared = around.into_values().map(|crowd| regrouped(&crowd, &mut pieces));
        crowds.extend(shared.filter(|crowd| crowd.len() > 1));
        (first, now) = (first + now.len(), next);
    }
    let mut crowds: Vec<Crowd> = crowds.iter().map(|crowd| regrouped(crowd, &mut pieces)).collect();
    crowds.sort_unstable();
    crowds.dedup();

    let mut search = Grouping { crowds: &crowds, rule, tries: 0, best: None };
    search.improve(&[]);
    search.best.into_iter().flatten().for_each(|(a, b)| pieces.join(a, b));
    let mut cells: Vec<_> = phases[0].iter().zip(0..).map(|(c, n)| (pieces.find(n), c)).collect();
    cells.sort_by_key(|&(piece, _)| piece);
    let objects = cells.chunk_by(|a, b| a.0 == b.0);
    Ok(objects.map(|cells| cells.iter().map(|&(_, cell)| cell).collect()).collect())
}

/// The crowd with one entry for each set.
fn regrouped(crowd: &Crowd, sets: &mut Sets) -> Crowd {
    let mut crowd: Crowd = crowd.iter().map(|&(piece, bits)| (sets.find(piece), bits)).collect();
    crowd.sort_unstable();
    crowd.dedup_by(|later, earlier| {
        earlier.1 |= if later.0 == earlier.0 { later.1 } else { 0 };
        later.0 == earlier.0
    });
    crowd
}

/// A search for the fewest joins of pieces.
struct Grouping<'a> {
    crowds: &'a [Crowd],
    rule: &'a LocalRule,
    tries: usize,
    best: Option<Vec<(usize, usize)>>,
}

impl Grouping<'_> {
    fn improve(&mut self, joins: &[(usize, usize)]) {
        let mut joins = joins.to_vec();
        // A piece is numbered by its first cell, so those of the first phase have low numbers.
        let highest = self.crowds.iter().flatten().map(|&(piece, _)| piece).max();
        let mut groups = Sets::of(highest.map_or(0, |piece| piece + 1));
        joins.iter().for_each(|&(a, b)| groups.join(a, b));
        let choice = loop {
            self.tries += 1;
            let (made, mut choice) = (joins.len(), None);
            for crowd in self.crowds {
                let crowd = regrouped(crowd, &mut groups);
                let is_parent = |&&(_, bits): &&(usize, u8)| self.rule.gives_birth(bits);
                let Some(&(parent, _)) = crowd.iter().find(is_parent) else { continue };
                let helpers: Vec<_> =
                    crowd.iter().map(|&(piece, _)| piece).filter(|&p| p != parent).collect();
                if helpers.len() == 1 || self.tries > MOST_TRIES {
                    groups.join(parent, helpers[0]);
                    joins.push((parent, helpers[0]));
                } else {
                    choice = choice.or(Some((parent, helpers)));
                }
            }
            if joins.len() == made {
                break choice;
            }
        };
        if self.best.as_ref().is_some_and(|best| best.len() <= joins.len()) {
            return;
        }
        let Some((parent, helpers)) = choice else {
            self.best = Some(joins);
            return;
        };
        for helper in helpers {
            if self.tries <= MOST_TRIES || self.best.is_none() {
                self.improve(&[&joins[..], &[(parent, helper)]].concat());
            }
        }
    }
}
