//! Finds gliders that make an object, by trying their collisions one after another.
//!
//! Two gliders collide in 71 ways, so trying them all is a proof. Of three gliders, two meet first,
//! and the third joins their reaction at some later time. Those times are tried in order.

mod glider;
mod meeting;
mod patch;

use std::collections::VecDeque;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    finds::{Find, Finds, Status},
    question::Prefer,
    running::{history, identity},
    symmetric::Orientation,
};
use crate::life::{Cells, Rule, Topology};

use glider::{Glider, cells_of};
use meeting::{APPROACH, Meeting};
use patch::Patch;

/// By this generation every collision of two gliders has settled, and whatever it sent out is
/// further away than an object can be wide.
const PAIRS_ARE_OVER: usize = 1000;
/// The third glider arrives no later than this.
const LATEST_ARRIVAL: i64 = 256;
/// A reaction of three gliders is followed for this many generations.
const LONGEST_REACTION: usize = 512;
/// Gliders that stay apart for this many generations before they start could have come from afar.
const AFAR: i64 = 256;
/// Two gliders that are on their courses this many generations after they meet have only grazed.
const GRAZE_IS_OVER: i64 = 32;
/// A third glider that has changed nothing in this many generations has passed by.
const PASSING_TIME: i64 = 64;

pub struct Colliding {
    target: Cells,
    /// The target in each orientation.
    shapes: Vec<Patch>,
    /// The pairs that have yet to be run by themselves.
    pairs: Vec<Vec<Glider>>,
    /// The pairs that a third glider can still join, the least advanced first.
    meetings: VecDeque<Meeting>,
    tries_three: bool,
    /// The fingerprints of the reactions that have been run, as the third glider arrived.
    seen: FxHashSet<u64>,
    pub tried: u64,
}

impl Colliding {
    pub fn new(target: &Cells, gliders: Option<u8>) -> Self {
        let mut meetings = Meeting::of_two();
        let mut pairs = Vec::new();
        if gliders != Some(3) {
            let collisions = meetings.iter().filter(|meeting| collide(&meeting.gliders));
            pairs.extend(collisions.map(|meeting| meeting.gliders.clone()));
        }
        let tries_three = gliders != Some(2);
        if !tries_three {
            meetings.clear();
        }
        Self {
            target: target.clone(),
            shapes: target.orientations().filter_map(|cells| Patch::centred(&cells)).collect(),
            pairs,
            meetings: meetings.into(),
            tries_three,
            seen: FxHashSet::default(),
            tried: 0,
        }
    }

    /// Roughly the memory that the search has built up.
    pub fn bytes(&self) -> usize {
        let meetings: usize = self.meetings.iter().map(Meeting::bytes).sum();
        meetings + self.seen.capacity() * size_of::<u64>()
    }

    pub fn work(&mut self, prefer: Prefer, finds: &mut Finds) -> Status {
        if let Some(pair) = self.pairs.pop() {
            self.tried += 1;
            self.keep_if_it_works(&pair, PAIRS_ARE_OVER, finds);
        } else if let Some(mut meeting) = self.meetings.pop_front() {
            self.try_arrivals(&meeting, finds);
            let has_a_future = meeting.go_on();
            if has_a_future && meeting.time <= LATEST_ARRIVAL {
                self.meetings.push_back(meeting);
            }
        } else {
            return if self.tries_three { Status::GaveUp } else { Status::Proved };
        }

        if !finds.is_full() {
            return Status::Unfinished;
        }
        // Pairs are tried first, so no later find has fewer cells. Only three gliders have more.
        let could_have_more = self.tries_three && finds.list.last().is_some_and(is_a_pair);
        match prefer {
            Prefer::Any => Status::Enough,
            Prefer::Most if could_have_more => Status::Unfinished,
            Prefer::Fewest | Prefer::Most => Status::Proved,
        }
    }

