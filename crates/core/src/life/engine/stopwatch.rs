//! The time that sliced work takes, without the time between its slices.

use std::{cell::Cell, future, pin::pin, time::Duration};

use web_time::Instant;

#[derive(Debug, Default)]
pub struct Stopwatch {
    earlier_slices: Cell<Duration>,
    slice_start: Cell<Option<Instant>>,
}

impl Stopwatch {
    /// Does `work`, with the stopwatch running during each of its slices.
    pub async fn time<T>(&self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        future::poll_fn(|context| {
            self.slice_start.set(Some(Instant::now()));
            let result = work.as_mut().poll(context);
            self.earlier_slices.set(self.elapsed());
            self.slice_start.set(None);
            result
        })
        .await
    }

    pub fn elapsed(&self) -> Duration {
        let this_slice = self.slice_start.get().map(|start| start.elapsed());
        self.earlier_slices.get() + this_slice.unwrap_or_default()
    }

    /// The moment at which the stopwatch will read `time`, if it runs on without a break.
    pub fn reaches(&self, time: Duration) -> Option<Instant> {
        Instant::now().checked_add(time.saturating_sub(self.elapsed()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{
        Progress,
        job::{Job, end_slice},
    };

    #[test]
    fn it_stands_still_between_slices() {
        let stopwatch = Stopwatch::default();
        let mut job = Job::new(stopwatch.time(end_slice()), Progress::default());
        assert_eq!(job.poll(Instant::now()), None);
        let reading = stopwatch.elapsed();
        // Wait for the clock to move.
        let start = Instant::now();
        while Instant::now() == start {}
        assert_eq!(stopwatch.elapsed(), reading);
    }
}
