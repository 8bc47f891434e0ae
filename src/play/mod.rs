//! The one mutable state, the commands that change it, and its history.
//!
//! A front end drives a [`Simulation`] with three calls: [`Simulation::send`] for whatever the user
//! asks, [`Simulation::apply_commands`] once a frame, and [`Simulation::tick`] on its fixed
//! timestep. None of them blocks for long: slow work goes to a thread, on a snapshot of the board.

mod command;
mod editing;
mod files;
mod graph;
mod history;
mod lookout;
pub(crate) mod runner;
mod running;
mod session;
pub mod store;
mod task;
#[cfg(test)]
pub mod tests;
mod timeline;
mod travel;

use std::{
    collections::VecDeque,
    fmt::Display,
    path::PathBuf,
    time::{Duration, Instant},
};

pub use board::Board;
pub use command::{Command, Source};
pub use edit::Edit;
pub use editing::Floating;
pub use graph::Sample;
pub use session::Session;
pub use setup::{Launch, Mode, Notes, Setup, SetupError, Start};
pub use snapshot::Snapshot;
pub use speed::Speed;
pub use task::Task;

use crate::life::{EngineOptions, Progress};

/// How long a frame waits for new work before leaving it to finish in the background.
const PATIENCE: Duration = Duration::from_millis(20);
/// How long cancelled work gets to hand over what it has reached.
const GRACE: Duration = Duration::from_millis(50);

/// Commands left over after this long wait for the next frame.
const FRAME_LIMIT: Duration = Duration::from_millis(50);
const MAX_QUEUED_STEPS: usize = 4;

/// A board for each mode, and what is being done to the current one.
pub struct Simulation {
    mode: Mode,
    sessions: [Session; 3],
    speed: Speed,
    pause_when_settled: bool,
    options: EngineOptions,
    records: puzzle::Records,
    run: Option<running::Run>,
    stroke: Option<editing::Stroke>,
    floating: Option<Floating>,
    queue: VecDeque<Command>,
    job: Option<Job>,
    notice: Option<Notice>,
    events: Vec<Event>,
}

/// Work in the background. Later commands wait for it, so that they apply in order.
struct Job {
    pub label: &'static str,
    /// The generations that a jump goes from and to.
    span: Option<(u64, u64)>,
    /// A save is never called off, since the user could not tell whether it had happened.
    must_finish: bool,
    task: Task<Box<dyn FnOnce(&mut Simulation) + Send>>,
}

/// Something that the user is waiting for.
pub struct Work {
    pub label: &'static str,
    pub waited: Duration,
    /// The generation reached, and what share of the way that is.
    pub progress: Option<(u64, f32)>,
}

impl Work {
    fn new(
        label: &'static str,
        waited: Duration,
        span: Option<(u64, u64)>,
        progress: &Progress,
    ) -> Self {
        let progress = span.map(|(from, to)| {
            let reached = progress.reached().max(from);
            (reached, (reached - from) as f32 / (to - from).max(1) as f32)
        });
        Self { label, waited, progress }
    }
}

/// A message for the user, shown until the next one or until it is dismissed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub severity: Severity,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Info,
    Warning,
    Error,
}

/// Something that the front end should follow up.
#[derive(Clone, Debug)]
pub enum Event {
    /// Other cells are on show, so the view should fit them.
    NewBoard,
    /// Pattern text for the system clipboard.
    Copied(String),
    /// A file that was opened or saved.
    UsedFile(PathBuf),
    /// A board with unsaved work, which another has replaced.
    Displaced(Document),
}

impl Default for Simulation {
    fn default() -> Self {
        Self {
            mode: Mode::Life,
            sessions: Mode::ALL.map(|mode| Session::new(Document::blank(mode))),
            speed: Speed::default(),
            pause_when_settled: false,
            options: EngineOptions::default(),
            records: puzzle::Records::default(),
            run: None,
            stroke: None,
            floating: None,
            queue: VecDeque::new(),
            job: None,
            notice: None,
            events: Vec::new(),
        }
    }
}