    fn try_arrivals(&mut self, meeting: &Meeting, finds: &mut Finds) {
        let mut reactions = Vec::new();
        for third in meeting.arrivals() {
            let Some(cells) = meeting.cells.with(third.cells(meeting.time)) else { continue };
            let is_new = self.seen.insert(cells.fingerprint());
            if is_new {
                reactions.push((third, cells));
            }
        }
        self.tried += reactions.len() as u64;

        let attempt = |(third, cells)| Some((third, self.time_to_make(cells)?));
        let successes: Vec<_> = reactions.into_par_iter().filter_map(attempt).collect();
        for (third, time) in successes {
            let gliders = [&meeting.gliders[..], &[third]].concat();
            if come_from_afar(&gliders) && !passes_by(&meeting.gliders, third, meeting.time) {
                self.keep_if_it_works(&gliders, meeting.time as usize + time, finds);
            }
        }
    }

    /// After how many generations `cells` are the target, if that is soon and they stay small.
    fn time_to_make(&self, mut cells: Patch) -> Option<usize> {
        /// Most ash repeats in this many generations.
        const CHECK_EVERY: usize = 6;
        let mut earlier = Patch::EMPTY;
        for time in 0..LONGEST_REACTION {
            if self.shapes.iter().any(|shape| shape.looks_like(&cells)) {
                return Some(time);
            }
            if time % CHECK_EVERY == 0 {
                if cells == earlier {
                    return None;
                }
                earlier.clone_from(&cells);
            }
            if !cells.can_step() {
                return None;
            }
            cells.step();
        }
        None
    }

    /// Runs the gliders with the ordinary engine until `latest`. If they make the target in any
    /// orientation, they are turned and moved so that they make it exactly, and kept.
    fn keep_if_it_works(&self, gliders: &[Glider], latest: usize, finds: &mut Finds) {
        let start = cells_of(gliders, -APPROACH);
        let since_meeting = (0..).zip(run(&start)).skip(APPROACH as usize);
        for (generations, made) in since_meeting.take(latest + 1) {
            if let Some(cells) = self.aimed_at_target(&start, &made) {
                finds.add(Find { cells, generations }, identity(&[start], Topology::Open));
                return;
            }
        }
    }

    /// `start`, turned and moved in the way that makes the target of `made`, if any way does.
    fn aimed_at_target(&self, start: &Cells, made: &Cells) -> Option<Cells> {
        if made.population() != self.target.population() {
            return None;
        }
        let corner = self.target.bounds()?.top_left();
        for orientation in Orientation::all() {
            let turned = orientation.apply_to_all(made);
            let offset = corner - turned.bounds()?.top_left();
            if turned.translated(offset) == self.target {
                return Some(orientation.apply_to_all(start).translated(offset));
            }
        }
        None
    }
}

fn is_a_pair(find: &Find) -> bool {
    const CELLS_OF_A_GLIDER: u64 = 5;
    find.cells.population() == 2 * CELLS_OF_A_GLIDER
}

fn run(cells: &Cells) -> impl Iterator<Item = Cells> + use<> {
    history(cells, &Rule::LIFE, Topology::Open)
}

/// Whether gliders that meet at time 0 change each other's course.
fn collide(gliders: &[Glider]) -> bool {
    let undisturbed = cells_of(gliders, GRAZE_IS_OVER);
    run(&cells_of(gliders, 0)).nth(GRAZE_IS_OVER as usize) != Some(undisturbed)
}

/// Whether the gliders could have flown here without meeting on the way.
fn come_from_afar(gliders: &[Glider]) -> bool {
    let long_ago = cells_of(gliders, -APPROACH - AFAR);
    run(&long_ago).nth(AFAR as usize) == Some(cells_of(gliders, -APPROACH))
}

/// Whether `third`, which arrives at `time`, flies on and leaves the others' reaction as it was.
fn passes_by(others: &[Glider], third: Glider, time: i64) -> bool {
    let later = time + PASSING_TIME;
    let after = |gliders: &[Glider]| run(&cells_of(gliders, 0)).nth(later as usize);
    let undisturbed = after(others).map(|cells| cells.over(&cells_of(&[third], later)));
    after(&[others, &[third]].concat()) == undisturbed
}
