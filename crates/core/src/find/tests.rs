use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::life::{Cells, Point, Rect, Rule, Size, Topology, reference};

const BLOCK: &str = "oo/oo";
const BOAT: &str = "oo./o.o/.o.";
const GLIDER: &str = ".o./..o/ooo";
const BEEHIVE: &str = ".oo./o..o/.oo.";

fn solve(question: Question) -> Search {
    Search::new(question).unwrap().finish()
}

fn all(question: Question) -> Vec<Cells> {
    let search = solve(Question { count: usize::MAX, ..question });
    assert_eq!(search.status(), Status::Proved);
    search.finds().iter().map(|find| find.cells.clone()).collect()
}

/// The population of the best find, which must be proved.
fn best(question: Question, prefer: Prefer) -> Option<u64> {
    let search = solve(Question { prefer, ..question });
    assert_eq!(search.status(), Status::Proved);
    search.finds().first().map(|find| find.cells.population())
}

fn parent(picture: &str, generations: u32, margin: i64) -> Question {
    let target = Cells::drawn(picture);
    let region = target.bounds().unwrap().grown(margin);
    Question::parent(target, generations, region)
}

fn ship(width: i64, height: i64, period: u32, shift: Point, symmetric: Symmetric) -> Question {
    Question::new(Goal::Cycle { period, shift, symmetric }, Rect::new(0, 0, width, height))
}

fn oscillator(width: i64, height: i64, period: u32) -> Question {
    ship(width, height, period, Point::ZERO, Symmetric::None)
}

fn collision(picture: &str, gliders: u8) -> Question {
    let goal = Goal::Collision { target: Cells::drawn(picture), gliders: Some(gliders) };
    Question::new(goal, Rect::PLANE)
}

#[test]
fn small_objects_have_the_known_numbers_of_parents() {
    for (picture, parents, fewest) in
        [("o", 22, 3), (BLOCK, 51, 3), (BOAT, 89, 5), (GLIDER, 79, 5), (BEEHIVE, 184, 6)]
    {
        assert_eq!(all(parent(picture, 1, 1)).len(), parents, "{picture}");
        assert_eq!(best(parent(picture, 1, 1), Prefer::Fewest), Some(fewest), "{picture}");
    }
}

#[test]
fn small_boxes_hold_the_known_numbers_of_still_lifes_and_oscillators() {
    for (width, height, period, count) in [
        (3, 3, 1, 4),
        (4, 4, 1, 13),
        (5, 5, 1, 38),
        (4, 6, 1, 50),
        (6, 6, 1, 332),
        (4, 4, 2, 4),
        (5, 5, 2, 5),
        (6, 6, 2, 18),
        (6, 6, 3, 0),
    ] {
        assert_eq!(
            all(oscillator(width, height, period)).len(),
            count,
            "{width}x{height} p{period}"
        );
    }
}

#[test]
fn the_densest_still_lifes_are_the_known_ones() {
    for (width, height, most) in [(5, 5, 16), (6, 6, 18), (7, 7, 28), (5, 8, 24)] {
        assert_eq!(best(oscillator(width, height, 1), Prefer::Most), Some(most));
    }
}

#[test]
fn counting_is_exact_in_a_box_too_large_to_count_directly() {
    // Under this rule every pattern is a still life, so only the painted cells limit a find.
    let region = Rect::new(0, 0, 15, 11);
    let painted: Cells = region.points().filter(|cell| (cell.x + cell.y * 2) % 5 < 2).collect();
    let free =
        Question { rule: "B/S012345678".parse().unwrap(), ..Question::new(Goal::Stable, region) };
    let fewest = best(Question { alive: painted.clone(), ..free.clone() }, Prefer::Fewest);
    assert_eq!(fewest, Some(painted.population()));
    let most = best(Question { dead: painted.clone(), ..free }, Prefer::Most);
    assert_eq!(most, Some(15 * 11 - painted.population()));
}

#[test]
fn the_glider_is_the_only_small_diagonal_ship() {
    let finds = all(ship(5, 5, 4, Point::new(1, 1), Symmetric::None));
    assert_eq!(finds.iter().map(Cells::population).collect::<Vec<_>>(), [5]);
}

