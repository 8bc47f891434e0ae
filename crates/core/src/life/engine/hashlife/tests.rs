//! HashLife against the reference, and at its limits.

use std::thread;

use proptest::prelude::*;

use super::*;
use crate::life::{
    COORDINATE_LIMIT, Cells, Coverage, EngineOptions, Neighbourhood, Point, Progress, Rect,
    Topology, engine::monitor::Monitor, job::finish, reference, soup,
};

const GLIDER: &str = ".o./..o/ooo";

pub fn options(threads: usize, max_memory_mib: usize) -> EngineOptions {
    EngineOptions { threads, max_memory_mib, ..EngineOptions::default() }
}

fn square_soup(corner: Point, side: i64, seed: u64) -> Cells {
    soup(Rect::new(corner.x, corner.y, side, side), Coverage::new(0.4), 1, seed).collect()
}

/// A pattern on its way through HashLife.
pub struct Jump {
    pub engine: HashLife,
    tree: Arc<Tree>,
    generation: u64,
    progress: Progress,
}

impl Jump {
    pub fn new(cells: &Cells, rule: Rule) -> Self {
        let tree = Arc::new(Tree::from_cells(cells).unwrap());
        Self { engine: HashLife::new(&rule), tree, generation: 0, progress: Progress::default() }
    }

    pub fn advance(&mut self, generations: u64, options: EngineOptions) -> Result<(), Error> {
        let limits = Limits { options, monitor: Monitor::new(&self.progress), time_limit: None };
        finish(self.engine.advance(&mut self.tree, &mut self.generation, generations, limits))
    }

    pub fn cells(&self) -> Cells {
        self.tree.cells(Rect::PLANE).unwrap()
    }
}

/// The cells after one jump under Life, on one thread and with memory to spare.
fn jumped(cells: &Cells, generations: u64) -> Cells {
    let mut jump = Jump::new(cells, Rule::LIFE);
    jump.advance(generations, options(1, 1024)).unwrap();
    jump.cells()
}

fn rules() -> impl Strategy<Value = Rule> {
    use Neighbourhood::*;
    let totalistic = (0u16..256, 0u16..512, prop::sample::select(&[Moore, VonNeumann, Hexagonal]))
        .prop_map(|(birth, survival, around)| {
            Rule::from(crate::life::LifeLike::totalistic(birth << 1, survival, 2, around))
        });
    let isotropic = prop::sample::select(&["B3/S2-i34q", "B2-a/S12", "B2ce3aiy/S1e23-k"])
        .prop_map(|notation| notation.parse().unwrap());
    prop_oneof![Just(Rule::LIFE), totalistic, isotropic]
}

proptest! {
    #![proptest_config(reference::seeded(40))]

    #[test]
    fn agrees_with_the_reference(
        rule in rules(),
        (x, y, distance) in (-70i64..70, -70i64..70, prop::sample::select(&[0, 0, 7, 50])),
        (side, seed) in (1i64..40, any::<u64>()),
        advances in prop::collection::vec(0u64..40, 1..4),
        portable: bool,
    ) {
        let mut cells = square_soup(Point::new(x << distance, y << distance), side, seed);
        let mut jump = Jump::new(&cells, rule.clone());
        if portable {
            jump.engine.stepper = Stepper::new(&rule, Level::baseline());
        }
        for &generations in &advances {
            jump.advance(generations, options(1, 64)).unwrap();
            cells = reference::run(&cells, rule.clone(), Topology::Open, generations);
            prop_assert_eq!(jump.cells(), cells.clone());
        }
        prop_assert_eq!(jump.generation, advances.iter().sum::<u64>());
    }
}

#[test]
fn threads_and_collections_change_nothing() {
    let start = square_soup(Point::new(-90, -50), 128, 7);
    let expected = reference::run(&start, Rule::LIFE, Topology::Open, 1500);
    let far = jumped(&expected, 100_000);
    for (threads, mib) in [(1, 1024), (2, 1024), (5, 1024), (1, 1), (2, 1), (3, 2)] {
        let mut jump = Jump::new(&start, Rule::LIFE);
        jump.advance(1500, options(threads, mib)).unwrap();
        assert_eq!(jump.cells(), expected, "{threads} threads, {mib} MiB");
        jump.advance(100_000, options(threads, mib)).unwrap();
        assert_eq!(jump.cells(), far, "{threads} threads, {mib} MiB");
        let bytes = jump.engine.cache.unwrap().store.bytes();
        if mib < 1024 {
            assert!(bytes <= mib << 20, "{bytes} bytes are past the cap");
        } else {
            assert!(bytes > 2 << 20, "{bytes} bytes are too few to make the low caps collect");
        }
    }
}

