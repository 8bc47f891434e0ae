//! Hands each request, and each finished job, to the part of `play` that it concerns.

use std::{path::PathBuf, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};
use lifelab_core::{
    life,
    model::{Document, Edit, Edited, Mode, Snapshot},
};
use web_time::Instant;

use super::{modes::Playing, phase::Phase};
use crate::{
    play::{
        Editor, EditorRequest, EditorResult, Files, Gesture, Grid, Jobs, Kind, Notice, Notices,
        Opened, Outcome, Playback, PlaybackRequest, Queue, Request, Severity,
    },
    shell::ToSystem,
};

/// Requests left over after this long wait for the next frame.
const APPLY_BUDGET: Duration = Duration::from_millis(25);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Queue>()
        .init_resource::<Jobs>()
        .init_resource::<Editor>()
        .init_resource::<Playback>()
        .init_resource::<Files>()
        .init_resource::<Notices>()
        .insert_resource(Ticks { budget: Duration::from_millis(8), deadline: None })
        .add_message::<Request>()
        .add_message::<NewBoard>()
        .add_message::<UsedFile>()
        .add_message::<Choice>()
        .add_message::<Displaced>()
        .add_systems(PreUpdate, (apply_requests, follow_mode).chain().in_set(Phase::Apply))
        .configure_sets(FixedUpdate, (Phase::Advance, Phase::Supervise).run_if(may_advance))
        .add_systems(FixedUpdate, supervise_run.in_set(Phase::Supervise));
}

/// Other cells are on show, so the view should fit them, or the region given.
#[derive(Message)]
pub struct NewBoard(pub Option<life::Rect>);

/// The patterns of a post, one of which the user should choose.
#[derive(Message)]
pub struct Choice(pub Vec<life::Pattern>);

/// A file that was opened or saved.
#[derive(Message)]
pub struct UsedFile(pub PathBuf);

/// A document with unsaved work, which another has replaced.
#[derive(Message)]
pub struct Displaced(pub Document);

#[derive(Resource)]
pub struct Ticks {
    /// How much of a frame its fixed ticks may take together. Generations owed past it are dropped.
    pub budget: Duration,
    /// `None` in the frame that starts a run, whose ticks stand for time that passed while paused.
    deadline: Option<Instant>,
}

#[derive(SystemParam)]
struct Router<'w> {
    queue: ResMut<'w, Queue>,
    jobs: ResMut<'w, Jobs>,
    grid: ResMut<'w, Grid>,
    editor: ResMut<'w, Editor>,
    playback: ResMut<'w, Playback>,
    files: ResMut<'w, Files>,
    notices: ResMut<'w, Notices>,
    new_boards: MessageWriter<'w, NewBoard>,
    used_files: MessageWriter<'w, UsedFile>,
    choices: MessageWriter<'w, Choice>,
    displaced: MessageWriter<'w, Displaced>,
    system: MessageWriter<'w, ToSystem>,
}

fn apply_requests(
    mut requests: ResMut<Messages<Request>>,
    mut router: Router,
    mut ticks: ResMut<Ticks>,
) {
    let (began, was_running) = (Instant::now(), router.playback.is_running());
    router.take_outcomes();
    for request in requests.drain() {
        router.queue.push(request, &mut router.jobs);
    }
    while began.elapsed() < APPLY_BUDGET
        && let Some(request) = router.queue.pop(&mut router.jobs)
    {
        router.apply(request);
        router.take_outcomes();
    }
    router.editor.paint_stroke(router.grid.session_mut(), &mut router.notices);
    ticks.deadline = was_running.then(|| Instant::now() + ticks.budget);
}

