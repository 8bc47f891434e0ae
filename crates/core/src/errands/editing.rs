//! An edit of the board.

use serde::{Deserialize, Serialize};

use super::{Errand, Updates, errand::is_small};
use crate::{
    life::{Progress, Rect},
    model::{Document, Edit, Edited},
};

/// An edit that paints no more cells than this is quick.
const FEW_CELLS: u128 = 1 << 18;

#[derive(Serialize, Deserialize)]
pub struct ApplyEdit {
    pub edit: Edit,
    pub document: Document,
}

impl Errand for ApplyEdit {
    type Answer = Result<Edited, String>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, _: &Progress) -> Self::Answer {
        self.edit.apply(&self.document).map_err(|why| why.to_string())
    }

    fn is_quick(&self) -> bool {
        let is_few = |region: Rect| region.area() <= FEW_CELLS;
        let is_on_a_small_board = is_small(&self.document);
        match &self.edit {
            Edit::Random { size, .. } => is_on_a_small_board && is_few(size.rect()),
            Edit::Fill { region, .. } => is_few(*region),
            Edit::Stamp { erased, cells, .. } => {
                u128::from(erased.population() + cells.population()) <= FEW_CELLS
            }
            Edit::Preset(pattern) | Edit::Solution(pattern) => {
                is_on_a_small_board && pattern.shape.population() <= FEW_CELLS
            }
            Edit::SetTopology(topology) => {
                is_on_a_small_board && topology.size().is_none_or(|size| is_few(size.rect()))
            }
            Edit::SetRule(_) | Edit::Compare(_) => is_on_a_small_board,
            // The others do not go through the cells.
            _ => true,
        }
    }
}
