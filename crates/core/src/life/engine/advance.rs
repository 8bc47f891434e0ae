//! Moving a universe on, by stepping or by hashing.
//!
//! Ages stop at [`MAX_AGE`], so they depend only on that many generations. A longer run is stepped
//! without them, at full speed, until it is that near its goal.

use std::{sync::Arc, time::Duration};

use web_time::Instant;

use super::{
    Engine, EngineOptions, Form, MAX_AGE, Pass, Turnover, Universe,
    hashlife::Limits,
    monitor::{Monitor, has_passed},
    planes::Ink,
    stopwatch::Stopwatch,
    threads,
    tiled::Flocks,
};
use crate::life::{Error, Family, Progress, Rect, Rule, Topology, Tree, job::finish};

// Work is measured in steps of one vector under Life, which take about 2 ns.

/// A cancellation is noticed between passes, so a pass is cut to this much for each thread. Shorter
/// ones make the largest boards wait for memory, but towards the end of a slice they are cut
/// further.
const LONG_PASS: u64 = 10_000_000;
const SHORT_PASS: u64 = LONG_PASS / 4;
/// A generation of less work is not worth a look at the clock.
const TIMED_WORK: u64 = 500;
/// The strips that are painted between looks at the clock.
const STRIPS_AT_A_TIME: usize = 1024;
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
    pub monitor: Monitor<'a>,
    pub counting: bool,
}

impl Run<'_> {
    fn max_bytes(self) -> usize {
        self.options.max_bytes()
    }

    fn out_of_memory(self) -> Error {
        Error::Memory { mib: self.options.max_memory_mib }
    }
}

