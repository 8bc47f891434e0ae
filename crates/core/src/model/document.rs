//! A board as the user thinks of it: what undo brings back and what the autosave keeps.

use std::{path::PathBuf, sync::Arc};

use super::{Challenge, Exercise, Mode, Notes, Setup, Snapshot, Speed, Start};
use crate::{
    life::{Coverage, Rect, Size},
    paint::{Colouring, Style},
};

/// The name of a board that the puzzle's solver set up.
pub(super) const SOLUTION: &str = "A solution";

/// Cloning is cheap, because the snapshots are shared until one of them changes.
#[derive(Clone, Debug)]
pub struct Document {
    pub mode: Mode,
    /// The generation on show.
    pub current: Arc<Snapshot>,
    /// Where Reset goes: the cells as they were last set up, under today's rule and edges.
    pub start: Arc<Snapshot>,
    /// The board straight after the last edit of any kind. Advancing it leads to `current`.
    pub origin: Arc<Snapshot>,
    pub notes: Arc<Notes>,
    /// What the notes set, if they set one.
    pub challenge: Option<Arc<Challenge>>,
    /// Where Save writes.
    pub file: Option<PathBuf>,
    /// Whether it holds work that no file, preset or seed would bring back.
    pub unsaved: bool,
    /// Whether it is all soup and drawing, so that what it makes is the player's find.
    pub is_own: bool,
}

impl Document {
    /// What a mode shows before anything is put in it.
    pub fn blank(mode: Mode) -> Self {
        let size = match mode {
            Mode::Life => None,
            Mode::Infection => Some(Size::fixed(3, 3)),
            Mode::Wander => Some(Size::fixed(32, 22)),
        };
        let start = Setup { mode: Some(mode), size, ..Setup::default() }.build(None);
        let start = start.expect("a mode's own board is within the limits");
        Self { is_own: true, ..Start { notes: Notes::of_blank(mode), ..start }.into() }
    }

    /// The cells that an edit works on. In a puzzle or a challenge that is always the start.
    pub fn editable(&self) -> &Arc<Snapshot> {
        if self.mode == Mode::Infection || self.challenge.is_some() {
            &self.start
        } else {
            &self.current
        }
    }

    /// Whether the solver set it up, which earns the player nothing.
    pub fn is_solution(&self) -> bool {
        self.notes.name.as_deref() == Some(SOLUTION)
    }

    /// This document after the user has changed its cells into `snapshot`.
    pub fn redrawn(&self, snapshot: Arc<Snapshot>) -> Self {
        // Once changed, one of the solver's starts is the player's own.
        let notes = if self.is_solution() {
            Arc::new(Notes::of_blank(Mode::Infection))
        } else {
            self.notes.clone()
        };
        let (start, origin) = (snapshot.clone(), snapshot.clone());
        Self { start, origin, current: snapshot, notes, unsaved: true, ..self.clone() }
    }

    pub fn has_unsaved_work(&self) -> bool {
        let is_attempt = self.challenge.is_some();
        self.unsaved
            && !is_attempt
            && (self.start.population() > 0 || self.notes.exercise.is_some())
    }

    pub fn is_at_start(&self) -> bool {
        Arc::ptr_eq(&self.current, &self.start)
    }

    /// The snapshots that this keeps in memory. Often they are one and the same.
    pub fn snapshots(&self) -> [&Arc<Snapshot>; 3] {
        [&self.current, &self.start, &self.origin]
    }
}

impl From<Start> for Document {
    fn from(Start { mode, mut snapshot, notes, .. }: Start) -> Self {
        snapshot.track_ages();
        let current = Arc::new(snapshot);
        let challenge = notes.challenge();
        let (start, origin, notes) = (current.clone(), current.clone(), Arc::new(notes));
        Self {
            mode,
            current,
            start,
            origin,
            notes,
            challenge,
            file: None,
            unsaved: false,
            is_own: false,
        }
    }
}

impl Notes {
    /// A challenge whose lines are wrong is none.
    pub(super) fn challenge(&self) -> Option<Arc<Challenge>> {
        Challenge::read(&self.comments).ok().flatten().map(Arc::new)
    }

    /// What an empty board says for itself.
    pub fn of_blank(mode: Mode) -> Self {
        let (name, rules) = match mode {
            Mode::Life => return Self::default(),
            Mode::Infection => (
                "The infection puzzle",
                "A cell with two or more infected neighbours, out of four, catches it for good. Can you infect the whole board from just a few cells?",
            ),
            Mode::Wander => (
                "Wandering cells",
                "Each moves one square a step, the way it points. One that meets a wall, or cannot have the square it wants, waits and takes a random direction.",
            ),
        };
        Self { name: Some(name.into()), comments: vec![rules.into()], ..Self::default() }
    }

    /// Names a soup so that it can be made again.
    pub fn of_soup(coverage: Coverage, seed: u64) -> Self {
        Self { name: Some(format!("Random, {coverage}, seed {seed}")), ..Self::default() }
    }
}

impl Start {
    /// Gives a challenge its speed and its view, unless it has its own, or says what is wrong with it.
    pub fn prepare_challenge(&mut self) {
        match Challenge::read(&self.notes.comments) {
            Ok(None) => {}
            Ok(Some(Challenge { area, goals, is_guided, .. })) => {
                let targets = goals.iter().flat_map(|goal| goal.targets());
                let targets = targets.map(|&cell| Rect::spanning(cell, cell));
                let scene = targets.chain(self.snapshot.bounds()).fold(area, Rect::union);
                let board = self.snapshot.topology().size().map(Size::rect);
                // A beginner would take a cell's age for its number of neighbours.
                let colouring = if is_guided { Colouring::Plain } else { Colouring::Age };
                self.notes.exercise.get_or_insert(Exercise {
                    style: Style { colouring, ..Style::default() },
                    speed: Speed::Rate(if is_guided { 3 } else { 5 }),
                    hides_answers: true,
                    view: board.or(scene.grown(4).intersection(Rect::PLANE)),
                    ..Exercise::default()
                });
            }
            Err(why) => self.warnings.push(why),
        }
    }
}
