//! One drag of the pencil.

use super::Session;
use crate::life::{Error, Point, Strip};

/// A pointer that leaps further than this in one move leaves no line behind.
const MAX_LINE: i64 = 1 << 16;

pub struct Stroke {
    first: Point,
    last: Point,
    /// What the stroke paints; 0 erases.
    state: u8,
    /// Gathered over a frame, since painting a tree or a comparison costs the whole board.
    unpainted: Vec<Strip>,
    painted: bool,
}

impl Stroke {
    /// Draws `state`, or erases if the cell has that already, or holds any wanderer.
    pub fn begin(cell: Point, state: u8, session: &Session) -> Self {
        let board = session.document().editable();
        let erases =
            board.state(cell) == state || (board.state(cell) != 0 && board.swarm().is_some());
        let state = if erases { 0 } else { state };
        let unpainted = vec![Strip::single(cell, state)];
        Self { first: cell, last: cell, state, unpainted, painted: false }
    }

    pub fn extend(&mut self, cell: Point) {
        let (last, state) = (std::mem::replace(&mut self.last, cell), self.state);
        if last != cell {
            self.unpainted.extend(line(last, cell).map(|cell| Strip::single(cell, state)));
        }
    }

    /// Gives the first cell another state. A stroke that erases goes on to `cell` instead.
    pub fn restate(&mut self, cell: Point, state: u8) {
        match self.state {
            0 => self.extend(cell),
            _ if cell == self.first => {}
            _ => self.unpainted = vec![Strip::single(self.first, state)],
        }
    }

    /// Puts what has been gathered on the board. The first cell to land opens an undo step.
    pub fn paint(&mut self, session: &mut Session) -> Result<(), Error> {
        let extent = session.document().current.topology().extent();
        let mut strips = std::mem::take(&mut self.unpainted);
        strips.retain(|strip| strip.clipped(extent).bits != 0);
        if strips.is_empty() {
            return Ok(());
        }
        if !std::mem::replace(&mut self.painted, true) {
            session.begin_stroke();
        }
        session.paint(strips)
    }

    pub fn abandon(self, session: &mut Session) {
        if self.painted {
            session.end_stroke();
            session.undo();
        }
    }

    pub fn end(mut self, session: &mut Session) -> Result<(), Error> {
        let result = self.paint(session);
        if self.painted {
            session.end_stroke();
        }
        result
    }
}

/// The cells after `from` on the straight line to `to`, each touching the one before.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let Point { x, y } = to - from;
    let steps = x.abs().max(y.abs());
    let along = move |distance: i64, step: i64| {
        (distance as f64 * step as f64 / steps as f64).round() as i64
    };
    let between = if steps <= MAX_LINE { 1..steps } else { 0..0 };
    between.map(move |step| from + Point::new(along(x, step), along(y, step))).chain([to])
}
