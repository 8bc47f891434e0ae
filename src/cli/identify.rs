//! `lifelab identify`: what a pattern is, or turns into.

use std::{
    ffi::{OsStr, OsString},
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use lifelab_core::{
    files,
    formats::printable,
    library::Identity,
    life::{DEFAULT_LOOKAHEAD, Verdict, job::finish},
};
use serde::Serialize;

use super::{BoardArgs, Result, board::INPUT_HELP, number, progress::Bar, report, write_json};

const EXAMPLES: &str = "\
Examples:
  lifelab identify pentadecathlon
  lifelab identify acorn --json
  lifelab identify glider --size 8x8 --edges wrap
  lifelab identify my-patterns/ --json";

/// Say what a pattern is: a still life, an oscillator, a spaceship, a gun, or when it settles
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "INPUT", help = format!("{INPUT_HELP}. Several, or a folder, get a line each"))]
    inputs: Vec<OsString>,

    /// How many generations to look ahead, at most
    #[arg(short, long, value_name = "MAX", value_parser = number::parse)]
    #[arg(default_value_t = DEFAULT_LOOKAHEAD)]
    generations: u64,

    /// Write one line of JSON for each pattern
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    board: BoardArgs,
}

/// What is said of one input among several.
#[derive(Serialize)]
struct Line {
    file: String,
    #[serde(flatten)]
    identity: Option<Identity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn run(args: &Args) -> Result {
    // A built-in pattern outranks a folder of the same name.
    let is_folder = |input: &OsString| {
        Path::new(input).is_dir()
            && (input.to_string_lossy().contains(['.', '/', '\\'])
                || lifelab_core::library::find(&input.to_string_lossy()).is_err())
    };
    if args.inputs.len() <= 1 && !args.inputs.iter().any(is_folder) {
        return describe_one(args);
    }
    let mut code = 0;
    for input in &args.inputs {
        let mut found = vec![input.into()];
        if is_folder(input) {
            found = files::patterns_under(Path::new(input), &["txt"]);
        }
        let nothing = found
            .is_empty()
            .then(|| Line::of(input, Err("there is no pattern file in this folder".into())));
        let lines = found.iter().map(|file| file.as_os_str());
        for line in lines.map(|file| Line::of(file, identify(args, Some(file)))).chain(nothing) {
            code = code.max(if line.error.is_some() { 2 } else { 0 });
            line.write(args.json, &mut io::stdout().lock())?;
        }
    }
    Ok(ExitCode::from(code))
}

fn identify(args: &Args, input: Option<&OsStr>) -> Result<Identity> {
    let start = args.board.start(input)?;
    let universe = (start.snapshot.universe())
        .ok_or("wanderers move at random, so there is nothing to identify")?;
    let bar = Bar::start(0, args.generations);
    Ok(finish(Identity::of(universe, args.generations, bar.progress()))?)
}

fn describe_one(args: &Args) -> Result {
    let identity = identify(args, args.inputs.first().map(OsString::as_os_str))?;
    let Identity { verdict, name, profile } = &identity;
    let mut out = io::stdout().lock();
    if args.json {
        write_json(&mut out, &identity)?;
    } else {
        writeln!(out, "{}", verdict.dated())?;
        let names = [("apgcode", verdict.apgcode()), ("name", *name)];
        let names = names.into_iter().filter_map(|(label, it)| Some((label, it?.to_owned())));
        for (label, value) in names.chain(profile.iter().flat_map(|it| it.figures())) {
            writeln!(out, "{label}: {value}")?;
        }
    }
    if matches!(*verdict, Verdict::Unknown { after } if after < args.generations) {
        report("note", "the search stopped early, because the pattern is too large to follow");
    }
    Ok(ExitCode::SUCCESS)
}

impl Line {
    fn of(file: &OsStr, outcome: Result<Identity>) -> Self {
        let error = outcome.as_ref().err().map(|error| printable(&error.to_string()));
        Self { file: printable(&file.to_string_lossy()), identity: outcome.ok(), error }
    }

    fn write(&self, as_json: bool, out: &mut dyn Write) -> io::Result<()> {
        match &self.identity {
            _ if as_json => write_json(out, self),
            Some(Identity { verdict, name, .. }) => {
                let name = name.or(verdict.apgcode()).map(|name| format!(" ({name})"));
                writeln!(out, "{}: {}{}", self.file, verdict.dated(), name.unwrap_or_default())
            }
            None => writeln!(out, "{}: error: {}", self.file, self.error.as_deref().unwrap_or("")),
        }
    }
}
