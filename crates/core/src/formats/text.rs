//! From bytes to text, and the small tools that every reader needs for it.

use std::{borrow::Cow, str::FromStr};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Fault;
use crate::life::{Error, Point, Rect};

/// What starts a terminal's colour code, such as `ESC [31m`.
pub(super) const COLOUR_CODE: &str = "\x1b[";

/// Text as any editor saves it: UTF-8 or UTF-16, with or without a byte-order mark, or
/// Windows-1252. Every line of the result ends in `\n`.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=255, 0, 1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, 0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let text = if encoding == UTF_8 {
        utf8_or_windows(&bytes[mark..])
    } else {
        // Tools that know nothing of UTF-16 append a line break of one byte.
        encoding.decode_without_bom_handling(&bytes[mark..bytes.len() & !1]).0
    };
    if !text.contains('\r') && !text.ends_with('\x1a') {
        return text;
    }
    let mut unified = String::with_capacity(text.len());
    // DOS ended its files with Ctrl+Z.
    for line in text.trim_end_matches('\x1a').split_inclusive('\n') {
        let content = line.strip_suffix('\n').map_or(line, |line| line.trim_end_matches('\r'));
        unified.push_str(&content.replace('\r', "\n"));
        unified.extend(line.ends_with('\n').then_some('\n'));
    }
    unified.into()
}

/// A file that several editors have saved may be partly one and partly the other.
fn utf8_or_windows(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let parts = bytes.utf8_chunks().flat_map(|chunk| {
        [chunk.valid().into(), WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0]
    });
    parts.collect::<String>().into()
}

/// The text without a terminal's colour codes.
pub fn uncoloured(text: &str) -> String {
    let mut parts = text.split(COLOUR_CODE);
    parts.next().into_iter().chain(parts.map(after_colour_code)).collect()
}

/// What follows a colour code, given what follows its [`COLOUR_CODE`].
pub(super) fn after_colour_code(text: &str) -> &str {
    let end = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
    end.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(end)
}

/// Names the files that people take for patterns.
pub(super) fn foreign_kind(bytes: &[u8], text: &str) -> Option<&'static str> {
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
    let is_script = |line: &str| line.contains("golly()") || line.starts_with("import golly");
    if let Some((_, kind)) = MAGIC.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        Some(kind)
    } else if text.trim_end_matches('\0').contains('\0') {
        Some("a binary file")
    } else {
        opening_lines(text)
            .any(|line| !is_comment(line) && is_script(line))
            .then_some("a Golly script")
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '!'])
}

/// The lines that hold something, without the space round them.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// The lines in which a format has to show itself, with room for a title or an e-mail's greeting.
pub(super) fn opening_lines(text: &str) -> impl Iterator<Item = &str> {
    filled_lines(text).take(30)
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
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
