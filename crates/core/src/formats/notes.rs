//! The `#` lines that hold a pattern's name, its author and its comments.

use std::io::{self, Write};

use super::printable;
use crate::life::Pattern;

/// What a format puts in front of each kind of note.
pub(super) struct Prefixes {
    pub name: &'static str,
    pub author: &'static str,
    pub comment: &'static str,
}

/// The prefixes of RLE and macrocell.
pub(super) const HASH_PREFIXES: Prefixes = Prefixes { name: "#N", author: "#O", comment: "#C" };

/// Splits a `#` line into its letter, in upper case, and its text. `#Note` has no letter.
pub(super) fn tagged(line: &str) -> (Option<char>, &str) {
    let rest = line.strip_prefix('#').unwrap_or(line);
    let end_of_line = &rest[rest.len()..];
    let (word, text) = rest.split_once(char::is_whitespace).unwrap_or((rest, end_of_line));
    match word.as_bytes() {
        [] => (None, text),
        [letter] if letter.is_ascii_alphabetic() => {
            (Some(letter.to_ascii_uppercase().into()), text)
        }
        // A rule with no space before it, as in `#r23/3`.
        [b'r' | b'R', ..] if word.contains('/') && text.is_empty() => (Some('R'), &word[1..]),
        _ => (None, rest),
    }
}

/// Whether this is another program's line, such as `#T 5` or `#ZOOM 2`. It is kept among the
/// comments with its `#`, and is written back as it was.
pub(super) fn is_foreign(line: &str) -> bool {
    /// Golly or Lifelab acts on a line that starts with one of these.
    const TAKEN: [&str; 10] = ["C", "D", "G", "N", "O", "P", "R", "FRAME", "LIFE", "MCELL"];
    let Some(rest) = line.strip_prefix('#') else { return false };
    let tag = rest.split(' ').next().unwrap_or(rest);
    let is_capitals = !tag.is_empty() && tag.bytes().all(|byte| byte.is_ascii_uppercase());
    is_capitals && !TAKEN.iter().any(|taken| tag.starts_with(taken))
}

/// Writes a pattern's name, author and comments, each line after its own prefix.
pub(super) fn write(pattern: &Pattern, prefixes: &Prefixes, out: &mut dyn Write) -> io::Result<()> {
    if let Some(name) = &pattern.name {
        write_line(prefixes.name, name, out)?;
    }
    if let Some(author) = &pattern.author {
        write_line(prefixes.author, author, out)?;
    }
    let has_hash_lines = prefixes.comment.starts_with('#');
    for line in pattern.comments.iter().flat_map(|comment| comment.split('\n')) {
        if has_hash_lines && is_foreign(line) {
            writeln!(out, "{}", printable(line))?;
        } else {
            write_line(prefixes.comment, line, out)?;
        }
    }
    Ok(())
}

fn write_line(prefix: &str, text: &str, out: &mut dyn Write) -> io::Result<()> {
    let line = format!("{prefix} {}", printable(text));
    writeln!(out, "{}", line.trim_end())
}