impl Router<'_> {
    fn apply(&mut self, request: Request) {
        let Self { queue, jobs, grid, editor, playback, files, notices, .. } = self;
        let session = grid.session_mut();
        if ends_a_stroke(&request) {
            editor.end_stroke(session, notices);
        }
        match request {
            Request::SetMode(mode) => _ = self.set_mode(mode),
            Request::Playback(start)
                if playback.is_started_by(start) && session.document().is_over() =>
            {
                queue.push_next(start);
                queue.push_next(Edit::Reset);
            }
            Request::Playback(request) => playback.apply(request, session, jobs, notices),
            Request::Editor(request) => {
                let holds_the_run = match request {
                    EditorRequest::Lift => true,
                    EditorRequest::Adjust(_) => editor.floating().is_none(),
                    EditorRequest::BeginStroke(..)
                    | EditorRequest::Place(_)
                    | EditorRequest::PlaceGrip(_) => session.document().challenge.is_some(),
                    _ => false,
                };
                if holds_the_run {
                    playback.pause(session);
                }
                if let Some(edit) = editor.apply(request, session, jobs, notices) {
                    queue.push_next(edit);
                }
            }
            Request::File(request) => files.apply(request, session.document(), jobs, notices),
            Request::Edit(edit) => {
                if edit.stops_the_run() {
                    playback.pause(session);
                }
                start_edit(edit, session.document().clone(), jobs);
            }
            Request::Undo | Request::Redo => {
                playback.pause(session);
                let before = session.document().clone();
                if matches!(request, Request::Undo) {
                    session.undo()
                } else {
                    session.redo()
                }
                editor.let_go();
                notices.clear();
                if before.notes.name != session.document().notes.name
                    || layout(&before.current) != layout(&session.document().current)
                {
                    self.new_boards.write(NewBoard(None));
                }
            }
            Request::Cancel if playback.stalled_for().is_some() => playback.pause(session),
            Request::Cancel => editor.cancel(),
            Request::Notify(notice) => notices.show(notice),
        }
    }

    fn take_outcomes(&mut self) {
        while let Some(finished) = self.jobs.take_finished() {
            match finished {
                Ok(outcome) => self.finish(outcome),
                Err((Kind::Save | Kind::Export { .. }, message)) => self.notices.alarm(message),
                Err((_, message)) => self.notices.error(message),
            }
        }
    }

    fn finish(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Edited(Edited { document, warnings }, gesture) => {
                if layout(&document.current) != layout(self.grid.snapshot()) {
                    self.new_boards.write(NewBoard(None));
                }
                let selection = self.editor.selection();
                self.editor.select(selection, &document.current);
                self.grid.session_mut().change(document, gesture);
                self.notices.warn(&warnings);
            }
            Outcome::Replaced { edited: Edited { document, warnings }, fit } => {
                if fit || layout(&document.current) != layout(self.grid.snapshot()) {
                    self.new_boards.write(NewBoard(None));
                }
                self.replace(document, false);
                self.notices.warn(&warnings);
            }
            Outcome::Opened(Opened { document, warnings, path, view }) => {
                if self.set_mode(document.mode) {
                    self.replace(document, path.is_some());
                    self.new_boards.write(NewBoard(view));
                    self.used_files.write_batch(path.map(UsedFile));
                    self.notices.warn(&warnings);
                }
            }
            Outcome::Arrived(arrival) => {
                self.playback.arrive(arrival, self.grid.session_mut(), &mut self.notices);
            }
            Outcome::Editor(result) => {
                match &result {
                    EditorResult::Copied(text, _) => {
                        _ = self.system.write(ToSystem::Copy(text.clone()))
                    }
                    EditorResult::Placed(.., Some(warning)) => {
                        self.queue.push_next(Notice::new(Severity::Info, warning));
                    }
                    _ => {}
                }
                if let Some(edit) =
                    self.editor.finish(result, self.grid.snapshot(), &mut self.notices)
                {
                    self.queue.push_next(edit);
                }
            }
            Outcome::Choice(patterns) => _ = self.choices.write(Choice(patterns)),
            Outcome::Saved(saved) => {
                let paths = saved.kept.iter().chain([&saved.path]);
                self.used_files.write_batch(paths.cloned().map(UsedFile));
                saved.report(&mut self.grid, &mut self.notices);
            }
            Outcome::Exported(sentences) => match &sentences[..] {
                [saved] => self.notices.info(saved),
                _ => self.notices.warn(&sentences),
            },
        }
    }

    /// Whether the game has that mode.
    fn set_mode(&mut self, mode: Mode) -> bool {
        if mode != self.grid.mode() {
            self.playback.pause(self.grid.session_mut());
            if let Err(lacking) = self.grid.set_mode(mode) {
                self.notices.error(lacking);
                return false;
            }
            self.editor.let_go();
            self.notices.clear();
            self.new_boards.write(NewBoard(None));
        }
        true
    }

    /// A file displaces even a preset or a soup into the recent files, since it may come from a
    /// stray drop or a double click.
    fn replace(&mut self, document: Document, by_file: bool) {
        self.playback.pause(self.grid.session_mut());
        self.playback.forget_board();
        self.editor.let_go();
        let old = self.grid.session_mut().replace(document);
        let is_in_no_file = old.file.is_none() || !old.is_at_start();
        if old.has_unsaved_work() || (by_file && is_in_no_file && old.start.population() > 0) {
            self.displaced.write(Displaced(old));
        }
    }
}

fn start_edit(edit: Edit, document: Document, jobs: &mut Jobs) {
    let (replaces, fit) = (edit.replaces_cells(), !matches!(edit, Edit::Clear));
    let gesture = matches!(edit, Edit::SetTurnChance(_)).then_some(Gesture::Slider);
    jobs.start("Editing", Kind::Change, async move |_| {
        let edited = edit.apply(&document)?;
        Ok(if replaces {
            Outcome::Replaced { edited, fit }
        } else {
            Outcome::Edited(edited, gesture)
        })
    });
}

fn ends_a_stroke(request: &Request) -> bool {
    use EditorRequest::*;
    use PlaybackRequest::*;
    !matches!(
        request,
        Request::Editor(ExtendStroke(_) | RestateStroke(..) | AbandonStroke)
            | Request::Playback(SetSpeed(_) | ShiftSpeed(_))
            | Request::Notify(_)
    )
}

/// What decides how much room the board takes in the view.
fn layout(snapshot: &Snapshot) -> (Option<life::Size>, bool) {
    (snapshot.topology().size(), snapshot.comparison().is_some())
}

/// The grid is the authority on the mode, since opening a file can change it between two requests.
fn follow_mode(grid: Res<Grid>, state: Res<State<Playing>>, mut next: ResMut<NextState<Playing>>) {
    if **state != Playing(grid.mode()) {
        next.set(Playing(grid.mode()));
    }
}

/// The run holds while the user draws, and while a job is changing the board.
fn may_advance(
    playback: Res<Playback>,
    editor: Res<Editor>,
    (jobs, queue): (Res<Jobs>, Res<Queue>),
    ticks: Res<Ticks>,
) -> bool {
    let is_in_time = ticks.deadline.is_some_and(|deadline| Instant::now() < deadline);
    let is_settled = jobs.awaited().is_none() && queue.is_empty();
    playback.is_running() && !editor.is_drawing() && is_settled && is_in_time
}

fn supervise_run(
    mut playback: ResMut<Playback>,
    mut grid: ResMut<Grid>,
    mut jobs: ResMut<Jobs>,
    mut notices: ResMut<Notices>,
) {
    playback.supervise(grid.session_mut(), &mut jobs, &mut notices);
}
