//! A board as the user thinks of it: everything about it that they would miss if it were lost.
//!
//! Undo keeps whole documents, and [`written`](super::written) turns a whole document into bytes.
//! So a new field belongs here and there, and then every way of keeping or sharing a board has it.

use std::{
    path::Path,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicU64, Ordering},
    },
};

use serde::{Deserialize, Serialize};

use super::{
    Challenge, Digest, Exercise, Mode, Notes, OpenedFile, Setup, Snapshot, Speed, Start,
    challenge::Drawing, tour::Tour,
};
use crate::{
    lab::comparison::Comparison,
    life::{Cells, Error, Pattern, Rect, Size, Universe, fresh_seed},
    paint::{Colouring, Style},
    wire,
};

/// The comment by which a pattern file asks to be run with both kinds of edges.
const COMPARISON_LINE: &str = "Lifelab comparison: edges";
/// The empty cells that are shown round a challenge on the open plane.
const SCENE_MARGIN: i64 = 2;

/// Cloning a document is cheap, because the snapshots are shared until one of them changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Document {
    pub id: BoardId,
    pub mode: Mode,
    /// The generation on show.
    #[serde(with = "wire::shared")]
    pub current: Arc<Snapshot>,
    /// Where Reset goes: the cells as they were last set up, under today's rule and edges.
    #[serde(with = "wire::shared")]
    pub start: Arc<Snapshot>,
    /// The board straight after the last edit of any kind. Advancing it leads to `current`.
    #[serde(with = "wire::shared")]
    pub origin: Arc<Snapshot>,
    #[serde(with = "wire::shared")]
    pub notes: Arc<Notes>,
    /// The challenge that this board's notes describe, if any.
    #[serde(skip)]
    pub challenge: Option<Arc<Challenge>>,
    /// Which of Lifelab's own challenges or exercises this is, if it is one.
    pub built_in: Option<BuiltIn>,
    pub provenance: Provenance,
    /// What the player goes back to on leaving this challenge.
    pub put_aside: Option<PutAside>,
    /// The file that Save writes to.
    #[serde(with = "wire::shared::optional")]
    pub file: Option<Arc<OpenedFile>>,
    /// Whether the board holds work that no file, preset or seed would bring back.
    pub unsaved: bool,
}

/// Tells boards apart while the program runs. A board keeps its id through every edit, and a board
/// that replaces it has another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardId(u64);

impl BoardId {
    pub fn fresh() -> Self {
        // A browser's workers make boards too, so each part of the program counts from its own place.
        static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| AtomicU64::new(fresh_seed() << 32));
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A task from one of the lists: Lifelab's own by its name, or an assignment's by its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BuiltIn {
    Challenge(String),
    Exercise(String),
    Assigned(TaskPlace),
}

/// Which task of which assignment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskPlace {
    /// The assignment's id.
    pub assignment: Digest,
    /// The first task is 0.
    pub task: usize,
}

/// Where a board's cells came from. Only the player's own cells earn finds and puzzle records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Provenance {
    /// They are all the player's drawing or the player's soup.
    Own,
    /// Some came from the library, a file, a link or the clipboard.
    Borrowed,
    /// The infection puzzle's solver set them up, and the notes describe its answer.
    Solver,
}

/// The board that a challenge took the place of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PutAside {
    /// It has the challenge's mode, and is never a challenge itself.
    #[serde(with = "wire::shared")]
    pub board: Arc<Document>,
    /// The mode that was on show when the player began the challenge.
    pub mode_on_show: Mode,
}

/// The generation of a document that goes into a pattern file, which has room for only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    Start,
    Current,
}

impl Document {
    /// What a mode shows before anything is put in it.
    pub fn blank(mode: Mode) -> Self {
        let size = match mode {
            Mode::Life => None,
            Mode::Infection => Some(Size::fixed(3, 3)),
            Mode::Wander => Some(Size::fixed(32, 22)),
        };
        let setup = Setup { mode: Some(mode), size, ..Setup::default() };
        let mut start = setup.build(None).expect("a mode's own board is within the limits");
        start.notes = Notes::of_blank(mode);
        Self { provenance: Provenance::Own, ..start.into() }
    }

