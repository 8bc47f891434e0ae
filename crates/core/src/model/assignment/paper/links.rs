//! Assignments and hand-ins as links, and finding those links in a text.
//!
//! ```text
//! SITE#assignment=1.DATA    SITE#handin=1.DATA    DATA is the file's JSON, packed
//! SITE#assignment=week-1                          one that comes with Lifelab
//! ```

use std::{borrow::Cow, collections::HashSet};

use flate2::Compression;

use super::{MAX_BYTES, Paper, VERSION, read_json};
use crate::{
    life::number::with_commas,
    model::{
        Digest,
        assignment::weeks,
        packing::{self, MAX_LINK_LENGTH},
        written::versioned,
    },
};

/// What a link has in front of its version.
const ASSIGNMENT_KEY: &str = "#assignment=";
const HAND_IN_KEY: &str = "#handin=";
/// Enough for a web page that has two links for each of 10,000 pupils.
const MAX_LINKS: usize = 20_000;
/// All the links of a text share this limit, so that a small text cannot unpack without end.
const MAX_TOTAL_BYTES: usize = 8 * MAX_BYTES;
const DAMAGED: &str = "the link is damaged or cut short: ask for it again, and copy all of it";

impl Paper {
    pub fn to_link(&self, site: &str) -> Result<String, String> {
        let key = match self {
            Self::Assignment(_) => ASSIGNMENT_KEY,
            Self::HandIn(_) => HAND_IN_KEY,
        };
        let json = versioned::to_line(VERSION, self);
        let data = packing::pack(&json, Compression::best()).map_err(|why| why.to_string())?;
        let link = format!("{site}{key}{VERSION}.{data}");
        if link.len() > MAX_LINK_LENGTH {
            return Err("this is too large for a link. Save it and send the file".into());
        }
        Ok(link)
    }
}

/// Whether the text has a link to a paper, even a damaged one.
pub fn are_in(text: &str) -> bool {
    tails(&unescaped(text)).next().is_some()
}

/// The paper of each link. A web page has a link twice, as an address and as the words to click on,
/// so one that comes again is passed over.
pub fn read_all(text: &str) -> Vec<Result<Paper, String>> {
    let text = unescaped(text);
    if tails(&text).count() > MAX_LINKS {
        let limit = with_commas(MAX_LINKS as u64);
        return vec![Err(format!("it has more than the limit of {limit} links"))];
    }

    let mut room = MAX_TOTAL_BYTES;
    let mut seen = HashSet::new();
    let mut papers = Vec::new();
    for tail in tails(&text) {
        let json = unpack(tail, &mut room);
        // Two pupils' links can begin alike, so the first line stands only for one with no content.
        let identity = json.as_deref().unwrap_or(first_line(tail).as_bytes());
        let is_new = seen.insert(Digest::of(identity));
        if !is_new {
            continue;
        }
        papers.push(match weeks::find(first_word(tail)) {
            Some(week) => Ok(Paper::Assignment(week.clone())),
            None => json.and_then(|json| read_json(&json)),
        });
    }
    papers
}

/// The text with the signs of a link as they were, before a mail system wrote them another way.
fn unescaped(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    // A saved mail in this encoding ends each broken line with "=", and so has to escape that sign.
    if text.contains("quoted-printable") {
        text = text.replace("=\n", "").replace("=3D", "=").into();
    }
    // A school's mail filter puts each link inside one of its own.
    if text.contains("%23") {
        text = text.replace("%23", "#").replace("%3D", "=").replace("%3d", "=").into();
    }
    text
}

/// For each link, all the text that follows its key.
fn tails(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('#').filter_map(|(start, _)| {
        let fragment = &text[start..];
        fragment.strip_prefix(ASSIGNMENT_KEY).or(fragment.strip_prefix(HAND_IN_KEY))
    })
}

/// The JSON in the `VERSION.DATA` with which `tail` begins. Its bytes are taken from `room`.
fn unpack(tail: &str, room: &mut usize) -> Result<Vec<u8>, String> {
    let version = first_word(tail);
    if version.parse::<u32>().or(Err(DAMAGED))? > VERSION {
        return Err("the link was made by a newer Lifelab".into());
    }
    let data = rejoined(tail[version.len()..].strip_prefix('.').ok_or(DAMAGED)?);

    let most = MAX_BYTES.min(*room);
    let mut json = Vec::new();
    let unpacked = packing::unpack(&data, most, &mut json);
    *room = room.saturating_sub(json.len());
    unpacked.or(Err(DAMAGED))?;
    if json.len() > most {
        return Err(format!("the link unpacks to more than the limit of {} MiB", MAX_BYTES >> 20));
    }
    Ok(json)
}

/// The base64 with which `text` begins. Mail programs break long lines, and quote them with ">".
///
/// So it may run on into the words after the link. That does no harm, because zlib knows where its
/// stream ends. For the same reason it can be filled up to whole groups of four characters.
fn rejoined(text: &str) -> String {
    let unbroken = text.chars().filter(|&c| !c.is_whitespace() && c != '>');
    let mut data: String = unbroken.take_while(|&c| is_base64(c)).take(MAX_LINK_LENGTH).collect();
    while !data.len().is_multiple_of(4) {
        data.push('A');
    }
    data
}

/// A link's version, or the name of a week.
fn first_word(tail: &str) -> &str {
    tail.split(|c| !is_base64(c)).next().unwrap_or_default()
}

/// A link's `VERSION.DATA`, as far as it is unbroken.
fn first_line(tail: &str) -> &str {
    tail.split(|c| !is_base64(c) && c != '.').next().unwrap_or_default()
}

fn is_base64(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}
