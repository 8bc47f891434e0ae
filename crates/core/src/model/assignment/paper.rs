//! Assignments and hand-ins on their way between people, as files or as links.
//!
//! ```text
//! {"version": 1, "lifelab": "assignment", "title": …}     a file
//! SITE#assignment=1.DATA    SITE#handin=1.DATA            links
//! SITE#assignment=week-1                                  one that comes with Lifelab
//! ```
//!
//! DATA is the file's JSON, in zlib and then in URL-safe base64. These are released formats, and
//! docs/own-formats.md describes them.

use std::io::{Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Deserialize, Serialize};

use super::{Assignment, hand_in::HandIn, weeks};
use crate::{
    files,
    formats::{self, printable},
    model::written::{Unreadable, versioned},
};

pub const VERSION: u32 = 1;
pub const MAX_BYTES: usize = 8 << 20;
pub const ASSIGNMENT_EXTENSION: &str = "assignment";
pub const HAND_IN_EXTENSION: &str = "handin";

/// Every browser takes an address of this many characters.
const MAX_LINK_LENGTH: usize = 500_000;
/// What a link has in front of its version.
const ASSIGNMENT_KEY: &str = "#assignment=";
const HAND_IN_KEY: &str = "#handin=";
/// What every file has near its start.
const SIGNATURE: &str = "\"lifelab\"";
const DAMAGED_LINK: &str = "the link is damaged or cut short: ask for it again, and copy all of it";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "lifelab", rename_all = "kebab-case")]
pub enum Paper {
    Assignment(Assignment),
    HandIn(HandIn),
}

impl Paper {
    pub fn to_file(&self) -> Vec<u8> {
        let mut file = versioned::to_page(VERSION, self);
        file.push(b'\n');
        file
    }

    /// A name for the file, such as `Week 1 - Ada.handin`.
    pub fn file_name(&self) -> String {
        let stem = |text: &str| files::safe_stem(text).trim().to_owned();
        match self {
            Self::Assignment(it) if stem(&it.title).is_empty() => {
                format!("Lifelab.{ASSIGNMENT_EXTENSION}")
            }
            Self::Assignment(it) => format!("{}.{ASSIGNMENT_EXTENSION}", stem(&it.title)),
            Self::HandIn(it) => {
                format!("{} - {}.{HAND_IN_EXTENSION}", stem(&it.pupil()), stem(&it.title))
            }
        }
    }

    pub fn to_link(&self, site: &str) -> Result<String, String> {
        let key = match self {
            Self::Assignment(_) => ASSIGNMENT_KEY,
            Self::HandIn(_) => HAND_IN_KEY,
        };
        let mut zlib = ZlibEncoder::new(Vec::new(), Compression::best());
        zlib.write_all(&versioned::to_line(VERSION, self)).map_err(|why| why.to_string())?;
        let data = URL_SAFE_NO_PAD.encode(zlib.finish().map_err(|why| why.to_string())?);
        let link = format!("{site}{key}{VERSION}.{data}");
        if link.len() > MAX_LINK_LENGTH {
            return Err("this is too large for a link. Save it and send the file".into());
        }
        Ok(link)
    }
}

/// Whether the text is meant as a paper or has links to some, even if they are damaged.
pub fn is_in(text: &str) -> bool {
    is_file(text) || text.contains(ASSIGNMENT_KEY) || text.contains(HAND_IN_KEY)
}

fn is_file(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains(SIGNATURE)
}

/// The paper in a file, or one for each link in a text: a mail, a web page, or a form's answers.
/// The list is never empty. Each error is a whole clause.
pub fn read_all(bytes: &[u8]) -> Vec<Result<Paper, String>> {
    if bytes.len() > MAX_BYTES {
        return vec![Err(format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20))];
    }
    let text = formats::decode(bytes);
    if is_file(&text) {
        return vec![read_json(text.as_bytes())];
    }
    // All the links of a text share one limit, so that a small text cannot unpack without end.
    let mut room = 8 * MAX_BYTES;
    let mut papers = Vec::new();
    let mut seen = std::collections::HashSet::new();
    for (at, _) in text.match_indices('#') {
        let after_key = [ASSIGNMENT_KEY, HAND_IN_KEY].map(|key| text[at..].strip_prefix(key));
        let Some(rest) = after_key.into_iter().flatten().next() else { continue };
        // A web page has each link twice: as an address, and as the words to click on.
        let first_line = rest.split(|c: char| !is_base64(c) && c != '.').next();
        let is_new = seen.insert(first_line);
        if is_new {
            papers.push(read_link(rest, &mut room));
        }
    }
    if papers.is_empty() {
        let why = match text.trim().is_empty() {
            true => "it is empty",
            false => "it is neither a hand-in nor an assignment",
        };
        papers.push(Err(why.into()));
    }
    papers
}

fn read_json(json: &[u8]) -> Result<Paper, String> {
    let explain = |why: Unreadable| printable(&format!("it {:.300}", why.to_string()));
    let paper = versioned::from_json(json, VERSION).map_err(explain)?;
    match &paper {
        Paper::Assignment(assignment) => assignment.check().map_err(|why| printable(&why))?,
        Paper::HandIn(hand_in) if hand_in.pupil().is_empty() => {
            return Err("it has no name in it".into());
        }
        Paper::HandIn(_) => {}
    }
    Ok(paper)
}

/// Reads the `VERSION.DATA`, or the week's name, with which `rest` begins.
fn read_link(rest: &str, room: &mut usize) -> Result<Paper, String> {
    let first_word = rest.split(|c| !is_base64(c)).next().unwrap_or_default();
    if let Some(week) = weeks::find(first_word) {
        return Ok(Paper::Assignment(week.clone()));
    }
    let version: u32 = first_word.parse().or(Err(DAMAGED_LINK))?;
    if version > VERSION {
        return Err("the link was made by a newer Lifelab".into());
    }
    let data = rest[first_word.len()..].strip_prefix('.').ok_or(DAMAGED_LINK)?;

    // Mail programs break long lines, and quote them with ">". So the data may run on into the
    // words after the link. That does no harm, because zlib knows where its stream ends.
    let unbroken = data.chars().filter(|&c| !c.is_whitespace() && c != '>');
    let mut data: String = unbroken.take_while(|&c| is_base64(c)).take(MAX_LINK_LENGTH).collect();
    while !data.len().is_multiple_of(4) {
        data.push('A');
    }
    let packed = URL_SAFE_NO_PAD.decode(data).or(Err(DAMAGED_LINK))?;

    let most = MAX_BYTES.min(*room);
    let mut json = Vec::new();
    let unpacked = ZlibDecoder::new(packed.as_slice()).take(most as u64 + 1).read_to_end(&mut json);
    *room = room.saturating_sub(json.len());
    unpacked.or(Err(DAMAGED_LINK))?;
    if json.len() > most {
        return Err(format!("the link unpacks to more than the limit of {} MiB", MAX_BYTES >> 20));
    }
    read_json(&json)
}

fn is_base64(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}
