//! Pattern files: recognised by their content, and written by name.
//!
//! Reading has four steps:
//!
//! 1. `limits` and `text` turn bytes into text.
//! 2. `paste` takes off whatever a forum or an e-mail wrapped round the pattern.
//! 3. The first of `READERS` that knows the format fills a `Draft`.
//! 4. The draft settles the rule, the board and the coordinates, in one way for all formats.

mod apgcode;
mod board;
mod bundle;
mod candidate;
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
mod notes;
mod paste;
mod picture;
mod plaintext;
mod post;
mod printable;
mod rle;
mod rle_header;
mod rule_field;
mod rule_file;
mod runs;
pub mod script;
mod several;
mod size_line;
#[cfg(test)]
mod tests;
mod text;
mod writing;

use crate::life::{Pattern, Rule, Size};
use draft::Draft;
use error::Fault;
use limits::MAX_LINES;
use serde::{Deserialize, Serialize};

pub use apgcode::is_apgcode;
pub use candidate::Candidate;
pub use error::{ReadError, WriteError};
pub use limits::{is_gzip_name, read_to_limit};
pub use literal::{Language, literal};
pub use post::MAX_POST_BYTES;
pub use printable::printable;
pub use rle::write_rle_in_bands;
pub use rule_file::{FindRule, RuleFile, file_stem, rule_for, rule_text_in};
pub use script::LaterPaste;
pub use several::{MOST_IN_A_FILE, candidates, every_pattern};
pub use text::{decode, foreign_kind, uncoloured};
pub use writing::{Format, extension_of, write};

/// A pattern, and what its reader had to leave out or could not be sure of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loaded {
    /// A file cannot tell the open plane from no board at all: both give `topology: None`.
    pub pattern: Pattern,
    pub warnings: Vec<String>,
    /// Whether the file is an RLE or a macrocell, and `pattern` has everything that it held. Only
    /// then can the pattern be saved over the file without loss.
    pub is_whole: bool,
}

/// A pattern that came from no file.
impl From<Pattern> for Loaded {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, warnings: Vec::new(), is_whole: false }
    }
}

/// What the user has said that bears on reading.
#[derive(Clone, Copy, Default)]
pub struct ReadOptions<'a> {
    /// The board that the pattern is meant for.
    pub size: Option<Size>,
    /// The rule that the pattern will run under. The file may use its states, and the file's own
    /// rule need not be known.
    pub rule: Option<&'a Rule>,
    /// A memory cap other than the usual one.
    pub max_memory_mib: Option<usize>,
    /// For a rule's name that the file does not define. Without it, only built-in rules are known.
    pub rules: Option<FindRule<'a>>,
    /// The file to open in a zip archive.
    pub entry: Option<&'a str>,
}

/// Reads one format, and gives `None` for text in any other.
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
    if let Some(kind) = foreign_kind(&bytes, &text) {
        return Err(ReadError::new(format!("this is {kind}, which Lifelab does not open")));
    }
    if text.len() > MAX_LINES && text::count_line_breaks(text.as_bytes()) > MAX_LINES {
        return Err(ReadError::new("it has more lines than the limit of 20,000,000"));
    }
    // A rule file's prose may look like wrapping, so only the pattern says whether there is any.
    let is_wrapped = paste::is_wrapped(rule_file::before_rules(&text));
    let (plain, warning) = if is_wrapped { paste::unwrapped(&text) } else { (text, None) };
    let mut loaded = read_plain(&plain, options)?;
    loaded.warnings.extend(warning);
    loaded.is_whole &= !is_wrapped;
    Ok(loaded)
}

/// Reads a pattern that has no wrapping, and may carry rule files.
fn read_plain(whole: &str, options: ReadOptions) -> Result<Loaded, ReadError> {
    let text = rule_file::before_rules(whole);
    if text.trim().is_empty() {
        return Err(ReadError::new("there is no pattern in it: it is empty"));
    }
    let find = |name: &str| rule_file::carried_or(whole, name, options.rules);
    let options = ReadOptions { rules: Some(&find), ..options };
    let mut readers = READERS.iter().chain(&LAST_READERS);
    let draft = readers.find_map(|read| read(text, options)).unwrap_or_else(|| {
        Err(Fault::at(
            text.trim_start(),
            "this is not a pattern: Lifelab reads RLE, plaintext, boards of two symbols, \
             Life 1.05 and 1.06, macrocell, MCell and apgcodes",
        ))
    });
    let loaded = draft.and_then(|draft| draft.finish(options));
    let mut loaded = loaded.map_err(|fault| fault.located_in(text))?;
    loaded.is_whole &= rule_file::carries_only(whole, loaded.pattern.rule.as_ref());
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
    let decoded = decode(&bytes);
    let (text, _) = paste::unwrapped(&decoded);
    let has_other_format = READERS.iter().any(|read| read(&text, options).is_some());
    // In a plaintext file, which starts with a comment, a blank line is a row.
    let is_plaintext = text.trim_start().starts_with('!');
    if has_other_format || is_plaintext {
        return Ok(vec![single?]);
    }
    let lacks_edges = options.size.is_none()
        && single.as_ref().is_ok_and(|loaded| loaded.pattern.topology.is_none());
    let finish = |draft: Draft| draft.finish(options).map_err(|fault| fault.located_in(&text));
    match board::read_each(&text) {
        Some(drafts) if drafts.len() > 1 || lacks_edges => drafts.into_iter().map(finish).collect(),
        _ => Ok(vec![single?]),
    }
}
