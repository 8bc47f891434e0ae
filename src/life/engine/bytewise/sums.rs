//! Larger than Life on vectors.
//!
//! Running totals down each column turn a neighbourhood into a few *taps*: a column's run of equal
//! weights is the total at its foot less the total above its head. A square is first summed along
//! the rows, and is then a single column. Totals wrap round, which differences do not notice, so
//! they are held in the narrowest integers that hold a count.
//!
//! ```text
//!      . . .      . - .        + adds the total down to this cell,
//!      . o .      - . -        - takes it away
//!      o o o      + . +
//!      . o .      . + .
//! ```

use std::{ops::RangeInclusive, sync::Arc};

use bytemuck::Pod;
use fearless_simd::{Level, dispatch};

use super::window::{Buffer, LINE, Window};
use crate::life::{Larger, Point, Rect};

/// A rule made ready to run on this processor.
#[derive(Debug)]
pub struct Sums {
    rule: Arc<Larger>,
    is_square: bool,
    /// For cells whose coordinates have an even sum, and on triangles for the others too.
    taps: Vec<Taps>,
    counts: RangeInclusive<i32>,
    level: Level,
}

/// Columns and rows of the totals, from a neighbourhood's top left corner.
#[derive(Debug, Default)]
struct Taps {
    added: Vec<(usize, usize)>,
    subtracted: Vec<(usize, usize)>,
    scaled: Vec<((usize, usize), i32)>,
}

/// An unsigned integer that wraps round.
trait Lane: Pod + Ord + From<u8> {
    fn of(number: i32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            #[inline(always)]
            fn of(number: i32) -> Self { number as Self }
            #[inline(always)]
            fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
            #[inline(always)]
            fn minus(self, other: Self) -> Self { self.wrapping_sub(other) }
            #[inline(always)]
            fn times(self, other: Self) -> Self { self.wrapping_mul(other) }
        }
    )*};
}
lanes!(u8, u16, u32);

/// A rectangle to step, in a buffer that has the rule's range of cells more on every side.
#[derive(Clone, Copy)]
struct Patch {
    region: Rect,
    stride: usize,
    /// Whether the background is alive before the step, and after it.
    flips: [u8; 2],
}

impl Sums {
    pub fn new(rule: Arc<Larger>, level: Level) -> Self {
        let (range, is_square) = (rule.range, rule.weights.iter().all(|&weight| weight == 1));
        let taps_for = |down: i64| {
            let mut taps = Taps::default();
            let columns = if is_square { 1 } else { 2 * range + 1 };
            for Point { x, y } in Rect::new(0, 0, columns, 2 * range + 2).points() {
                let weight =
                    |y: i64| i32::from(rule.weight(Point::new(x - range, (y - range) * down)));
                match ((x as usize, y as usize), weight(y - 1) - weight(y)) {
                    (_, 0) => {}
                    (place, 1) => taps.added.push(place),
                    (place, -1) => taps.subtracted.push(place),
                    tap => taps.scaled.push(tap),
                }
            }
            taps
        };
        let taps =
            [1, -1].into_iter().take(1 + usize::from(rule.is_triangular)).map(taps_for).collect();
        let heaviest = i32::from(rule.state_weights.iter().copied().max().unwrap_or(1));
        let total = |part: fn(i16, i16) -> i16| {
            heaviest * rule.weights.iter().map(|&weight| i32::from(part(weight, 0))).sum::<i32>()
        };
        let counts = total(i16::min)..=total(i16::max);
        Self { rule, is_square, taps, counts, level }
    }

    /// Roughly the nanoseconds that a thousand cells take.
    pub fn cost(&self) -> u64 {
        let taps = self
            .taps
            .iter()
            .map(|taps| taps.added.len() + taps.subtracted.len() + 2 * taps.scaled.len());
        60 + 10 * (taps.sum::<usize>() as u64 + self.rule.range as u64)
    }

    pub fn stride(&self, region: Rect) -> usize {
        ((region.width as usize).next_multiple_of(LINE) + 2 * self.rule.range as usize)
            .next_multiple_of(LINE)
    }

