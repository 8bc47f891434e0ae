//! A set of cells on its way between a file, the clipboard and an engine.
//!
//! Cells are kept in *strips* of 64, sorted by row and then by column. A soup takes half a byte for
//! each cell, and two cells far apart take only two strips. Formats that list the cells row by row
//! are read and written in one pass.

use serde::{Deserialize, Serialize};

use super::{COORDINATE_LIMIT, Error, Point, Rect, Symmetry, budget::over_budget, bytes_in};
use crate::platform::memory;

/// The most strips that a tree or a short file may unfold into. They take 160 MB, and are enough
/// for the largest board.
pub const MAX_STRIPS: usize = 5_000_000;
/// The most strips that can cover the same 64 cells, which is when each cell has a state of its
/// own.
const STRIPS_PER_PLACE: usize = 64;
/// A list with room for this many strips (2 MB) takes care not to reserve memory that it will not
/// use.
const LONG_LIST: usize = 1 << 16;

/// The cells of one state among 64 adjacent ones in a row. Bit `i` is the cell `(x + i, y)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Strip {
    pub y: i64,
    pub x: i64,
    pub state: u8,
    pub bits: u64,
}

impl Strip {
    pub fn single(cell: Point, state: u8) -> Self {
        Self { y: cell.y, x: cell.x, state, bits: 1 }
    }

    /// The strip's cells, from left to right.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            if bits == 0 {
                return None;
            }
            let lowest = bits.trailing_zeros();
            bits &= bits - 1;
            Some(Point::new(self.x + i64::from(lowest), self.y))
        })
    }

    /// The strip, or `None` if it has no cells.
    pub fn unless_empty(self) -> Option<Self> {
        (self.bits != 0).then_some(self)
    }

    /// The same cells as up to two non-empty strips whose `x` is a multiple of 64.
    pub fn aligned(self) -> impl Iterator<Item = Self> {
        let shift = self.x.rem_euclid(64);
        let x = self.x - shift;
        let wide = u128::from(self.bits) << shift;
        let left = Self { x, bits: wide as u64, ..self };
        let right = Self { x: x + 64, bits: (wide >> 64) as u64, ..self };
        [left, right].into_iter().filter(|strip| strip.bits != 0)
    }

    /// The part inside `region`, which may have no cells.
    pub fn clipped(self, region: Rect) -> Self {
        let left_of = |x: i64| ((1u128 << (x - self.x).clamp(0, 64)) - 1) as u64;
        let in_rows = (region.y..region.bottom()).contains(&self.y);
        let mask = if in_rows { left_of(region.right()) & !left_of(region.x) } else { 0 };
        Self { bits: self.bits & mask, ..self }
    }

    /// Joins strips that follow each other in the list and have the same place and state.
    pub(super) fn merge_neighbours(strips: &mut Vec<Self>) {
        strips.dedup_by(|later, earlier| {
            let is_same = later.place() == earlier.place() && later.state == earlier.state;
            if is_same {
                earlier.bits |= later.bits;
            }
            is_same
        });
    }

    /// Whether an aligned strip has the cell in column `x`, which must be one of its 64 columns.
    fn has_column(&self, x: i64) -> bool {
        (self.bits >> x.rem_euclid(64)) & 1 == 1
    }

    /// The row and the column of the strip's start. Places compare in reading order.
    fn place(&self) -> (i64, i64) {
        (self.y, self.x)
    }
}

/// Cells in non-zero states. The strips are aligned, non-empty, disjoint and sorted by
/// `(y, x, state)`, so equal sets compare and hash equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cells(Vec<Strip>);

impl Cells {
    /// Live cells from rows of text, `o` being alive. Rows end at `/` or a line break.
    pub fn drawn(picture: &str) -> Self {
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(picture.split(['/', '\n'])) {
            for (x, symbol) in (0..).zip(row.trim().chars()) {
                if symbol == 'o' {
                    cells.push(Point::new(x, y));
                }
            }
        }
        cells.into_iter().collect()
    }

    pub fn strips(&self) -> &[Strip] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn population(&self) -> u64 {
        self.0.iter().map(|strip| u64::from(strip.bits.count_ones())).sum()
    }

    /// The highest state present, or 0.
    pub fn top_state(&self) -> u8 {
        self.0.iter().map(|strip| strip.state).max().unwrap_or(0)
    }

    pub fn bounds(&self) -> Option<Rect> {
        let top = self.0.first()?.y;
        let bottom = self.0.last()?.y;
        let left = self.0.iter().map(|s| s.x + i64::from(s.bits.trailing_zeros())).min()?;
        let right = self.0.iter().map(|s| s.x + i64::from(s.bits.ilog2())).max()?;
        Some(Rect::spanning(Point::new(left, top), Point::new(right, bottom)))
    }

    pub fn state(&self, cell: Point) -> u8 {
        let place = (cell.y, cell.x - cell.x.rem_euclid(64));
        let holder = self.strips_at(place).find(|strip| strip.has_column(cell.x));
        holder.map_or(0, |strip| strip.state)
    }

