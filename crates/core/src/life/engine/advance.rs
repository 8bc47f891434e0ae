//! Moving a universe on, by stepping or by hashing.
//!
//! Ages stop at [`MAX_AGE`], so they depend only on that many generations. A longer run is
//! therefore stepped without ages, at full speed, until only that many generations remain.

use std::{sync::Arc, time::Duration};

use web_time::Instant;

use super::{
    Engine, EngineOptions, Form, MAX_AGE, NANOS_PER_WORK, Pass, Turnover, Universe,
    hashlife::{Limits, TimeLimit},
    monitor::{Monitor, has_passed},
    planes::Ink,
    threads,
    tiled::Flocks,
};
use crate::life::{
    Error, Family, Progress, Rect, Rule, Topology, Tree,
    job::{Sliced, finish},
};

/// The most work for one thread in one pass. A cancellation is noticed only between passes. Shorter
/// passes would make the largest boards wait for memory.
const LONG_PASS: u64 = 10_000_000;
/// Near the end of a slice, a pass may be cut to as little work as this.
const SHORT_PASS: u64 = LONG_PASS / 4;
/// A generation of less work than this is not worth a look at the clock.
const TIMED_WORK: u64 = 500;
/// The strips that are painted between looks at the clock.
const STRIPS_AT_A_TIME: usize = 1024;
/// Threads are used only if each pass has this much work to share. With two threads, a pass of
/// 21 µs took 28 µs, and one of 65 µs took 45 µs.
const SHARED_PASS: u64 = 16_000;
/// Threads are used only if the rest of the run has this much work, which pays for waking them.
const SHARED_RUN: u64 = 150_000;
/// The generations in a typical pass.
const USUAL_PASS: u64 = 8;
/// The number of threads is chosen again after this many passes.
const PASSES_PER_BURST: usize = 64;
/// A cancelled run may do this much more work to make its ages exact.
const CATCH_UP: u64 = 15_000_000;
/// A square of 64x64 cells at a byte a cell.
pub(super) const BYTEWISE_SQUARE_BYTES: usize = 64 * 64;

