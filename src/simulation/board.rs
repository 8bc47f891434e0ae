//! A board as the user thinks of it: what undo brings back and what the autosave keeps.

use std::{path::PathBuf, sync::Arc};

use super::{Mode, Notes, Setup, Start, World, puzzle};

/// Cloning is cheap, because the worlds are shared until one of them changes.
#[derive(Clone, Debug)]
pub struct Board {
    /// The generation on show.
    pub world: Arc<World>,
    /// Where Reset goes: the cells as they were last set up, under today's rule and edges.
    pub setup: Arc<World>,
    /// The board straight after the last edit of any kind. Advancing it leads to `world`.
    pub origin: Arc<World>,
    pub notes: Arc<Notes>,
    /// Where Save writes.
    pub file: Option<PathBuf>,
    /// Whether it holds work that no file, preset or seed would bring back.
    pub unsaved: bool,
}

impl Board {
    pub fn new(mut world: World, notes: Notes) -> Self {
        world.track_ages();
        let world = Arc::new(world);
        Self {
            setup: world.clone(),
            origin: world.clone(),
            world,
            notes: Arc::new(notes),
            file: None,
            unsaved: false,
        }
    }

    /// What a mode shows before anything is put in it.
    pub fn blank(mode: Mode) -> Self {
        let size = (mode == Mode::Wander).then(|| crate::life::Size::fixed(32, 22));
        let start = Setup { mode: Some(mode), size, ..Setup::default() }.build(None);
        Self::new(
            start.expect("a mode's own board is within the limits").world,
            Notes::of_blank(mode),
        )
    }

    /// This board after the user has changed its cells into `world`.
    pub fn redrawn(&self, world: Arc<World>) -> Self {
        // Once changed, one of the solver's starts is the player's own.
        let notes = if puzzle::is_solution(self) {
            Arc::new(Notes::of_blank(Mode::Infection))
        } else {
            self.notes.clone()
        };
        Self {
            setup: world.clone(),
            origin: world.clone(),
            world,
            notes,
            file: self.file.clone(),
            unsaved: true,
        }
    }

    pub fn is_at_setup(&self) -> bool {
        Arc::ptr_eq(&self.world, &self.setup)
    }

    /// The worlds that this board keeps in memory. Often they are one and the same.
    pub fn worlds(&self) -> [&Arc<World>; 3] {
        [&self.world, &self.setup, &self.origin]
    }
}

impl From<Start> for Board {
    fn from(start: Start) -> Self {
        Self::new(start.world, start.notes)
    }
}
