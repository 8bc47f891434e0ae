//! The command line. Each subcommand has a file with its arguments and a `run` function.

mod board;
mod census;
mod check;
mod choices;
mod identify;
mod infect;
mod patterns;
mod progress;
mod run;
mod search;

use std::{
    error::Error,
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use board::BoardArgs;
use clap::{CommandFactory, Parser, Subcommand};
use lifelab_core::{life::number, model::Launch};

/// Any error ends the program with its message and exit code 2.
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
  lifelab search --soups 1e6";

/// Conway's Game of Life: a game, a classroom lab and a very fast engine.
///
/// Without a command, opens the window.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[arg(help = board::INPUT_HELP)]
    input: Option<std::ffi::OsString>,

    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Debug, Subcommand)]
enum Command {
    Run(run::Args),
    Identify(identify::Args),
    Census(census::Args),
    Search(search::Args),
    Check(check::Args),
    Infect(infect::Args),
    Patterns(patterns::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  lifelab completions bash > lifelab.bash")]
    Completions {
        shell: clap_complete::Shell,
    },
}

pub fn main(window: Window) -> ExitCode {
    match dispatch(Cli::parse(), window) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(error.as_ref()) => ExitCode::SUCCESS,
        Err(error) => {
            report("error", error);
            ExitCode::from(2)
        }
    }
}

fn dispatch(cli: Cli, window: Window) -> Result {
    match cli.command {
        None => {
            let text = cli.input.as_deref().and_then(|input| input.to_str());
            window(match text.filter(|text| text.contains("://") && text.contains('#')) {
                Some(link) => Launch { link: Some(link.into()), ..Launch::default() },
                None => cli.board.launch(cli.input.as_deref())?,
            })?;
            Ok(ExitCode::SUCCESS)
        }
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Identify(args)) => identify::run(&args),
        Some(Command::Census(args)) => census::run(&args),
        Some(Command::Search(args)) => search::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Infect(args)) => infect::run(&args),
        Some(Command::Patterns(args)) => patterns::run(&args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lifelab", &mut script);
            io::stdout().write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

/// Writes one object on one line.
fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Whether the error, or one of its causes, is that the reader went away.
fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    std::iter::successors(Some(error), |&error| error.source())
        .filter_map(|error| error.downcast_ref::<io::Error>())
        .any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes to standard error. Messages quote users' text, which must not steer the terminal.
fn report(kind: &str, message: impl Display) {
    let message = message.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
    // There is nowhere left to report a failure to report.
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}
