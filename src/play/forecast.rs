//! What the cells in hand are, where they will go, and what the board would do with them.
//!
//! These looks are limited by the work that they do and not by the clock, so
//! a slow machine gets the same answers, only later.

use std::{sync::Arc, time::Duration};

use bevy::prelude::Resource;
use lifelab_core::{
    errands::{CountSelection, Errand, TryPaste},
    library::Identity,
    life::{Cells, DEFAULT_LOOKAHEAD, Point, Progress, Rect, Verdict},
    model::Snapshot,
    wire::AsJson,
};
use web_time::Instant;

use super::{
    Editor, Latest, PasteMode, Revision, RunId, Selection, Session, Task, envelope::Touched,
    perform,
};

/// A path ends after this many generations…
const PATH_GENERATIONS: u64 = 600;
/// …or once its generations have held this many strips of cells together.
const PATH_STRIPS: usize = 300_000;
/// More cells than this are not identified, and get no path.
const MAX_POPULATION: u64 = 200_000;
/// How long the pointer has to be still before a slow question is worked on.
const STILL_FOR: Duration = Duration::from_millis(150);

#[derive(Resource, Default)]
pub struct Forecast {
    selected: Latest<SelectionQuestion, Option<SelectedCells>>,
    path: Latest<Arc<Cells>, Option<Cells>>,
    after_paste: Latest<PasteQuestion, Option<Verdict>>,
}

pub struct SelectedCells {
    pub population: u64,
    /// What the cells do by themselves, if that can be worked out.
    pub identity: Option<Identity>,
}

#[derive(PartialEq)]
struct SelectionQuestion {
    region: Rect,
    run: RunId,
    /// `None` while the board runs, so that the selection is not looked at in every generation.
    revision: Option<Revision>,
}

#[derive(PartialEq)]
struct PasteQuestion {
    cells: Arc<Cells>,
    corner: Point,
    mode: PasteMode,
    revision: Revision,
}

impl Forecast {
    pub fn selected(&self) -> Option<&SelectedCells> {
        self.selected.answer()?.as_ref()
    }

    /// The cells that the floating ones would touch by themselves, in the floating ones' coordinates.
    pub fn path(&self) -> Option<&Cells> {
        self.path.answer()?.as_ref()
    }

    /// What the board would do if the floating cells were put down.
    pub fn after_paste(&self) -> Option<&Verdict> {
        self.after_paste.answer()?.as_ref()
    }

    /// Keeps the answers up with the editor. `corner` is where floating cells would be put down.
    pub fn update(&mut self, editor: &Editor, corner: Point, session: &Session, is_running: bool) {
        let document = session.document();
        let revision = if is_running { None } else { Some(session.revision()) };
        let floating = editor.floating();
        let selection = if floating.is_some() { None } else { editor.selected() };

        let question = selection.map(|selection| SelectionQuestion {
            region: selection.region,
            run: session.run(),
            revision,
        });
        self.selected.ask_patiently(question, || {
            let selection = selection?.clone();
            let board = document.editable().clone();
            Some(Task::spawn(async move |progress| examine(selection, board, progress).await))
        });

        let question = floating.map(|floating| floating.cells.clone());
        self.path.ask_patiently(question, || {
            let cells = floating?.cells.clone();
            let board = document.editable().clone();
            Some(Task::spawn(async move |progress| trace_path(&cells, &board, progress).await))
        });

        let mode = editor.paste_mode();
        let question = floating.zip(revision).map(|(floating, revision)| PasteQuestion {
            cells: floating.cells.clone(),
            corner,
            mode,
            revision,
        });
        self.after_paste.ask_patiently(question, || {
            let trial = TryPaste::new(floating?.clone(), corner, mode, document);
            Some(Task::spawn(async move |progress| {
                let AsJson(verdict) = perform_once_still(trial, progress).await??;
                Some(verdict)
            }))
        });
    }
}

async fn examine(
    selection: Selection,
    board: Arc<Snapshot>,
    progress: &Progress,
) -> Option<SelectedCells> {
    let counting = CountSelection { selection, board: board.clone(), most_cells: MAX_POPULATION };
    let (population, cells) = perform_once_still(counting, progress).await??;
    let mut identity = None;
    if population > 0
        && let Some(cells) = cells
        && let Ok(Some(alone)) = board.alone(&cells)
    {
        identity = Identity::of(&alone, DEFAULT_LOOKAHEAD, progress).await.ok();
    }
    Some(SelectedCells { population, identity })
}

async fn trace_path(cells: &Cells, board: &Snapshot, progress: &Progress) -> Option<Cells> {
    if cells.population() > MAX_POPULATION {
        return None;
    }
    let Ok(Some(alone)) = board.alone(cells) else { return None };
    let mut alone = Snapshot::Cells(alone);
    let mut touched = Touched::default();
    touched.follow(&mut alone, PATH_GENERATIONS, PATH_STRIPS, progress).await.ok()?;
    Some(touched.into_cells())
}

/// Has an errand run for a question that changes as the pointer moves. A slow one waits a little,
/// so that it is not begun anew at every cell on the pointer's way.
async fn perform_once_still<E: Errand>(errand: E, progress: &Progress) -> Option<E::Answer> {
    if !errand.is_quick() {
        progress.rest_until(Instant::now() + STILL_FOR).await.ok()?;
    }
    perform(errand, progress).await.ok()
}
