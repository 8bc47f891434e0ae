//! The editor: the stroke being drawn, the selection, and cells that float until they are placed.

use std::path::PathBuf;

use bevy::prelude::Resource;
use lifelab_core::{
    errands::{HandleCells, Handled, Operation, Paste},
    life::{Coverage, Point, Rect},
    model::{Document, Edit, Snapshot},
};

use super::{
    Adjustment, Brush, Floating, JobKind, JobOutcome, Jobs, Notices, PasteMode, Selection, Session,
    Source, perform,
    stroke::{EMPTY, Stroke},
};

#[derive(Resource, Default)]
pub struct Editor {
    brush: Brush,
    paste_mode: PasteMode,
    stroke: Option<Stroke>,
    selection: Option<Selection>,
    floating: Option<Floating>,
}

#[derive(Clone, Debug)]
pub enum EditorRequest {
    SetBrush(Brush),
    /// Starts drawing this state with the brush, or erasing if the cell has that state already.
    /// The run holds until the stroke ends.
    BeginStroke(Point, u8),
    /// Starts painting exactly this state, freehand and without mirrors, whatever the brush is.
    BeginPlainStroke(Point, u8),
    /// The pointer has moved to this cell.
    ExtendStroke(Point),
    /// Gives the stroke's first cell this state. A stroke that erases goes on to the cell instead.
    RestateStroke(Point, u8),
    EndStroke,
    /// Takes the stroke back, as when its finger turns out to be the first of two.
    AbandonStroke,

    Select(Option<Rect>),
    SelectAll,
    Copy,
    Cut,
    Erase,
    /// Fills the selection at random, with this coverage and this seed.
    Fill(Coverage, u64),
    /// Saves the selection in this folder, under this name.
    Keep(PathBuf, String),
    /// Changes the floating cells, or else the selection.
    Adjust(Adjustment),
    /// Turns a floating spaceship to fly this way.
    Aim(Point),
    SetPasteMode(PasteMode),
    /// Floats the selection, in order to move it.
    Lift,
    /// Floats a pattern above the board until it is placed.
    Float(Source),
    /// Puts the floating cells down with their top-left corner here.
    Place(Point),
    /// Puts the floating cells down so that the cell that the pointer holds lands here.
    PlaceGrip(Point),
    /// Drops the selection and the floating cells, and goes back to the usual brush and paste mode.
    StartAfresh,
}

// What the panel reads.
impl Editor {
    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    /// The selected region.
    pub fn selection(&self) -> Option<Rect> {
        self.selected().map(|selection| selection.region)
    }

    /// The selected region, with what is known of its cells.
    pub fn selected(&self) -> Option<&Selection> {
        self.selection.as_ref()
    }

    pub fn floating(&self) -> Option<&Floating> {
        self.floating.as_ref()
    }

    pub fn brush(&self) -> Brush {
        self.brush
    }

    pub fn paste_mode(&self) -> PasteMode {
        self.paste_mode
    }

    /// Whether there is anything for an [`Adjustment`] to change.
    pub fn holds_cells(&self) -> bool {
        self.selection.is_some() || self.floating.is_some()
    }

    /// The cells that are being dragged out, and are not on the board yet.
    pub fn pending_figure(&self) -> &[Point] {
        self.stroke.as_ref().map_or(&[], Stroke::pending)
    }

    /// Whether the run has to pause for `request`.
    pub fn pauses_the_run(&self, request: &EditorRequest, document: &Document) -> bool {
        use EditorRequest::*;
        match request {
            // The selected cells would change while they are being moved.
            Lift => true,
            Adjust(_) => self.floating.is_none(),
            // In a challenge, any new cell goes into the start and begins a new attempt.
            BeginStroke(..) | BeginPlainStroke(..) | Place(_) | PlaceGrip(_) => {
                document.challenge.is_some()
            }
            _ => false,
        }
    }
}

