//! Work on the selection, and on the cells in hand.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Errand, Updates, errand::only_at};
use crate::{
    files,
    formats::{self, Format},
    life::{Pattern, Point, Progress, Rect},
    model::{
        Document, Edit, Snapshot,
        selection::{Adjustment, Floating, PasteMode, Placed, Selection, with_room_for_a_part},
    },
    platform::folders,
};

/// Work on no more cells than this is quick, even if it turns them one by one.
const HANDFUL: u128 = 1 << 16;

/// Works out what comes of an [`Operation`]. The board itself changes only by the edit in the answer.
#[derive(Serialize, Deserialize)]
pub struct HandleCells {
    operation: Operation,
    document: Document,
}

#[derive(Serialize, Deserialize)]
pub enum Operation {
    Erase(Selection),
    Copy(Selection),
    Cut(Selection),
    Lift(Selection),
    /// Saves the selection in this folder, under this name.
    Keep(Selection, PathBuf, String),
    /// Lifts the selected cells, adjusts them, and puts them down again.
    AdjustSelection(Selection, Adjustment, PasteMode),
    AdjustFloating(Floating, Adjustment),
    /// Puts the cells down with their top-left corner here.
    Place(Floating, Point, PasteMode),
}

#[derive(Serialize, Deserialize)]
pub enum Handled {
    /// Cells to hold in hand, and warnings about them.
    Floated(Floating, Vec<String>),
    /// Cells that were put down, the edit that puts them there, and a warning to follow the edit.
    Placed(Placed, Option<Edit>, Option<String>),
    /// The edit that takes the selected cells away, if there are any.
    Erased(Option<Edit>),
    /// Text for the clipboard, and for a cut the edit that goes with it.
    Copied(String, Option<Edit>),
    /// The name under which the selection was kept, and warnings about its file.
    Kept(String, Vec<String>),
}

impl Errand for HandleCells {
    type Answer = Result<Handled, String>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, progress: &Progress) -> Self::Answer {
        self.handle(progress).await.map_err(|why| why.to_string())
    }

    fn is_quick(&self) -> bool {
        use Operation::*;
        let board = self.document.editable();
        match &self.operation {
            Erase(selection)
            | Copy(selection)
            | Cut(selection)
            | Lift(selection)
            | Keep(selection, ..)
            | AdjustSelection(selection, ..) => has_few_cells(board, selection.region),
            AdjustFloating(floating, _) => is_a_handful(floating),
            Place(floating, ..) => is_quick_to_place(floating, board),
        }
    }

    fn reads(&self) -> Vec<PathBuf> {
        match &self.operation {
            // The new file must not take the name of one that is there.
            Operation::Keep(_, folder, _) => vec![folder.clone()],
            _ => Vec::new(),
        }
    }
}

impl HandleCells {
    pub fn new(operation: Operation, document: &Document) -> Self {
        Self { operation, document: only_at(document.editable(), document) }
    }

    async fn handle(self, progress: &Progress) -> Result<Handled, Box<dyn Error>> {
        let document = &self.document;
        let board = document.editable();
        Ok(match self.operation {
            Operation::Erase(selection) => Handled::Erased(selection.erase(board)?),
            Operation::Copy(selection) => Handled::Copied(as_rle(&selection, document)?, None),
            Operation::Cut(selection) => {
                Handled::Copied(as_rle(&selection, document)?, selection.erase(board)?)
            }
            Operation::Lift(selection) => Handled::Floated(selection.lift(board)?, Vec::new()),
            Operation::Keep(selection, folder, name) => {
                keep(selection.to_pattern(document)?, &folder, &name)?
            }
            Operation::AdjustSelection(selection, adjustment, mode) => {
                adjust_selection(&selection, adjustment, mode, document, progress).await?
            }
            Operation::AdjustFloating(floating, adjustment) => {
                let (floating, warning) = floating.adjusted(adjustment, board, progress).await?;
                Handled::Floated(floating, Vec::from_iter(warning))
            }
            Operation::Place(floating, corner, mode) => {
                let corner = with_room_for_a_part(corner, &floating, document);
                let (placed, edit) = Placed::at(corner, &floating, mode, board)?;
                Handled::Placed(placed, edit, None)
            }
        })
    }
}

/// Whether `region` is sure to hold few cells. Counting them would itself be slow.
pub(super) fn has_few_cells(board: &Snapshot, region: Rect) -> bool {
    region.area() <= HANDFUL || board.population() <= HANDFUL
}

fn is_a_handful(floating: &Floating) -> bool {
    u128::from(floating.cells.population()) <= HANDFUL
}

/// Placing goes through the cells in hand, those that they land among, and those that they leave.
pub(super) fn is_quick_to_place(floating: &Floating, board: &Snapshot) -> bool {
    let leaves_few = floating.old_place().is_none_or(|region| has_few_cells(board, region));
    is_a_handful(floating) && has_few_cells(board, floating.frame) && leaves_few
}

async fn adjust_selection(
    selection: &Selection,
    adjustment: Adjustment,
    mode: PasteMode,
    document: &Document,
    progress: &Progress,
) -> Result<Handled, Box<dyn Error>> {
    let board = document.editable();
    let old = selection.lift(board)?;
    let (new, warning) = old.adjusted(adjustment, board, progress).await?;
    let mut corner = selection.region.top_left();
    if let Adjustment::Transform(_) = adjustment {
        corner = corner + corner_that_centres(new.frame, old.frame);
        corner = with_room_for_a_part(corner, &new, document);
    }
    let (placed, edit) = Placed::at(corner, &new, mode, board)?;
    Ok(Handled::Placed(placed, edit, warning))
}

/// Where the corner of the `new` frame has to go, for its middle to be that of the `old` one.
fn corner_that_centres(new: Rect, old: Rect) -> Point {
    // Division rounds towards zero, which brings four turns back to where they began.
    let shift = Point::new((old.width - new.width) / 2, (old.height - new.height) / 2);
    old.top_left() + shift
}

fn as_rle(selection: &Selection, document: &Document) -> Result<String, Box<dyn Error>> {
    let mut text = Vec::new();
    formats::write(&selection.to_pattern(document)?, Format::Rle, &mut text)?;
    Ok(String::from_utf8(text)?)
}

/// Saves a pattern beside the user's others.
fn keep(mut pattern: Pattern, folder: &Path, name: &str) -> Result<Handled, Box<dyn Error>> {
    if pattern.shape.population() == 0 {
        return Err("nothing was kept, because the selection has no cells".into());
    }
    let name = formats::printable(name.trim());
    pattern.name = Some(name.clone());
    folders::create(folder)?;
    let warnings = files::save_pattern(&unused_path(folder, &name), &pattern, Format::Rle)?;
    Ok(Handled::Kept(name, warnings))
}

/// A path for a new RLE in `folder`: `Name.rle`, or else `Name 2.rle`, and so on.
fn unused_path(folder: &Path, name: &str) -> PathBuf {
    let stem = files::safe_stem(name);
    let stem = if stem.trim().is_empty() { "Pattern" } else { stem.trim() };
    let mut path = folder.join(format!("{stem}.rle"));
    let mut number = 1;
    while folders::is_file(&path) {
        number += 1;
        path = folder.join(format!("{stem} {number}.rle"));
    }
    path
}
