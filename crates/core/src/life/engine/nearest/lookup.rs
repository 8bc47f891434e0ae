//! Stepping a square of 16x16 cells by looking each cell's whole neighbourhood up in one table.
//!
//! HashLife steps millions of such squares, and they are too small for it to pay to skip the cells
//! that cannot change: the processor keeps guessing the branches wrongly. Here there are none.

use std::{array, ops::Range};

use fearless_simd::{Level, dispatch};

use crate::life::{Family, Point, Rule};

pub const SIDE: usize = 16;
/// A neighbourhood's number has to fit 16 bits. That allows nine states with four neighbours.
const ENTRIES: usize = 1 << 16;

#[derive(Debug)]
pub struct Lookup {
    /// The next state for each neighbourhood. A neighbourhood is numbered by taking its states as
    /// the digits of a number.
    next: Box<[u8; ENTRIES]>,
    states: u16,
    /// Where each digit is, counted from the cell's north-west neighbour.
    places: Vec<usize>,
}

impl Lookup {
    /// `None` unless `rule` is a rule table with few enough neighbourhoods.
    pub fn of(rule: &Rule) -> Option<Self> {
        let Family::Table(table) = rule.family() else { return None };
        let diagram = table.diagram()?;
        let states = usize::from(rule.top_state()) + 1;
        let inputs = table.inputs();
        if states.checked_pow(inputs.len() as u32)? > ENTRIES {
            return None;
        }
        // Every way through the diagram is followed, an input at a time.
        let mut ways = vec![diagram.root];
        for _ in inputs {
            let onward = |&node: &u32| &diagram.entries[node as usize..][..states];
            ways = ways.iter().flat_map(onward).copied().collect();
        }
        let mut next = vec![0; ENTRIES];
        for (entry, state) in next.iter_mut().zip(ways) {
            *entry = state as u8;
        }
        let place = |input: &Point| (input.y + 1) as usize * SIDE + (input.x + 1) as usize;
        let places = inputs.iter().map(place).collect();
        Some(Self { next: next.try_into().ok()?, states: states as u16, places })
    }

    /// Like `Nearest::run`, for as many columns as `rows`. At least the middle 8x8 cells are left.
    pub fn run(
        &self,
        level: Level,
        [mut now, mut next]: [&mut [u8]; 2],
        rows: Range<usize>,
        generations: usize,
    ) {
        dispatch!(level, _ => for lost in 1..=generations {
            match lost + rows.start {
                // With its size known, the compiler lays each loop out in full.
                1 => self.step::<1>(now, next),
                2 => self.step::<2>(now, next),
                3 => self.step::<3>(now, next),
                _ => self.step::<4>(now, next),
            }
            std::mem::swap(&mut now, &mut next);
        });
    }

    /// Steps all but the `MARGIN` cells at each side of the square.
    #[inline(always)]
    fn step<const MARGIN: usize>(&self, now: &[u8], next: &mut [u8]) {
        let rows = MARGIN..SIDE - MARGIN;
        let mut numbers = [[0u16; SIDE]; SIDE];
        for &place in &self.places {
            let digits = &now[place + SIDE * MARGIN - 1..].as_chunks::<SIDE>().0[..rows.len()];
            for (numbers, digits) in numbers[rows.clone()].iter_mut().zip(digits) {
                *numbers = array::from_fn(|x| {
                    numbers[x].wrapping_mul(self.states).wrapping_add(digits[x].into())
                });
            }
        }
        let next_rows = &mut next[SIDE..].as_chunks_mut::<SIDE>().0[..SIDE];
        for y in rows.clone() {
            for x in rows.clone() {
                next_rows[y][x] = self.next[usize::from(numbers[y][x])];
            }
        }
    }
}
