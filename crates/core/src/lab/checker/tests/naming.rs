//! Which mistake is named, and when that is certain.

use super::{
    student::{KNOWN, UNKNOWN, shown},
    *,
};
use crate::life::Random;

fn test_board() -> Rows {
    let start = crate::lab::checker::test_board();
    let board = start.topology().extent();
    let row = |y| (0..board.width).map(|x| start.state(Point::new(x, y)) == 1).collect();
    (0..board.height).map(row).collect()
}

#[test]
fn the_test_board_leaves_nothing_untested() {
    let start = test_board();
    for (generations, interval) in [(10, 1), (100, 20)] {
        let text = printout(&grow(&start, &[], generations, interval));
        let report = try_check(std::slice::from_ref(&start), &text, &every(interval as u64));
        assert_eq!(untested(report.unwrap()), []);
    }
}

#[test]
fn the_test_board_singles_out_each_bug_with_or_without_generation_0() {
    let starts = [test_board()];
    for (bug, mistake) in KNOWN {
        // Printed each time, a counter from 0 changes nothing, and nor does printing first.
        let interval = if mistake == Mistake::OffByOne { 3 } else { 1 };
        let mut boards = grow(&starts[0], &[bug], 10, interval);
        for _ in 0..2 {
            let report = try_check(&starts, &printout(&boards), &every(interval as u64));
            let diagnosis = difference(report.unwrap()).diagnosis;
            assert_eq!(
                (diagnosis.mistakes(), diagnosis.certain),
                (&[mistake][..], true),
                "{bug:?}"
            );
            boards.insert(0, shown(&starts[0], &[bug]));
        }
    }
}

#[test]
fn no_two_mistakes_look_alike_on_the_test_board_in_the_homeworks_run() {
    let starts = [test_board()];
    for (bug, mistake) in KNOWN {
        let text = printout(&grow(&starts[0], &[bug], 100, 20));
        let diagnosis = difference(try_check(&starts, &text, &homework()).unwrap()).diagnosis;
        assert_eq!(diagnosis.explanations[0].mistakes, [mistake], "{bug:?}");
    }
}

#[test]
fn two_mistakes_are_named_together() {
    let starts = [test_board()];
    let text = printout(&grow(&starts[0], &[Bug::Aliases, Bug::CounterFromZero], 100, 20));
    let diagnosis = difference(try_check(&starts, &text, &homework()).unwrap()).diagnosis;
    assert_eq!(diagnosis.mistakes(), [Mistake::InPlace, Mistake::OffByOne]);
    assert!(diagnosis.sentences(Audience::CommandLine)[0].starts_with("There are two mistakes."));
}

/// How the failing printouts of one kind of program were diagnosed.
#[derive(Debug, Default)]
struct Tally {
    failed: usize,
    certain: usize,
}