impl Simulation {
    /// Queues a command for [`Self::apply_commands`].
    pub fn send(&mut self, command: Command) {
        let jumping = self.job.as_ref().is_some_and(|job| job.span.is_some());
        let command = match command {
            Command::ToggleRun | Command::PauseOrStep if jumping => Command::Pause,
            command => command,
        };
        // A key held down on a slow board must not run up steps that go on after it is let go.
        match command {
            _ if self.job.is_none() => {}
            Command::Pause | Command::Cancel => self.queue.retain(|queued| !queued.is_step()),
            _ if command.is_step() && self.queue.len() >= MAX_QUEUED_STEPS => return,
            _ => {}
        }
        self.queue.push_back(command);
    }

    /// Waits for any save that has been asked for, before the program ends.
    pub fn finish_saving(&mut self) {
        while self.job.as_ref().is_some_and(|job| job.must_finish)
            || self.queue.iter().any(|command| matches!(command, Command::Save(_)))
        {
            self.apply_commands();
            std::thread::sleep(PATIENCE);
        }
    }

    /// Applies the queued commands in order, and takes in what background work has finished.
    pub fn apply_commands(&mut self) {
        let began = Instant::now();
        while self.finish_job() && began.elapsed() < FRAME_LIMIT {
            let Some(command) = self.queue.pop_front() else { break };
            self.apply(command);
        }
        self.paint_stroke();
        if self.stroke.is_none() {
            let (running, session) = (self.is_running(), &mut self.sessions[self.mode as usize]);
            session.lookout.update(&session.board, running);
        }
    }

    fn apply(&mut self, command: Command) {
        if !matches!(command, Command::ExtendStroke(_) | Command::SetSpeed(_)) {
            self.end_stroke();
        }
        match command {
            Command::SetMode(mode) => self.set_mode(mode),
            Command::ToggleRun if self.is_running() => self.pause(),
            Command::PauseOrStep if self.is_running() => self.pause(),
            Command::Pause => self.pause(),
            Command::Start | Command::ToggleRun => self.start(),
            Command::Step | Command::PauseOrStep => self.step(),
            Command::StepBack => self.step_back(),
            Command::GoTo(generation) => self.go_to(generation),
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::PauseWhenSettled(on) => self.pause_when_settled = on,
            Command::Edit(edit) => self.edit(edit),
            Command::Undo => self.revisit(Session::undo),
            Command::Redo => self.revisit(Session::redo),
            Command::BeginStroke(cell) => self.begin_stroke(cell),
            Command::ExtendStroke(cell) => self.extend_stroke(cell),
            Command::EndStroke => {}
            Command::Select(region) => self.select(region),
            Command::SelectAll => self.select(self.snapshot().bounds()),
            Command::Copy => self.copy(false),
            Command::CopyPrintout => match exercises::printout(&self.board().setup) {
                Some(text) => self.events.push(Event::Copied(text)),
                None => self.tell(
                    Severity::Info,
                    "The printout is for Life with dead edges, on a board of up to 100x100",
                ),
            },
            Command::Cut => self.copy(true),
            Command::EraseSelection => self.edit_selection(Edit::Erase),
            Command::FillSelection(coverage, seed) => {
                self.edit_selection(|region| Edit::Fill { region, coverage, seed })
            }
            Command::Transform(symmetry) => self.transform(symmetry),
            Command::Lift => self.lift(),
            Command::Float(source) => self.float(source),
            Command::Place(corner) => self.place(corner),
            Command::Cancel if self.slow_stride().is_some() => self.pause(),
            Command::Cancel => self.cancel(),
            Command::Open(source) => self.open(source),
            Command::Restore(mode, board) => self.sessions[mode as usize] = Session::new(board),
            Command::RestoreMode(mode) => self.mode = mode,
            Command::RestoreRecords(records) => self.records = records,
            Command::Save(path) => self.save(path),
            Command::Export(path, request) => self.export(path, request),
            Command::Notify(notice) => self.notice = notice,
        }
    }

    fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode {
            self.pause();
            self.session_mut().lookout.rest();
            (self.mode, self.floating, self.notice) = (mode, None, None);
            self.events.push(Event::NewBoard);
        }
    }

    fn revisit(&mut self, travel: fn(&mut Session)) {
        self.pause();
        let before = self.board().clone();
        travel(self.session_mut());
        self.session_mut().selection = None;
        (self.floating, self.notice) = (None, None);
        if before.snapshot.topology().size() != self.snapshot().topology().size()
            || before.notes != self.board().notes
        {
            self.events.push(Event::NewBoard);
        }
    }

    /// Runs `work` on a thread, and then `finish` here with its result.
    fn spawn<T: Send + 'static>(
        &mut self,
        label: &'static str,
        work: impl FnOnce(&Progress) -> Result<T, Box<dyn std::error::Error>> + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) -> &mut Job {
        let task = Task::spawn(move |progress| -> Box<dyn FnOnce(&mut Self) + Send> {
            match work(progress).map_err(|error| error.to_string()) {
                Ok(result) => Box::new(|simulation| finish(simulation, result)),
                Err(_) if progress.check().is_err() => Box::new(|_| {}),
                Err(message) => Box::new(|simulation| simulation.tell(Severity::Error, message)),
            }
        });
        self.job.insert(Job { label, span: None, must_finish: false, task })
    }

    /// Whether the way is clear for the next command.
    fn finish_job(&mut self) -> bool {
        while let Some(job) = self.job.take() {
            let mut finish = job.task.wait(PATIENCE.saturating_sub(job.task.age()));
            if finish.is_none() {
                if !self.queue.iter().any(|command| command.interrupts(&job)) {
                    self.job = Some(job);
                    return false;
                }
                job.task.progress().cancel();
                finish = job.task.wait(GRACE);
            }
            if let Some(finish) = finish {
                finish(self);
            }
        }
        true
    }

    fn tell(&mut self, severity: Severity, text: impl Display) {
        self.notice = Some(Notice::new(severity, text));
    }

    /// Shows the warnings, or clears the last notice if there are none.
    fn warn(&mut self, warnings: &[String]) {
        let sentences: Vec<String> =
            warnings.iter().map(|text| Notice::new(Severity::Warning, text).text).collect();
        self.notice =
            (!warnings.is_empty()).then(|| Notice::new(Severity::Warning, sentences.join(" ")));
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.sessions[self.mode as usize]
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn session(&self) -> &Session {
        &self.sessions[self.mode as usize]
    }

    pub fn board_of(&self, mode: Mode) -> &Document {
        &self.sessions[mode as usize].board
    }

    pub fn board(&self) -> &Document {
        self.board_of(self.mode)
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.board().snapshot
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn pauses_when_settled(&self) -> bool {
        self.pause_when_settled
    }

    pub fn records(&self) -> &puzzle::Records {
        &self.records
    }

    pub fn floating(&self) -> Option<&Floating> {
        self.floating.as_ref()
    }

    pub fn work(&self) -> Option<Work> {
        let job = self
            .job
            .as_ref()
            .map(|job| Work::new(job.label, job.task.age(), job.span, job.task.progress()));
        job.or_else(|| self.slow_stride())
    }

    /// Whether there are commands or results that [`Self::apply_commands`] has yet to take in.
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || !self.queue.is_empty()
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}

impl Notice {
    /// Makes a sentence of an error message, unless it starts with a file's name.
    pub fn new(severity: Severity, text: impl Display) -> Self {
        let mut text = text.to_string();
        let first_word = text.split(' ').next().unwrap_or_default();
        if !first_word.is_empty() && first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            text[..1].make_ascii_uppercase();
        }
        if !text.ends_with(['.', '?']) {
            text.push('.');
        }
        Self { severity, text }
    }
}
