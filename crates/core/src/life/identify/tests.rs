use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::life::{
    Cells, EngineOptions, Rect, Shape, Size, Strip, Symmetry, job::finish, reference,
};

const GLIDER: &str = ".o./..o/ooo";
const LIGHT_SHIP: &str = "o..o./....o/o...o/.oooo";
const R_PENTOMINO: &str = ".oo/oo./.o.";
/// A blinker, and what becomes a pulsar, a figure eight and a pentadecathlon.
static OSCILLATORS: [&str; 4] =
    ["ooo", "o.o.o/o...o/o...o/o...o/o.o.o", FIGURE_EIGHT, PENTADECATHLON];
const FIGURE_EIGHT: &str = "ooo/ooo/ooo/...ooo/...ooo/...ooo";
const PENTADECATHLON: &str = "..o....o/oo.oooo.oo/..o....o";
const GUN: &str = "
    ........................o...........
    ......................o.o...........
    ............oo......oo............oo
    ...........o...o....oo............oo
    oo........o.....o...oo..............
    oo........o...o.oo....o.o...........
    ..........o.....o.......o...........
    ...........o...o....................
    ............oo......................";

fn at(picture: &str, x: i64, y: i64) -> Cells {
    Cells::drawn(picture).normalised().translated(Point::new(x, y))
}

fn together(parts: &[Cells]) -> Cells {
    parts.iter().flat_map(Cells::iter).collect()
}

fn universe(cells: &Cells, rule: Rule, topology: Topology) -> Universe {
    Universe::with_shape(rule, topology, &Shape::Cells(cells.clone())).unwrap()
}

fn verdict(cells: &Cells, topology: Topology, max_generations: u64) -> Verdict {
    finish(identify(&universe(cells, Rule::LIFE, topology), max_generations, &Progress::default()))
        .unwrap()
}

fn words(cells: &Cells) -> String {
    verdict(cells, Topology::Open, 20_000).dated()
}

