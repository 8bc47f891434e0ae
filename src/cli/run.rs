//! `lifelab run`: advances a board and writes the result.

use std::{
    error::Error,
    ffi::OsString,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{ValueEnum, builder::RangedU64ValueParser};
use serde::Serialize;

use super::{BoardArgs, Result, board::INPUT_HELP, count, progress::Progress, report, write_json};
use crate::{
    formats::{self, Format},
    life::{self, Engine, Pattern, Rect, Tuning},
    paint::{Colouring, Palette, Style},
    simulation::{
        Notes, Start, World,
        export::{self, Kind, Request, Schedule},
    },
};

const EXAMPLES: &str = "\
Examples:
  lifelab run blinker --size 5x5 -g 100 --every 20
  lifelab run acorn -g 2^30 --format json
  lifelab run board.txt -o board.rle
  lifelab run glider -g 4 --every 1 --include-start -o glider.png
  lifelab run --random 30% --edges wrap -g 200 -o soup.gif";

/// Advance a pattern and write the result, or convert it to another format
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = INPUT_HELP)]
    input: Option<OsString>,

    /// How many generations to advance, such as 100, 1e6 or 2^30
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse)]
    generations: u64,

    /// Write after K, 2K, ... generations, instead of only at the end
    #[arg(long, value_name = "K", value_parser = count::parse_positive)]
    every: Option<u64>,

    /// Write the starting board too
    #[arg(long)]
    include_start: bool,

    /// What to write [default: by the output's extension, or board]
    #[arg(long, value_name = "F", value_enum, ignore_case = true)]
    format: Option<Output>,

    /// Write to this file, gzipped if its name ends in .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    board: BoardArgs,

    /// What colours show
    #[arg(long, alias = "color", value_name = "C", value_enum, ignore_case = true)]
    #[arg(default_value_t, help_heading = "Pictures")]
    colour: Colouring,

    /// The colours to use
    #[arg(long, value_name = "P", value_enum, ignore_case = true)]
    #[arg(default_value_t, help_heading = "Pictures")]
    palette: Palette,

    /// How to compute; the result is the same
    #[arg(long, value_name = "E", value_enum, ignore_case = true)]
    #[arg(default_value = "auto", help_heading = "Engine")]
    engine: EngineName,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Engine")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,

    /// The memory cap, in MiB
    #[arg(long, value_name = "MIB", help_heading = "Engine")]
    #[arg(default_value_t = Tuning::default().max_memory_mib)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1 << 30))]
    max_memory: usize,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum EngineName {
    /// Whichever is faster for the pattern
    Auto,
    /// One generation after another
    Step,
    /// Great leaps, for two states on the open plane
    Hashlife,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Output {
    Pattern(Format),
    Json,
    Csv,
    Png,
    Gif,
}

impl ValueEnum for Output {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: std::sync::LazyLock<Vec<Output>> = std::sync::LazyLock::new(|| {
            let others = [Output::Json, Output::Csv, Output::Png, Output::Gif];
            Format::ALL.map(Output::Pattern).into_iter().chain(others).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(clap::builder::PossibleValue::new(match self {
            Self::Pattern(format) => format.keyword(),
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Png => "png",
            Self::Gif => "gif",
        }))
    }
}

pub fn run(args: &Args) -> Result {
    let path = args.output.as_deref().filter(|path| *path != "-");
    let output = args.format.map_or_else(|| output_for(path), Ok)?;
    if matches!(output, Output::Png | Output::Gif) && path.is_none() && io::stdout().is_terminal() {
        return Err("a picture cannot be printed: name a file with -o".into());
    }
    let start = args.board.start(args.input.as_deref())?;
    let schedule = args.schedule(output);
    if schedule.len() == 0 {
        let why =
            "--every is more than the number of generations (-g), so there is nothing to write";
        if path.is_some() || matches!(output, Output::Png | Output::Gif) {
            return Err(why.into());
        }
        report("warning", why);
    }

    let progress = Progress::start(start.world.generation(), schedule.end());
    let Start { world, notes, .. } = start;
    let job = Job {
        args,
        output,
        schedule,
        notes: &notes,
        progress: &progress,
        is_streamed: path.is_none(),
    };
    let written = match path {
        Some(path) => formats::write_file(path, |out| job.write(world, out)),
        None => job.print(world),
    };
    drop(progress);
    let warnings = written.map_err(|error| rescue(error, &notes, path))?;
    // A board on the screen is there to be looked at, and nobody expects it to keep a rule.
    if path.is_some() || output != Output::Pattern(Format::Board) {
        warnings.iter().for_each(|warning| report("warning", warning));
    }
    Ok(ExitCode::SUCCESS)
}

fn output_for(path: Option<&Path>) -> Result<Output> {
    let Some((path, extension)) = path.zip(path.and_then(formats::extension_of)) else {
        return Ok(Output::Pattern(Format::Board));
    };
    let known = Format::from_path(path).map(Output::Pattern);
    known.or_else(|| Output::from_str(&extension, true).ok()).ok_or_else(|| {
        let extensions = Format::ALL.map(Format::extension).join(", .");
        let choice = format!("use .{extensions}, .json, .csv, .png or .gif, or give --format");
        format!("no format has the extension .{extension}: {choice}").into()
    })
}

impl Args {
    fn schedule(&self, output: Output) -> Schedule {
        let Self { generations, include_start, .. } = *self;
        // An animation of the last generation alone would not move.
        let moves = output == Output::Gif && generations > 0;
        Schedule { generations, every: self.every.unwrap_or(moves.into()), include_start }
    }

    fn tuning(&self) -> Tuning {
        let engine = match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Step => Engine::Step,
            EngineName::Hashlife => Engine::HashLife,
        };
        let threads = self.threads.unwrap_or(Tuning::default().threads);
        Tuning { engine, threads, max_memory_mib: self.max_memory }
    }
}

struct Job<'a> {
    args: &'a Args,
    output: Output,
    schedule: Schedule,
    notes: &'a Notes,
    progress: &'a Progress,
    /// Whether somebody may be reading each output as it comes.
    is_streamed: bool,
}

