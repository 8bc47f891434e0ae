//! `lifelab check`: whether a student's program printed the right boards.

use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use serde::Serialize;

use super::{BoardArgs, Result, number, write_json};
use crate::{
    files, formats,
    lab::checker::{self, Mistake, Report},
    life::Point,
};

const EXAMPLES: &str = "\
Examples:
  lifelab check start.txt printout.txt --every 20
  python3 life.py | lifelab check blinker - --size 5x5 --every 20

The exit code is 0 if every board is right, and 1 if one is wrong.";

/// Check the boards that your own Life program printed, and name its likely mistake
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The starting board: a file, - for standard input, or a built-in pattern's name
    start: OsString,

    /// What the program printed: a file, or - for standard input
    printout: PathBuf,

    /// The program printed every Kth generation, with or without generation 0 [default: 1]
    #[arg(long, value_name = "K", value_parser = number::parse_positive)]
    every: Option<u64>,

    /// Write one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json {
    Right { ok: bool, boards: usize },
    Wrong { ok: bool, generation: u64, cells: Vec<Point>, mistake: Option<Mistake> },
}

pub fn run(args: &Args) -> Result {
    let is_piped = args.printout == *"-";
    if is_piped && args.start == "-" {
        return Err("only one of the start and the printout can come from standard input".into());
    }
    let start = args.board.start(Some(&args.start))?;
    let universe = start
        .snapshot
        .universe()
        .ok_or("wanderers move at random, so there is no right printout")?;
    let printout =
        if is_piped { super::board::standard_input()? } else { files::read(&args.printout)? };
    let report = checker::check(universe, &formats::decode(&printout), args.every.unwrap_or(1))?;
    if args.every.is_none() && matches!(&report, Report::Wrong(wrong) if wrong.diagnosis.is_none())
    {
        super::report("note", "if the program does not print every generation, add --every K");
    }

    let mut out = io::stdout().lock();
    let written =
        if args.json { write_json(&mut out, &json(&report)) } else { write!(out, "{report}") };
    // A reader that leaves early must not turn a wrong board into a pass.
    match (written, report) {
        (Err(error), _) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        (_, Report::Right { .. }) => Ok(ExitCode::SUCCESS),
        (_, Report::Wrong(_)) => Ok(ExitCode::FAILURE),
    }
}

fn json(report: &Report) -> Json {
    match report {
        &Report::Right { boards, .. } => Json::Right { ok: true, boards },
        Report::Wrong(difference) => Json::Wrong {
            ok: false,
            generation: difference.generation,
            cells: difference.cells(),
            mistake: difference.diagnosis.as_ref().map(|diagnosis| diagnosis.mistake),
        },
    }
}
