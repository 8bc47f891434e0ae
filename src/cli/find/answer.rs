//! Runs a search, and writes what comes of it.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    result,
    time::{Duration, Instant},
};

use lifelab_core::{
    files::Output,
    find::{Find, Goal, Prefer, Question, Search, Status},
    formats::{self, Format},
    life::{
        Pattern, Point, Rect,
        number::{self, counted},
    },
    platform::memory,
};
use serde::Serialize;

use crate::cli::{
    FAILURE, INTERRUPTED, Result, memory::ADVICE, on_ctrl_c, output_file, progress::Bar, report,
    write_json,
};

/// The exit code when it is proved that nothing fits.
const PROVED_NONE: u8 = 1;

/// The flags that all questions share: which finds are wanted, and where they are written.
#[derive(Debug, clap::Args)]
pub struct Wishes {
    /// Look for the fewest cells, and prove that there cannot be fewer
    #[arg(long)]
    fewest: bool,

    /// Look for the most cells, and prove that there cannot be more
    #[arg(long, conflicts_with = "fewest")]
    most: bool,

    /// How many patterns to find
    #[arg(long, value_name = "N|all", default_value = "1", value_parser = parse_count)]
    count: usize,

    /// Stop after this many seconds, and give what has been found. Ctrl+C does the same
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<Duration>,

    /// Write the finds to this file, best first. Only RLE holds more than one
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a line of JSON for each find
    #[arg(long)]
    json: bool,
}

fn parse_count(text: &str) -> result::Result<usize, String> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(usize::MAX);
    }
    Ok(number::parse_positive(text)?.try_into().unwrap_or(usize::MAX))
}

fn parse_seconds(text: &str) -> result::Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 30 or 0.5")
}

#[derive(Serialize)]
#[serde(tag = "result", rename_all = "lowercase")]
enum Line {
    Found {
        population: u64,
        /// After this many generations the find has become INPUT, or has repeated.
        generations: u32,
        cells: Vec<Point>,
        rle: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        proved: Option<bool>,
    },
    None {
        #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
        region: Option<Rect>,
    },
    Unknown,
}

impl Wishes {
    pub fn answer(&self, question: Question, seed: Option<u64>) -> Result {
        let until = self.seconds.and_then(|time| Instant::now().checked_add(time));
        let seed = seed.unwrap_or_default();
        let mut search =
            Search::new(Question { prefer: self.prefer(), count: self.count, seed, ..question })?;
        // A file that cannot be written is reported before the wait, and not after it.
        let file = output_file::path(&self.output).map(open).transpose()?;
        let is_interrupted = self.run_search(&mut search, until)?;

        let mut out = io::stdout().lock();
        if self.prefer() != Prefer::Any {
            // The best comes last, where it is still on the screen.
            for find in search.finds().iter().rev() {
                self.print(&search, find, &mut out)?;
            }
        }
        let mut code = ExitCode::SUCCESS;
        if search.finds().is_empty() {
            code = self.print_no_find(&search, &mut out)?;
        } else if let Some((file, format)) = file {
            save(&search, file, format)?;
        }
        if search.status() == Status::OutOfMemory {
            let cap = memory::cap_mib();
            let found = counted(search.finds().len() as u64, "find");
            let why = format!("the search reached the memory cap of {cap} MiB after {found}");
            return Err((why + ADVICE).into());
        }
        self.note_how_it_ended(&search);
        Ok(if is_interrupted { ExitCode::from(INTERRUPTED) } else { code })
    }

    /// Works until the search is over or the time is `until`. Returns whether Ctrl+C stopped it.
    ///
    /// Finds are printed as they come, unless a better one could still push them out.
    fn run_search(&self, search: &mut Search, until: Option<Instant>) -> Result<bool> {
        let is_collision = matches!(search.question().goal, Goal::Collision { .. });
        let things = if is_collision { "collisions tried" } else { "dead ends ruled out" };
        let bar = Bar::endless(things);
        let progress = bar.progress().clone();
        on_ctrl_c(move || progress.cancel());

        let mut out = bar.above(io::stdout().lock());
        let mut printed = 0;
        loop {
            let is_over = search.work() != Status::Unfinished;
            bar.progress().report(search.tried());
            if self.prefer() == Prefer::Any {
                for find in &search.finds()[printed..] {
                    self.print(search, find, &mut out)?;
                }
                printed = search.finds().len();
            }
            let is_late = until.is_some_and(|until| Instant::now() >= until);
            let is_interrupted = bar.progress().check().is_err();
            if is_over || is_late || is_interrupted {
                return Ok(is_interrupted);
            }
        }
    }

