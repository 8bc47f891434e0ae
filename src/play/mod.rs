//! Playing a board: editing it, running it, and going back. Each part owns its state, and a
//! [`Request`] asks one of them to change it.
//!
//! | Part        | Owns                                              |
//! |-------------|---------------------------------------------------|
//! | [`Grid`]    | a [`Session`] for each mode: document and history |
//! | [`Editor`]  | the selection, the stroke and the floating cells  |
//! | [`Playback`]| the speed and the run                             |
//! | [`Files`]   | the order of saves, and the kept boards           |
//! | [`Jobs`]    | the slow work under way                           |
//! | [`Queue`]   | the requests that wait their turn                 |
//!
//! The parts are Bevy resources, and have no systems: `app::requests` hands each request to its
//! part. None of them blocks for long, since slow work becomes a job on a snapshot.

mod background_run;
mod backing_up;
mod brush;
mod drawing_tools;
mod editor;
mod envelope;
mod files;
mod finding;
mod forecast;
mod graph;
mod grid;
mod history;
mod identification;
mod ids;
mod jobs;
mod latest;
mod notice;
mod outcome;
mod performing;
mod playback;
mod queue;
mod replay;
mod request;
mod saving;
mod session;
mod soup_search;
mod spotting;
mod stops;
mod stroke;
mod task;
mod timeline;

pub use backing_up::{Belongings, Restored};
pub use brush::{Brush, Mirror};
pub use drawing_tools::DrawingTool;
#[cfg(test)]
pub use drawing_tools::Paints;
pub use editor::{Editor, EditorRequest};
pub use envelope::Envelope;
pub use files::{FileRequest, Files, Moment};
pub use finding::{Finder, Revisited, revisit};
pub use forecast::Forecast;
pub use graph::Sample;
pub use grid::Grid;
pub use history::Gesture;
pub use identification::Identification;
pub use ids::{Revision, RunId};
pub use jobs::{JobKind, Jobs, RunningJob};
pub use latest::{Latest, Rest};
pub use lifelab_core::{
    errands::{Opened, Source, stepping},
    model::{
        BoardId,
        kept::{Kept, Worth, read_stored, write_file},
        selection::{Adjustment, Floating, PasteMode, Selection},
    },
};
pub use notice::{Notice, Notices, Severity};
pub use outcome::JobOutcome;
pub use performing::{Mailbox, perform, perform_showing};
pub use playback::{Playback, PlaybackRequest};
pub use queue::Queue;
pub use request::Request;
pub use session::Session;
pub use soup_search::{Findings, Quarry, SoupSearch};
pub use spotting::Spotter;
pub use stops::{Asker, Stop};
pub use stroke::EMPTY;
pub use task::{Task, has_tasks};