    /// The document of a pattern that the user has opened. Its comments may ask for a comparison,
    /// a challenge or labels. What cannot be done is added to `warnings`.
    pub fn opened(mut start: Start, warnings: &mut Vec<String>) -> Self {
        warnings.append(&mut start.warnings);
        if let Err(why) = start.begin_tour() {
            warnings.push(why.to_string());
        }

        if start.notes.comments.iter().any(|line| line == COMPARISON_LINE) {
            start.notes.comments.retain(|line| line != COMPARISON_LINE);
            if let Err(why) = start.compare_edges() {
                warnings.push(why.to_string());
            }
        }
        match Challenge::read(&start.notes.comments) {
            Ok(Some(challenge)) => start.set_the_scene(&challenge),
            Ok(None) => {}
            Err(why) => warnings.push(why),
        }
        let corner = start.snapshot.bounds().map(Rect::top_left);
        start.notes.adopt_script_labels(corner.unwrap_or_default());
        start.into()
    }

    /// One generation with the notes, as a pattern file holds it. [`Self::opened`] reads it back.
    pub fn to_pattern(&self, moment: Moment) -> Pattern {
        let snapshot = self.at(moment);
        let mut pattern = snapshot.to_pattern(&self.notes);
        // Once the two boards differ, one of them no longer says what the other is.
        if snapshot.comparison().is_some_and(|both| both.first_difference.is_none()) {
            pattern.comments.push(COMPARISON_LINE.into());
        }
        pattern
    }

    pub fn at(&self, moment: Moment) -> &Arc<Snapshot> {
        match moment {
            Moment::Start => &self.start,
            Moment::Current => &self.current,
        }
    }

    /// Whether the player sets up a start to be judged, as in the puzzle and in a challenge.
    pub fn is_attempt(&self) -> bool {
        self.mode == Mode::Infection || self.challenge.is_some()
    }

    /// The cells on show, if the player may have Lifelab find their parents and the like. In a
    /// challenge or an exercise that could give the answer away.
    pub fn open_to_questions(&self) -> Option<&Universe> {
        let hides_answers = self.notes.exercise.is_some_and(|exercise| exercise.hides_answers);
        match &*self.current {
            Snapshot::Cells(universe) if !self.is_attempt() && !hides_answers => Some(universe),
            _ => None,
        }
    }

    /// The cells that an edit works on.
    pub fn editable(&self) -> &Arc<Snapshot> {
        if self.is_attempt() { &self.start } else { &self.current }
    }

    /// This document after the user has changed its cells into `snapshot`.
    pub fn redrawn(&self, snapshot: Arc<Snapshot>) -> Self {
        let mut document = self.clone();
        if self.provenance == Provenance::Solver {
            // The notes describe cells that are no longer there, but most of the answer still is.
            document.notes = Arc::new(Notes::of_blank(self.mode));
            document.provenance = Provenance::Borrowed;
        }
        if snapshot.population() == 0 {
            document.provenance = Provenance::Own;
        }
        document.start = snapshot.clone();
        document.origin = snapshot.clone();
        document.current = snapshot;
        document.unsaved = true;
        document
    }

    /// This challenge, with `drawing` in place of the player's cells. Cells that are not the
    /// player's to draw are left out.
    pub fn with_drawing(&self, drawing: &Cells) -> Self {
        let Some(challenge) = &self.challenge else { return self.clone() };
        let allowed = drawing.clipped(challenge.area).outside(&challenge.fixed);
        match challenge.redraw(&self.start, &allowed) {
            Ok(start) => Self { unsaved: self.unsaved, ..self.redrawn(Arc::new(start)) },
            Err(_) => self.clone(),
        }
    }

    /// This challenge for a friend: without the player's cells, and with their `score` to beat.
    pub fn as_dare(&self, score: u64) -> Self {
        let notes = Arc::new(self.notes.without_solution().with_rival(score));
        Self { notes, ..self.with_drawing(&Cells::default()) }
    }

