//! The job that goes back to a generation, by way of a checkpoint.

use lifelab_core::{
    errands::{AGEING, Replay},
    life::Cache,
    model::Snapshot,
};

use super::{JobKind, JobOutcome, Jobs, Session, history::Gesture, perform};

/// Plans the way to `generation`, from the nearest snapshot before it.
pub fn plan(generation: u64, with_ages: bool, session: &Session, cache: Cache) -> Replay {
    // A start without ages must leave room to step them all.
    let can_start = |start: &Snapshot| {
        let has_ages = start.universe().is_none_or(|universe| universe.ages_known());
        let margin = if with_ages && !has_ages { AGEING } else { 0 };
        start.generation().saturating_add(margin) <= generation
    };
    let checkpoint = session.timeline().last_where(can_start);
    let shown = &session.document().current;
    let is_nearer = shown.generation() >= checkpoint.generation() && !shown.is_hashed();
    let from = if is_nearer && can_start(shown) { shown } else { checkpoint };
    Replay { from: from.clone(), to: generation, with_ages, cache }
}

/// The kind of job that a later request may stop.
pub fn stoppable(replay: &Replay) -> JobKind {
    JobKind::Replay { from: replay.from.generation(), to: replay.to }
}

pub fn start(
    replay: Replay,
    label: &'static str,
    kind: JobKind,
    gesture: Option<Gesture>,
    jobs: &mut Jobs,
) {
    jobs.start(label, kind, async move |progress| {
        let arrival = perform(replay, progress).await??;
        Ok(JobOutcome::Arrived(arrival, gesture))
    });
}
