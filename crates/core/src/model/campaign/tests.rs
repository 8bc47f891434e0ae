use rayon::prelude::*;

use super::*;
use crate::{
    find::{self, Prefer, Question, Search, Status},
    life::{Cells, Point, Progress, Random, job::finish},
    model::{
        Snapshot,
        challenge::{Drawing, Goal, Judgement},
    },
};

/// A par is proved if there are no more than this many smaller drawings to try.
const MOST_DRAWINGS: usize = 16_000;

fn judge(level: &Level, given: &Snapshot, drawn: &Cells) -> Judgement {
    let mut start = given.clone();
    start.paint(drawn.strips().iter().copied()).unwrap();
    finish(level.challenge.judge(&start, &Progress::default())).unwrap()
}

/// What the player is told after drawing these cells.
fn why(title: &str, drawn: &[(i64, i64)]) -> String {
    let level = &find(title).unwrap();
    let drawn = drawn.iter().map(|&(x, y)| Point::new(x, y)).collect();
    judge(level, &level.start().snapshot, &drawn).failure.unwrap().why
}

fn free_cells(level: &Level) -> Vec<Point> {
    level.challenge.area.points().filter(|&cell| level.given.state(cell) == 0).collect()
}

fn states(given: &Snapshot) -> u8 {
    if given.swarm().is_some() { 8 } else { 1 }
}

/// A drawing that the challenge allows, of exactly as many cells or parts as the par. A guess of any
/// other size would do worse, so this is the guess of a player who has read the par.
fn guess(level: &Level, states: u8, random: &mut Random) -> Cells {
    let challenge = &level.challenge;
    let free = free_cells(level);
    let mut pick = |count: usize| random.below(count as u64) as usize;
    let mut drawn = Cells::default();
    while challenge.score(&drawn) < challenge.par {
        let cell = free[pick(free.len())];
        let addition = if challenge.has_parts() {
            let part = challenge.parts[pick(challenge.parts.len())].part;
            part.orientations()[pick(8)].cells.translated(cell)
        } else {
            Cells::from_iter([(cell, 1 + pick(states.into()) as u8)])
        };
        let more = drawn.over(&addition);
        if challenge.objection(&drawn.over(&level.given), &more.over(&level.given)).is_none() {
            drawn = more;
        }
    }
    drawn
}

/// The challenges after the first chapter, each with the guesses that win it, out of `guesses`.
fn lucky_guesses(guesses: u64) -> Vec<(&'static str, usize)> {
    let count = |level: &'static Level| {
        let given = level.start().snapshot;
        let wins = |&seed: &u64| {
            let drawn = guess(level, states(&given), &mut Random::new(seed));
            judge(level, &given, &drawn).failure.is_none()
        };
        (level.title.as_str(), (0..guesses).into_par_iter().filter(wins).count())
    };
    levels().iter().filter(|level| level.chapter > Some(1)).map(count).collect()
}

#[test]
fn a_few_guesses_seldom_win() {
    for (title, wins) in lucky_guesses(100) {
        assert!(wins <= 2, "{title}: {wins}");
    }
}

#[test]
#[ignore = "it judges 4,000 guesses at each challenge"]
fn fewer_than_one_guess_in_200_earns_three_stars() {
    const GUESSES: usize = 4000;
    let counts = lucky_guesses(GUESSES as u64);
    println!("{counts:?}");
    assert!(counts.iter().all(|(_, wins)| wins * 200 < GUESSES));
}

/// Every drawing of fewer cells than the par, unless there are too many.
fn smaller_drawings(level: &Level, states: u8) -> Option<Vec<Cells>> {
    if level.challenge.has_parts() && level.challenge.par > 1 {
        return None;
    }
    let cells = free_cells(level);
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
    assert!(levels().iter().filter(|level| level.chapter > Some(0)).count() >= 24);
    for level @ Level { title, challenge, .. } in EMBEDDED.iter() {
        let given = level.start().snapshot;
        assert_eq!(given.cells(challenge.area).unwrap(), challenge.fixed, "{title}");
        assert!(challenge.hint.is_some() && challenge.moral.is_some(), "{title}");
        assert_eq!(EMBEDDED.iter().filter(|other| other.title == *title).count(), 1);
        let won = judge(level, &given, &challenge.solution);
        assert_eq!(won.failure, None, "{title}");
        assert_eq!(won.score, challenge.par, "{title}");
        assert!(judge(level, &given, &Cells::default()).failure.is_some(), "{title}");
    }
}

/// The challenge as a question for the finder, if it is one that the finder can answer.
fn question_for(level: &Level) -> Option<Question> {
    let Challenge { area, goals, .. } = &level.challenge;
    match &goals[..] {
        [Goal::Still] if !level.given.is_empty() => Some(Question {
            alive: level.given.clone(),
            ..Question::new(find::Goal::Stable, *area)
        }),
        [Goal::Becomes(1, picture)] => {
            let any_parent = Question::parent(picture.iter().copied().collect(), 1, *area);
            Some(Question { alive: level.given.clone(), ..any_parent })
        }
        _ => None,
    }
}

