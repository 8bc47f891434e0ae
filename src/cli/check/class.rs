//! Several printouts at once: a line or a row for each, and totals.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use lifelab_core::{
    files::{self, Found, Unlisted},
    formats::printable,
    lab::checker::{Diagnosis, Finding, Mistake, Report},
    life::number::counted,
    marking::as_spreadsheet_text,
};
use rayon::prelude::*;
use serde::Serialize;

use super::{Task, json::Json};
use crate::cli::{report, write_json};

pub struct Class {
    entries: Vec<Entry>,
}

/// One student's printout.
struct Entry {
    file: String,
    /// The report, or why the printout cannot be read.
    report: Result<Report, String>,
}

/// A row of the table. The names of its fields are those of the columns.
#[derive(Default, Serialize)]
struct Row {
    file: String,
    ok: bool,
    result: &'static str,
    section: Option<usize>,
    generation: Option<u64>,
    mistakes: String,
    certain: Option<bool>,
    untested: String,
    message: String,
    alternatives: String,
}

impl Class {
    /// Checks the files and everything in the folders, apart from the file `start`.
    pub fn mark(task: &Task, paths: &[PathBuf], start: &Path) -> Self {
        let start = fs::canonicalize(start).ok();
        let mut printouts = Vec::new();
        for path in paths {
            if path.is_dir() {
                printouts.extend(printouts_in(path, start.as_deref()));
            } else {
                printouts.push(Found { path: path.clone(), problem: None });
            }
        }
        let entries = printouts.into_par_iter().map(|found| Entry::mark(task, found));
        Self { entries: entries.collect() }
    }

    pub fn exit_code(&self) -> u8 {
        self.entries.iter().map(Entry::exit_code).max().unwrap_or(0)
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let width = self.entries.iter().map(|entry| entry.file.chars().count()).max().unwrap_or(0);
        for entry in &self.entries {
            writeln!(out, "{:width$}  {:10}  {}", entry.file, entry.result(), entry.message())?;
        }
        writeln!(out, "\n{}", self.totals())
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        for entry in &self.entries {
            let mut json = match &entry.report {
                Ok(report) => Json::of(report),
                Err(error) => Json::of_error(error),
            };
            json.file = Some(&entry.file);
            write_json(out, &json)?;
        }
        report("note", self.totals());
        Ok(())
    }

    /// The totals go to standard error, so that every row is a student.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(Vec::new());
        for entry in &self.entries {
            table.serialize(entry.row())?;
        }
        out.write_all(&table.into_inner().map_err(|error| error.into_error())?)?;
        report("note", self.totals());
        Ok(())
    }

    /// How many printouts have each result, and each cause of a wrong board.
    fn totals(&self) -> String {
        let mut results = BTreeMap::new();
        let mut causes = BTreeMap::new();
        for entry in &self.entries {
            *results.entry(entry.result()).or_insert(0) += 1;
            for cause in entry.diagnosis().map(causes_in).unwrap_or_default() {
                *causes.entry(cause).or_insert(0) += 1;
            }
        }
        let results: Vec<String> =
            results.iter().map(|(result, count)| format!("{count} {result}")).collect();
        let printouts = counted(self.entries.len() as u64, "printout");
        let mut totals = format!("{printouts}: {}", results.join(", "));

        let mut causes = Vec::from_iter(causes);
        causes.sort_by_key(|&(_, count)| Reverse(count));
        for (cause, count) in causes {
            totals += &format!("\n{count:5}  {cause}");
        }
        totals
    }
}

/// The headings under which a wrong printout is counted in the totals.
fn causes_in(diagnosis: &Diagnosis) -> Vec<&'static str> {
    if diagnosis.certain {
        diagnosis.mistakes().iter().map(|mistake| mistake.name()).collect()
    } else if diagnosis.likely_interval().is_some() {
        vec!["right at another interval"]
    } else if diagnosis.is_explained() {
        vec!["mistake not singled out"]
    } else {
        vec!["no known mistake"]
    }
}

impl Entry {
    fn mark(task: &Task, found: Found) -> Self {
        let report = match found.problem {
            None => task.check(&found.path).map_err(|error| printable(&error.to_string())),
            Some(Unlisted::Empty) => Err("there is no printout in this folder".into()),
            Some(problem) => Err(problem.to_string()),
        };
        Self { file: printable(&found.path.to_string_lossy()), report }
    }

    fn exit_code(&self) -> u8 {
        match &self.report {
            Ok(report) if report.passes() => 0,
            Ok(_) => 1,
            Err(_) => 2,
        }
    }

    fn result(&self) -> &'static str {
        let Ok(report) = &self.report else { return "unreadable" };
        match report.finding {
            Finding::Right(_) if report.passes() => "right",
            Finding::Right(_) => "misprinted",
            Finding::Wrong(_) => "wrong",
            Finding::Stops(_) => "short",
        }
    }

    fn diagnosis(&self) -> Option<&Diagnosis> {
        match &self.report {
            Ok(Report { finding: Finding::Wrong(wrong), .. }) => Some(&wrong.diagnosis),
            _ => None,
        }
    }

    fn message(&self) -> String {
        let summary = match &self.report {
            Ok(report) => report.summary(),
            Err(error) => return error.clone(),
        };
        let Some(diagnosis) = self.diagnosis() else { return summary };
        if diagnosis.certain {
            format!("{summary} The cause is {}.", diagnosis.explanations[0].label())
        } else if let Some(every) = diagnosis.likely_interval() {
            format!("{summary} It is right with --every {every}.")
        } else {
            summary
        }
    }

    fn row(&self) -> Row {
        let mut row = Row {
            file: as_spreadsheet_text(&self.file),
            ok: self.report.as_ref().is_ok_and(Report::passes),
            result: self.result(),
            message: as_spreadsheet_text(&self.message()),
            ..Row::default()
        };
        let Ok(report) = &self.report else { return row };
        match &report.finding {
            Finding::Right(pass) => {
                row.untested = names(pass.untested.iter().flatten().map(|one| &one.mistake));
            }
            Finding::Stops(stop) => {
                row.section = Some(stop.place.section + 1);
                row.generation = Some(stop.missing);
            }
            Finding::Wrong(wrong) => {
                row.section = Some(wrong.place.section + 1);
                row.generation = Some(wrong.generation);
                row.mistakes = names(wrong.diagnosis.mistakes());
                row.certain = Some(wrong.diagnosis.certain);
                let alternatives = wrong.diagnosis.alternatives().iter();
                let alternatives = Vec::from_iter(alternatives.map(|one| names(&one.mistakes)));
                row.alternatives = alternatives.join("; ");
            }
        }
        row
    }
}

fn names<'a>(mistakes: impl IntoIterator<Item = &'a Mistake>) -> String {
    let names: Vec<&str> = mistakes.into_iter().map(|mistake| mistake.name()).collect();
    names.join(" ")
}

/// The files in a folder, apart from `start`. A folder that gives no file is listed itself, so that
/// no student goes missing.
fn printouts_in(folder: &Path, start: Option<&Path>) -> Vec<Found> {
    let mut printouts = files::walk(folder);
    if let Some(start) = start {
        printouts.retain(|found| !fs::canonicalize(&found.path).is_ok_and(|path| path == start));
    }
    if printouts.is_empty() {
        printouts.push(Found { path: folder.into(), problem: Some(Unlisted::Empty) });
    }
    printouts
}