#[test]
fn a_symmetric_search_finds_just_the_symmetric_patterns() {
    // The hexagonal rule lacks most of a square's symmetries.
    for rule in ["B3/S23", "B2/S34H"] {
        for symmetric in Symmetric::ALL {
            let plain = Question { rule: rule.parse().unwrap(), ..oscillator(4, 4, 2) };
            let goal = Goal::Cycle { period: 2, shift: Point::ZERO, symmetric };
            let is_symmetric = |cells: &Cells| {
                let images = |cell| {
                    symmetric.orientations().map(move |it| it.apply_within(plain.region, cell))
                };
                cells.iter().flat_map(|(cell, _)| images(cell)).collect::<Cells>() == *cells
            };
            let expected = identities(
                &plain,
                subsets(plain.region).filter(is_symmetric).filter(|it| fits(&plain, it)),
            );
            let found = all(Question { goal, ..plain.clone() });
            assert_eq!(identities(&plain, found.into_iter()), expected, "{rule} {symmetric}");
        }
    }
}

#[test]
fn a_seed_repeats_a_search_and_another_seed_goes_elsewhere() {
    let finds = |seed| solve(Question { seed, count: 3, ..parent(BEEHIVE, 3, 3) }).finds().to_vec();
    assert_eq!(finds(1), finds(1));
    assert_ne!(finds(1), finds(2));
}

#[test]
fn two_gliders_collide_in_71_ways() {
    let search = solve(collision("o.o.o.o", 2));
    assert_eq!((search.status(), search.tried(), search.finds()), (Status::Proved, 71, &[][..]));
}

#[test]
fn gliders_leave_exactly_the_object() {
    let eater = "oo../o.o./..o./..oo";
    let spaceship = ".o..o/o..../o...o/oooo.";
    for (picture, gliders) in [(BLOCK, 2), (BOAT, 2), (eater, 2), ("ooo", 2), (spaceship, 3)] {
        let search = solve(collision(picture, gliders));
        let find = &search.finds()[0];
        assert_eq!(find.cells.population(), 5 * u64::from(gliders));
        let made = reference::run(&find.cells, Rule::LIFE, Topology::Open, find.generations.into());
        assert_eq!(made, Cells::drawn(picture));
    }
    assert_eq!(solve(collision(spaceship, 2)).finds(), []);
}

#[test]
fn what_cannot_be_searched_is_refused_with_the_reason() {
    let under = |rule: &str| Question { rule: rule.parse().unwrap(), ..parent(BLOCK, 1, 1) };
    for (question, reason) in [
        (under("B2/S/3"), "two states"),
        (under("B03/S23"), "B0"),
        (under("R2,C0,S2-3,B3"), "eight nearest"),
        (parent(BLOCK, 1, 200), "too large"),
        (parent(BLOCK, 0, 1), "from 1 to 64"),
        (Question { prefer: Prefer::Fewest, ..parent(BLOCK, 1, 40) }, "fewest or most"),
        (ship(5, 6, 1, Point::ZERO, Symmetric::Full), "square"),
        (ship(5, 5, 4, Point::new(2, 0), Symmetric::LeftRight), "can move"),
        (ship(5, 5, 4, Point::new(i64::MIN, 0), Symmetric::None), "faster"),
        (Question { rule: "B36/S23".parse().unwrap(), ..collision(BLOCK, 2) }, "B3/S23 only"),
    ] {
        let refusal = question.check().unwrap_err().0;
        assert!(refusal.contains(reason), "{refusal}");
    }
}

fn subsets(region: Rect) -> impl Iterator<Item = Cells> {
    (0..1u32 << region.area()).map(move |bits| {
        let chosen = region.points().enumerate().filter(|(index, _)| bits >> index & 1 == 1);
        chosen.map(|(_, cell)| cell).collect()
    })
}

fn plain_history(question: &Question, cells: &Cells) -> Vec<Cells> {
    let next =
        |cells: &Cells| Some(reference::step(cells, question.rule.clone(), question.topology));
    std::iter::successors(Some(cells.clone()), next)
        .take(question.generations() as usize + 1)
        .collect()
}

