//! A progress bar on standard error, for runs that are long enough to need one.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use lifelab_core::life::Progress;

const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);
const TEMPLATE: &str = "{wide_bar} {human_pos} of {human_len} {msg}, {elapsed}";

/// Shows what is reported to its progress, and disappears when dropped.
pub struct Bar {
    progress: Progress,
    bar: ProgressBar,
    /// Dropping the sender stops the thread.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Bar {
    /// For a run of `generations` from generation `first`. Only a terminal gets a bar.
    pub fn start(first: u64, generations: u64) -> Self {
        Self::counting("generations", first, generations)
    }

    /// For `length` of any `things`, numbered from `first`.
    pub fn counting(things: &'static str, first: u64, length: u64) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let (progress, bar) = (Progress::default(), ProgressBar::hidden().with_style(style));
        bar.set_length(length);
        bar.set_message(things);
        let painter = (length > 0 && io::stderr().is_terminal()).then(|| {
            let (progress, bar, (sender, stop)) = (progress.clone(), bar.clone(), mpsc::channel());
            let paint = move || {
                let waited = |time| stop.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
                let update = || bar.set_position(progress.reached().saturating_sub(first));
                if waited(DELAY) {
                    update();
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    while waited(REFRESH) {
                        update();
                    }
                }
            };
            (sender, thread::spawn(paint))
        });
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

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.painter.take() {
            drop(sender);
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
