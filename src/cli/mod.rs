//! The command line. Each subcommand has a file with its arguments and a `run` function.

mod board;
mod census;
mod check;
mod choices;
mod circuit;
mod each;
mod find;
mod identify;
mod infect;
mod input;
mod mark;
mod memory;
mod output_file;
mod patterns;
mod progress;
mod run;
mod search;
mod table;

use std::{
    error::Error,
    ffi::{OsStr, OsString},
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use board::BoardArgs;
use clap::{CommandFactory, Parser, Subcommand};
use lifelab_core::{
    life::number,
    marking,
    model::{Launch, backup},
};
use memory::Capped;

/// The exit code for bad usage, bad input or a limit that was reached.
const FAILURE: u8 = 2;
/// The exit code that shells give a program ended by Ctrl+C.
const INTERRUPTED: u8 = 130;

/// The size of the buffer for output that may be long.
const BUFFER_BYTES: usize = 1 << 16;

/// Any error ends the program with its message and the exit code [`FAILURE`].
type Result<T = ExitCode> = std::result::Result<T, Box<dyn Error>>;

/// Opens the window and returns when it closes.
pub type Window = fn(Launch) -> std::result::Result<(), String>;

const EXAMPLES: &str = "\
Examples:
  lifelab                          open the window
  lifelab glider-gun               open it on a built-in pattern
  lifelab --random 30% --size 200x120 --edges wrap
  lifelab run blinker --size 5x5 -g 100 --every 20
  lifelab run acorn -g 1e6 --format json
  lifelab identify pentadecathlon
  lifelab census acorn
  lifelab find parent glider --fewest
  lifelab search --soups 1e6";

/// Conway's Game of Life: a game, a classroom lab and a very fast engine.
///
/// Without a command, opens the window.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[arg(help = format!("{}. The window also opens a link, an assignment, a hand-in or a backup", input::HELP))]
    input: Option<OsString>,

    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Debug, Subcommand)]
enum Command {
    Run(Capped<run::Args>),
    Identify(Capped<identify::Args>),
    Census(Capped<census::Args>),
    Search(Capped<search::Args>),
    Find(Capped<find::Args>),
    Check(Capped<check::Args>),
    Mark(Capped<mark::Args>),
    Infect(Capped<infect::Args>),
    Circuit(Capped<circuit::Args>),
    Patterns(patterns::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  lifelab completions bash > lifelab.bash")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the program. If the window cannot be opened, `show_start_up_error` is told why, because
/// after a double click nobody may see standard error.
pub fn main(window: Window, show_start_up_error: fn(&str)) -> ExitCode {
    let cli = Cli::parse();
    let opens_window = cli.command.is_none();
    match dispatch(cli, window) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(error.as_ref()) => ExitCode::SUCCESS,
        Err(error) => {
            report("error", &error);
            if opens_window {
                show_start_up_error(&error.to_string());
            }
            ExitCode::from(FAILURE)
        }
    }
}

fn dispatch(cli: Cli, window: Window) -> Result {
    match cli.command {
        None => {
            window(launch(cli.input.as_deref(), &cli.board)?)?;
            Ok(ExitCode::SUCCESS)
        }
        Some(Command::Run(args)) => args.run(run::run),
        Some(Command::Identify(args)) => args.run(identify::run),
        Some(Command::Census(args)) => args.run(census::run),
        Some(Command::Search(args)) => args.run(search::run),
        Some(Command::Find(args)) => args.run(find::run),
        Some(Command::Check(args)) => args.run(check::run),
        Some(Command::Mark(args)) => args.run(mark::run),
        Some(Command::Infect(args)) => args.run(infect::run),
        Some(Command::Circuit(args)) => args.run(circuit::run),
        Some(Command::Patterns(args)) => patterns::run(&args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lifelab", &mut script);
            io::stdout().write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

/// What the window opens on.
fn launch(input: Option<&OsStr>, board: &BoardArgs) -> Result<Launch> {
    match input.and_then(OsStr::to_str) {
        Some(link) if input::is_link(link) => {
            Ok(Launch { link: Some(link.into()), ..Launch::default() })
        }
        Some(path) if is_for_the_window(path) => {
            Ok(Launch { file: Some(path.into()), ..Launch::default() })
        }
        _ => board.launch(input),
    }
}

/// Writes one object on one line.
fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Has Ctrl+C call `handler`. Where the signal is being ignored, as under `nohup`, it stays so.
fn on_ctrl_c(handler: impl FnMut() + Send + 'static) {
    ctrlc::try_set_handler(handler).ok();
}

/// Whether the error, or one of its causes, is that the reader of our output went away.
fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    std::iter::successors(Some(error), |&error| error.source())
        .filter_map(|error| error.downcast_ref::<io::Error>())
        .any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes to standard error. Messages quote users' text, which must not steer the terminal.
fn report(label: &str, message: impl Display) {
    let message = message.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
    // There is nowhere left to report a failure to report.
    let _ = writeln!(io::stderr(), "{label}: {message}");
}

/// Whether `path` is a file that the window opens, and that holds no pattern.
fn is_for_the_window(path: &str) -> bool {
    let is_no_pattern = marking::has_a_papers_name(path) || backup::is_backup(Path::new(path));
    is_no_pattern && Path::new(path).is_file()
}
