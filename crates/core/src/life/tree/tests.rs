//! Trees against plain sets of cells.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::life::{Cells, Coverage, Error, Strip, Viewport, reference::seeded, soup};

/// Strips around a point that is near the origin or very far from it.
fn strips() -> impl Strategy<Value = Vec<Strip>> {
    let strip = (-40i64..40, -100i64..100, 0u8..2, any::<u64>());
    (prop::collection::vec(strip, 0..60), -1i64..2, -1i64..2, 0..60).prop_map(
        |(strips, dx, dy, distance)| {
            let dx = dx << distance;
            let dy = dy << distance;
            let placed = |(y, x, state, bits)| Strip { y: y + dy, x: x + dx, state, bits };
            strips.into_iter().map(placed).collect()
        },
    )
}

/// The leaf repeated over a square of `level`.
fn tiled(bits: u64, level: u8) -> Tree {
    let mut builder = TreeBuilder::default();
    let leaf = builder.leaf(bits);
    let root = (4..=level).fold(leaf, |id, level| builder.branch(level, [id; 4]));
    builder.finish(root, level).unwrap()
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn painting_sets_and_erases_cells(first in strips(), second in strips()) {
        let mut tree = Tree::from_cells(&Cells::default()).unwrap();
        let mut alive = HashSet::new();
        let erasures = first.iter().step_by(2).map(|s| Strip { state: 0, x: s.x + 3, ..*s });
        for strips in [first.clone(), second, erasures.collect()] {
            tree = tree.painted(strips.clone(), 256).unwrap();
            for (cell, state) in strips.iter().flat_map(|s| s.points().map(|at| (at, s.state))) {
                if state == 0 {
                    alive.remove(&cell);
                } else {
                    alive.insert(cell);
                }
            }
            let cells: Cells = alive.iter().copied().collect();
            prop_assert_eq!(tree.population(), cells.population().into());
            prop_assert_eq!(tree.bounds(), cells.bounds());
            prop_assert_eq!(tree.cells(Rect::PLANE).unwrap(), cells);
            prop_assert_eq!(tree.nodes.iter().collect::<HashSet<_>>().len(), tree.nodes.len());
        }
    }

    #[test]
    fn every_reading_agrees_with_the_cells(
        strips in strips(),
        inset in 0i64..30,
        scale in 1u32..61,
    ) {
        let cells: Cells = strips.into_iter().collect();
        let tree = Tree::from_cells(&cells).unwrap();
        let corner = cells.bounds().map_or(Point::ZERO, Rect::top_left);
        let region = Rect::new(corner.x + inset, corner.y + inset - 3, 90, 41);
        prop_assert_eq!(tree.cells(region).unwrap(), cells.clipped(region));

        let squares: HashSet<_> = cells.iter().map(|(p, _)| (p.x >> 6, (p.y - 1) >> 6)).collect();
        prop_assert_eq!(tree.occupied_squares(), squares.len() as f64);

        let mut states = vec![9; region.area() as usize];
        tree.sample(region, &mut states);
        prop_assert!(region.points().map(|cell| cells.state(cell)).eq(states));
        prop_assert!(region.points().step_by(37).all(|cell| tree.state(cell) == cells.state(cell)));

        for scale in [1, 2, 3, 4, scale] {
            let viewport = Viewport::covering(region, scale);
            let mut counts = vec![0u128; viewport.pixels()];
            for pixel in cells.iter().filter_map(|(cell, _)| viewport.index_of(cell)) {
                counts[pixel] += 1;
            }
            let shade = |count: u128| ((255 * count) >> (2 * scale)).max(count.min(1)) as u8;
            let mut shades = vec![9; viewport.pixels()];
            tree.density(viewport, &mut shades);
            prop_assert_eq!(shades, counts.into_iter().map(shade).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_root_that_is_a_leaf_keeps_its_place(bits: u64) {
        let alive = (0..64).filter(|bit| bits >> bit & 1 == 1);
        let cells: Cells = alive.map(|bit| Point::new(bit % 8 - 4, bit / 8 - 3)).collect();
        prop_assert_eq!(tiled(bits, 3).cells(Rect::PLANE).unwrap(), cells);
    }
}

#[test]
fn an_enormous_tree_is_drawn_and_painted_but_not_listed() {
    let tree = tiled(0x0000_0000_ffff_ffff, 61);
    assert_eq!(tree.population(), 1 << 121);
    assert!(tree.bytes() < 4096);
    let mut shades = [0; 20];
    let origin = Point::new(-2 << 60, 0);
    tree.density(Viewport { origin, columns: 20, rows: 1, scale: 60 }, &mut shades);
    assert_eq!(shades[..4], [0, 127, 127, 0]);

    let erased = tree.painted([Strip::single(Point::new(1 << 50, 1), 0)], 256).unwrap();
    assert_eq!(erased.population(), tree.population() - 1);

    assert_eq!(tree.cells(Rect::PLANE), Err(Error::TooManyCells));
    assert_eq!(tree.cells(Rect::new(5, 1, 1 << 50, 1)), Err(Error::TooManyCells));
    assert_eq!(tree.cells(Rect::new(5, 5, 1 << 50, 4)), Ok(Cells::default()));
}

#[test]
fn strokes_on_a_large_tree_give_the_right_cells() {
    let start: Cells = soup(Rect::new(-300, -300, 600, 600), Coverage::new(0.3), 1, 5).collect();
    let mut tree = Tree::from_cells(&start).unwrap();
    let mut alive: HashSet<Point> = start.iter().map(|(cell, _)| cell).collect();
    let nodes = tree.nodes.len();
    let far = Point::new(1 << 40, -7);
    let old = start.iter().nth(999).unwrap().0;
    for (cell, state) in [(Point::new(301, 5), 1), (old, 0), (far, 1), (far, 0), (old, 1)] {
        tree = tree.painted([Strip::single(cell, state)], 256).unwrap();
        let is_change = if state == 0 { alive.remove(&cell) } else { alive.insert(cell) };
        assert!(is_change);
        let cells: Cells = alive.iter().copied().collect();
        assert_eq!((tree.population(), tree.bounds()), (cells.population().into(), cells.bounds()));
        assert_eq!(tree.cells(Rect::PLANE).unwrap(), cells);
    }
    assert!(tree.nodes.len() < nodes + 1000);
    let erased = tree.painted(start.strips().iter().map(|&strip| Strip { state: 0, ..strip }), 256);
    assert!(erased.unwrap().nodes.len() < 100, "a large edit should drop the unused nodes");
}