// Requests. Whatever may be slow on a large board becomes a job, whose result comes to `finish`.
impl Editor {
    /// Carries out `request`. If it comes to an edit that is known without a job, gives that edit.
    pub fn apply(
        &mut self,
        request: EditorRequest,
        session: &mut Session,
        jobs: &mut Jobs,
        notices: &mut Notices,
    ) -> Option<Edit> {
        use EditorRequest::*;
        let document = session.document();
        let board: &Snapshot = document.editable();
        match request {
            SetBrush(brush) => self.brush = brush,
            SetPasteMode(mode) => self.paste_mode = mode,
            StartAfresh => *self = Self::default(),

            BeginStroke(cell, state) => {
                let erases = self.brush.tool.always_erases || board.state(cell) == state;
                let state = if erases { EMPTY } else { state };
                self.stroke = Some(Stroke::begin(cell, state, self.brush, board));
                notices.clear();
            }
            BeginPlainStroke(cell, state) => {
                self.stroke = Some(Stroke::begin(cell, state, Brush::default(), board));
                notices.clear();
            }
            ExtendStroke(cell) => self.stroke.as_mut()?.extend(cell, board),
            RestateStroke(cell, state) => self.stroke.as_mut()?.restate(cell, state, board),
            EndStroke => self.end_stroke(session, notices),
            AbandonStroke => self.stroke.take()?.abandon(session),

            Select(region) => self.select(region, board),
            SelectAll => {
                // This forgets a paste that the old selection may have stood for.
                self.selection = None;
                self.select(board.bounds(), board);
            }
            Fill(coverage, seed) => {
                let region = self.selection_or_hint(notices)?.region;
                return Some(Edit::Fill { region, coverage, seed });
            }
            Erase => start_job(Operation::Erase(self.selection_or_hint(notices)?), document, jobs),
            Copy => start_job(Operation::Copy(self.selection_or_hint(notices)?), document, jobs),
            Cut => start_job(Operation::Cut(self.selection_or_hint(notices)?), document, jobs),
            Lift => start_job(Operation::Lift(self.selection_or_hint(notices)?), document, jobs),
            Keep(folder, name) => {
                let selection = self.selection_or_hint(notices)?;
                start_job(Operation::Keep(selection, folder, name), document, jobs);
            }

            Float(source) => {
                let paste = Paste { source, document: document.clone() };
                jobs.start("Reading", JobKind::Change, async move |progress| {
                    Ok(JobOutcome::Pasted(perform(paste, progress).await??))
                });
            }
            Adjust(adjustment) => {
                let operation = match self.floating.clone() {
                    Some(floating) => Operation::AdjustFloating(floating, adjustment),
                    None => {
                        let selection = self.selection_or_hint(notices)?;
                        Operation::AdjustSelection(selection, adjustment, self.paste_mode)
                    }
                };
                start_job(operation, document, jobs);
            }
            Aim(way) => self.floating.as_mut()?.aim(way, board),
            Place(corner) => self.place(corner, document, jobs),
            PlaceGrip(cell) => {
                let grip = self.floating.as_ref()?.grip;
                self.place(cell - grip, document, jobs);
            }
        }
        None
    }

    /// Takes in a job's result, and gives the edit that follows from it.
    pub fn finish(
        &mut self,
        result: Handled,
        board: &Snapshot,
        notices: &mut Notices,
    ) -> Option<Edit> {
        match result {
            Handled::Floated(floating, warnings) => {
                self.floating = Some(floating);
                notices.warn(&warnings);
                None
            }
            Handled::Placed(placed, edit, _) => {
                let region = placed.region().intersection(board.topology().extent());
                self.selection = region.map(|region| Selection { region, placed: Some(placed) });
                edit
            }
            Handled::Erased(edit) | Handled::Copied(_, edit) => edit,
            Handled::Kept(name, warnings) => {
                notices
                    .report(&[format!("Kept {name} in the library, under My patterns")], &warnings);
                None
            }
        }
    }

    /// Paints what the stroke has gathered in this frame.
    pub fn paint_stroke(&mut self, session: &mut Session, notices: &mut Notices) {
        let Some(stroke) = &mut self.stroke else { return };
        if let Err(error) = stroke.paint(session, notices) {
            notices.error(error);
        }
    }

    pub fn end_stroke(&mut self, session: &mut Session, notices: &mut Notices) {
        let Some(stroke) = self.stroke.take() else { return };
        if let Err(error) = stroke.end(session, notices) {
            notices.error(error);
        }
    }

    /// Drops the floating cells. If there are none, drops the selection.
    pub fn cancel(&mut self) {
        if self.floating.is_some() {
            self.floating = None;
        } else {
            self.selection = None;
        }
    }

    /// Drops the floating cells and the selection, because the board that they belong to has gone.
    pub fn let_go(&mut self) {
        self.floating = None;
        self.selection = None;
    }

    /// Selects the part of `region` that is on the board.
    pub fn select(&mut self, region: Option<Rect>, board: &Snapshot) {
        let region = region.and_then(|region| region.intersection(board.topology().extent()));
        // A selection that stays where it is keeps what it knows of its cells.
        if region != self.selection() {
            self.selection = region.map(|region| Selection { region, placed: None });
        }
    }

    /// The selection. If there is none, tells the user how to make one.
    fn selection_or_hint(&self, notices: &mut Notices) -> Option<Selection> {
        if self.selection.is_none() {
            notices.info("Select some cells first: hold Shift and drag");
        }
        self.selection.clone()
    }

    fn place(&mut self, corner: Point, document: &Document, jobs: &mut Jobs) {
        let Some(floating) = self.floating.clone() else { return };
        if !floating.repeats {
            self.floating = None;
        }
        start_job(Operation::Place(floating, corner, self.paste_mode), document, jobs);
    }
}

fn start_job(operation: Operation, document: &Document, jobs: &mut Jobs) {
    // Keeping leaves the board alone, so later requests need not wait for it.
    let (label, kind) = match operation {
        Operation::Keep(..) => ("Keeping", JobKind::Save),
        _ => ("Editing", JobKind::Change),
    };
    let errand = HandleCells::new(operation, document);
    jobs.start(label, kind, async move |progress| {
        Ok(JobOutcome::Handled(perform(errand, progress).await??))
    });
}
