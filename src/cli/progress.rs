//! A progress bar on standard error, for runs that are long enough to need one.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use lifelab_core::life::Progress;

/// A run that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);
const TEMPLATE: &str = "{wide_bar} {human_pos} of {human_len} {msg}, {elapsed}";
const ENDLESS_TEMPLATE: &str = "{spinner} {human_pos} {msg}, {elapsed}. Ctrl+C stops";

/// Shows what is reported to its progress, and disappears when dropped.
pub struct Bar {
    progress: Progress,
    bar: ProgressBar,
    painter: Option<Painter>,
}

/// The thread that keeps the bar up to date.
struct Painter {
    /// Nothing is ever sent. Dropping this stops the thread.
    stop: Sender<()>,
    thread: JoinHandle<()>,
}

impl Bar {
    /// A bar for a run of `generations` from generation `first`. Only a terminal shows it.
    pub fn start(first: u64, generations: u64) -> Self {
        Self::counting("generations", first, generations)
    }

    /// A bar for `length` of any `things`, numbered from `first`.
    pub fn counting(things: &'static str, first: u64, length: u64) -> Self {
        Self::showing(TEMPLATE, things, first, length)
    }

    /// A count of `things`, for work whose end cannot be foreseen.
    pub fn endless(things: &'static str) -> Self {
        Self::showing(ENDLESS_TEMPLATE, things, 0, u64::MAX)
    }

    fn showing(template: &str, things: &'static str, first: u64, length: u64) -> Self {
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::hidden().with_style(style).with_message(things);
        bar.set_length(length);
        let progress = Progress::default();
        let mut painter = None;
        if length > 0 && io::stderr().is_terminal() {
            let (stop, stopped) = mpsc::channel();
            let bar = bar.clone();
            let progress = progress.clone();
            let thread = thread::spawn(move || paint(&bar, &progress, first, &stopped));
            painter = Some(Painter { stop, thread });
        }
        Self { progress, bar, painter }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// A writer to the same terminal that does not garble the bar.
    pub fn above(&self, out: impl Write) -> impl Write {
        Above { bar: self.bar.clone(), out }
    }
}

/// Copies the progress to the bar, until the other end of `stop` is dropped.
fn paint(bar: &ProgressBar, progress: &Progress, first: u64, stop: &Receiver<()>) {
    let is_still_running_after = |time| stop.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    let update = || bar.set_position(progress.reached().saturating_sub(first));
    if !is_still_running_after(DELAY) {
        return;
    }
    update();
    bar.set_draw_target(ProgressDrawTarget::stderr());
    while is_still_running_after(REFRESH) {
        update();
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(Painter { stop, thread }) = self.painter.take() {
            drop(stop);
            thread.join().ok();
        }
        self.bar.finish_and_clear();
    }
}

struct Above<W> {
    bar: ProgressBar,
    out: W,
}

impl<W: Write> Write for Above<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bar.suspend(|| self.out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
