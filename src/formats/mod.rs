//! Pattern files: recognised by their content, and written by name.
//!
//! Reading goes from bytes to text (`limits`, `text`), through the removal of whatever a forum or an
//! e-mail wrapped round it (`paste`), to the first of [`READERS`] that knows it. The reader fills a
//! `Draft`, which settles the rule, the board and the coordinates in the same way for all formats.

mod apgcode;
mod board;
mod draft;
mod error;
mod life105;
mod life106;
mod limits;
mod macrocell;
mod mcell;
mod paste;
mod picture;
mod plaintext;
mod rle;
mod rule_field;
mod runs;
#[cfg(test)]
mod tests;
mod text;
mod writing;

use crate::life::{Pattern, Size};
use draft::Draft;
use error::Fault;
use limits::MAX_LINES;

pub use apgcode::is_apgcode;
pub use error::{ReadError, WriteError};
pub use limits::{check_file_size, is_gzip_name, read_to_limit};
pub use text::{decode, printable, uncoloured};
pub use writing::{Format, extension_of, write};

/// A pattern, and what its reader had to leave out or could not be sure of.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// A file cannot tell the open plane from no board at all: both give `topology: None`.
    pub pattern: Pattern,
    pub warnings: Vec<String>,
}

/// What the user has said that bears on reading.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// The board that the pattern is meant for.
    pub size: Option<Size>,
    /// A memory cap other than the usual one.
    pub max_memory_mib: Option<usize>,
}

/// Gives `None` for text in another format.
type Reader = fn(&str, ReadOptions) -> Option<Result<Draft, Fault>>;

/// Formats with a signature come before those known only by their looks.
const READERS: [Reader; 9] = [
    macrocell::read,
    mcell::read,
    |text, _| life106::read(text),
    |text, _| life105::read(text),
    rle::read,
    |text, _| life105::read_unsigned(text),
    |text, _| board::read(text),
    |text, _| plaintext::read(text),
    |text, _| apgcode::read(text),
];

/// Reads a file's content or pasted text, in any format, gzipped or not.
pub fn read(bytes: &[u8]) -> Result<Loaded, ReadError> {
    read_with(bytes, ReadOptions::default())
}

/// Like [`read`], with what the user has said about the board.
pub fn read_with(bytes: &[u8], options: ReadOptions) -> Result<Loaded, ReadError> {
    let bytes = limits::unzipped(bytes, options)?;
    let text = decode(&bytes);
    if let Some(kind) = text::foreign_kind(&bytes, &text) {
        return Err(ReadError::new(format!("this is {kind}, which Lifelab does not open")));
    }
    if text.len() > MAX_LINES && text.bytes().filter(|&byte| byte == b'\n').count() > MAX_LINES {
        return Err(ReadError::new("it has more lines than the limit of 20,000,000"));
    }
    let (text, warning) = paste::unwrapped(&text);
    let text = board::with_plain_digits(text);
    if text.trim().is_empty() {
        return Err(ReadError::new("there is no pattern in it: it is empty"));
    }
    let draft = READERS.iter().find_map(|read| read(&text, options)).unwrap_or_else(|| {
        Err(Fault::at(
            text.trim_start(),
            "this is not a pattern: Lifelab reads RLE, plaintext, boards of o and +, \
             Life 1.05 and 1.06, macrocell, MCell and apgcodes",
        ))
    });
    let mut loaded = draft.and_then(Draft::finish).map_err(|fault| fault.located_in(&text))?;
    loaded.warnings.extend(warning);
    Ok(loaded)
}
