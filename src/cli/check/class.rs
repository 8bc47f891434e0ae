//! Several printouts at once: a line or a row for each, and totals.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use lifelab_core::{
    formats::printable,
    lab::checker::{Mistake, Outcome, Report},
    life::number::counted,
    platform::in_plain_words,
};
use rayon::prelude::*;

use super::{Task, json::Json};
use crate::cli::{report, write_json};

const COLUMNS: [&str; 9] =
    ["file", "ok", "result", "section", "generation", "mistakes", "certain", "untested", "message"];

pub struct Class(Vec<Entry>);

struct Entry {
    file: String,
    report: Result<Report, String>,
}

impl Class {
    /// Checks the files and everything in the folders, apart from the file `start`.
    pub fn mark(task: &Task, paths: &[PathBuf], start: &Path) -> Self {
        let (mut found, start) = (Vec::new(), fs::canonicalize(start).ok());
        for path in paths {
            match path.is_dir() {
                true => list(path, start.as_deref(), &mut found),
                false => found.push((path.clone(), None)),
            }
        }
        let entry = |(path, error): (PathBuf, Option<String>)| Entry {
            file: printable(&path.to_string_lossy()),
            report: match error {
                Some(error) => Err(error),
                None => task.check(&path).map_err(|error| printable(&error.to_string())),
            },
        };
        Self(found.into_par_iter().map(entry).collect())
    }

    pub fn exit_code(&self) -> u8 {
        let code =
            |entry: &Entry| entry.report.as_ref().map_or(2, |report| u8::from(!report.passes()));
        self.0.iter().map(code).max().unwrap_or(0)
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let width = self.0.iter().map(|entry| entry.file.chars().count()).max().unwrap_or(0);
        for entry in &self.0 {
            let (file, result, message) = (&entry.file, entry.result(), entry.message());
            writeln!(out, "{file:width$}  {result:10}  {message}")?;
        }
        writeln!(out, "\n{}", self.totals())
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        for entry in &self.0 {
            let mut json =
                entry.report.as_ref().map_or_else(|error| Json::of_error(error), Json::of);
            json.file = Some(&entry.file);
            write_json(out, &json)?;
        }
        report("note", self.totals());
        Ok(())
    }

    /// The totals go to standard error, so that every row is a student.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(COLUMNS)?;
        self.0.iter().try_for_each(|entry| table.write_record(entry.row()))?;
        out.write_all(&table.into_inner().map_err(|error| error.into_error())?)?;
        report("note", self.totals());
        Ok(())
    }

    /// How many have each result, and each mistake that is certain.
    fn totals(&self) -> String {
        let (mut results, mut causes) = (BTreeMap::new(), BTreeMap::new());
        for entry in &self.0 {
            *results.entry(entry.result()).or_insert(0) += 1;
            let Ok(Report { outcome: Outcome::Wrong(wrong), .. }) = &entry.report else { continue };
            let names = match wrong.diagnosis.mistakes() {
                mistakes if wrong.diagnosis.certain => mistakes.iter().map(|m| m.name()).collect(),
                [] if wrong.diagnosis.interval.is_some() => vec!["right at another interval"],
                [] => vec!["no known mistake"],
                _ => vec!["mistake not singled out"],
            };
            names.into_iter().for_each(|name| *causes.entry(name).or_insert(0) += 1);
        }
        let results: Vec<_> =
            results.iter().map(|(result, count)| format!("{count} {result}")).collect();
        let mut causes = Vec::from_iter(causes);
        causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let causes = causes.iter().map(|(name, count)| format!("\n{count:5}  {name}"));
        let printouts = counted(self.0.len() as u64, "printout");
        format!("{printouts}: {}{}", results.join(", "), String::from_iter(causes))
    }
}

impl Entry {
    fn result(&self) -> &'static str {
        match self.report.as_ref().map(|report| (&report.outcome, report.passes())) {
            Ok((_, true)) => "right",
            Ok((Outcome::Right(_), _)) => "misprinted",
            Ok((Outcome::Wrong(_), _)) => "wrong",
            Ok((Outcome::Stops(_), _)) => "short",
            Err(_) => "unreadable",
        }
    }

    fn message(&self) -> String {
        let report = match &self.report {
            Ok(report) => report,
            Err(error) => return error.clone(),
        };
        let Outcome::Wrong(wrong) = &report.outcome else { return report.summary() };
        let diagnosis = &wrong.diagnosis;
        match (diagnosis.explanations.first(), diagnosis.interval) {
            (Some(only), _) if diagnosis.certain => {
                format!("{} The cause is {}.", report.summary(), only.label())
            }
            (_, Some(every)) if diagnosis.mistakes().is_empty() => {
                format!("{} It is right with --every {every}.", report.summary())
            }
            _ => report.summary(),
        }
    }

    fn row(&self) -> [String; COLUMNS.len()] {
        let names =
            |mistakes: &[Mistake]| Vec::from_iter(mistakes.iter().map(|m| m.name())).join(" ");
        let [mut section, mut generation, mut mistakes, mut certain, mut untested] =
            Default::default();
        match self.report.as_ref().map(|report| &report.outcome) {
            Ok(Outcome::Right(pass)) => {
                untested = names(pass.untested.as_deref().unwrap_or_default())
            }
            Ok(Outcome::Stops(stop)) => {
                (section, generation) =
                    ((stop.place.section + 1).to_string(), stop.missing.to_string());
            }
            Ok(Outcome::Wrong(wrong)) => {
                (section, generation) =
                    ((wrong.place.section + 1).to_string(), wrong.generation.to_string());
                (mistakes, certain) =
                    (names(wrong.diagnosis.mistakes()), wrong.diagnosis.certain.to_string());
            }
            Err(_) => {}
        }
        let (ok, result) = ((self.result() == "right").to_string(), self.result().into());
        [
            as_text(&self.file),
            ok,
            result,
            section,
            generation,
            mistakes,
            certain,
            untested,
            as_text(&self.message()),
        ]
    }
}

/// Keeps a spreadsheet from taking a name for a formula, a number or a date.
fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = !text.contains(|c: char| c.is_alphabetic() && !"eE".contains(c));
    if is_formula || is_number { format!("'{text}") } else { text.into() }
}

/// Adds a folder's files in the order of their names, with those of the folders in it. One that
/// gives no file is added with the reason, so that no student goes missing.
fn list(folder: &Path, start: Option<&Path>, found: &mut Vec<(PathBuf, Option<String>)>) {
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
    let mut entries = match entries {
        Ok(entries) => entries,
        Err(error) => return found.push((folder.into(), Some(in_plain_words(&error)))),
    };
    entries.retain(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        !name.starts_with('.') && !["__macosx", "thumbs.db", "desktop.ini"].contains(&&name[..])
    });
    entries.sort_by_key(fs::DirEntry::file_name);
    let before = found.len();
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            list(&path, start, found);
        } else if path.exists() && !path.is_file() {
            // Reading a pipe could wait for ever, and a link to a folder could lead in a circle.
            found.push((path, Some("it is not a plain file".into())));
        } else if start.is_none() || fs::canonicalize(&path).ok().as_deref() != start {
            found.push((path, None));
        }
    }
    if found.len() == before {
        found.push((folder.into(), Some("there is no printout in this folder".into())));
    }
}
