//! Takes off what forums, web pages, word processors, terminals and e-mail put round a pattern.
//!
//! Wrapping turns into spaces and empty lines, so that messages still give the user's own line and
//! column. A clean file's comments are left exactly as they are.

use std::borrow::Cow;

use super::text::{COLOUR_CODE, after, after_colour_code, filled_lines, is_comment, offset};

/// What opens a block of code, and what closes it.
const FENCES: [(&str, &str); 6] = [
    ("```", "```"),
    ("~~~", "~~~"),
    ("[code", "[/code"),
    ("<pre", "</pre"),
    ("<code", "</code"),
    ("<textarea", "</textarea"),
];

/// What stands for a plain character on a web page or after autocorrection.
const STAND_INS: [(&str, &str); 13] = [
    ("&nbsp;", " "),
    ("&#160;", " "),
    ("&gt;", ">"),
    ("&lt;", "<"),
    ("&amp;", "&"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&#36;", "$"),
    ("&#43;", "+"),
    ("…", "..."),
    ("−", "-"),
    ("–", "-"),
    ("\\$", "$"),
];

/// The line that starts an e-mail's signature.
const SIGNATURE_MARK: &str = "-- ";

/// The tags that are met round patterns. Other text in brackets is the author's own.
const TAGS: &str =
    "a b blockquote body br code div font head html i p pre quote span table tbody td tr tt";

/// Tags are at most this long, which keeps the search for their ends linear.
const MAX_TAG: usize = 200;

pub(super) fn is_wrapped(text: &str) -> bool {
    let mut lines = filled_lines(text).filter(|line| !is_comment(line)).peekable();
    // A whole page on one line can begin like a comment.
    match lines.peek() {
        Some(_) => !lines.all(is_clean),
        None => text.contains("<br"),
    }
}

/// The pattern alone, and a warning if another was left behind.
pub(super) fn unwrapped(text: &str) -> (Cow<'_, str>, Option<String>) {
    if !is_wrapped(text) {
        return (text.into(), None);
    }
    let (block, rest) = code_block(text).unwrap_or((text, ""));
    let before = &text[..offset(text, block)];
    let mut plain = "\n".repeat(before.matches('\n').count());
    plain.extend(before.rsplit('\n').take(1).flat_map(str::chars).map(|_| ' '));
    for line in block.lines().take_while(|&line| line != SIGNATURE_MARK) {
        let content = line.trim_start_matches(|c| c == '>' || is_space(c));
        plain.extend(line[..offset(line, content)].chars().map(|_| ' '));
        if is_clean(content) {
            plain.push_str(content);
        } else {
            push_plain(content, &mut plain);
        }
        plain.push('\n');
    }
    let warning = "there are several blocks of code, and only the first was read";
    (plain.into(), code_block(rest).map(|_| warning.into()))
}

/// A warning if a LifeViewer script, between `[[` and `]]`, adds cells of its own.
pub(super) fn viewer_warning(text: &str) -> Option<String> {
    let scripts = text.split("[[").skip(1).map(|rest| rest.split("]]").next().unwrap_or(rest));
    let adds_cells =
        |word: &str| ["PASTE", "RANDOMIZE"].iter().any(|c| c.eq_ignore_ascii_case(word));
    let command = scripts.flat_map(str::split_whitespace).find(|word| adds_cells(word))?;
    Some(format!("the cells that its LifeViewer script adds with {command} were left out"))
}

/// Whether the text after a pattern's end holds runs or rows, and not only remarks.
pub(super) fn has_cells(text: &str) -> bool {
    let is_runs = |word: &str| {
        let runs = word.strip_suffix('!').unwrap_or(word);
        runs.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | '.' | 'A'..='X' | '$'))
            && (runs.contains('$') && runs.contains(|c: char| c.is_alphabetic())
                || runs.ends_with('o')
                    && runs.len() < word.len()
                    && !runs.contains(char::is_uppercase))
    };
    let is_row = |line: &&str| {
        line.chars().all(|c| "oO*.+ ".contains(c))
            && line.contains(['.', '+'])
            && line.contains(['o', 'O', '*'])
    };
    let lines = || filled_lines(text).filter(|line| !is_comment(line));
    lines().any(|line| {
        line.split_whitespace().take(1).any(is_runs)
            || line.contains('$') && line.split_whitespace().any(is_runs)
    }) || lines().any(|line| is_row(&line))
}

