//! The stepping engines against the cell-by-cell reference, through `Universe`.

use std::collections::HashMap;

use proptest::prelude::*;

use super::{advance::Run, monitor::Monitor, *};
use crate::life::{
    COORDINATE_LIMIT, Coverage, Edges, Neighbourhood, Progress, Size, Viewport,
    job::finish,
    reference::{self, seeded},
    soup,
};

const STEP: EngineOptions = EngineOptions { engine: Engine::Step, threads: 1, max_memory_mib: 256 };
const GLIDER: &str = ".o./..o/ooo";

/// What a universe should be, worked out cell by cell.
#[derive(Clone)]
struct Model {
    rule: Rule,
    topology: Topology,
    cells: Cells,
    ages: HashMap<Point, u8>,
}

impl Model {
    fn new(rule: Rule, topology: Topology) -> Self {
        Self { rule, topology, cells: Cells::default(), ages: HashMap::new() }
    }

    fn paint(&mut self, strips: &[Strip]) {
        let mut states: HashMap<Point, u8> = self.cells.iter().collect();
        for strip in strips.iter().filter(|strip| strip.state <= self.rule.top_state()) {
            for cell in strip.clipped(self.topology.extent()).points() {
                states.insert(cell, strip.state);
                self.ages.insert(cell, (strip.state == 1).into());
            }
        }
        self.cells = states.into_iter().collect();
    }

    fn advance(&mut self, generations: u64) {
        for _ in 0..generations {
            self.cells = reference::step(&self.cells, self.rule.clone(), self.topology);
            let live = self.cells.iter().filter(|&(_, state)| state == 1);
            self.ages = live.map(|(cell, _)| (cell, self.age(cell).saturating_add(1))).collect();
        }
    }

    fn age(&self, cell: Point) -> u8 {
        self.ages.get(&cell).copied().unwrap_or(0)
    }

    /// Checks every way of reading `universe` against the model.
    #[track_caller]
    fn check(&self, universe: &Universe) {
        assert_eq!(universe.cells(Rect::PLANE).unwrap(), self.cells);
        assert_eq!(universe.population(), self.cells.population().into());
        assert_eq!(universe.bounds(), self.cells.bounds());
        assert!(universe.ages_known());

        let all = self.cells.bounds().unwrap_or(Rect::new(0, 0, 9, 9)).grown(3);
        let part = Rect::new(all.centre().x, all.centre().y, 51, 7);
        assert_eq!(universe.cells(part).unwrap(), self.cells.clipped(part));
        for region in [all, part] {
            let mut states = vec![9; region.area() as usize];
            let mut ages = states.clone();
            universe.sample(region, &mut states, Some(&mut ages));
            for (i, cell) in region.points().enumerate() {
                assert_eq!(
                    (states[i], ages[i]),
                    (self.cells.state(cell), self.age(cell)),
                    "{cell:?}"
                );
            }
        }
        assert!(part.points().all(|cell| universe.state(cell) == self.cells.state(cell)));
        for (region, scale) in [(all, 1), (part, 2), (all, 3), (part, 4), (all, 7), (all, 40)] {
            let viewport = Viewport::covering(region, scale);
            let mut lit = vec![false; viewport.pixels()];
            for pixel in self.cells.iter().filter_map(|(cell, _)| viewport.index_of(cell)) {
                lit[pixel] = true;
            }
            let shown: Vec<bool> =
                shades(universe, viewport).iter().map(|&shade| shade > 0).collect();
            assert_eq!(shown, lit, "scale {scale}");
        }
    }
}

pub(super) fn states_and_ages(universe: &Universe, region: Rect) -> (Vec<u8>, Vec<u8>) {
    let mut states = vec![0; region.area() as usize];
    let mut ages = states.clone();
    universe.sample(region, &mut states, Some(&mut ages));
    (states, ages)
}

pub(super) fn shades(universe: &Universe, viewport: Viewport) -> Vec<u8> {
    let mut shades = vec![9; viewport.pixels()];
    universe.density(viewport, &mut shades);
    shades
}

