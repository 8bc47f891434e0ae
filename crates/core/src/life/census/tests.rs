use super::*;
use crate::{
    formats, library,
    life::{
        Cells, EngineOptions, Point, Rect, Rule, Shape, Size, Strip, Symmetry, job::finish,
        reference, search::named_soup,
    },
};

const GLIDER: &str = ".o./..o/ooo";
const BLOCK: &str = "oo/oo";

fn at(picture: &str, x: i64, y: i64) -> Cells {
    Cells::drawn(picture).translated(Point::new(x, y))
}

fn built_in(name: &str) -> Cells {
    library::find(name).unwrap().pattern.shape.cells().unwrap().normalised()
}

fn together(parts: &[Cells]) -> Cells {
    parts.iter().flat_map(Cells::iter).collect()
}

fn universe(cells: &Cells, rule: Rule, topology: Topology) -> Universe {
    Universe::with_shape(rule, topology, &Shape::Cells(cells.clone())).unwrap()
}

/// The tally as "8 Block, 6 Glider".
fn listed(tally: &Tally) -> String {
    let one = |count: &&Count| {
        format!("{} {}", count.count, count.species.name.unwrap_or(&count.species.code))
    };
    tally.counts().iter().map(one).collect::<Vec<_>>().join(", ")
}

/// The census as "at 1103: 8 Block", or "not by 100: 1 Block" if it has not settled.
fn words_on(universe: &Universe, max_generations: u64) -> String {
    let census = finish(census(universe, max_generations, &Progress::default())).unwrap();
    let state = if census.settled { "at" } else { "not by" };
    format!("{state} {}: {}", census.generation, listed(&census.objects))
}

fn words(cells: &Cells) -> String {
    words_on(&universe(cells, Rule::LIFE, Topology::Open), 30_000)
}

#[test]
fn the_classic_methuselahs_leave_what_they_are_known_to() {
    assert_eq!(
        words(&built_in("r-pentomino")),
        "at 1103: 8 Block, 6 Glider, 4 Blinker, 4 Beehive, 1 Boat, 1 Ship, 1 Loaf"
    );
    assert_eq!(
        words(&built_in("acorn")),
        "at 5206: 41 Blinker, 34 Block, 30 Beehive, 13 Glider, 8 Boat, 5 Loaf, 3 Ship, 2 Barge, \
         2 Pond, 1 Mango"
    );
    assert_eq!(words(&built_in("diehard")), "at 130: ");
}

#[test]
fn parts_are_one_object_only_if_they_touch_or_need_each_other() {
    for (picture, objects) in [
        ("oo.oo/oo.oo", "2 Block"),
        ("..ooo../......./o.....o/o.....o/o.....o/......./..ooo..", "4 Blinker"),
        ("oo../o.../...o/..oo", "1 Beacon"),
        ("oo../o..o/..oo", "1 Aircraft carrier"),
        ("o..o/oooo/..../oooo/o..o", "1 Mirrored table"),
        ("oo../oo../..../oooo/o..o", "1 Block on table"),
        ("oo..../o.o.../.oo.../...oo./...o.o/....oo", "1 Ship-tie"),
        // The table needs the block on it, and neither needs the other block.
        ("oo../oo../..../oo../oo../..../oooo/o..o", "1 Block on table, 1 Block"),
    ] {
        assert_eq!(words(&Cells::drawn(picture)), format!("at 0: {objects}"));
    }
}

#[test]
fn a_still_life_that_cannot_be_split_in_two_is_still_split() {
    let cells = Cells::drawn(
        "......oo/..o.o..o/.o.oo.o./.o....oo/oo.oo.../...oo.oo/oo....o./.o.oo.o./o..o.o../oo......",
    );
    let progress = Progress::default();
    let census =
        finish(census(&universe(&cells, Rule::LIFE, Topology::Open), 0, &progress)).unwrap();
    assert!(census.settled);
    assert_eq!(listed(&census.objects), "2 Snake, 2 Hook with tail, 1 Block");
}

#[test]
fn every_phase_of_an_object_is_that_object() {
    for (name, period) in [("Pentadecathlon", 15), ("Queen bee shuttle", 30), ("Schick engine", 12)]
    {
        let mut cells = built_in(name);
        for _ in 0..period {
            assert_eq!(words(&cells), format!("at 0: 1 {name}"));
            cells = reference::step(&cells, Rule::LIFE, Topology::Open);
        }
    }
}

