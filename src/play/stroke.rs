//! One drag of the pencil.

use lifelab_core::life::{Error, Point, Strip};

use super::{Brush, Figure, Notices, Session};

pub struct Stroke {
    brush: Brush,
    is_hexagonal: bool,
    first: Point,
    last: Point,
    /// What the stroke paints; 0 erases.
    state: u8,
    /// Gathered over a frame, since painting a tree or a comparison costs the whole board. A line or
    /// a rectangle waits here until the stroke ends.
    unpainted: Vec<Point>,
    painted: bool,
}

impl Stroke {
    /// Draws `state`, or erases if the cell has that already, or holds any wanderer.
    pub fn begin(cell: Point, state: u8, brush: Brush, session: &Session) -> Self {
        let board = session.document().editable();
        let erases =
            board.state(cell) == state || (board.state(cell) != 0 && board.swarm().is_some());
        let state = if erases { 0 } else { state };
        let brush = if board.swarm().is_some() { Brush::default() } else { brush };
        let is_hexagonal = board.is_hexagonal();
        let unpainted = brush.reflect(vec![cell], is_hexagonal);
        Self { brush, is_hexagonal, first: cell, last: cell, state, unpainted, painted: false }
    }

    pub fn extend(&mut self, cell: Point) {
        let mut from = std::mem::replace(&mut self.last, cell);
        if from == cell {
            return;
        } else if self.brush.figure != Figure::Freehand {
            self.unpainted.clear();
            from = self.first;
        }
        let figure = self.brush.figure.cells(from, cell);
        self.unpainted.extend(self.brush.reflect(figure, self.is_hexagonal));
    }

    /// Gives the first cell another state. A stroke that erases goes on to `cell` instead.
    pub fn restate(&mut self, cell: Point, state: u8) {
        match self.state {
            0 => self.extend(cell),
            _ if cell == self.first => {}
            _ => (self.state, self.unpainted) = (state, vec![self.first]),
        }
    }

    /// The figure that will be painted when the stroke ends.
    pub fn pending(&self) -> &[Point] {
        &self.unpainted
    }

    /// Puts what has been drawn freehand on the board.
    pub fn paint(&mut self, session: &mut Session, notices: &mut Notices) -> Result<(), Error> {
        if self.brush.figure == Figure::Freehand { self.flush(session, notices) } else { Ok(()) }
    }

    /// The first cell to land opens an undo step.
    fn flush(&mut self, session: &mut Session, notices: &mut Notices) -> Result<(), Error> {
        let extent = session.document().current.topology().extent();
        let mut cells = std::mem::take(&mut self.unpainted);
        cells.retain(|&cell| extent.contains(cell));
        if let Some(challenge) = &session.document().challenge {
            let drawn = session.document().editable().cells(challenge.area)?;
            if let Some(objection) = challenge.confine(&mut cells, self.state, &drawn) {
                notices.info(objection);
            }
        }
        if cells.is_empty() {
            return Ok(());
        }
        if !std::mem::replace(&mut self.painted, true) {
            session.begin_stroke();
        }
        session.paint(cells.into_iter().map(|cell| Strip::single(cell, self.state)).collect())
    }

    pub fn abandon(self, session: &mut Session) {
        if self.painted {
            session.end_stroke();
            session.undo();
        }
    }

    pub fn end(mut self, session: &mut Session, notices: &mut Notices) -> Result<(), Error> {
        let result = self.flush(session, notices);
        if self.painted {
            session.end_stroke();
        }
        result
    }
}
