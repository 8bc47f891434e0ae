//! One task of an assignment.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Drawing;
use crate::{
    formats::{self, Format, ReadOptions, printable},
    lab::checker,
    life::{Cells, Rect, Topology, number::with_commas},
    model::{Challenge, Document, Exercise, Moment, Notes, Setup, Snapshot},
};

/// A task's board is small, so that a whole assignment opens at once.
const MAX_BOARD_BYTES: usize = 200_000;
const MAX_BOARD_MIB: usize = 32;
const MAX_BOARD_SIDE: u128 = 2048;
const MAX_PRINTED_GENERATION: u64 = 10_000;
const MAX_TITLE_CHARACTERS: usize = 80;

/// This is a released format: no field may be renamed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    #[serde(flatten)]
    pub ask: Ask,
    /// The lines of a pattern file. Its name is the task's title, and its comments say what to do.
    pub board: Vec<String>,
}

/// What a task asks the pupil for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum Ask {
    /// Cells that win the challenge which the board sets.
    Drawing,
    /// A written answer, which the teacher reads.
    Answer,
    /// What the pupil's own program prints for the board: one generation in `every`, up to `last`.
    Printout { every: u64, last: u64 },
}

impl Task {
    /// The challenge on this board, without its solution and without what is drawn in its frame.
    pub fn of_challenge(document: &Document) -> Result<Self, String> {
        let challenge = document.challenge.as_ref().ok_or("this board is not a challenge")?;
        let mut notes = Notes::clone(&document.notes);
        notes.remove_challenge_lines("solution");
        notes.remove_challenge_lines("rival");
        let given = with_other_cells(&document.start, challenge.area, &challenge.fixed)?;
        let clean = Document { notes: Arc::new(notes), ..document.redrawn(Arc::new(given)) };
        Self::new(Ask::Drawing, &clean)
    }

    /// A question about the start of this board. The board's own description is left out, since it
    /// may be the answer.
    pub fn of_question(
        document: &Document,
        ask: Ask,
        title: &str,
        question: &str,
    ) -> Result<Self, String> {
        let own_settings = Exercise { leaves_settings_alone: true, ..Exercise::default() };
        let exercise = document.notes.exercise.unwrap_or(own_settings);
        let notes = Notes {
            name: Some(printable(title.trim())),
            comments: question.trim().lines().map(printable).collect(),
            exercise: Some(Exercise { hides_answers: true, ..exercise }),
            labels: document.notes.labels.clone(),
            ..Notes::default()
        };
        Self::new(ask, &Document { notes: Arc::new(notes), ..document.clone() })
    }

    fn new(ask: Ask, document: &Document) -> Result<Self, String> {
        check_size(&document.start)?;
        let mut file = Vec::new();
        let pattern = document.to_pattern(Moment::Start);
        formats::write(&pattern, Format::Rle, &mut file).map_err(|why| why.to_string())?;
        let board = String::from_utf8_lossy(&file).lines().map(str::to_owned).collect();
        let task = Self { ask, board };
        task.document()?;
        Ok(task)
    }

    pub fn title(&self) -> String {
        let name = self.board.iter().find_map(|line| line.strip_prefix("#N"));
        let name = printable(name.unwrap_or_default().trim());
        if name.is_empty() { "Untitled".into() } else { format!("{name:.MAX_TITLE_CHARACTERS$}") }
    }

    /// The board as the teacher set it, or why this is no task.
    pub fn document(&self) -> Result<Document, String> {
        let file = self.board.join("\n");
        if file.len() > MAX_BOARD_BYTES {
            return Err(too_large());
        }
        let options = ReadOptions { max_memory_mib: Some(MAX_BOARD_MIB), ..ReadOptions::default() };
        let loaded = formats::read_with(file.as_bytes(), options).map_err(|why| why.to_string())?;
        let size = loaded.pattern.topology.and_then(Topology::size);
        if size.is_some_and(|size| size.rect().area() > MAX_BOARD_SIDE.pow(2)) {
            return Err(too_large());
        }
        let start = Setup::default().build(Some(loaded.pattern)).map_err(|why| why.to_string())?;
        check_size(&start.snapshot)?;
        Challenge::read(&start.notes.comments)?;
        let document = Document::opened(start, &mut Vec::new());
        self.check_that_it_suits(&document)?;
        Ok(document)
    }