fn is_clean(line: &str) -> bool {
    let is_odd =
        |byte| matches!(byte, b'<' | b'>' | b'[' | b'&' | b'`' | b'~' | b'\\' | 0 | 0x1b | 128..);
    let line = line.strip_prefix("[M2]").unwrap_or(line);
    // Without an early exit the loop is vectorised.
    !line.bytes().fold(false, |odd, byte| odd | is_odd(byte)) && line != SIGNATURE_MARK.trim()
}

fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\0' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The content of the first block of code, and what follows it.
pub(super) fn code_block(text: &str) -> Option<(&str, &str)> {
    let is_quoted_comment = |line: &str| is_comment(line.trim_start_matches(['>', ' ']));
    // Where tildes are cells, three of them are no fence.
    let is_fence = |line: &str| line.trim_start_matches(['>', ' ']).starts_with("~~~");
    let has_tilde_cells = text.lines().any(|line| {
        line.contains('~')
            && !is_fence(line)
            && line.len() > 1
            && !line.contains(|c: char| c.is_alphabetic() && !"oOxX".contains(c))
    });
    let mut lines = text
        .lines()
        .filter(|line| !(is_quoted_comment(line) || has_tilde_cells && line.contains('~')));
    let (opened, close) = lines.find_map(|line| {
        line.match_indices(['`', '~', '[', '<']).find_map(|(at, _)| {
            FENCES.iter().find_map(|&(open, close)| Some((after(&line[at..], open)?, close)))
        })
    })?;
    let content = if close.starts_with(['[', '<']) {
        &opened[opened.find([']', '>']).map_or(0, |at| at + 1)..]
    } else {
        // One word after the fence names a language.
        let rest = opened.trim_start_matches(['`', '~']);
        let is_language = rest.trim().chars().all(char::is_alphanumeric);
        if is_language { &rest[rest.len()..] } else { rest }
    };
    let content = &text[offset(text, content)..];
    let mut marks = content.match_indices(&close[..1]);
    let end = marks.find_map(|(at, _)| Some((at, after(&content[at..], close)?)));
    Some(end.map_or((content, ""), |(at, rest)| (&content[..at], rest)))
}

/// Appends a line without its tags, entities and odd spaces.
fn push_plain(line: &str, plain: &mut String) {
    let mut rest = line;
    while let Some(c) = rest.chars().next() {
        let stand_in = || STAND_INS.iter().find(|(odd, _)| rest.starts_with(odd));
        let length = if c.is_ascii_alphanumeric() || c == '\t' {
            plain.push(c);
            1
        } else if let Some(tag) = tag(rest) {
            let breaks = ["<br", "</p>", "</div", "</tr"].iter().any(|b| after(tag, b).is_some());
            if breaks && !rest[tag.len()..].trim().is_empty() {
                plain.push('\n');
            } else {
                plain.extend(tag.chars().map(|_| ' '));
            }
            tag.len()
        } else if let Some(code) = rest.strip_prefix(COLOUR_CODE) {
            // A terminal's colour code took no room on the screen.
            rest.len() - after_colour_code(code).len()
        } else if let Some((odd, usual)) = stand_in() {
            plain.push_str(usual);
            odd.len()
        } else {
            plain.push(if is_space(c) || c == '`' { ' ' } else { c });
            c.len_utf8()
        };
        rest = &rest[length..];
    }
}

/// The HTML or forum tag that starts `text`.
fn tag(text: &str) -> Option<&str> {
    let (end, name) = match text.strip_prefix('<') {
        Some(name) => (b'>', name),
        None => (b']', text.strip_prefix('[')?),
    };
    let name = name.strip_prefix('/').unwrap_or(name);
    let name = &name[..name.bytes().take_while(u8::is_ascii_alphabetic).count()];
    TAGS.split(' ').find(|known| known.eq_ignore_ascii_case(name))?;
    let tag = &text[..=text.bytes().take(MAX_TAG).position(|byte| byte == end)?];
    (!tag.contains('@')).then_some(tag)
}
