//! A search that is shared among threads, and that can be stopped at any moment.
//!
//! The result of a stopped search must be that of one unbroken range of soups. But a thread may be
//! stopped in the middle of a slow soup while the others are far ahead. So each thread holds its
//! finished soups back, and counts one only when every soup before it is finished too.

use std::{
    collections::VecDeque,
    sync::atomic::{
        AtomicU64,
        Ordering::{Acquire, Relaxed, Release},
    },
    thread,
};

use super::{Ash, Report, Searcher, SoupRange, SoupSymmetry};
use crate::life::{Error, Progress, Rule, job::finish};

/// A thread looks at how far the others have got once it holds back this many soups.
const SOUPS_BETWEEN_LOOKS: usize = 16;

pub struct Team {
    rule: Rule,
    symmetry: SoupSymmetry,
    range: SoupRange,
    /// The number of the next soup to hand out.
    next_soup: AtomicU64,
    members: Vec<Member>,
}

/// What is known of one thread.
struct Member {
    /// Each has its own, so that they never wait for each other's lock.
    progress: Progress,
    /// Every soup that this thread has taken, with a lower number than this, is finished.
    finished_below: AtomicU64,
}

/// A thread's searcher, and the soups that it has finished but not yet counted.
struct Share {
    searcher: Searcher,
    held_back: VecDeque<(u64, Ash)>,
}

impl Team {
    /// The end of `range` must fit in a `u64`.
    pub fn new(rule: Rule, symmetry: SoupSymmetry, range: SoupRange, threads: usize) -> Self {
        let member = |_| Member {
            progress: Progress::default(),
            finished_below: AtomicU64::new(range.first),
        };
        let members = (0..threads.max(1)).map(member).collect();
        Self { rule, symmetry, next_soup: AtomicU64::new(range.first), range, members }
    }

    /// Makes [`Self::search`] return soon. Any thread may call it.
    pub fn stop(&self) {
        for member in &self.members {
            member.progress.cancel();
        }
    }

    /// Runs the soups, and reports to `progress` how many have been started. If the search was
    /// stopped, the range in its report is shorter than the one that was asked for.
    pub fn search(&self, progress: &Progress) -> Result<Report, Error> {
        let shares = thread::scope(|scope| {
            let mut helpers = Vec::new();
            for member in &self.members[1..] {
                match thread::Builder::new().spawn_scoped(scope, || self.work(member, progress)) {
                    Ok(helper) => helpers.push(helper),
                    // If the system gives fewer threads, those do all the soups.
                    Err(_) => member.finished_below.store(self.end(), Release),
                }
            }
            let mut shares = vec![self.work(&self.members[0], progress)];
            for helper in helpers {
                shares.push(helper.join().expect("a search failed"));
            }
            shares
        });

        let end = self.first_unfinished();
        let range = SoupRange { soups: end - self.range.first, ..self.range.clone() };
        let mut reports = Vec::new();
        for share in shares {
            let mut share = share?;
            share.count_below(end);
            reports.push(finish(share.searcher.report(range.clone(), &Progress::default()))?);
        }
        Ok(Report::of_shares(&reports))
    }

    fn work(&self, member: &Member, started: &Progress) -> Result<Share, Error> {
        let searcher = Searcher::new(&self.rule, &self.range.root, self.symmetry)?;
        let mut share = Share { searcher, held_back: VecDeque::new() };
        match self.run_soups(&mut share, member, started) {
            Ok(()) | Err(Error::Cancelled) => Ok(share),
            Err(error) => {
                self.stop();
                Err(error)
            }
        }
    }

    fn run_soups(
        &self,
        share: &mut Share,
        member: &Member,
        started: &Progress,
    ) -> Result<(), Error> {
        let progress = &member.progress;
        while let Some(soup) = self.take_soup() {
            member.finished_below.store(soup, Release);
            started.report(soup - self.range.first);
            progress.check()?;
            let ash = finish(share.searcher.settle(soup, progress))?;
            share.held_back.push_back((soup, ash));
            if share.held_back.len().is_multiple_of(SOUPS_BETWEEN_LOOKS) {
                share.count_below(self.first_unfinished());
            }
        }
        member.finished_below.store(self.end(), Release);
        // Ranking here shares that work among the threads.
        share.count_below(self.first_unfinished());
        finish(share.searcher.rank(progress))
    }

    fn take_soup(&self) -> Option<u64> {
        let following = |soup: u64| (soup < self.end()).then(|| soup + 1);
        self.next_soup.fetch_update(Relaxed, Relaxed, following).ok()
    }

    /// Every soup with a lower number than this is finished.
    fn first_unfinished(&self) -> u64 {
        let each = self.members.iter().map(|member| member.finished_below.load(Acquire));
        each.min().expect("a team has a member")
    }

    fn end(&self) -> u64 {
        self.range.first + self.range.soups
    }
}

impl Share {
    fn count_below(&mut self, end: u64) {
        while let Some((soup, ash)) = self.held_back.pop_front_if(|(soup, _)| *soup < end) {
            self.searcher.count(soup, &ash);
        }
    }
}
