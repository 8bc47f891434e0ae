//! Splits a cluster that repeats into the objects that do not need each other.
//!
//! Cells that touch, and a cell and its parents, make up a *piece* that runs through the whole
//! period. Pieces can then act on each other only by crowding a dead cell so that it stays dead.
//! They are put into as many groups as possible in which no such cell is born.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{LocalRule, Motion, sets::Sets};
use crate::life::{Cells, Error, Point, Progress};

/// After this many tries, the search for the finest grouping keeps the best that it has.
const MOST_TRIES: usize = 2000;

/// The pieces around a dead cell that stays dead.
type Crowd = Vec<Share>;

/// The neighbours that one piece gives to a dead cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Share {
    piece: usize,
    arrangement: u8,
}

/// Two pieces that belong to one object.
type Join = (usize, usize);

/// The objects' cells in the first of `phases`, which are one period of `motion`.
pub async fn separate(
    phases: &[Cells],
    motion: Motion,
    rule: &LocalRule,
    progress: &Progress,
) -> Result<Vec<Cells>, Error> {
    let (mut pieces, crowds) = pieces_and_crowds(phases, motion, rule, progress).await?;
    let mut search = Grouping { crowds: &crowds, rule, progress, tries: 0, best: None };
    search.improve(Vec::new()).await?;
    for (a, b) in search.best.unwrap_or_default() {
        pieces.join(a, b);
    }

    // The cells of the first phase have the first numbers.
    let numbered = phases[0].iter().enumerate();
    let mut cells: Vec<_> = numbered.map(|(number, cell)| (pieces.find(number), cell)).collect();
    cells.sort_by_key(|&(object, _)| object);
    let objects = cells.chunk_by(|(a, _), (b, _)| a == b);
    Ok(objects.map(|object| object.iter().map(|&(_, cell)| cell).collect()).collect())
}

/// Numbers the cells of all the phases in order, and sorts those numbers into pieces. Also gives
/// each crowd that has several pieces in it.
async fn pieces_and_crowds(
    phases: &[Cells],
    motion: Motion,
    rule: &LocalRule,
    progress: &Progress,
) -> Result<(Sets, Vec<Crowd>), Error> {
    let total: u64 = phases.iter().map(Cells::population).sum();
    let mut pieces = Sets::of(total as usize);
    let mut crowds = FxHashSet::<Crowd>::default();
    let mut now = numbered(&phases[0], 0, Point::ZERO);
    let mut first_number = 0;
    for (time, cells) in phases.iter().enumerate() {
        progress.yield_if_due().await?;
        let next = match phases.get(time + 1) {
            Some(later) => numbered(later, first_number + now.len(), Point::ZERO),
            None => numbered(&phases[0], 0, motion.shift),
        };
        let mut dead_cells = FxHashMap::<Point, Crowd>::default();
        for ((cell, state), number) in cells.iter().zip(first_number..) {
            if let Some(&itself_later) = next.get(&cell) {
                pieces.join(number, itself_later);
            }
            for (bit, offset) in rule.offsets() {
                let neighbour = cell - offset;
                if let Some(&touching) = now.get(&neighbour) {
                    pieces.join(number, touching);
                } else if state != rule.alive {
                    // Only a live cell can be a parent, or crowd a dead one.
                } else if let Some(&child) = next.get(&neighbour) {
                    pieces.join(number, child);
                } else {
                    let share = Share { piece: number, arrangement: 1 << bit };
                    dead_cells.entry(neighbour).or_default().push(share);
                }
            }
        }
        let merged = dead_cells.into_values().map(|crowd| regrouped(&crowd, &mut pieces));
        crowds.extend(merged.filter(|crowd| crowd.len() > 1));
        first_number += now.len();
        now = next;
    }
    let mut crowds: Vec<Crowd> = crowds.iter().map(|crowd| regrouped(crowd, &mut pieces)).collect();
    crowds.sort_unstable();
    crowds.dedup();
    Ok((pieces, crowds))
}

/// The number of each cell, counting from `first`, by its place after a move by `shift`.
fn numbered(cells: &Cells, first: usize, shift: Point) -> FxHashMap<Point, usize> {
    cells.iter().map(|(cell, _)| cell + shift).zip(first..).collect()
}

/// The crowd with one share for each of the `sets` that is in it.
fn regrouped(crowd: &Crowd, sets: &mut Sets) -> Crowd {
    let mut merged: Crowd = Vec::with_capacity(crowd.len());
    for share in crowd {
        let piece = sets.find(share.piece);
        match merged.iter_mut().find(|earlier| earlier.piece == piece) {
            Some(earlier) => earlier.arrangement |= share.arrangement,
            None => merged.push(Share { piece, ..*share }),
        }
    }
    merged.sort_unstable();
    merged
}

/// A search for the fewest joins of pieces.
struct Grouping<'a> {
    crowds: &'a [Crowd],
    rule: &'a LocalRule,
    progress: &'a Progress,
    tries: usize,
    best: Option<Vec<Join>>,
}

/// A group that would give birth to a cell by itself, and the others that might stop it.
struct Choice {
    parent: usize,
    helpers: Vec<usize>,
}

impl Grouping<'_> {
    /// Tries each way to add to `joins` until no group gives birth where it should not.
    async fn improve(&mut self, mut joins: Vec<Join>) -> Result<(), Error> {
        let choice = self.add_forced_joins(&mut joins).await?;
        if self.best.as_ref().is_some_and(|best| best.len() <= joins.len()) {
            return Ok(());
        }
        let Some(Choice { parent, helpers }) = choice else {
            self.best = Some(joins);
            return Ok(());
        };
        for helper in helpers {
            if self.tries <= MOST_TRIES || self.best.is_none() {
                let mut more_joins = joins.clone();
                more_joins.push((parent, helper));
                Box::pin(self.improve(more_joins)).await?;
            }
        }
        Ok(())
    }

    /// Adds the joins for which there is no other way. Gives a choice that is left, if one is.
    async fn add_forced_joins(&mut self, joins: &mut Vec<Join>) -> Result<Option<Choice>, Error> {
        let highest_piece = self.crowds.iter().flatten().map(|share| share.piece).max();
        let mut groups = Sets::of(highest_piece.map_or(0, |piece| piece + 1));
        for &(a, b) in joins.iter() {
            groups.join(a, b);
        }
        loop {
            self.progress.yield_if_due().await?;
            self.tries += 1;
            let joins_before = joins.len();
            let mut first_choice = None;
            for crowd in self.crowds {
                let Some(choice) = self.choice_in(&regrouped(crowd, &mut groups)) else { continue };
                if choice.helpers.len() == 1 || self.tries > MOST_TRIES {
                    groups.join(choice.parent, choice.helpers[0]);
                    joins.push((choice.parent, choice.helpers[0]));
                } else if first_choice.is_none() {
                    first_choice = Some(choice);
                }
            }
            if joins.len() == joins_before {
                return Ok(first_choice);
            }
        }
    }

    fn choice_in(&self, crowd: &Crowd) -> Option<Choice> {
        let parent = crowd.iter().find(|share| self.rule.gives_birth(share.arrangement))?.piece;
        let pieces = crowd.iter().map(|share| share.piece);
        Some(Choice { parent, helpers: pieces.filter(|&piece| piece != parent).collect() })
    }
}
