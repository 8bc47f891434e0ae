//! Keeps each mode's board and the settings in the data folder, writing on another thread.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, Weak},
    time::Duration,
};

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    camera::{Pose, View},
    grid::{self, Grid},
    settings::Settings,
};
use crate::simulation::{
    self, Board, Command, Event, Mode, Notice, Severity, Speed, Task, puzzle::Records, store::Store,
};

/// How long a change waits to be saved: an edit, and mere progress of the run.
const AFTER_EDIT: Duration = Duration::from_secs(1);
const WHILE_RUNNING: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    let has_store = resource_exists::<Autosave>;
    app.add_systems(PostUpdate, (note_files, save_when_due.run_if(has_store)).chain()).add_systems(
        Last,
        save_on_exit.after(grid::finish_saving).run_if(on_message::<AppExit>).run_if(has_store),
    );
}

/// The settings file. A new field needs a default, and none may be renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Saved {
    #[serde(flatten)]
    pub settings: Settings,
    pub mode: Mode,
    pub speed: Speed,
    pub pause_when_settled: bool,
    pub records: Records,
    pub view: Option<Pose>,
}

#[derive(Resource)]
pub struct Autosave {
    store: Arc<Store>,
    /// What the files hold, or will once `writing` is done.
    settings: Option<Saved>,
    boards: [Version; 3],
    displaced: Vec<Board>,
    /// When the oldest unsaved change was noticed.
    changed_at: Option<Duration>,
    writing: Option<Task<Written>>,
}

struct Written {
    /// The files of each displaced board that was kept, even if something failed after it.
    kept: Vec<Vec<PathBuf>>,
    result: io::Result<()>,
}

/// Tells boards apart without keeping them in memory.
#[derive(Default)]
struct Version {
    origin: Weak<simulation::World>,
    generation: u64,
    file: Option<PathBuf>,
}

impl Version {
    fn of(board: &Board) -> Self {
        Self {
            origin: Arc::downgrade(&board.origin),
            generation: board.world.generation(),
            file: board.file.clone(),
        }
    }

    fn was_edited(&self, board: &Board) -> bool {
        self.origin.as_ptr() != Arc::as_ptr(&board.origin) || self.file != board.file
    }

    fn differs(&self, board: &Board) -> bool {
        self.was_edited(board) || self.generation != board.world.generation()
    }
}

/// Everything that is saved.
#[derive(SystemParam)]
struct State<'w> {
    grid: Res<'w, Grid>,
    view: Res<'w, View>,
    settings: ResMut<'w, Settings>,
}

impl State<'_> {
    fn saved(&self) -> Saved {
        Saved {
            settings: self.settings.clone(),
            mode: self.grid.mode(),
            speed: self.grid.speed(),
            pause_when_settled: self.grid.pauses_when_settled(),
            records: self.grid.records().clone(),
            view: Some(self.view.goal()),
        }
    }
}

impl Autosave {
    /// `restored` are the boards that the files hold already.
    pub fn new(store: Store, restored: &[Option<Board>; 3]) -> Self {
        let boards =
            restored.each_ref().map(|board| board.as_ref().map(Version::of).unwrap_or_default());
        Self {
            store: Arc::new(store),
            settings: None,
            boards,
            displaced: Vec::new(),
            changed_at: None,
            writing: None,
        }
    }

    pub fn is_pending(&self) -> bool {
        self.changed_at.is_some() || self.writing.is_some()
    }

    /// How long the present changes may wait, if there are any.
    fn delay(&self, state: &State) -> Option<Duration> {
        let boards = || {
            Mode::ALL
                .into_iter()
                .map(|mode| (&self.boards[mode as usize], state.grid.board_of(mode)))
        };
        let saved = state.saved();
        let chosen = self.settings.clone().map(|old| Saved { view: saved.view, ..old }).as_ref()
            != Some(&saved);
        if chosen || !self.displaced.is_empty() || boards().any(|(old, new)| old.was_edited(new)) {
            Some(AFTER_EDIT)
        } else if self.settings.as_ref() != Some(&saved)
            || boards().any(|(old, new)| old.differs(new))
        {
            Some(if state.grid.is_running() { WHILE_RUNNING } else { AFTER_EDIT })
        } else {
            None
        }
    }

    fn start_writing(&mut self, state: &State) {
        let mut boards = Vec::new();
        for (mode, version) in Mode::ALL.into_iter().zip(&mut self.boards) {
            let board = state.grid.board_of(mode);
            if version.differs(board) {
                *version = Version::of(board);
                boards.push((mode, board.clone()));
            }
        }
        let (store, displaced, settings) =
            (self.store.clone(), self.displaced.clone(), state.saved());
        (self.settings, self.changed_at) = (Some(settings.clone()), None);
        // The displaced boards go first, since the boards after them overwrite their only copy.
        self.writing = Some(Task::spawn(move |_| {
            let mut kept = Vec::new();
            let result = (displaced
                .iter()
                .try_for_each(|board| store.keep_displaced(board).map(|files| kept.push(files))))
            .and_then(|()| {
                boards.iter().try_for_each(|(mode, board)| store.save_board(*mode, board))
            })
            .and_then(|()| store.save_settings(&settings));
            Written { kept, result }
        }));
    }

    /// Takes in the write under way, if it ends within `patience`.
    fn finish_writing(&mut self, patience: Duration, settings: &mut Settings) -> io::Result<()> {
        let Some(Written { kept, result }) =
            self.writing.as_ref().and_then(|task| task.wait(patience))
        else {
            return Ok(());
        };
        self.writing = None;
        self.displaced.drain(..kept.len());
        kept.into_iter().flatten().for_each(|path| settings.remember_file(path));
        // After a failure everything is written again.
        result.inspect_err(|_| (self.settings, self.boards) = default())
    }
}

fn note_files(
    mut events: MessageReader<Event>,
    mut settings: ResMut<Settings>,
    mut autosave: Option<ResMut<Autosave>>,
) {
    for event in events.read() {
        match (event, &mut autosave) {
            (Event::UsedFile(path), _) => settings.remember_file(path.clone()),
            (Event::Displaced(board), Some(autosave)) => autosave.displaced.push(board.clone()),
            _ => {}
        }
    }
}

fn save_when_due(
    mut autosave: ResMut<Autosave>,
    mut state: State,
    mut commands: MessageWriter<Command>,
    time: Res<Time<Real>>,
) {
    if let Err(error) = autosave.finish_writing(Duration::ZERO, &mut state.settings) {
        commands.write(
            Notice::new(Severity::Error, format!("Automatic saving failed: {error}")).into(),
        );
        autosave.changed_at = Some(time.elapsed() + WHILE_RUNNING);
    }
    match autosave.delay(&state) {
        None => autosave.changed_at = None,
        Some(delay) => {
            let due = *autosave.changed_at.get_or_insert(time.elapsed()) + delay;
            if time.elapsed() >= due && autosave.writing.is_none() && !state.grid.is_drawing() {
                autosave.start_writing(&state);
            }
        }
    }
}

fn save_on_exit(mut autosave: ResMut<Autosave>, mut state: State) {
    // The write under way; then the latest boards; then the recent files that those added.
    for round in 0..3 {
        if round > 0 {
            autosave.start_writing(&state);
        }
        if let (Err(error), 2) =
            (autosave.finish_writing(Duration::MAX, &mut state.settings), round)
        {
            error!("automatic saving failed: {error}");
        }
    }
}
