//! Everything that a button, a key, the pointer or a test can ask of the board.

use bevy::prelude::Message;
use lifelab_core::model::{Edit, Mode};

use super::{EditorRequest, FileRequest, Notice, PlaybackRequest};

/// Requests are applied in the order that they were sent.
#[derive(Message, Clone, Debug)]
pub enum Request {
    SetMode(Mode),
    Playback(PlaybackRequest),
    Editor(EditorRequest),
    File(FileRequest),
    Edit(Edit),
    /// Brings back the board that the challenge on show took the place of.
    LeaveChallenge,
    Undo,
    Redo,
    /// Stops one thing: the work being waited for, or else the floating cells, or else the selection.
    Cancel,
    /// Shows a notice once the requests before it have shown theirs.
    Notify(Notice),
}

impl From<PlaybackRequest> for Request {
    fn from(request: PlaybackRequest) -> Self {
        Self::Playback(request)
    }
}

impl From<EditorRequest> for Request {
    fn from(request: EditorRequest) -> Self {
        Self::Editor(request)
    }
}

impl From<FileRequest> for Request {
    fn from(request: FileRequest) -> Self {
        Self::File(request)
    }
}

impl From<Edit> for Request {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<Notice> for Request {
    fn from(notice: Notice) -> Self {
        Self::Notify(notice)
    }
}
