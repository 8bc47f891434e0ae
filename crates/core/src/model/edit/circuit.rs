//! The edits that build a circuit, and the one that flips a switch of it.

use std::sync::Arc;

use super::Result;
use crate::{
    circuit::{InnerBoard, build_in_life},
    model::{Document, Setup, Snapshot, circuits, tour::Tour},
};

pub(super) fn in_life(old: &Document, warnings: &mut Vec<String>) -> Result<Document> {
    let universe = old.current.universe().ok_or("only a board of Life can be built in Life")?;
    let board = InnerBoard::of(universe)?;
    warnings.extend(board.remark(universe));
    let pattern = circuits::of_board(&build_in_life(&board), &board);
    Ok(Setup::default().build(Some(pattern))?.into())
}

pub(super) fn visit(old: &Document, stop: usize, formulas: Option<&str>) -> Result<Document> {
    let tour = Tour::read(&old.notes.tour)?.ok_or("this board is not part of a tour")?;
    // Formulas that the user has typed exist nowhere else.
    Ok(Document { unsaved: formulas.is_some(), ..tour.start_at(stop, formulas)?.into() })
}

pub(super) fn flip(old: &Document, index: usize) -> Result<Document> {
    const NO_SWITCH: &str = "there is no such switch";
    let switch = old.notes.console.switches.get(index).ok_or(NO_SWITCH)?;
    let universe = old.current.universe().ok_or(NO_SWITCH)?;
    let (erased, added) = switch.flip(universe)?;

    let mut snapshot = Snapshot::clone(&old.current);
    snapshot.erase(&erased)?;
    snapshot.draw(&added)?;
    // Using a switch is playing with a board, and not making one.
    Ok(Document { unsaved: old.unsaved, ..old.redrawn(Arc::new(snapshot)) })
}
