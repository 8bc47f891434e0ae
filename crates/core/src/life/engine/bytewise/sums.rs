//! Larger than Life on vectors.
//!
//! Running totals down each column turn a neighbourhood into a few *taps*: a column's run of equal
//! weights is the total at its foot less the total above its head. A large square is first summed
//! along the rows, and is then a single column; a smaller one needs no totals. Totals wrap round,
//! which differences do not notice, so they are held in the narrowest integers that hold a count.
//!
//! ```text
//!      . . .      . - .        + adds the total down to this cell,
//!      . o .      - . -        - takes it away
//!      o o o      + . +
//!      . o .      . + .
//! ```

use std::{ops::RangeInclusive, sync::Arc};

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

use super::{
    lane::{Lane, add_each, chunk},
    square::{self, Counts, WIDE},
    window::{Buffer, LINE, Window},
};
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
    /// As many as are added.
    subtracted: Vec<(usize, usize)>,
    scaled: Vec<((usize, usize), i32)>,
}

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
            let pairs = taps.added.len().min(taps.subtracted.len());
            taps.scaled.extend(taps.added.drain(pairs..).map(|place| (place, 1)));
            taps.scaled.extend(taps.subtracted.drain(pairs..).map(|place| (place, -1)));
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
        self.stride(region) * (region.height + 2 * self.rule.range) as usize + 3 * WIDE
    }

    /// Steps `region` from the first buffer into the same place of the second.
    pub fn run(&self, window: &mut Window, region: Rect, generation: u64) {
        let flips =
            [0, 1].map(|later| self.rule.background.is_alive(generation % 2 + later).into());
        let patch = Patch { region, stride: self.stride(region), flips };
        let row_fits_a_byte =
            !self.is_square || i64::from(*self.counts.end()) / (2 * self.rule.range + 1) <= 255;
        match (self.counts.end() - self.counts.start(), row_fits_a_byte) {
            (..=0xffff, true) if self.is_square => {
                dispatch!(self.level, simd => self.slide(simd, window, patch))
            }
            (..=0xff, _) => {
                dispatch!(self.level, simd => self.step::<_, u8, u8>(simd, window, patch))
            }
            (..=0xffff, true) => {
                dispatch!(self.level, simd => self.step::<_, u8, u16>(simd, window, patch))
            }
            (_, true) => {
                dispatch!(self.level, simd => self.step::<_, u8, u32>(simd, window, patch))
            }
            _ => dispatch!(self.level, simd => self.step::<_, u16, u32>(simd, window, patch)),
        }
    }

    /// For a square in which the sum along a row fits a byte.
    #[inline(always)]
    fn slide<S: Simd>(&self, simd: S, window: &mut Window, patch: Patch) {
        let Patch { region, stride, flips } = patch;
        let (range, length) = (self.rule.range as usize, self.length(region));
        let (side, width) = (2 * range + 1, (region.width as usize).next_multiple_of(LINE));
        let Window { cells: [now, next], sums: [weighed, short, rows] } = window;
        let (now, next) = (&now.bytes()[..length], next.first::<u8>(length));
        let (values, rows) = (self.weigh(now, flips[0], weighed), rows.first::<u8>(length));
        square::along_rows(
            values,
            [side, width, stride],
            short.first(length),
            #[inline(always)]
            |at, sums| rows[at..][..WIDE].copy_from_slice(sums),
        );

        let (birth, survival) =
            (self.intervals(&self.rule.birth), self.intervals(&self.rule.survival));
        let row = |y: usize| rows[y * stride..][..width].as_chunks::<LINE>().0;
        let mut counts = vec![Counts::zero(simd); width / LINE];
        for y in 0..side - 1 {
            for (counts, sums) in counts.iter_mut().zip(row(y)) {
                *counts = counts.plus(u8x64::from_slice(simd, sums));
            }
        }
        for y in 0..region.height as usize {
            let middle = (y + range) * stride + range;
            let cells = now[middle..][..width].as_chunks::<LINE>().0.iter();
            let cells = cells.zip(next[middle..][..width].as_chunks_mut::<LINE>().0);
            let ends = row(y).iter().zip(row(y + side - 1));
            for ((counts, (top, foot)), (now, next)) in counts.iter_mut().zip(ends).zip(cells) {
                let whole = counts.plus(u8x64::from_slice(simd, foot));
                *counts = whole.minus(u8x64::from_slice(simd, top));
                let outcomes = [whole.are_in(simd, &birth), whole.are_in(simd, &survival)];
                self.next_states(simd, now, outcomes, flips).store_slice(next);
            }
        }
    }

    /// `born` and `survives` are 1 where the count allows that, and otherwise 0.
    #[inline(always)]
    fn next_states<S: Simd>(
        &self,
        simd: S,
        now: &[u8; LINE],
        [born, survives]: [u8x64<S>; 2],
        flips: [u8; 2],
    ) -> u8x64<S> {
        let (states, last) =
            (u8x64::from_slice(simd, now) ^ flips[0], (self.rule.states - 1) as u8);
        let dead = states.simd_eq(0);
        if last == 1 {
            return dead.select(born, survives) ^ flips[1];
        }
        let older = states.simd_eq(last).select(u8x64::splat(simd, 0), states + 1);
        let stays = states.simd_eq(1) & survives.simd_eq(1);
        dead.select(born, stays.select(states, older)) ^ flips[1]
    }

    /// `R` holds a sum along a row, and `T` a count.
    #[inline(always)]
    fn step<S: Simd, R: Lane, T: Lane + From<R>>(
        &self,
        simd: S,
        window: &mut Window,
        patch: Patch,
    ) {
        let Patch { region, stride, flips } = patch;
        let (range, length) = (self.rule.range as usize, self.length(region));
        let (width, height) =
            ((region.width as usize).next_multiple_of(LINE), region.height as usize);
        let Window { cells: [now, next], sums: [weighed, short, totals] } = window;
        let (now, next) = (&now.bytes()[..length], next.first::<u8>(length));
        let values = self.weigh(now, flips[0], weighed);
        let totals = totals.first::<T>(length + stride);
        self.total::<R, T>(values, width, stride, short.first(length), totals);

        let taps: Vec<_> = self.taps.iter().map(|taps| taps.on::<T>(stride)).collect();
        let (birth, survival) =
            (self.intervals::<T>(&self.rule.birth), self.intervals::<T>(&self.rule.survival));
        for y in 0..height {
            for x in (0..width).step_by(LINE) {
                let totals = &totals[y * stride + x..];
                let [mut born, mut survives] = taps[0].outcomes(simd, totals, [&birth, &survival]);
                if let Some(taps) = taps.get(1) {
                    let odd = 0xaaaa_aaaa_aaaa_aaaa_u64 >> ((region.x ^ region.y ^ y as i64) & 1);
                    let others = taps.outcomes(simd, totals, [&birth, &survival]);
                    (born, survives) =
                        (born & !odd | others[0] & odd, survives & !odd | others[1] & odd);
                }
                let at = (y + range) * stride + x + range;
                let (yes, no) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
                let born = mask8x64::from_bitmask(simd, born).select(yes, no);
                let outcomes = [born, mask8x64::from_bitmask(simd, survives).select(yes, no)];
                self.next_states(simd, chunk(now, at), outcomes, flips)
                    .store_slice(&mut next[at..at + LINE]);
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
        width: usize,
        stride: usize,
        short: &mut [R],
        totals: &mut [T],
    ) {
        let side = if self.is_square { 2 * self.rule.range as usize + 1 } else { 1 };
        totals[..stride].fill(T::of(0));
        square::along_rows(
            values,
            [side, width, stride],
            short,
            #[inline(always)]
            |at, sums| {
                for offset in [0, 1, 2, 3].map(|i| i * LINE) {
                    let mut running = *chunk::<T, LINE>(totals, at + offset);
                    add_each::<T, R, _>(&mut running, sums, [offset].into_iter());
                    totals[at + offset + stride..][..LINE].copy_from_slice(&running);
                }
            },
        );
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
    /// For each list of intervals, a bit for each of a line's cells whose count is in one of them.
    #[inline(always)]
    fn outcomes<S: Simd>(&self, simd: S, totals: &[T], intervals: [&[(T, T)]; 2]) -> [u64; 2] {
        let (parts, lanes) = (size_of::<T>(), LINE / size_of::<T>());
        let mut counts = [T::Vector::splat(simd, T::of(0)); 4];
        for (&added, &subtracted) in self.added.iter().zip(&self.subtracted) {
            let (added, subtracted) =
                (chunk::<T, LINE>(totals, added), chunk::<T, LINE>(totals, subtracted));
            for i in 0..parts {
                counts[i] += T::Vector::from_slice(simd, &added[i * lanes..][..lanes])
                    - T::Vector::from_slice(simd, &subtracted[i * lanes..][..lanes]);
            }
        }
        for &(at, factor) in &self.scaled {
            let terms = chunk::<T, LINE>(totals, at);
            for i in 0..parts {
                counts[i] += T::Vector::from_slice(simd, &terms[i * lanes..][..lanes])
                    * T::Vector::splat(simd, factor);
            }
        }
        let mut outcomes = [0; 2];
        for (outcome, intervals) in outcomes.iter_mut().zip(intervals) {
            for &(start, length) in intervals {
                let (start, length) =
                    (T::Vector::splat(simd, start), T::Vector::splat(simd, length));
                for (i, &count) in counts[..parts].iter().enumerate() {
                    *outcome |= (count - start).simd_le(length).to_bitmask() << (i * lanes);
                }
            }
        }
        outcomes
    }
}