/// A universe that keeps ages, and its model, with the same cells painted on both.
fn pair(rule: Rule, topology: Topology, strips: &[Strip]) -> (Universe, Model) {
    let mut universe = Universe::new(rule.clone(), topology).unwrap();
    let mut model = Model::new(rule, topology);
    universe.track_ages();
    universe.paint(strips.iter().copied()).unwrap();
    model.paint(strips);
    (universe, model)
}

fn holding(rule: Rule, topology: Topology, cells: Cells) -> Universe {
    Universe::with_shape(rule, topology, &Shape::Cells(cells)).unwrap()
}

fn advance(universe: &mut Universe, generations: u64) -> Result<(), Error> {
    universe.advance(generations, STEP, &Progress::default())
}

/// Shares every pass between `threads`, however little work there is.
fn advance_on(threads: usize, universe: &mut Universe, generations: u64) {
    let goal = universe.generation + generations;
    let progress = Progress::default();
    let run = Run { goal, options: STEP, monitor: Monitor::new(&progress), counting: false };
    while universe.generation < goal {
        universe.pass(goal - universe.generation, threads, run, None).unwrap();
    }
}

/// A soup of live cells, with some cells in every other state of the rule.
fn random(region: Rect, share: f64, rule: &Rule, seed: u64) -> Vec<Strip> {
    let dying = soup(region, Coverage::new(share / 4.0), rule.top_state(), !seed);
    dying.chain(soup(region, Coverage::new(share), 1, seed)).collect()
}

fn rules() -> impl Strategy<Value = Rule> {
    use Neighbourhood::{Hexagonal, Moore, VonNeumann};
    let listed = ["B3/S2-i34q", "B2-a3/S1e23", "B2ce3/S12-k4w/4", "23/3/3", "/2/3", "B36/S23"];
    let states = prop::sample::select(vec![2, 2, 2, 3, 4, 5, 6, 11, 256]);
    let neighbourhoods = prop::sample::select(vec![Moore, Hexagonal, VonNeumann]);
    let totalistic = (0..256u16, 0..512u16, states, neighbourhoods).prop_map(
        |(birth, survival, states, near)| {
            // The shift leaves out B0.
            Rule::from(LifeLike::totalistic(birth << 1, survival, states, near))
        },
    );
    prop_oneof![
        Just(Rule::LIFE),
        prop::sample::select(listed.to_vec()).prop_map(|rule| rule.parse().unwrap()),
        totalistic,
    ]
}

fn boards() -> impl Strategy<Value = Topology> {
    #[rustfmt::skip]
    let sizes = vec![
        (1, 1), (2, 2), (3, 1), (1, 3), (9, 40), (63, 17), (64, 33), (65, 5), (256, 3), (257, 18),
        (515, 2), (3, 129), (17, 261), (8, 400),
    ];
    (prop::sample::select(sizes), prop::sample::select(vec![Edges::Dead, Edges::Wrap]))
        .prop_map(|((width, height), edges)| Topology::new(edges, Size::fixed(width, height)))
}

/// Checks a soup against the model through several runs, each followed by a little painting. The
/// seed also chooses the vector instructions and the number of threads.
fn agrees(rule: Rule, topology: Topology, region: Rect, runs: &[u64], seed: u64) {
    let (mut universe, mut model) = pair(rule.clone(), topology, &random(region, 0.3, &rule, seed));
    if seed.is_multiple_of(2) {
        universe.kernel = Arc::new(Kernel::new(rule.life_like().unwrap(), Level::baseline()));
    }
    let threads = 1 + (seed / 2 % 4) as usize;
    let snapshot = universe.clone();
    let snapshot_model = model.clone();
    for (&generations, i) in runs.iter().zip(0..) {
        advance_on(threads, &mut universe, generations);
        model.advance(generations);
        model.check(&universe);
        let Point { x, y } = region.centre() + Point::new(i * 7 - 40, i);
        let stroke = [Strip { y, x, state: (i % 3) as u8, bits: seed.rotate_left(i as u32) }];
        universe.paint(stroke).unwrap();
        model.paint(&stroke);
    }

    let before = model.cells.clone();
    let turnover = finish(universe.step_counting(STEP, &Progress::default())).unwrap().unwrap();
    model.advance(1);
    let missing =
        |from: &Cells, to: &Cells| to.iter().filter(|&(cell, _)| from.state(cell) == 0).count();
    assert_eq!(turnover.births as usize, missing(&before, &model.cells));
    assert_eq!(turnover.deaths as usize, missing(&model.cells, &before));
    snapshot_model.check(&snapshot);
}

