//! Builds the smallest starts that fill a board, instead of trying 4.4 billion candidates.
//!
//! An infection's perimeter never grows, so a `w` x `h` rectangle needs `(w + h) / 2` cells. Call a
//! start with exactly that many *tight*. Any infection can be replayed as rectangles that merge in
//! pairs, and a tight one has no perimeter to lose. So it is one cell, or two tight starts whose
//! rectangles are two moves apart and have, together, the perimeter of the whole:
//!
//! ```text
//! A A . .      A A . . .
//! A A . .      A A . B B
//! . . B B      . . . B B
//! . . B B
//! ```

use rayon::slice::ParallelSliceMut;
use rustc_hash::FxHashMap;

use super::Bitboard;
use crate::life::{Error, Point, Progress, Rect};

/// The starts that are sorted between looks at the clock: a few milliseconds' worth.
const STARTS_AT_A_TIME: usize = 1 << 17;
/// The starts that are looked at to guess the median of many.
const SAMPLE_SIZE: usize = 100;

/// Every tight start of a square board, once each, in order.
pub async fn tight_starts(side: usize, progress: &Progress) -> Result<Vec<Bitboard>, Error> {
    let side = side as i64;
    // The tight starts of each rectangle, by its width and height.
    let mut known = FxHashMap::default();
    known.insert((1, 1), vec![Bitboard(1)]);
    // Row-major order reaches a rectangle after all those that fit inside it.
    for Point { x: width, y: height } in Rect::new(1, 1, side, side).points().skip(1) {
        let mut starts = Vec::new();
        for (first, second) in splits(Rect::new(0, 0, width, height)) {
            progress.yield_if_due().await?;
            let placed = |part: Rect| {
                let shift = part.y * Bitboard::SIDE as i64 + part.x;
                known[&(part.width, part.height)].iter().map(move |start| start.0 << shift)
            };
            for one in placed(first) {
                starts.extend(placed(second).map(|other| Bitboard(one | other)));
            }
        }
        // A start can split in several ways.
        sort(&mut starts, progress).await?;
        dedup(&mut starts, progress).await?;
        starts.shrink_to_fit();
        known.insert((width, height), starts);
    }
    Ok(known.remove(&(side, side)).unwrap_or_default())
}

/// Sorts without holding up the window. A job that has a deadline splits the starts as quicksort
/// does, until each part is quick to sort.
async fn sort(starts: &mut [Bitboard], progress: &Progress) -> Result<(), Error> {
    let mut parts = vec![starts];
    while let Some(part) = parts.pop() {
        progress.yield_if_due().await?;
        if part.len() > STARTS_AT_A_TIME && progress.deadline().is_some() {
            let pivot = rough_median(part);
            let below_pivot = move_to_front(part, progress, |start, _| start < pivot).await?;
            if below_pivot > 0 {
                let (lower, upper) = part.split_at_mut(below_pivot);
                parts.extend([lower, upper]);
                continue;
            }
        }
        part.par_sort_unstable();
    }
    Ok(())
}

fn rough_median(starts: &[Bitboard]) -> Bitboard {
    let mut sample: Vec<_> = starts.iter().copied().step_by(starts.len() / SAMPLE_SIZE).collect();
    sample.sort_unstable();
    sample[sample.len() / 2]
}

/// Removes the repeats from sorted starts, without holding up the window.
async fn dedup(starts: &mut Vec<Bitboard>, progress: &Progress) -> Result<(), Error> {
    let is_new = |start: Bitboard, kept: &[Bitboard]| kept.last() != Some(&start);
    let distinct = move_to_front(starts, progress, is_new).await?;
    starts.truncate(distinct);
    Ok(())
}

/// Moves the starts that are `wanted`, given those moved so far, to the front, and counts them.
async fn move_to_front(
    starts: &mut [Bitboard],
    progress: &Progress,
    wanted: impl Fn(Bitboard, &[Bitboard]) -> bool,
) -> Result<usize, Error> {
    let mut count = 0;
    for first in (0..starts.len()).step_by(STARTS_AT_A_TIME) {
        progress.yield_if_due().await?;
        for index in first..starts.len().min(first + STARTS_AT_A_TIME) {
            let is_wanted = wanted(starts[index], &starts[..count]);
            // Swapping every time does no harm, and is faster than a branch that goes either way.
            starts.swap(count, index);
            count += usize::from(is_wanted);
        }
    }
    Ok(count)
}

/// The pairs of rectangles that merge into `whole` and lose no perimeter.
fn splits(whole: Rect) -> Vec<(Rect, Rect)> {
    let half_perimeter = |part: Rect| part.width + part.height;
    let mut parts = Vec::new();
    for top_left in whole.points() {
        let last_cell = Point::new(whole.right() - 1, whole.bottom() - 1);
        for bottom_right in Rect::spanning(top_left, last_cell).points() {
            let part = Rect::spanning(top_left, bottom_right);
            // Each cell brings a half perimeter of 2, so an odd one has no tight start.
            if half_perimeter(part) % 2 == 0 {
                parts.push(part);
            }
        }
    }

    let mut pairs = Vec::new();
    for (index, &first) in parts.iter().enumerate() {
        for &second in &parts[..index] {
            let loses_nothing =
                half_perimeter(first) + half_perimeter(second) == half_perimeter(whole);
            if loses_nothing && first.union(second) == whole && moves_apart(first, second) == 2 {
                pairs.push((first, second));
            }
        }
    }
    pairs
}

/// The fewest moves along rows and columns from a cell of one rectangle to a cell of the other.
fn moves_apart(a: Rect, b: Rect) -> i64 {
    let across = a.x.max(b.x) - a.right().min(b.right()) + 1;
    let down = a.y.max(b.y) - a.bottom().min(b.bottom()) + 1;
    across.max(0) + down.max(0)
}