/// The definition of a find, with no cleverness. A cycle's period must be 1 or a prime.
fn fits(question: &Question, cells: &Cells) -> bool {
    let history = plain_history(question, cells);
    let (last, on_the_way) = history.split_last().unwrap();
    let stays = on_the_way.iter().all(|it| it.clipped(question.region) == *it);
    match &question.goal {
        Goal::Parent { target, is_loose: true, .. } => last.clipped(question.region) == *target,
        Goal::Parent { target, .. } | Goal::Collision { target, .. } => stays && last == target,
        Goal::Stable => {
            !cells.is_empty() && last == cells && question.alive.outside(cells).is_empty()
        }
        Goal::Cycle { period, shift, .. } => {
            let moved = cells.iter().map(|(cell, _)| cell + *shift);
            let moved: Cells =
                moved.map(|it| question.topology.resolve(it).unwrap_or(it)).collect();
            let is_still = *period > 1 && *shift == Point::ZERO && history[1] == *cells;
            stays && !cells.is_empty() && *last == moved && !is_still
        }
    }
}

/// The finds, with those that count as the same made equal.
fn identities(question: &Question, finds: impl Iterator<Item = Cells>) -> HashSet<Cells> {
    let identity = |cells: Cells| match question.goal {
        Goal::Cycle { .. } => {
            running::identity(&plain_history(question, &cells)[1..], question.topology)
        }
        _ => cells,
    };
    finds.map(identity).collect()
}

/// Totalistic rules on each neighbourhood, Hensel's, and one that has no symmetry.
fn any_rule() -> impl Strategy<Value = Rule> {
    (any::<[u16; 2]>(), 0..6).prop_map(|([birth, survival], kind)| {
        let counts = |bits: u16, from: u16, to: u16| -> String {
            (from..=to).filter(|n| bits >> n & 1 == 1).map(|n| n.to_string()).collect()
        };
        let letters = |bits: u16, all: &str| -> String {
            all.chars()
                .enumerate()
                .filter(|(n, _)| *n == 0 || bits >> n & 1 == 1)
                .map(|it| it.1)
                .collect()
        };
        let text = match kind {
            0 => format!("B{}/S{}", counts(birth, 1, 8), counts(survival, 0, 8)),
            1 => format!("B3{}/S{}", counts(birth, 4, 8), counts(survival, 0, 8)),
            2 => format!("B{}/S{}H", counts(birth, 2, 6), counts(survival, 0, 6)),
            3 => format!("B{}/S{}V", counts(birth, 1, 4), counts(survival, 0, 4)),
            4 => format!("B2{}3/S1e3{}", letters(birth, "ceikn"), letters(survival, "aceijknqry")),
            _ => format!("W{}", birth & 0xfe),
        };
        text.parse().unwrap()
    })
}

proptest! {
    #![proptest_config(reference::seeded(60))]

    #[test]
    fn every_question_agrees_with_brute_force(
        rule in any_rule(),
        edges in 0..5,
        kind in 0..5,
        generations in 1..=3u32,
        picked in 0..512usize,
    ) {
        let region = Rect::new(0, 0, 3, 3);
        let topology = match edges {
            0 => Topology::Walled(Size::fixed(3, 3)),
            1 => Topology::Torus(Size::fixed(3, 3)),
            2 => Topology::Torus(Size::fixed(4, 5)),
            _ => Topology::Open,
        };
        let sample = subsets(region).nth(picked).unwrap();
        let target = reference::run(&sample, rule.clone(), topology, generations.into());
        let middle = Rect::new(1, 1, 1, 1);
        let question = match kind {
            0 | 1 => Question::parent(target, generations, region),
            2 => Question::new(Goal::Parent { target: target.clipped(middle), generations: 1, is_loose: true }, middle),
            3 => Question { alive: sample.clipped(Rect::new(0, 0, 2, 2)), ..Question::new(Goal::Stable, region) },
            _ => ship(3, 3, generations, Point::new(picked as i64 % 3 / 2, 0), Symmetric::None),
        };
        let question = Question { rule, topology, ..question };

        let expected: Vec<Cells> = subsets(region).filter(|cells| fits(&question, cells)).collect();
        let populations = || expected.iter().map(Cells::population);
        prop_assert_eq!(best(question.clone(), Prefer::Fewest), populations().min());
        prop_assert_eq!(best(question.clone(), Prefer::Most), populations().max());
        let expected = identities(&question, expected.into_iter());
        // Another team of solvers answers when only a few finds are wanted.
        let few = solve(Question { count: 20, ..question.clone() });
        prop_assert_eq!(few.finds().len(), expected.len().min(20));
        let found = all(question.clone());
        prop_assert_eq!(found.len(), expected.len());
        prop_assert_eq!(identities(&question, found.into_iter()), expected);
    }
}