fn runs() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(prop_oneof![1..3u64, 1..12u64], 1..5)
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn boards_agree_with_the_reference(rule in rules(), board in boards(), runs in runs(), seed: u64) {
        agrees(rule, board, board.extent().grown(1), &runs, seed);
    }

    #[test]
    fn the_plane_agrees_with_the_reference(
        rule in rules(),
        (x, y, width, height) in (-70..20i64, -80..20i64, 1..60i64, 1..40i64),
        runs in runs(),
        seed: u64,
    ) {
        agrees(rule, Topology::Open, Rect::new(x, y, width, height), &runs, seed);
    }

    #[test]
    fn conversion_keeps_cells_and_ages(
        (from, to) in (rules(), rules()),
        source in prop_oneof![Just(Topology::Open), boards()],
        target in prop_oneof![Just(Topology::Open), boards()],
        (x, y) in (-9..70i64, -9..9i64),
    ) {
        let start = random(Rect::new(-5, -5, 30, 20), 0.4, &from, 1);
        let (mut universe, mut model) = pair(from, source, &start);
        advance(&mut universe, 4).unwrap();
        model.advance(4);
        let offset = Point::new(x, y);
        let mut converted = universe.converted(to.clone(), target, offset).unwrap();
        let mut moved = Model::new(to, target);
        moved.paint(model.cells.translated(offset).strips());
        for (&cell, age) in &mut moved.ages {
            *age = model.age(cell - offset);
        }
        moved.check(&converted);
        advance(&mut converted, 2).unwrap();
        moved.advance(2);
        moved.check(&converted);
        prop_assert_eq!(converted.generation(), 6);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// These runs are too large and too long for the reference. But the two engines share only the
    /// rule's logic, so each checks the other.
    #[test]
    fn tiles_that_sleep_and_wake_agree_with_a_board(
        rule in prop::sample::select(vec!["B3/S23", "B3/S23", "B36/S23", "B3/S2-i34q", "2345/3/5"]),
        runs in prop::collection::vec(prop_oneof![1..4u64, 1..60u64, 250..300u64], 1..8),
        threads in 1..4usize,
        seed: u64,
    ) {
        let rule: Rule = rule.parse().unwrap();
        let start = random(Rect::new(530, 540, 130, 110), 0.15, &rule, seed);
        let cells: Cells = start.into_iter().collect();
        let topologies = [Topology::Open, Topology::Walled(Size::fixed(1200, 1200))];
        let mut both = topologies.map(|topology| holding(rule.clone(), topology, cells.clone()));
        for (generations, i) in runs.into_iter().zip(0..) {
            let [on_plane, on_board] = both.each_mut().map(|universe| {
                universe.track_ages();
                advance_on(threads, universe, generations);
                let stroke = Strip { y: 560 + 9 * i, x: 550, state: (i % 2) as u8, bits: seed };
                universe.paint([stroke]).unwrap();
                states_and_ages(universe, Rect::new(450, 450, 300, 300))
            });
            prop_assert!(on_plane == on_board);
        }
    }
}

#[test]
fn ages_are_exact_after_runs_longer_than_the_cap() {
    let cells = Cells::drawn("oo......ooo/oo//////.oo/oo/.o").translated(Point::new(20, 20));
    for topology in [Topology::Open, Topology::Torus(Size::fixed(40, 37))] {
        let (mut universe, mut model) = pair(Rule::LIFE, topology, cells.strips());
        for generations in [253, 1, 1, 256, 301] {
            advance(&mut universe, generations).unwrap();
            model.advance(generations);
            model.check(&universe);
        }
    }
}