    /// The bytes that each buffer of cells needs. Sums along a row read a little past the last.
    pub fn length(&self, region: Rect) -> usize {
        self.stride(region) * (region.height + 2 * self.rule.range) as usize + 2 * LINE
    }

    /// Steps `region` from the first buffer into the same place of the second.
    pub fn run(&self, window: &mut Window, region: Rect, generation: u64) {
        let flips =
            [0, 1].map(|later| self.rule.background.is_alive(generation % 2 + later).into());
        let patch = Patch { region, stride: self.stride(region), flips };
        let row_fits_a_byte =
            !self.is_square || i64::from(*self.counts.end()) / (2 * self.rule.range + 1) <= 255;
        match (self.counts.end() - self.counts.start(), row_fits_a_byte) {
            (..=0xff, _) => dispatch!(self.level, _ => self.step::<u8, u8>(window, patch)),
            (..=0xffff, true) => dispatch!(self.level, _ => self.step::<u8, u16>(window, patch)),
            (_, true) => dispatch!(self.level, _ => self.step::<u8, u32>(window, patch)),
            _ => dispatch!(self.level, _ => self.step::<u16, u32>(window, patch)),
        }
    }

    /// `R` holds a sum along a row, and `T` a count.
    #[inline(always)]
    fn step<R: Lane, T: Lane + From<R>>(&self, window: &mut Window, patch: Patch) {
        let Patch { region, stride, flips } = patch;
        let (range, length) = (self.rule.range as usize, self.length(region));
        let (width, height) =
            ((region.width as usize).next_multiple_of(LINE), region.height as usize);
        let Window { cells: [now, next], sums: [weighed, short, totals] } = window;
        let (now, next) = (&now.bytes()[..length], next.first::<u8>(length));
        let values = self.weigh(now, flips[0], weighed);
        let columns = if self.is_square { width } else { stride };
        let totals = totals.first::<T>(columns * (height + 2 * range + 1));
        self.total::<R, T>(values, stride, columns, short, totals);

        let taps: Vec<_> = self.taps.iter().map(|taps| taps.on::<T>(columns)).collect();
        let (birth, survival) =
            (self.intervals::<T>(&self.rule.birth), self.intervals::<T>(&self.rule.survival));
        let last = (self.rule.states - 1) as u8;
        for y in 0..height {
            for x in (0..width).step_by(LINE) {
                let mut counts = taps[0].count(&totals[y * columns + x..]);
                if let Some(taps) = taps.get(1) {
                    let others = taps.count(&totals[y * columns + x..]);
                    let first_odd = (region.x ^ region.y ^ y as i64 ^ 1) as usize & 1;
                    (first_odd..LINE).step_by(2).for_each(|i| counts[i] = others[i]);
                }
                let at = (y + range) * stride + x + range;
                let (born, survives) = (within(&counts, &birth), within(&counts, &survival));
                let (cells, mut futures) = (*chunk(now, at), [0; LINE]);
                for i in 0..LINE {
                    let state = cells[i] ^ flips[0];
                    let older = if state == last { 0 } else { state.wrapping_add(1) };
                    let kept = if state == 1 && survives[i] { 1 } else { older };
                    futures[i] = if state == 0 { u8::from(born[i]) } else { kept } ^ flips[1];
                }
                next[at..][..LINE].copy_from_slice(&futures);
            }
        }
    }

    /// What each cell counts for.
    #[inline(always)]
    fn weigh<'a>(&self, cells: &'a [u8], flip: u8, buffer: &'a mut Buffer) -> &'a [u8] {
        let weights = &self.rule.state_weights[..];
        if weights == [0, 1] && flip == 0 {
            return cells;
        }
        let values = buffer.first::<u8>(cells.len());
        let pairs = values.iter_mut().zip(cells);
        if weights.starts_with(&[0, 1]) && weights[2..].iter().all(|&weight| weight == 0) {
            pairs.for_each(|(value, &state)| *value = u8::from(state ^ flip == 1));
        } else {
            pairs.for_each(|(value, &state)| {
                *value = *weights.get(usize::from(state ^ flip)).unwrap_or(&0)
            });
        }
        values
    }

