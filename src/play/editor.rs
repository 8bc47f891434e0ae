//! The editor: the stroke being drawn, the selection, and cells that float until they are placed.

use std::{error::Error, path::PathBuf};

use bevy::prelude::Resource;
use lifelab_core::{
    life::{Coverage, Point, Progress, Rect, Symmetry},
    model::{Edit, Snapshot},
};

use super::{
    Brush, EditorResult, Floating, Jobs, Kind, Notices, Outcome, PasteMode, Selection, Session,
    Source, pasting, placing::Placed, stroke::Stroke,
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
    /// Starts drawing this state, or erasing if the cell has it. The run holds meanwhile.
    BeginStroke(Point, u8),
    /// Continues the line.
    ExtendStroke(Point),
    /// Gives the stroke's first cell this state. A stroke that erases continues its line instead.
    RestateStroke(Point, u8),
    EndStroke,
    /// Takes the stroke back, as when its finger turns out to be the first of two.
    AbandonStroke,

    Select(Option<Rect>),
    SelectAll,
    Copy,
    Cut,
    Erase,
    /// With a coverage and a seed.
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
    /// Likewise, with the cell that the pointer holds here.
    PlaceGrip(Point),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    Transform(Symmetry),
    Nudge(Point),
    Advance,
    Rewind,
}

impl Adjustment {
    async fn of(
        self,
        floating: &Floating,
        board: &Snapshot,
        progress: &Progress,
    ) -> Result<(Floating, Option<String>), Box<dyn Error>> {
        match self {
            Self::Transform(symmetry) => Ok((floating.transformed(symmetry, board), None)),
            Self::Nudge(offset) => Ok((floating.nudged(offset), None)),
            Self::Advance | Self::Rewind => {
                floating.phased(self == Self::Advance, board, progress).await
            }
        }
    }

    async fn in_place(
        self,
        selection: Selection,
        mode: PasteMode,
        board: &Snapshot,
        progress: &Progress,
    ) -> Result<EditorResult, Box<dyn Error>> {
        let old = selection.lift(board)?;
        let (new, warning) = self.of(&old, board, progress).await?;
        let mut corner = selection.region.top_left();
        if let Self::Transform(_) = self {
            // Halving towards zero brings four turns back to where they began.
            let (old, new) = (old.frame, new.frame);
            let shift = Point::new((old.width - new.width) / 2, (old.height - new.height) / 2);
            corner = corner + old.top_left() + shift;
        }
        let (placed, edit) = Placed::at(corner, &new, mode, board)?;
        Ok(EditorResult::Placed(placed, edit, warning))
    }
}

impl Editor {
    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn selection(&self) -> Option<Rect> {
        self.selected().map(|selection| selection.region)
    }