#[test]
fn long_thin_boards_agree_with_the_reference() {
    for size in [Size::new(20_000, 3).unwrap(), Size::new(3, 20_000).unwrap()] {
        let torus = Topology::Torus(size);
        let (mut universe, mut model) =
            pair(Rule::LIFE, torus, &random(size.rect(), 0.3, &Rule::LIFE, 5));
        universe.advance(5, EngineOptions { threads: 2, ..STEP }, &Progress::default()).unwrap();
        model.advance(5);
        model.check(&universe);
    }
}

#[test]
fn shades_follow_how_full_a_pixel_is() {
    let size = Size::fixed(256, 256);
    for topology in [Topology::Open, Topology::Walled(size)] {
        for (share, expected) in [(1.0, 255), (0.5, 128), (0.25, 64)] {
            let cells = soup(size.rect(), Coverage::new(share), 1, 3).collect();
            let universe = holding(Rule::LIFE, topology, cells);
            for scale in 1..=8 {
                let shades = shades(&universe, Viewport::covering(size.rect(), scale));
                let mean =
                    shades.iter().map(|&shade| usize::from(shade)).sum::<usize>() / shades.len();
                assert!(mean.abs_diff(expected) < 12, "{topology:?} {share} {scale}: {mean}");
            }
        }
    }
}

#[test]
fn a_settled_plane_takes_no_time_and_a_glider_leaves_no_tiles() {
    let mut blinker = holding(Rule::LIFE, Topology::Open, Cells::drawn("/ooo"));
    advance(&mut blinker, u64::MAX).unwrap();
    assert_eq!(blinker.bounds(), Some(Rect::new(1, 0, 1, 3)));
    assert_eq!(advance(&mut blinker, 1), Err(Error::Generations));

    let mut glider = holding(Rule::LIFE, Topology::Open, Cells::drawn(GLIDER));
    let bytes = glider.bytes();
    advance(&mut glider, 40_000).unwrap();
    assert_eq!((glider.bounds(), glider.bytes()), (Some(Rect::new(10_000, 10_000, 3, 3)), bytes));
}

#[test]
fn a_glider_stops_at_the_last_generation_that_fits_the_plane() {
    let start = Cells::drawn(GLIDER).translated(Point::new(COORDINATE_LIMIT - 103, 0));
    let mut universe = holding(Rule::LIFE, Topology::Open, start.clone());
    assert_eq!(advance(&mut universe, 1000), Err(Error::Coordinates));
    assert_eq!(universe.generation(), 402);
    let expected = reference::run(&start, Rule::LIFE, Topology::Open, 402);
    assert_eq!(universe.cells(Rect::PLANE), Ok(expected));
}

#[test]
fn the_memory_cap_stops_growth_at_a_good_generation() {
    let seeds: Rule = "B2/S".parse().unwrap();
    let start = holding(seeds, Topology::Open, Cells::drawn("oo.o/o..o/.ooo"));
    let mut capped = start.clone();
    let mut free = start;
    let result =
        capped.advance(100_000, EngineOptions { max_memory_mib: 1, ..STEP }, &Progress::default());
    assert_eq!(result, Err(Error::Memory { mib: 1 }));
    assert!(capped.generation() > 100 && capped.bytes() < 1 << 20);
    advance(&mut free, capped.generation()).unwrap();
    assert_eq!(capped.cells(Rect::PLANE), free.cells(Rect::PLANE));
}

#[test]
fn bands_hold_all_the_cells_from_the_top_down() {
    for rule in ["Life", "/2/3", "Bosco"] {
        let rule: Rule = rule.parse().unwrap();
        let near = random(Rect::new(-70, -200, 150, 400), 0.1, &rule, 3);
        let far = Strip::single(Point::new(5, 1 << 40), 1);
        let cells: Cells = near.into_iter().chain([far]).collect();
        let universe = holding(rule, Topology::Open, cells.clone());

        let bands: Vec<Cells> = universe.cells_in_bands().unwrap().collect();
        assert!(bands.len() > 3);
        assert!(bands.iter().flat_map(Cells::strips).eq(cells.strips()));
    }
}

