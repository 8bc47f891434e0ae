//! Programs that print a board more than once.

use super::*;

/// These generations of [`START`], each under its heading.
fn headed(boards: &[(&str, usize)]) -> String {
    let mut generations = grow(&rows(START), &[], 5, 1);
    generations.insert(0, rows(START));
    let board = |&(heading, generation): &(&str, usize)| {
        format!("{heading}\n{}", printout(&generations[generation..=generation]))
    };
    boards.iter().map(board).collect()
}

/// The report with the start given, and the one without.
fn reports(text: &str) -> [Report; 2] {
    [&[rows(START)][..], &[]].map(|starts| try_check(starts, text, &every(1)).unwrap())
}

#[test]
fn an_echo_a_summary_or_a_second_copy_of_each_board_is_no_mistake() {
    for boards in [
        &[("As loaded", 0), ("Generation 0", 0), ("Generation 1", 1), ("Generation 2", 2)][..],
        &[("", 0), ("", 0), ("", 1), ("", 2)],
        &[("Your file", 0), ("Initial board", 0), ("Step 0", 0), ("Step 1", 1)],
        &[("Generation 0", 0), ("Generation 1", 1), ("Final board (generation 1)", 1)],
        &[("", 0), ("", 1), ("", 2), ("", 2)],
        &[("Now", 0), ("Next", 1), ("Now", 1), ("Next", 2), ("Now", 2), ("Next", 3)],
    ] {
        for report in reports(&headed(boards)) {
            assert!(report.passes(), "{boards:?}: {report}");
        }
    }
}

#[test]
fn a_board_that_stands_for_another_generation_is_no_repeat() {
    for boards in [
        &[("Generation 0", 0), ("Generation 1", 0), ("Generation 2", 1)][..],
        &[("Generation 0", 0), ("Generation 1", 1), ("Generation 2", 1)],
        &[("", 0), ("", 1), ("", 1), ("", 1)],
        &[("", 0), ("", 1), ("", 1), ("", 2), ("", 2)],
        &[("", 0), ("", 0)],
    ] {
        for report in reports(&headed(boards)) {
            assert!(matches!(report.finding, Finding::Wrong(_)), "{boards:?}: {report}");
        }
    }
}

#[test]
fn the_numbers_of_the_columns_start_no_section() {
    let columns = "0 1 2 3 4 5 6 7";
    let skipping = headed(&[(columns, 0), (columns, 1), (columns, 3), (columns, 4)]);
    for report in reports(&skipping) {
        assert_eq!(difference(report).generation, 2);
    }
}

#[test]
fn a_mistake_is_named_behind_an_echo() {
    let start = printout(&[rows(START)]);
    let steps = printed(START, &[Bug::Modulo], 4, 1);
    let wrong = difference(checked(START, &format!("{start}\n{start}\n{steps}"), &every(1)));
    assert_eq!((wrong.generation, wrong.place.line), (1, 15));
    assert_eq!(wrong.diagnosis.mistakes(), [Mistake::WrapsEdges]);
}

#[test]
fn an_echo_in_other_symbols_does_not_stand_in_for_the_boards() {
    let block = "++++/+oo+/+oo+/++++";
    let echo = "0000\n0110\n0110\n0000\n\n";
    assert!(checked(block, &format!("{echo}{}", printed(block, &[], 3, 1)), &every(1)).passes());
    let wrong = printed(block, &[Bug::BornOnTwoToo], 3, 1);
    assert!(!checked(block, &format!("{echo}{wrong}"), &every(1)).passes());
}
