//! Hands each request, and each finished job, to the part of `play` that it concerns.
//!
//! This is the only place where the user's wishes change the grid. [`outcomes`] has the second half:
//! what happens when a job comes back.

mod outcomes;

use std::{path::PathBuf, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};
use lifelab_core::{
    errands::ApplyEdit,
    formats::Candidate,
    life,
    model::{Document, Edit, Mode, Snapshot},
};
use web_time::Instant;

use super::{modes::Playing, papers::Papers, phase::Phase};
use crate::{
    play::{
        Editor, EditorRequest, FileRequest, Files, Gesture, Grid, JobKind, JobOutcome, Jobs,
        Notices, Playback, PlaybackRequest, Queue, Request, Restored, Session, perform,
    },
    shell::ToSystem,
};

/// Requests that are left after this much of a frame wait for the next frame.
const APPLY_BUDGET: Duration = Duration::from_millis(25);
/// Half of a frame at 60 frames a second.
const TICK_BUDGET: Duration = Duration::from_millis(8);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Queue>()
        .init_resource::<Jobs>()
        .init_resource::<Editor>()
        .init_resource::<Playback>()
        .init_resource::<Files>()
        .init_resource::<Notices>()
        .insert_resource(Ticks { budget: TICK_BUDGET, deadline: None })
        .add_message::<Request>()
        .add_message::<NewBoard>()
        .add_message::<UsedFile>()
        .add_message::<Choice>()
        .add_message::<Papers>()
        .add_message::<Displaced>()
        .add_message::<BackupRestored>()
        .add_systems(PreUpdate, (apply_requests, follow_mode).chain().in_set(Phase::Apply))
        .configure_sets(FixedUpdate, (Phase::Advance, Phase::Supervise).run_if(may_advance))
        .add_systems(FixedUpdate, supervise_run.in_set(Phase::Supervise));
}

/// Other cells are on show, so the view should fit them, or the region given.
#[derive(Message)]
pub struct NewBoard(pub Option<life::Rect>);

/// The patterns of a post or an archive, one of which the user should choose.
#[derive(Message)]
pub struct Choice(pub Vec<Candidate>);

/// A file that was opened or saved.
#[derive(Message)]
pub struct UsedFile(pub PathBuf);

/// A board that another has replaced, and that should be kept for File > Recent.
#[derive(Message)]
pub struct Displaced(pub Document);

/// A backup has been read, and its progress should be merged.
#[derive(Message)]
pub struct BackupRestored(pub Restored);

/// The time that a frame allows for running the board.
#[derive(Resource)]
pub struct Ticks {
    /// How much of a frame its fixed ticks may take together. Generations owed past it are dropped.
    pub budget: Duration,
    /// When this frame's budget is spent. It is `None` in the frame that starts a run, because that
    /// frame's ticks stand for time that passed while paused.
    deadline: Option<Instant>,
}

/// Everything that a request can change.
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
    papers: MessageWriter<'w, Papers>,
    displaced: MessageWriter<'w, Displaced>,
    restored: MessageWriter<'w, BackupRestored>,
    system: MessageWriter<'w, ToSystem>,
}

fn apply_requests(
    mut requests: ResMut<Messages<Request>>,
    mut router: Router,
    mut ticks: ResMut<Ticks>,
) {
    let began = Instant::now();
    let was_running = router.playback.is_running();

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
            Request::SetMode(mode) => {
                self.set_mode(mode);
            }
            // Starting a puzzle that is over runs it again from its start.
            Request::Playback(start)
                if playback.is_started_by(start) && session.document().is_over() =>
            {
                queue.push_next(start);
                queue.push_next(Edit::Reset);
            }
            Request::Playback(request) => playback.apply(request, session, jobs, notices),
            // An assignment or a hand-in is opened as a pattern is, but it is no board.
            Request::File(FileRequest::Open(ref source))
            | Request::Editor(EditorRequest::Float(ref source))
                if let Some(papers) = Papers::of(source) =>
            {
                self.papers.write(papers);
            }
            Request::Editor(request) => {
                if editor.pauses_the_run(&request, session.document()) {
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
            Request::LeaveChallenge => self.leave_challenge(),
            Request::Undo => self.move_in_history(Session::undo),
            Request::Redo => self.move_in_history(Session::redo),
            Request::Cancel if playback.stalled_for().is_some() => playback.pause(session),
            Request::Cancel => editor.cancel(),
            Request::Notify(notice) => notices.show(notice),
        }
    }

    /// Takes a step back or forward through the undo history, by calling `step`.
    fn move_in_history(&mut self, step: fn(&mut Session)) {
        let session = self.grid.session_mut();
        self.playback.pause(session);
        let before = session.document().clone();
        step(session);
        self.editor.let_go();
        self.notices.clear();

        let after = session.document();
        // Clear leaves the view where it is, so undoing or redoing it does too.
        let is_other_board = before.id != after.id && !is_cleared(&before) && !is_cleared(after);
        if is_other_board || layout(&before.current) != layout(&after.current) {
            self.new_boards.write(NewBoard(after.notes.exercise.and_then(|it| it.view)));
        }
    }

    /// Puts a mode on show, and says whether the game has it.
    fn set_mode(&mut self, mode: Mode) -> bool {
        if mode == self.grid.mode() {
            return true;
        }
        self.playback.pause(self.grid.session_mut());
        if let Err(lacking) = self.grid.set_mode(mode) {
            self.notices.error(lacking);
            return false;
        }
        self.editor.let_go();
        self.notices.clear();
        self.new_boards.write(NewBoard(None));
        true
    }
}

fn start_edit(edit: Edit, document: Document, jobs: &mut Jobs) {
    let replaces_cells = edit.replaces_cells();
    // An empty board gives the view nothing to fit.
    let fit = !matches!(edit, Edit::Clear);
    let gesture = matches!(edit, Edit::SetTurnChance(_)).then_some(Gesture::Slider);
    jobs.start("Editing", JobKind::Change, async move |progress| {
        let edited = perform(ApplyEdit { edit, document }, progress).await??;
        if replaces_cells {
            Ok(JobOutcome::Replaced { edited, fit })
        } else {
            Ok(JobOutcome::Edited(edited, gesture))
        }
    });
}

/// Any request ends the stroke that is being drawn, except those that belong to it or leave the
/// board alone.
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

fn is_cleared(document: &Document) -> bool {
    document.start.population() == 0 && document.challenge.is_none()
}

/// What decides how much room a board takes in the view: its size, and whether there are two of it.
fn layout(snapshot: &Snapshot) -> (Option<life::Size>, bool) {
    (snapshot.topology().size(), snapshot.comparison().is_some())
}

/// Bevy's `State` follows the grid. The grid is the authority on the mode, because opening a file
/// can change the mode between two requests of one frame.
fn follow_mode(grid: Res<Grid>, state: Res<State<Playing>>, mut next: ResMut<NextState<Playing>>) {
    if **state != Playing(grid.mode()) {
        next.set(Playing(grid.mode()));
    }
}

/// The run holds while the user draws, and while a job is changing the board.
fn may_advance(
    playback: Res<Playback>,
    editor: Res<Editor>,
    jobs: Res<Jobs>,
    queue: Res<Queue>,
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