    /// Fills each row of `totals` with the sum of the rows of `values` above it.
    #[inline(always)]
    fn total<R: Lane, T: Lane + From<R>>(
        &self,
        values: &[u8],
        stride: usize,
        columns: usize,
        short: &mut Buffer,
        totals: &mut [T],
    ) {
        // A long line is summed as some short sums and the cells left over.
        let line = if self.is_square { 2 * self.rule.range as usize + 1 } else { 1 };
        let piece = if line > 12 { line.isqrt() } else { line + 1 };
        let short = short.first::<R>(values.len());
        if piece < line {
            for (at, sums) in (0..values.len() - LINE).step_by(LINE).zip(short.as_chunks_mut().0) {
                *sums = [R::of(0); LINE];
                add_each(sums, values, at..at + piece);
            }
        }
        let rows = totals.len() / columns;
        for x in (0..columns).step_by(LINE) {
            let mut running = [T::of(0); LINE];
            totals[x..][..LINE].copy_from_slice(&running);
            for y in 1..rows {
                let (at, mut sums) = ((y - 1) * stride + x, [R::of(0); LINE]);
                add_each::<R, R>(&mut sums, short, (0..line / piece).map(|i| at + i * piece));
                add_each(&mut sums, values, at + line / piece * piece..at + line);
                add_each::<T, R>(&mut running, &sums, 0..1);
                totals[y * columns + x..][..LINE].copy_from_slice(&running);
            }
        }
    }

    /// The start and the length less one of each interval that a count can fall in.
    fn intervals<T: Lane>(&self, intervals: &[RangeInclusive<i32>]) -> Vec<(T, T)> {
        let clipped = intervals
            .iter()
            .map(|interval| (*interval.start(), *interval.end().min(self.counts.end())));
        clipped
            .filter(|(from, to)| from <= to)
            .map(|(from, to)| (T::of(from), T::of(to - from)))
            .collect()
    }
}

/// Taps as offsets into totals of a given width.
struct Offsets<T> {
    added: Vec<usize>,
    subtracted: Vec<usize>,
    scaled: Vec<(usize, T)>,
}

impl Taps {
    fn on<T: Lane>(&self, columns: usize) -> Offsets<T> {
        let offset = |&(x, y): &(usize, usize)| y * columns + x;
        Offsets {
            added: self.added.iter().map(offset).collect(),
            subtracted: self.subtracted.iter().map(offset).collect(),
            scaled: self
                .scaled
                .iter()
                .map(|(place, factor)| (offset(place), T::of(*factor)))
                .collect(),
        }
    }
}

impl<T: Lane> Offsets<T> {
    #[inline(always)]
    fn count(&self, totals: &[T]) -> [T; LINE] {
        let (mut counts, mut less) = ([T::of(0); LINE], [T::of(0); LINE]);
        add_each::<T, T>(&mut counts, totals, self.added.iter().copied());
        add_each::<T, T>(&mut less, totals, self.subtracted.iter().copied());
        for &(at, factor) in &self.scaled {
            let terms = chunk(totals, at);
            for i in 0..LINE {
                counts[i] = counts[i].plus(terms[i].times(factor));
            }
        }
        for i in 0..LINE {
            counts[i] = counts[i].minus(less[i]);
        }
        counts
    }
}

#[inline(always)]
fn chunk<T>(items: &[T], at: usize) -> &[T; LINE] {
    items[at..][..LINE].as_array().expect("the slice has this length")
}

/// Adds the chunk of `terms` that starts at each of `places`.
#[inline(always)]
fn add_each<T: Lane + From<U>, U: Copy>(
    sums: &mut [T; LINE],
    terms: &[U],
    places: impl Iterator<Item = usize>,
) {
    for at in places {
        let terms = chunk(terms, at);
        for i in 0..LINE {
            sums[i] = sums[i].plus(terms[i].into());
        }
    }
}

#[inline(always)]
fn within<T: Lane>(counts: &[T; LINE], intervals: &[(T, T)]) -> [bool; LINE] {
    let mut found = [false; LINE];
    for &(start, length) in intervals {
        for i in 0..LINE {
            found[i] |= counts[i].minus(start) <= length;
        }
    }
    found
}