#[test]
fn a_glider_flies_any_distance() {
    let glider = Cells::drawn(GLIDER);
    for cells in [1, 250_000_001, (1 << 40) + 12_345, (1 << 60) + (1 << 33) + 7] {
        assert_eq!(jumped(&glider, 4 * cells as u64), glider.translated(Point::new(cells, cells)));
    }
}

#[test]
fn a_tree_changed_between_calls_is_read_afresh() {
    let mut jump = Jump::new(&Cells::drawn(GLIDER), Rule::LIFE);
    jump.advance(100, options(1, 64)).unwrap();
    let other = square_soup(Point::ZERO, 20, 1);
    jump.tree = Arc::new(Tree::from_cells(&other).unwrap());
    jump.advance(100, options(1, 64)).unwrap();
    assert_eq!(jump.cells(), reference::run(&other, Rule::LIFE, Topology::Open, 100));
}

#[test]
fn a_glider_stops_at_the_edge_of_the_plane() {
    let glider = Cells::drawn(GLIDER);
    let mut jump = Jump::new(&glider, Rule::LIFE);
    assert_eq!(jump.advance(u64::MAX, options(2, 64)), Err(Error::Coordinates));
    assert_eq!(jump.tree.bounds().unwrap().bottom(), COORDINATE_LIMIT);
    let cells = (jump.generation / 4) as i64;
    let phase = reference::run(&glider, Rule::LIFE, Topology::Open, jump.generation % 4);
    assert_eq!(jump.cells(), phase.translated(Point::new(cells, cells)));
}

#[test]
fn generations_are_counted_to_the_last() {
    let blinker = Cells::drawn("ooo");
    let mut jump = Jump::new(&blinker, Rule::LIFE);
    jump.advance(u64::MAX, options(1, 64)).unwrap();
    assert_eq!(jump.advance(1, options(1, 64)), Err(Error::Generations));
    assert_eq!(jump.generation, u64::MAX);
    assert_eq!(jump.cells(), reference::step(&blinker, Rule::LIFE, Topology::Open));
}

#[test]
fn a_pattern_that_outgrows_the_cap_stops_at_a_true_generation() {
    let start = square_soup(Point::ZERO, 30, 3);
    let seeds: Rule = "B2/S".parse().unwrap();
    let mut jump = Jump::new(&start, seeds.clone());
    assert_eq!(jump.advance(1 << 20, options(2, 1)), Err(Error::Memory { mib: 1 }));
    assert!(jump.generation > 0);
    assert_eq!(jump.advance(1, options(1, 0)), Err(Error::Memory { mib: 0 }));
    let mut unhindered = Jump::new(&start, seeds);
    unhindered.advance(jump.generation, options(1, 1024)).unwrap();
    assert_eq!(jump.cells(), unhindered.cells());
}

#[test]
fn a_cancelled_jump_keeps_its_progress_and_can_go_on() {
    let start = square_soup(Point::ZERO, 512, 5);
    let mut jump = Jump::new(&start, Rule::LIFE);
    let progress = jump.progress.clone();
    let outcome = thread::scope(|scope| {
        scope.spawn(|| {
            while progress.reached() == 0 {
                thread::yield_now();
            }
            progress.cancel();
        });
        // It goes on advancing until the cancellation arrives, so the test assumes no timing.
        std::iter::repeat_with(|| jump.advance(2048, options(2, 1024))).find(Result::is_err)
    });
    assert_eq!(outcome, Some(Err(Error::Cancelled)));
    assert!(jump.generation > 0);
    jump.progress = Progress::default();
    jump.advance(77, options(2, 1024)).unwrap();
    assert_eq!(jump.cells(), jumped(&start, jump.generation));
}
