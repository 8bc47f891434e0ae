//! A worker's side of an errand: from a message to a job, and from its results to messages.

use std::{any::type_name, cell::RefCell, rc::Rc};

use web_time::Instant;

use super::{
    Advance, ApplyEdit, CountSelection, Errand, ExportFile, FindInSoup, FindPatterns, HandleCells,
    Identify, Look, MakeLink, MarkSheets, Open, Pack, Paste, ProvePar, Replay, Run, SavePattern,
    SearchSoups, SolveInfection, TryPaste,
};
use crate::{
    life::{Progress, job::Job},
    wire::{self, Known},
};

/// Every kind of errand that a worker can run.
const KINDS: &[Kind] = &[
    Kind::of::<Advance>(),
    Kind::of::<ApplyEdit>(),
    Kind::of::<CountSelection>(),
    Kind::of::<ExportFile>(),
    Kind::of::<FindInSoup>(),
    Kind::of::<FindPatterns>(),
    Kind::of::<HandleCells>(),
    Kind::of::<Identify>(),
    Kind::of::<Look>(),
    Kind::of::<MakeLink>(),
    Kind::of::<MarkSheets>(),
    Kind::of::<Open>(),
    Kind::of::<Pack>(),
    Kind::of::<Paste>(),
    Kind::of::<ProvePar>(),
    Kind::of::<Replay>(),
    Kind::of::<Run>(),
    Kind::of::<SavePattern>(),
    Kind::of::<SearchSoups>(),
    Kind::of::<SolveInfection>(),
    Kind::of::<TryPaste>(),
];

const CAN_BE_SENT: &str = "an errand's types are of kinds that a message can hold";

struct Kind {
    name: fn() -> &'static str,
    begin: fn(&[u8]) -> Serving,
}

impl Kind {
    const fn of<E: Errand>() -> Self {
        Self { name: type_name::<E>, begin: Serving::of::<E> }
    }
}

/// Writes an update's message. That is put off until it is wanted, since a newer one may come first.
type UnwrittenUpdate = Box<dyn FnOnce() -> Vec<u8>>;

/// An errand that is being run for someone else.
pub struct Serving {
    job: Job<'static, Vec<u8>>,
    progress: Progress,
    newest_update: Rc<RefCell<Option<UnwrittenUpdate>>>,
}

impl Serving {
    /// Takes on the errand in `message`. `kind` is the name of its type.
    pub fn begin(kind: &str, message: &[u8]) -> Self {
        let Some(known_kind) = KINDS.iter().find(|known| (known.name)() == kind) else {
            panic!("{kind} is missing from the list in errands/serving.rs");
        };
        (known_kind.begin)(message)
    }

    fn of<E: Errand>(message: &[u8]) -> Self {
        let mut known = Known::default();
        let errand: E = wire::read(message, &mut known).expect(CAN_BE_SENT);

        let progress = Progress::default();
        let newest_update: Rc<RefCell<Option<UnwrittenUpdate>>> = Rc::default();
        let progress_of_work = progress.clone();
        let outbox = newest_update.clone();
        let work = async move {
            let post = |update: E::Update| {
                // An update may never arrive, so no later message can rely on what is in it.
                let mut known = known.clone();
                let write = move || wire::write(&update, &mut known).expect(CAN_BE_SENT);
                outbox.replace(Some(Box::new(write)));
            };
            let answer = errand.run(&post, &progress_of_work).await;
            wire::write(&answer, &mut known).expect(CAN_BE_SENT)
        };
        Self { job: Job::new(work, progress.clone()), progress, newest_update }
    }

    /// Works until about `deadline`. Gives the answer's message if that was the last slice.
    pub fn work(&mut self, deadline: Instant) -> Option<Vec<u8>> {
        self.job.poll(deadline)
    }

    /// The message of the newest update, unless that has been taken already.
    pub fn take_update(&self) -> Option<Vec<u8>> {
        self.newest_update.take().map(|write| write())
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}
