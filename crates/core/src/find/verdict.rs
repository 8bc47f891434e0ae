//! How the end of a search is put into words.

use super::{
    question::{Goal, Question},
    symmetric::Symmetric,
};
use crate::life::{Point, Topology, number::counted};

impl Question {
    /// What has been proved when a search ends with no find. It names the box that this holds for.
    pub fn impossibility(&self) -> String {
        let Self { region, topology, .. } = self;
        let size = format!("{}x{}", region.width, region.height);
        let is_whole_board = topology.size().is_some_and(|board| region.encloses(board.rect()));
        let place = if is_whole_board {
            format!("on this {size} board")
        } else {
            format!("in a {size} box")
        };
        let is_painted = !self.alive.is_empty() || !self.dead.is_empty();
        let painted = if is_painted { " with these cells" } else { "" };
        match self.goal {
            Goal::Parent { generations, is_loose, .. } => {
                let later = counted(generations, "generation");
                if !is_loose {
                    format!("Nothing {place} becomes exactly this after {later}")
                } else if generations > 1 {
                    format!("Nothing at all fills this {size} box like this after {later}")
                } else if *topology == Topology::Open {
                    format!("This is a Garden of Eden: nothing at all comes before this {size} box")
                } else {
                    format!(
                        "This is a Garden of Eden: nothing on this board comes before this {size} box"
                    )
                }
            }
            Goal::Stable => format!("No still life{painted} fits {place}"),
            Goal::Cycle { period, shift, symmetric } => {
                let thing = match (period, shift) {
                    (1, Point::ZERO) => "still life".into(),
                    (_, Point::ZERO) => format!("oscillator of period {period}"),
                    _ => format!("spaceship of period {period} that moves by {shift}"),
                };
                let mirrored = match symmetric {
                    Symmetric::None => String::new(),
                    _ => format!(", with the symmetry {symmetric} about its middle"),
                };
                format!("No {thing}{painted} fits {place}{mirrored}")
            }
            Goal::Collision { .. } => "None of the 71 collisions of two gliders leaves this".into(),
        }
    }
}
