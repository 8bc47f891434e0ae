//! `lifelab run`: advances a board and writes the result.

mod in_place;
mod output;
mod writer;

use std::{
    error::Error,
    ffi::OsString,
    io::{self, IsTerminal},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{ValueEnum, builder::RangedU64ValueParser};
use lifelab_core::{
    export::{self, Framing, Schedule},
    formats::{Format, Loaded},
    life::{self, Engine, EngineOptions, Rect},
    model::{Notes, Start},
    paint::{Colouring, Palette},
};

use self::{output::Output, writer::Writer};
use super::{
    BoardArgs, Result, board::check_no_paste_within, choices, input, memory, number, output_file,
    progress::Bar, report,
};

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
    #[arg(help = input::HELP)]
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

    /// What the colours show
    #[arg(long, alias = "color", value_name = "C", value_parser = choices::colourings(), ignore_case = true)]
    #[arg(default_value = "age", help_heading = "Pictures")]
    colour: Colouring,

    /// The colours to use
    #[arg(long, value_name = "P", value_parser = choices::palettes(), ignore_case = true)]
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

    /// How to compute. Every engine gives the same result
    #[arg(long, value_name = "E", value_enum, ignore_case = true)]
    #[arg(default_value = "auto", help_heading = "Engine")]
    engine: EngineName,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Engine")]
    #[arg(value_parser = choices::threads())]
    threads: Option<usize>,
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
    /// Many generations at a time, by HashLife. It needs the open plane
    Hashlife,
    /// Like hashlife, and faster where streams of gliders pass each other
    Streams,
}

pub fn run(args: &Args) -> Result {
    let path = args.output_file();
    let output = match args.format {
        Some(output) => output,
        None => Output::for_file(path)?,
    };
    args.check_flags_suit(output)?;
    let start = args.start(output)?;
    let schedule = args.schedule(output)?;
    // A loop claims to show what the pattern does for ever.
    check_no_paste_within(if args.is_loop { u64::MAX } else { schedule.end() }, &start)?;

    let Start { snapshot, notes, .. } = start;
    let bar = Bar::start(snapshot.generation(), schedule.end());
    let writer = Writer { args, output, schedule, notes: &notes, bar: &bar };
    let written = match path {
        Some(path) => writer.save(snapshot, path),
        None => writer.print(snapshot),
    };
    drop(bar);
    let warnings = written.map_err(|error| rescue(error, &notes, path))?;
    // A board on the screen is there to be looked at, and nobody expects it to keep a rule.
    let is_board_on_screen = path.is_none() && output == Output::Pattern(Format::Board);
    if !is_board_on_screen {
        for warning in warnings {
            report("warning", warning);
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    /// The file to write, unless the result goes to standard output.
    fn output_file(&self) -> Option<&Path> {
        output_file::path(&self.output)
    }

    fn check_flags_suit(&self, output: Output) -> Result<()> {
        if output.is_picture() && self.output_file().is_none() && io::stdout().is_terminal() {
            return Err("a picture cannot be printed: name a file with -o".into());
        }
        let has_gif_flags = self.is_loop || self.delay.is_some();
        if has_gif_flags && output != Output::Gif {
            return Err("--loop and --delay are for a GIF: name one with -o".into());
        }
        let has_picture_flags =
            self.region.is_some() || self.cell.is_some() || self.caption.is_some();
        if has_picture_flags && !output.is_picture() {
            return Err("--region, --cell and --caption are for a PNG or a GIF".into());
        }
        Ok(())
    }

    /// The board to run. It has its marks if the output can hold them.
    fn start(&self, output: Output) -> Result<Start> {
        let mut board = self.board.clone();
        board.keep_marks |= output.holds_marks();
        let input = self.input.as_deref();
        let loaded = board.load(input)?;
        if let Some(loaded) = &loaded
            && let Some(path) = self.output_file()
        {
            if in_place::is_same_file(input, path) {
                in_place::check_nothing_is_lost(loaded, output, path)?;
            }
            if !board.keep_marks {
                warn_of_lost_marks(loaded, output);
            }
        }
        let start = board.lay_out(input, loaded)?;
        board.announce(&start);
        Ok(start)
    }

    fn schedule(&self, output: Output) -> Result<Schedule> {
        let Self { generations, include_start, .. } = *self;
        let every = match self.every {
            Some(every) => every,
            // An animation of the last generation alone would not move.
            None if output == Output::Gif && generations > 0 => 1,
            None => 0,
        };
        let schedule = Schedule { generations, every, include_start };
        if schedule.is_empty() {
            let why =
                "--every is more than the number of generations (-g), so there is nothing to write";
            if self.output_file().is_some() || output.is_picture() {
                return Err(why.into());
            }
            report("warning", why);
        }
        Ok(schedule)
    }

    fn options(&self) -> EngineOptions {
        let engine = match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Step => Engine::Step,
            EngineName::Hashlife => Engine::HashLife,
            EngineName::Streams => Engine::Streams,
        };
        let usual = EngineOptions::default();
        EngineOptions { engine, threads: self.threads.unwrap_or(usual.threads), ..usual }
    }
}

/// Warns if a pattern with marks is being saved in a format that has only live and dead cells.
fn warn_of_lost_marks(loaded: &Loaded, output: Output) {
    if let Output::Pattern(format) = output
        && let Some(rule) = &loaded.pattern.rule
        && rule.has_marks()
    {
        let format = format.label();
        let warning = format!("the {format} format does not keep the marks of {rule}; RLE does");
        report("warning", warning);
    }
}

/// Adds advice to the error of a run that reached a limit. If the run was meant for a file, its last
/// generation is saved beside that, under a name which cannot be taken for the whole result.
fn rescue(error: Box<dyn Error>, notes: &Notes, output: Option<&Path>) -> Box<dyn Error> {
    let Some(export::Error::Stopped { last, cause }) = error.downcast_ref() else { return error };
    let advice = if matches!(cause, life::Error::Memory { .. }) { memory::ADVICE } else { "" };
    let stopped = format!("{error}{advice}");
    let Some(output) = output.filter(|path| is_ordinary_file(path)) else {
        return format!("{stopped}. With -o and an ordinary file, that generation would be saved")
            .into();
    };
    memory::explain_stop(format!("{stopped}. There was no room to save that generation"));
    let message = match memory::save_last_generation(last, notes, output) {
        Ok(path) => format!("{stopped}. That generation is saved as {}", path.display()),
        Err(failure) => format!("{stopped}. That generation could not be saved: {failure}"),
    };
    message.into()
}

/// False for a device, a pipe, or a link such as `/dev/stdout`. No other file belongs beside those.
fn is_ordinary_file(path: &Path) -> bool {
    match path.symlink_metadata() {
        Ok(metadata) => metadata.is_file(),
        // A file that does not exist yet will be an ordinary one.
        Err(_) => true,
    }
}
