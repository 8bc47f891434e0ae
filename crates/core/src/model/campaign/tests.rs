use rayon::prelude::*;

use super::*;
use crate::{
    life::{Cells, Point, Progress, job::finish},
    model::{Snapshot, challenge::Judgement},
};

/// A par is proved if there are no more than this many smaller drawings to try.
const MOST_DRAWINGS: usize = 15_000;

fn judge(level: &Level, given: &Snapshot, drawn: &Cells) -> Judgement {
    let mut start = given.clone();
    start.paint(drawn.strips().iter().copied()).unwrap();
    finish(level.challenge.judge(&start, &Progress::default())).unwrap()
}

/// What the player is told after drawing these cells.
fn why(title: &str, drawn: &[(i64, i64)]) -> String {
    let level = levels().iter().find(|level| level.title == title).unwrap();
    let drawn = drawn.iter().map(|&(x, y)| Point::new(x, y)).collect();
    judge(level, &level.start().snapshot, &drawn).failure.unwrap().why
}

/// Every drawing of fewer cells than the par, unless there are too many.
fn smaller_drawings(level: &Level, states: u8) -> Option<Vec<Cells>> {
    let cells: Vec<Point> = level.challenge.area.points().collect();
    let mut all = Vec::new();
    // A drawing lists places in `cells` with their states. The places rise, so that none comes twice.
    let mut longest: Vec<Vec<(usize, u8)>> = vec![Vec::new()];
    for _ in 1..level.challenge.par {
        for drawing in std::mem::take(&mut longest) {
            let first_free = drawing.last().map_or(0, |&(last, _)| last + 1);
            for place in first_free..cells.len() {
                for state in 1..=states {
                    let longer = [&drawing[..], &[(place, state)]].concat();
                    all.push(longer.iter().map(|&(at, state)| (cells[at], state)).collect());
                    longest.push(longer);
                }
            }
            if all.len() > MOST_DRAWINGS {
                return None;
            }
        }
    }
    Some(all)
}

#[test]
fn each_is_won_at_par_by_its_solution_and_lost_by_doing_nothing() {
    assert!(levels().iter().filter(|level| level.chapter > 0).count() >= 24);
    for level @ Level { title, challenge, .. } in levels() {
        let given = level.start().snapshot;
        assert!(given.cells(challenge.area).unwrap().is_empty(), "{title}");
        assert!(challenge.hint.is_some() && challenge.moral.is_some(), "{title}");
        assert_eq!(levels().iter().filter(|other| other.title == *title).count(), 1);
        let won = judge(level, &given, &challenge.solution);
        assert_eq!(won.failure, None, "{title}");
        assert_eq!(won.drawn.population(), challenge.par, "{title}");
        assert!(judge(level, &given, &Cells::default()).failure.is_some(), "{title}");
    }
}

#[test]
fn a_par_is_proved_wherever_a_search_is_feasible() {
    for level @ Level { title, challenge, .. } in levels() {
        let given = level.start().snapshot;
        let drawings = smaller_drawings(level, if given.swarm().is_some() { 8 } else { 1 });
        assert_eq!(drawings.is_some(), challenge.is_proved, "{title}");
        let wins = |drawn: &Cells| judge(level, &given, drawn).failure.is_none();
        let better = drawings.unwrap_or_default().into_par_iter().find_first(wins);
        assert_eq!(better.map(|cells| cells.iter().collect::<Vec<_>>()), None, "{title}");
    }
}

#[test]
fn a_failure_says_what_went_wrong() {
    assert_eq!(why("Never say die", &[(0, 0), (1, 0)]), "It died out at generation 1");
    assert_eq!(why("Beehive", &[(0, 0), (1, 0), (2, 0), (1, 1)]), "It leaves 4 blinkers");
    assert_eq!(why("Wreck the gun", &[(2, 11)]), "The gun goes on firing");
    assert_eq!(why("Shoot it down", &[(7, 7)]), "These cells will never die out");
    assert!(why("Five alive", &[(0, 0), (1, 0), (0, 1), (1, 1)]).contains("4 cells, and needs 5"));
    assert!(why("Five alive", &[(0, 0), (1, 0), (0, 1)]).contains("were born"));
    assert!(why("A block from two gliders", &[(0, 0), (1, 0), (0, 1)]).contains("be 2 gliders"));
}

#[test]
fn a_wrong_line_is_quoted_with_its_cause() {
    let read = |terms: &str, goal: &str| {
        Challenge::read(&[format!("Lifelab challenge: {terms}"), format!("Lifelab goal: {goal}")])
    };
    let good = read("area = 0, 0, 4, 4  budget=5", "Lasts 100").unwrap().unwrap();
    assert_eq!((good.par, good.area.area()), (5, 16));
    for (terms, goal, cause) in [
        ("area=0,0,4 budget=5", "dies", "area= needs"),
        ("area=0,0,4,4 budget=5 par=6", "dies", "within the budget"),
        ("area=0,0,4,4 budget=5", "lasts 1000000", "goal: lasts 1000000\", a number from 1"),
        ("area=0,0,4,4 budget=5", "leaves block", "by its apgcode"),
        ("area=0,0,4,4 budget=5", "wins", "is none of"),
    ] {
        let why = read(terms, goal).unwrap_err();
        assert!(why.contains(cause), "{why}");
    }
}
