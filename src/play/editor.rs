//! The editor: the stroke being drawn, the selection, and cells that float until they are placed.

use std::error::Error;

use bevy::prelude::Resource;

use super::{
    EditorResult, Floating, Jobs, Kind, Notices, Opened, Outcome, Session, Source, stroke::Stroke,
};
use crate::{
    life::{Coverage, Point, Rect, Symmetry},
    model::{Document, Edit, Mode, Snapshot, link},
};

/// A larger pattern is opened instead of floated.
const MAX_FLOATING: u128 = 1 << 22;

#[derive(Resource, Default)]
pub struct Editor {
    stroke: Option<Stroke>,
    selection: Option<Rect>,
    floating: Option<Floating>,
}

#[derive(Clone, Debug)]
pub enum EditorRequest {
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
    /// Turns or flips the floating cells, or else the selection.
    Transform(Symmetry),
    /// Floats the selection, in order to move it.
    Lift,
    /// Floats a pattern above the board until it is placed.
    Float(Source),
    /// Puts the floating cells down with their top-left corner here.
    Place(Point),
}

impl Editor {
    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn selection(&self) -> Option<Rect> {
        self.selection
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
        let board = session.document().editable().clone();
        match request {
            BeginStroke(cell, state) => {
                self.stroke = Some(Stroke::begin(cell, state, session));
                notices.clear();
            }
            ExtendStroke(cell) => self.stroke.as_mut()?.extend(cell),
            RestateStroke(cell, state) => self.stroke.as_mut()?.restate(cell, state),
            EndStroke => self.end_stroke(session, notices),
            AbandonStroke => self.stroke.take()?.abandon(session),
            Select(region) => self.select(region, &board),
            SelectAll => self.select(board.bounds(), &board),
            Erase => return self.selected(notices).map(Edit::Erase),
            Fill(coverage, seed) => {
                return self.selected(notices).map(|region| Edit::Fill { region, coverage, seed });
            }
            Copy | Cut => {
                let region = self.selected(notices)?;
                let erase = matches!(request, Cut).then_some(Edit::Erase(region));
                start(jobs, move || {
                    let text = Floating::lifted(&board, region)?.into_text(&board)?;
                    Ok(EditorResult::Copied(text, erase))
                });
            }
            Transform(symmetry) => match self.floating.clone() {
                Some(floating) => start(jobs, move || {
                    Ok(EditorResult::Floated(floating.transformed(symmetry, &board), Vec::new()))
                }),
                None => {
                    let region = self.selected(notices)?;
                    start(jobs, move || turn_in_place(&board, region, symmetry));
                }
            },
            Lift => {
                let region = self.selected(notices)?;
                start(jobs, move || {
                    Ok(EditorResult::Floated(Floating::lifted(&board, region)?, Vec::new()))
                });
            }
            Float(source) => {
                let document = session.document().clone();
                jobs.start("Reading", Kind::Change, async move |_| float(source, &document));
            }
            Place(corner) => {
                let floating = self.floating.take()?;
                let (edit, region) = floating.placed(corner);
                self.select(floating.from.map(|_| region), &board);
                return (floating.from != Some(region) || floating.is_turned).then_some(edit);
            }
        }
        None
    }

    /// Takes in a job's result, and gives the edit that follows from it.
    pub fn finish(&mut self, result: EditorResult, notices: &mut Notices) -> Option<Edit> {
        match result {
            EditorResult::Floated(floating, warnings) => {
                self.floating = Some(floating);
                notices.warn(&warnings);
                None
            }
            EditorResult::Turned(edit, region) => {
                self.selection = Some(region);
                Some(edit)
            }
            EditorResult::Copied(_, erase) => erase,
        }
    }

    /// Paints what the stroke has gathered in this frame.
    pub fn paint_stroke(&mut self, session: &mut Session, notices: &mut Notices) {
        if let Some(Err(error)) = self.stroke.as_mut().map(|stroke| stroke.paint(session)) {
            notices.error(error);
        }
    }

    pub fn end_stroke(&mut self, session: &mut Session, notices: &mut Notices) {
        if let Some(Err(error)) = self.stroke.take().map(|stroke| stroke.end(session)) {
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

    /// Selects the part of `region` that is on the board.
    pub fn select(&mut self, region: Option<Rect>, board: &Snapshot) {
        self.selection = region.and_then(|region| region.intersection(board.topology().extent()));
    }

    /// The selection, or a hint on how to make one.
    fn selected(&self, notices: &mut Notices) -> Option<Rect> {
        if self.selection.is_none() {
            notices.info("Select some cells first: hold Shift and drag");
        }
        self.selection
    }
}

fn start(
    jobs: &mut Jobs,
    work: impl FnOnce() -> Result<EditorResult, Box<dyn Error>> + Send + 'static,
) {
    jobs.start("Editing", Kind::Change, async |_| work().map(Outcome::Editor));
}

fn turn_in_place(
    board: &Snapshot,
    region: Rect,
    symmetry: Symmetry,
) -> Result<EditorResult, Box<dyn Error>> {
    let turned = Floating::lifted(board, region)?.transformed(symmetry, board);
    // Halving towards zero brings four turns back to where they began.
    let shift = Point::new(
        (region.width - turned.frame.width) / 2,
        (region.height - turned.frame.height) / 2,
    );
    let (edit, region) = turned.placed(region.top_left() + shift);
    Ok(EditorResult::Turned(edit, region))
}

/// Pasted text that has an empty board to itself, or that is too large for this one, is opened.
fn float(source: Source, document: &Document) -> Result<Outcome, Box<dyn Error>> {
    let (is_pasted, board) = (matches!(source, Source::Text(_)), &document.current);
    if matches!(&source, Source::Text(text) if link::is_link(text)) {
        return Opened::of(source, document).map(Outcome::Opened);
    }
    let mut loaded = source.load(document)?;
    let (pattern, extent) = (&loaded.pattern, board.topology().extent());
    let bounds = pattern.shape.bounds().ok_or("the pattern has no cells")?;
    let is_too_large = bounds.width > extent.width
        || bounds.height > extent.height
        || pattern.shape.population() > MAX_FLOATING;
    let other_rule = pattern.rule.clone().filter(|own| Some(own) != board.rule().as_ref());
    let describes_itself = pattern.name.is_some()
        || !pattern.comments.is_empty()
        || pattern.wander.is_some()
        || other_rule.is_some();
    let is_vacant = document.mode == Mode::Life && board.population() == 0;
    if is_pasted && (is_too_large || (is_vacant && describes_itself)) {
        return Opened::of_pattern(loaded, None).map(Outcome::Opened);
    }
    let floating = Floating::pasted(pattern, board)?;
    if let (Some(own), Some(rule), None) = (other_rule, board.rule(), pattern.wander) {
        let warning =
            format!("this pattern is meant for the rule {own}, and the board runs {rule}");
        loaded.warnings.push(warning);
    }
    Ok(Outcome::Editor(EditorResult::Floated(floating, loaded.warnings)))
}
