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
            let Self { rest, line, is_cut, .. } = *self;
            let length = self.line_length.unwrap_or_else(|| rest.find('\n').unwrap_or(rest.len()));
            let Some(row) = listed_row(rest, length, is_cut) else {
                let rest_of_text = rest.get(length + 1..).unwrap_or_default();
                *self = Self { line: line + 1, ..pieces(rest_of_text) };
                let text = rest[..length].trim_end_matches('\r');
                // All that can follow a literal's row is punctuation or a comment.
                if !is_cut || is_lost_row(text) {
                    return Some(Piece { line, text, is_listed: false });
                }
                continue;
            };
            let opener = offset(rest, row) - 1;
            let before = &rest[..opener];
            // A declaration or a heading is a piece of its own.
            let is_heading = before.contains(char::is_alphabetic) || is_lost_row(before);
            let end = if is_heading { opener } else { offset(rest, row) + row.len() + 1 };
            self.rest = &rest[end..];
            self.line_length = length.checked_sub(end);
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
        let before = line[..at].trim_end();
        match opener {
            b'"' | b'\'' => row_in_string(before, char::from(opener), &line[at + 1..], is_cut),
            _ => row_in_list(before, opener, &text[at + 1..], is_cut),
        }
    })
}

/// The string that `rest` is the inside of, if it is a row. `before` is the line up to its quote.
fn row_in_string<'a>(before: &str, quote: char, rest: &'a str, is_cut: bool) -> Option<&'a str> {
    let string = &rest[..rest.find(quote)?];
    let is_item = before.is_empty() || before.ends_with(['[', '{', '(', ',']);
    (is_item && is_string_row(string, is_cut)).then_some(string)
}

/// The list that `rest` is the inside of, if it is a row. `before` is the line up to its bracket.
fn row_in_list<'a>(before: &str, opener: u8, rest: &'a str, is_cut: bool) -> Option<&'a str> {
    let is_bracket = |byte| matches!(byte, b'[' | b']' | b'{' | b'}' | b'(' | b')');
    let end = rest.bytes().take(MAX_LIST).position(is_bracket)?;
    let list = &rest[..end];
    let after = rest[end..].strip_prefix([']', '}', ')'])?.trim_start();
    let is_call = opener == b'(' && before.ends_with(char::is_alphanumeric);
    // `[[0], [1]]` is a column, but `[[X], [ ]]` is a row of cells that are drawn with brackets.
    let is_in_outer_list =
        before.ends_with(['[', '{']) || (is_cut && matches!(before.trim_start(), "" | ","));
    let is_value = list.trim().chars().count() > 1 || matches!(list.trim(), "0" | "1");
    let least_cells = match is_call {
        true => 3,
        false if is_in_outer_list && is_value && after.starts_with([',', ']', '}']) => 1,
        false => 2,
    };
    // A list over several lines that is in no other list holds rows, a line each.
    let is_one_row = !list.contains('\n') || after.starts_with([',', ']', '}', ')', '[']);
    if cells(list).nth(least_cells - 1).is_none() || !is_one_row {
        return None;
    }
    let has_only_cells = match list.contains(',') {
        true => {
            list.split(',').all(|item| cells(item).nth(1).is_none() || is_one_cell(item.trim()))
        }
        false => words(list).all(is_one_cell),
    };
    has_only_cells.then_some(list)
}

fn is_one_cell(word: &str) -> bool {
    cells(word).nth(1).is_none()
        || (matches!(word.parse(), Ok(0.0 | 1.0)) && word.contains(['.', 'e']))
}

/// Whether the string is several cells in at most two symbols, not counting spaces.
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
