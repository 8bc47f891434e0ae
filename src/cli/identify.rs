//! `lifelab identify`: what a pattern is, or turns into.

use std::{
    ffi::OsString,
    io::{self, Write},
    process::ExitCode,
};

use super::{BoardArgs, Result, board::INPUT_HELP, number, progress::Bar, report, write_json};
use crate::life::{DEFAULT_LOOKAHEAD, Verdict, identify, job::finish};

const EXAMPLES: &str = "\
Examples:
  lifelab identify pentadecathlon
  lifelab identify acorn --json
  lifelab identify glider --size 8x8 --edges wrap";

/// Say what a pattern is: a still life, an oscillator, a spaceship, a gun, or when it settles
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = INPUT_HELP)]
    input: Option<OsString>,

    /// How many generations to look ahead, at most
    #[arg(short, long, value_name = "MAX", value_parser = number::parse)]
    #[arg(default_value_t = DEFAULT_LOOKAHEAD)]
    generations: u64,

    /// Write one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: &Args) -> Result {
    let start = args.board.start(args.input.as_deref())?;
    let universe = (start.snapshot.universe())
        .ok_or("wanderers move at random, so there is nothing to identify")?;
    let verdict =
        finish(identify(universe, args.generations, Bar::start(0, args.generations).progress()))?;

    let mut out = io::stdout().lock();
    if args.json {
        write_json(&mut out, &verdict)?;
    } else {
        writeln!(out, "{}", verdict.dated())?;
        if let Some(apgcode) = verdict.apgcode() {
            writeln!(out, "apgcode: {apgcode}")?;
        }
    }
    if matches!(verdict, Verdict::Unknown { after } if after < args.generations) {
        report("note", "the search stopped early, because the pattern is too large to follow");
    }
    Ok(ExitCode::SUCCESS)
}