#[test]
fn a_cancelled_run_keeps_a_good_generation_and_its_ages() {
    let torus = Topology::Torus(Size::fixed(40, 40));
    let (mut cancelled, _) = pair(Rule::LIFE, torus, &random(torus.extent(), 0.3, &Rule::LIFE, 2));
    let mut whole = cancelled.clone();
    let progress = Progress::default();
    std::thread::scope(|scope| {
        let running = scope.spawn(|| cancelled.advance(u64::MAX, STEP, &progress));
        while progress.reached() == 0 {
            std::thread::yield_now();
        }
        progress.cancel();
        assert_eq!(running.join().unwrap(), Err(Error::Cancelled));
    });
    advance(&mut whole, cancelled.generation()).unwrap();
    assert!(cancelled.ages_known());
    assert_eq!(
        states_and_ages(&cancelled, torus.extent()),
        states_and_ages(&whole, torus.extent())
    );
}

#[test]
fn a_two_state_board_takes_little_over_a_bit_a_cell() {
    let board = Universe::new(Rule::LIFE, Topology::Torus(Size::fixed(4096, 4096))).unwrap();
    assert!(board.bytes() < 4096 * 4096 / 6);
}

#[test]
fn trees_and_tiles_turn_into_each_other_and_ages_recover() {
    let hash = EngineOptions { engine: Engine::HashLife, ..STEP };
    let (mut universe, mut model) =
        pair(Rule::LIFE, Topology::Open, Cells::drawn(".oo/oo/.o").strips());
    universe.advance(50, hash, &Progress::default()).unwrap();
    model.advance(50);
    let stroke = [Strip { y: 3, x: -4, state: 1, bits: 0b111 }];
    universe.paint(stroke).unwrap();
    model.paint(&stroke);
    assert!(universe.is_hashed() && !universe.ages_known());
    advance(&mut universe, 200).unwrap();
    assert!(!universe.is_hashed() && !universe.ages_known());
    advance(&mut universe, 55).unwrap();
    model.advance(255);
    model.check(&universe);

    let board = Topology::Walled(Size::fixed(8, 8));
    for (rule, topology) in [(Rule::LIFE, board), ("B03/S23".parse().unwrap(), Topology::Open)] {
        let refusal = Universe::new(rule, topology).unwrap().advance(1, hash, &Progress::default());
        assert!(matches!(refusal, Err(Error::NoHashLife(_))));
    }
}

#[test]
fn scattered_cells_are_not_given_tiles_that_the_cap_forbids() {
    let cells = (0..300_000).map(|i| Point::new(i % 500 * 100, i / 500 * 100)).collect();
    let mut universe = holding(Rule::LIFE, Topology::Open, cells);
    assert!(universe.is_hashed());
    assert_eq!(advance(&mut universe, 1), Err(Error::Memory { mib: 256 }));
    assert_eq!((universe.generation(), universe.population()), (0, 300_000));
}

#[test]
fn gliders_far_apart_are_split_between_threads_and_keep_their_ages() {
    let glider = Cells::drawn(GLIDER);
    let gliders =
        (0..80).flat_map(|i| glider.translated(Point::new(i * 1000, i)).strips().to_vec());
    let (mut universe, mut model) = pair(Rule::LIFE, Topology::Open, &gliders.collect::<Vec<_>>());
    let options = EngineOptions { threads: 3, ..STEP };
    let progress = &Progress::default();
    let run = Run { goal: 4400, options, monitor: Monitor::new(progress), counting: false };
    assert!(finish(universe.try_split(4400, run)));
    universe.advance(4400 - universe.generation(), options, progress).unwrap();
    // The model takes only the last eight generations, which is more than any glider cell's age.
    model.cells = model.cells.translated(Point::new(1098, 1098));
    model.advance(8);
    assert_eq!(universe.cells(Rect::PLANE).unwrap(), model.cells);
    for (cell, _) in model.cells.iter() {
        let mut age = [0];
        universe.sample(Rect::new(cell.x, cell.y, 1, 1), &mut [0], Some(&mut age));
        assert_eq!((age[0], universe.ages_known()), (model.age(cell), true));
    }
}
