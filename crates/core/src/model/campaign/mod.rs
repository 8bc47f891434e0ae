//! The built-in challenges, embedded from `assets/challenges`. A file's name begins with the number
//! of its chapter, and the names give the order.
//!
//! A name that begins with `retired` is a challenge that no chapter has any more. Its stars still
//! count, its links still open, and whoever has won it can still play it.

pub mod daily;
mod level_file;
#[cfg(test)]
mod tests;
pub mod tracks;

use std::sync::{Arc, LazyLock};

use super::{BuiltIn, Challenge, Document, Setup, Start};
use crate::{
    formats,
    life::{Cells, Rect},
};

/// Each file's name and text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/challenges.rs"));

pub struct Chapter {
    pub title: &'static str,
    /// The one idea that the chapter teaches.
    pub idea: &'static str,
}

pub const CHAPTERS: [Chapter; 8] = [
    Chapter { title: "The lesson", idea: "Four rules, in two minutes" },
    Chapter { title: "First steps", idea: "Small shapes, and what they grow into" },
    Chapter { title: "Keeping still", idea: "Count the neighbours, and nothing will move" },
    Chapter { title: "Backwards", idea: "Draw what becomes the picture" },
    Chapter { title: "Sabotage", idea: "One spark in the right place" },
    Chapter { title: "Traffic", idea: "Gliders keep to their diagonals" },
    Chapter { title: "Machines", idea: "Lead gliders with eaters, mirrors and guns" },
    Chapter { title: "Wanderers", idea: "One square a step, so count the steps" },
];

/// One of the built-in challenges.
#[derive(Clone)]
pub struct Level {
    /// Its place in [`CHAPTERS`]. A daily puzzle has none, and nor has a retired challenge.
    pub chapter: Option<usize>,
    /// Progress is saved under the title, so it must not change.
    pub title: String,
    pub challenge: Challenge,
    /// The cells that are on the board before the player draws.
    pub given: Cells,
    /// The pattern file.
    text: String,
}

/// The challenges of all the chapters, in order.
pub fn levels() -> &'static [Level] {
    &EMBEDDED[..count_in_chapters()]
}

pub fn retired() -> &'static [Level] {
    &EMBEDDED[count_in_chapters()..]
}

static EMBEDDED: LazyLock<Vec<Level>> = LazyLock::new(|| {
    let parse = |&(file, text): &(&str, &str)| {
        let chapter = file.split_once('-').and_then(|(number, _)| number.parse().ok());
        Level::parse(chapter, text.into()).unwrap_or_else(|why| panic!("{file}: {why}"))
    };
    FILES.iter().map(parse).collect()
});

/// Digits sort before letters, so the retired challenges come last.
fn count_in_chapters() -> usize {
    EMBEDDED.partition_point(|level| level.chapter.is_some())
}

/// The built-in challenge with this title, whether or not it is in a chapter.
pub fn find(title: &str) -> Option<Level> {
    if let Some(date) = daily::date_of(title) {
        return Some(daily::level(date));
    }
    if let Some(apgcode) = tracks::quarry(title) {
        return tracks::level(apgcode);
    }
    EMBEDDED.iter().find(|level| level.title == title).cloned()
}

/// The place in [`levels`] of the built-in challenge that is on this board, if one is.
pub fn index_of(document: &Document) -> Option<usize> {
    let Some(BuiltIn::Challenge(title)) = &document.built_in else { return None };
    levels().iter().position(|level| level.title == *title)
}

/// Marks `document` as the built-in challenge `title`, but only if it really sets the same task.
pub(super) fn recognise(document: &mut Document, title: &str) {
    let Some(level) = find(title) else { return };
    if level.sets_the_task_of(document) {
        level.claim(document);
    }
}

impl Level {
    fn parse(chapter: Option<usize>, text: String) -> Result<Self, String> {
        let start = start_of(&text);
        let challenge = Challenge::read(&start.notes.comments)?.ok_or("it sets no task")?;
        let title = start.notes.name.ok_or("it has no title")?;
        let given = start.snapshot.cells(Rect::PLANE).map_err(|why| why.to_string())?;
        Ok(Self { chapter, title, challenge, given, text })
    }

    /// The board with only the given cells on it.
    fn start(&self) -> Start {
        start_of(&self.text)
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

        let Ok(cells) = start.cells(Rect::PLANE) else { return false };
        let has_same_given_cells = cells.outside(&ours.drawn(start)) == self.given;
        has_same_terms && has_same_board && has_same_given_cells
    }
}

fn start_of(text: &str) -> Start {
    let pattern = formats::read(text.as_bytes()).expect("the tests read every level").pattern;
    Setup::default().build(Some(pattern)).expect("the tests open every level")
}
