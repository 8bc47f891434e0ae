//! Everything that a button, a key, the mouse or a test can ask of the simulation.

use std::path::PathBuf;

use super::{Document, Edit, Job, Mode, Notice, Speed, Start, export, puzzle::Records};
use crate::life::{Coverage, Pattern, Point, Rect, Symmetry};

#[derive(Clone, Debug)]
pub enum Command {
    SetMode(Mode),

    Start,
    /// Also stops background work.
    Pause,
    ToggleRun,
    PauseOrStep,
    Step,
    StepBack,
    /// Any later generation, or an earlier one since the last edit.
    GoTo(u64),
    SetSpeed(Speed),
    PauseWhenSettled(bool),

    Edit(Edit),
    Undo,
    Redo,

    /// Starts drawing, or erasing if the cell is occupied. The run holds until the stroke ends.
    BeginStroke(Point),
    /// Continues the line; a new wanderer turns to face the cell instead.
    ExtendStroke(Point),
    EndStroke,

    Select(Option<Rect>),
    SelectAll,
    Copy,
    Cut,
    /// Copies what the homework asks a program to print for the board as set up.
    CopyPrintout,
    EraseSelection,
    /// With a coverage and a seed.
    FillSelection(Coverage, u64),
    /// Turns or flips the floating cells, or else the selection.
    Transform(Symmetry),
    /// Floats the selection, in order to move it.
    Lift,
    /// Floats a pattern above the board until it is placed.
    Float(Source),
    /// Puts the floating cells down with their top-left corner here.
    Place(Point),
    /// Stops background work; failing that drops the floating cells, or else the selection.
    Cancel,

    /// Replaces the board, switching to the mode that the pattern belongs to.
    Open(Source),
    Save(PathBuf),
    Export(PathBuf, export::Request),
    /// Brings back a mode's board from an earlier launch.
    Restore(Mode, Document),
    /// Like `SetMode`, but leaves the view where it was restored to.
    RestoreMode(Mode),
    RestoreRecords(Records),
    Notify(Option<Notice>),
}

/// Where a pattern comes from.
#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    Text(String),
    Pattern(Box<Pattern>),
    /// A board that is already laid out, with the file that it was read from.
    Start(Box<Start>, Option<PathBuf>),
}

impl Command {
    pub(super) fn is_step(&self) -> bool {
        matches!(self, Self::Step | Self::StepBack | Self::PauseOrStep)
    }

    /// Whether this calls off `job` instead of waiting for it. A jump may take for ever, so it
    /// gives way to anything that concerns the board.
    pub(super) fn interrupts(&self, job: &Job) -> bool {
        match self {
            Self::Pause | Self::Cancel => !job.must_finish,
            Self::SetSpeed(_) | Self::PauseWhenSettled(_) | Self::Notify(_) | Self::EndStroke => {
                false
            }
            _ => job.span.is_some(),
        }
    }
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<Notice> for Command {
    fn from(notice: Notice) -> Self {
        Self::Notify(Some(notice))
    }
}
