//! `lifelab run`: advances a board and writes the result.

use std::{
    error::Error,
    ffi::OsString,
    io::{self, BufWriter, IsTerminal, Write},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{ValueEnum, builder::RangedU64ValueParser};
use lifelab_core::{
    export,
    export::{Export, Framing, Kind, Schedule},
    files, formats,
    formats::Format,
    life,
    life::{Engine, EngineOptions, Pattern, Rect, job::finish},
    model::{Notes, Snapshot, Start},
    paint::{Colouring, Palette, Style},
    platform::disk,
};
use serde::Serialize;

use super::{BoardArgs, Result, board::INPUT_HELP, number, progress::Bar, report, write_json};

/// The exit code that shells give a program ended by Ctrl+C.
const INTERRUPTED: i32 = 130;

const CAP_ADVICE: &str = "; --max-memory raises it";

const EXAMPLES: &str = "\
Examples:
  lifelab run blinker --size 5x5 -g 100 --every 20
  lifelab run acorn -g 2^30 --format json
  lifelab run board.txt -o board.rle
  lifelab run glider -g 4 --every 1 --include-start -o glider.png
  lifelab run --random 30% --edges wrap -g 200 -o soup.gif
  lifelab run copperhead --loop --cell 12 --caption Copperhead -o ship.gif";

/// Advance a pattern and write the result, or convert it to another format
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = INPUT_HELP)]
    input: Option<OsString>,

    /// How many generations to advance, such as 100, 1e6 or 2^30
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = number::parse)]
    generations: u64,

    /// Write after K, 2K, ... generations, instead of only at the end
    #[arg(long, value_name = "K", value_parser = number::parse_positive)]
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
    #[arg(long, alias = "color", value_name = "C", value_parser = super::choices::colourings(), ignore_case = true)]
    #[arg(default_value = "age", help_heading = "Pictures")]
    colour: Colouring,

    /// The colours to use
    #[arg(long, value_name = "P", value_parser = super::choices::palettes(), ignore_case = true)]
    #[arg(default_value = "aurora", help_heading = "Pictures")]
    palette: Palette,

    /// The cells to show, in a file's coordinates [default: all of them]
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_region, allow_hyphen_values = true)]
    #[arg(help_heading = "Pictures")]
    region: Option<Rect>,

    /// The side of a cell, in pixels [default: to suit the pattern]
    #[arg(long, value_name = "PIXELS", value_parser = within(Framing::CELLS))]
    #[arg(help_heading = "Pictures")]
    cell: Option<u32>,

    /// The milliseconds between a GIF's frames [default: to suit their number]
    #[arg(long, value_name = "MS", value_parser = within(Framing::DELAYS))]
    #[arg(help_heading = "Pictures")]
    delay: Option<u32>,

    /// Words in place of the generation and the legend; "" leaves only the picture
    #[arg(long, value_name = "TEXT", help_heading = "Pictures")]
    caption: Option<String>,

    /// Make a seamless GIF of one period, which follows a spaceship
    #[arg(long = "loop", conflicts_with_all = ["generations", "every", "include_start"])]
    #[arg(help_heading = "Pictures")]
    is_loop: bool,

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
    #[arg(default_value_t = EngineOptions::default().max_memory_mib)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1 << 30))]
    max_memory: usize,
}

fn parse_region(text: &str) -> std::result::Result<Rect, &'static str> {
    Rect::parse(text).ok_or("write the top-left cell and then the size, such as -10,0,40,30")
}

fn within(range: RangeInclusive<u32>) -> RangedU64ValueParser<u32> {
    RangedU64ValueParser::new().range(u64::from(*range.start())..=u64::from(*range.end()))
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum EngineName {
    /// Whichever is faster for the pattern
    Auto,
    /// One generation after another
    Step,
    /// Great leaps, on the open plane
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
    if output != Output::Gif && (args.is_loop || args.delay.is_some()) {
        return Err("--loop and --delay are for a GIF: name one with -o".into());
    } else if !matches!(output, Output::Png | Output::Gif)
        && (args.region.is_some() || args.cell.is_some() || args.caption.is_some())
    {
        return Err("--region, --cell and --caption are for a PNG or a GIF".into());
    }
    let mut board = args.board.clone();
    board.max_memory_mib = Some(args.max_memory);
    let start = board
        .start(args.input.as_deref())
        .map_err(|error| with_advice_on_the_cap(error, args.max_memory))?;
    let schedule = args.schedule(output);
    if schedule.len() == 0 {
        let why =
            "--every is more than the number of generations (-g), so there is nothing to write";
        if path.is_some() || matches!(output, Output::Png | Output::Gif) {
            return Err(why.into());
        }
        report("warning", why);
    }

    let bar = Bar::start(start.snapshot.generation(), schedule.end());
    let Start { snapshot, notes, .. } = start;
    let writer =
        Writer { args, output, schedule, notes: &notes, bar: &bar, is_streamed: path.is_none() };
    let written = match path {
        Some(path) => writer.save(snapshot, path),
        None => writer.print(snapshot),
    };
    drop(bar);
    let warnings = written.map_err(|error| rescue(error, &notes, path))?;
    // A board on the screen is there to be looked at, and nobody expects it to keep a rule.
    if path.is_some() || output != Output::Pattern(Format::Board) {
        warnings.iter().for_each(|warning| report("warning", warning));
    }
    Ok(ExitCode::SUCCESS)
}

/// Readers and engines each have their own kind of error, so the refusal is known by its words.
fn with_advice_on_the_cap(error: Box<dyn Error>, mib: usize) -> Box<dyn Error> {
    let is_cap = error.to_string().ends_with(&life::Error::Memory { mib }.to_string());
    if is_cap { format!("{error}{CAP_ADVICE}").into() } else { error }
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

    fn options(&self) -> EngineOptions {
        let engine = match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Step => Engine::Step,
            EngineName::Hashlife => Engine::HashLife,
        };
        let threads = self.threads.unwrap_or(EngineOptions::default().threads);
        EngineOptions { engine, threads, max_memory_mib: self.max_memory }
    }
}

