use super::*;
use crate::life::{Rule, Shape, Topology};

type Rows = Vec<Vec<bool>>;

/// Busy enough, at its edges too, for each bug to leave marks of its own.
const START: &str = "+oo+++o+/oo++o++o/+o++o+++/++++o+oo/o+o+++o+/ooo++oo+";
const SQUARE: &str = "+oo+++/oo++o+/+o++o+/++++o+/o+o+++/ooo++o";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    Aliases,
    Modulo,
    NegativeIndex,
    SumsTheSquare,
    InnerLoops,
    InnerLoopsIntoBlank,
    PrintsByColumns,
    StoresByColumns,
    PrintsBeforeStepping,
    StepsInConstructor,
    CounterFromZero,
    NoOvercrowding,
    BornOnTwoToo,
    FourSurvives,
}

/// The homework as a student writes it, bug included. It shares nothing with the checker.
fn program(start: &str, bug: Bug, generations: usize, every: usize) -> Vec<Rows> {
    let mut board = rows(start);
    if bug == Bug::StepsInConstructor {
        board = next(&board, bug);
    }
    let mut printed = Vec::new();
    for generation in 1..=generations {
        let before = board.clone();
        board = next(&board, bug);
        let counter = if bug == Bug::CounterFromZero { generation - 1 } else { generation };
        if counter % every == 0 {
            printed.push(match bug {
                Bug::PrintsBeforeStepping => before,
                Bug::PrintsByColumns => by_columns(&board),
                _ => board.clone(),
            });
        }
    }
    printed
}

fn next(board: &Rows, bug: Bug) -> Rows {
    let (height, width) = (board.len(), board[0].len());
    let blank = vec![vec![false; width]; height];
    let mut next = if bug == Bug::InnerLoopsIntoBlank { blank } else { board.clone() };
    let inset = usize::from(matches!(bug, Bug::InnerLoops | Bug::InnerLoopsIntoBlank));
    for row in inset..height - inset {
        for column in inset..width - inset {
            let count =
                neighbours(if bug == Bug::Aliases { &next } else { board }, row, column, bug);
            next[row][column] = match (board[row][column], bug) {
                (true, Bug::NoOvercrowding) => count >= 2,
                (true, Bug::FourSurvives) => (2..=4).contains(&count),
                (true, _) | (false, Bug::BornOnTwoToo) => count == 2 || count == 3,
                (false, _) => count == 3,
            };
        }
    }
    if bug == Bug::StoresByColumns { by_columns(&next) } else { next }
}

fn neighbours(board: &Rows, row: usize, column: usize, bug: Bug) -> usize {
    let index = |i: usize, by: isize, length: usize| match (i.checked_add_signed(by), bug) {
        (None, Bug::Modulo | Bug::NegativeIndex) => Some(length - 1),
        (Some(i), Bug::Modulo) => Some(i % length),
        (i, _) => i.filter(|&i| i < length),
    };
    let offsets = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across)));
    offsets
        .filter(|&offset| offset != (0, 0) || bug == Bug::SumsTheSquare)
        .filter_map(|(r, c)| index(row, r, board.len()).zip(index(column, c, board[0].len())))
        .filter(|&(r, c)| board[r][c])
        .count()
}

fn rows(start: &str) -> Rows {
    start.split('/').map(|row| row.chars().map(|c| c == 'o').collect()).collect()
}

fn by_columns(board: &Rows) -> Rows {
    (0..board[0].len()).map(|column| board.iter().map(|row| row[column]).collect()).collect()
}

fn printout(boards: &[Rows]) -> String {
    let boards = boards.iter().map(|rows| crate::lab::board::Board::new(rows).unwrap().to_string());
    boards.collect::<Vec<_>>().join("\n")
}

fn checked(start: &str, printout: &str, every: u64) -> Result<Report, CheckError> {
    let rows = rows(start);
    let board = Topology::Walled(Size::fixed(rows[0].len() as u32, rows.len() as u32));
    let universe = Universe::with_shape(Rule::LIFE, board, &Shape::Cells(Cells::drawn(start)));
    check(&universe.unwrap(), printout, every)
}

fn difference(start: &str, printout: &str, every: u64) -> Difference {
    match checked(start, printout, every).unwrap() {
        Report::Wrong(difference) => *difference,
        right => panic!("{right}"),
    }
}

