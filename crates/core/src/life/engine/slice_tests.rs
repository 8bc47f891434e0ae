//! What survives the end of a slice, a cancellation and a snapshot.

use web_time::Instant;

use super::*;
use crate::life::{Coverage, Progress, Size, job::Job, reference::in_shortest_slices, soup};

fn options(engine: Engine, threads: usize, max_memory_mib: usize) -> EngineOptions {
    EngineOptions { engine, threads, max_memory_mib }
}

fn square_soup(rule: &str, topology: Topology, side: i64) -> Universe {
    let cells = soup(Rect::new(0, 0, side, side), Coverage::new(0.4), 1, 7).collect();
    let mut universe =
        Universe::with_shape(rule.parse().unwrap(), topology, &Shape::Cells(cells)).unwrap();
    universe.track_ages();
    universe
}

/// The generation, the cells, and some of the ages if they are known.
fn outcome(universe: &Universe) -> (u64, Cells, Option<Vec<u8>>) {
    let (_, ages) = tests::states_and_ages(universe, Rect::new(0, 0, 200, 200));
    let cells = universe.cells(Rect::PLANE).unwrap();
    (universe.generation(), cells, universe.ages_known().then_some(ages))
}

/// Advances in the shortest possible slices, and gives their number.
fn advance_sliced(universe: &mut Universe, generations: u64, options: EngineOptions) -> usize {
    let progress = Progress::default();
    let (result, slices) =
        in_shortest_slices(universe.advance_in_slices(generations, options, &progress), &progress);
    assert_eq!((result, progress.reached()), (Ok(()), universe.generation()));
    slices
}

#[track_caller]
fn assert_slices_change_nothing(universe: &mut Universe, generations: u64, options: EngineOptions) {
    let mut whole = universe.clone();
    whole.advance(generations, options, &Progress::default()).unwrap();
    let slices = advance_sliced(universe, generations, options);
    assert!(outcome(universe) == outcome(&whole), "{options:?}");
    assert!(slices > 20, "{slices} slices, {options:?}");
}

#[test]
fn stepping_in_slices_keeps_cells_and_ages() {
    let torus = Topology::Torus(Size::fixed(512, 512));
    for (rule, topology) in [("Life", torus), ("Life", Topology::Open), ("345/2/4", torus)] {
        for threads in [1, 2] {
            let mut universe = square_soup(rule, topology, 800);
            assert_slices_change_nothing(&mut universe, 700, options(Engine::Step, threads, 256));
            assert!(universe.ages_known());
        }
    }
}

#[test]
fn a_split_between_threads_goes_on_in_the_next_slice() {
    let glider = Cells::drawn(".o./..o/ooo");
    let at = |x: i64, y: i64| -> Cells {
        (0..80)
            .flat_map(|i| glider.translated(Point::new(i * 1000 + x, y)).strips().to_vec())
            .collect()
    };
    let mut universe =
        Universe::with_shape(Rule::LIFE, Topology::Open, &Shape::Cells(at(0, 0))).unwrap();
    let progress = Progress::default();
    let options = options(Engine::Step, 3, 256);
    let monitor = monitor::Monitor::new(&progress);
    let run = advance::Run { goal: 4096, options, monitor, counting: false };
    let (has_split, slices) = in_shortest_slices(universe.try_split(4096, run), &progress);
    assert!(has_split && slices > 16);
    let flown = universe.generation() as i64 / 4;
    assert_eq!(universe.cells(Rect::PLANE), Ok(at(flown, flown)));
}

#[test]
fn hashing_in_slices_grows_collects_and_changes_form() {
    for (threads, mib) in [(1, 256), (2, 256), (1, 2)] {
        let mut universe = square_soup("Life", Topology::Open, 128);
        assert_slices_change_nothing(
            &mut universe,
            100_000,
            options(Engine::HashLife, threads, mib),
        );
    }
    let mut large = square_soup("Life", Topology::Open, 1500);
    assert_slices_change_nothing(&mut large, 1, options(Engine::HashLife, 1, 256));
    assert_slices_change_nothing(&mut large, 1, options(Engine::Step, 1, 256));
    let mut automatic = square_soup("Life", Topology::Open, 128);
    assert_slices_change_nothing(&mut automatic, 1 << 30, options(Engine::Auto, 1, 256));
}

