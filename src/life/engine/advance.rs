//! Moving a universe on, by stepping or by hashing.
//!
//! Ages stop at [`MAX_AGE`], so they depend only on that many generations. A longer run is stepped
//! without them, at full speed, until it is that near its goal.

use std::sync::Arc;

use web_time::Instant;

use super::{
    Engine, EngineOptions, Form, MAX_AGE, Pass, Turnover, Universe,
    hashlife::{HashLife, Limits},
    planes::Ink,
    threads,
    tiled::Tiled,
};
use crate::life::{Error, Progress, Rect, Topology, Tree};

// Work is measured in steps of one vector under Life, which take about 2 ns.

/// The progress is polled between passes, so a pass is cut to this much for each thread. Shorter ones
/// would make the largest boards wait for memory.
const LONG_PASS: u64 = 10_000_000;
/// Threads are used when each pass has this much work to share, and the whole run has this much.
/// With two threads a pass of 21 µs took 28, and one of 65 µs took 45.
const SHARED_PASS: u64 = 16_000;
const SHARED_RUN: u64 = 150_000;
/// How often that is reconsidered, in passes.
const PASSES_PER_BURST: usize = 64;
/// A cancelled run may do this much more work to make its ages exact.
const CATCH_UP: u64 = 15_000_000;

/// One call of [`Universe::advance`], which may be carried out in several parts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run<'a> {
    /// The generation at which the call ends.
    pub goal: u64,
    pub options: EngineOptions,
    pub progress: &'a Progress,
    pub counting: bool,
}

impl Run<'_> {
    fn max_bytes(self) -> usize {
        self.options.max_memory_mib.saturating_mul(1 << 20)
    }

    fn out_of_memory(self) -> Error {
        Error::Memory { mib: self.options.max_memory_mib }
    }
}