/// `CHECKER_TRIALS=20000 cargo test --release -p lifelab-core random_boards -- --nocapture` prints
/// the rates.
#[test]
fn what_is_certain_on_random_boards_is_true() {
    let mut random = Random::new(1970);
    let mut below = |bound: usize| random.below(bound as u64) as usize;
    // By the number of known bugs: none, which is to say an unknown one, then one and two.
    let mut tallies: [Tally; 3] = Default::default();
    let mut lies = Vec::new();
    for trial in 0..trials(300) {
        let width = 4 + below(9);
        let height = 4 + below(9);
        let percent_alive = 20 + below(40);
        let start: Rows =
            (0..height).map(|_| (0..width).map(|_| below(100) < percent_alive).collect()).collect();
        let (first_bug, first_mistake) = KNOWN[below(KNOWN.len())];
        let (second_bug, second_mistake) = KNOWN[below(KNOWN.len())];
        let (bugs, made) = match trial % 3 {
            1 if first_mistake != second_mistake => {
                (vec![first_bug, second_bug], vec![first_mistake, second_mistake])
            }
            2 => (vec![UNKNOWN[below(UNKNOWN.len())]], Vec::new()),
            _ => (vec![first_bug], vec![first_mistake]),
        };
        let interval = [1, 1, 2, 5, 20][below(5)];
        let generations = interval * (1 + below(6));
        let text = printout(&grow(&start, &bugs, generations, interval));
        let right = printout(&grow(&start, &[], generations, interval));
        let starts = [start];
        let options = every(interval as u64);

        let passed = try_check(&starts, &right, &options).unwrap();
        assert!(passed.passes(), "{right}");
        let bug_does_not_show = text == right && bugs != [Bug::CounterFromZero];
        if bug_does_not_show && let [mistake] = made[..] {
            assert!(untested(passed).contains(&mistake), "{bugs:?}\n{right}");
        }
        let report = try_check(&starts, &text, &options).unwrap_or_else(|e| panic!("{e}\n{text}"));
        let Finding::Wrong(wrong) = report.finding else { continue };
        let diagnosis = wrong.diagnosis;
        let is_true = |mistakes: &[Mistake]| mistakes.iter().all(|mistake| made.contains(mistake));
        let found = diagnosis.explanations.iter().any(|found| is_true(&found.mistakes));
        assert!(found || made.is_empty(), "{bugs:?} every {interval}: {diagnosis:?}\n{text}");
        tallies[made.len()].failed += 1;
        tallies[made.len()].certain += usize::from(diagnosis.certain);
        if !is_true(diagnosis.mistakes()) {
            lies.push(format!("{bugs:?} every {interval} as {:?}\n{text}", diagnosis.mistakes()));
        }
    }
    println!("for an unknown bug, one known bug and two: {tallies:?}");
    assert!(lies.is_empty(), "{}", lies.join("\n"));
    assert!(2 * tallies[1].certain > tallies[1].failed, "{tallies:?}");
}

#[test]
fn a_blinker_that_dies_does_not_say_why() {
    let report = checked(BLINKER, &printed(BLINKER, &[Bug::LessThan], 100, 20), &homework());
    assert!(
        report.details(Audience::CommandLine)[0]
            .starts_with("This printout does not single out the mistake.")
    );
    let diagnosis = difference(report).diagnosis;
    assert!(!diagnosis.certain && diagnosis.mistakes().is_empty());
    assert!(diagnosis.alternatives().iter().any(|found| found.mistakes == [Mistake::ShortLoops]));
}

#[test]
fn a_right_printout_at_another_interval_is_told_so() {
    for (start, generations, interval) in [(START, 12, 3), (START, 8, 2), (BLINKER, 10, 2)] {
        let report =
            checked(start, &printed(start, &[], generations, interval), &Options::default());
        assert!(
            report.details(Audience::CommandLine)[0]
                .contains(&format!("--every {interval} would fit")),
            "{report}"
        );
        let diagnosis = difference(report).diagnosis;
        assert_eq!((diagnosis.mistakes(), diagnosis.certain), (&[][..], false));
    }
    let options = Options { generations: Some(100), ..Options::default() };
    let report = checked(BLINKER, &printed(BLINKER, &[], 100, 20), &options);
    assert_eq!(difference(report).diagnosis.interval, Some(20));
}

#[test]
fn a_mistake_that_explains_only_some_boards_is_not_named() {
    let mut boards = grow(&rows(START), &[Bug::Aliases], 3, 1);
    boards[2][0][0] ^= true;
    assert!(!difference(checked(START, &printout(&boards), &every(1))).diagnosis.is_explained());
}

#[test]
fn a_long_printout_is_diagnosed_and_checked_to_its_end() {
    let start = ["+o++++++", "++o+++++", "ooo+++++"].join("/") + &"/++++++++".repeat(5);
    // The glider is home every 32 generations, so eight boards repeat.
    let cycle = grow(&rows(&start), &[Bug::Modulo], 160, 20);
    let mut boards = Vec::from_iter(cycle.into_iter().cycle().take(5000));
    let diagnosis = difference(checked(&start, &printout(&boards), &every(20))).diagnosis;
    assert_eq!((diagnosis.mistakes(), diagnosis.certain), (&[Mistake::WrapsEdges][..], true));
    boards[4990][7][0] ^= true;
    assert!(!difference(checked(&start, &printout(&boards), &every(20))).diagnosis.is_explained());

    let mut boards = grow(&rows(BLINKER), &[], 3000, 1);
    boards[2500][0][0] = true;
    let wrong = difference(checked(BLINKER, &printout(&boards), &every(1)));
    assert_eq!((wrong.generation, wrong.place.line), (2501, 15_001));
}
