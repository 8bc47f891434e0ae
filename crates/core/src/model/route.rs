//! The ways by which a document leaves memory, and what each of them leaves out.
//!
//! Every route writes the same [written form](super::written). If a route must not carry
//! something, this is the one place that says so.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Document, Provenance};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Route {
    /// To the data folder, for the next launch.
    Autosave,
    /// To the list of recent boards, or to the field guide.
    Kept,
    /// To another person.
    Link { with_solution: bool },
}

impl Document {
    /// The document that arrives at the other end of `route`.
    pub fn sent_by(&self, route: Route) -> Self {
        let mut document = self.clone();
        match route {
            Route::Autosave => {}
            // The board that was put aside is either still on show, or is kept by itself.
            Route::Kept => document.put_aside = None,
            Route::Link { with_solution } => {
                document.leave_out_what_is_private();
                if !with_solution {
                    document.leave_out_the_solution();
                }
                // The other person should see an attempt run, and not just how it ends.
                if document.is_attempt() {
                    document = document.rewound();
                }
            }
        }
        document
    }

    /// Leaves out whatever is about the sender and their computer.
    fn leave_out_what_is_private(&mut self) {
        self.put_aside = None;
        self.file = None;
        self.unsaved = false;
        // The other person's own work on that task must not be replaced by the sender's.
        if self.assigned().is_some() {
            self.built_in = None;
        }
        if self.provenance == Provenance::Own && self.start.population() > 0 {
            self.provenance = Provenance::Borrowed;
        }
    }

    fn leave_out_the_solution(&mut self) {
        let notes = self.notes.without_solution();
        // The notes of a built-in challenge have none: its solution comes with the game.
        if notes != *self.notes {
            self.challenge = notes.challenge();
            self.notes = Arc::new(notes);
        }
    }
}
