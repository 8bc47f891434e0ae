//! Questions about the selection and the cells in hand, which are asked whenever those move.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Errand, Updates,
    errand::{is_small, only_at},
    selection::{has_few_cells, is_quick_to_place},
};
use crate::{
    life::{Cells, Point, Progress, Verdict, identify::identify_briefly},
    model::{
        Document, Snapshot,
        selection::{Floating, PasteMode, Placed, Selection},
    },
    wire::AsJson,
};

/// Counts the selected cells. It also gives the cells themselves, if there are at most `most_cells`.
#[derive(Serialize, Deserialize)]
pub struct CountSelection {
    pub selection: Selection,
    pub board: Arc<Snapshot>,
    pub most_cells: u64,
}

impl Errand for CountSelection {
    type Answer = Option<(u64, Option<Arc<Cells>>)>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, _: &Progress) -> Self::Answer {
        let cells = self.selection.lift(&self.board).ok()?.cells;
        let population = cells.population();
        Some((population, (population <= self.most_cells).then_some(cells)))
    }

    fn is_quick(&self) -> bool {
        has_few_cells(&self.board, self.selection.region)
    }
}

/// Puts cells down on a copy of the board, and says what that copy does.
#[derive(Serialize, Deserialize)]
pub struct TryPaste {
    floating: Floating,
    corner: Point,
    mode: PasteMode,
    document: Document,
}

impl TryPaste {
    pub fn new(floating: Floating, corner: Point, mode: PasteMode, document: &Document) -> Self {
        Self { floating, corner, mode, document: only_at(document.editable(), document) }
    }
}

impl Errand for TryPaste {
    type Answer = Option<AsJson<Verdict>>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, progress: &Progress) -> Self::Answer {
        let Self { floating, corner, mode, document } = self;
        let (_, edit) = Placed::at(corner, &floating, mode, document.editable()).ok()?;
        let board = match edit {
            Some(edit) => edit.apply(&document).ok()?.document.current,
            None => document.editable().clone(),
        };
        identify_briefly(board.universe()?, progress).await.ok().map(AsJson)
    }

    /// The look ahead may take longer, but on a small board it goes in short slices.
    fn is_quick(&self) -> bool {
        is_small(&self.document) && is_quick_to_place(&self.floating, self.document.editable())
    }
}