#[test]
fn a_pattern_has_not_settled_while_a_glider_is_on_its_way_to_something() {
    let aimed = together(&[at(GLIDER, 0, 0), at(BLOCK, 1000, 1001)]);
    let open = universe(&aimed, Rule::LIFE, Topology::Open);
    assert_eq!(words_on(&open, 3000), "not by 3000: 1 Glider, 1 Block");
    assert_eq!(words(&aimed), "at 3992: ");
    let passing = together(&[at(GLIDER, 0, 0), at(BLOCK, 1000, 1010)]);
    assert_eq!(words(&passing), "at 0: 1 Glider, 1 Block");
    let far = together(&[at(GLIDER, 0, 0), at(BLOCK, 1 << 60, 1 << 60)]);
    assert!(words(&far).starts_with("not by"));
}

#[test]
fn what_is_still_changing_is_reported_beside_the_rest() {
    let cells = together(&[built_in("r-pentomino"), at(BLOCK, 500, 0)]);
    let found = words_on(&universe(&cells, Rule::LIFE, Topology::Open), 20);
    assert_eq!(found, "not by 20: 1 Block, 1 zz_UNRESOLVED");
}

#[test]
fn engines_are_counted_and_their_output_is_not() {
    let gun = built_in("glider gun");
    let pair = together(&[gun.clone(), gun.translated(Point::new(50, 3)), at(BLOCK, 0, -6)]);
    assert_eq!(words(&pair), "at 0: 2 Gosper glider gun, 1 Block");
    assert!(words(&built_in("one line for ever")).contains("2 Block-laying switch engine"));
    let rake = built_in("space rake").transformed(Symmetry::Clockwise);
    assert_eq!(words(&rake), "at 0: 1 Space rake");

    // It has not settled if it will run into something.
    let blocked = together(&[rake.clone(), at(BLOCK, rake.bounds().unwrap().x + 2, 5000)]);
    assert!(words_on(&universe(&blocked, Rule::LIFE, Topology::Open), 2000).starts_with("not by"));
}

#[test]
fn an_object_across_the_edge_of_a_torus_counts_once() {
    let torus = Topology::Torus(Size::fixed(20, 16));
    let cells = together(&[at(BLOCK, -1, -1), at("ooo", 8, 0), at(".oo./o..o/.oo.", 18, 7)]);
    let wrapped = cells.iter().filter_map(|(cell, _)| torus.resolve(cell)).collect();
    assert_eq!(
        words_on(&universe(&wrapped, Rule::LIFE, torus), 100),
        "at 0: 1 Blinker, 1 Block, 1 Beehive"
    );
    let walled = universe(&at(GLIDER, 0, 0), Rule::LIFE, Topology::Walled(Size::fixed(8, 8)));
    assert_eq!(words_on(&walled, 100), "at 23: 1 Block");
}

#[test]
fn turned_copies_are_one_species_among_hexagons_too() {
    let rule: Rule = "B2/S34H".parse().unwrap();
    let pairs = together(&[at("oo", 0, 0), at("o/o", 10, 0), at("o./.o", 20, 0)]);
    assert_eq!(words_on(&universe(&pairs, rule, Topology::Open), 100), "at 0: 3 xp2_3");
}

#[test]
fn every_name_is_for_a_canonical_code() {
    let mut rule = Rule::LIFE;
    let mut checked = 0;
    for line in include_str!("../../../assets/names.txt").lines() {
        match line.split_once(' ') {
            Some(("rule", notation)) => rule = notation.parse().unwrap(),
            Some((code, name)) if code.starts_with('x') && rule.states() == 2 => {
                let pattern = formats::read(code.as_bytes()).unwrap().pattern;
                let cells = pattern.shape.cells().unwrap();
                let found = words_on(&universe(&cells, rule.clone(), Topology::Open), 1000);
                assert_eq!(found, format!("at 0: 1 {name}"));
                checked += 1;
            }
            _ => {}
        }
    }
    assert!(checked > 200);
}

