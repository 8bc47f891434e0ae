//! `--max-memory`, which caps the whole process in every subcommand that steps a board.
//!
//! The engines notice the cap and return an error. Any other code that passes it is stopped in the
//! middle of an allocation, by [`stop`]. The user sees the same message and exit code either way.

use std::{
    error::Error,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::OnceLock,
};

use clap::builder::RangedU64ValueParser;
use lifelab_core::{
    files,
    formats::{self, Format},
    life::{self, Rect, Shape, Universe},
    model::{Notes, Snapshot},
    platform::{disk, memory},
};

use super::{FAILURE, Result, report};

/// Follows every message about the cap.
pub const ADVICE: &str = "; --max-memory raises it";

const LARGEST_CAP_MIB: u64 = 1 << 30;
/// A list of cells can take up to about this many times the memory of their tiles.
const LIST_BYTES_PER_TILE_BYTE: usize = 32;
/// Returns a terminal's cursor to the start of the line, and erases the line.
const ERASE_LINE: &[u8] = b"\r\x1b[2K";

/// What [`stop`] says in place of its usual message.
static EXPLANATION: OnceLock<String> = OnceLock::new();

// A subcommand's arguments, with the cap. Clap would take a doc comment here for the subcommand's
// description.
#[derive(Debug, clap::Args)]
pub struct Capped<Args: clap::Args> {
    #[command(flatten)]
    args: Args,

    /// The most memory that the program may use, in MiB
    #[arg(long, value_name = "MIB", help_heading = "Engine", global = true)]
    #[arg(default_value_t = memory::DEFAULT_CAP_MIB)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=LARGEST_CAP_MIB))]
    max_memory: usize,
}

impl<Args: clap::Args> Capped<Args> {
    /// Runs the subcommand under the cap.
    pub fn run(self, subcommand: fn(&Args) -> Result) -> Result {
        memory::set_cap(self.max_memory, stop);
        subcommand(&self.args).map_err(with_advice)
    }
}

/// Sets the message for a stop from now on, when there is more to say than that the cap was passed.
pub fn explain_stop(message: String) {
    EXPLANATION.get_or_init(|| message);
}

/// Saves the `last` generation of a run that has stopped, beside the run's `output`. Gives the path.
pub fn save_last_generation(last: &Snapshot, notes: &Notes, output: &Path) -> Result<PathBuf> {
    let path_for = |format: Format| {
        let extension = format!("stopped-at-{}.{}", last.generation(), format.extension());
        output.with_added_extension(extension)
    };

    // Tiles that have filled the cap leave no room to list all their cells at once.
    if let Some(universe) = last.universe()
        && universe.bytes() > memory::room() / LIST_BYTES_PER_TILE_BYTE
        && let Some(mut bands) = universe.cells_in_bands()
    {
        let mut empty =
            Universe::with_shape(universe.rule(), universe.topology(), &Shape::default())?;
        empty.set_generation(universe.generation());
        let heading = Snapshot::Cells(empty).to_pattern(notes);
        let bounds = universe.bounds().unwrap_or(Rect::new(0, 0, 0, 0));

        let path = path_for(Format::Rle);
        let mut out = files::Output::create(&path)?;
        formats::write_rle_in_bands(&heading, bounds, &mut bands, &mut out)?;
        out.commit()?;
        return Ok(path);
    }

    let pattern = last.to_pattern(notes);
    let format = Format::lossless_for(&pattern);
    let path = path_for(format);
    files::save_pattern(&path, &pattern, format)?;
    Ok(path)
}

fn refusal() -> String {
    life::Error::Memory { mib: memory::cap_mib() }.to_string()
}

/// Readers and engines each have their own kind of error, so the refusal is known by its words.
fn with_advice(error: Box<dyn Error>) -> Box<dyn Error> {
    if error.to_string().ends_with(&refusal()) { format!("{error}{ADVICE}").into() } else { error }
}

/// Ends the program with a message, and leaves no unfinished file behind.
fn stop() -> ! {
    if io::stderr().is_terminal() {
        // A progress bar may be on show. If it cannot be erased, the message still follows it.
        let _ = io::stderr().write_all(ERASE_LINE);
    }
    report("error", EXPLANATION.get_or_init(|| refusal() + ADVICE));
    disk::exit_without_litter(FAILURE.into())
}
