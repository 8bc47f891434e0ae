//! StreamLife against HashLife.

use proptest::prelude::*;

use super::super::{
    method::Method,
    tests::{Jump, options},
};
use crate::life::{
    Cells, Coverage, Engine, EngineOptions, Point, Random, Rect, Rule, Topology, reference, soup,
};

/// Ships, each with the way that it flies.
const SHIPS: [(&str, (i64, i64)); 8] = [
    (".o./..o/ooo", (1, 1)),
    ("ooo/o../.o.", (-1, -1)),
    (".o./o../ooo", (-1, 1)),
    ("ooo/..o/.o.", (1, -1)),
    ("o..o./....o/o...o/.oooo", (1, 0)),
    (".o..o/o..../o...o/oooo.", (-1, 0)),
    ("o.o./...o/...o/o..o/.ooo", (0, 1)),
    (".ooo/o..o/...o/...o/o.o.", (0, -1)),
];

/// A line of ships at random distances and phases. It flies through `through`, and its middle is
/// there now.
fn stream(ship: usize, through: Point, count: i64, seed: u64) -> Cells {
    let (drawing, (x, y)) = SHIPS[ship];
    let mut phases = vec![Cells::drawn(drawing)];
    for phase in 0..3 {
        phases.push(reference::step(&phases[phase], Rule::LIFE, Topology::Open));
    }
    let mut random = Random::new(seed);
    let mut strips = Vec::new();
    for index in -count / 2..count / 2 {
        let along = 24 * index + random.below(12) as i64;
        let place = Point::new(through.x + x * along, through.y + y * along);
        strips.extend_from_slice(phases[random.below(4) as usize].translated(place).strips());
    }
    strips.into_iter().collect()
}

fn together(parts: &[Cells]) -> Cells {
    parts.iter().flat_map(|part| part.strips().iter().copied()).collect()
}

fn by(engine: Engine, threads: usize, mib: usize) -> EngineOptions {
    EngineOptions { engine, ..options(threads, mib) }
}

proptest! {
    #![proptest_config(reference::seeded(60))]

    #[test]
    fn streams_that_pass_graze_or_cross_give_the_cells_that_hashlife_gives(
        axis in 0..4usize,
        (x, y) in (-24i64..24, -24i64..24),
        beyond in prop::sample::select(&[40i64, 70, 342, 512, 1024]),
        crossing in prop::option::weighted(0.3, 0..8usize),
        seed: u64,
        advances in prop::collection::vec(1u64..900, 1..4),
        threads in 1..3usize,
        rule in prop::sample::select(&["B3/S23", "B3/S23", "B36/S23", "B3/S2-i34q"]),
    ) {
        let mut streams = vec![
            stream(2 * axis, Point::ZERO, 16, seed),
            stream(2 * axis + 1, Point::new(x, y), 16, !seed),
        ];
        // Another stream beyond the second, or so far off that its lanes are counted as the same.
        streams.push(stream(2 * axis, Point::new(x + beyond, y - beyond / 2), 8, seed ^ 2));
        streams.extend(crossing.map(|ship| stream(ship, Point::new(90, -70), 6, seed ^ 1)));
        let cells = together(&streams);
        let mut layered = Jump::new(&cells, rule.parse().unwrap());
        let mut plain = Jump::new(&cells, rule.parse().unwrap());
        for generations in advances {
            layered.advance(generations, by(Engine::Streams, threads, 1024)).unwrap();
            plain.advance(generations, by(Engine::HashLife, 1, 1024)).unwrap();
            prop_assert_eq!(layered.cells(), plain.cells());
        }
    }
}

#[test]
fn streams_in_every_near_lane_give_the_cells_that_hashlife_gives() {
    for axis in 0..4 {
        for distance in -14..=14 {
            // The streams start apart, so that they are sorted before they meet.
            let (_, (x, y)) = SHIPS[2 * axis];
            let beside = if y == 0 { Point::new(0, distance) } else { Point::new(distance, 0) };
            let facing = Point::new(beside.x + 200 * x, beside.y + 200 * y);
            let one = stream(2 * axis, Point::ZERO, 2, 1);
            let cells = together(&[one, stream(2 * axis + 1, facing, 2, 2)]);
            let results = [Engine::Streams, Engine::HashLife].map(|engine| {
                let mut jump = Jump::new(&cells, Rule::LIFE);
                jump.advance(700, by(engine, 1, 1024)).unwrap();
                jump.cells()
            });
            assert_eq!(results[0], results[1], "axis {axis}, {distance} apart");
        }
    }
}

/// Two long streams that pass each other, and where they are after `generations`.
fn passing(generations: i64) -> Cells {
    let moved = generations / 4;
    let south_east = stream(0, Point::new(moved, moved), 1500, 1);
    let north_west = stream(1, Point::new(30 - moved, -moved), 1500, 2);
    together(&[south_east, north_west])
}

#[test]
fn passing_streams_are_noticed() {
    let mut jump = Jump::new(&passing(0), Rule::LIFE);
    jump.advance(1 << 15, by(Engine::Auto, 1, 1024)).unwrap();
    assert_eq!(jump.engine.choice.method, Method::Streams);
    assert_eq!(jump.cells(), passing(1 << 15));
}

#[test]
fn a_soup_is_given_back_to_hashlife() {
    let cells: Cells = soup(Rect::new(0, 0, 150, 150), Coverage::new(0.4), 1, 5).collect();
    let mut jump = Jump::new(&cells, Rule::LIFE);
    jump.advance(300, by(Engine::Streams, 1, 1024)).unwrap();
    jump.advance(200, by(Engine::Auto, 1, 1024)).unwrap();
    assert_eq!(jump.engine.choice.method, Method::Plain);

    let mut plain = Jump::new(&cells, Rule::LIFE);
    plain.advance(500, by(Engine::HashLife, 1, 1024)).unwrap();
    assert_eq!(jump.cells(), plain.cells());
}

#[test]
fn the_engine_can_change_between_advances() {
    let mut jump = Jump::new(&passing(0), Rule::LIFE);
    for engine in [Engine::Streams, Engine::HashLife, Engine::Streams] {
        jump.advance(64, by(engine, 1, 1024)).unwrap();
    }
    assert_eq!(jump.cells(), passing(3 * 64));
}

#[test]
fn a_small_cache_is_collected_on_the_way() {
    let cells = together(&[stream(0, Point::ZERO, 30, 3), stream(1, Point::new(2, 0), 30, 4)]);
    let results = [by(Engine::Streams, 2, 2), by(Engine::HashLife, 1, 1024)].map(|options| {
        let mut jump = Jump::new(&cells, Rule::LIFE);
        jump.advance(6000, options).unwrap();
        jump.cells()
    });
    assert_eq!(results[0], results[1]);
}