#[test]
fn a_par_is_proved_wherever_a_search_is_feasible() {
    for level @ Level { title, challenge, .. } in levels() {
        let given = level.start().snapshot;
        if let Some(question) = question_for(level) {
            let search =
                Search::new(Question { prefer: Prefer::Fewest, ..question }).unwrap().finish();
            let fewest = search.finds()[0].cells.outside(&level.given).population();
            assert_eq!((search.status(), fewest), (Status::Proved, challenge.par), "{title}");
            assert!(challenge.is_proved, "{title}");
            continue;
        }
        let drawings = smaller_drawings(level, states(&given));
        assert_eq!(drawings.is_some(), challenge.is_proved, "{title}");
        let wins = |drawn: &Cells| judge(level, &given, drawn).failure.is_none();
        let better = drawings.unwrap_or_default().into_par_iter().find_first(wins);
        assert_eq!(better.map(|cells| cells.iter().collect::<Vec<_>>()), None, "{title}");
    }
}

#[test]
fn a_failure_says_what_went_wrong() {
    let lonely = why("Never say die", &[(0, 0), (1, 0)]);
    assert!(
        lonely.starts_with("It died out at generation 1.") && lonely.ends_with("two neighbours")
    );
    assert_eq!(
        why("Yesterday", &[(0, 0), (1, 0), (2, 0)]),
        "The picture lacks 2 cells, and the board has 2 cells too many"
    );
    assert!(
        why("About turn", &[(20, 4), (21, 4), (20, 5), (22, 5), (21, 6)]).contains("No glider")
    );
    assert!(why("About turn", &[(9, 9), (10, 9), (9, 10), (11, 10), (10, 11)]).contains("crashed"));
    assert_eq!(why("Beehive", &[(0, 0), (1, 0), (2, 0), (1, 1)]), "It leaves four blinkers");
    assert_eq!(why("Wreck the gun", &[(2, 11)]), "The gun goes on firing");
    assert_eq!(why("Shoot it down", &[(7, 7)]), "These cells will never die out");
    assert!(why("Five alive", &[(0, 0), (1, 0), (0, 1), (1, 1)]).contains("4 cells, and needs 5"));
    assert!(why("Five alive", &[(0, 0), (1, 0), (0, 1)]).contains("were born"));
    assert!(why("A block from two gliders", &[(0, 0), (1, 0), (0, 1)]).contains("be two gliders"));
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

#[test]
fn every_object_of_the_guide_can_be_tracked_down() {
    for (apgcode, _) in crate::library::guide::objects() {
        let level = find(&tracks::level(apgcode).unwrap().title).unwrap();
        assert_eq!(tracks::quarry(&level.title), Some(*apgcode));
        assert_eq!(level.given, level.challenge.fixed);
        let won = judge(&level, &level.start().snapshot, &level.challenge.solution);
        assert_eq!(won.failure, None, "{apgcode}");
    }
}

/// A daily puzzle on one line: its date, frame, budget, par, picture and given cells.
fn in_brief(date: daily::Date, level: &Level) -> String {
    let Challenge { area, budget, par, .. } = level.challenge;
    let (_, picture) = level.challenge.picture().unwrap();
    let row = |y| -> String {
        let symbol = |x| if picture.contains(&Point::new(x, y)) { 'o' } else { '.' };
        (area.x + 1..area.right() - 1).map(symbol).collect()
    };
    let rows: Vec<String> = (area.y + 1..area.bottom() - 1).map(row).collect();
    format!(
        "{date} {area} {budget} {par} {} {}",
        rows.join("/"),
        Drawing::of(&level.given).as_text()
    )
}

#[test]
fn a_year_of_daily_puzzles_can_be_solved_and_never_changes() {
    let first = daily::Date::from_ymd_opt(2027, 1, 1).unwrap();
    let year: Vec<daily::Date> = first.iter_days().take(365).collect();
    let check = |date: daily::Date| {
        let level = find(&daily::title(date)).unwrap();
        let given = level.start().snapshot;
        let won = judge(&level, &given, &level.challenge.solution);
        assert_eq!((won.failure, won.score), (None, level.challenge.par), "{date}");
        assert_eq!(daily::stars_for(date, won.score + 1), level.challenge.stars(won.score + 1));

        let mut random = Random::new(1);
        let wins =
            |_: &u32| judge(&level, &given, &guess(&level, 1, &mut random)).failure.is_none();
        (in_brief(date, &level), (0..10).filter(wins).count())
    };
    let (lines, lucky): (Vec<String>, Vec<usize>) = year.into_par_iter().map(check).unzip();
    assert!(lucky.iter().sum::<usize>() * 200 < 3650);
    assert!(lines.iter().eq(include_str!("daily-2027.txt").lines()));
}