#[test]
fn a_cancelled_jump_stays_at_the_generation_reported() {
    for engine in [Engine::HashLife, Engine::Auto, Engine::Step] {
        let mut stepped = square_soup("B3/S234", Topology::Open, 256);
        let mut universe = stepped.clone();
        let progress = Progress::default();
        let work = universe.advance_in_slices(1 << 40, options(engine, 1, 256), &progress);
        let mut job = Job::new(work, progress.clone());
        while progress.reached() < 100 {
            assert_eq!(job.poll(Instant::now()), None);
        }
        let shown = progress.reached();
        progress.cancel();
        let result = std::iter::repeat_with(|| job.poll(Instant::now())).flatten().next();
        drop(job);
        assert_eq!(result, Some(Err(Error::Cancelled)));
        assert!(universe.generation() == progress.reached() && universe.generation() >= shown);
        stepped
            .advance(universe.generation(), options(Engine::Step, 1, 256), &Progress::default())
            .unwrap();
        assert!(universe.cells(Rect::PLANE) == stepped.cells(Rect::PLANE), "{engine:?}");
    }
}

#[test]
fn a_cache_serves_a_later_clone_under_the_same_rule_only() {
    let cache = Cache::default();
    let hash = options(Engine::HashLife, 1, 256);
    let jump = |rule| {
        let mut universe = square_soup(rule, Topology::Open, 128);
        universe.use_cache(&cache.clone());
        let slices = advance_sliced(&mut universe, 2048, hash);
        (outcome(&universe), slices)
    };
    let (first, first_slices) = jump("Life");
    let (again, slices_again) = jump("Life");
    assert!(again == first);
    assert!(slices_again < first_slices / 4, "{first_slices} slices, then {slices_again}");

    let (under_other_rule, _) = jump("HighLife");
    assert!(under_other_rule != first);
    let (afresh, slices_afresh) = jump("Life");
    assert!(afresh == first);
    assert_eq!(slices_afresh, first_slices);
}

#[test]
fn forgotten_ages_are_freed_and_take_255_generations_to_return() {
    for topology in [Topology::Open, Topology::Torus(Size::fixed(200, 200))] {
        let mut universe = square_soup("Life", topology, 100);
        let step = options(Engine::Step, 1, 256);
        universe.advance(10, step, &Progress::default()).unwrap();
        let mut kept = universe.clone();
        universe.forget_ages();
        assert!(universe.bytes() < kept.bytes() / 4);
        universe.track_ages();
        for (generations, known) in [(0, false), (254, false), (1, true)] {
            universe.advance(generations, step, &Progress::default()).unwrap();
            assert_eq!(universe.ages_known(), known);
        }
        kept.advance(255, step, &Progress::default()).unwrap();
        assert!(outcome(&universe) == outcome(&kept));
    }
}

#[test]
fn forgotten_ages_do_not_return_while_a_plane_sleeps() {
    let block = Shape::Cells(Cells::drawn("oo/oo"));
    let mut universe = Universe::with_shape(Rule::LIFE, Topology::Open, &block).unwrap();
    universe.track_ages();
    universe.forget_ages();
    universe.advance(1000, options(Engine::Step, 1, 256), &Progress::default()).unwrap();
    universe.track_ages();
    assert!(!universe.ages_known());
}

#[test]
fn the_memory_cap_holds_while_loading_and_painting() {
    let load = |rule: &str, topology, cells: &Cells| {
        Universe::with_shape_under_cap(
            rule.parse().unwrap(),
            topology,
            &Shape::Cells(cells.clone()),
            4,
        )
    };
    let refusal = Some(Error::Memory { mib: 4 });
    let dominoes: Cells = (0..4000).map(|i| Point::new(i / 2 * 1000 + i % 2, 0)).collect();
    // What HashLife can run is held as a tree instead.
    assert_eq!(load("Bosco", Topology::Open, &dominoes).err(), refusal);
    for rule in ["Life", "/2/256"] {
        assert!(load(rule, Topology::Open, &dominoes).unwrap().bytes() < 4 << 20);
    }
    let remote = (0..4000i64).map(|i| Point::new(i.pow(5), i.pow(4))).collect();
    assert_eq!(load("Life", Topology::Open, &remote).err(), refusal);
    let board = Topology::Torus(Size::fixed(8192, 8192));
    assert_eq!(load("Life", board, &Cells::default()).err(), refusal);
    let mut empty = load("/2/256", Topology::Open, &Cells::default()).unwrap();
    assert_eq!(empty.paint(dominoes.strips().iter().copied()).err(), refusal);
}
