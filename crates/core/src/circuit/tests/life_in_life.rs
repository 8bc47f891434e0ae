use super::{run, start};
use crate::{
    circuit::{InnerBoard, build_in_life},
    life::{Cache, Cells, Edges, Rule, Shape, Size, Topology, Universe, reference},
};

/// Checks that the lamps follow the board for some of its generations.
#[track_caller]
fn check(picture: &str, topology: Topology, generations: usize) {
    let mut expected = Cells::drawn(picture);
    let circuit = build_in_life(&InnerBoard { cells: expected.clone(), topology });
    let display = circuit.console.display.unwrap();
    let mut universe = start(&circuit);
    universe.use_cache(&Cache::default());
    for generation in 0..=generations {
        if generation > 0 {
            run(&mut universe, display.period);
            expected = reference::step(&expected, Rule::LIFE, topology);
        }
        assert_eq!(display.picture(&universe), expected, "generation {generation} on {topology:?}");
    }
    let spread = circuit.cells.bounds().unwrap().grown(display.pitch);
    assert!(spread.encloses(universe.bounds().unwrap()), "a glider has escaped");
}

#[test]
fn a_blinker_blinks() {
    check(".../ooo", Topology::Walled(Size::fixed(3, 3)), 3);
}

#[test]
fn cells_with_many_neighbours_die() {
    check("oooo/oooo/o.oo/oo.o", Topology::Walled(Size::fixed(4, 4)), 3);
}

#[test]
fn a_glider_crosses_the_corner_of_a_torus() {
    check("...../...../...o./....o/..ooo", Topology::Torus(Size::fixed(5, 5)), 4);
}

#[test]
fn twisted_and_thin_boards_work() {
    for edges in [Edges::Klein, Edges::Cross, Edges::Sphere] {
        check("oo./.../..o", Topology::new(edges, Size::fixed(3, 3)), 2);
    }
    check("o", Topology::Torus(Size::fixed(1, 1)), 2);
    check("o...", Topology::Torus(Size::fixed(4, 1)), 2);
}

fn inner(picture: &str, rule: &str, topology: Topology) -> Result<InnerBoard, String> {
    let shape = Shape::Cells(Cells::drawn(picture));
    InnerBoard::of(&Universe::with_shape(rule.parse().unwrap(), topology, &shape).unwrap())
}

#[test]
fn a_pattern_on_the_open_plane_gets_a_torus() {
    let board = inner(".o./..o/ooo", "B3/S23", Topology::Open).unwrap();
    assert_eq!(board.topology, Topology::Torus(Size::fixed(8, 8)));
    assert_eq!(board.cells.population(), 5);
}

#[test]
fn a_board_that_cannot_be_built_is_refused() {
    let refusal = |rule, topology| inner("ooo", rule, topology).unwrap_err();
    assert!(refusal("B3/S23", Topology::Walled(Size::fixed(17, 4))).contains("17x4"));
    assert!(refusal("B36/S23", Topology::Open).contains("B36/S23"));
}
