//! `lifelab check`: whether a student's program printed the right boards.

mod class;
mod json;

use std::{
    borrow::Cow,
    ffi::OsString,
    io::{self, Write},
    path::{Path, PathBuf},
};

use lifelab_core::{
    files, formats,
    lab::checker::{self, Options, Report},
    life::{Progress, Universe, job},
};

use super::{BoardArgs, Result, input::standard_input, number, write_json};

const EXAMPLES: &str = "\
Examples:
  lifelab check start.txt printout.txt --every 20 -g 100
  python3 life.py | lifelab check test-board -
  lifelab check shapes.txt handed-in/ --every 20 -g 100 --csv > marks.csv

The exit code is 0 for a pass, 1 for a failure, and 2 if a printout cannot be read.";

/// Check the boards that your own Life program printed, and name its mistake
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The starting board, or one for each section: a file, - for standard input, a built-in
    /// pattern's name, or auto for each section's first board
    start: OsString,

    /// What the program printed: files, folders, or - for standard input
    #[arg(value_name = "PRINTOUT", required = true)]
    printouts: Vec<PathBuf>,

    /// The program printed every Kth generation, with or without generation 0 [default: 1]
    #[arg(long, value_name = "K", value_parser = number::parse_positive)]
    every: Option<u64>,

    /// Fail a printout that stops before this generation
    #[arg(short, long, value_name = "N", value_parser = number::parse)]
    generations: Option<u64>,

    /// Fail a printout that is not in the homework's exact format
    #[arg(long)]
    strict: bool,

    /// Write one line of JSON for each printout
    #[arg(long)]
    json: bool,

    /// Write a CSV table with a row for each printout
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    #[command(flatten)]
    board: BoardArgs,
}

/// What every printout is checked against.
struct Task {
    starts: Vec<Universe>,
    options: Options,
}

pub fn run(args: &Args) -> Result {
    let piped = args.printouts.iter().filter(|&path| path == "-").count();
    if piped + usize::from(args.start == "-") > 1 {
        return Err("only one of the start and the printouts can come from standard input".into());
    }
    let task = Task::new(args)?;
    let mut out = io::stdout().lock();
    let (written, code) = match &args.printouts[..] {
        [path] if !args.csv && !path.is_dir() => {
            let report = task.check(path)?;
            let written = if args.json {
                write_json(&mut out, &json::Json::of(&report))
            } else {
                write!(out, "{report}")
            };
            (written, u8::from(!report.passes()))
        }
        paths => {
            let class = class::Class::mark(&task, paths, Path::new(&args.start));
            let written = if args.json {
                class.write_json(&mut out)
            } else if args.csv {
                class.write_csv(&mut out)
            } else {
                class.write_text(&mut out)
            };
            (written, class.exit_code())
        }
    };
    // A reader that leaves early must not turn a wrong board into a pass.
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(code.into()),
    }
}

impl Task {
    fn new(args: &Args) -> Result<Self> {
        let Args { every, generations, strict, .. } = *args;
        let mut options = Options { every, generations, strict, ..Options::default() };
        let mut starts = Vec::new();
        // A file outranks the word, as it does a built-in pattern's name.
        if args.start == "auto" && !Path::new(&args.start).is_file() {
            options.auto = args.board.auto()?;
        } else {
            for start in args.board.starts(&args.start)? {
                let universe = start.snapshot.universe();
                let universe =
                    universe.ok_or("wanderers move at random, so there is no right printout")?;
                checker::size_of(universe)?;
                starts.push(universe.clone());
            }
        }
        Ok(Self { starts, options })
    }

    fn check(&self, path: &Path) -> Result<Report> {
        let bytes = if path == "-" { standard_input()? } else { files::read(path)? };
        let text = text_of(&bytes);
        Ok(job::finish(checker::check(&self.starts, &text, &self.options, &Progress::default()))?)
    }
}

/// The checker takes CRLF as it is, which spares a copy of a long printout from Windows.
fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes)
        && text.is_ascii()
        && text.contains("\r\n")
        && !text.contains(['\0', '\x1a'])
        && !text.contains("\r\r")
    {
        return text.into();
    }
    formats::decode(bytes)
}
