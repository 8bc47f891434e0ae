//! The answer to a question that keeps changing, such as "what does this selection do?".
//!
//! A resource keeps a [`Latest`], and asks it the present question in every frame. It starts a job
//! when the question is new, and collects the answer when that is ready. There are two ways to ask:
//!
//! | Method              | When the question changes                | Suits                     |
//! |---------------------|------------------------------------------|---------------------------|
//! | [`Latest::ask`]     | the old job and its answer are dropped   | what the user has in hand |
//! | [`Latest::keep_up`] | the old job finishes, and then a new one | a board that is running   |

use std::time::Duration;

use web_time::Instant;

use super::task::Task;

/// `Q` says which question it is, and `T` is the answer. At most one job runs at a time.
pub struct Latest<Q, T> {
    question: Option<Q>,
    task: Option<Task<T>>,
    answer: Option<T>,
    last_job: Option<FinishedJob>,
}

struct FinishedJob {
    ended: Instant,
    took: Duration,
}

/// The pause between two jobs, which leaves most of the processor to the run.
#[derive(Clone, Copy)]
pub struct Rest {
    /// The pause is this many times as long as the last job took.
    pub factor: u32,
    pub at_least: Duration,
}

impl Rest {
    pub const NONE: Self = Self { factor: 0, at_least: Duration::ZERO };
}

impl<Q, T> Default for Latest<Q, T> {
    fn default() -> Self {
        Self { question: None, task: None, answer: None, last_job: None }
    }
}

impl<Q: PartialEq, T: Send + 'static> Latest<Q, T> {
    /// Like [`Self::ask_patiently`], but a job that takes longer than `limit` is told to stop.
    pub fn ask(
        &mut self,
        question: Option<Q>,
        limit: Duration,
        start: impl FnOnce() -> Option<Task<T>>,
    ) {
        self.ask_patiently(question, start);
        if let Some(task) = &self.task
            && task.age() > limit
        {
            task.progress().cancel();
        }
    }

    /// If the question is new, forgets the old one and has `start` begin a job for the new one.
    /// `None` means that there is nothing to ask.
    pub fn ask_patiently(&mut self, question: Option<Q>, start: impl FnOnce() -> Option<Task<T>>) {
        if question != self.question {
            *self = Self { question, ..Self::default() };
            if self.question.is_some() {
                self.task = start();
            }
        }
        self.collect_answer();
    }

    /// Has `start` begin a job if the question is new, but only once the last job has finished and
    /// `rest` has passed. The old answer stays until the new one comes.
    ///
    /// The call that collects an answer starts no job, so the next question can depend on it.
    pub fn keep_up(&mut self, question: Option<Q>, rest: Rest, start: impl FnOnce() -> Task<T>) {
        if self.is_working() {
            self.collect_answer();
        } else if question.is_some() && question != self.question && !self.is_resting(rest) {
            self.question = question;
            self.task = Some(start());
        }
    }

    /// The question that was last asked. A job may still be working on it.
    pub fn question(&self) -> Option<&Q> {
        self.question.as_ref()
    }

    pub fn answer(&self) -> Option<&T> {
        self.answer.as_ref()
    }

    /// Hands the answer over, for a caller that acts on each one once.
    pub fn take_answer(&mut self) -> Option<T> {
        self.answer.take()
    }

    pub fn is_working(&self) -> bool {
        self.task.is_some()
    }

    /// Whether the last job ended so recently that `rest` has not passed.
    pub fn is_resting(&self, rest: Rest) -> bool {
        let Some(job) = &self.last_job else { return false };
        let pause = (job.took * rest.factor).max(rest.at_least);
        job.ended.elapsed() < pause
    }

    /// Takes the result of the job, if it has finished. A job that panicked leaves no answer.
    fn collect_answer(&mut self) {
        let Some(task) = &self.task else { return };
        let Some(result) = task.poll() else { return };
        self.last_job = Some(FinishedJob { ended: Instant::now(), took: task.age() });
        self.answer = result.ok();
        self.task = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Doubler = Latest<u32, u32>;

    fn double(number: u32) -> Task<u32> {
        Task::spawn(async move |_| 2 * number)
    }

    fn finish_job(latest: &mut Doubler) {
        while latest.is_working() {
            latest.collect_answer();
            std::thread::yield_now();
        }
    }

    #[test]
    fn asking_drops_the_old_answer_and_works_on_a_question_once() {
        let mut latest = Doubler::default();
        latest.ask_patiently(Some(1), || Some(double(1)));
        finish_job(&mut latest);
        latest.ask_patiently(Some(1), || panic!("the question is not new"));
        assert_eq!(latest.answer(), Some(&2));

        latest.ask_patiently(None, || panic!("there is no question"));
        assert_eq!(latest.answer(), None);
    }

    #[test]
    fn keeping_up_finishes_each_job_and_keeps_its_answer_through_the_rest() {
        let long_rest = Rest { factor: 0, at_least: Duration::from_secs(3600) };
        let mut latest = Doubler::default();
        latest.keep_up(Some(1), long_rest, || double(1));
        latest.keep_up(Some(2), Rest::NONE, || panic!("the first job has not been collected"));
        finish_job(&mut latest);
        latest.keep_up(Some(2), long_rest, || panic!("the rest is not over"));

        latest.keep_up(Some(3), Rest::NONE, || double(3));
        assert_eq!(latest.answer(), Some(&2));
        finish_job(&mut latest);
        assert_eq!(latest.answer(), Some(&6));
    }
}