#[test]
fn apgcodes_are_the_known_ones_in_any_orientation() {
    let known = [
        ("oo/oo", "xs4_33"),
        (".oo./o..o/.oo.", "xs6_696"),
        ("ooo", "xp2_7"),
        (GLIDER, "xq4_153"),
        (LIGHT_SHIP, "xq4_6frc"),
        ("oooooooooo", "xp15_4r4z4r4"),
        ("o.o.o/o...o/o...o/o...o/o.o.o", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
    ];
    for (picture, code) in known {
        for cells in [at(picture, 0, 0), at(picture, -70, 9).transformed(Symmetry::Clockwise)] {
            assert_eq!(verdict(&cells, Topology::Open, 1000).apgcode(), Some(code));
        }
    }
}

#[test]
fn generations_are_the_universes_own() {
    let mut diehard = universe(&at("......o./oo....../.o...ooo", 0, 0), Rule::LIFE, Topology::Open);
    diehard.set_generation(1000);
    let ahead =
        |generations| finish(identify(&diehard, generations, &Progress::default())).unwrap();
    assert_eq!(ahead(130), Verdict::Dies { since: 1130 });
    assert_eq!(ahead(129), Verdict::Unknown { after: 129 });
    assert_eq!(ahead(0), Verdict::Unknown { after: 0 });
}

#[test]
fn a_glider_flies_round_a_torus_and_ends_as_a_block_against_a_wall() {
    let apgcode = Some("xq4_153".into());
    let flying = Verdict::Spaceship { since: 0, period: 4, dx: 1, dy: 1, apgcode };
    for size in [Size::fixed(8, 8), Size::fixed(8, 6), Size::fixed(500, 301)] {
        let torus = Topology::Torus(size);
        let across_the_corner = at(GLIDER, -1, -1);
        let wrapped =
            across_the_corner.iter().filter_map(|(cell, _)| torus.resolve(cell)).collect();
        assert_eq!(verdict(&at(GLIDER, 0, 0), torus, 100), flying);
        assert_eq!(verdict(&wrapped, torus, 100), flying);
    }
    assert_eq!(
        verdict(&at(GLIDER, 0, 0), Topology::Walled(Size::fixed(8, 8)), 100),
        Verdict::StillLife { since: 23, apgcode: Some("xs4_33".into()) }
    );
}

#[test]
fn a_pattern_that_needs_its_edges_has_no_apgcode() {
    let stripe = verdict(&at("oooooooo", 0, 0), Topology::Torus(Size::fixed(8, 2)), 100);
    assert_eq!(stripe.apgcode(), None);
    let stripes = together(&[at("oooooo", 0, 0), at("oooooo", 0, 2)]);
    let still = Verdict::StillLife { since: 0, apgcode: None };
    assert_eq!(verdict(&stripes, Topology::Torus(Size::fixed(6, 4)), 100), still);
}

#[test]
fn blinkers_that_trade_phases_across_a_torus_are_no_spaceship() {
    let blinkers = together(&[at("ooo", 1, 2), at("o/o/o", 8, 1)]);
    let found = verdict(&blinkers, Topology::Torus(Size::fixed(12, 6)), 100);
    assert_eq!(found.dated(), "Oscillator, period 2");
}

#[test]
fn a_ship_on_a_collision_course_has_not_escaped() {
    let towards_block = together(&[at(GLIDER, 0, 0), at("oo/oo", 1000, 1001)]);
    let eastwards = at(LIGHT_SHIP, -1000, 1000);
    for cells in [towards_block, together(&[at(GLIDER, 0, 0), eastwards])] {
        assert_eq!(verdict(&cells, Topology::Open, 3000), Verdict::Unknown { after: 3000 });
        assert!(verdict(&cells, Topology::Open, 20_000).since() > Some(3900));
    }
}

#[test]
fn ships_that_part_settle_at_once() {
    let parting = together(&[at(GLIDER, 0, 20), at(LIGHT_SHIP, 0, 0)]);
    assert_eq!(words(&parting), "Settles at generation 0 with 14 cells");
    let passing = together(&[at(GLIDER, 0, 0), at("ooo", 100, 60)]);
    assert_eq!(words(&passing), "Settles at generation 0 with 8 cells");
}

#[test]
fn a_gun_is_one_only_if_its_stream_gets_away() {
    let gun = at(GUN, 0, 0);
    assert_eq!(words(&gun), "Gun, period 30");
    assert_eq!(words(&together(&[gun.clone(), at(GUN, 50, 3)])), "Gun, period 30");
    assert_eq!(words(&reference::run(&gun, Rule::LIFE, Topology::Open, 317)), "Gun, period 30");

    let eaten = together(&[gun.clone(), at("oo../o.o./..o./..oo", 235, 221)]);
    assert!(words(&eaten).starts_with("Oscillator, period 30, from generation 8"));

    let facing = gun.transformed(Symmetry::FlipX).translated(Point::new(690, 1));
    let crossing = together(&[gun, facing]);
    assert!(!matches!(verdict(&crossing, Topology::Open, 1000), Verdict::Gun { .. }));
    assert!(words(&crossing).starts_with("Oscillator, period 30, from generation 1,"));
}

#[test]
fn what_settles_just_before_the_limit_is_found() {
    let settled = Verdict::Settles { since: 1103, population: 116, period: 2 };
    assert_eq!(verdict(&at(R_PENTOMINO, 0, 0), Topology::Open, 1103), settled);
    assert_eq!(
        verdict(&at(R_PENTOMINO, 0, 0), Topology::Open, 1102),
        Verdict::Unknown { after: 1102 }
    );
}

#[test]
fn a_long_period_is_found_beside_an_escaping_glider() {
    let cells = together(&[at(FIGURE_EIGHT, 0, 0), at(PENTADECATHLON, 0, 20), at(GLIDER, 30, 40)]);
    let settled = Verdict::Settles { since: 0, population: 35, period: 120 };
    assert_eq!(verdict(&cells, Topology::Open, 240), settled);
}

#[test]
fn a_gun_is_found_in_two_periods() {
    assert_eq!(verdict(&at(GUN, 0, 0), Topology::Open, 60), Verdict::Gun { since: 0, period: 30 });
}

#[test]
fn a_boundary_cell_matters_only_where_live_cells_reach_it() {
    let words = |picture: &str, x, y| {
        let boundary: Cells = [(Point::new(x, y), Rule::BOUNDARY)].into_iter().collect();
        let cells = together(&[at(picture, 0, 0), boundary]);
        let marked = universe(&cells, "LifeHistory".parse().unwrap(), Topology::Open);
        finish(identify(&marked, 2000, &Progress::default())).unwrap().to_string()
    };
    assert_eq!(words(GLIDER, 50, 20), "Spaceship, c/4 diagonal, heading south-east, period 4");
    assert!(words(GLIDER, 50, 51).starts_with("Dies at generation 1"));
    assert_eq!(words(GLIDER, 5000, 5001), "Unknown after 2,000 generations");
    assert_eq!(words(GUN, 0, 30), "Gun, period 30");
    assert_eq!(words(GUN, 44, 31), "Oscillator, period 30");
    assert_eq!(words(R_PENTOMINO, 900, 0), "Settles at generation 1,103 with 116 cells");
}

#[test]
fn a_brief_look_is_limited_by_its_work_and_not_by_the_clock() {
    let progress = Progress::default();
    let board = Topology::Walled(Size::fixed(99, 99));
    let soup = universe(&at(R_PENTOMINO, 50, 50), Rule::LIFE, board);
    let question = Question { most_work: 40 * soup.step_time(), ..Question::within(1000) };
    let (slowly, _) = reference::in_shortest_slices(question.ask(&soup, &progress), &progress);
    let quickly = finish(question.ask(&soup, &Progress::default()));
    assert!(matches!(quickly, Ok(Verdict::Unknown { after: 1..100 })), "{quickly:?}");
    assert_eq!(slowly, quickly);
}

#[test]
fn cancellation_and_enormous_patterns_give_unknown() {
    let progress = Progress::default();
    let mut full = Universe::new(Rule::LIFE, Topology::Open).unwrap();
    let row = |y| (0..32).map(move |word| Strip { y, x: 64 * word, state: 1, bits: u64::MAX });
    full.paint((0..2048).flat_map(row)).unwrap();
    assert_eq!(finish(identify(&full, 100, &progress)), Ok(Verdict::Unknown { after: 0 }));

    progress.cancel();
    let small = universe(&at(R_PENTOMINO, 0, 0), Rule::LIFE, Topology::Open);
    assert_eq!(finish(identify(&small, 100, &progress)), Ok(Verdict::Unknown { after: 0 }));
}

#[test]
fn speeds_are_in_lowest_terms() {
    let words =
        |dx, dy, period| Verdict::Spaceship { since: 0, period, dx, dy, apgcode: None }.to_string();
    assert_eq!(words(0, -2, 4), "Spaceship, c/2 orthogonal, heading north, period 4");
    assert_eq!(words(-4, 0, 10), "Spaceship, 2c/5 orthogonal, heading west, period 10");
    assert_eq!(words(-1, 2, 6), "Spaceship, (2,1)c/6 oblique, heading south-west, period 6");
}

/// The first generation that comes back, and how long that takes, found by remembering them all.
fn first_repeat(cells: &Cells, rule: &Rule, topology: Topology) -> (u64, u64) {
    let mut seen = HashMap::new();
    let mut now = cells.clone();
    loop {
        let generation = seen.len() as u64;
        if let Some(&first) = seen.get(&now) {
            return (first, generation - first);
        }
        let next = reference::step(&now, rule.clone(), topology);
        seen.insert(now, generation);
        now = next;
    }
}

fn soup(side: i64) -> impl Strategy<Value = Cells> {
    let cell = (0..side, 0..side).prop_map(|(x, y)| Point::new(x, y));
    prop::collection::vec(cell, 0..(side * side) as usize).prop_map(Cells::from_iter)
}

proptest! {
    #![proptest_config(reference::seeded(96))]

    #[test]
    fn on_a_board_it_agrees_with_remembering_every_generation(
        cells in soup(7),
        rule in prop::sample::select(&["B3/S23", "B36/S23", "/2/3", "B3/S2-i34q", "B2/S34H"]),
        wraps: bool,
    ) {
        let rule: Rule = rule.parse().unwrap();
        let size = Size::fixed(9, 7);
        let topology = if wraps { Topology::Torus(size) } else { Topology::Walled(size) };
        let (first, cycle) = first_repeat(&cells, &rule, topology);
        let is_empty = reference::run(&cells, rule.clone(), topology, first).is_empty();

        // It is given just long enough to go through its cycle twice.
        let board = universe(&cells, rule, topology);
        let found = finish(identify(&board, first + 2 * cycle, &Progress::default())).unwrap();
        prop_assert_eq!(found.since(), Some(first));
        match found {
            Verdict::Dies { .. } => prop_assert!(is_empty),
            Verdict::StillLife { .. } => prop_assert!(cycle == 1 && !is_empty),
            Verdict::Oscillator { period, .. } => prop_assert_eq!(period, cycle),
            Verdict::Spaceship { period, .. } => prop_assert!(wraps && cycle.is_multiple_of(period)),
            _ => prop_assert!(false, "{found}"),
        }
    }

    /// The periods multiply to as much as 120, and the fuse delays the first repeat.
    #[test]
    fn on_the_plane_what_repeats_twice_in_the_run_is_found(
        chosen in prop::sample::subsequence(&OSCILLATORS[..], 1..=3),
        fuse_length in 0i64..150,
        spare in 0u64..40,
    ) {
        let fuse: Cells = (0..fuse_length).map(|step| Point::new(step, 40 + step)).collect();
        let mut parts = vec![fuse];
        for (place, picture) in (0..).zip(chosen) {
            parts.push(at(picture, 40 * place, 0));
        }
        let cells = together(&parts);
        let (first, period) = first_repeat(&cells, &Rule::LIFE, Topology::Open);
        let found = verdict(&cells, Topology::Open, first + 2 * period + spare);
        prop_assert_eq!(found.since(), Some(first));
        prop_assert_eq!(found.motion(), Some(Motion { period, shift: Point::ZERO }));
    }

    #[test]
    fn with_boundary_cells_the_verdict_is_that_on_the_live_cells(
        cells in soup(7),
        boundaries in prop::collection::vec((0i64..9, 0i64..7), 1..4),
    ) {
        let rule: Rule = "LifeHistory".parse().unwrap();
        let topology = Topology::Walled(Size::fixed(9, 7));
        let boundary = |(x, y)| (Point::new(x, y), Rule::BOUNDARY);
        let cells = boundaries.into_iter().map(boundary).collect::<Cells>().over(&cells);
        let mut seen = Vec::new();
        let mut now = cells.clone();
        let live = |cells: &Cells| cells.with_states(|state| state % 2);
        while !seen.contains(&live(&now)) {
            seen.push(live(&now));
            now = reference::step(&now, rule.clone(), topology);
        }
        let first = seen.iter().position(|earlier| *earlier == live(&now)).unwrap();

        let board = universe(&cells, rule, topology);
        let found = finish(identify(&board, 10_000, &Progress::default())).unwrap();
        prop_assert_eq!(found.since(), Some(first as u64));
        let period = found.motion().map(|motion| motion.period as usize);
        let expected = if live(&now).is_empty() { None } else { Some(seen.len() - first) };
        prop_assert_eq!(period, expected);
    }

    #[test]
    fn on_the_plane_a_settled_soup_stays_settled(cells in soup(10)) {
        let mut soup = universe(&cells, Rule::LIFE, Topology::Open);
        let found = finish(identify(&soup, 50_000, &Progress::default())).unwrap();
        let since = found.since().unwrap();
        // A multiple of the periods of everything that small soups leave.
        let mut populations = Vec::new();
        for generations in [since, 60, 6000] {
            soup.advance(generations, EngineOptions::default(), &Progress::default()).unwrap();
            populations.push(soup.cells(Rect::PLANE).unwrap().population());
        }
        let expected = match found {
            Verdict::Settles { population, .. } => population,
            _ => populations[0],
        };
        prop_assert_eq!(populations, [expected; 3]);
    }
}

#[test]
fn slices_change_no_verdict() {
    for picture in [GLIDER, R_PENTOMINO, GUN] {
        let cells = at(picture, 0, 0);
        let progress = Progress::default();
        let universe = universe(&cells, Rule::LIFE, Topology::Open);
        let (sliced, slices) =
            reference::in_shortest_slices(identify(&universe, 20_000, &progress), &progress);
        assert_eq!(sliced.unwrap().dated(), words(&cells));
        assert!(slices > 4);
    }
}
