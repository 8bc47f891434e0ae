//! One drag of the pencil.

use lifelab_core::{
    life::{Error, Point, Strip},
    model::Snapshot,
};

use super::{
    Brush, Notices, Session,
    drawing_tools::{Drag, Paints},
};

/// The state of an empty cell. A stroke that paints it erases.
pub const EMPTY: u8 = 0;

pub struct Stroke {
    brush: Brush,
    /// The cell where the button went down.
    start: Point,
    /// The cell that the pointer was last on.
    pointer: Point,
    /// The state that the stroke paints.
    state: u8,
    /// The cells that are not on the board yet. They are gathered over a frame at least, because
    /// painting a tree or a comparison costs as much as the whole board.
    unpainted: Vec<Point>,
    /// Whether any cell is on the board, in which case the stroke has opened an undo step.
    has_painted: bool,
}

impl Stroke {
    pub fn begin(cell: Point, state: u8, brush: Brush, board: &Snapshot) -> Self {
        let mut stroke = Self {
            brush,
            start: cell,
            pointer: cell,
            state,
            unpainted: Vec::new(),
            has_painted: false,
        };
        stroke.draw_to(cell, board);
        stroke
    }

    /// Follows the pointer to `cell`.
    pub fn extend(&mut self, cell: Point, board: &Snapshot) {
        if cell != self.pointer {
            self.draw_to(cell, board);
        }
    }

    /// Gives the first cell another state, once the pointer has left it for `cell`. A stroke that
    /// erases follows the pointer instead.
    pub fn restate(&mut self, cell: Point, state: u8, board: &Snapshot) {
        if self.state == EMPTY {
            self.extend(cell, board);
        } else if cell != self.start {
            self.state = state;
            self.unpainted = vec![self.start];
        }
    }

    /// The cells that will be painted when the stroke ends.
    pub fn pending(&self) -> &[Point] {
        &self.unpainted
    }

    /// Puts this frame's cells on the board, unless the tool waits for the end of the stroke.
    pub fn paint(&mut self, session: &mut Session, notices: &mut Notices) -> Result<(), Error> {
        match self.brush.tool.paints {
            Paints::WhileDragging => self.flush(session, notices),
            Paints::OnRelease => Ok(()),
        }
    }

    pub fn end(mut self, session: &mut Session, notices: &mut Notices) -> Result<(), Error> {
        let result = self.flush(session, notices);
        if self.has_painted {
            session.end_stroke();
        }
        result
    }

    /// Takes back what the stroke has painted.
    pub fn abandon(self, session: &mut Session) {
        if self.has_painted {
            session.end_stroke();
            session.undo();
        }
    }

    fn draw_to(&mut self, cell: Point, board: &Snapshot) {
        let drag = Drag { start: self.start, previous: self.pointer, pointer: cell, board };
        self.pointer = cell;
        let tool = self.brush.tool;
        let cells = self.brush.reflect(tool.draw(&drag), drag.board.is_hexagonal());
        match tool.paints {
            Paints::WhileDragging => self.unpainted.extend(cells),
            Paints::OnRelease => self.unpainted = cells,
        }
    }

    /// Paints the waiting cells, less those that the board's edges or a challenge rule out.
    fn flush(&mut self, session: &mut Session, notices: &mut Notices) -> Result<(), Error> {
        let document = session.document();
        let extent = document.current.topology().extent();
        let mut cells = std::mem::take(&mut self.unpainted);
        cells.retain(|&cell| extent.contains(cell));
        if let Some(challenge) = &document.challenge {
            let drawn = challenge.drawn(document.editable());
            if let Some(objection) = challenge.confine(&mut cells, self.state, &drawn) {
                notices.info(objection);
            }
        }
        if cells.is_empty() {
            return Ok(());
        }
        if !self.has_painted {
            session.begin_stroke();
            self.has_painted = true;
        }
        session.paint(cells.into_iter().map(|cell| Strip::single(cell, self.state)).collect())
    }
}