    /// The strips that start at one place. There is one for each state there.
    fn strips_at(&self, place: (i64, i64)) -> impl Iterator<Item = &Strip> {
        let first = self.0.partition_point(|strip| strip.place() < place);
        self.0[first..].iter().take_while(move |strip| strip.place() == place)
    }

    /// Every cell with its state, in row-major order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, u8)> {
        self.0.chunk_by(|a, b| a.place() == b.place()).flat_map(|strips| {
            let bits = strips.iter().fold(0, |bits, strip| bits | strip.bits);
            Strip { bits, ..strips[0] }.points().map(|cell| {
                let holder = strips.iter().find(|strip| strip.has_column(cell.x));
                (cell, holder.map_or(0, |strip| strip.state))
            })
        })
    }

    /// The cells moved by `offset`. Those that would leave the plane are dropped.
    pub fn translated(&self, offset: Point) -> Self {
        let moved = |s: &Strip| Strip { x: s.x + offset.x, y: s.y + offset.y, ..*s };
        self.0.iter().map(|strip| moved(strip).clipped(Rect::PLANE)).collect()
    }

    /// The cells moved so that their bounds start at (0, 0).
    pub fn normalised(&self) -> Self {
        self.translated(Point::ZERO - self.bounds().map_or(Point::ZERO, Rect::top_left))
    }

    /// The cells turned or reflected about the cell (0, 0).
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        self.iter().map(|(cell, state)| (symmetry.apply(cell), state)).collect()
    }

    /// The cells turned and reflected in all eight ways, each with its bounds starting at (0, 0).
    pub fn orientations(&self) -> impl Iterator<Item = Self> {
        let turn = |cells: &Self| Some(cells.transformed(Symmetry::Clockwise));
        let turns = std::iter::successors(Some(self.clone()), turn).take(4);
        turns.flat_map(|cells| {
            let reflected = cells.transformed(Symmetry::FlipX);
            [cells.normalised(), reflected.normalised()]
        })
    }

    /// The cells inside `region`.
    pub fn clipped(&self, region: Rect) -> Self {
        let first = self.0.partition_point(|strip| strip.y < region.y);
        let end = self.0.partition_point(|strip| strip.y < region.bottom());
        let in_rows = &self.0[first..end];
        Self(in_rows.iter().filter_map(|strip| strip.clipped(region).unless_empty()).collect())
    }

    /// The cells that are at places where `other` has none.
    pub fn outside(&self, other: &Self) -> Self {
        self.without(other, |_, _| true)
    }

    /// The cells that are at places where `other` has none, or has another state.
    pub fn unlike(&self, other: &Self) -> Self {
        self.without(other, |mine, theirs| mine == theirs)
    }

    /// The cells that `other` does not remove. Where both have a cell, `removes` is asked about the
    /// two states.
    fn without(&self, other: &Self, removes: impl Fn(u8, u8) -> bool) -> Self {
        let mut kept = Vec::new();
        for mine in &self.0 {
            let mut bits = mine.bits;
            for theirs in other.strips_at(mine.place()) {
                if removes(mine.state, theirs.state) {
                    bits &= !theirs.bits;
                }
            }
            if bits != 0 {
                kept.push(Strip { bits, ..*mine });
            }
        }
        Self(kept)
    }

    /// These cells, and those of `other` that they do not cover.
    pub fn over(&self, other: &Self) -> Self {
        self.0.iter().copied().chain(other.outside(self).0).collect()
    }

    /// The cells with each state replaced by `map(state)`. State 0 removes them.
    pub fn with_states(&self, map: impl Fn(u8) -> u8) -> Self {
        self.0.iter().map(|strip| Strip { state: map(strip.state), ..*strip }).collect()
    }
}

impl FromIterator<Strip> for Cells {
    fn from_iter<I: IntoIterator<Item = Strip>>(strips: I) -> Self {
        let mut builder = CellsBuilder::default();
        // Nested iterators run faster when they drive the loop than under `for`.
        for strip in strips {
            builder.add(strip);
        }
        builder.finish()
    }
}

impl FromIterator<(Point, u8)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Point, u8)>>(cells: I) -> Self {
        cells.into_iter().map(|(cell, state)| Strip::single(cell, state)).collect()
    }
}

impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        cells.into_iter().map(|cell| Strip::single(cell, 1)).collect()
    }
}

/// Gathers cells in any order. A cell given in several states keeps the lowest.
#[derive(Debug)]
pub struct CellsBuilder {
    strips: Vec<Strip>,
    /// The most strips that it accepts.
    most: usize,
    cap_mib: usize,
    /// If the builder is only counting, the number of strips that it has counted and dropped.
    dropped: Option<usize>,
}

impl Default for CellsBuilder {
    fn default() -> Self {
        Self::under_cap(MAX_STRIPS, memory::cap_mib())
    }
}

impl CellsBuilder {
    /// A builder that refuses more than `most` strips, or more than fit under a memory cap.
    pub fn under_cap(most: usize, cap_mib: usize) -> Self {
        Self { strips: Vec::new(), most, cap_mib, dropped: None }
    }

