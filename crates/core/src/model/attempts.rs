//! The work on one challenge, short of its best win: the last drawing, and the earlier tries.

use serde::{Deserialize, Serialize};

use super::{
    challenge::Drawing,
    dated::{Dated, now_but_after},
};
use crate::life::Cells;

/// The oldest tries are forgotten beyond this many.
const MOST_TRIES: usize = 12;

/// This is a released format: a new field needs a default, and none may be renamed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempts {
    /// What was drawn last. It is empty if that has won.
    unfinished: Dated<Drawing>,
    /// The oldest comes first.
    tries: Vec<Try>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Try {
    /// When it was first made, in milliseconds since 1970.
    at: u64,
    drawing: Drawing,
    pub is_won: bool,
    /// How it ended.
    pub words: String,
}

impl Try {
    pub fn drawn(&self) -> Cells {
        self.drawing.cells().unwrap_or_default()
    }
}

impl Attempts {
    pub fn unfinished(&self) -> Cells {
        self.unfinished.get().cells().unwrap_or_default()
    }

    pub fn set_unfinished(&mut self, drawn: &Cells) {
        self.unfinished.set(Drawing::of(drawn));
    }

    pub fn tries(&self) -> &[Try] {
        &self.tries
    }

    /// Lists a try. If its drawing is listed already, that one gets the new ending.
    pub fn add_try(&mut self, drawn: &Cells, is_won: bool, words: String) {
        if drawn.is_empty() {
            return;
        }
        let drawing = Drawing::of(drawn);
        if let Some(same) = self.tries.iter_mut().find(|old| old.drawing == drawing) {
            same.is_won = is_won;
            same.words = words;
            return;
        }
        let at = now_but_after(self.tries.last().map_or(0, |last| last.at));
        self.tries.push(Try { at, drawing, is_won, words });
        self.forget_the_oldest();
    }

    pub fn has_tried(&self, drawn: &Cells) -> bool {
        let drawing = Drawing::of(drawn);
        self.tries.iter().any(|old| old.drawing == drawing)
    }

    /// Takes in the attempts of another window or tab.
    pub fn merge(&mut self, other: Self) {
        self.unfinished.merge(other.unfinished);
        for theirs in other.tries {
            if self.tries.iter().all(|ours| ours.drawing != theirs.drawing) {
                self.tries.push(theirs);
            }
        }
        self.tries.sort();
        self.forget_the_oldest();
    }

    /// Failures go before wins do.
    fn forget_the_oldest(&mut self) {
        while self.tries.len() > MOST_TRIES {
            let earlier = &self.tries[..self.tries.len() - 1];
            let oldest_failure = earlier.iter().position(|old| !old.is_won);
            self.tries.remove(oldest_failure.unwrap_or(0));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(length: usize) -> Cells {
        Cells::drawn(&"o".repeat(length))
    }

    #[test]
    fn two_windows_keep_each_others_tries_and_the_later_drawing() {
        let mut first = Attempts::default();
        first.add_try(&row(1), true, "Solved".into());
        first.set_unfinished(&row(2));
        let mut second = first.clone();
        second.set_unfinished(&row(3));
        for length in 4..20 {
            second.add_try(&row(length), false, "Not yet".into());
        }
        let older = first.clone();
        first.merge(second.clone());
        second.merge(older);

        assert_eq!(first, second);
        assert_eq!(first.unfinished(), row(3));
        assert_eq!(first.tries().len(), MOST_TRIES);
        assert!(first.has_tried(&row(1)) && first.has_tried(&row(19)) && !first.has_tried(&row(4)));
    }
}
