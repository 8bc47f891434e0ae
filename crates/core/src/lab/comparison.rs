//! One start run on a torus and with dead edges, in lockstep.

use serde::{Deserialize, Serialize};

use crate::life::{EngineOptions, Error, Point, Progress, Size, Topology, Universe};

/// The generations between looks at the clock, once the two have differed.
const STRIDE: u64 = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    /// The board that is edited and saved.
    pub original: Universe,
    /// The same start with the other kind of edges.
    pub twin: Universe,
    /// The first generation at which the two boards had different cells.
    pub first_difference: Option<u64>,
}

impl Comparison {
    /// The largest board, since the two are compared cell by cell until they differ.
    pub const MAX_AREA: u128 = 1 << 20;
    pub const TOO_LARGE: &str = "comparing edges needs a board of at most 1024x1024 cells";

    pub fn new(original: Universe) -> Result<Self, Error> {
        let is_small = |size: Size| size.rect().area() <= Self::MAX_AREA;
        let other = match original.topology() {
            Topology::Walled(size) if is_small(size) => Topology::Torus(size),
            Topology::Torus(size) | Topology::Twisted(size, _) if is_small(size) => {
                Topology::Walled(size)
            }
            _ => {
                return Err(Error::Size(Self::TOO_LARGE.into()));
            }
        };
        let twin = original.converted(original.rule(), other, Point::ZERO)?;
        Ok(Self { original, twin, first_difference: None })
    }

    pub async fn advance(
        &mut self,
        generations: u64,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<(), Error> {
        let end = self.original.generation().checked_add(generations).ok_or(Error::Generations)?;
        progress.report(self.original.generation());
        let board = self.original.topology().extent();
        // Cancelling after only one board has moved would put the two out of step.
        let uninterrupted = Progress::default();
        while self.original.generation() < end {
            progress.yield_if_due().await?;
            let longest_stride = if self.first_difference.is_none() { 1 } else { STRIDE };
            let stride = longest_stride.min(end - self.original.generation());
            self.original.advance(stride, options, &uninterrupted)?;
            self.twin.advance(stride, options, &uninterrupted)?;
            if self.first_difference.is_none()
                && self.original.cells(board)? != self.twin.cells(board)?
            {
                self.first_difference = Some(self.original.generation());
            }
            progress.report(self.original.generation());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Cells, Rect, Rule, Shape};

    #[test]
    fn a_glider_on_8x8_first_differs_at_generation_21() {
        let glider = Cells::drawn(".o./..o/ooo");
        let torus = Topology::Torus(Size::fixed(8, 8));
        let start = Universe::with_shape(Rule::LIFE, torus, &Shape::Cells(glider.clone())).unwrap();
        let mut both = Comparison::new(start).unwrap();
        crate::life::job::finish(both.advance(32, EngineOptions::default(), &Progress::default()))
            .unwrap();
        assert_eq!(both.first_difference, Some(21));
        assert_eq!(both.original.cells(Rect::PLANE).unwrap(), glider);
        assert_eq!(both.twin.bounds(), Some(Rect::new(6, 6, 2, 2)));
    }
}
