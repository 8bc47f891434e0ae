//! What some gliders do together, and where another could join them.

use rustc_hash::FxHashSet;

use super::{
    glider::{Glider, cells_of},
    patch::Patch,
};
use crate::{find::running::identity, life::Topology};

/// How many generations before a meeting its gliders are known to be apart.
pub const APPROACH: i64 = 16;
/// Once a reaction has settled, a late glider meets the same things again and again. It is followed
/// for a while all the same, because an earlier one may have had no clear path.
const AFTERMATH: i64 = 24;

/// Gliders that first come within reach of each other at time 0.
pub struct Meeting {
    pub gliders: Vec<Glider>,
    /// The cells at `time`.
    pub cells: Patch,
    pub time: i64,
    /// For each time from `-APPROACH` on, the places that are near enough to affect the cells.
    reaches: Vec<Patch>,
    /// For how many generations nothing but blinking has happened.
    settled_for: i64,
}

impl Meeting {
    fn new(gliders: Vec<Glider>) -> Self {
        let at = |time| {
            let cells = gliders.iter().flat_map(|glider| glider.cells(time));
            Patch::EMPTY.with(cells).expect("the gliders are near the middle")
        };
        let reaches = (-APPROACH..=0).map(|time| at(time).reach()).collect();
        Self { cells: at(0), gliders, time: 0, reaches, settled_for: 0 }
    }

    /// Every way in which two gliders can come within reach, once each. In some they only graze.
    pub fn of_two() -> Vec<Self> {
        let mut seen = FxHashSet::default();
        let mut meetings = Vec::new();
        for first in Glider::at_origin() {
            for second in Self::new(vec![first]).arrivals() {
                let pair = vec![first, second];
                let is_new = seen.insert(identity(&[cells_of(&pair, 0)], Topology::Open));
                if is_new {
                    meetings.push(Self::new(pair));
                }
            }
        }
        meetings
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.reaches.as_slice())
    }

    /// The gliders that come within reach now, and never did before.
    pub fn arrivals(&self) -> Vec<Glider> {
        let Some((now, before)) = self.reaches.split_last() else { return Vec::new() };
        let Some(region) = now.bounds() else { return Vec::new() };
        let touches = |glider: &Glider, reach: &Patch, time: i64| {
            glider.cells(time).into_iter().any(|cell| reach.contains(cell))
        };
        let had_a_clear_path = |glider: &Glider| {
            let mut past = before.iter().rev().zip((-APPROACH..self.time).rev());
            !past.any(|(reach, time)| touches(glider, reach, time))
        };
        let nearby = Glider::all_near(region, self.time);
        nearby
            .filter(|glider| touches(glider, now, self.time) && had_a_clear_path(glider))
            .collect()
    }

    /// Goes on one generation. Says whether that can bring anything new.
    pub fn go_on(&mut self) -> bool {
        if !self.cells.can_step() {
            return false;
        }
        self.cells.step();
        self.time += 1;
        let reach = self.cells.reach();
        let two_ago = &self.reaches[self.reaches.len() - 2];
        self.settled_for = if reach == *two_ago { self.settled_for + 1 } else { 0 };
        self.reaches.push(reach);
        self.settled_for < AFTERMATH
    }
}