    /// This document, back at its start.
    pub fn rewound(&self) -> Self {
        Self { current: self.start.clone(), origin: self.start.clone(), ..self.clone() }
    }

    /// Whether the board holds something that a person made, and that exists nowhere else.
    pub fn has_unsaved_work(&self) -> bool {
        // A built-in challenge is tried again and again, and its best solution is kept with its stars.
        let is_built_in_challenge = matches!(self.built_in, Some(BuiltIn::Challenge(_)));
        let has_own_exercise = self.notes.exercise.is_some() && self.built_in.is_none();
        let has_content = self.start.population() > 0 || has_own_exercise;
        // The drawing for an assignment's task is kept with the pupil's classwork.
        let is_classwork = self.assigned().is_some() && Drawing::can_hold(self.start.population());
        self.unsaved && has_content && !is_built_in_challenge && !is_classwork
    }

    /// The task of an assignment that this board is for, if any.
    pub fn assigned(&self) -> Option<&TaskPlace> {
        match &self.built_in {
            Some(BuiltIn::Assigned(place)) => Some(place),
            _ => None,
        }
    }

    /// The board that this challenge took the place of, if any.
    pub fn board_put_aside(&self) -> Option<&Self> {
        Some(&self.put_aside.as_ref()?.board)
    }

    /// The path that Save writes to.
    pub fn path(&self) -> Option<&Path> {
        Some(self.file.as_ref()?.path())
    }

    pub fn is_at_start(&self) -> bool {
        Arc::ptr_eq(&self.current, &self.start)
    }

    /// The snapshots that this board keeps in memory. Often they are one and the same.
    pub fn snapshots(&self) -> [&Arc<Snapshot>; 3] {
        [&self.current, &self.start, &self.origin]
    }
}

impl From<Start> for Document {
    fn from(start: Start) -> Self {
        let Start { mode, mut snapshot, notes, .. } = start;
        snapshot.track_ages();
        let snapshot = Arc::new(snapshot);
        // Whatever comes to be on an empty board is the player's.
        let is_empty = snapshot.population() == 0;
        Self {
            id: BoardId::fresh(),
            mode,
            current: snapshot.clone(),
            start: snapshot.clone(),
            origin: snapshot,
            challenge: notes.challenge(),
            notes: Arc::new(notes),
            built_in: None,
            provenance: if is_empty { Provenance::Own } else { Provenance::Borrowed },
            put_aside: None,
            file: None,
            unsaved: false,
        }
    }
}

impl Start {
    /// If this is the file of a tour, and not one of its stops, goes to the first stop.
    fn begin_tour(&mut self) -> Result<(), Box<dyn std::error::Error>> {
        if let Some(tour) = Tour::read(&self.notes.tour)?
            && tour.at.is_none()
        {
            *self = tour.start_at(0, None)?;
        }
        Ok(())
    }

    /// Has the board run twice, side by side: with wrapping edges and with dead ones.
    pub(super) fn compare_edges(&mut self) -> Result<(), Error> {
        if let Some(universe) = self.snapshot.universe() {
            let both = Comparison::new(universe.clone())?;
            self.snapshot = Snapshot::Comparison(Box::new(both));
        }
        Ok(())
    }

    /// Gives a challenge a speed, colours and a view, unless its notes choose their own.
    fn set_the_scene(&mut self, challenge: &Challenge) {
        if self.notes.exercise.is_some() {
            return;
        }
        let view = match self.snapshot.topology().size() {
            Some(size) => Some(size.rect().grown(1)),
            None => {
                let scene = challenge.scene(self.snapshot.bounds());
                scene.grown(SCENE_MARGIN).intersection(Rect::PLANE)
            }
        };
        // A player would take a cell's age for its number of neighbours.
        let colouring = Colouring::Plain;
        let speed = if challenge.is_guided { Speed::Rate(3) } else { Speed::Rate(5) };
        self.notes.exercise = Some(Exercise {
            style: Style { colouring, ..Style::default() },
            speed,
            hides_answers: true,
            view,
            ..Exercise::default()
        });
    }
}
