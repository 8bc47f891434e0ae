//! What jobs give back.

use std::sync::Arc;

use lifelab_core::{
    formats::Candidate,
    life::{Error, Turnover},
    model::{Edit, Edited, Snapshot},
};

use super::{Floating, Opened, history::Gesture, placing::Placed, saving::Saved};

/// The result of a job. The job had only a copy of the board, so `app::requests` applies this to the
/// real one.
pub enum JobOutcome {
    /// An edit to the cells that are there, and the gesture that it is part of.
    Edited(Edited, Option<Gesture>),
    /// Other cells take the place of those on show.
    Replaced {
        edited: Edited,
        /// Whether the view should fit the new cells.
        fit: bool,
    },
    Arrived(Arrival),
    Editor(EditorResult),
    Opened(Opened),
    /// The patterns of a post or an archive that has several, for the user to choose from.
    Choice(Vec<Candidate>),
    Saved(Saved),
    /// Sentences about the file that was written. Any after the first are warnings.
    Exported(Vec<String>),
}

/// Where a step, a jump or a replay got to.
pub struct Arrival {
    pub snapshot: Arc<Snapshot>,
    /// The births and deaths of the last generation, where they are known.
    pub turnover: Option<Turnover>,
    /// A generation on the way, for the timeline to keep.
    pub checkpoint: Option<Arc<Snapshot>>,
    pub gesture: Option<Gesture>,
    /// The limit that stopped the job short.
    pub error: Option<Error>,
}

/// What the editor's jobs give back.
pub enum EditorResult {
    /// Cells to hold in hand, and warnings about them.
    Floated(Floating, Vec<String>),
    /// Cells that were put down, the edit that puts them there, and a warning to follow the edit.
    Placed(Placed, Option<Edit>, Option<String>),
    /// The edit that takes the selected cells away, if there are any.
    Erased(Option<Edit>),
    /// Text for the clipboard, and for a cut the edit that goes with it.
    Copied(String, Option<Edit>),
}
