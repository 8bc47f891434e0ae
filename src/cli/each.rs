//! Asks one question of every pattern: in several inputs, in a folder, or in one file.

use std::{
    ffi::{OsStr, OsString},
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use lifelab_core::{
    files,
    formats::{Loaded, printable},
    life::{Progress, Universe},
    model::Start,
};
use serde::Serialize;

use super::{
    BoardArgs, FAILURE, Result,
    board::check_no_paste_within,
    input::{self, Patterns},
    progress::Bar,
    report, write_json,
};

/// The arguments that all such subcommands have.
#[derive(Debug, clap::Args)]
#[group(id = "each")]
pub struct Args {
    #[arg(value_name = "INPUT", help = format!("{}. With several, a folder or a file of many patterns, each pattern gets a line", input::HELP))]
    inputs: Vec<OsString>,

    /// Write one line of JSON for each pattern
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    pub board: BoardArgs,
}

/// A subcommand that says something about a pattern.
pub trait Examiner {
    /// What it says, which is also its JSON.
    type Finding: Serialize;

    /// The error for a board of wanderers.
    const NO_WANDERERS: &str;

    /// The most generations for which a pattern is run.
    fn generations(&self) -> u64;

    fn examine(&self, universe: &Universe, progress: &Progress) -> Result<Self::Finding>;

    /// What the user should know besides.
    fn remark(&self, _: &Self::Finding) -> Option<&'static str> {
        None
    }

    /// The words for a pattern by itself.
    fn write_in_full(&self, out: &mut dyn Write, finding: &Self::Finding) -> io::Result<()>;

    /// The words for one pattern among several, on one line.
    fn in_brief(&self, finding: &Self::Finding) -> String;
}

/// Examines each pattern of `inputs`, and writes what was found. One that fails does not stop the rest.
pub fn run(examiner: &impl Examiner, Args { inputs, json, board }: &Args) -> Result {
    let mut run = Run { examiner, board, as_json: *json, has_failed: false };
    match &inputs[..] {
        [] => run.alone(&board.start(None)?)?,
        [input] if !input::is_folder(input) => match board.load_every(input)? {
            Patterns::One(loaded) => {
                let start = board.lay_out(Some(input), Some(*loaded))?;
                board.announce(&start);
                run.alone(&start)?;
            }
            several => run.each_pattern(input, Ok(several))?,
        },
        _ => {
            for input in inputs {
                run.each_file(input)?;
            }
        }
    }
    Ok(if run.has_failed { ExitCode::from(FAILURE) } else { ExitCode::SUCCESS })
}

struct Run<'a, E> {
    examiner: &'a E,
    board: &'a BoardArgs,
    as_json: bool,
    has_failed: bool,
}

/// What is said of one pattern among several.
#[derive(Serialize)]
struct Line<Finding> {
    file: String,
    #[serde(flatten)]
    place: Option<Place>,
    #[serde(flatten)]
    finding: Option<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    warnings: Vec<String>,
}

/// Which pattern of a file it is, if the file has several.
#[derive(Serialize)]
struct Place {
    /// Counting from 1.
    pattern: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
}

impl<E: Examiner> Run<'_, E> {
    fn examine(&self, start: &Start) -> Result<E::Finding> {
        let generations = self.examiner.generations();
        check_no_paste_within(generations, start)?;
        let universe = start.snapshot.universe().ok_or(E::NO_WANDERERS)?;
        let bar = Bar::start(0, generations);
        self.examiner.examine(universe, bar.progress())
    }

    fn alone(&self, start: &Start) -> Result<()> {
        let finding = self.examine(start)?;
        let mut out = io::stdout().lock();
        if self.as_json {
            write_json(&mut out, &finding)?;
        } else {
            self.examiner.write_in_full(&mut out, &finding)?;
        }
        if let Some(remark) = self.examiner.remark(&finding) {
            report("note", remark);
        }
        Ok(())
    }

    fn each_file(&mut self, input: &OsStr) -> io::Result<()> {
        if !input::is_folder(input) {
            return self.each_pattern(input, self.board.load_every(input));
        }
        let files = files::patterns_under(Path::new(input), &["txt"]);
        if files.is_empty() {
            self.one_line(input, None, Err("there is no pattern file in this folder".into()))?;
        }
        for file in files {
            self.each_pattern(file.as_os_str(), self.board.load_every(file.as_os_str()))?;
        }
        Ok(())
    }

    fn each_pattern(&mut self, input: &OsStr, patterns: Result<Patterns>) -> io::Result<()> {
        let several = match patterns {
            Err(error) => return self.one_line(input, None, Err(error)),
            Ok(Patterns::One(loaded)) => return self.one_line(input, None, Ok(*loaded)),
            Ok(Patterns::Several(several)) => several,
        };
        for (pattern, candidate) in (1..).zip(several) {
            let place = Place { pattern, title: candidate.title };
            self.one_line(input, Some(place), candidate.loaded.map_err(Into::into))?;
        }
        Ok(())
    }

    /// Writes a line to standard output, and its warnings to standard error.
    fn one_line(
        &mut self,
        input: &OsStr,
        place: Option<Place>,
        loaded: Result<Loaded>,
    ) -> io::Result<()> {
        let file = printable(&input.to_string_lossy());
        let mut line = Line { file, place, finding: None, error: None, warnings: Vec::new() };
        let filled = loaded.and_then(|loaded| self.fill_in(&mut line, input, loaded));
        if let Err(error) = filled {
            line.error = Some(printable(&error.to_string()));
            self.has_failed = true;
        }

        let label = match &line.place {
            Some(Place { pattern, title: Some(title) }) => {
                format!("{} #{pattern}, {title}", line.file)
            }
            Some(Place { pattern, title: None }) => format!("{} #{pattern}", line.file),
            None => line.file.clone(),
        };
        for warning in &line.warnings {
            report("warning", format_args!("{label}: {warning}"));
        }
        let mut out = io::stdout().lock();
        if self.as_json {
            return write_json(&mut out, &line);
        }
        match &line.finding {
            Some(finding) => writeln!(out, "{label}: {}", self.examiner.in_brief(finding)),
            None => writeln!(out, "{label}: error: {}", line.error.unwrap_or_default()),
        }
    }

    fn fill_in(&self, line: &mut Line<E::Finding>, input: &OsStr, loaded: Loaded) -> Result<()> {
        let start = self.board.lay_out(Some(input), Some(loaded))?;
        line.warnings = start.warnings.iter().map(|warning| printable(warning)).collect();
        let finding = self.examine(&start)?;
        line.warnings.extend(self.examiner.remark(&finding).map(String::from));
        line.finding = Some(finding);
        Ok(())
    }
}