impl Job<'_> {
    /// Like [`Self::write`], to standard output.
    fn print(&self, world: World) -> Result<Vec<String>> {
        let mut out = BufWriter::with_capacity(1 << 16, self.progress.above(io::stdout().lock()));
        let warnings = self.write(world, &mut out)?;
        out.flush()?;
        Ok(warnings)
    }

    /// Returns warnings.
    fn write(&self, world: World, out: &mut dyn Write) -> Result<Vec<String>> {
        let kind = match self.output {
            Output::Pattern(format) => {
                if self.schedule.end() > 0 {
                    // A format that cannot hold this rule or board says so before the run.
                    let (rule, topology) = (world.rule(), Some(world.topology()));
                    let empty = Pattern { rule, topology, ..Pattern::default() };
                    formats::write(&empty, format, &mut io::sink())?;
                }
                return self.write_each(world, "\n", out, |world, out| {
                    Ok(formats::write(&world.to_pattern(self.notes), format, out)?)
                });
            }
            Output::Json => return self.write_each(world, "", out, write_summary),
            Output::Csv => Kind::Csv,
            Output::Png if self.schedule.len() == 1 && self.args.every.is_none() => Kind::Png,
            Output::Png => Kind::Strip,
            Output::Gif => Kind::Gif,
        };
        let Schedule { generations, every, include_start } = self.schedule;
        let style = Style { colouring: self.args.colour, palette: self.args.palette };
        let request = Request { kind, generations, every, style, tuning: self.args.tuning() };
        Ok(export::write(out, world, &request, include_start, self.progress.watch())?)
    }

    /// Returns the warnings of the last output.
    fn write_each(
        &self,
        mut world: World,
        separator: &str,
        out: &mut dyn Write,
        write: impl Fn(&World, &mut dyn Write) -> Result<Vec<String>>,
    ) -> Result<Vec<String>> {
        let (tuning, mut warnings) = (self.args.tuning(), Vec::new());
        for (index, gap) in self.schedule.gaps().enumerate() {
            world = export::advanced(world, gap, tuning, self.progress.watch())?;
            if index > 0 {
                out.write_all(separator.as_bytes())?;
            }
            warnings = write(&world, out)?;
            if self.is_streamed {
                out.flush()?;
            }
        }
        Ok(warnings)
    }
}

/// Adds advice to the error of a run that reached a limit. If the run was meant for a file, its last
/// generation is saved beside that, under a name which cannot be taken for the whole result.
fn rescue(error: Box<dyn Error>, notes: &Notes, output: Option<&Path>) -> Box<dyn Error> {
    let Some(export::Error::Stopped { last, cause }) = error.downcast_ref() else { return error };
    let cap =
        if matches!(cause, life::Error::Memory { .. }) { "; --max-memory raises it" } else { "" };
    // Nothing belongs beside a device, a pipe, or a link such as `/dev/stdout`.
    let is_ordinary = |path: &&Path| path.symlink_metadata().map_or(true, |data| data.is_file());
    let Some(output) = output.filter(is_ordinary) else {
        return format!(
            "{error}{cap}. With -o and an ordinary file, that generation would be saved"
        )
        .into();
    };
    let pattern = last.to_pattern(notes);
    let format = Format::lossless_for(&pattern);
    let path = output.with_added_extension(format!(
        "stopped-at-{}.{}",
        last.generation(),
        format.extension()
    ));
    match formats::save(&path, &pattern, format) {
        Ok(_) => format!("{error}{cap}. That generation is saved as {}", path.display()),
        Err(failure) => format!("{error}{cap}. That generation could not be saved: {failure}"),
    }
    .into()
}

/// One line of `--format json`. Later releases may add fields, but not change these.
#[derive(Serialize)]
struct Summary {
    generation: u64,
    population: u128,
    /// Wanderers have no rule, and count their conflicts instead.
    rule: String,
    bounds: Option<Rect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflicts: Option<u64>,
}

fn write_summary(world: &World, out: &mut dyn Write) -> Result<Vec<String>> {
    let summary = Summary {
        generation: world.generation(),
        population: world.population(),
        rule: world.rule().map_or("wanderers".into(), |rule| rule.to_string()),
        bounds: world.bounds(),
        conflicts: world.swarm().map(|swarm| swarm.state.conflicts),
    };
    write_json(out, &summary)?;
    Ok(Vec::new())
}
