//! The generations at which a run should pause by itself.
//!
//! Several parts of the game may want that at once. Each has an entry of its own, so that none of
//! them overwrites another's.

use std::collections::BTreeMap;

use super::Notice;

/// A part of the game that can ask for a [`Stop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Asker {
    /// The look ahead, which knows when the pattern will die or settle.
    Identification,
    /// A challenge, which stops where its result shows.
    Challenge,
    /// A script in the pattern's file.
    Script,
    /// A hidden word, which stops where it can be read.
    Word,
}

/// A generation to pause at. A run that is started from that generation goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    generation: u64,
    notice: Option<Notice>,
}

impl Stop {
    /// Pauses a run. A jump or a long step goes past it, since the user has named where to go.
    pub fn quiet(generation: u64) -> Self {
        Self { generation, notice: None }
    }

    /// Ends a run, a jump or a long step, and tells the user why.
    pub fn with_notice(generation: u64, notice: Notice) -> Self {
        Self { generation, notice: Some(notice) }
    }
}

#[derive(Default)]
pub(super) struct Stops(BTreeMap<Asker, Stop>);

impl Stops {
    pub fn set(&mut self, asker: Asker, stop: Option<Stop>) {
        match stop {
            Some(stop) => self.0.insert(asker, stop),
            None => self.0.remove(&asker),
        };
    }

    /// The generations of all the stops, in no order.
    pub fn generations(&self) -> impl Iterator<Item = u64> {
        self.0.values().map(|stop| stop.generation)
    }

    /// Where a jump from one generation to a later one has to end.
    pub fn end_of_jump(&self, from: u64, to: u64) -> u64 {
        let ahead = self.0.values().filter(|stop| stop.notice.is_some() && stop.generation > from);
        ahead.map(|stop| stop.generation).fold(to, u64::min)
    }

    /// What the user should be told on reaching `generation`.
    pub fn notice_at(&self, generation: u64) -> Option<&Notice> {
        let mut here = self.0.values().filter(|stop| stop.generation == generation);
        here.find_map(|stop| stop.notice.as_ref())
    }
}
