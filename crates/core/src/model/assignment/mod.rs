//! Assignments: what a teacher sets, what a pupil keeps of it, and what the pupil hands in.
//!
//! | File          | Holds                                                            |
//! |---------------|------------------------------------------------------------------|
//! | `task`        | one challenge or question, with its own copy of the board        |
//! | `question`    | a question that a teacher is still writing                       |
//! | `hand_in`     | a pupil's name, drawings and answers                             |
//! | [`paper`]     | the files and links in which assignments and hand-ins travel     |
//! | [`classwork`] | the assignments that a person has opened, and their work on each |
//! | [`weeks`]     | the assignments that come with Lifelab                           |

pub mod classwork;
mod hand_in;
pub mod paper;
mod question;
mod task;
#[cfg(test)]
mod tests;
pub mod weeks;

use serde::{Deserialize, Serialize};

pub use self::{
    classwork::Classwork,
    hand_in::{HandIn, MAX_ANSWER_CHARACTERS, MAX_NAME_CHARACTERS, Work},
    paper::Paper,
    question::Question,
    task::{Ask, Task},
};
pub use super::challenge::Drawing;
use super::{BuiltIn, Digest, Document, TaskPlace};
use crate::formats::printable;

pub const MAX_TASKS: usize = 50;
pub const MAX_TITLE_CHARACTERS: usize = 100;

/// An ordered set of tasks. This is a released format: no field may be renamed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    pub title: String,
    pub tasks: Vec<Task>,
}

impl Assignment {
    /// Stands for exactly this title and these tasks. So a hand-in that names it cannot have been
    /// made for an easier copy, and one assignment can never take the place of another.
    pub fn id(&self) -> Digest {
        Digest::of(&serde_json::to_vec(self).expect("an assignment is only text and numbers"))
    }

    /// The title, fit to be shown.
    pub fn heading(&self) -> String {
        format!("{:.MAX_TITLE_CHARACTERS$}", printable(self.title.trim()))
    }

    /// Says what is wrong, unless the assignment has a title and every task can be opened.
    pub fn check(&self) -> Result<(), String> {
        if self.heading().is_empty() {
            return Err("it has no title".into());
        }
        if !(1..=MAX_TASKS).contains(&self.tasks.len()) {
            return Err(format!("it needs from 1 to {MAX_TASKS} tasks"));
        }
        for (index, task) in self.tasks.iter().enumerate() {
            task.document().map_err(|why| format!("task {}: {why}", index + 1))?;
        }
        Ok(())
    }

    /// The board on which a pupil does a task, with what they have drawn so far.
    pub fn open(&self, task: usize, drawing: Option<&Drawing>) -> Result<Document, String> {
        let chosen = self.tasks.get(task).ok_or("the assignment has no such task")?;
        let mut document = match drawing {
            Some(drawing) => chosen.document_with(drawing)?,
            None => chosen.document()?,
        };
        document.built_in = Some(BuiltIn::Assigned(TaskPlace { assignment: self.id(), task }));
        Ok(document)
    }
}
