//! Runs a board, and writes each generation that was asked for.

use std::{
    io::{self, BufWriter, Write},
    path::Path,
};

use lifelab_core::{
    export::{self, Export, ExportKind, Framing, Schedule},
    files,
    formats::{self, Format},
    life::{Pattern, Rect, Rule, job::finish},
    model::{Notes, Snapshot},
    paint::Style,
    platform::disk,
};
use serde::Serialize;

use super::{Args, Output};
use crate::cli::{BUFFER_BYTES, INTERRUPTED, Result, on_ctrl_c, progress::Bar, write_json};

/// What the output could not keep, in words.
type Warnings = Vec<String>;

pub struct Writer<'a> {
    pub args: &'a Args,
    pub output: Output,
    pub schedule: Schedule,
    pub notes: &'a Notes,
    pub bar: &'a Bar,
}

impl Writer<'_> {
    /// Writes the run to standard output.
    pub fn print(&self, start: Snapshot) -> Result<Warnings> {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, self.bar.above(io::stdout().lock()));
        let warnings = self.write(start, &mut out)?;
        out.flush()?;
        Ok(warnings)
    }

    /// Writes the run to a file, which is replaced only once all of it is written.
    pub fn save(&self, start: Snapshot, path: &Path) -> Result<Warnings> {
        on_ctrl_c(|| disk::exit_without_litter(INTERRUPTED.into()));
        let mut out = files::Output::create(path)?;
        let warnings = self.write(start, &mut out)?;
        out.commit()?;
        Ok(warnings)
    }

    fn write(&self, start: Snapshot, out: &mut dyn Write) -> Result<Warnings> {
        let is_one_picture = self.schedule.len() == 1 && self.args.every.is_none();
        match self.output {
            Output::Pattern(format) => self.write_patterns(start, format, out),
            Output::Json => self.write_each(start, "", out, write_summary),
            Output::Csv if self.hides_marks(&start) => {
                // An exported table would count the marks too.
                writeln!(out, "generation,population")?;
                self.write_each(start, "", out, write_row)
            }
            Output::Csv => self.export(start, ExportKind::Csv, out),
            Output::Png if is_one_picture => self.export(start, ExportKind::Png, out),
            Output::Png => self.export(start, ExportKind::Strip, out),
            Output::Gif => self.export(start, ExportKind::Gif, out),
        }
    }

    /// Whether the board has marks, because of its boundary cells, that the output leaves out.
    fn hides_marks(&self, start: &Snapshot) -> bool {
        let shows_marks = self.args.board.keep_marks || self.output.holds_marks();
        !shows_marks && start.rule().is_some_and(|rule| rule.has_marks())
    }

    fn write_patterns(
        &self,
        start: Snapshot,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<Warnings> {
        if self.schedule.end() > 0 {
            // A format that cannot hold this rule or board says so before the run.
            let mut rule = start.rule();
            if self.hides_marks(&start) {
                rule = rule.as_ref().map(Rule::unmarked).cloned();
            }
            let empty = Pattern { rule, topology: Some(start.topology()), ..Pattern::default() };
            formats::write(&empty, format, &mut io::sink())?;
        }
        self.write_each(start, "\n", out, |snapshot, out| {
            Ok(formats::write(&snapshot.to_pattern(self.notes), format, out)?)
        })
    }

    fn export(&self, start: Snapshot, kind: ExportKind, out: &mut dyn Write) -> Result<Warnings> {
        let Schedule { generations, every, include_start } = self.schedule;
        let Args { colour, palette, region, cell, delay, is_loop, .. } = *self.args;
        let style = Style { colouring: colour, palette };
        let region = region.map(|region| region.translated(start.topology().file_origin()));
        let framing = Framing {
            region,
            cell,
            delay,
            caption: self.args.caption.clone(),
            is_loop,
            rests_at_ends: false,
        };
        let options = self.args.options();
        let export = Export { kind, generations, every, style, framing, options };
        Ok(finish(export::write(out, start, &export, include_start, self.bar.progress()))?)
    }

    /// Calls `write` on each generation of the schedule, and returns the warnings of the last.
    fn write_each(
        &self,
        mut snapshot: Snapshot,
        separator: &str,
        out: &mut dyn Write,
        write: impl Fn(&Snapshot, &mut dyn Write) -> Result<Warnings>,
    ) -> Result<Warnings> {
        let hides_marks = self.hides_marks(&snapshot);
        if hides_marks && let Snapshot::Cells(universe) = &mut snapshot {
            // Nobody will see the trails, and they would slow the run down.
            *universe = universe.without_trails()?;
        }
        let options = self.args.options();
        let mut warnings = Vec::new();
        for (index, gap) in self.schedule.gaps().enumerate() {
            snapshot = finish(export::advanced(snapshot, gap, options, self.bar.progress()))?;
            if index > 0 {
                out.write_all(separator.as_bytes())?;
            }
            warnings = match &snapshot {
                Snapshot::Cells(universe) if hides_marks => {
                    write(&Snapshot::Cells(universe.live_cells()?), out)?
                }
                _ => write(&snapshot, out)?,
            };
            if self.args.output_file().is_none() {
                // Somebody may be reading each generation as it comes.
                out.flush()?;
            }
        }
        Ok(warnings)
    }
}

/// One line of `--format json`. Later releases may add fields, but not change these.
#[derive(Serialize)]
struct Summary {
    generation: u64,
    population: u128,
    /// The rule, or "wanderers", which have none.
    rule: String,
    bounds: Option<Rect>,
    /// How many conflicts the wanderers have settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    conflicts: Option<u64>,
}

fn write_summary(snapshot: &Snapshot, out: &mut dyn Write) -> Result<Warnings> {
    let summary = Summary {
        generation: snapshot.generation(),
        population: snapshot.population(),
        rule: snapshot.rule().map_or("wanderers".into(), |rule| rule.to_string()),
        bounds: snapshot.bounds(),
        conflicts: snapshot.swarm().map(|swarm| swarm.state.conflicts),
    };
    write_json(out, &summary)?;
    Ok(Vec::new())
}

fn write_row(snapshot: &Snapshot, out: &mut dyn Write) -> Result<Warnings> {
    writeln!(out, "{},{}", snapshot.generation(), snapshot.population())?;
    Ok(Vec::new())
}
