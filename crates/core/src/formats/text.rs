//! From bytes to text, and the small tools that every reader needs for it.

use std::{borrow::Cow, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Fault;
use crate::life::{Error, Point, Rect};

/// What DOS put at the end of a file.
const CTRL_Z: char = '\x1a';
/// An encoding is guessed from this many bytes, as guessing is slow.
const SAMPLE_BYTES: usize = 1 << 16;
/// How many lines may come before a format's signature, for a title or an e-mail's greeting.
const OPENING_LINES: usize = 30;
/// How many characters of the user's text a message quotes.
const QUOTED_CHARS: usize = 40;

/// Text as any editor saves it, with every line ending in `\n`.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = encoding_of(bytes);
    // Tools that know nothing of UTF-16 append a line break of one byte.
    let is_utf16 = encoding == UTF_16LE || encoding == UTF_16BE;
    let spare_bytes = if is_utf16 { bytes.len() % 2 } else { 0 };
    let (text, _) = encoding.decode_with_bom_removal(&bytes[..bytes.len() - spare_bytes]);
    if text.contains('\r') || text.ends_with(CTRL_Z) {
        with_plain_line_ends(text.trim_end_matches(CTRL_Z)).into()
    } else {
        text
    }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    match bytes {
        // The detector does not know UTF-16, in which ASCII has a zero in every second byte.
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let sample_end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..sample_end], sample_end == bytes.len());
            detector.guess(None, Utf8Detection::Deny)
        }
    }
}

/// A lone `\r` ends a line. Any number of them before a `\n` are part of that line's end.
fn with_plain_line_ends(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if let Some(content) = line.strip_suffix('\n') {
            plain.push_str(&content.trim_end_matches('\r').replace('\r', "\n"));
            plain.push('\n');
        } else {
            plain.push_str(&line.replace('\r', "\n"));
        }
    }
    plain
}

/// The text without a terminal's colours and other escape codes.
pub fn uncoloured(text: &str) -> String {
    anstream::adapter::strip_str(text).collect()
}

pub(super) fn count_line_breaks(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

/// Says what kind of file this is, if it is one that people mistake for a pattern or a printout.
pub fn foreign_kind(bytes: &[u8], text: &str) -> Option<&'static str> {
    const MAGIC: [(&[u8], &str); 8] = [
        (b"PK\x03\x04", "a zip archive inside another archive"),
        (b"\x89PNG", "a PNG picture"),
        (b"GIF8", "a GIF picture"),
        (b"\xff\xd8\xff", "a JPEG picture"),
        (b"%PDF", "a PDF document"),
        (b"{\\rtf", "a rich-text document (save it as plain text)"),
        (b"@RULE", "a rule file (give it as the rule, or put it beside a pattern that names it)"),
        (b"3D version", "a three-dimensional pattern"),
    ];
    if let Some((_, kind)) = MAGIC.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Some(kind);
    }
    if text.trim_end_matches('\0').contains('\0') {
        return Some("a binary file");
    }
    let calls_golly = |line: &str| line.contains("golly()") || line.starts_with("import golly");
    // After an RLE's header, such a line is only a remark.
    let mut code = opening_lines(text).take_while(|line| !line.starts_with("x = "));
    code.any(|line| !is_comment(line) && calls_golly(line)).then_some("a Golly script")
}

pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '!'])
}

/// The lines that hold something, without the space round them.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// The lines in which a format has to show itself.
pub(super) fn opening_lines(text: &str) -> impl Iterator<Item = &str> {
    filled_lines(text).take(OPENING_LINES)
}

/// Where `part`, a slice of `text`, starts in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// What follows `prefix`, whatever its case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// All that follows `words` at the start of one of the opening lines, however they are spaced.
pub(super) fn after_signature<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    opening_lines(text).find_map(|line| {
        let rest = words.iter().try_fold(line, |rest, word| after(rest.trim_start(), word))?;
        Some(&text[offset(text, rest)..])
    })
}

/// A number in the text being read. `what` completes "expected ...".
pub(super) fn number<T: FromStr>(word: &str, what: &str) -> Result<T, Fault> {
    let word = word.trim();
    word.parse().map_err(|_| Fault::at(word, format!("expected {what}, not {}", quoted(word))))
}

/// A position on the plane.
pub(super) fn point(x: &str, y: &str) -> Result<Point, Fault> {
    let point = Point::new(number(x, "an x coordinate")?, number(y, "a y coordinate")?);
    if Rect::PLANE.contains(point) { Ok(point) } else { Err(Fault::limit(x, Error::Coordinates)) }
}

/// The start of some text, for a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