    /// A builder that refuses what this one would, but takes almost no memory and gives no cells.
    pub fn only_counting(self) -> Self {
        Self { dropped: Some(0), ..self }
    }

    /// Refuses `more` strips if they would pass a limit.
    #[inline]
    pub fn check_room(&self, more: u64) -> Result<(), Error> {
        let total = (self.strips.len() + self.dropped.unwrap_or(0)) as u64 + more;
        if total > self.most as u64 {
            Err(Error::TooManyCells)
        } else if total > (bytes_in(self.cap_mib) / size_of::<Strip>()) as u64 {
            Err(over_budget(self.cap_mib))
        } else {
            Ok(())
        }
    }

    /// Adds a strip from outside the program, which must stay on the plane and within the limit.
    pub fn push(&mut self, strip: Strip) -> Result<(), Error> {
        let on_plane = |n: i64| (-COORDINATE_LIMIT..COORDINATE_LIMIT).contains(&n);
        if !on_plane(strip.x) || !on_plane(strip.y) || strip.clipped(Rect::PLANE) != strip {
            return Err(Error::Coordinates);
        }
        self.check_room(1)?;
        // When only counting, the older strips are dropped. The latest may still be added to.
        const KEPT: usize = 2 * STRIPS_PER_PLACE;
        if let Some(dropped) = &mut self.dropped
            && self.strips.len() >= 4 * KEPT
        {
            let older = self.strips.len() - KEPT;
            self.strips.drain(..older);
            *dropped += older;
        }
        self.add(strip);
        Ok(())
    }

    /// Adds `length` cells rightwards from `start`, refusing an enormous run before storing any.
    pub fn push_run(&mut self, start: Point, length: u64, state: u8) -> Result<(), Error> {
        self.check_room(length / 64)?;
        for done in (0..length).step_by(64) {
            let cells = (length - done).min(64);
            let x = start.x.saturating_add(done as i64);
            self.push(Strip { y: start.y, x, state, bits: u64::MAX >> (64 - cells) })?;
        }
        Ok(())
    }

    fn add(&mut self, strip: Strip) {
        if strip.state == 0 {
            return;
        }
        for strip in strip.aligned() {
            // Cells usually arrive in order, so their place is often that of the latest strips.
            let latest = self.strips.iter_mut().rev();
            let mut same_place = latest.take_while(|earlier| earlier.place() == strip.place());
            if let Some(earlier) = same_place.find(|earlier| earlier.state == strip.state) {
                earlier.bits |= strip.bits;
                continue;
            }
            if self.strips.len() == self.strips.capacity() && self.strips.len() >= LONG_LIST {
                self.grow_long_list();
            }
            self.strips.push(strip);
        }
    }

    /// Doubles the list, or grows it by less if the memory cap is near.
    #[cold]
    fn grow_long_list(&mut self) {
        let half_of_room = memory::room() / 2 / size_of::<Strip>();
        self.strips.reserve_exact(half_of_room.clamp(LONG_LIST, self.strips.len()));
    }

    pub fn finish(mut self) -> Cells {
        if self.dropped.is_some() {
            return Cells::default();
        }
        self.strips.sort_unstable_by_key(|strip| (strip.y, strip.x, strip.state));
        Strip::merge_neighbours(&mut self.strips);
        // A cell that was given in several states keeps the lowest.
        for strips in self.strips.chunk_by_mut(|a, b| a.place() == b.place()) {
            let mut taken = 0;
            for strip in strips {
                strip.bits &= !taken;
                taken |= strip.bits;
            }
        }
        self.strips.retain(|strip| strip.bits != 0);
        if self.strips.capacity() >= LONG_LIST {
            self.strips.shrink_to_fit();
        }
        Cells(self.strips)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;
    use crate::life::reference::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn behaves_like_a_sorted_map(
            map in prop::collection::btree_map((-3i64..3, -130i64..130), 1u8..4, 0..200),
            shift in -70i64..70,
        ) {
            let listed = |map: &BTreeMap<(i64, i64), u8>| -> Vec<(Point, u8)> {
                map.iter().map(|(&(y, x), &state)| (Point::new(x, y), state)).collect()
            };
            let cells: Cells = listed(&map).into_iter().rev().collect();
            prop_assert_eq!(cells.iter().collect::<Vec<_>>(), listed(&map));
            prop_assert!(listed(&map).iter().all(|&(cell, state)| cells.state(cell) == state));

            let region = Rect::new(shift, -1, 67, 3);
            let inside: Cells = cells.iter().filter(|&(cell, _)| region.contains(cell)).collect();
            prop_assert_eq!(cells.clipped(region), inside);

            let offset = Point::new(shift, 5);
            let moved: Cells = cells.iter().map(|(cell, state)| (cell + offset, state)).collect();
            prop_assert_eq!(moved.bounds(), cells.bounds().map(|bounds| bounds.translated(offset)));
            prop_assert_eq!(cells.translated(offset), moved);
        }
    }
}