/// One call of [`Universe::advance`], which may be carried out in several parts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run<'a> {
    /// The generation at which the call ends.
    pub goal: u64,
    pub options: EngineOptions,
    pub monitor: Monitor<'a>,
    /// Whether to count the births.
    pub counting: bool,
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
        finish(self.advance_unboxed(generations, options, progress))
    }

    /// Like [`Self::advance`], a slice at a time. After a cancellation it may take some more slices
    /// to hand back the generation reached.
    pub fn advance_in_slices<'a>(
        &'a mut self,
        generations: u64,
        options: EngineOptions,
        progress: &'a Progress,
    ) -> Sliced<'a, Result<(), Error>> {
        Box::pin(self.advance_unboxed(generations, options, progress))
    }

    /// Like [`Self::advance_in_slices`], for callers in this crate that take millions of steps.
    pub(crate) async fn advance_unboxed(
        &mut self,
        generations: u64,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<(), Error> {
        let goal = self.generation.checked_add(generations).ok_or(Error::Generations)?;
        let run = Run { goal, options, monitor: Monitor::new(progress), counting: false };
        progress.report(self.generation);
        // Here and below, the rarer work is boxed. That keeps this future small and quick to make.
        let result = match options.engine {
            Engine::Streams if self.rule.life_like().is_none_or(|rule| rule.states() != 2) => Err(
                Error::NoHashLife("its method for streams needs a Life-like rule of two states"),
            ),
            Engine::HashLife | Engine::Streams => Box::pin(self.hash(generations, run, None)).await,
            Engine::Auto if self.can_hash().is_ok() => self.advance_automatically(run).await,
            Engine::Auto | Engine::Step => self.step(generations, run).await,
        };
        if self.is_hashed() {
            // The caller needs memory too, so the cache stays only if as much again is free.
            self.cache.0.make_room_for(self.cache.0.bytes());
        }
        result
    }

    /// Advances one generation and counts its births and deaths. HashLife cannot count them, so
    /// the result is `None` if that took the step.
    pub fn step_counting<'a>(
        &'a mut self,
        options: EngineOptions,
        progress: &'a Progress,
    ) -> Sliced<'a, Result<Option<Turnover>, Error>> {
        Box::pin(async move {
            let will_hash = match options.engine {
                Engine::Auto => self.is_hashed(),
                Engine::Step => false,
                Engine::HashLife | Engine::Streams => true,
            };
            if will_hash {
                self.advance_in_slices(1, options, progress).await?;
                return Ok(None);
            }

            let goal = self.generation.checked_add(1).ok_or(Error::Generations)?;
            let run = Run { goal, options, monitor: Monitor::new(progress), counting: true };
            let population_before = self.population() as u64;
            self.step(1, run).await?;
            let births = match &self.form {
                Form::Dense(board) => board.births(),
                Form::Tiled(tiles) => tiles.births(),
                Form::Bytewise(tiles) => tiles.births(),
                Form::Tree(_) => unreachable!("a tree is expanded before it is stepped"),
            };
            let deaths = population_before + births - self.population() as u64;
            Ok(Some(Turnover { births, deaths }))
        })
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

    /// Hashes part of a run, first turning tiles into a tree. If the `time_limit` is reached, the
    /// result is [`Error::Cancelled`].
    pub(super) async fn hash(
        &mut self,
        generations: u64,
        run: Run<'_>,
        time_limit: Option<TimeLimit<'_>>,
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
        let mut engine = self.cache.0.take(&self.rule);
        let mut generation = self.generation;
        let limits = Limits { options, monitor, time_limit };
        let result = engine.advance(&mut tree, &mut generation, generations, limits).await;
        self.cache.0.put(self.rule.clone(), engine);
        if generation != self.generation {
            self.form = Form::Tree(tree);
            self.generation = generation;
            self.ages_exact_in = MAX_AGE;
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
        let square_bytes = match &tiles {
            Form::Tiled(tiles) => tiles.tile_bytes(),
            _ => BYTEWISE_SQUARE_BYTES,
        };
        let budget = run.options.budget(0);
        if tree.occupied_squares() * square_bytes as f64 > budget as f64 {
            return Err(run.options.over_budget());
        }
        for (count, strip) in (1..).zip(tree.strips()) {
            tiles.paint(strip, Ink { state: strip.state, age: 1 });
            if tiles.bytes() > budget {
                return Err(run.options.over_budget());
            }
            if count % STRIPS_AT_A_TIME == 0 {
                run.monitor.yield_if_due().await?;
            }
        }
        self.form = tiles;
        Ok(())
    }

    /// Roughly how long it takes to step a generation and keep a snapshot of it. This is judged by
    /// size and not by the clock. A tree may take any time at all, so it counts as very slow.
    pub fn step_time(&self) -> Duration {
        const BYTES_PER_NANO: u64 = 2;
        const VERY_SLOW_NANOS: u64 = u32::MAX as u64;

        let nanos_for = |bytes: usize| bytes as u64 / BYTES_PER_NANO;
        Duration::from_nanos(match &self.form {
            Form::Tree(_) => VERY_SLOW_NANOS,
            Form::Bytewise(tiles) => NANOS_PER_WORK * tiles.work() + nanos_for(tiles.bytes()),
            Form::Dense(_) | Form::Tiled(_) => nanos_for(self.bytes()),
        })
    }

    /// The work of stepping the next generation. It is 0 for a plane that has settled, and for a
    /// tree.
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
        let start = self.generation;
        let end = start + generations;
        let mut result = Ok(());
        if run.options.engine == Engine::Auto && self.may_cycle(generations, run) {
            result = Box::pin(self.skip_cycles(end, run)).await;
        } else if Flocks::RUNS.contains(&generations) {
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

    /// Steps towards `end` with the escaping gliders lifted off the plane. It stops where ages are
    /// needed, and does nothing unless this is Life on the open plane.
    async fn step_without_gliders(&mut self, end: u64, run: Run<'_>) -> Result<(), Error> {
        let start = self.generation;
        let end = end.min(start + self.ageless_generations(run));
        let Form::Tiled(tiles) = &self.form else { return Ok(()) };
        if self.rule != Rule::LIFE || tiles.is_asleep() {
            return Ok(());
        }
        let budget = run.options.budget(tiles.bytes());
        let Some(mut flocks) = Flocks::new(tiles, budget) else { return Ok(()) };

        let mut result = Ok(());
        while result.is_ok()
            && self.generation < end
            && let Form::Tiled(tiles) = &mut self.form
        {
            let stretch = flocks.look(tiles, self.generation - start, run.options.threads);
            let next_look = end.min(self.generation.saturating_add(stretch));
            result = self.step_to(next_look, run).await;
        }
        if let Form::Tiled(tiles) = &mut self.form {
            flocks.land(tiles, self.generation - start);
        }
        result
    }

    /// After a run has stopped early, steps on until the ages are exact, if that is quick.
    async fn recover_ages(&mut self, run: Run<'_>) {
        let more = u64::from(self.ages_exact_in).min(run.goal - self.generation);
        let was_cancelled = run.monitor.check().is_err();
        if was_cancelled && more * self.step_work(true) <= CATCH_UP {
            let goal = self.generation + more;
            let catch_up = Run { goal, monitor: run.monitor.ignoring_cancel(), ..run };
            // If a limit stops this too, the ages stay unknown, as they already are.
            self.step_to(goal, catch_up).await.ok();
        }
        // A board that was stepped without ages still holds the old ones.
        if self.ages_exact_in > 0
            && let Form::Dense(board) = &mut self.form
        {
            board.restart_ages();
            self.ages_exact_in = MAX_AGE;
        }
    }

    /// How many of the run's remaining generations can be stepped without ages.
    pub(super) fn ageless_generations(&self, run: Run) -> u64 {
        let ageing = if self.keeps_ages { MAX_AGE.into() } else { 0 };
        (run.goal - self.generation).saturating_sub(ageing)
    }

    /// Whether the step from `generation` must keep the ages up to date.
    fn is_ageing(&self, generation: u64, run: Run) -> bool {
        self.keeps_ages && run.goal - generation <= MAX_AGE.into()
    }

    pub(super) async fn step_to(&mut self, end: u64, run: Run<'_>) -> Result<(), Error> {
        while self.generation < end {
            run.monitor.yield_if_due().await?;
            let remaining = end - self.generation;
            if self.try_split(remaining, run).await {
                continue;
            }

            let ageing = self.is_ageing(self.generation, run);
            let is_sliced = run.monitor.progress.deadline().is_some();
            if ageing
                && is_sliced
                && let Form::Tiled(tiles) = &mut self.form
                && tiles.next_pass_fits(run.options)
            {
                tiles.reserve_ages(run.monitor).await?;
            }

            let work = self.step_work(ageing);
            let is_worth_sharing = work * remaining.min(USUAL_PASS) >= SHARED_PASS
                && work.saturating_mul(remaining) >= SHARED_RUN;
            let threads = if is_worth_sharing { run.options.threads } else { 1 };
            threads::within(threads, |threads| self.burst(end, threads, run))?;
        }
        Ok(())
    }

    /// Takes several passes towards `end`. It stops early when the slice ends or the ages begin.
    fn burst(&mut self, end: u64, threads: usize, run: Run) -> Result<(), Error> {
        let deadline = run.monitor.progress.deadline();
        let was_ageing = self.is_ageing(self.generation, run);
        for _ in 0..PASSES_PER_BURST {
            self.pass(end - self.generation, threads, run, deadline)?;
            if self.generation == end || self.is_ageing(self.generation, run) != was_ageing {
                break;
            }
            if self.step_work(false) >= TIMED_WORK && has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }

    /// Steps up to `most` generations with a region of the plane for each thread, if that is faster
    /// and fits in memory. Says whether it did.
    pub(super) async fn try_split(&mut self, most: u64, run: Run<'_>) -> bool {
        // The old plane, the regions with their scratch space and the new plane are held at once.
        const COPIES: usize = 4;

        let most = most.min(self.ageless_generations(run));
        let Form::Tiled(tiles) = &mut self.form else { return false };
        let threads = run.options.threads;
        let Some(split) = tiles.plan_split(most, threads) else { return false };
        let part_bytes = run.options.budget(tiles.bytes()) / COPIES / threads;
        if tiles.working_bytes() >= part_bytes {
            return false;
        }
        let stepping = tiles.run_split(&split, &self.kernel, threads, part_bytes, run.monitor);
        let Some(stepped) = Box::pin(stepping).await else { return false };
        *tiles = stepped;
        self.record_steps(split.generations, false, run);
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
        if self.form.try_sleep(most) {
            self.record_steps(most, self.keeps_ages, run);
            return Ok(());
        }

        let ageing = self.is_ageing(self.generation, run);
        let work = self.step_work(ageing);
        let allowed_work = work_per_thread(work, deadline) * threads as u64;
        // After an even number of generations, a board's result is in the right buffer already.
        let affordable = allowed_work / work.max(1) / 2 * 2;
        let mut most = most.min(affordable.max(1));
        if !ageing {
            most = most.min(self.ageless_generations(run));
        }
        let pass_of_up_to = |longest: usize| {
            let generations = most.min(longest as u64) as usize;
            Pass { generations, threads, ageing, counting: run.counting }
        };

        let stepped = match &mut self.form {
            Form::Dense(board) => {
                let bytes = board.bytes();
                if bytes > run.options.budget(bytes) {
                    return Err(run.options.over_budget());
                }
                board.pass(&self.kernel, pass_of_up_to(board.longest_pass()))
            }
            Form::Tiled(tiles) => {
                if !tiles.next_pass_fits(run.options) {
                    // That makes room to save the cells, or to turn them into a tree.
                    tiles.free_scratch();
                    return Err(run.options.over_budget());
                }
                tiles.pass(&self.kernel, pass_of_up_to(tiles.longest_pass()))?
            }
            Form::Bytewise(tiles) => {
                let pass = pass_of_up_to(tiles.longest_pass(ageing));
                tiles.pass(self.generation, pass, allowed_work, run.options)?
            }
            Form::Tree(_) => unreachable!("a tree is expanded before it is stepped"),
        };
        if stepped > 0 {
            self.record_steps(stepped, ageing, run);
        }
        Ok(())
    }

    /// Moves the generation on, after the cells have been stepped with or without their ages.
    pub(super) fn record_steps(&mut self, generations: u64, ageing: bool, run: Run) {
        let aged = generations.min(MAX_AGE.into()) as u8;
        self.ages_exact_in = if ageing { self.ages_exact_in.saturating_sub(aged) } else { MAX_AGE };
        self.generation += generations;
        run.monitor.report(self.generation);
    }
}

/// How much work each thread may do in the next pass, if a generation takes `generation_work`.
fn work_per_thread(generation_work: u64, deadline: Option<Instant>) -> u64 {
    match deadline {
        Some(deadline) if generation_work >= TIMED_WORK => {
            let time_left = deadline.saturating_duration_since(Instant::now());
            let work = time_left.as_nanos() / u128::from(NANOS_PER_WORK);
            work.clamp(SHORT_PASS.into(), LONG_PASS.into()) as u64
        }
        _ => LONG_PASS,
    }
}
