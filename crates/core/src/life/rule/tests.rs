//! The notations, and the rules against Golly's results.

use super::*;
use crate::life::{Cells, EngineOptions, Progress, Shape, Topology, Universe, reference};

#[test]
fn every_spelling_has_one_canonical_form() {
    let spellings: [(&str, &[&str]); 19] = [
        (
            "B36/S23",
            &["b36s23", "S23/B36", "B36/23", "23/36", "B663/S32", "high life", " B36 / S23 "],
        ),
        ("B3/S23", &["Life", "Conway's Life", "B3/S23/2", "B3aceijknqry/S23"]),
        ("B2/S", &["B2", "/2", "seeds"]),
        ("345/2/4", &["B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "Star Wars"]),
        ("/2/3", &["brians-brain", "B2/S/3"]),
        ("B3678/S34678", &["Day and Night", "day&night"]),
        ("B234/S01234V", &["01234/234v"]),
        ("B2-a3/S1e23", &["B2ceikn3_S1e23"]),
        ("12/34/5H", &["B34/S12/5h"]),
        ("B03/S23", &["23/03"]),
        ("B2o/S2m34H", &["B2-mp/S2m3omp4H", "hex life"]),
        ("W30", &["w030", "Rule 30"]),
        ("R5,C0,M1,S34..58,B34..45,NM", &["r5,c2,m1,s34..58,b34..45,nm", "5,34,45,34,58", "bosco"]),
        ("R2,C2,S1,3-4,B", &["R2,C0,S1-1,3-4,B,NM"]),
        ("MAPAAD//w/3", &["MAPAAD//w==/3", "mapAAD///==/3"]),
        ("W30History", &["Rule 30 History"]),
        ("LifeHistory", &["B3/S23history", "lifehistory", "Life History"]),
        ("B36/S23Super", &["HighLifeSuper"]),
        ("Nobili32", &["JvN-32", "nobili32"]),
    ];
    for (canonical, others) in spellings {
        for text in others.iter().chain([&canonical]) {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
        }
    }
}

#[test]
fn named_rules_know_their_names() {
    for name in NAMED_RULES.iter().map(|rule| rule.name) {
        assert_eq!(name.parse::<Rule>().unwrap().name(), Some(name));
    }
}

#[test]
fn a_name_is_never_read_as_that_of_another_rule() {
    for (name, notation) in named::all_names() {
        assert_eq!(name.parse::<Rule>().unwrap(), notation.parse().unwrap(), "{name}");
    }
    assert_eq!("Conway++".parse::<Rule>().unwrap().to_string(), "B3/S234c");
    for name in ["Conway--", "Life+", "Life-", "*Life", "HighLife?", "Maze_", "Life--History"] {
        let message = name.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(name), "{message}");
    }
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("23/03/3", "B0"),
        ("W111", "even"),
        ("MAPAAAA", "86, 22 or 6"),
        ("R501,C0,M1,S1..2,B1..2,NM", "1 to 500"),
        ("R1,C0,M0,S1..9,B1..2,NM", "cannot pass 8"),
        ("R1,C0,M0,S3..2,B1..2,NM", "backwards"),
        ("R1,C3,S2,B0", "B0"),
        ("R1,C2,S2,B3,NQ", "not a neighbourhood"),
        ("R1,C2,S2,B3,N@f", "2 digits"),
        ("R1,C2,S2,B3,NW111111111,012", "2 states"),
        ("R1,C2,B3,S2", "write it like"),
        ("B03/S23History", "flash"),
        ("B3/S23:T8,8", "grid"),
        ("Codd", "not one that Lifelab knows"),
        ("HihgLife", "did you mean HighLife"),
        ("B9/S23", "only 8 neighbours"),
        ("B5/S2V", "only 4 neighbours"),
        ("B2z/S23", "'z'"),
        ("B2a/S2H", "out of 6"),
        ("B2a/S2V", "with V"),
        ("23/3/1", "2 to 256"),
        ("B3/S23/B4", "like B3/S23"),
        ("23", "like B3/S23"),
        ("", "like B3/S23"),
        (&"B3".repeat(20_000), "too long"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

/// The cells of an RLE body after some generations, by the definition of the rule.
fn run(rule: &Rule, body: &str, generations: u64) -> Cells {
    let text = format!("x = 0, y = 0, rule = /2/256\n{body}");
    let cells =
        crate::formats::read(text.as_bytes()).unwrap().pattern.shape.cells().unwrap().into_owned();
    reference::run(&cells, rule.clone(), Topology::Open, generations)
}

#[test]
fn populations_are_those_that_golly_gives() {
    let shapes = [
        ("M", 387),
        ("N", 216),
        ("C", 276),
        ("2", 193),
        ("B", 383),
        ("D", 368),
        ("+", 176),
        ("X", 173),
        ("*", 328),
        ("#", 324),
        ("H", 279),
        ("A", 244),
        ("3", 150),
        ("L", 631),
    ];
    let shapes = shapes.map(|(letter, population)| {
        (format!("R3,C2,S1,3-4,B2,5,N{letter}"), ".2o$2o$.o!", 8, population)
    });
    let others = [
        ("R2,C2,S20-40,B12-20,NG", ".2o$2o$.o!", 8, 111),
        ("R2,C2,S1,3-4,B2,5,N@a4c213", ".2o$2o$.o!", 8, 185),
        ("R1,C2,S3-6,B4-5,NW12a301232", ".2o$2o$.o!", 8, 18),
        ("2,4,6,5,9", ".2o$2o$.o!", 10, 169),
        ("R2,C4,M0,S2..4,B3..4,NC", ".2o$2o$.o!", 10, 110),
        ("B03/S23", "o!", 3, 13),
        ("R1,C0,S2-3,B0,3", "o!", 3, 13),
        ("LifeHistory", ".2E$CA$.A2.F!", 20, 81),
        ("LifeSuper", ".2I$GK$.M2.P!", 20, 73),
        ("LifeInvestigator", "L2.O$.3A!", 20, 26),
    ];
    let others = others.map(|(rule, body, generations, population)| {
        (rule.to_owned(), body, generations, population)
    });
    for (rule, body, generations, population) in shapes.into_iter().chain(others) {
        assert_eq!(
            run(&rule.parse().unwrap(), body, generations).population(),
            population,
            "{rule}"
        );
    }
}

#[test]
fn cells_are_those_that_golly_gives() {
    let machine = ".PK$.IpA$.ML$MIpAI$2.L!";
    for (rule, start, generations, end) in [
        ("W30", "o!", 3, "3bo$2b3o$b2o2bo$2ob4o!"),
        ("JvN29", machine, 40, ".PK$.IpA$.IL$2IpA2I$2.L$2.I!"),
        ("Nobili32", machine, 40, ".PK$.IpA$.IL$2IpF2I$2.L$.IK!"),
        ("Hutton32", machine, 40, ".PK$.IpA$.IL$2IpFQH$2.T!"),
    ] {
        let rule = rule.parse().unwrap();
        assert_eq!(
            run(&rule, start, generations).normalised(),
            run(&rule, end, 0).normalised(),
            "{rule}"
        );
    }
}

#[test]
fn hexagonal_letters_count_the_arrangements_round_a_ring() {
    for (letters, arrangements) in
        [("2o", 6), ("2m", 6), ("2p", 3), ("3o", 6), ("3m", 12), ("3p", 2), ("4p", 3)]
    {
        let rule: Rule = format!("B{letters}/SH").parse().unwrap();
        let born =
            (0..=255).filter(|&arrangement| rule.life_like().unwrap().next(0, arrangement) == 1);
        // Two of the eight bits are not neighbours.
        assert_eq!(born.count(), 4 * arrangements, "{letters}");
    }
    // North and east are side by side.
    assert_eq!("B2o/SH".parse::<Rule>().unwrap().life_like().unwrap().next(0, 0b0001_0010), 1);
}

#[test]
fn langtons_ant_builds_its_highway() {
    let ant = "Langton's Ant".parse().unwrap();
    let population = |generations| {
        let start = Shape::Cells(run(&ant, "B!", 0));
        let mut universe = Universe::with_shape(ant.clone(), Topology::Open, &start).unwrap();
        universe.advance(generations, EngineOptions::default(), &Progress::default()).unwrap();
        universe.population()
    };
    // The highway grows by 12 cells in each period of 104 generations.
    assert_eq!(population(11_000 + 104) - population(11_000), 12);
}
