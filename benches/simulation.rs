//! Times what the window does between frames, without a window: the top speed with and without the
//! instruments, an edit, and stopping. docs/performance.md explains the method.
//!
//!     cargo bench --no-default-features --bench simulation

#![allow(dead_code, unused_imports, reason = "the library's private modules are included whole")]

#[path = "../src/formats/mod.rs"]
mod formats;
#[path = "../src/lab/mod.rs"]
mod lab;
#[path = "../src/library/mod.rs"]
mod library;
#[path = "../src/life/mod.rs"]
mod life;
#[path = "../src/paint/mod.rs"]
mod paint;
#[path = "../src/simulation/mod.rs"]
mod simulation;

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use life::{Coverage, Edges, Engine, Point, Size, Tuning, Watch};
use simulation::{Board, Command, Mode, Setup, Simulation, Speed, World, runner::Stride};

const FRAME: Duration = Duration::from_micros(16_667);
const RUN: Duration = Duration::from_secs(10);
/// Each run is set against a bare one straight after it, since a machine's speed drifts.
const PAIRS: usize = 7;

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("soup        generations/s  of bare (range)       edit    pause   cancel");
    for (side, edges) in
        [(512, Edges::Wrap), (4096, Edges::Wrap), (512, Edges::Open), (4096, Edges::Open)]
    {
        let board = soup(side, edges);
        let (mut rates, mut shares, mut pause) = ([0.0; PAIRS], [0.0; PAIRS], Duration::ZERO);
        for (rate, share) in rates.iter_mut().zip(&mut shares) {
            let (generations, seconds, stopping) = top_speed(&board);
            *rate = generations as f64 / seconds;
            *share = 100.0 * bare_seconds(&board, generations) / seconds;
            pause = pause.max(stopping);
        }
        let ([_, rate, _], [least, share, most]) = (spread(rates), spread(shares));
        let (edit, cancel) = edit_and_cancel(&board);
        print!("{side:>4} {edges:?} {rate:>15.0} {share:>5.0}% ({least:>3.0} to {most:>3.0})");
        println!(" {edit:>8.1?} {pause:>8.1?} {cancel:>8.1?}");
    }
}

/// The least, the median and the most.
fn spread(mut figures: [f64; PAIRS]) -> [f64; 3] {
    figures.sort_by(f64::total_cmp);
    [figures[0], figures[PAIRS / 2], figures[PAIRS - 1]]
}

fn soup(side: u32, edges: Edges) -> Board {
    let (size, random) = (Some(Size::fixed(side, side)), Some(Coverage::new(0.5)));
    let setup = Setup { size, edges: Some(edges), random, seed: Some(1), ..Setup::default() };
    setup.build(None).expect("the soup is within the limits").into()
}

fn showing(board: &Board) -> Simulation {
    let mut simulation = Simulation::default();
    obey(&mut simulation, Command::Restore(Mode::Life, board.clone()));
    simulation
}

/// How long a command takes to have its whole effect.
fn obey(simulation: &mut Simulation, command: Command) -> Duration {
    let began = Instant::now();
    simulation.send(command);
    simulation.apply_commands();
    while simulation.is_busy() {
        sleep(Duration::from_millis(1));
        simulation.apply_commands();
    }
    began.elapsed()
}

/// The generations of a run at `Max`, its seconds, and how long Pause then takes.
fn top_speed(board: &Board) -> (u64, f64, Duration) {
    let mut simulation = showing(board);
    obey(&mut simulation, Command::SetSpeed(Speed::Max));
    obey(&mut simulation, Command::Start);
    let (began, mut shown) = (Instant::now(), 0);
    // It ends on a new generation, so that no finished work goes uncounted.
    while began.elapsed() < RUN || shown == simulation.world().generation() {
        shown = simulation.world().generation();
        sleep(FRAME);
        simulation.apply_commands();
        simulation.tick(FRAME, false);
    }
    let seconds = began.elapsed().as_secs_f64();
    (simulation.world().generation(), seconds, obey(&mut simulation, Command::Pause))
}

/// The same run in the same strides, with ages, but with no snapshots, history, graph or lookout.
fn bare_seconds(board: &Board, generations: u64) -> f64 {
    let (mut world, mut stride) = (World::clone(&board.world), Stride::default());
    let tuning = Tuning { engine: Engine::Step, ..Tuning::default() };
    let began = Instant::now();
    while world.generation() < generations {
        let (now, length) = (Instant::now(), stride.length().min(generations - world.generation()));
        world.advance(length, tuning, &Watch::default()).expect("the run is within the limits");
        stride.adjust(length, now.elapsed(), world.bytes());
    }
    began.elapsed().as_secs_f64()
}

/// The longest that drawing a cell takes, before and after a jump, and that cancelling one takes.
fn edit_and_cancel(board: &Board) -> (Duration, Duration) {
    let mut simulation = showing(board);
    let (mut edit, mut cancel) = (Duration::ZERO, Duration::ZERO);
    for round in 0..5 {
        edit = edit.max(obey(&mut simulation, Command::BeginStroke(Point::new(round, round))));
        obey(&mut simulation, Command::EndStroke);
        simulation.send(Command::GoTo(simulation.world().generation() + (1 << 50)));
        simulation.apply_commands();
        sleep(Duration::from_millis(100 << round));
        cancel = cancel.max(obey(&mut simulation, Command::Cancel));
    }
    (edit, cancel)
}
