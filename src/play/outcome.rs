//! What jobs give back.

use std::{path::PathBuf, sync::Arc};

use lifelab_core::{
    life::{Error, Pattern, Rect, Turnover},
    model::{Document, Edit, Edited, Snapshot},
};

use super::{Floating, history::Gesture, placing::Placed};

/// A job never sees the state that this is applied to.
pub enum Outcome {
    /// An edit to the cells that are there.
    Edited(Edited, Option<Gesture>),
    /// Other cells in their place. Unless it is an empty board, the view should fit them.
    Replaced {
        edited: Edited,
        fit: bool,
    },
    Arrived(Arrival),
    Editor(EditorResult),
    Opened(Opened),
    /// The patterns of a text that has several, for the user to choose from.
    Choice(Vec<Pattern>),
    Saved(Saved),
    /// Sentences about the file.
    Exported(Vec<String>),
}

/// Where a step, a jump or a replay got to.
pub struct Arrival {
    pub snapshot: Arc<Snapshot>,
    pub turnover: Option<Turnover>,
    pub checkpoint: Option<Arc<Snapshot>>,
    pub gesture: Option<Gesture>,
    /// The limit that stopped it short.
    pub error: Option<Error>,
}

/// What the editor's jobs give back.
pub enum EditorResult {
    Floated(Floating, Vec<String>),
    /// With the edit that puts the cells there, and a warning to follow it.
    Placed(Placed, Option<Edit>, Option<String>),
    Erased(Option<Edit>),
    /// Text for the clipboard, and for a cut the edit that goes with it.
    Copied(String, Option<Edit>),
}

pub struct Opened {
    pub document: Document,
    pub warnings: Vec<String>,
    /// The file that it came from, even if Save will not write there.
    pub path: Option<PathBuf>,
    /// The cells to show, where that is not all of them.
    pub view: Option<Rect>,
}

pub struct Saved {
    pub(super) document: Document,
    /// Whether the file holds the whole of the document's start.
    pub(super) holds_start: bool,
    pub(super) warnings: Vec<String>,
    pub path: PathBuf,
    /// Where the file's earlier generation went.
    pub kept: Option<PathBuf>,
}
