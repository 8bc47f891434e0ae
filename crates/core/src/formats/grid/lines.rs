//! Cuts text into the pieces that can be rows.
//!
//! A piece is a line, except in an array literal, where it is an innermost list or a string, however
//! the line breaks fall.

use super::symbols::{cells, is_padding, words};
use crate::formats::text::offset;

/// A list that is not closed within this many bytes is no row. It keeps the search linear.
const MAX_LIST: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    /// The line on which it starts, from 1.
    pub line: usize,
    pub text: &'a str,
    /// Whether it was cut out of a literal.
    pub is_listed: bool,
}

#[derive(Clone)]
pub struct Pieces<'a> {
    rest: &'a str,
    line: usize,
    /// The length of `rest` up to its first line break, once that is known.
    line_length: Option<usize>,
    /// Whether a row has been cut from the line that `rest` is the end of.
    is_cut: bool,
}

pub fn pieces(text: &str) -> Pieces<'_> {
    Pieces { rest: text, line: 1, line_length: None, is_cut: false }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        while !self.rest.is_empty() {
            let (rest, line) = (self.rest, self.line);
            let length = self.line_length.unwrap_or_else(|| rest.find('\n').unwrap_or(rest.len()));
            let Some(row) = listed_row(rest, length, self.is_cut) else {
                self.rest = rest.get(length + 1..).unwrap_or_default();
                (self.line, self.line_length) = (line + 1, None);
                let text = rest[..length].trim_end_matches('\r');
                // All that can follow a literal's row is punctuation or a comment.
                if !std::mem::take(&mut self.is_cut) || is_lost_row(text) {
                    return Some(Piece { line, text, is_listed: false });
                }
                continue;
            };
            let start = offset(rest, row);
            let before = &rest[..start - 1];
            // A declaration or a heading is a piece of its own.
            let is_heading = before.contains(char::is_alphabetic) || is_lost_row(before);
            let end = if is_heading { start - 1 } else { start + row.len() + 1 };
            (self.rest, self.line_length) = (&rest[end..], length.checked_sub(end));
            self.is_cut = true;
            if is_heading {
                return Some(Piece { line, text: before, is_listed: false });
            }
            self.line += row.bytes().filter(|&byte| byte == b'\n').count();
            return Some(Piece { line, text: row, is_listed: true });
        }
        None
    }
}

/// A list with a slip in it, which must not vanish as punctuation would.
fn is_lost_row(text: &str) -> bool {
    text.trim_start_matches([',', ' ']).starts_with(['[', '{']) && words(text).next().is_some()
}

/// The content of the first list or string that opens in the first `length` bytes and is a row.
fn listed_row(text: &str, length: usize, is_cut: bool) -> Option<&str> {
    let line = &text[..length];
    let is_opener = |byte: u8| matches!(byte, b'[' | b'{' | b'(' | b'"' | b'\'');
    // Without an early exit the loop is vectorised.
    if !is_cut && !line.bytes().fold(false, |found, byte| found | is_opener(byte)) {
        return None;
    }
    if line.trim_start().starts_with(['!', '/']) || line.trim_start().starts_with("# ") {
        return None;
    }
    let mut openers = line.bytes().enumerate().filter(|&(_, byte)| is_opener(byte));
    openers.find_map(|(at, opener)| {
        let (before, rest) = (line[..at].trim_end(), &text[at + 1..]);
        if let b'"' | b'\'' = opener {
            let string = &rest[..line[at + 1..].find(char::from(opener))?];
            let is_item = before.is_empty() || before.ends_with(['[', '{', '(', ',']);

            return (is_item && is_string_row(string, is_cut)).then_some(string);
        }
        let is_bracket = |byte| matches!(byte, b'[' | b']' | b'{' | b'}' | b'(' | b')');
        let end = rest.bytes().take(MAX_LIST).position(is_bracket)?;
        let list = &rest[..end];
        let is_call = opener == b'(' && before.ends_with(char::is_alphanumeric);
        // A list over several lines that is in no other list holds rows, a line each.
        let is_nested = || rest[end + 1..].trim_start().starts_with([',', ']', '}', ')', '[']);
        let is_item = |item: &str| cells(item).nth(1).is_none() || is_one_cell(item.trim());
        let is_row = matches!(rest.as_bytes()[end], b']' | b'}' | b')')
            && cells(list).nth(if is_call { 2 } else { 1 }).is_some()
            && (!list.contains('\n') || is_nested())
            && match list.contains(',') {
                true => list.split(',').all(is_item),
                false => words(list).all(is_one_cell),
            };
        is_row.then_some(list)
    })
}

fn is_one_cell(word: &str) -> bool {
    cells(word).nth(1).is_none()
        || matches!(word.parse(), Ok(0.0 | 1.0)) && word.contains(['.', 'e'])
}

/// Several cells in at most two symbols, not counting spaces.
fn is_string_row(string: &str, follows_a_row: bool) -> bool {
    let mut symbols = Vec::new();
    for (_, symbol) in cells(string) {
        if !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
        if symbols.len() > 2 {
            return follows_a_row && !string.contains(|c: char| c.is_alphabetic() && c != 'o');
        }
    }
    let is_word = words(string).count() == 1 && is_one_cell(string.trim()) && !string.contains(' ');
    string.chars().nth(1).is_some() && !is_word && !string.contains(|c| c != ' ' && is_padding(c))
}
