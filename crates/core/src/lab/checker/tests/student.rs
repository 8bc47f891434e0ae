//! The homework as a student writes it, bugs included. It shares nothing with the checker.

use crate::lab::checker::Mistake;

pub type Rows = Vec<Vec<bool>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    Aliases,
    Modulo,
    NegativeIndex,
    SumsTheSquare,
    InnerLoops,
    InnerLoopsIntoBlank,
    PrintsByColumns,
    PrintsBeforeStepping,
    StepsInConstructor,
    CounterFromZero,
    NoOvercrowding,
    BornOnTwoToo,
    FourSurvives,
    LessThan,
    LessThanInColumns,
    AboveZero,
    BelowLast,
    OrForAnd,
    FourNeighbours,
    OneBuffer,
    DropsResult,
    OtherWayRound,
    // These three are unknown to the checker.
    Clamps,
    ForgetsNorthEast,
    ReadsFlatArray,
}

use Bug::*;

pub const KNOWN: [(Bug, Mistake); 22] = [
    (Aliases, Mistake::InPlace),
    (Modulo, Mistake::WrapsEdges),
    (NegativeIndex, Mistake::WrapsEdges),
    (SumsTheSquare, Mistake::CountsSelf),
    (InnerLoops, Mistake::SkipsBorder),
    (InnerLoopsIntoBlank, Mistake::SkipsBorder),
    (PrintsByColumns, Mistake::Transposed),
    (PrintsBeforeStepping, Mistake::OffByOne),
    (StepsInConstructor, Mistake::OffByOne),
    (CounterFromZero, Mistake::OffByOne),
    (NoOvercrowding, Mistake::WrongRule),
    (BornOnTwoToo, Mistake::WrongRule),
    (FourSurvives, Mistake::WrongRule),
    (LessThan, Mistake::ShortLoops),
    (LessThanInColumns, Mistake::ShortLoops),
    (AboveZero, Mistake::IgnoresEdge),
    (BelowLast, Mistake::IgnoresEdge),
    (OrForAnd, Mistake::OnlyDiagonals),
    (FourNeighbours, Mistake::NoDiagonals),
    (OneBuffer, Mistake::ReusesArray),
    (DropsResult, Mistake::NeverUpdates),
    (OtherWayRound, Mistake::SwappedSymbols),
];
pub const UNKNOWN: [Bug; 3] = [Clamps, ForgetsNorthEast, ReadsFlatArray];

/// What `grow(generations, every)` prints.
pub fn grow(start: &Rows, bugs: &[Bug], generations: usize, every: usize) -> Vec<Rows> {
    let has = |bug| bugs.contains(&bug);
    let mut board =
        if has(StepsInConstructor) { next(start, bugs, has(Aliases)) } else { start.clone() };
    let mut printed = Vec::new();
    for generation in 1..=generations {
        let before = board.clone();
        if !has(DropsResult) {
            let is_later = generation > 1 || has(StepsInConstructor);
            board = next(&board, bugs, has(Aliases) || (has(OneBuffer) && is_later));
        }
        if (generation - usize::from(has(CounterFromZero))) % every == 0 {
            printed.push(shown(if has(PrintsBeforeStepping) { &before } else { &board }, bugs));
        }
    }
    printed
}

/// The board as the program prints it.
pub fn shown(board: &Rows, bugs: &[Bug]) -> Rows {
    let cell = |row: usize, column: usize| board[row][column] != bugs.contains(&OtherWayRound);
    let rows = 0..board.len();
    let columns = 0..board[0].len();
    match bugs.contains(&PrintsByColumns) {
        true => columns.map(|c| rows.clone().map(|r| cell(r, c)).collect()).collect(),
        false => rows.map(|r| columns.clone().map(|c| cell(r, c)).collect()).collect(),
    }
}

fn next(board: &Rows, bugs: &[Bug], in_place: bool) -> Rows {
    let has = |bug| bugs.contains(&bug);
    let height = board.len();
    let width = board[0].len();
    let is_blank = has(InnerLoopsIntoBlank) && !in_place;
    let mut next = if is_blank { vec![vec![false; width]; height] } else { board.clone() };
    let inset = usize::from(has(InnerLoops) || has(InnerLoopsIntoBlank));
    for row in inset..height - inset {
        for column in inset..width - inset {
            let count = neighbours(if in_place { &next } else { board }, row, column, bugs);
            next[row][column] = match board[row][column] {
                true if has(NoOvercrowding) => count >= 2,
                true if has(FourSurvives) => (2..=4).contains(&count),
                false if !has(BornOnTwoToo) => count == 3,
                _ => count == 2 || count == 3,
            };
        }
    }
    next
}

fn neighbours(board: &Rows, row: usize, column: usize, bugs: &[Bug]) -> usize {
    let has = |bug| bugs.contains(&bug);
    let height = board.len() as i32;
    let width = board[0].len() as i32;
    let mut count = 0;
    for down in -1..if has(LessThan) { 1 } else { 2 } {
        for across in -1..if has(LessThan) || has(LessThanInColumns) { 1 } else { 2 } {
            if (down == 0 && across == 0 && !has(SumsTheSquare))
                || (has(OrForAnd) && (down == 0) != (across == 0))
                || (has(FourNeighbours) && down * across != 0)
                || (has(ForgetsNorthEast) && (down, across) == (-1, 1))
            {
                continue;
            }
            let mut r = row as i32 + down;
            let mut c = column as i32 + across;
            if has(Modulo) || (has(NegativeIndex) && r < height && c < width) {
                r = (r + height) % height;
                c = (c + width) % width;
            } else if has(Clamps) {
                r = r.clamp(0, height - 1);
                c = c.clamp(0, width - 1);
            } else if has(ReadsFlatArray) {
                r = (r * width + c).div_euclid(width);
                c = c.rem_euclid(width);
            }
            let low = i32::from(has(AboveZero));
            let high = i32::from(has(BelowLast));
            if r >= low && c >= low && r < height - high && c < width - high {
                count += usize::from(board[r as usize][c as usize]);
            }
        }
    }
    count
}
