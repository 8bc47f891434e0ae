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
    life::{DEFAULT_LOOKAHEAD, Profile, Verdict, identify::identify_with_marks, job::finish},
    model::Start,
};
use serde::Serialize;

use super::{
    BoardArgs, FAILURE, Result, board::check_no_paste_within, input, number, progress::Bar, report,
    write_json,
};

const STOPPED_EARLY: &str = "the search stopped early, because the pattern is too large to follow";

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
    #[arg(value_name = "INPUT", help = format!("{}. Several, or a folder, get a line each", input::HELP))]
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
#[derive(Default, Serialize)]
struct Line {
    file: String,
    #[serde(flatten)]
    identity: Option<Identity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    warnings: Vec<String>,
}

pub fn run(args: &Args) -> Result {
    match &args.inputs[..] {
        [] => describe_one(args, None),
        [input] if !input::is_folder(input) => describe_one(args, Some(input)),
        _ => describe_each(args),
    }
}

fn describe_one(args: &Args, input: Option<&OsStr>) -> Result {
    let start = args.board.start(input)?;
    let identity = identify(args, &start)?;
    let mut out = io::stdout().lock();
    if args.json {
        write_json(&mut out, &identity)?;
    } else {
        write_words(&mut out, &identity)?;
    }
    if stopped_early(args, &identity) {
        report("note", STOPPED_EARLY);
    }
    Ok(ExitCode::SUCCESS)
}

fn write_words(out: &mut dyn Write, identity: &Identity) -> io::Result<()> {
    writeln!(out, "{}", identity.verdict.dated())?;
    if let Some(apgcode) = identity.verdict.apgcode() {
        writeln!(out, "apgcode: {apgcode}")?;
    }
    if let Some(name) = identity.name {
        writeln!(out, "name: {name}")?;
    }
    if let Some(profile) = &identity.profile {
        for (label, value) in profile.figures() {
            writeln!(out, "{label}: {value}")?;
        }
    }
    Ok(())
}

/// Writes a line for each input, and for each file in a folder.
fn describe_each(args: &Args) -> Result {
    let mut code = ExitCode::SUCCESS;
    let mut write = |line: Line| {
        if line.error.is_some() {
            code = ExitCode::from(FAILURE);
        }
        line.write(args.json)
    };
    for input in &args.inputs {
        if !input::is_folder(input) {
            write(Line::about(args, input))?;
            continue;
        }
        let files = files::patterns_under(Path::new(input), &["txt"]);
        if files.is_empty() {
            let error = Some("there is no pattern file in this folder".into());
            write(Line { error, ..Line::named(input) })?;
        }
        for file in files {
            write(Line::about(args, file.as_os_str()))?;
        }
    }
    Ok(code)
}

fn identify(args: &Args, start: &Start) -> Result<Identity> {
    check_no_paste_within(args.generations, start)?;
    let universe = start.snapshot.universe();
    let universe = universe.ok_or("wanderers move at random, so there is nothing to identify")?;
    let bar = Bar::start(0, args.generations);
    let progress = bar.progress();
    if args.board.keep_marks && universe.rule().has_marks() {
        let verdict = finish(identify_with_marks(universe, args.generations, progress))?;
        let profile = finish(Profile::with_marks(universe, &verdict, progress)).ok().flatten();
        return Ok(Identity { verdict, name: None, profile });
    }
    Ok(finish(Identity::of(universe, args.generations, progress))?)
}

fn stopped_early(args: &Args, identity: &Identity) -> bool {
    matches!(identity.verdict, Verdict::Unknown { after } if after < args.generations)
}

impl Line {
    fn named(input: &OsStr) -> Self {
        Self { file: printable(&input.to_string_lossy()), ..Self::default() }
    }

    fn about(args: &Args, input: &OsStr) -> Self {
        let mut line = Self::named(input);
        if let Err(error) = line.fill_in(args, input) {
            line.error = Some(printable(&error.to_string()));
        }
        line
    }

    fn fill_in(&mut self, args: &Args, input: &OsStr) -> Result<()> {
        let start = args.board.start_quietly(Some(input))?;
        self.warnings = start.warnings.iter().map(|warning| printable(warning)).collect();
        let identity = identify(args, &start)?;
        if stopped_early(args, &identity) {
            self.warnings.push(STOPPED_EARLY.into());
        }
        self.identity = Some(identity);
        Ok(())
    }

    /// Writes the line to standard output, and its warnings to standard error.
    fn write(&self, as_json: bool) -> io::Result<()> {
        let file = &self.file;
        for warning in &self.warnings {
            report("warning", format_args!("{file}: {warning}"));
        }
        let mut out = io::stdout().lock();
        if as_json {
            return write_json(&mut out, self);
        }
        let Some(Identity { verdict, name, .. }) = &self.identity else {
            return writeln!(out, "{file}: error: {}", self.error.as_deref().unwrap_or_default());
        };
        match name.or(verdict.apgcode()) {
            Some(name) => writeln!(out, "{file}: {} ({name})", verdict.dated()),
            None => writeln!(out, "{file}: {}", verdict.dated()),
        }
    }
}