#[test]
fn every_object_in_the_library_has_a_name() {
    for entry in library::entries() {
        let kinds = ["Still life", "Oscillator", "Spaceship", "Gun", "Puffer", "Rake"];
        let is_object = kinds.iter().any(|kind| entry.claims[0].starts_with(kind));
        let rule = entry.pattern.rule.clone().unwrap_or(Rule::LIFE);
        if is_object
            && entry.category != library::Category::Computing
            && Catalogue::new(&rule).is_ok()
        {
            let topology = entry.pattern.topology.unwrap_or(Topology::Open);
            let universe = Universe::with_shape(rule, topology, &entry.pattern.shape).unwrap();
            let census = finish(census(&universe, 30_000, &Progress::default())).unwrap();
            let counts = census.objects.counts();
            let is_named = counts.iter().all(|count| count.species.name.is_some());
            assert!(census.settled && is_named, "{}: {}", entry.name, listed(&census.objects));
        }
    }
}

#[test]
fn a_look_names_what_is_calm_while_the_rest_boils_and_follows_it() {
    let calm = [
        at(GLIDER, 100, 0),
        at(".oo./o..o/.oo.", 60, 0),
        built_in("glider gun").translated(Point::new(0, 200)),
    ];
    let mut board = universe(
        &together(&[together(&calm), named_soup("k_lifelab2")]),
        Rule::LIFE,
        Topology::Open,
    );
    let progress = Progress::default();
    let seen = finish(look(&board, Rect::PLANE, &progress)).unwrap();
    let words: Vec<_> = seen.objects.iter().map(Sighting::words).collect();
    for expected in
        ["Glider, heading south-east", "Beehive, still life", "Gosper glider gun, period 30 gun"]
    {
        assert!(words.iter().any(|words| words == expected), "{words:?}");
    }
    assert!(!seen.unresolved.is_empty());

    let glider = seen.objects.iter().find(|seen| seen.species.name == Some("Glider")).unwrap();
    board.advance(41, EngineOptions::default(), &progress).unwrap();
    assert!(glider.is_in(&board) && glider.bounds(41) == Rect::new(110, 11, 3, 3));
    board.paint(at("o", 113, 13).strips().iter().copied()).unwrap();
    assert!(!glider.is_in(&board));
}

#[test]
fn marks_hide_no_object_and_boundary_cells_are_none() {
    let history: Rule = "LifeHistory".parse().unwrap();
    let boundary = |x, y| at("o", x, y).with_states(|_| Rule::BOUNDARY);
    let words = |parts: &[Cells]| {
        words_on(&universe(&together(parts), history.clone(), Topology::Open), 5000)
    };
    let marked_block = at(BLOCK, 0, 20).with_states(|_| 3);
    assert_eq!(words(&[at(GLIDER, 0, 0), marked_block.clone()]), "at 0: 1 Glider, 1 Block");
    assert_eq!(words(&[marked_block, boundary(3, 20)]), "at 0: 1 Block");
    assert_eq!(words(&[built_in("space rake"), boundary(-300, 0)]), "at 0: 1 Space rake");
    let stopped = words(&[at(GLIDER, 0, 0), boundary(50, 51)]);
    assert!(stopped.starts_with("at 1") && stopped.ends_with(": "), "{stopped}");
    // The gun and the cell that kills its gliders are one oscillator, which has no code.
    assert!(words(&[built_in("glider gun"), boundary(44, 31)]).ends_with(": 1 ov_p30"));

    let mut board = universe(&at(GLIDER, 0, 0), history, Topology::Open);
    let progress = Progress::default();
    let seen = finish(look(&board, Rect::PLANE, &progress)).unwrap();
    board.advance(9, EngineOptions::default(), &progress).unwrap();
    assert_eq!(seen.objects[0].words(), "Glider, heading south-east");
    assert!(seen.objects[0].is_in(&board));
}

#[test]
fn a_pattern_past_the_limit_is_refused_before_it_is_run() {
    let mut full = universe(&Cells::default(), Rule::LIFE, Topology::Open);
    let row = |y| (0..128).map(move |word| Strip { y, x: 64 * word, state: 1, bits: u64::MAX });
    full.paint((0..4097).flat_map(row)).unwrap();
    let refusal = finish(census(&full, 100, &Progress::default())).unwrap_err();
    assert!(refusal.to_string().ends_with("a census takes at most 33,554,432"), "{refusal}");
}

#[test]
fn slices_change_no_census() {
    for cells in [built_in("r-pentomino"), built_in("space rake")] {
        let board = universe(&cells, Rule::LIFE, Topology::Open);
        let progress = Progress::default();
        let (sliced, slices) =
            reference::in_shortest_slices(census(&board, 5000, &progress), &progress);
        assert!(slices > 4 && words(&cells).ends_with(&listed(&sliced.unwrap().objects)));
    }
}
