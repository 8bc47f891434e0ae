//! What is on the board in any mode, how it was set up, and pure edits of it.

#[cfg(feature = "gui")]
pub mod campaign;
#[cfg(feature = "gui")]
pub mod challenge;
#[cfg(feature = "gui")]
mod document;
#[cfg(feature = "gui")]
mod edit;
#[cfg(feature = "gui")]
pub mod exercises;
#[cfg(feature = "gui")]
pub mod link;
mod mode;
mod notes;
#[cfg(feature = "gui")]
pub mod puzzle;
mod setup;
mod snapshot;
mod speed;
#[cfg(feature = "gui")]
mod transfer;
#[cfg(feature = "gui")]
mod viewer_script;

#[cfg(feature = "gui")]
pub use self::{
    challenge::Challenge,
    document::Document,
    edit::{Edit, Edited},
    notes::{Exercise, Label, SavedView},
};
pub use self::{
    mode::Mode,
    notes::Notes,
    setup::{Launch, Setup, Start},
    snapshot::Snapshot,
    speed::Speed,
};
