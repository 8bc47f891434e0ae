//! Runs every pattern's claims. A claim is one of:
//!
//! - what `lifelab identify` says: `Oscillator, period 2, from generation 173`;
//! - a population: `41 cells at generation 30`;
//! - either of those after `Without X,Y X,Y: `, which erases these cells first. The rows of a gate's
//!   truth table are written so: its output is the only stream that leaves, so it is a gun when on.

use rayon::prelude::*;

use super::*;
use crate::life::{
    EngineOptions, Point, Progress, Rule, Strip, Topology, Universe, identify, job::finish,
    number::with_commas,
};

#[test]
fn every_claim_is_true() {
    let claims: Vec<_> =
        entries().iter().flat_map(|entry| entry.claims.iter().map(move |c| (entry, c))).collect();
    let false_claims: Vec<_> = (claims.par_iter())
        .filter_map(|&(entry, claim)| {
            let (claimed, observed) = run(entry, claim);
            (claimed != observed).then(|| format!("{}: {claim:?}, but {observed:?}", entry.name))
        })
        .collect();
    assert!(false_claims.is_empty(), "{false_claims:#?}");
}

/// What is claimed, and what really happens, in the same words.
fn run<'a>(entry: &Entry, claim: &'a str) -> (&'a str, String) {
    let rule = entry.pattern.rule.clone().unwrap_or(Rule::LIFE);
    let topology = entry.pattern.topology.unwrap_or(Topology::Open);
    let mut universe = Universe::with_shape(rule, topology, &entry.pattern.shape).unwrap();
    let erasure = claim.strip_prefix("Without ").and_then(|rest| rest.split_once(": "));
    let (erased, claim) = erasure.unwrap_or(("", claim));
    for (x, y) in erased.split_whitespace().map(|cell| cell.split_once(',').unwrap()) {
        let cell = Point::new(x.parse().unwrap(), y.parse().unwrap());
        assert_eq!(universe.state(cell), 1, "{}: {cell:?} is not alive", entry.name);
        universe.paint([Strip::single(cell, 0)]).unwrap();
    }
    let progress = Progress::default();
    let Some((_, generation)) = claim.split_once(" cells at generation ") else {
        return (claim, finish(identify(&universe, 30_000, &progress)).unwrap().dated());
    };
    universe
        .advance(generation.replace(',', "").parse().unwrap(), EngineOptions::default(), &progress)
        .unwrap();
    let population = with_commas(universe.population() as u64);
    (claim, format!("{population} cells at generation {generation}"))
}

#[test]
fn an_apgcode_reads_back_as_the_same_object() {
    let code = |pattern: &Pattern| {
        let universe = Universe::with_shape(Rule::LIFE, Topology::Open, &pattern.shape).unwrap();
        finish(identify(&universe, 500, &Progress::default())).unwrap().apgcode().map(String::from)
    };
    for entry in entries().iter().filter(|entry| entry.category <= Category::Spaceships) {
        let written = code(&entry.pattern).expect(&entry.name);
        let read = formats::read(written.as_bytes()).unwrap().pattern;
        assert_eq!(code(&read), Some(written));
    }
}

#[test]
fn every_entry_is_complete_and_found_by_its_own_names() {
    assert!(entries().len() >= 60);
    for entry in entries() {
        assert!(entry.about.ends_with('.') && !entry.claims.is_empty(), "{}", entry.name);
        assert!(entry.pattern.comments.join(" ").starts_with(&entry.about));
        assert!(
            entry.names().all(|name| std::ptr::eq(find(name).unwrap(), entry)),
            "{}",
            entry.name
        );
    }
    for category in Category::ALL {
        assert!(entries().iter().any(|entry| entry.category == category), "{category:?}");
    }
    for (file, text) in FILES {
        assert_eq!(formats::read(text.as_bytes()).unwrap().warnings, [""; 0], "{file}");
    }
}

#[test]
fn the_applet_and_the_handouts_have_their_patterns() {
    let names = "Cross, Sliders, Tumbler, Glider Gun, Fisher, Spinner, Block, Boat, Loaf, Beehive, \
        Blinker, Beacon, Toad, Glider, Pulsar, Pentadecathlon, Lightweight spaceship, \
        Middleweight spaceship, Heavyweight spaceship, R-pentomino, Acorn, Diehard, AND gate";
    for name in names.split(", ") {
        assert_eq!(find(name).unwrap().name, name);
    }
}

#[test]
fn names_are_found_however_they_are_typed() {
    for name in ["glider-gun", "GLIDER GUN", "glider_gun", " gosper glider gun "] {
        assert_eq!(find(name).unwrap().name, "Glider Gun");
    }
    assert_eq!(find("kok’s galaxy").unwrap().name, "Spinner");
}

#[test]
fn an_unknown_name_suggests_the_nearest_if_any_is_near() {
    let nearest = |name| find(name).unwrap_err().nearest;
    assert_eq!(nearest("glidr"), Some("Glider"));
    assert_eq!(nearest("pulsra"), Some("Pulsar"));
    assert_eq!(nearest("heavyweight"), Some("Heavyweight spaceship"));
    assert_eq!(nearest("qqqqqq"), None);
    assert_eq!(nearest(""), None);
}

#[test]
fn search_looks_at_names_first_and_then_at_descriptions() {
    let names = |query| search(query).iter().map(|entry| &entry.name[..]).collect::<Vec<_>>();
    assert_eq!(names("").len(), entries().len());
    assert_eq!(names("eater")[..2], ["Eater", "Fisher"]);
    assert_eq!(names("period 15"), ["Pentadecathlon"]);
    assert_eq!(names("corderman methuselah"), ["Acorn"]);
    assert_eq!(names("qqqqqq"), [""; 0]);
}