    fn check_that_it_suits(&self, document: &Document) -> Result<(), String> {
        match (self.ask, &document.challenge) {
            (Ask::Drawing, None) => Err("it asks for a drawing, but sets no challenge".into()),
            (Ask::Drawing, Some(_)) | (Ask::Answer, None) => Ok(()),
            (_, Some(_)) => Err("its board is a challenge, which takes no written answer".into()),
            (Ask::Printout { every, last }, None) => {
                let start = document.start.universe();
                let start = start.ok_or("wanderers move at random, so no printout is right")?;
                if start.topology().size().is_none() {
                    return Err("a printout needs a board with edges".into());
                }
                checker::size_of(start).map_err(|why| why.to_string())?;
                if every == 0 || every > last || last > MAX_PRINTED_GENERATION {
                    let limit = with_commas(MAX_PRINTED_GENERATION);
                    return Err(format!(
                        "a printout needs at least one board, by generation {limit}"
                    ));
                }
                Ok(())
            }
        }
    }

    /// The board with a pupil's drawing on it.
    pub fn document_with(&self, drawing: &Drawing) -> Result<Document, String> {
        let document = self.document()?;
        let start = Self::start_with(&document, drawing)?;
        Ok(Document { unsaved: false, ..document.redrawn(Arc::new(start)) })
    }

    /// The start of a task's `document`, with `drawing` in place of the cells that a pupil may change.
    pub fn start_with(document: &Document, drawing: &Drawing) -> Result<Snapshot, String> {
        let cells = drawing.cells()?;
        let region = Self::pupils_region(document);
        if cells.clipped(region) != cells {
            return Err("the drawing has cells where a pupil cannot draw".into());
        }
        if cells.top_state() > document.start.top_state() {
            return Err("the drawing has states that this board does not have".into());
        }
        let cells = match &document.challenge {
            Some(challenge) => challenge.fixed.over(&cells),
            None => cells,
        };
        with_other_cells(&document.start, region, &cells)
    }

    /// What the pupil has drawn on a task's `document`, unless that is too much to hand in.
    pub fn drawing_on(document: &Document) -> Option<Drawing> {
        let cells = match &document.challenge {
            Some(challenge) => challenge.drawn(&document.start),
            None if Drawing::can_hold(document.start.population()) => {
                document.start.cells(Rect::PLANE).ok()?
            }
            None => return None,
        };
        Some(Drawing::of(&cells))
    }

    /// The cells that are the pupil's: a challenge's frame, or else the whole board.
    fn pupils_region(document: &Document) -> Rect {
        let board = document.start.topology().extent();
        let Some(challenge) = &document.challenge else { return board };
        challenge.area.intersection(board).unwrap_or(board)
    }
}

/// `snapshot`, with `cells` in place of all that it has in `region`.
fn with_other_cells(snapshot: &Snapshot, region: Rect, cells: &Cells) -> Result<Snapshot, String> {
    let mut snapshot = snapshot.emptied(region).map_err(|why| why.to_string())?;
    snapshot.draw(cells).map_err(|why| why.to_string())?;
    Ok(snapshot)
}

fn check_size(start: &Snapshot) -> Result<(), String> {
    if Drawing::can_hold(start.population()) { Ok(()) } else { Err(too_large()) }
}

fn too_large() -> String {
    format!(
        "the board is too large for a task, which has at most {} live cells, {} bytes of RLE, \
         and edges {MAX_BOARD_SIDE} cells apart",
        with_commas(Drawing::MAX_CELLS),
        with_commas(MAX_BOARD_BYTES as u64)
    )
}
