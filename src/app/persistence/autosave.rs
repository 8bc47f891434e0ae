//! Decides when the data folder is written.

use std::{sync::Arc, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};
use lifelab_core::model::Document;

use super::{
    saved::SavedSettings,
    writer::{Latest, Version, Writer},
};
use crate::{
    app::{
        camera::View,
        exercises::active::ActiveExercise,
        requests::{Displaced, UsedFile},
        settings::Settings,
    },
    play::{Editor, Grid, Notices, Playback, Task},
    shell,
};

/// How long a change waits to be saved: an edit, and mere progress of the run.
const AFTER_EDIT: Duration = Duration::from_secs(1);
const WHILE_RUNNING: Duration = Duration::from_secs(30);
const AFTER_FAILURE: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    let saving = (note_changes, save_when_due).chain().run_if(resource_exists::<Autosave>);
    app.add_systems(PostUpdate, (note_files, saving).chain());
}

/// Absent where nothing can be saved.
#[derive(Resource)]
pub struct Autosave {
    writer: Arc<Writer>,
    /// When to write the changes that have been noticed.
    due: Option<Duration>,
    writing: Option<Task<Result<(), String>>>,
    /// Whether the user has been told that saving fails, and it has not worked since.
    is_failing: bool,
}

impl Autosave {
    pub(super) fn new(writer: Writer, is_failing: bool) -> Self {
        let writer = Arc::new(writer);
        let for_exit = Arc::downgrade(&writer);
        shell::on_sudden_exit(move || drop(for_exit.upgrade().map(|writer| writer.write())));
        Self { writer, due: None, writing: None, is_failing }
    }

    /// The time at which the next write begins.
    pub fn due(&self) -> Option<Duration> {
        self.due
    }

    #[cfg(test)]
    pub fn is_pending(&self) -> bool {
        self.due.is_some() || self.writing.is_some()
    }

    /// Writes now, on this thread.
    pub(super) fn flush(&self) -> Result<(), String> {
        self.writer.write()
    }

    pub(super) fn has_displaced(&self) -> bool {
        !self.writer.latest().displaced.is_empty()
    }
}

/// Cmd+Q on a Mac ends the program without another frame.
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
    exercise: Res<'w, ActiveExercise>,
}

impl Game<'_> {
    fn saved_settings(&self) -> SavedSettings {
        let shown = (self.playback.speed(), self.settings.style);
        let (speed, style) = self.exercise.set_aside().unwrap_or(shown);
        let settings = Settings { style, ..self.settings.clone() };
        SavedSettings { settings, mode: self.grid.mode(), speed, view: Some(self.view.goal()) }
    }

    /// How long the changes since `old` may wait, if there are any.
    fn delay(&self, old: &Latest, settings: &SavedSettings) -> Option<Duration> {
        let any_document = |changed: fn(&Version, &Version) -> bool| {
            self.grid.documents().any(|new| {
                let before = old.documents.iter().find(|old| old.mode == new.mode);
                before.is_none_or(|old| changed(&Version::of(old), &Version::of(new)))
            })
        };
        let but_for_the_view =
            old.settings.clone().map(|old| SavedSettings { view: settings.view, ..old });
        if but_for_the_view.as_ref() != Some(settings) || any_document(Version::was_edited) {
            Some(AFTER_EDIT)
        } else if old.settings.as_ref() != Some(settings) || any_document(Version::differs) {
            Some(if self.playback.is_running() { WHILE_RUNNING } else { AFTER_EDIT })
        } else {
            None
        }
    }
}

fn note_files(
    mut used: MessageReader<UsedFile>,
    mut displaced: MessageReader<Displaced>,
    mut settings: ResMut<Settings>,
    autosave: Option<Res<Autosave>>,
) {
    if let Some(autosave) = autosave {
        let mut latest = autosave.writer.latest();
        latest.displaced.extend(displaced.read().map(|Displaced(document)| document.clone()));
        latest.newly_kept.drain(..).for_each(|path| settings.remember_file(path));
    }
    used.read().for_each(|UsedFile(path)| settings.remember_file(path.clone()));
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
    let (settings, writer) = (game.saved_settings(), autosave.writer.clone());
    let mut latest = writer.latest();
    // A run that has just paused need not wait as long as one that is going.
    let paused = autosave.due.filter(|_| !game.playback.is_running() && !autosave.is_failing);
    let Some(delay) = game.delay(&latest, &settings).or(paused.map(|_| AFTER_EDIT)) else { return };
    let due = time.elapsed() + delay;
    autosave.due = Some(autosave.due.map_or(due, |earlier| earlier.min(due)));
    latest.settings = Some(settings);
    latest.documents = game.grid.documents().map(Document::clone).collect();
}

fn save_when_due(
    mut autosave: ResMut<Autosave>,
    mut notices: ResMut<Notices>,
    time: Res<Time<Real>>,
) {
    if let Some(finished) = autosave.writing.as_ref().and_then(Task::poll) {
        let failure = finished.map_or_else(
            |bug| Some(bug.to_string()),
            |it| it.err().map(|why| format!("failed: {why}")),
        );
        if let Some(failure) = &failure {
            autosave.due.get_or_insert(time.elapsed() + AFTER_FAILURE);
            if !autosave.is_failing {
                notices.alarm(format!("Automatic saving {failure}"));
            }
        }
        (autosave.writing, autosave.is_failing) = (None, failure.is_some());
    }
    if autosave.writing.is_none() && autosave.due.take_if(|due| time.elapsed() >= *due).is_some() {
        let writer = autosave.writer.clone();
        autosave.writing = Some(Task::spawn(async move |_| writer.write()));
    }
}
