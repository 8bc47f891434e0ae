//! The built-in challenges, embedded from `assets/challenges`, and what the player has achieved.
//! A file's name begins with the number of its chapter, and the names give the order.

#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{Challenge, Document, Setup, Start};
use crate::formats;

/// Each file's name and text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/challenges.rs"));

pub const CHAPTERS: [&str; 6] =
    ["The lesson", "First steps", "Growing things", "Sabotage", "Traffic", "Wanderers"];

pub struct Level {
    pub chapter: usize,
    /// Progress is saved under this, so it must not change.
    pub title: String,
    pub challenge: Challenge,
    text: &'static str,
}

pub fn levels() -> &'static [Level] {
    static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
        let parse = |&(file, text)| Level::parse(file, text).unwrap_or_else(|| panic!("{file}"));
        FILES.iter().map(parse).collect()
    });
    &LEVELS
}

/// The place in [`levels`] of the challenge that is on this board.
pub fn index_of(document: &Document) -> Option<usize> {
    let (title, challenge) = (document.notes.name.as_ref()?, document.challenge.as_deref()?);
    levels().iter().position(|level| level.title == *title && level.challenge == *challenge)
}

impl Level {
    fn parse(file: &str, text: &'static str) -> Option<Self> {
        let pattern = formats::read(text.as_bytes()).ok()?.pattern;
        let (chapter, challenge) =
            (file[..1].parse().ok()?, Challenge::read(&pattern.comments).ok()??);
        Some(Self { chapter, title: pattern.name?, challenge, text })
    }

    pub fn start(&self) -> Start {
        let pattern = formats::read(self.text.as_bytes()).expect("it was read before").pattern;
        Setup::default().build(Some(pattern)).expect("the tests open every level")
    }
}

/// Saved with the settings: a new field needs a default, and none may be renamed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Achievements {
    /// Whether the offer of the lesson has been answered.
    pub is_welcomed: bool,
    /// The fewest cells with which each challenge has been won, by its title.
    pub won: BTreeMap<String, u64>,
    /// The field guide's, by apgcode.
    pub finds: BTreeMap<String, Find>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Find {
    /// The name of the board that made it, and of that board's file among the finds.
    pub source: String,
    pub file: Option<String>,
    pub generation: u64,
    /// Whether the player has looked at it in the guide.
    pub is_seen: bool,
}

impl Achievements {
    pub fn win(&mut self, title: &str, cells: u64) {
        let best = self.won.entry(title.into()).or_insert(cells);
        *best = cells.min(*best);
    }

    pub fn stars(&self, level: &Level) -> u8 {
        self.won.get(&level.title).map_or(0, |&cells| level.challenge.stars(cells))
    }

    /// Takes in another window's.
    pub fn merge(&mut self, other: Self) {
        self.is_welcomed |= other.is_welcomed;
        other.won.iter().for_each(|(title, &cells)| self.win(title, cells));
        for (code, find) in other.finds {
            self.finds.entry(code).or_insert(find);
        }
    }
}
