//! Pattern files: recognised by their content, and written by name.
//!
//! Reading goes from bytes to text (`limits`, `text`), through the removal of whatever a forum or an
//! e-mail wrapped round it (`paste`), to the first of [`READERS`] that knows it. The reader fills a
//! `Draft`, which settles the rule, the board and the coordinates in the same way for all formats.

mod apgcode;
mod board;
mod bundle;
mod coordinates;
mod draft;
mod error;
pub mod grid;
mod life105;
mod life106;
mod limits;
mod literal;
mod macrocell;
mod mcell;
mod netpbm;
mod paste;
mod picture;
mod plaintext;
mod post;
mod printable;
mod rle;
mod rule_field;
mod rule_file;
mod runs;
mod size_line;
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
pub use limits::{is_gzip_name, read_to_limit};
pub use literal::{Language, literal};
pub use post::MAX_POST_BYTES;
pub use post::patterns_in_post;
pub use printable::printable;
pub use rule_file::{FindRule, file_stem, rule_for, rule_in};
pub use text::{decode, uncoloured};
pub use writing::{Format, extension_of, write};

/// A pattern, and what its reader had to leave out or could not be sure of.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// A file cannot tell the open plane from no board at all: both give `topology: None`.
    pub pattern: Pattern,
    pub warnings: Vec<String>,
}

impl From<Pattern> for Loaded {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, warnings: Vec::new() }
    }
}

/// What the user has said that bears on reading.
#[derive(Clone, Copy, Default)]
pub struct ReadOptions<'a> {
    /// The board that the pattern is meant for.
    pub size: Option<Size>,
    /// A memory cap other than the usual one.
    pub max_memory_mib: Option<usize>,
    /// For a rule's name that the file does not define. Without it, only built-in rules are known.
    pub rules: Option<FindRule<'a>>,
    /// The file to open in a zip archive.
    pub entry: Option<&'a str>,
}

/// Gives `None` for text in another format.
type Reader = fn(&str, ReadOptions) -> Option<Result<Draft, Fault>>;

/// Formats that show themselves by a signature or by their syntax.
const READERS: [Reader; 8] = [
    macrocell::read,
    mcell::read,
    life106::read,
    life105::read,
    |text, _| netpbm::read(text),
    rle::read,
    life105::read_unsigned,
    coordinates::read,
];

/// Formats known only by their looks, which are tried last.
const LAST_READERS: [Reader; 2] = [board::read, |text, _| apgcode::read(text)];

/// Reads a file's content or pasted text, in any format, zipped or not.
pub fn read(bytes: &[u8]) -> Result<Loaded, ReadError> {
    read_with(bytes, ReadOptions::default())
}

/// Like [`read`], with what the user has said about the board.
pub fn read_with(bytes: &[u8], options: ReadOptions) -> Result<Loaded, ReadError> {
    if bundle::is_zip(bytes) {
        bundle::read(bytes, options)
    } else {
        read_unbundled(bytes, options)
    }
}

fn read_unbundled(bytes: &[u8], options: ReadOptions) -> Result<Loaded, ReadError> {
    let bytes = limits::unzipped(bytes, options)?;
    let text = decode(&bytes);
    if let Some(kind) = text::foreign_kind(&bytes, &text) {
        return Err(ReadError::new(format!("this is {kind}, which Lifelab does not open")));
    }
    if text.len() > MAX_LINES && text.bytes().filter(|&byte| byte == b'\n').count() > MAX_LINES {
        return Err(ReadError::new("it has more lines than the limit of 20,000,000"));
    }
    // A rule file's prose may look like wrapping, so only the pattern says whether there is any.
    let is_wrapped = paste::is_wrapped(&text[..rule_file::start_in(&text)]);
    let (whole, warning) = if is_wrapped { paste::unwrapped(&text) } else { (text, None) };
    let text = &whole[..rule_file::start_in(&whole)];
    let find = |name: &str| {
        let otherwise = || rule_for(name, options.rules);
        match file_stem(name).and_then(|_| rule_file::carried(&whole, name)) {
            Some(file) => rule_in(name, "in its rule file", &file, otherwise),
            None => otherwise(),
        }
    };
    let options = ReadOptions { rules: Some(&find), ..options };
    if text.trim().is_empty() {
        return Err(ReadError::new("there is no pattern in it: it is empty"));
    }
    let mut readers = READERS.iter().chain(&LAST_READERS);
    let draft = readers.find_map(|read| read(text, options)).unwrap_or_else(|| {
        Err(Fault::at(
            text.trim_start(),
            "this is not a pattern: Lifelab reads RLE, plaintext, boards of two symbols, \
             Life 1.05 and 1.06, macrocell, MCell and apgcodes",
        ))
    });
    let mut loaded = draft.and_then(Draft::finish).map_err(|fault| fault.located_in(text))?;
    loaded.warnings.extend(warning);
    loaded.warnings.extend(paste::viewer_warning(text));
    Ok(loaded)
}

/// Reads a file that may hold several boards, such as the starts of a printout's sections. A
/// rectangle of `.` and `O` counts as a board here.
pub fn read_boards(bytes: &[u8], options: ReadOptions) -> Result<Vec<Loaded>, ReadError> {
    let single = read_with(bytes, options);
    if bundle::is_zip(bytes) {
        return Ok(vec![single?]);
    }
    let bytes = limits::unzipped(bytes, options)?;
    let text = decode(&bytes);
    let (text, _) = paste::unwrapped(&text);
    let is_other = READERS.iter().any(|read| read(&text, options).is_some());
    let lacks_edges = options.size.is_none()
        && single.as_ref().is_ok_and(|loaded| loaded.pattern.topology.is_none());
    // In a plaintext file, which starts with a comment, a blank line is a row.
    let is_picture = !is_other && !text.trim_start().starts_with('!');
    match is_picture.then(|| board::read_each(&text)).flatten() {
        Some(drafts) if drafts.len() > 1 || lacks_edges => {
            let finish = |draft: Draft| draft.finish().map_err(|fault| fault.located_in(&text));
            drafts.into_iter().map(finish).collect()
        }
        _ => Ok(vec![single?]),
    }
}
