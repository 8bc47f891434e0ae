//! A question that a teacher is still writing.

use serde::{Deserialize, Serialize};

use super::{Ask, MAX_ANSWER_CHARACTERS, Task};
use crate::{
    lab::checker,
    life::{Size, number::with_commas},
    model::Document,
};

/// The room that is allowed for the heading and the empty lines of each printed board.
const CHARACTERS_ROUND_A_BOARD: u64 = 20;

/// This is a released format: no field may be renamed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The board that it is about, as a task that has no words yet.
    about: Task,
    pub title: String,
    pub words: String,
    /// Whether the checker could mark a printout of the board.
    pub can_be_printed: bool,
    pub wants_printout: bool,
    pub every: u64,
    pub last: u64,
}

impl Question {
    /// An exercise's own words are the question to begin with. A pattern's would be the answer.
    pub fn about(board: &Document) -> Result<Self, String> {
        let mut title = String::new();
        let mut words = String::new();
        if board.notes.exercise.is_some() {
            title = board.notes.name.clone().unwrap_or_default();
            words = board.notes.prose().collect::<Vec<_>>().join("\n");
        }
        Ok(Self {
            about: Task::of_question(board, Ask::Answer, "", "")?,
            title,
            words,
            can_be_printed: printed_size(board).is_some(),
            wants_printout: false,
            every: 1,
            last: 10,
        })
    }

    pub fn to_task(&self) -> Result<Task, String> {
        if self.title.trim().is_empty() || self.words.trim().is_empty() {
            return Err("it needs a title and a question".into());
        }
        let board = self.about.document()?;
        if !self.wants_printout {
            return Task::of_question(&board, Ask::Answer, &self.title, &self.words);
        }
        let ask = Ask::Printout { every: self.every, last: self.last };
        let task = Task::of_question(&board, ask, &self.title, &self.words)?;
        if let Some(size) = printed_size(&board) {
            self.check_that_a_right_printout_fits(size)?;
        }
        Ok(task)
    }

    /// A pupil's answer has a limit, and a printout that is cut short would be marked as failing.
    fn check_that_a_right_printout_fits(&self, size: Size) -> Result<(), String> {
        // The homework prints a symbol and a space for each cell, and may print the start too.
        let board_characters = 2 * size.rect().area() as u64 + CHARACTERS_ROUND_A_BOARD;
        let boards = self.last / self.every + 1;
        let characters = boards * board_characters;
        if characters <= MAX_ANSWER_CHARACTERS as u64 {
            return Ok(());
        }
        Err(format!(
            "a right printout would have about {} characters, and an answer holds {}. Ask for \
             fewer boards, or use a smaller one",
            with_commas(characters),
            with_commas(MAX_ANSWER_CHARACTERS as u64)
        ))
    }
}

/// The size of the boards in a printout of `board`, if the checker can mark one.
fn printed_size(board: &Document) -> Option<Size> {
    checker::size_of(board.start.universe()?).ok()
}
