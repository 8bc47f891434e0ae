//! Notices what has changed, and decides when the data folder is written.

use std::{sync::Arc, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};
use lifelab_core::model::Document;

use super::{
    saved::SavedSettings,
    writer::{Version, Wanted, Writer},
};
use crate::{
    app::{
        camera::View,
        circuit::CircuitPace,
        exercises::active::ActiveExercise,
        phase::{Phase, WakeUp},
        progress::PlayerProgress,
        requests::{Displaced, UsedFile},
        settings::Settings,
    },
    play::{Editor, Files, Grid, Notices, Playback, Task},
    shell,
};

/// How long a change waits to be saved.
const AFTER_EDIT: Duration = Duration::from_secs(1);
const WHILE_RUNNING: Duration = Duration::from_secs(30);
const AFTER_FAILURE: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    let saving =
        (note_displaced_boards, note_changes, finish_writing, report_late_failure, write_when_due)
            .chain()
            .run_if(resource_exists::<Autosave>);
    app.add_message::<Autosaved>()
        .add_message::<RoomMade>()
        .add_systems(Last, (note_used_files, saving).chain().in_set(Phase::Save));
}

/// The data folder has been written, so File > Recent may have other boards.
#[derive(Message)]
pub struct Autosaved;

/// The user has deleted something from the data folder, so a save that failed may work now.
#[derive(Message)]
pub struct RoomMade;

/// This resource is absent where nothing can be saved.
#[derive(Resource)]
pub struct Autosave {
    writer: Arc<Writer>,
    /// When to write the changes that have been noticed, on the clock of `Time<Real>`.
    due: Option<Duration>,
    writing: Option<Task<Result<(), String>>>,
    /// Whether the user has been told that saving fails, and it has not worked since.
    is_failing: bool,
}

impl Autosave {
    pub(super) fn new(writer: Writer) -> Self {
        let writer = Arc::new(writer);
        let for_exit = Arc::downgrade(&writer);
        shell::on_sudden_exit(move || {
            if let Some(writer) = for_exit.upgrade() {
                // There is no frame left in which to report a failure.
                writer.write().ok();
            }
        });
        Self { writer, due: None, writing: None, is_failing: false }
    }

    #[cfg(test)]
    pub fn is_pending(&self) -> bool {
        self.due.is_some() || self.writing.is_some()
    }

    /// Writes now, on this thread.
    pub(super) fn flush(&self) -> Result<(), String> {
        self.writer.write()
    }

    /// Whether a drawing has yet to reach File > Recent.
    pub(super) fn has_displaced_work(&self) -> bool {
        self.writer.wanted().displaced.iter().any(Document::has_unsaved_work)
    }

    fn write_by(&mut self, time: Duration) {
        self.due = Some(self.due.map_or(time, |earlier| earlier.min(time)));
    }
}

/// Cmd+Q on a Mac ends the program without another frame, but it does drop the resources.
impl Drop for Autosave {
    fn drop(&mut self) {
        if let Err(error) = self.flush() {
            error!("automatic saving failed: {error}");
        }
    }
}

/// Everything that is saved.
#[derive(SystemParam)]
struct Game<'w> {
    grid: Res<'w, Grid>,
    playback: Res<'w, Playback>,
    view: Res<'w, View>,
    settings: Res<'w, Settings>,
    progress: Res<'w, PlayerProgress>,
    exercise: Res<'w, ActiveExercise>,
    circuit: Res<'w, CircuitPace>,
}

impl Game<'_> {
    /// The user's own speed and colours are saved, and not those that an exercise or a circuit has lent.
    fn saved_settings(&self) -> SavedSettings {
        let mut saved = SavedSettings {
            settings: self.settings.clone(),
            mode: self.grid.mode(),
            speed: self.circuit.own_speed().unwrap_or(self.playback.speed()),
            view: Some(self.view.goal()),
        };
        if let Some(own) = self.exercise.own_choices() {
            saved.speed = own.speed;
            saved.settings.style = own.style;
        }
        saved
    }

    /// How long the changes since `old` may wait to be saved. `None` if nothing has changed.
    fn delay(&self, old: &Wanted, settings: &SavedSettings) -> Option<Duration> {
        let Some(old_settings) = &old.settings else { return Some(AFTER_EDIT) };
        let has_moved = old_settings.view != settings.view;
        let has_chosen = SavedSettings { view: settings.view, ..old_settings.clone() } != *settings;
        let has_achieved = old.progress != **self.progress;
        let has_edited = self.any_board(old, Version::differs_by_an_edit);
        let has_run = self.any_board(old, Version::differs);

        if has_chosen || has_achieved || has_edited {
            Some(AFTER_EDIT)
        } else if has_moved || has_run {
            Some(if self.playback.is_running() { WHILE_RUNNING } else { AFTER_EDIT })
        } else {
            None
        }
    }

    /// Whether `has_changed` is true of any mode's board, against the one in `old`.
    fn any_board(&self, old: &Wanted, has_changed: fn(&Version, &Version) -> bool) -> bool {
        self.grid.documents().any(|new| {
            let before = old.documents.iter().find(|before| before.mode == new.mode);
            before.is_none_or(|before| has_changed(&Version::of(before), &Version::of(new)))
        })
    }
}

