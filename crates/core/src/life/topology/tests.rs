//! Reading and writing grids, and how their edges join.

use super::*;

fn grid(text: &str) -> Topology {
    Topology::from_grid(text, &Rule::LIFE).unwrap()
}

#[test]
fn a_cell_just_outside_stands_for_the_one_that_golly_takes() {
    // Above (2, 0), below (2, 5), left of (0, 1), right of (7, 1), and beyond the top left corner.
    let outside = [(2, -1), (2, 6), (-1, 1), (8, 1), (-1, -1)];
    for (text, images) in [
        ("T8,6", [(2, 5), (2, 0), (7, 1), (0, 1), (7, 5)]),
        ("T8+3,6", [(7, 5), (5, 0), (7, 1), (0, 1), (4, 5)]),
        ("T8,6-2", [(2, 5), (2, 0), (7, 3), (0, 5), (7, 1)]),
        ("K8*,6", [(5, 5), (5, 0), (7, 1), (0, 1), (0, 5)]),
        ("K8,6", [(2, 5), (2, 0), (7, 4), (0, 4), (7, 0)]),
        ("K8*+1,6", [(4, 5), (4, 0), (7, 1), (0, 1), (7, 5)]),
        ("C8,6", [(5, 5), (5, 0), (7, 4), (0, 4), (0, 0)]),
        ("T0,6", [(2, 5), (2, 0), (-1, 1), (8, 1), (-1, 5)]),
    ] {
        let found = outside.map(|(x, y)| grid(text).resolve(Point::new(x, y)).unwrap());
        assert_eq!(found, images.map(|(x, y)| Point::new(x, y)), "{text}");
    }
    let sphere = [(2, -1), (2, 6), (-1, 1), (6, 1), (6, -1)]
        .map(|(x, y)| grid("S6").resolve(Point::new(x, y)));
    assert_eq!(
        sphere,
        [(0, 2), (5, 2), (1, 0), (1, 5), (5, 0)].map(|(x, y)| Some(Point::new(x, y)))
    );
}

#[test]
fn every_spelling_has_one_canonical_form() {
    for (text, canonical) in [
        ("p8", ":P8,8"),
        ("T0,0", ""),
        ("t 8 , 6", ":T8,6"),
        ("T8+8,6", ":T8,6"),
        ("T8,6-1", ":T8,6-1"),
        ("K8,6", ":K8,6*"),
        ("K8*+5,6", ":K8*+1,6"),
        ("K7*+1,6", ":K7*,6"),
        ("S8,8", ":S8"),
        ("P5,0", ":P5,0"),
    ] {
        assert_eq!(grid(text).suffix(), canonical);
        assert!(canonical.is_empty() || grid(&canonical[1..]) == grid(text));
    }
    let bosco = "Bosco".parse().unwrap();
    assert_eq!(Topology::from_grid("T0,40", &bosco).unwrap().suffix(), ":T10,40");
    assert!(Topology::from_grid("K40,40", &bosco).unwrap_err().contains("plain torus"));
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("Q8,6", "such as"),
        ("", "such as"),
        ("Tx,6", "width"),
        ("T8+1,6+1", "shift"),
        ("K8*,6+1", "shift"),
        ("P8+1,6", "shift"),
        ("K8*,6*", "only one side"),
        ("T8*,6", "Klein"),
        ("S8,6", "square"),
        ("K0,6", "endless"),
        ("T0,6+1", "endless"),
        ("T0,70000", "at most"),
    ] {
        let message = Topology::from_grid(text, &Rule::LIFE).unwrap_err();
        assert!(message.contains(cause), "{text}: {message}");
    }
}