    pub fn selected(&self) -> Option<&Selection> {
        self.selection.as_ref()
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

    /// The line or rectangle that is being dragged out.
    pub fn pending_figure(&self) -> &[Point] {
        self.stroke.as_ref().map_or(&[], Stroke::pending)
    }

    pub fn floating(&self) -> Option<&Floating> {
        self.floating.as_ref()
    }

    /// Gives the edit that the request comes to, if that is known without a job.
    pub fn apply(
        &mut self,
        request: EditorRequest,
        session: &mut Session,
        jobs: &mut Jobs,
        notices: &mut Notices,
    ) -> Option<Edit> {
        use EditorRequest::*;
        let (board, mode) = (session.document().editable().clone(), self.paste_mode);
        match request {
            SetBrush(brush) => self.brush = brush,
            SetPasteMode(mode) => self.paste_mode = mode,
            BeginStroke(cell, state) => {
                self.stroke = Some(Stroke::begin(cell, state, self.brush, session));
                notices.clear();
            }
            ExtendStroke(cell) => self.stroke.as_mut()?.extend(cell),
            RestateStroke(cell, state) => self.stroke.as_mut()?.restate(cell, state),
            EndStroke => self.end_stroke(session, notices),
            AbandonStroke => self.stroke.take()?.abandon(session),
            Select(region) => self.select(region, &board),
            SelectAll => {
                self.selection = None;
                self.select(board.bounds(), &board);
            }
            Erase => {
                let selection = self.needed(notices)?;
                start(jobs, async move |_| Ok(EditorResult::Erased(selection.erase(&board)?)));
            }
            Fill(coverage, seed) => {
                return Some(Edit::Fill { region: self.needed(notices)?.region, coverage, seed });
            }
            Copy | Cut => {
                let (selection, document) = (self.needed(notices)?, session.document().clone());
                start(jobs, async move |_| {
                    let erase =
                        if matches!(request, Cut) { selection.erase(&board)? } else { None };
                    Ok(EditorResult::Copied(pasting::copy(&selection, &document)?, erase))
                });
            }
            Keep(folder, name) => {
                let (selection, document) = (self.needed(notices)?, session.document().clone());
                jobs.start("Keeping", Kind::Save, async move |_| {
                    pasting::keep(&selection, &document, &folder, &name).map(Outcome::Exported)
                });
            }
            Adjust(adjustment) => match self.floating.clone() {
                Some(floating) => start(jobs, async move |progress| {
                    let (floating, warning) = adjustment.of(&floating, &board, progress).await?;
                    Ok(EditorResult::Floated(floating, Vec::from_iter(warning)))
                }),
                None => {
                    let selection = self.needed(notices)?;
                    start(jobs, async move |progress| {
                        adjustment.in_place(selection, mode, &board, progress).await
                    });
                }
            },
            Aim(way) => {
                let floating = self.floating.as_mut().filter(|it| it.heading.is_some())?;
                *floating = floating.aimed(way, &board);
            }
            Lift => {
                let selection = self.needed(notices)?;
                start(jobs, async move |_| {
                    Ok(EditorResult::Floated(selection.lift(&board)?, Vec::new()))
                });
            }
            Float(source) => {
                let document = session.document().clone();
                jobs.start("Reading", Kind::Change, async move |progress| {
                    pasting::float(source, &document, progress).await
                });
            }
            Place(cell) | PlaceGrip(cell) => {
                let floating = self.floating.clone()?;
                let corner = if matches!(request, Place(_)) { cell } else { cell - floating.grip };
                self.floating.take_if(|floating| !floating.repeats);
                start(jobs, async move |_| {
                    let (placed, edit) = Placed::at(corner, &floating, mode, &board)?;
                    Ok(EditorResult::Placed(placed, edit, None))
                });
            }
        }
        None
    }

    /// Takes in a job's result, and gives the edit that follows from it.
    pub fn finish(
        &mut self,
        result: EditorResult,
        board: &Snapshot,
        notices: &mut Notices,
    ) -> Option<Edit> {
        match result {
            EditorResult::Floated(floating, warnings) => {
                self.floating = Some(floating);
                notices.warn(&warnings);
                None
            }
            EditorResult::Placed(placed, edit, _) => {
                let region = placed.region().intersection(board.topology().extent());
                self.selection = region.map(|region| Selection { region, placed: Some(placed) });
                edit
            }
            EditorResult::Erased(edit) | EditorResult::Copied(_, edit) => edit,
        }
    }

    /// Paints what the stroke has gathered in this frame.
    pub fn paint_stroke(&mut self, session: &mut Session, notices: &mut Notices) {
        if let Some(Err(error)) = self.stroke.as_mut().map(|stroke| stroke.paint(session, notices))
        {
            notices.error(error);
        }
    }

    pub fn end_stroke(&mut self, session: &mut Session, notices: &mut Notices) {
        if let Some(Err(error)) = self.stroke.take().map(|stroke| stroke.end(session, notices)) {
            notices.error(error);
        }
    }

    /// Drops the floating cells, or failing that the selection.
    pub fn cancel(&mut self) {
        if self.floating.take().is_none() {
            self.selection = None;
        }
    }

    /// Drops both, since the cells that they belonged with have gone.
    pub fn let_go(&mut self) {
        (self.floating, self.selection) = (None, None);
    }

    /// Selects the part of `region` that is on the board. If that is selected already, so it stays.
    pub fn select(&mut self, region: Option<Rect>, board: &Snapshot) {
        let region = region.and_then(|region| region.intersection(board.topology().extent()));
        if region != self.selection() {
            self.selection = region.map(|region| Selection { region, placed: None });
        }
    }

    /// The selection, or a hint on how to make one.
    fn needed(&self, notices: &mut Notices) -> Option<Selection> {
        if self.selection.is_none() {
            notices.info("Select some cells first: hold Shift and drag");
        }
        self.selection.clone()
    }
}

fn start(
    jobs: &mut Jobs,
    work: impl AsyncFnOnce(&Progress) -> Result<EditorResult, Box<dyn Error>> + Send + 'static,
) {
    jobs.start("Editing", Kind::Change, async |progress| work(progress).await.map(Outcome::Editor));
}
