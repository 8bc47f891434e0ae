//! The squares that several wanderers want, and who gets each one.

use super::{Direction, Swarm, reading_order};
use crate::life::{Contest, Point};

/// A square that several wanderers want in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dispute {
    pub square: Point,
    pub rivals: usize,
    /// The heading of the first that gets the square, if any does.
    pub winner: Option<Direction>,
    contest: Contest,
}

impl Swarm {
    /// The disputes of the next step, in reading order.
    pub fn disputes(&self) -> Vec<Dispute> {
        let mut claims = Vec::new();
        for (wanderer, intent) in self.wanderers().iter().zip(self.intents()) {
            if let Some(square) = intent.target {
                claims.push((square, intent.moves.then_some(wanderer.direction)));
            }
        }
        claims.sort_by_key(|&(square, _)| reading_order(square));

        let by_square = claims.chunk_by(|(one, _), (next, _)| one == next);
        let dispute = |claims: &[(Point, Option<Direction>)]| Dispute {
            square: claims[0].0,
            rivals: claims.len(),
            winner: claims.iter().find_map(|&(_, heading)| heading),
            contest: self.state.contest,
        };
        by_square.filter(|claims| claims.len() > 1).map(dispute).collect()
    }
}

impl Dispute {
    /// Who gets the square, and why.
    pub fn ruling(&self) -> String {
        match (self.contest, self.winner.map(Direction::name)) {
            (Contest::Merge, _) => "they merge into one".into(),
            (Contest::Wait, None) => "nobody gets it, since rivals all wait".into(),
            (_, None) => "nobody gets it, since it stays occupied".into(),
            (Contest::Lot, Some(way)) => format!("the one heading {way} gets it, by lot"),
            (Contest::First, Some(way)) => {
                format!("the one heading {way} is first in reading order")
            }
            (Contest::Wait, Some(way)) => format!("the one heading {way} keeps it for its ring"),
        }
    }
}
