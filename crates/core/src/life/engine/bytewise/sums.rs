//! Larger than Life on vectors.
//!
//! A wide neighbourhood has too many cells to add up one by one. So the cells are first turned into
//! running totals down each column. The sum of a run of cells in a column is then the total at its
//! foot, less the total above its head. Each total that a count uses is called a *tap*.
//!
//! A square neighbourhood is first summed along the rows, which leaves a single column. If its
//! counts are small, it needs no totals either: the count slides down, gaining a row and losing
//! one.
//!
//! Totals may overflow and wrap round, because their differences are still right. So they are held
//! in the narrowest integers that can hold a count.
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

const ODD_BITS: u64 = 0xaaaa_aaaa_aaaa_aaaa;

/// A rule made ready to run on this processor.
#[derive(Debug)]
pub struct Sums {
    rule: Arc<Larger>,
    /// Whether the neighbourhood is the whole square, with every weight 1.
    is_square: bool,
    /// One set of taps. On triangles there are two: for the cells whose coordinates have an even
    /// sum, and for the others.
    taps: Vec<Taps>,
    /// The lowest and the highest count that a cell can have.
    counts: RangeInclusive<i32>,
    level: Level,
}

/// The totals that make up a count. Each is a column and a row, from the top-left corner of the
/// neighbourhood.
#[derive(Debug, Default)]
struct Taps {
    added: Vec<(usize, usize)>,
    /// There are as many of these as of `added`, so that they can be taken in pairs.
    subtracted: Vec<(usize, usize)>,
    /// The other taps, each with the factor by which it is multiplied.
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
        let is_square = rule.weights.iter().all(|&weight| weight == 1);
        let mut taps = vec![Taps::new(&rule, is_square, 1)];
        if rule.is_triangular {
            taps.push(Taps::new(&rule, is_square, -1));
        }

