//! `lifelab mark`: a class's hand-ins against the teacher's assignment.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use lifelab_core::{
    files,
    life::{Progress, job},
    marking::{self, Mark, Marker, Row, Sheet, Status, Table},
    model::assignment::{Assignment, Paper, paper, weeks},
};
use rayon::prelude::*;
use serde::Serialize;

use super::{Result, report, write_json};

/// The exit code when a file could not be marked.
const SOME_NOT_MARKED: u8 = 1;
/// A long name does not make the first column wider than this.
const WIDEST_NAME: usize = 32;
/// The width of a task's column, which fits "unreadable".
const MARK_WIDTH: usize = 10;

const EXAMPLES: &str = "\
Examples:
  lifelab mark \"Week 5.assignment\" handed-in/
  lifelab mark week-1 class.zip late/*.handin --csv > marks.csv

The exit code is 0 if every file was marked, 1 if some were not, and 2 if the assignment cannot be
read.";

/// Mark a class's hand-ins against your own copy of the assignment
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The assignment: its file, its link, or week-1 to week-4
    assignment: PathBuf,

    /// Hand-ins: files, folders, zip archives, links, or text files with links in them
    #[arg(value_name = "HANDED-IN", required = true)]
    handed_in: Vec<PathBuf>,

    /// Write one line of JSON for each hand-in
    #[arg(long)]
    json: bool,

    /// Write a CSV table with a row for each hand-in
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    pupil: &'a str,
    file: &'a str,
    status: Status,
    note: &'a str,
    hand_ins: usize,
    made: u64,
    solved: usize,
    stars: u32,
    tasks: Vec<JsonMark<'a>>,
}

#[derive(Serialize)]
struct JsonMark<'a> {
    title: &'a str,
    #[serde(flatten)]
    mark: &'a Mark,
}

pub fn run(args: &Args) -> Result {
    let marker = Marker::of_assignment(read_assignment(&args.assignment)?)?;
    let mut sheets: Vec<Sheet> = args.handed_in.iter().flat_map(|path| sheets_of(path)).collect();
    // The teacher's own file often lies in the same folder.
    if let Ok(own_file) = args.assignment.canonicalize() {
        let is_own = |name: &str| Path::new(name).canonicalize().is_ok_and(|it| it == own_file);
        sheets.retain(|sheet| !is_own(&sheet.name));
    }

    let mark = |sheet: &Sheet| job::finish(marker.mark(sheet, &Progress::default()));
    let rows = sheets.par_iter().map(mark).collect::<std::result::Result<Vec<_>, _>>()?;
    let mut table = marker.empty_table();
    table.add(rows.into_iter().flatten());

    let out = &mut io::stdout().lock();
    if args.json {
        write_json_lines(out, &table)?;
    } else if args.csv {
        out.write_all(&table.to_csv())?;
    } else {
        write_text(out, &table)?;
    }
    // In JSON and CSV every line is a hand-in, so the summary goes to standard error.
    if args.json || args.csv {
        report("note", table.summary());
    }
    let is_all_marked = table.rows().iter().all(Row::is_marked);
    Ok(if is_all_marked { ExitCode::SUCCESS } else { ExitCode::from(SOME_NOT_MARKED) })
}

fn read_assignment(path: &Path) -> Result<Assignment> {
    let name = path.to_string_lossy();
    // A file outranks a week's name, as it does a built-in pattern's.
    if !path.is_file()
        && let Some(week) = weeks::find(&name)
    {
        return Ok(week.clone());
    }
    let bytes = if is_link(path) { name.as_bytes().to_vec() } else { files::read(path)? };
    let why = match paper::read_all(&bytes).remove(0) {
        Ok(Paper::Assignment(assignment)) => return Ok(assignment),
        Ok(Paper::HandIn(_)) => "it is a hand-in, and the assignment has to come first".into(),
        Err(why) => why,
    };
    Err(format!("{name:.80} is no assignment: {why}").into())
}

fn is_link(argument: &Path) -> bool {
    !argument.exists() && paper::is_in(&argument.to_string_lossy())
}

fn sheets_of(argument: &Path) -> Vec<Sheet> {
    if is_link(argument) {
        vec![Sheet::of_text("a link", &argument.to_string_lossy())]
    } else {
        marking::gather(argument)
    }
}

fn write_json_lines(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    for row in table.rows() {
        let marks = table.tasks.iter().zip(&row.marks);
        let tasks = marks.map(|(title, mark)| JsonMark { title, mark }).collect();
        let line = JsonRow {
            pupil: &row.pupil,
            file: &row.file,
            status: row.status,
            note: &row.note,
            hand_ins: row.hand_ins,
            made: row.made,
            solved: row.solved(),
            stars: row.stars(),
            tasks,
        };
        write_json(out, &line)?;
    }
    Ok(())
}

fn write_text(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    writeln!(out, "{}", table.title)?;
    for (index, task) in table.tasks.iter().enumerate() {
        writeln!(out, "{:4}  {task}", index + 1)?;
    }
    let (marked, unmarked): (Vec<&Row>, Vec<&Row>) =
        table.rows().iter().partition(|row| row.is_marked());
    let longest = marked.iter().map(|row| row.pupil.chars().count()).max();
    let width = longest.unwrap_or(0).clamp("Pupil".len(), WIDEST_NAME);

    let mut headings = format!("{:width$}  Stars", "Pupil");
    for number in 1..=table.tasks.len() {
        headings += &format!("  {number:<MARK_WIDTH$}");
    }
    writeln!(out, "\n{}", headings.trim_end())?;
    for row in marked {
        let mut line = format!("{:width$}  {:5}", row.pupil, row.stars());
        for mark in &row.marks {
            line += &format!("  {:MARK_WIDTH$}", mark.in_brief());
        }
        line += &format!("  {}", row.note);
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out)?;
    for row in unmarked {
        let whose = match row.status {
            Status::OtherAssignment => format!(" ({})", row.pupil),
            _ => String::new(),
        };
        writeln!(out, "Not marked: {}{whose}: {}", row.file, row.note)?;
    }
    writeln!(out, "{}", table.summary())
}
