//! What jobs give back.

use lifelab_core::{
    errands::{Arrival, Opened},
    formats::Candidate,
    model::{Edit, Edited},
};

use super::{Floating, backing_up::Restored, history::Gesture, placing::Placed, saving::Saved};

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
    /// A step, a jump or a replay has ended, as part of this gesture.
    Arrived(Arrival, Option<Gesture>),
    Editor(EditorResult),
    Opened(Opened),
    /// The patterns of a post or an archive that has several, for the user to choose from.
    Choice(Vec<Candidate>),
    Saved(Saved),
    Restored(Box<Restored>),
    /// Sentences about the file that was written. Any after the first are warnings.
    Exported(Vec<String>),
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