impl Universe {
    /// Advances by `generations`, reporting to `progress` and polling it. On an error the universe is
    /// at a valid generation on the way.
    pub fn advance(
        &mut self,
        generations: u64,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<(), Error> {
        let goal = self.generation.checked_add(generations).ok_or(Error::Generations)?;
        let run = Run { goal, options, progress, counting: false };
        match options.engine {
            Engine::HashLife => self.hash(generations, run, None),
            Engine::Auto if self.can_hash().is_ok() => self.advance_automatically(run),
            Engine::Auto | Engine::Step => self.step(generations, run),
        }
    }

    /// Like [`Self::advance`], a slice at a time.
    pub async fn advance_in_slices(
        &mut self,
        generations: u64,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<(), Error> {
        progress.yield_if_due().await?;
        self.advance(generations, options, progress)
    }

    /// Advances one generation and counts its births and deaths, or gives `None` for a tree.
    pub fn step_counting(
        &mut self,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<Option<Turnover>, Error> {
        if options.engine == Engine::HashLife
            || (options.engine == Engine::Auto && self.is_hashed())
        {
            return self.advance(1, options, progress).map(|()| None);
        }
        let goal = self.generation.checked_add(1).ok_or(Error::Generations)?;
        let before = self.population() as u64;
        self.step(1, Run { goal, options, progress, counting: true })?;
        let births = match &self.form {
            Form::Dense(board) => board.births(),
            Form::Tiled(tiles) => tiles.births(),
            Form::Tree(_) => return Ok(None),
        };
        Ok(Some(Turnover { births, deaths: before + births - self.population() as u64 }))
    }

    /// Says why HashLife cannot run this universe, if it cannot.
    pub(super) fn can_hash(&self) -> Result<(), Error> {
        if self.topology != Topology::Open {
            Err(Error::NoHashLife("it needs the open plane, and this board has edges"))
        } else if self.rule.states() > 2 {
            Err(Error::NoHashLife("it needs a rule with two states, and this one has more"))
        } else {
            Ok(())
        }
    }

    /// Hashes part of a run, first turning tiles into a tree. A `deadline` cancels it.
    pub(super) fn hash(
        &mut self,
        generations: u64,
        run: Run,
        deadline: Option<Instant>,
    ) -> Result<(), Error> {
        self.can_hash()?;
        if generations == 0 {
            return Ok(());
        }
        run.progress.check()?;
        let mut tree = match &self.form {
            Form::Tree(tree) => tree.clone(),
            Form::Tiled(tiles) => {
                Arc::new(Tree::from_strips(tiles.strips(Rect::PLANE), run.progress)?)
            }
            Form::Dense(_) => unreachable!("a board cannot be hashed"),
        };
        let start = self.generation;
        let cache = self.cache.0.get_or_insert_with(|| Box::new(HashLife::new(self.rule)));
        let limits = Limits { options: run.options, progress: run.progress, deadline };
        let result = cache.advance(&mut tree, &mut self.generation, generations, limits);
        if self.generation != start {
            (self.form, self.ages_exact_in) = (Form::Tree(tree), MAX_AGE);
        }
        result
    }

    /// Turns a tree into tiles, unless they would not fit under the memory cap.
    pub(super) fn expand(&mut self, run: Run) -> Result<(), Error> {
        let Form::Tree(tree) = &self.form else { return Ok(()) };
        let mut tiles = Tiled::new(self.kernel.decay_planes());
        if self.keeps_ages {
            tiles.restart_ages();
        }
        if tree.occupied_squares() * tiles.tile_bytes() as f64 > run.max_bytes() as f64 {
            return Err(run.out_of_memory());
        }
        tree.each_strip(Rect::PLANE, |strip| {
            tiles.paint(strip, Ink { state: 1, age: 1 });
            if tiles.bytes() > run.max_bytes() {
                Err(run.out_of_memory())
            } else {
                run.progress.check()
            }
        })?;
        self.form = Form::Tiled(tiles);
        Ok(())
    }

    /// The work of stepping one generation as things stand, in units of about 2 ns. It is 0 for a
    /// plane that has settled, and for a tree.
    pub(super) fn step_work(&self, ageing: bool) -> u64 {
        let vectors = match &self.form {
            Form::Dense(board) => board.vectors(),
            Form::Tiled(tiles) => tiles.vectors(),
            Form::Tree(_) => 0,
        };
        (vectors * self.kernel.cost(ageing)) as u64
    }

    /// Steps part of a run, first turning a tree into tiles.
    pub(super) fn step(&mut self, generations: u64, run: Run) -> Result<(), Error> {
        if generations == 0 {
            return Ok(());
        }
        self.expand(run)?;
        let (start, end) = (self.generation, self.generation + generations);
        let result = self.step_to(end, run);
        let skipped_ages = self.generation != start && !self.is_ageing(start, run);
        if result.is_err() && self.keeps_ages && skipped_ages && self.ages_exact_in > 0 {
            self.recover_ages(run);
        }
        result
    }

    /// After a run has stopped early, steps on until the ages are exact, if that is quick.
    fn recover_ages(&mut self, run: Run) {
        let more = u64::from(self.ages_exact_in).min(run.goal - self.generation);
        if run.progress.check().is_err() && more * self.step_work(true) <= CATCH_UP {
            let goal = self.generation + more;
            // A limit that stops this as well leaves the ages unknown, which they already are.
            self.step_to(goal, Run { goal, progress: &Progress::default(), ..run }).ok();
            run.progress.report(self.generation);
        }
        if let (Form::Dense(board), 1..) = (&mut self.form, self.ages_exact_in) {
            board.restart_ages();
            self.ages_exact_in = MAX_AGE;
        }
    }

    /// How many of the run's remaining generations can be stepped without ages.
    fn ageless_generations(&self, run: Run) -> u64 {
        let ageing = if self.keeps_ages { MAX_AGE.into() } else { 0 };
        (run.goal - self.generation).saturating_sub(ageing)
    }

    fn is_ageing(&self, generation: u64, run: Run) -> bool {
        self.keeps_ages && run.goal - generation <= MAX_AGE.into()
    }

    fn step_to(&mut self, end: u64, run: Run) -> Result<(), Error> {
        while self.generation < end {
            let left = end - self.generation;
            if self.split(left, run) {
                continue;
            }
            let work = self.step_work(self.is_ageing(self.generation, run));
            let shared =
                work * left.min(8) >= SHARED_PASS && work.saturating_mul(left) >= SHARED_RUN;
            threads::within(if shared { run.options.threads } else { 1 }, |threads| {
                for _ in 0..PASSES_PER_BURST {
                    self.pass(end - self.generation, threads, run)?;
                    if self.generation == end {
                        break;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Steps up to `most` generations with the plane split between threads, if that pays and fits.
    pub(super) fn split(&mut self, most: u64, run: Run) -> bool {
        let most = most.min(self.ageless_generations(run));
        let Form::Tiled(tiles) = &mut self.form else { return false };
        let threads = run.options.threads;
        // The plane, the regions and the plane made of them are all held at once.
        let may_go_on = |part: &Tiled| {
            run.progress.check().is_ok() && part.working_bytes() < run.max_bytes() / 4 / threads
        };
        let split = tiles.plan_split(most, threads).filter(|_| may_go_on(tiles));
        let Some(split) = split else { return false };
        let work = |threads| tiles.run_split(&split, &self.kernel, threads, may_go_on);
        let Some(later) = threads::within(threads, work) else { return false };
        *tiles = later;
        self.passed(split.generations, false, run);
        true
    }

    /// Steps as many generations as suit one pass, up to `most`.
    pub(super) fn pass(&mut self, most: u64, threads: usize, run: Run) -> Result<(), Error> {
        run.progress.check()?;
        if let Form::Tiled(tiles) = &mut self.form
            && tiles.is_asleep()
        {
            tiles.sleep(most);
            self.passed(most, true, run);
            return Ok(());
        }
        let ageing = self.is_ageing(self.generation, run);
        let work = self.step_work(ageing);
        // An even number leaves a board's result where it belongs, without a copy.
        let affordable = (LONG_PASS * threads as u64 / work.max(1)) & !1;
        let mut most = most.min(affordable.max(1));
        if !ageing {
            most = most.min(self.ageless_generations(run));
        }
        let pass = |longest: usize| {
            let generations = most.min(longest as u64) as usize;
            Pass { generations, threads, ageing, counting: run.counting }
        };
        let stepped = match &mut self.form {
            Form::Dense(board) if board.bytes() > run.max_bytes() => {
                return Err(run.out_of_memory());
            }
            Form::Dense(board) => board.pass(&self.kernel, pass(board.longest_pass())),
            Form::Tiled(tiles) if tiles.working_bytes() > run.max_bytes() => {
                return Err(run.out_of_memory());
            }
            Form::Tiled(tiles) => tiles.pass(&self.kernel, pass(tiles.longest_pass()))?,
            Form::Tree(_) => unreachable!("a tree is expanded before it is stepped"),
        };
        self.passed(stepped, ageing, run);
        Ok(())
    }

    fn passed(&mut self, generations: u64, ageing: bool, run: Run) {
        let aged = generations.min(MAX_AGE.into()) as u8;
        self.ages_exact_in = if ageing { self.ages_exact_in.saturating_sub(aged) } else { MAX_AGE };
        self.generation += generations;
        run.progress.report(self.generation);
    }
}
