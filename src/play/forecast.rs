//! What the cells in hand are, where they will go, and what the board would do with them.

use std::{sync::Arc, time::Duration};

use bevy::prelude::Resource;
use lifelab_core::{
    library::Identity,
    life::{Cells, DEFAULT_LOOKAHEAD, Error, Point, Progress, Rect, Verdict, identify},
    model::Snapshot,
};

use super::{Editor, Latest, PasteMode, Session, Task, envelope::Touched, placing::Placed};

const TIME_LIMIT: Duration = Duration::from_millis(1500);
/// A path is this many generations long, or as many as it takes to list this many strips.
const PATH_GENERATIONS: u64 = 600;
const PATH_STRIPS: usize = 300_000;
/// A larger selection is not identified.
const MAX_POPULATION: u64 = 200_000;

#[derive(Resource, Default)]
pub struct Forecast {
    /// Of the selection, in a run of the session and at a revision of it.
    selected: Latest<(Rect, u64, Option<u64>), Option<(u64, Option<Identity>)>>,
    path: Latest<Arc<Cells>, Option<Cells>>,
    /// Of the floating cells at a corner.
    outcome: Latest<(Arc<Cells>, Point, PasteMode, u64), Option<Verdict>>,
}

impl Forecast {
    /// The selection's population, and what it does by itself.
    pub fn selected(&self) -> Option<&(u64, Option<Identity>)> {
        self.selected.answer()?.as_ref()
    }

    /// The cells that the floating ones touch by themselves, in their coordinates.
    pub fn path(&self) -> Option<&Cells> {
        self.path.answer()?.as_ref()
    }

    /// What the board would do if they were put down.
    pub fn outcome(&self) -> Option<&Verdict> {
        self.outcome.answer()?.as_ref()
    }

    /// `corner` is where floating cells would be put down. A running board is not looked at.
    pub fn update(&mut self, editor: &Editor, corner: Point, session: &Session, is_running: bool) {
        let (board, floating) = (session.document().editable(), editor.floating());
        let revision = (!is_running).then_some(session.revision());

        let selection = editor.selected().filter(|_| floating.is_none());
        let question = selection.map(|it| (it.region, session.run(), revision));
        self.selected.ask(question, TIME_LIMIT, || {
            let (selection, board) = (selection?.clone(), board.clone());
            Some(Task::spawn(async move |progress| {
                let cells = selection.lift(&board).ok()?.cells;
                Some((cells.population(), identity(&cells, &board, progress).await))
            }))
        });

        self.path.ask(floating.map(|it| it.cells.clone()), TIME_LIMIT, || {
            let (cells, board) = (floating?.cells.clone(), board.clone());
            Some(Task::spawn(async move |progress| path(&cells, &board, progress).await.ok()?))
        });

        let (mode, held) = (editor.paste_mode(), floating.zip(revision));
        let question = held.map(|(it, revision)| (it.cells.clone(), corner, mode, revision));
        self.outcome.ask(question, TIME_LIMIT, || {
            let (floating, document) = (floating?.clone(), session.document().clone());
            Some(Task::spawn(async move |progress| {
                let (_, edit) = Placed::at(corner, &floating, mode, document.editable()).ok()?;
                let board = match edit {
                    Some(edit) => edit.apply(&document).ok()?.document.current,
                    None => document.editable().clone(),
                };
                identify(board.universe()?, DEFAULT_LOOKAHEAD, progress).await.ok()
            }))
        });
    }
}

async fn identity(cells: &Cells, board: &Snapshot, progress: &Progress) -> Option<Identity> {
    let is_worth_it = (1..=MAX_POPULATION).contains(&cells.population());
    let alone = board.alone(is_worth_it.then_some(cells)?).ok()??;
    Identity::of(&alone, DEFAULT_LOOKAHEAD, progress).await.ok()
}

async fn path(
    cells: &Cells,
    board: &Snapshot,
    progress: &Progress,
) -> Result<Option<Cells>, Error> {
    let Some(alone) = board.alone(cells)? else { return Ok(None) };
    let (mut touched, mut alone) = (Touched::default(), Snapshot::Cells(alone));
    touched.follow(&mut alone, PATH_GENERATIONS, PATH_STRIPS, progress).await?;
    Ok(Some(touched.into_cells()))
}
