//! The document on the board in any mode: how it is set up, edited, written down and read back.

pub mod achievements;
pub mod assignment;
pub mod attempts;
pub mod backup;
pub mod campaign;
pub mod challenge;
pub mod circuits;
mod dated;
mod document;
pub mod draft;
mod edit;
pub mod exercises;
pub mod hidden_word;
pub mod kept;
pub mod link;
mod mode;
mod notes;
mod opened_file;
mod packing;
pub mod puzzle;
mod route;
pub mod scenes;
pub mod selection;
mod sent;
mod setup;
mod snapshot;
mod speed;
pub mod tour;
mod transfer;
mod viewer_script;
pub mod written;

pub use self::{
    challenge::Challenge,
    document::{BoardId, BuiltIn, Document, Moment, Provenance, PutAside, TaskPlace},
    edit::{Edit, Edited},
    mode::Mode,
    notes::{Exercise, Label, Notes, SavedView},
    opened_file::{Digest, OpenedFile},
    route::Route,
    setup::{Launch, Setup, SetupError, Start},
    snapshot::Snapshot,
    speed::Speed,
};
