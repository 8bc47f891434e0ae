use proptest::prelude::*;

use super::{
    solver::{Example, solve},
    *,
};
use crate::life::job::finish;
use crate::life::{Error, Progress, Rule, Topology, reference};

const BOARD: Size = Size::fixed(8, 8);

fn diagonal(length: i64) -> Cells {
    (0..length).map(|i| Point::new(i, i)).collect()
}

fn listed(side: usize, size: StartSize) -> Vec<(Bitboard, u64)> {
    let mut found = Vec::new();
    let record = |start, steps| {
        found.push((start, steps));
        Ok::<_, Error>(())
    };
    Search::new(side, size).unwrap().for_each(&Progress::default(), record).unwrap();
    found
}

#[test]
fn the_diagonal_fills_the_board_in_seven_steps() {
    let population = |steps| {
        reference::run(&diagonal(8), Rule::INFECTION, Topology::Walled(BOARD), steps).population()
    };
    assert_eq!([0, 1, 2, 3, 4, 5, 6, 7].map(population), [8, 22, 34, 44, 52, 58, 62, 64]);
    assert_eq!(assess(&diagonal(8), BOARD), Spread { cells: 8, steps: 7, left: 0, perimeter: 32 });
}

#[test]
fn the_slow_start_takes_38_steps() {
    let start = [(0, 2), (0, 6), (1, 1), (1, 4), (2, 7), (3, 0), (5, 7), (7, 0)];
    let start = start.into_iter().map(|(row, column)| Point::new(column, row)).collect();
    assert_eq!(assess(&start, BOARD), Spread { cells: 8, steps: 38, left: 0, perimeter: 32 });
}

#[test]
fn seven_cells_fill_a_torus_but_not_a_board_with_dead_edges() {
    let on_torus = reference::run(&diagonal(7), Rule::INFECTION, Topology::Torus(BOARD), 20);
    assert_eq!(on_torus.population(), 64);
    assert_eq!(assess(&diagonal(7), BOARD).left, 15);
}

#[test]
fn the_solver_gives_the_known_table() {
    let starts = [1, 2, 14, 130, 1_615, 23_140, 383_820, 7_006_916];
    let slowest = [0, 1, 4, 9, 14, 21, 29, 38];
    for n in 1..=8 {
        let found = finish(solve(n, &Progress::default())).unwrap();
        assert_eq!(
            (found.minimum, found.starts, found.fastest, found.slowest),
            (n as u64, starts[n - 1], n as u64 - 1, slowest[n - 1])
        );
        assert!(found.examples.is_sorted_by(|a, b| a.steps < b.steps));
        for Example { cells, steps } in found.examples {
            let spread = assess(&cells, Size::fixed(n as u32, n as u32));
            assert_eq!((spread.cells, spread.steps, spread.left), (n as u64, steps, 0));
        }
    }
}

#[test]
fn the_solver_agrees_with_brute_force() {
    for n in 1..=5 {
        let size = Size::fixed(n, n);
        let small = (0..1u64 << (n * n)).filter(|bits| bits.count_ones() <= n);
        let mut expected = Vec::new();
        for bits in small {
            let start = Bitboard::from_packed(bits, n as usize);
            let spread = assess(&start.cells(), size);
            if spread.left == 0 {
                expected.push((start, spread.steps));
            }
        }
        assert_eq!(listed(n as usize, StartSize::Fewest), expected);
    }
}

#[test]
fn starts_of_any_size_are_those_of_each_size() {
    for (n, count) in [(1, 1), (2, 7), (3, 312), (4, 50_637)] {
        let sizes = 0..=(n * n) as u64;
        let mut each: Vec<_> = sizes.flat_map(|k| listed(n, StartSize::Exactly(k))).collect();
        each.sort();
        assert_eq!(each.len(), count);
        assert_eq!(each, listed(n, StartSize::Any));
    }
    assert_eq!(listed(8, StartSize::Exactly(64)).len(), 1);
    assert_eq!(listed(8, StartSize::Exactly(63)).len(), 64);
}

#[test]
fn large_searches_are_refused_with_their_size() {
    let refusal = |side, size| Search::new(side, size).unwrap_err().to_string();
    assert!(refusal(8, StartSize::Exactly(9)).contains("about 2.8e10 starts"));
    assert!(refusal(6, StartSize::Any).contains("about 6.9e10 starts"));
    assert!(refusal(9, StartSize::Fewest).contains("about 2.6e11 starts"));
    assert!(refusal(usize::MAX, StartSize::Any).contains("stops at 8x8"));
    assert!(refusal(3, StartSize::Exactly(10)).contains("no room"));
    assert!(refusal(0, StartSize::Fewest).contains("at least 1"));
    assert!(Search::new(5, StartSize::Any).is_ok());
}

#[test]
fn the_solver_can_be_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(finish(solve(8, &progress)), Err(Error::Cancelled.into()));
}

proptest! {
    #![proptest_config(reference::seeded(64))]

    #[test]
    fn assess_follows_the_rule_and_the_perimeter_never_grows(
        points in prop::collection::vec((0i64..11, 0i64..7), 0..16),
    ) {
        let size = Size::fixed(11, 7);
        let start: Cells = points.into_iter().map(|(x, y)| Point::new(x, y)).collect();
        let mut cells = start.clone();
        let mut steps = 0;
        loop {
            let next = reference::step(&cells, Rule::INFECTION, Topology::Walled(size));
            if next == cells {
                break;
            }
            prop_assert!(perimeter(&next) <= perimeter(&cells));
            cells = next;
            steps += 1;
        }
        let spread = assess(&start, size);
        prop_assert_eq!((spread.steps, spread.left), (steps, 11 * 7 - cells.population()));
    }
}

#[test]
fn slices_change_no_solution() {
    let progress = Progress::default();
    let (sliced, slices) = reference::in_shortest_slices(solve(7, &progress), &progress);
    assert_eq!(sliced, finish(solve(7, &Progress::default())));
    assert!(slices > 100);
}