        let heaviest_state = i32::from(rule.state_weights.iter().copied().max().unwrap_or(1));
        let weights = || rule.weights.iter().map(|&weight| i32::from(weight));
        let negative: i32 = weights().filter(|&weight| weight < 0).sum();
        let positive: i32 = weights().filter(|&weight| weight > 0).sum();
        let counts = heaviest_state * negative..=heaviest_state * positive;
        Self { rule, is_square, taps, counts, level }
    }

    /// Roughly the time that stepping takes.
    pub fn nanos_per_thousand_cells(&self) -> u64 {
        const FIXED_NANOS: u64 = 60;
        const NANOS_PER_LOAD: u64 = 10;

        let loads = |taps: &Taps| taps.added.len() + taps.subtracted.len() + 2 * taps.scaled.len();
        let tap_loads: usize = self.taps.iter().map(loads).sum();
        FIXED_NANOS + NANOS_PER_LOAD * (tap_loads as u64 + self.rule.range as u64)
    }

    /// The bytes from one row to the next, in a buffer that holds `region` and its margins.
    pub fn stride(&self, region: Rect) -> usize {
        let width = (region.width as usize).next_multiple_of(LINE);
        (width + 2 * self.rule.range as usize).next_multiple_of(LINE)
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
        // The narrowest integers are chosen for the sums along a row, and for the counts.
        let spread_of_counts = self.counts.end() - self.counts.start();
        match (spread_of_counts, row_fits_a_byte) {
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

    /// Steps a square neighbourhood whose sums along a row fit a byte, and whose counts fit 16
    /// bits.
    #[inline(always)]
    fn slide<S: Simd>(&self, simd: S, window: &mut Window, patch: Patch) {
        let Patch { region, stride, flips } = patch;
        let range = self.rule.range as usize;
        let side = 2 * range + 1;
        let length = self.length(region);
        let width = (region.width as usize).next_multiple_of(LINE);
        let Window { cells: [now, next], sums: [weighed, short, rows] } = window;
        let now = &now.bytes()[..length];
        let next = next.first::<u8>(length);
        let values = self.weigh(now, flips[0], weighed);
        let rows = rows.first::<u8>(length);
        square::along_rows(
            values,
            [side, width, stride],
            short.first(length),
            #[inline(always)]
            |at, sums| rows[at..][..WIDE].copy_from_slice(sums),
        );

        let birth = self.intervals(&self.rule.birth);
        let survival = self.intervals(&self.rule.survival);
        let row = |y: usize| rows[y * stride..][..width].as_chunks::<LINE>().0;
        // Between rows, the counts lack the row at the foot of the square.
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

    /// The next states of a line of cells. `born` and `survives` are 1 for each cell whose count
    /// allows that, and otherwise 0.
    #[inline(always)]
    fn next_states<S: Simd>(
        &self,
        simd: S,
        now: &[u8; LINE],
        [born, survives]: [u8x64<S>; 2],
        flips: [u8; 2],
    ) -> u8x64<S> {
        let states = u8x64::from_slice(simd, now) ^ flips[0];
        let last = (self.rule.states - 1) as u8;
        let dead = states.simd_eq(0);
        if last == 1 {
            return dead.select(born, survives) ^ flips[1];
        }
        let older = states.simd_eq(last).select(u8x64::splat(simd, 0), states + 1);
        let stays = states.simd_eq(1) & survives.simd_eq(1);
        dead.select(born, stays.select(states, older)) ^ flips[1]
    }

    /// Steps any neighbourhood, by its taps. `R` holds a sum along a row, and `T` holds a count.
    #[inline(always)]
    fn step<S: Simd, R: Lane, T: Lane + From<R>>(
        &self,
        simd: S,
        window: &mut Window,
        patch: Patch,
    ) {
        let Patch { region, stride, flips } = patch;
        let range = self.rule.range as usize;
        let length = self.length(region);
        let width = (region.width as usize).next_multiple_of(LINE);
        let height = region.height as usize;
        let Window { cells: [now, next], sums: [weighed, short, totals] } = window;
        let now = &now.bytes()[..length];
        let next = next.first::<u8>(length);
        let values = self.weigh(now, flips[0], weighed);
        let totals = totals.first::<T>(length + stride);
        self.total::<R, T>(values, width, stride, short.first(length), totals);

        let taps: Vec<_> = self.taps.iter().map(|taps| taps.on::<T>(stride)).collect();
        let birth = self.intervals::<T>(&self.rule.birth);
        let survival = self.intervals::<T>(&self.rule.survival);
        for y in 0..height {
            for x in (0..width).step_by(LINE) {
                let totals = &totals[y * stride + x..];
                let [mut born, mut survives] = taps[0].outcomes(simd, totals, [&birth, &survival]);
                // On triangles, every other cell takes its result from the second set of taps.
                if let Some(taps) = taps.get(1) {
                    let odd = ODD_BITS >> ((region.x ^ region.y ^ y as i64) & 1);
                    let [odd_born, odd_survives] = taps.outcomes(simd, totals, [&birth, &survival]);
                    born = (born & !odd) | (odd_born & odd);
                    survives = (survives & !odd) | (odd_survives & odd);
                }
                let yes = u8x64::splat(simd, 1);
                let no = u8x64::splat(simd, 0);
                let born = mask8x64::from_bitmask(simd, born).select(yes, no);
                let survives = mask8x64::from_bitmask(simd, survives).select(yes, no);
                let at = (y + range) * stride + x + range;
                let states = self.next_states(simd, chunk(now, at), [born, survives], flips);
                states.store_slice(&mut next[at..at + LINE]);
            }
        }
    }

    /// What each cell adds to a count, which depends on its state. `flip` is 1 if the background is
    /// alive. With two states and a dead background, the cells themselves serve.
    #[inline(always)]
    fn weigh<'a>(&self, cells: &'a [u8], flip: u8, buffer: &'a mut Buffer) -> &'a [u8] {
        let weights = &self.rule.state_weights[..];
        if weights == [0, 1] && flip == 0 {
            return cells;
        }
        let values = buffer.first::<u8>(cells.len());
        let pairs = values.iter_mut().zip(cells);
        let only_live_cells_count =
            weights.starts_with(&[0, 1]) && weights[2..].iter().all(|&weight| weight == 0);
        if only_live_cells_count {
            for (value, &state) in pairs {
                *value = u8::from(state ^ flip == 1);
            }
        } else {
            for (value, &state) in pairs {
                *value = *weights.get(usize::from(state ^ flip)).unwrap_or(&0);
            }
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

    /// The parts of the `intervals` that a count can fall in. Each is given as its lowest count,
    /// and the distance from that to its highest, so that one subtraction and one comparison test
    /// it.
    fn intervals<T: Lane>(&self, intervals: &[RangeInclusive<i32>]) -> Vec<(T, T)> {
        let mut reachable = Vec::new();
        for interval in intervals {
            let lowest = *interval.start();
            let highest = *interval.end().min(self.counts.end());
            if lowest <= highest {
                reachable.push((T::of(lowest), T::of(highest - lowest)));
            }
        }
        reachable
    }
}

/// [`Taps`] as offsets into a buffer of totals.
struct Offsets<T> {
    added: Vec<usize>,
    subtracted: Vec<usize>,
    scaled: Vec<(usize, T)>,
}

impl Taps {
    /// The taps for a rule's neighbourhood. `down` is 1, or -1 to turn it upside down.
    fn new(rule: &Larger, is_square: bool, down: i64) -> Self {
        let range = rule.range;
        let side = 2 * range + 1;
        let columns = if is_square { 1 } else { side };
        let mut taps = Self::default();
        for Point { x, y } in Rect::new(0, 0, columns, side + 1).points() {
            // There is a tap wherever the weight changes on the way down a column.
            let weight = |y: i64| i32::from(rule.weight(Point::new(x - range, (y - range) * down)));
            let place = (x as usize, y as usize);
            match weight(y - 1) - weight(y) {
                0 => {}
                1 => taps.added.push(place),
                -1 => taps.subtracted.push(place),
                factor => taps.scaled.push((place, factor)),
            }
        }
        let pairs = taps.added.len().min(taps.subtracted.len());
        taps.scaled.extend(taps.added.drain(pairs..).map(|place| (place, 1)));
        taps.scaled.extend(taps.subtracted.drain(pairs..).map(|place| (place, -1)));
        taps
    }

    /// The taps as offsets into totals whose rows have this many `columns`.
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
    /// Counts the neighbours of a line of 64 cells. For each of the two lists of intervals, it
    /// gives a word with a bit set for each cell whose count is in one of them.
    #[inline(always)]
    fn outcomes<S: Simd>(&self, simd: S, totals: &[T], intervals: [&[(T, T)]; 2]) -> [u64; 2] {
        // The 64 counts fill one, two or four vectors.
        let parts = size_of::<T>();
        let lanes = LINE / parts;
        let mut counts = [T::Vector::splat(simd, T::of(0)); 4];
        for (&added, &subtracted) in self.added.iter().zip(&self.subtracted) {
            let added = chunk::<T, LINE>(totals, added);
            let subtracted = chunk::<T, LINE>(totals, subtracted);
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
                let start = T::Vector::splat(simd, start);
                let length = T::Vector::splat(simd, length);
                for (i, &count) in counts[..parts].iter().enumerate() {
                    *outcome |= (count - start).simd_le(length).to_bitmask() << (i * lanes);
                }
            }
        }
        outcomes
    }
}
