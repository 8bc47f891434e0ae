//! The built-in challenges, embedded from `assets/challenges`. A file's name begins with the number
//! of its chapter, and the names give the order.

#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use super::{BuiltIn, Challenge, Document, Setup, Start};
use crate::{formats, life::Rect};

/// Each file's name and text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/challenges.rs"));

pub const CHAPTERS: [&str; 6] =
    ["The lesson", "First steps", "Growing things", "Sabotage", "Traffic", "Wanderers"];

/// One of the built-in challenges.
pub struct Level {
    /// Its place in [`CHAPTERS`].
    pub chapter: usize,
    /// Progress is saved under the title, so it must not change.
    pub title: String,
    pub challenge: Challenge,
    /// The pattern file.
    text: &'static str,
}

pub fn levels() -> &'static [Level] {
    static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
        let parse = |&(file, text)| Level::parse(file, text).unwrap_or_else(|| panic!("{file}"));
        FILES.iter().map(parse).collect()
    });
    &LEVELS
}

/// The place in [`levels`] of the built-in challenge that is on this board, if one is.
pub fn index_of(document: &Document) -> Option<usize> {
    let Some(BuiltIn::Challenge(title)) = &document.built_in else { return None };
    levels().iter().position(|level| level.title == *title)
}

/// Marks `document` as the built-in challenge `title`, but only if it really sets the same task.
pub(super) fn recognise(document: &mut Document, title: &str) {
    let Some(level) = levels().iter().find(|level| level.title == title) else { return };
    if level.sets_the_task_of(document) {
        level.claim(document);
    }
}

impl Level {
    fn parse(file: &str, text: &'static str) -> Option<Self> {
        let pattern = formats::read(text.as_bytes()).ok()?.pattern;
        let (chapter, _) = file.split_once('-')?;
        let challenge = Challenge::read(&pattern.comments).ok()??;
        Some(Self { chapter: chapter.parse().ok()?, title: pattern.name?, challenge, text })
    }

    /// The board with only the given cells on it.
    fn start(&self) -> Start {
        let pattern = formats::read(self.text.as_bytes()).expect("it was read before").pattern;
        Setup::default().build(Some(pattern)).expect("the tests open every level")
    }

    pub fn document(&self) -> Document {
        let mut document = Document::opened(self.start(), &mut Vec::new());
        self.claim(&mut document);
        document
    }

    /// Marks `document` as this level. The hints get the solution from the game, and the notes lose
    /// it, so that no file, link or clipboard can give it away.
    fn claim(&self, document: &mut Document) {
        document.built_in = Some(BuiltIn::Challenge(self.title.clone()));
        document.notes = Arc::new(document.notes.without_solution());
        document.challenge = Some(Arc::new(self.challenge.clone()));
    }

    fn sets_the_task_of(&self, document: &Document) -> bool {
        let Some(theirs) = &document.challenge else { return false };
        let ours = &self.challenge;
        let has_same_terms =
            theirs.area == ours.area && theirs.budget == ours.budget && theirs.goals == ours.goals;

        let given = self.start().snapshot;
        let start = &document.start;
        let has_same_board = start.rule() == given.rule() && start.topology() == given.topology();

        let (Ok(given_cells), Ok(cells)) = (given.cells(Rect::PLANE), start.cells(Rect::PLANE))
        else {
            return false;
        };
        let drawn = cells.clipped(ours.area);
        has_same_terms && has_same_board && cells.outside(&drawn) == given_cells
    }
}
