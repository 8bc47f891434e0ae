//! Every family of rules, on every kind of grid and every engine that takes it, against the
//! reference.

use base64::{Engine as _, prelude::BASE64_STANDARD_NO_PAD};
use rayon::prelude::*;

use super::{
    tests::{shades, states_and_ages},
    *,
};
use crate::life::{Coverage, Progress, Random, Table, Viewport, job::finish, reference, soup};

const GRIDS: [&str; 13] = [
    "P0", "P131,9", "T120,7", "T3,2", "T0,7", "P9,0", "T115+4,9", "T9,8-3", "K114*,7", "K12,8*+1",
    "C13,115", "S11", "S1",
];

/// A MAP rule in which about a quarter of the neighbourhoods give a live cell.
fn random_map(random: &mut Random, bytes: usize, has_b0: bool) -> String {
    let mut bits: Vec<u8> = (0..bytes).map(|_| (random.word() & random.word()) as u8).collect();
    // The first bit is for the empty neighbourhood.
    bits[0] = (bits[0] & 0x7f) | (u8::from(has_b0) << 7);
    format!("MAP{}", BASE64_STANDARD_NO_PAD.encode(bits))
}

/// A rule table of four states. Each input of a transition is a state, or a variable for any state.
fn random_table(random: &mut Random, neighbourhood: &str, neighbours: usize) -> Rule {
    let variables: String = (0..=neighbours).map(|i| format!("var a{i}={{0,1,2,3}}\n")).collect();
    let mut text = format!(
        "@TABLE\nn_states:4\nneighborhood:{neighbourhood}\n{variables}{}\n",
        "0,".repeat(neighbours + 2)
    );
    for _ in 0..30 {
        let item = |i| {
            if random.word().is_multiple_of(2) {
                format!("a{i},")
            } else {
                format!("{},", random.word() % 4)
            }
        };
        text += &(0..=neighbours).map(item).collect::<String>();
        text += &format!("{}\n", random.word() % 4);
    }
    Table::read("Random", &text).unwrap()
}

fn nearest_rules() -> Vec<Rule> {
    let random = &mut Random::new(13);
    let named = "Life B03/S23 AntiLife B01/S2H B2o/S2m34H W110 345/2/4 2/13/21 12/2a3/3 WireWorld Langtons-Ant \
        JvN29 Nobili32 Hutton32 LifeHistory B2/S34HSuper LifeInvestigator";
    let maps = [
        random_map(random, 64, false),
        random_map(random, 64, true),
        random_map(random, 16, false) + "/4",
        random_map(random, 4, true),
    ];
    let written =
        named.split_whitespace().map(String::from).chain(maps).map(|text| text.parse().unwrap());
    let shapes = [("Moore", 8), ("hexagonal", 6), ("vonNeumann", 4), ("oneDimensional", 2)];
    written.chain(shapes.map(|(name, neighbours)| random_table(random, name, neighbours))).collect()
}

fn larger_rules() -> Vec<Rule> {
    let shapes = "MNC2BD+X*#HA3L".chars().map(|letter| format!("R2,C3,S2-4,6,B3-4,N{letter}"));
    let others = [
        "Bosco",
        "R8,C0,M0,S100..190,B60..140,NM",
        "R9,C0,M1,S70..150,B70..110,NC",
        "R2,C2,S20-40,B12-20,NG",
        "R1,C2,S2-3,B2,N@e5L",
        "R1,C3,S3-60,B4-50,NW7f7f827fff7f01707f,0f3",
        "R2,C0,S5-12,B0-3,9",
        "R2,C0,S9-24,B0-4,NM",
        "R9,C4,M1,S40..120,B30..60,NM",
    ];
    shapes.chain(others.map(String::from)).map(|text| text.parse().unwrap()).collect()
}

/// A soup across a corner of the grid, and of the tiles.
fn start(rule: &Rule, topology: Topology) -> Cells {
    let region = topology.size().map_or(Rect::new(-9, -8, 20, 17), |size| size.rect());
    soup(region, Coverage::new(0.45), rule.top_state(), 5)
        .map(|strip| strip.clipped(topology.extent()))
        .collect()
}

/// Advances by each of `strides` on every engine, and compares the result with the reference.
fn compare(rule: &Rule, topology: Topology, cells: &Cells, strides: &[u64]) {
    let total = strides.iter().sum();
    let expected = reference::run(cells, rule.clone(), topology, total);
    for (engine, threads, keeps_ages) in
        [(Engine::Step, 1, true), (Engine::Step, 3, false), (Engine::HashLife, 2, false)]
    {
        let mut universe =
            Universe::with_shape(rule.clone(), topology, &Shape::Cells(cells.clone())).unwrap();
        if engine == Engine::HashLife && universe.can_hash().is_err() {
            continue;
        }
        if keeps_ages {
            universe.track_ages();
        }
        let options = EngineOptions { engine, threads, ..EngineOptions::default() };
        for &stride in strides {
            universe.advance(stride, options, &Progress::default()).unwrap();
        }
        let case = format!("{rule}{} {engine:?}", topology.suffix());
        assert!(universe.cells(Rect::PLANE).unwrap() == expected, "{case}");
        assert_eq!(
            (universe.population(), universe.bounds()),
            (expected.population().into(), expected.bounds()),
            "{case}"
        );
    }
}

