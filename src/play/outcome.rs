//! What jobs give back.

use lifelab_core::{
    errands::{Arrival, Handled, Opened, Pasted},
    formats::Candidate,
    model::Edited,
};

use super::{backing_up::Restored, history::Gesture, saving::Saved};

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
    Handled(Handled),
    Pasted(Pasted),
    Opened(Opened),
    /// The patterns of a post or an archive that has several, for the user to choose from.
    Choice(Vec<Candidate>),
    Saved(Saved),
    Restored(Box<Restored>),
    /// A sentence about the file that was written, and warnings about it.
    Exported(String, Vec<String>),
}
