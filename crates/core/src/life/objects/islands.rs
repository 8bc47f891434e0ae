//! Splits cells into groups that lie apart.

use std::ops::Range;

use super::sets::Sets;
use crate::life::{Cells, Error, Progress, Strip};

/// How many runs or islands are handled between two looks at the clock.
const BETWEEN_YIELDS: usize = 1024;
/// [`Batches`] takes about this many strips at a time.
const BATCH_STRIPS: usize = 1 << 14;

/// Cells of one strip that have no gap wider than the reach.
struct Run {
    strip: Strip,
    /// The columns of its first and its last cell.
    left: i64,
    right: i64,
}

/// The groups whose cells are linked by hops of at most `reach` along each axis, in the order of
/// their first cells.
pub async fn islands(cells: &Cells, reach: i64, progress: &Progress) -> Result<Vec<Cells>, Error> {
    let mut runs: Vec<Run> = Vec::with_capacity(2 * cells.strips().len());
    let mut sets = Sets::default();
    // The runs of this row and of each row within reach above it, as ranges of `runs`.
    let mut near_rows: Vec<Range<usize>> = Vec::new();
    let mut runs_at_last_yield = 0;
    for row in cells.strips().chunk_by(|a, b| a.y == b.y) {
        let first = runs.len();
        if first > runs_at_last_yield + BETWEEN_YIELDS {
            runs_at_last_yield = first;
            progress.yield_if_due().await?;
        }
        // A place has a strip for each state that is in it.
        for place in row.chunk_by(|a, b| a.x == b.x) {
            let bits = place.iter().fold(0, |bits, strip| bits | strip.bits);
            runs.extend(runs_of(Strip { bits, ..place[0] }, reach));
        }
        sets.grow_to(runs.len());
        near_rows.retain(|above| runs[above.start].strip.y + reach >= row[0].y);
        near_rows.push(first..runs.len());
        for above in &near_rows {
            join_rows(&runs, first..runs.len(), above.clone(), reach, &mut sets);
        }
    }

    let mut runs_by_set: Vec<_> = (0..runs.len()).map(|run| (sets.find(run), run)).collect();
    runs_by_set.sort_unstable();
    let has_states = cells.top_state() > 1;
    let mut islands = Vec::new();
    for set in runs_by_set.chunk_by(|(a, _), (b, _)| a == b) {
        if (islands.len() + 1) % BETWEEN_YIELDS == 0 {
            progress.yield_if_due().await?;
        }
        let strips = set.iter().map(|&(_, run)| runs[run].strip);
        islands.push(if has_states {
            strips.flat_map(Strip::points).map(|cell| (cell, cells.state(cell))).collect()
        } else {
            strips.collect()
        });
    }
    Ok(islands)
}

/// Joins each run of `row` to the earlier runs of `above` that are within reach of it. The two may
/// be the same row.
#[inline]
fn join_rows(runs: &[Run], row: Range<usize>, above: Range<usize>, reach: i64, sets: &mut Sets) {
    // Both rows go from left to right, so a run that has been passed need not be tried again.
    let mut first_near = above.start;
    for index in row {
        let run = &runs[index];
        while first_near < above.end && runs[first_near].right + reach < run.left {
            first_near += 1;
        }
        let earlier = first_near..above.end.min(index);
        for other in earlier.take_while(|&other| runs[other].left <= run.right + reach) {
            sets.join(index, other);
        }
    }
}

fn runs_of(strip: Strip, reach: i64) -> impl Iterator<Item = Run> {
    let mut rest = strip.bits;
    std::iter::from_fn(move || {
        if rest == 0 {
            return None;
        }
        let first = rest.trailing_zeros();
        // With the narrow gaps filled in, a run is unbroken ones. Adding 1 to it clears just those.
        let filled = (1..reach).fold(rest, |filled, hop| filled | rest << hop);
        let bits = rest & !filled.wrapping_add(1 << first);
        rest &= !bits;
        Some(Run {
            strip: Strip { bits, ..strip },
            left: strip.x + i64::from(first),
            right: strip.x + i64::from(bits.ilog2()),
        })
    })
}

/// The [`islands`] of a pattern, some rows at a time, so that millions are never held at once.
pub struct Batches<'a> {
    cells: &'a Cells,
    reach: i64,
    /// How many of the strips have been taken.
    taken: usize,
    /// The strips of the islands that may go on into rows that have not been taken.
    unfinished: Vec<Strip>,
}

impl<'a> Batches<'a> {
    pub fn of(cells: &'a Cells, reach: i64) -> Self {
        Self { cells, reach, taken: 0, unfinished: Vec::new() }
    }

    pub async fn next(&mut self, progress: &Progress) -> Result<Option<Vec<Cells>>, Error> {
        let strips = self.cells.strips();
        if self.taken == strips.len() {
            return Ok(None);
        }
        if strips.len() <= BATCH_STRIPS {
            self.taken = strips.len();
            return islands(self.cells, self.reach, progress).await.map(Some);
        }
        // Taking at least as much as is carried over keeps the time linear for one huge island.
        let wanted = BATCH_STRIPS.max(self.unfinished.len());
        let last_row = strips[(self.taken + wanted).min(strips.len()) - 1].y;
        let end = strips.partition_point(|strip| strip.y <= last_row);
        let new_strips = strips[self.taken..end].iter().copied();
        let band: Cells = self.unfinished.drain(..).chain(new_strips).collect();
        self.taken = end;

        let next_row = strips.get(end).map(|strip| strip.y);
        let mut finished = Vec::new();
        for island in islands(&band, self.reach, progress).await? {
            let bottom_row = island.strips().last().expect("an island has cells").y;
            if next_row.is_some_and(|next_row| next_row <= bottom_row + self.reach) {
                self.unfinished.extend(island.strips());
            } else {
                finished.push(island);
            }
        }
        Ok(Some(finished))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::life::{Rect, job::finish, soup};

    #[test]
    fn batches_give_the_same_islands_as_the_whole() {
        let progress = Progress::default();
        let region = Rect::new(0, 0, 128, 2 * BATCH_STRIPS as i64);
        let cells: Cells = soup(region, "3%".parse().unwrap(), 1, 7).collect();
        let whole = finish(islands(&cells, 2, &progress)).unwrap();

        let mut batches = Batches::of(&cells, 2);
        let mut found = Vec::new();
        while let Some(batch) = finish(batches.next(&progress)).unwrap() {
            assert!(batch.len() < whole.len() / 2);
            found.extend(batch);
        }
        assert_eq!(found.len(), whole.len());
        assert!(found.iter().collect::<HashSet<_>>() == whole.iter().collect());
    }
}