#[test]
fn every_rule_of_the_nearest_cells_runs_on_every_grid() {
    nearest_rules().par_iter().for_each(|rule| {
        for grid in GRIDS {
            let topology = Topology::from_grid(grid, rule).unwrap();
            compare(rule, topology, &start(rule, topology), &[1, 11, 2, 5]);
        }
    });
}

#[test]
fn every_wider_neighbourhood_runs_on_plain_grids() {
    larger_rules().par_iter().for_each(|rule| {
        for grid in ["P0", "P131,21", "T21,135", "T1,1"] {
            let topology = Topology::from_grid(grid, rule).unwrap();
            compare(rule, topology, &start(rule, topology), &[1, 3]);
        }
    });
}

#[test]
fn counts_too_large_for_sixteen_bits_do_not_overflow() {
    let rule: Rule = "R130,C0,M1,S68121..68121,B67599..67599,NM".parse().unwrap();
    let square = soup(Rect::new(0, 0, 263, 262), Coverage::new(1.0), 1, 0).collect();
    let mut universe = Universe::with_shape(rule, Topology::Open, &Shape::Cells(square)).unwrap();
    universe.advance(1, EngineOptions::default(), &Progress::default()).unwrap();
    assert_eq!((universe.population(), universe.bounds()), (6, Some(Rect::new(130, 130, 3, 2))));
}

#[test]
fn bytes_keep_the_ages_and_births_that_bits_do() {
    // Nothing gets round a tube this wide. So it behaves like the open plane, but is held as bytes.
    let topologies = [Topology::Open, Topology::from_grid("T0,9000", &Rule::LIFE).unwrap()];
    let region = Rect::new(-60, 4400, 150, 150);
    let [bits, bytes] = topologies.map(|topology| {
        let cells = soup(region.grown(-55), Coverage::new(0.4), 1, 2).collect();
        let mut universe =
            Universe::with_shape(Rule::LIFE, topology, &Shape::Cells(cells)).unwrap();
        let options = EngineOptions { engine: Engine::Step, ..EngineOptions::default() };
        let progress = Progress::default();
        universe.track_ages();
        [700, 3, 40].map(|generations| {
            universe.advance(generations, options, &progress).unwrap();
            universe.paint([Strip { y: 4470, x: 0, state: 1, bits: 0b1_0111 }]).unwrap();
            let turnover = finish(universe.step_counting(options, &progress));
            let shades = shades(&universe, Viewport::covering(region, 2));
            (turnover, states_and_ages(&universe, region), shades)
        })
    });
    assert!(bits == bytes);
}

#[test]
fn a_long_generation_is_stepped_in_slices() {
    let rule: Rule = "R40,C0,M1,S1200..1480,B1300..1480,NB".parse().unwrap();
    let topology = Topology::from_grid("T1800,40", &rule).unwrap();
    let mut sliced =
        Universe::with_shape(rule.clone(), topology, &Shape::Cells(start(&rule, topology)))
            .unwrap();
    let mut whole = sliced.clone();
    let progress = Progress::default();
    let options = EngineOptions { threads: 1, ..EngineOptions::default() };
    let (outcome, slices) =
        reference::in_shortest_slices(sliced.advance_in_slices(2, options, &progress), &progress);
    whole.advance(2, options, &Progress::default()).unwrap();
    assert!(outcome.is_ok() && slices >= 4, "{slices}");
    assert!(whole.population() > 0 && sliced.cells(Rect::PLANE) == whole.cells(Rect::PLANE));
}

#[test]
fn a_tree_of_many_states_can_be_painted_and_read() {
    let rule: Rule = "JvN29".parse().unwrap();
    let cells = start(&rule, Topology::Open);
    let tree = Shape::Tree(Arc::new(Tree::from_cells(&cells).unwrap()));
    let [mut hashed, mut stepped] = [tree, Shape::Cells(cells)]
        .map(|shape| Universe::with_shape(rule.clone(), Topology::Open, &shape).unwrap());
    for universe in [&mut hashed, &mut stepped] {
        universe.paint(soup(Rect::new(-70, -3, 200, 5), Coverage::new(0.3), 28, 1)).unwrap();
        universe.paint([Strip { y: 0, x: -20, state: 0, bits: u64::MAX }]).unwrap();
    }
    let part = Rect::new(-13, -5, 77, 6);
    assert!(hashed.is_hashed() && hashed.cells(part) == stepped.cells(part));
    assert_eq!(hashed.population(), stepped.population());
}
