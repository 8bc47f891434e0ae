use super::*;
use crate::life::{Coverage, Topology, reference, soup};

#[test]
fn it_agrees_with_the_reference_whatever_ran_before() {
    for rule in ["B3/S23", "B36/S23", "B2/S", "B2/S34H", "B3/S2-i34q"] {
        let rule: Rule = rule.parse().unwrap();
        let mut field = Field::new(&rule).unwrap();
        for seed in 0..3 {
            let region = Rect::new(-30 * seed, 7 * seed, 25, 20);
            let mut cells: Cells = soup(region, Coverage::new(0.4), 1, seed as u64).collect();
            field.clear();
            field.paint(cells.strips().iter().copied()).unwrap();
            for _ in 0..3 {
                field.stride().unwrap();
                cells = reference::run(&cells, rule.clone(), Topology::Open, Field::STRIDE);
                assert_eq!(field.cells(Area::ALL), cells, "{rule}");
                assert_eq!(field.population(), cells.population());
            }
        }
    }
}

#[test]
fn it_stops_before_anything_reaches_the_edge() {
    let rule: Rule = "B2/S".parse().unwrap();
    let mut field = Field::new(&rule).unwrap();
    // This spaceship, called the moon, flies at the speed of light.
    let mut moon = Cells::drawn("o./.o/.o/o.");
    for _ in 0..4 {
        field.clear();
        field.paint(moon.strips().iter().copied()).unwrap();
        let strides = std::iter::from_fn(|| field.stride()).count() as u64;
        let flown = reference::run(&moon, rule.clone(), Topology::Open, strides * Field::STRIDE);
        assert!(strides > 15 && field.cells(Area::ALL) == flown);
        moon = moon.transformed(crate::life::Symmetry::Clockwise);
    }
    assert_eq!(field.paint([Strip::single(Point::new(5000, 0), 1)]), None);
}
