//! Changes to a board. Each is a function from the old document to a new one, so Undo only has to
//! keep the old one.

mod circuit;
mod convert;
mod replace;

use std::{error::Error, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{BoardId, Document, Notes, Provenance, Snapshot};
use crate::{
    lab::wanderers::Direction,
    life::{Cells, Contest, Coverage, Pattern, Point, Rect, Rule, Size, Strip, Topology, soup},
    wire,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Edit {
    /// Goes back to the start.
    Reset,
    Clear,
    /// Replaces the cells and the rule, and keeps the board if they fit on it.
    Preset(Box<Pattern>),
    /// Like a preset, for an answer of the infection puzzle's solver.
    Solution(Box<Pattern>),
    /// Replaces the cells by a soup that fills the board, or `size` of the open plane.
    Random {
        coverage: Coverage,
        seed: u64,
        size: Size,
    },
    SetRule(Rule),
    SetTopology(Topology),
    /// Sets the chance, in percent, that a wanderer turns at each step.
    SetTurnChance(u8),
    SetContest(Contest),
    SetNotes(#[serde(with = "wire::shared")] Arc<Notes>),
    /// Keeps the cells, as a board of its own without the exercise's question and settings.
    EndExercise,
    /// Goes back to the start, and turns this cell of it on or off.
    Switch(Point),
    /// Flips the switch of a circuit that has this index, in the generation on show.
    Flip(usize),
    /// Replaces the board by a pattern in which each of its cells is a machine.
    BuildInLife,
    /// Goes to a stop of the tour that the board belongs to, perhaps with the user's own formulas.
    Visit {
        stop: usize,
        formulas: Option<String>,
    },
    /// Runs the board with both kinds of edges, or goes back to one.
    Compare(bool),
    /// Puts a soup in a region.
    Fill {
        region: Rect,
        coverage: Coverage,
        seed: u64,
    },
    /// Takes some cells away, and adds others.
    Stamp {
        erased: Cells,
        cells: Cells,
        /// Whether the cells come from the library or the clipboard.
        is_borrowed: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Edited {
    pub document: Document,
    pub warnings: Vec<String>,
}

type Result<T> = std::result::Result<T, Box<dyn Error>>;

impl Edit {
    /// Whether the old cells go altogether.
    pub fn replaces_cells(&self) -> bool {
        matches!(
            self,
            Self::Clear
                | Self::Preset(_)
                | Self::Solution(_)
                | Self::Random { .. }
                | Self::BuildInLife
                | Self::Visit { .. }
        )
    }

    pub fn stops_the_run(&self) -> bool {
        self.replaces_cells() || matches!(self, Self::Reset | Self::Switch(_))
    }

    /// The document after this edit. In a challenge, only the player's own cells can be changed.
    pub fn apply(self, old: &Document) -> Result<Edited> {
        let Some(challenge) = &old.challenge else { return self.apply_freely(old) };
        let edit = match self {
            Self::Clear => {
                let erased = challenge.drawn(&old.start);
                Self::Stamp { erased, cells: Cells::default(), is_borrowed: false }
            }
            Self::SetRule(_)
            | Self::SetTopology(_)
            | Self::SetTurnChance(_)
            | Self::SetContest(_)
            | Self::EndExercise
            | Self::BuildInLife
            | Self::Visit { .. }
            | Self::Compare(_) => {
                return Err("a challenge sets its own rules. Leave it to change them".into());
            }
            edit => edit,
        };
        let edited = edit.apply_freely(old)?;

        let is_same_challenge = edited.document.challenge.as_ref() == Some(challenge);
        if is_same_challenge {
            let before = old.start.cells(Rect::PLANE)?;
            let after = edited.document.start.cells(Rect::PLANE)?;
            if let Some(objection) = challenge.objection(&before, &after) {
                return Err(objection.into());
            }
        }
        Ok(edited)
    }

    fn apply_freely(self, old: &Document) -> Result<Edited> {
        let mut all_warnings = Vec::new();
        let warnings = &mut all_warnings;
        let document = match self {
            Self::Reset => old.rewound(),
            Self::Clear => replace::clear(old, warnings)?,
            Self::Preset(pattern) => replace::by_preset(old, *pattern, warnings)?,
            Self::Solution(pattern) => {
                let preset = replace::by_preset(old, *pattern, warnings)?;
                Document { provenance: Provenance::Solver, ..preset }
            }
            Self::Random { coverage, seed, size } => {
                replace::by_soup(old, coverage, seed, size, warnings)?
            }
            Self::SetRule(rule) => convert::set_rule(old, rule, warnings)?,
            Self::SetTopology(topology) => convert::set_topology(old, topology, warnings)?,
            Self::SetTurnChance(percent) => {
                convert::set_ways(old, |ways| ways.turn_percent = percent.min(100))?
            }
            Self::SetContest(contest) => convert::set_ways(old, |ways| ways.contest = contest)?,
            Self::Compare(is_on) => convert::compare(old, is_on, warnings)?,
            Self::SetNotes(notes) => set_notes(old, notes),
            Self::EndExercise => end_exercise(old),
            Self::Switch(cell) => switch(old, cell)?,
            Self::Flip(index) => circuit::flip(old, index)?,
            Self::BuildInLife => circuit::in_life(old, warnings)?,
            Self::Visit { stop, formulas } => circuit::visit(old, stop, formulas.as_deref())?,
            Self::Fill { region, coverage, seed } => fill(old, region, coverage, seed)?,
            Self::Stamp { erased, cells, is_borrowed } => {
                stamp(old, &erased, &cells, is_borrowed, warnings)?
            }
        };
        Ok(Edited { document, warnings: all_warnings })
    }
}

fn set_notes(old: &Document, notes: Arc<Notes>) -> Document {
    let mut new = old.clone();
    new.unsaved |= notes != old.notes;

    // With other words, a built-in task has become the user's own.
    let has_same_words = notes.name == old.notes.name && notes.comments == old.notes.comments;
    if !has_same_words {
        new.built_in = None;
        new.challenge = notes.challenge();
    }
    new.notes = notes;
    new
}

/// The result is another board, so that Save cannot write it over the exercise's file.
fn end_exercise(old: &Document) -> Document {
    let notes = Notes { exercise: None, ..old.notes.with_prose(Vec::new()) };
    Document {
        id: BoardId::fresh(),
        notes: Arc::new(notes),
        built_in: None,
        file: None,
        ..old.clone()
    }
}

fn switch(old: &Document, cell: Point) -> Result<Document> {
    let mut start = Snapshot::clone(&old.start);
    let state = if start.state(cell) == 0 { 1 } else { 0 };
    start.paint([Strip::single(cell, state)])?;
    // Using a switch is playing with a board, and not making one.
    Ok(Document { unsaved: old.unsaved, ..old.redrawn(Arc::new(start)) })
}

fn fill(old: &Document, region: Rect, coverage: Coverage, seed: u64) -> Result<Document> {
    if region.area() > Size::MAX_AREA.into() {
        return Err("the selection is too large to fill: the most is 16384x16384 cells".into());
    }
    let mut snapshot = old.editable().emptied(region)?;
    let states = if snapshot.swarm().is_some() { Direction::COUNT } else { 1 };
    snapshot.paint(soup(region, coverage, states, seed))?;
    Ok(old.redrawn(Arc::new(snapshot)))
}

fn stamp(
    old: &Document,
    erased: &Cells,
    cells: &Cells,
    is_borrowed: bool,
    warnings: &mut Vec<String>,
) -> Result<Document> {
    let mut snapshot = Snapshot::clone(old.editable());
    let on_the_board = cells.clipped(snapshot.topology().extent());
    let outside = cells.population() - on_the_board.population();
    let noun = snapshot.subject().noun();
    warnings.extend(convert::describe_loss(outside.into(), 0, noun, convert::FELL_OFF));

    snapshot.erase(erased)?;
    snapshot.draw(cells)?;
    let mut new = old.redrawn(Arc::new(snapshot));
    if is_borrowed && !cells.is_empty() {
        new.provenance = Provenance::Borrowed;
    }
    Ok(new)
}
