//! What is on the board in any mode, how it was set up, and pure edits of it.

pub mod campaign;
pub mod challenge;
mod document;
mod edit;
pub mod exercises;
pub mod link;
mod mode;
mod notes;
pub mod puzzle;
mod setup;
mod snapshot;
mod speed;
mod transfer;
mod viewer_script;

pub use self::{
    challenge::Challenge,
    document::Document,
    edit::{Edit, Edited},
    mode::Mode,
    notes::{Exercise, Label, Notes, SavedView},
    setup::{Launch, Setup, SetupError, Start},
    snapshot::Snapshot,
    speed::Speed,
};