#[test]
fn each_bug_is_named_with_or_without_generation_0() {
    let cases = [
        (START, Bug::Aliases, Mistake::InPlace),
        (START, Bug::Modulo, Mistake::WrapsEdges),
        (START, Bug::NegativeIndex, Mistake::WrapsEdges),
        (START, Bug::SumsTheSquare, Mistake::CountsSelf),
        (START, Bug::InnerLoops, Mistake::SkipsBorder),
        (START, Bug::InnerLoopsIntoBlank, Mistake::SkipsBorder),
        (START, Bug::PrintsByColumns, Mistake::Transposed),
        (SQUARE, Bug::PrintsByColumns, Mistake::Transposed),
        (SQUARE, Bug::StoresByColumns, Mistake::Transposed),
        (START, Bug::PrintsBeforeStepping, Mistake::OffByOne),
        (START, Bug::StepsInConstructor, Mistake::OffByOne),
        (START, Bug::CounterFromZero, Mistake::OffByOne),
        (START, Bug::NoOvercrowding, Mistake::WrongRule),
        (START, Bug::BornOnTwoToo, Mistake::WrongRule),
        (START, Bug::FourSurvives, Mistake::WrongRule),
    ];
    for (start, bug, mistake) in cases {
        let mut boards = program(start, bug, 9, 3);
        let plain = difference(start, &printout(&boards), 3);
        assert_eq!((plain.generation, plain.diagnosis.unwrap().mistake), (3, mistake), "{bug:?}");

        let swapped = bug == Bug::PrintsByColumns;
        boards.insert(0, if swapped { by_columns(&rows(start)) } else { rows(start) });
        let with_start = difference(start, &printout(&boards), 3);
        let expected = (if swapped { 0 } else { 3 }, mistake);
        assert_eq!(
            (with_start.generation, with_start.diagnosis.unwrap().mistake),
            expected,
            "{bug:?}"
        );
    }
}

#[test]
fn a_mistake_that_explains_only_some_boards_is_not_named() {
    let mut boards = program(START, Bug::Aliases, 3, 1);
    boards[2][0][0] ^= true;
    assert_eq!(difference(START, &printout(&boards), 1).diagnosis, None);
}

#[test]
fn the_first_wrong_board_is_shown_beside_the_right_one() {
    let text = "+o+\n+o+\n+o+\n\n+++\noo+\n++o\n";
    let difference = difference("+++/ooo/+++", text, 1);
    assert_eq!(difference.cells(), [Point::new(2, 1), Point::new(2, 2)]);
    let expected = [
        "Generation 2 is wrong (board 2, line 5): 2 cells differ, marked [ ].",
        "",
        " Printed      Right",
        " +  +  +      +  +  +",
        " o  o [+]     o  o [o]",
        " +  + [o]     +  + [+]",
    ];
    assert_eq!(difference.to_string().lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_large_board_is_shown_round_its_first_difference() {
    let start = vec!["+".repeat(100); 50].join("/");
    let mut board = rows(&start);
    board[40][70] = true;
    let report = difference(&start, &printout(&[board]), 1).to_string();
    assert!(
        report.contains("[o]") && report.contains("(rows 20 to 49, columns 60 to 79)"),
        "{report}"
    );
}

#[test]
fn right_boards_pass_however_they_are_laid_out() {
    let text = printout(&program(START, Bug::None, 6, 2));
    let between = |separator: &str| text.replace("\n\n", separator);
    let layouts = [
        text.clone(),
        text.trim_end().into(),
        text.replace(' ', ""),
        text.replace(' ', "\t"),
        text.replace('\n', " \n"),
        text.replace('\n', "\n\n"),
        text.replacen('\n', "\n \n", 1),
        text.replace('o', "\x1b[1;31mo\x1b[0m"),
        text.replace('o', "*").replace('+', "."),
        text.replace('o', "1").replace('+', "0"),
        text.replace(' ', "', '").replace('\n', "']\n['"),
        between("\n"),
        between("\nGeneration 4\n"),
        between("\n\n=== Board no. 2 ===\n\n"),
        between("\n--------\n"),
        between("\n+++++++++++++++\n"),
        between("\nNext: "),
        format!("$ java Life\nOops, too good\n{text}Process finished with exit code 0\n"),
    ];
    for layout in layouts {
        let report = checked(START, &layout, 2).unwrap().to_string();
        assert_eq!(report, "All 3 boards are right (generations 2 to 6).\n", "{layout}");
    }
    let with_start = format!("{}\n{text}", printout(&[rows(START)]));
    let report = checked(START, &with_start, 2).unwrap().to_string();
    assert_eq!(report, "All 4 boards are right (generations 0 to 6).\n");
}

#[test]
fn a_damaged_printout_is_an_error_that_gives_the_line() {
    let error = |text| checked("+++/ooo/+++", text, 1).unwrap_err().to_string();
    for text in ["", "Generation 1\nGeneration 2\n", "Traceback (most recent call last):"] {
        assert!(error(text).starts_with("there is no board"), "{text}");
    }
    assert_eq!(error("+o+\n+o\n+o+"), "line 2 of the printout has 2 cells, but the board is 3x3");
    assert_eq!(
        error("+o+\n+o+\n+o+\n\n+++\nooo"),
        "line 5 of the printout starts a board of height 2, but the board is 3x3"
    );
    assert_eq!(
        error("+o+\n+o+\n+o+\n\nqoq\nqoq\nqoq"),
        "line 5 of the printout looks like a row, but 'q' is not a cell's symbol"
    );
    assert!(error("+o+\n+o+\n+o+\n\n++++\n++++\n++++").contains(" has 4 cells"));
}