impl Universe {
    /// Advances by `generations`, reporting to `progress` and stopping if that is cancelled. On an
    /// error the universe is at a valid generation on the way, which is the one last reported.
    pub fn advance(
        &mut self,
        generations: u64,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<(), Error> {
        finish(self.advance_in_slices(generations, options, progress))
    }

    /// Like [`Self::advance`], a slice at a time. After a cancellation it may take some more slices
    /// to hand back the generation reached.
    pub async fn advance_in_slices(
        &mut self,
        generations: u64,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<(), Error> {
        let goal = self.generation.checked_add(generations).ok_or(Error::Generations)?;
        let run = Run { goal, options, monitor: Monitor::new(progress), counting: false };
        progress.report(self.generation);
        // Here and below, boxing the rarer work keeps this future small, for callers that take
        // millions of single steps.
        match options.engine {
            Engine::HashLife => Box::pin(self.hash(generations, run, None)).await,
            Engine::Auto if self.can_hash().is_ok() => self.advance_automatically(run).await,
            Engine::Auto | Engine::Step => self.step(generations, run).await,
        }
    }

    /// Advances one generation and counts its births and deaths, or gives `None` for a tree.
    pub async fn step_counting(
        &mut self,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<Option<Turnover>, Error> {
        if options.engine == Engine::HashLife
            || (options.engine == Engine::Auto && self.is_hashed())
        {
            return self.advance_in_slices(1, options, progress).await.map(|()| None);
        }
        let goal = self.generation.checked_add(1).ok_or(Error::Generations)?;
        let before = self.population() as u64;
        self.step(1, Run { goal, options, monitor: Monitor::new(progress), counting: true })
            .await?;
        let births = match &self.form {
            Form::Dense(board) => board.births(),
            Form::Tiled(tiles) => tiles.births(),
            Form::Bytewise(tiles) => tiles.births(),
            Form::Tree(_) => return Ok(None),
        };
        Ok(Some(Turnover { births, deaths: before + births - self.population() as u64 }))
    }

    /// Says why HashLife cannot run this universe, if it cannot.
    pub fn can_hash(&self) -> Result<(), Error> {
        if self.topology != Topology::Open {
            Err(Error::NoHashLife("it needs the open plane, and this board has edges"))
        } else if matches!(self.rule.family(), Family::Larger(_)) {
            Err(Error::NoHashLife("it does not run Larger than Life"))
        } else if self.rule.alternates() {
            Err(Error::NoHashLife(
                "under this rule the background flashes, so odd and even generations differ",
            ))
        } else {
            Ok(())
        }
    }

    /// Hashes part of a run, first turning tiles into a tree. It counts as cancelled when the
    /// stopwatch of `time` reads that much.
    pub(super) async fn hash(
        &mut self,
        generations: u64,
        run: Run<'_>,
        time: Option<(&Stopwatch, Duration)>,
    ) -> Result<(), Error> {
        self.can_hash()?;
        if generations == 0 {
            return Ok(());
        }
        let Run { options, monitor, .. } = run;
        monitor.check()?;
        let mut tree = match &self.form {
            Form::Tree(tree) => tree.clone(),
            Form::Tiled(tiles) => {
                let strips = tiles.strips(Rect::PLANE);
                Arc::new(Tree::from_strips(strips, options.max_memory_mib, monitor.progress).await?)
            }
            Form::Bytewise(tiles) => {
                let strips = tiles.strips(Rect::PLANE);
                Arc::new(Tree::from_strips(strips, options.max_memory_mib, monitor.progress).await?)
            }
            Form::Dense(_) => unreachable!("a board cannot be hashed"),
        };
        let (mut engine, mut generation) = (self.cache.0.take(&self.rule), self.generation);
        let limits = Limits { options, monitor, time };
        let result = engine.advance(&mut tree, &mut generation, generations, limits).await;
        self.cache.0.put(self.rule.clone(), engine);
        if generation != self.generation {
            (self.form, self.generation, self.ages_exact_in) =
                (Form::Tree(tree), generation, MAX_AGE);
        }
        result
    }

    /// Turns a tree into tiles, unless they would not fit under the memory cap.
    async fn expand(&mut self, run: Run<'_>) -> Result<(), Error> {
        let Form::Tree(tree) = &self.form else { return Ok(()) };
        let mut tiles = Form::for_stepping(&self.rule, self.topology, &self.kernel, self.cap_mib)?;
        if self.keeps_ages {
            tiles.restart_ages();
        }
        let square_bytes =
            if let Form::Tiled(tiles) = &tiles { tiles.tile_bytes() } else { 64 * 64 };
        if tree.occupied_squares() * square_bytes as f64 > run.max_bytes() as f64 {
            return Err(run.out_of_memory());
        }
        for (count, strip) in (1..).zip(tree.strips()) {
            tiles.paint(strip, Ink { state: strip.state, age: 1 });
            if tiles.bytes() > run.max_bytes() {
                return Err(run.out_of_memory());
            } else if count % STRIPS_AT_A_TIME == 0 {
                run.monitor.yield_if_due().await?;
            }
        }
        self.form = tiles;
        Ok(())
    }

    /// Roughly how long a generation takes with its snapshot, judged by size and not by the clock.
    /// A tree may take any time at all.
    pub fn step_time(&self) -> Duration {
        Duration::from_nanos(match &self.form {
            Form::Tree(_) => u32::MAX.into(),
            Form::Bytewise(tiles) => 2 * tiles.work() + tiles.bytes() as u64 / 2,
            _ => self.bytes() as u64 / 2,
        })
    }

    /// The work of stepping one generation as things stand, in units of about 2 ns. It is 0 for a
    /// plane that has settled, and for a tree.
    pub(super) fn step_work(&self, ageing: bool) -> u64 {
        let vectors = match &self.form {
            Form::Dense(board) => board.vectors(),
            Form::Tiled(tiles) => tiles.vectors(),
            Form::Bytewise(tiles) => return tiles.work(),
            Form::Tree(_) => 0,
        };
        vectors as u64 * self.kernel.cost(ageing) as u64
    }

    /// Steps part of a run, first turning a tree into tiles.
    pub(super) async fn step(&mut self, generations: u64, run: Run<'_>) -> Result<(), Error> {
        if generations == 0 {
            return Ok(());
        }
        if self.is_hashed() {
            Box::pin(self.expand(run)).await?;
        }
        let (start, end) = (self.generation, self.generation + generations);
        let mut result = Ok(());
        if Flocks::RUNS.contains(&generations) {
            result = Box::pin(self.step_without_gliders(end, run)).await;
        }
        if result.is_ok() {
            result = self.step_to(end, run).await;
        }
        let skipped_ages = self.generation != start && !self.is_ageing(start, run);
        if result.is_err() && self.keeps_ages && skipped_ages && self.ages_exact_in > 0 {
            self.recover_ages(run).await;
        }
        result
    }

    /// Steps Life's plane towards `end`, as far as needs no ages, with its escaping gliders lifted.
    async fn step_without_gliders(&mut self, end: u64, run: Run<'_>) -> Result<(), Error> {
        let (start, is_life) = (self.generation, self.rule == Rule::LIFE);
        let end = end.min(start + self.ageless_generations(run));
        let Form::Tiled(tiles) = &self.form else { return Ok(()) };
        let flocks = (is_life && !tiles.is_asleep()).then(|| Flocks::new(tiles, run.max_bytes()));
        let Some(mut flocks) = flocks.flatten() else { return Ok(()) };
        let mut result = Ok(());
        while result.is_ok()
            && self.generation < end
            && let Form::Tiled(tiles) = &mut self.form
        {
            let stretch = flocks.look(tiles, self.generation - start, run.options.threads);
            result = self.step_to(end.min(self.generation.saturating_add(stretch)), run).await;
        }
        if let Form::Tiled(tiles) = &mut self.form {
            flocks.land(tiles, self.generation - start);
        }
        result
    }

    /// After a run has stopped early, steps on until the ages are exact, if that is quick.
    async fn recover_ages(&mut self, run: Run<'_>) {
        let more = u64::from(self.ages_exact_in).min(run.goal - self.generation);
        if run.monitor.check().is_err() && more * self.step_work(true) <= CATCH_UP {
            let goal = self.generation + more;
            // A limit that stops this as well leaves the ages unknown, which they already are.
            self.step_to(goal, Run { goal, monitor: run.monitor.ignoring_cancel(), ..run })
                .await
                .ok();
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

    async fn step_to(&mut self, end: u64, run: Run<'_>) -> Result<(), Error> {
        while self.generation < end {
            run.monitor.yield_if_due().await?;
            let left = end - self.generation;
            if self.split(left, run).await {
                continue;
            }
            let ageing = self.is_ageing(self.generation, run);
            if let Form::Tiled(tiles) = &mut self.form
                && ageing
                && run.monitor.progress.deadline().is_some()
                && tiles.working_bytes() <= run.max_bytes()
            {
                tiles.reserve_ages(run.monitor).await?;
            }
            let work = self.step_work(ageing);
            let shared =
                work * left.min(8) >= SHARED_PASS && work.saturating_mul(left) >= SHARED_RUN;
            let deadline = run.monitor.progress.deadline();
            threads::within(if shared { run.options.threads } else { 1 }, |threads| {
                for _ in 0..PASSES_PER_BURST {
                    self.pass(end - self.generation, threads, run, deadline)?;
                    if self.generation == end
                        || self.is_ageing(self.generation, run) != ageing
                        || (self.step_work(false) >= TIMED_WORK && has_passed(deadline))
                    {
                        break;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Steps up to `most` generations with the plane split between threads, if that pays and fits.
    pub(super) async fn split(&mut self, most: u64, run: Run<'_>) -> bool {
        let most = most.min(self.ageless_generations(run));
        let Form::Tiled(tiles) = &mut self.form else { return false };
        let threads = run.options.threads;
        // The plane, the regions and the plane made of them are all held at once.
        let part_bytes = run.max_bytes() / 4 / threads.max(1);
        let split = tiles.plan_split(most, threads).filter(|_| tiles.working_bytes() < part_bytes);
        let Some(split) = split else { return false };
        let later =
            Box::pin(tiles.run_split(&split, &self.kernel, threads, part_bytes, run.monitor));
        let Some(later) = later.await else { return false };
        *tiles = later;
        self.passed(split.generations, false, run);
        true
    }

    /// Steps as many generations as suit one pass, up to `most`.
    pub(super) fn pass(
        &mut self,
        most: u64,
        threads: usize,
        run: Run,
        deadline: Option<Instant>,
    ) -> Result<(), Error> {
        run.monitor.check()?;
        let slept = match &mut self.form {
            Form::Tiled(tiles) => tiles.is_asleep().then(|| tiles.sleep(most)),
            Form::Bytewise(tiles) => tiles.is_asleep().then(|| tiles.sleep(most)),
            _ => None,
        };
        if slept.is_some() {
            self.passed(most, self.keeps_ages, run);
            return Ok(());
        }
        let ageing = self.is_ageing(self.generation, run);
        let work = self.step_work(ageing);
        let time_left = deadline
            .filter(|_| work >= TIMED_WORK)
            .map(|end| end.saturating_duration_since(Instant::now()));
        let allowed = time_left.map_or(LONG_PASS, |time| {
            (time.as_nanos() / 2).clamp(SHORT_PASS.into(), LONG_PASS.into()) as u64
        });
        // An even number leaves a board's result where it belongs, without a copy.
        let affordable = (allowed * threads as u64 / work.max(1)) & !1;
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
            Form::Bytewise(tiles) => {
                let (pass, cap) =
                    (pass(tiles.longest_pass(ageing)), (run.max_bytes(), run.out_of_memory()));
                tiles.pass(self.generation, pass, allowed * threads as u64, cap)?
            }
            Form::Tree(_) => unreachable!("a tree is expanded before it is stepped"),
        };
        if stepped > 0 {
            self.passed(stepped, ageing, run);
        }
        Ok(())
    }

    fn passed(&mut self, generations: u64, ageing: bool, run: Run) {
        let aged = generations.min(MAX_AGE.into()) as u8;
        self.ages_exact_in = if ageing { self.ages_exact_in.saturating_sub(aged) } else { MAX_AGE };
        self.generation += generations;
        run.monitor.report(self.generation);
    }
}