fn note_used_files(
    mut used: MessageReader<UsedFile>,
    mut settings: ResMut<Settings>,
    files: Res<Files>,
) {
    for UsedFile(path) in used.read() {
        // The library lists the data folder's patterns.
        if files.data_folder().is_none_or(|data| !path.starts_with(data)) {
            settings.remember_file(path.clone());
        }
    }
}

fn note_displaced_boards(
    mut displaced: MessageReader<Displaced>,
    mut autosave: ResMut<Autosave>,
    time: Res<Time<Real>>,
) {
    for Displaced(document) in displaced.read() {
        autosave.writer.wanted().displaced.push(document.clone());
        // The user may look for it straight away.
        autosave.write_by(time.elapsed());
    }
}

fn note_changes(
    mut autosave: ResMut<Autosave>,
    game: Game,
    editor: Res<Editor>,
    time: Res<Time<Real>>,
) {
    // Holding on to the board would make each cell of a stroke copy it.
    if editor.is_drawing() {
        return;
    }
    // A run that has just paused need not wait as long as one that is going.
    if autosave.due.is_some() && !game.playback.is_running() && !autosave.is_failing {
        autosave.write_by(time.elapsed() + AFTER_EDIT);
    }
    let settings = game.saved_settings();
    let Some(delay) = game.delay(&autosave.writer.wanted(), &settings) else { return };
    autosave.write_by(time.elapsed() + delay);

    let mut wanted = autosave.writer.wanted();
    wanted.settings = Some(settings);
    wanted.progress.clone_from(&game.progress);
    wanted.documents = game.grid.documents().cloned().collect();
}

fn finish_writing(
    mut autosave: ResMut<Autosave>,
    mut notices: ResMut<Notices>,
    mut autosaved: MessageWriter<Autosaved>,
    time: Res<Time<Real>>,
) {
    let Some(finished) = autosave.writing.as_ref().and_then(Task::poll) else { return };
    autosave.writing = None;
    autosaved.write(Autosaved);

    let failure = match finished {
        Ok(Ok(())) => None,
        Ok(Err(why)) => Some(format!("Automatic saving failed: {why}")),
        Err(bug) => Some(format!("Automatic saving {bug}")),
    };
    let was_failing = autosave.is_failing;
    autosave.is_failing = failure.is_some();
    if let Some(failure) = failure {
        autosave.write_by(time.elapsed() + AFTER_FAILURE);
        if !was_failing {
            notices.alarm(failure);
        }
    } else if was_failing {
        say_that_saving_works(&mut notices);
    }
}

/// A browser takes a file at once, and finds out only afterwards that it has no room for it.
fn report_late_failure(mut notices: ResMut<Notices>, mut was_failing: Local<bool>) {
    let failure = shell::storage_failure();
    match &failure {
        Some(why) if !*was_failing => notices.alarm(format!("Automatic saving failed: {why}")),
        None if *was_failing => say_that_saving_works(&mut notices),
        _ => {}
    }
    *was_failing = failure.is_some();
}

fn say_that_saving_works(notices: &mut Notices) {
    notices.dismiss_all();
    notices.info("Automatic saving works again");
}

fn write_when_due(
    mut autosave: ResMut<Autosave>,
    mut wake_up: ResMut<WakeUp>,
    mut room_made: MessageReader<RoomMade>,
    time: Res<Time<Real>>,
) {
    if room_made.read().count() > 0 && autosave.is_failing {
        autosave.write_by(time.elapsed());
    }
    let is_due = autosave.due.is_some_and(|due| time.elapsed() >= due);
    if is_due && autosave.writing.is_none() {
        let writer = autosave.writer.clone();
        autosave.due = None;
        let writing = Task::spawn(async move |progress| writer.write_as_a_job(progress).await);
        autosave.writing = Some(writing);
    }
    wake_up.0 = autosave.due;
}
