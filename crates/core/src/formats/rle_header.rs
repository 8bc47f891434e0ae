//! Finding where an RLE begins, and taking its header apart.

use super::text::{filled_lines, is_comment, offset};

/// The header, or the first runs if there is none. `None` if the text is not RLE.
pub fn start_of(text: &str) -> Option<&str> {
    filled_lines(text)
        .find(|line| starts_header(line))
        .or_else(|| filled_lines(text).find_map(header_within))
        .or_else(|| bare_body(text))
}

/// Splits `key = rest`.
pub fn field(text: &str) -> Option<(&str, &str)> {
    let key_length = text.find(|c: char| !c.is_ascii_alphabetic())?;
    let (key, after_key) = text.split_at(key_length);
    let after_sign = after_key.trim_start().strip_prefix('=')?;
    let rest = after_sign.trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
    (!key.is_empty()).then_some((key, rest))
}

pub fn starts_header(line: &str) -> bool {
    field(line).is_some_and(|(key, value)| match key {
        "x" | "X" | "y" | "Y" => value.starts_with(|c: char| c.is_ascii_digit() || c == '-'),
        _ => key.eq_ignore_ascii_case("rule"),
    })
}

/// A header that has lost the line break before it.
fn header_within(line: &str) -> Option<&str> {
    if line.starts_with('!') {
        return None;
    }
    let x_before = |sign: usize| {
        let before_x = line[..sign].trim_end().strip_suffix(['x', 'X'])?;
        Some(&line[before_x.len()..])
    };
    let mut starts = line.match_indices('=').filter_map(|(sign, _)| x_before(sign));
    let header = starts.find(|text| has_x_then_y(text))?;
    // A comment may only mention a header. It counts if cells follow it.
    let is_only_mentioned = is_comment(line) && !header.contains(['$', '!']);
    (!is_only_mentioned).then_some(header)
}

fn has_x_then_y(text: &str) -> bool {
    let Some((_, rest)) = field(text) else { return false };
    let next =
        rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',' || c.is_whitespace());
    next.starts_with(['y', 'Y']) && starts_header(next)
}

fn is_run_character(c: char) -> bool {
    matches!(c, '0'..='9' | 'b' | 'o' | 'x' | 'y' | '.' | 'A'..='X' | '$' | ' ')
}

/// Splits `text` after the runs that it starts with.
fn split_runs(text: &str) -> (&str, &str) {
    let end = text.find(|c| !is_run_character(c) && c != '\n');
    text.split_at(end.unwrap_or(text.len()))
}

/// The first line of a body that has no header. It must not be a title or a row of a picture.
fn bare_body(text: &str) -> Option<&str> {
    let mut lines = filled_lines(text).filter(|line| !is_comment(line));
    let first = lines.find(|line| {
        let (runs, rest) = split_runs(line);
        rest.is_empty() || rest.starts_with('!') || runs.contains('$')
    })?;
    let (runs, rest) = split_runs(&text[offset(text, first)..]);
    let has_several_rows = runs.contains('$') && runs.contains(char::is_alphabetic);
    if has_several_rows {
        return Some(first);
    }
    let is_two_state = |c: char| c.is_ascii_digit() || "boBO \n".contains(c);
    if !runs.contains(['o', 'O']) || !runs.chars().all(is_two_state) {
        return None;
    }
    let has_end = rest.starts_with('!');
    let is_one_row = if runs.contains(|c: char| c.is_ascii_digit()) {
        has_end || (rest.is_empty() && lines.next().is_none())
    } else {
        // Without a count it could be a word, such as "Bob!".
        has_end && runs.ends_with(['b', 'o']) && !runs.contains('B')
    };
    is_one_row.then_some(first)
}

/// The rule at the start of `text`. It may hold spaces and commas, and other things may follow it
/// on its line: a comment, the cells, or another field.
pub fn rule_at_start(text: &str) -> &str {
    let mut rule = text.lines().next().unwrap_or(text);

    // `,N#` is a neighbourhood of Larger than Life, and no comment.
    let starts_comment = |&at: &usize| !rule[..at].ends_with(",N") && !rule[..at].ends_with(",n");
    if let Some(comment) = rule.match_indices('#').map(|(at, _)| at).find(starts_comment) {
        rule = &rule[..comment];
    }
    if let Some(cells) = rule.split_whitespace().skip(1).find(|word| is_cells(word)) {
        rule = &rule[..offset(rule, cells)];
    }
    // `==` pads the data of a MAP rule, and starts no field.
    let is_lone = |&at: &usize| !rule[at..].starts_with("==") && !rule[..at].ends_with('=');
    if let Some(sign) = rule.match_indices('=').map(|(at, _)| at).find(is_lone) {
        rule = rule[..sign].trim_end().trim_end_matches(char::is_alphabetic);
    }
    rule.trim_end_matches([' ', '\t', ',', ';'])
}

fn is_cells(word: &str) -> bool {
    let is_two_state = word.chars().all(|c| c.is_ascii_digit() || c == 'b' || c == 'o');
    word.contains(['$', '!']) || (is_two_state && word.contains('o'))
}

/// The keys and values of `Pos=-1,4 Gen=20`, with or without spaces round `=` and `,`.
pub fn assignments(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (key, rest) = text.split_once('=')?;
        let value = match rest.split_once('=') {
            Some((with_next_key, _)) => {
                with_next_key.trim_end().trim_end_matches(char::is_alphabetic)
            }
            None => rest,
        };
        text = &rest[value.len()..];
        Some((key.trim(), value.trim()))
    })
}