struct Writer<'a> {
    args: &'a Args,
    output: Output,
    schedule: Schedule,
    notes: &'a Notes,
    bar: &'a Bar,
    /// Whether somebody may be reading each output as it comes.
    is_streamed: bool,
}

impl Writer<'_> {
    /// Like [`Self::write`], to standard output.
    fn print(&self, snapshot: Snapshot) -> Result<Vec<String>> {
        let mut out = BufWriter::with_capacity(1 << 16, self.bar.above(io::stdout().lock()));
        let warnings = self.write(snapshot, &mut out)?;
        out.flush()?;
        Ok(warnings)
    }

    /// Like [`Self::write`], to a file.
    fn save(&self, snapshot: Snapshot, path: &Path) -> Result<Vec<String>> {
        // This declines where a signal is being ignored, as under `nohup`, which must stay so.
        ctrlc::try_set_handler(|| disk::exit_without_litter(INTERRUPTED)).ok();
        let mut out = files::Output::create(path)?;
        let warnings = self.write(snapshot, &mut out)?;
        out.commit()?;
        Ok(warnings)
    }

    /// Returns warnings.
    fn write(&self, snapshot: Snapshot, out: &mut dyn Write) -> Result<Vec<String>> {
        let kind = match self.output {
            Output::Pattern(format) => {
                if self.schedule.end() > 0 {
                    // A format that cannot hold this rule or board says so before the run.
                    let (rule, topology) = (snapshot.rule(), Some(snapshot.topology()));
                    let empty = Pattern { rule, topology, ..Pattern::default() };
                    formats::write(&empty, format, &mut io::sink())?;
                }
                return self.write_each(snapshot, "\n", out, |snapshot, out| {
                    Ok(formats::write(&snapshot.to_pattern(self.notes), format, out)?)
                });
            }
            Output::Json => return self.write_each(snapshot, "", out, write_summary),
            Output::Csv => Kind::Csv,
            Output::Png if self.schedule.len() == 1 && self.args.every.is_none() => Kind::Png,
            Output::Png => Kind::Strip,
            Output::Gif => Kind::Gif,
        };
        let Schedule { generations, every, include_start } = self.schedule;
        let style = Style { colouring: self.args.colour, palette: self.args.palette };
        let Args { region, cell, delay, is_loop, .. } = *self.args;
        let region = region.map(|region| region.translated(snapshot.topology().file_origin()));
        let framing = Framing { region, cell, delay, caption: self.args.caption.clone(), is_loop };
        let export =
            Export { kind, generations, every, style, framing, options: self.args.options() };
        Ok(finish(export::write(out, snapshot, &export, include_start, self.bar.progress()))?)
    }

    /// Returns the warnings of the last output.
    fn write_each(
        &self,
        mut snapshot: Snapshot,
        separator: &str,
        out: &mut dyn Write,
        write: impl Fn(&Snapshot, &mut dyn Write) -> Result<Vec<String>>,
    ) -> Result<Vec<String>> {
        let (options, mut warnings) = (self.args.options(), Vec::new());
        for (index, gap) in self.schedule.gaps().enumerate() {
            snapshot = finish(export::advanced(snapshot, gap, options, self.bar.progress()))?;
            if index > 0 {
                out.write_all(separator.as_bytes())?;
            }
            warnings = write(&snapshot, out)?;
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
    let cap = if matches!(cause, life::Error::Memory { .. }) { CAP_ADVICE } else { "" };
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
    match files::save_pattern(&path, &pattern, format) {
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

fn write_summary(snapshot: &Snapshot, out: &mut dyn Write) -> Result<Vec<String>> {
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