    fn prefer(&self) -> Prefer {
        if self.fewest {
            Prefer::Fewest
        } else if self.most {
            Prefer::Most
        } else {
            Prefer::Any
        }
    }

    fn print(&self, search: &Search, find: &Find, out: &mut dyn Write) -> Result<()> {
        if self.json {
            let mut rle = Vec::new();
            formats::write(&find.pattern(search.question()), Format::Rle, &mut rle)?;
            let line = Line::Found {
                population: find.cells.population(),
                generations: find.generations,
                cells: find.cells.iter().map(|(cell, _)| cell).collect(),
                rle: String::from_utf8(rle)?,
                proved: (self.prefer() != Prefer::Any).then(|| search.is_proved_best(find)),
            };
            write_json(out, &line)?;
        } else if output_file::path(&self.output).is_none() {
            formats::write(&described(search, find), Format::Rle, out)?;
        }
        Ok(())
    }

    fn print_no_find(&self, search: &Search, out: &mut dyn Write) -> Result {
        let question = search.question();
        let has_a_box = !matches!(question.goal, Goal::Collision { .. });
        let (line, words, code) = match search.status() {
            Status::Proved => {
                let region = has_a_box.then_some(question.region);
                (Line::None { region }, question.impossibility(), PROVED_NONE)
            }
            Status::GaveUp => {
                let tried = counted(search.tried(), "collision");
                let words =
                    format!("Not found in {tried}. That is no proof: gliders meet in endless ways");
                (Line::Unknown, words, FAILURE)
            }
            Status::OutOfMemory => (Line::Unknown, "Not found yet. It may exist".into(), FAILURE),
            Status::Unfinished | Status::Enough => {
                let words = "Not found yet. It may exist: give it more --seconds";
                (Line::Unknown, words.into(), FAILURE)
            }
        };
        if self.json {
            write_json(out, &line)?;
        } else {
            writeln!(out, "{words}.")?;
        }
        Ok(ExitCode::from(code))
    }

    fn note_how_it_ended(&self, search: &Search) {
        let finds = search.finds().len();
        if finds == 0 {
            return;
        }
        let found = counted(finds as u64, "find");
        let note = match search.status() {
            Status::Unfinished if self.prefer() == Prefer::Any => {
                format!("stopped after {found}; there may be more")
            }
            Status::Unfinished => "stopped before a proof; there may be better finds".into(),
            Status::GaveUp => format!("{found}; later collisions may give more"),
            Status::Proved if finds < self.count && !self.json => {
                format!("{found}, and it is proved that there are no more")
            }
            Status::Proved | Status::Enough | Status::OutOfMemory => return,
        };
        report("note", note);
    }
}

/// The find, with a comment that says what it is.
fn described(search: &Search, find: &Find) -> Pattern {
    let question = search.question();
    let mut comment = counted(find.cells.population(), "cell");
    if search.is_proved_best(find) {
        let which = if question.prefer == Prefer::Most { "most" } else { "fewest" };
        comment += &format!(", proved to be the {which}");
    }
    if let Goal::Parent { .. } | Goal::Collision { .. } = question.goal {
        comment += &format!(". Run it for {}", counted(find.generations, "generation"));
    }
    Pattern { comments: vec![comment], ..find.pattern(question) }
}

fn open(path: &Path) -> Result<(Output, Format)> {
    let Some(format) = output_file::format(path) else {
        let extension = formats::extension_of(path).unwrap_or_default();
        let known = Format::ALL.map(Format::extension).join(", .");
        let why = format!("no pattern format has the extension .{extension}: use .{known}");
        return Err(why.into());
    };
    Ok((Output::create(path)?, format))
}

fn save(search: &Search, mut file: Output, format: Format) -> Result<()> {
    let mut finds = search.finds();
    if format != Format::Rle && finds.len() > 1 {
        report("warning", "the file has only the first find, because only RLE holds several");
        finds = &finds[..1];
    }
    for find in finds {
        let pattern = if format == Format::Rle {
            described(search, find)
        } else {
            find.pattern(search.question())
        };
        for warning in formats::write(&pattern, format, &mut file)? {
            report("warning", warning);
        }
    }
    Ok(file.commit()?)
}
