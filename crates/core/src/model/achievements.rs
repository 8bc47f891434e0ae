//! The player's progress: stars, solutions, finds and records.
//!
//! Progress only ever grows, and [`Achievements::merge`] keeps the better of any two results. So it
//! does not matter in which order, or how often, windows and tabs take in each other's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    assignment::Classwork, attempts::Attempts, campaign::Level, challenge::Judgement, puzzle::Best,
};
use crate::life::{Cells, Point};

/// This is a released format: a new field needs a default, and none may be renamed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Achievements {
    /// Whether the offer of the lesson has been answered.
    pub is_welcomed: bool,
    /// The best win of each built-in challenge, by the challenge's title.
    pub wins: BTreeMap<String, Win>,
    /// The other work on each built-in challenge, by the challenge's title.
    pub attempts: BTreeMap<String, Attempts>,
    /// The objects that the field guide shows as found, by apgcode.
    pub finds: BTreeMap<String, Find>,
    /// The best result in the infection puzzle, by the side of the board.
    pub records: BTreeMap<u32, Best>,
    /// The assignments that have been opened, and the work on them.
    pub classwork: Classwork,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Win {
    /// The score: the number of cells that the player used, or of parts in a challenge that has them.
    pub cells: u64,
    /// Those cells, each as x, y and state. It is empty for a win whose drawing is not known.
    pub solution: Vec<(i64, i64, u8)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Find {
    /// The title of the board that made the object.
    pub source: String,
    /// The name of that board's file, in the folder of finds.
    pub file: Option<String>,
    /// The generation at which the object was seen.
    pub generation: u64,
    /// Whether the player has looked at the find in the guide.
    pub is_seen: bool,
}

impl Win {
    pub fn by(drawing: &Cells) -> Self {
        let solution = drawing.iter().map(|(cell, state)| (cell.x, cell.y, state)).collect();
        Self { cells: drawing.population(), solution }
    }

    pub fn of(judgement: &Judgement) -> Self {
        Self { cells: judgement.score, ..Self::by(&judgement.drawn) }
    }

    /// The cells of the solution.
    pub fn drawing(&self) -> Cells {
        self.solution.iter().map(|&(x, y, state)| (Point::new(x, y), state)).collect()
    }

    fn beats(&self, other: &Self) -> bool {
        let adds_the_drawing = other.solution.is_empty() && !self.solution.is_empty();
        self.cells < other.cells || (self.cells == other.cells && adds_the_drawing)
    }
}

impl Achievements {
    /// Keeps `win` if it is the best so far of the challenge `title`.
    pub fn add_win(&mut self, title: &str, win: Win) {
        if self.wins.get(title).is_none_or(|best| win.beats(best)) {
            self.wins.insert(title.into(), win);
        }
    }

    pub fn stars(&self, level: &Level) -> u8 {
        self.wins.get(&level.title).map_or(0, |win| level.challenge.stars(win.cells))
    }

    /// Keeps `result` if it is the best so far on the puzzle's board of this side.
    pub fn add_record(&mut self, side: usize, result: Best) {
        if self.record(side).is_none_or(|best| result.beats(best)) {
            self.records.insert(side as u32, result);
        }
    }

    pub fn record(&self, side: usize) -> Option<Best> {
        self.records.get(&(side as u32)).copied()
    }

    /// Takes in the progress of another window or tab.
    pub fn merge(&mut self, other: Self) {
        self.is_welcomed |= other.is_welcomed;
        self.classwork.merge(other.classwork);
        for (title, win) in other.wins {
            self.add_win(&title, win);
        }
        for (title, theirs) in other.attempts {
            self.attempts.entry(title).or_default().merge(theirs);
        }
        for (side, result) in other.records {
            self.add_record(side as usize, result);
        }
        for (code, theirs) in other.finds {
            let ours = self.finds.entry(code).or_insert_with(|| theirs.clone());
            let is_seen = ours.is_seen || theirs.is_seen;
            if ours.file.is_none() && theirs.file.is_some() {
                *ours = theirs;
            }
            ours.is_seen = is_seen;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn any_achievements() -> impl Strategy<Value = Achievements> {
        let deed = (0..3_usize, 1..5_u64, 0..5_u64, any::<bool>());
        proptest::collection::vec(deed, 0..6).prop_map(|deeds| {
            let mut achieved = Achievements::default();
            for (task, cells, steps, is_seen) in deeds {
                achieved.add_win(&task.to_string(), Win { cells, solution: Vec::new() });
                achieved.add_record(task, Best { fewest_cells: cells, most_steps: steps });
                achieved.finds.insert(steps.to_string(), Find { is_seen, ..Find::default() });
                achieved.is_welcomed = is_seen;
            }
            achieved
        })
    }

    fn merged(mut first: Achievements, second: &Achievements) -> Achievements {
        first.merge(second.clone());
        first
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn merging_loses_nothing_in_any_order(a in any_achievements(), b in any_achievements()) {
            let both = merged(a.clone(), &b);
            prop_assert_eq!(&both, &merged(b.clone(), &a));
            prop_assert_eq!(&both, &merged(both.clone(), &a));
            for (title, win) in a.wins.iter().chain(&b.wins) {
                prop_assert!(both.wins[title].cells <= win.cells);
            }
            for (side, result) in a.records.iter().chain(&b.records) {
                prop_assert!(!result.beats(both.records[side]));
            }
        }
    }
}
