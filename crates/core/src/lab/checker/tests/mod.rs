mod generator;
mod layouts;
mod marks;
mod naming;
mod random_layouts;
mod repeats;
mod student;

use super::*;
use crate::life::{Cells, Point, Shape, Topology, job::finish};
use student::{Bug, Rows, grow};

/// Busy enough, at its edges too, for most bugs to leave marks of their own.
const START: &str = "+oo+++o+/oo++o++o/+o++o+++/++++o+oo/o+o+++o+/ooo++oo+";
const BLINKER: &str = "+++++/+++++/+ooo+/+++++/+++++";

/// A board from its rows of `o` and `+`, with `/` between them.
fn rows(start: &str) -> Rows {
    start.split('/').map(|row| row.chars().map(|c| c == 'o').collect()).collect()
}

fn universe(rows: &Rows) -> Universe {
    let size = Size::fixed(rows[0].len() as u32, rows.len() as u32);
    let cells: Cells = size.rect().points().filter(|p| rows[p.y as usize][p.x as usize]).collect();
    Universe::with_shape(Rule::LIFE, Topology::Walled(size), &Shape::Cells(cells)).unwrap()
}

fn printout(boards: &[Rows]) -> String {
    let boards = boards.iter().map(|rows| crate::lab::board::Board::new(rows).unwrap().to_string());
    boards.collect::<Vec<_>>().join("\n")
}

/// What a program with these bugs prints.
fn printed(start: &str, bugs: &[Bug], generations: usize, every: usize) -> String {
    printout(&grow(&rows(start), bugs, generations, every))
}

/// How many random cases a test tries. `CHECKER_TRIALS` asks for more.
fn trials(usual: usize) -> usize {
    std::env::var("CHECKER_TRIALS").map_or(usual, |count| count.parse().unwrap())
}

fn every(every: u64) -> Options {
    Options { every: Some(every), ..Options::default() }
}

fn homework() -> Options {
    Options { generations: Some(100), ..every(20) }
}

fn try_check(starts: &[Rows], text: &str, options: &Options) -> Result<Report, CheckError> {
    let starts: Vec<_> = starts.iter().map(universe).collect();
    finish(check(&starts, text, options, &Progress::default()))
}

#[track_caller]
fn checked(start: &str, text: &str, options: &Options) -> Report {
    try_check(&[rows(start)], text, options).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[track_caller]
fn difference(report: Report) -> Difference {
    match report.finding {
        Finding::Wrong(difference) => *difference,
        _ => panic!("{report}"),
    }
}

#[track_caller]
fn untested(report: Report) -> Vec<Mistake> {
    match report.finding {
        Finding::Right(pass) => pass.untested.unwrap().iter().map(|one| one.mistake).collect(),
        _ => panic!("{report}"),
    }
}
