//! `lifelab infect`: the answers to the infection puzzle.

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
    result,
};

use lifelab_core::{
    lab::infection::{Search, StartSize},
    life::{Progress, Size, number::with_commas},
};
use serde::Serialize;

use super::{BUFFER_BYTES, Result, write_json};

const EXAMPLES: &str = "\
Examples:
  lifelab infect
  lifelab infect --size 4 --list
  lifelab infect --size 5 --cells all --json";

/// Solve the infection puzzle: the starts that fill a square board, and how long they take
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The board's side, up to 8
    #[arg(long, value_name = "N", default_value = "8", value_parser = parse_side)]
    size: usize,

    /// Starts with this many cells, or with any number [default: the fewest that work]
    #[arg(long, value_name = "K|all", value_parser = parse_cells)]
    cells: Option<StartSize>,

    /// Write each start on a line: its rows joined by /, and its number of steps
    #[arg(long)]
    list: bool,

    /// Write the summary as one line of JSON
    #[arg(long, conflicts_with = "list")]
    json: bool,
}

fn parse_side(text: &str) -> result::Result<usize, String> {
    let size = text.parse::<Size>().map_err(|error| error.to_string())?;
    if size.width() != size.height() {
        return Err("the board must be square".into());
    }
    Ok(size.width())
}

fn parse_cells(text: &str) -> result::Result<StartSize, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(StartSize::Any);
    }
    text.parse().map(StartSize::Exactly).or(Err("expected a number of cells, or all"))
}

#[derive(Serialize)]
struct Summary {
    size: usize,
    minimum: u64,
    starts: u64,
    fastest: Option<u64>,
    slowest: Option<u64>,
}

pub fn run(args: &Args) -> Result {
    let cells = args.cells.unwrap_or(StartSize::Fewest);
    let search = Search::new(args.size, cells)?;
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    if args.list {
        list(search, args.size, &mut out)?;
    } else {
        let found = search.summarise(&Progress::default())?;
        let found = found.as_ref();
        let summary = Summary {
            size: args.size,
            minimum: search.minimum(),
            starts: found.map_or(0, |found| found.starts),
            fastest: found.map(|found| found.fastest),
            slowest: found.map(|found| found.slowest),
        };
        if args.json {
            write_json(&mut out, &summary)?;
        } else {
            describe(&summary, cells, &mut out)?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn list(search: Search, side: usize, out: &mut impl Write) -> Result<()> {
    // There can be millions of lines, so each of the 256 possible rows is spelt out only once.
    let spell = |row: u8| (0..side).map(move |x| if row >> x & 1 == 1 { b'o' } else { b'+' });
    let rows: Vec<Vec<u8>> = (0..=u8::MAX).map(|row| spell(row).collect()).collect();
    search.for_each(&Progress::default(), |start, steps| {
        for y in 0..side {
            out.write_all(&rows[usize::from(start.row(y))])?;
            let is_last_row = y + 1 == side;
            out.write_all(if is_last_row { b" " } else { b"/" })?;
        }
        Ok(writeln!(out, "{steps}")?)
    })
}

fn describe(summary: &Summary, cells: StartSize, out: &mut impl Write) -> io::Result<()> {
    let Summary { size, minimum, starts, fastest, slowest } = *summary;
    let which = match cells {
        StartSize::Fewest => "with that many".into(),
        StartSize::Exactly(cells) => format!("of size {cells}"),
        StartSize::Any => "of any size".into(),
    };
    writeln!(out, "Fewest cells that fill {size}x{size}: {minimum}")?;
    writeln!(out, "Starts {which} that fill it: {}", with_commas(starts))?;
    if let Some((fastest, slowest)) = fastest.zip(slowest) {
        writeln!(out, "Fewest steps: {fastest}\nMost steps: {slowest}")?;
    }
    Ok(())
}
