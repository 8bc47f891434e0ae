//! Takes off what forums, web pages, word processors, terminals and e-mail put round a pattern.
//!
//! Wrapping turns into spaces and empty lines, so that messages still give the user's own line and
//! column. A clean file's comments are left exactly as they are.

use std::borrow::Cow;

use super::{
    rle_header::starts_header,
    text::{after, filled_lines, is_comment, offset, uncoloured},
};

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
    let mut has_content = false;
    let mut is_in_rle = false;
    for line in filled_lines(text) {
        // Anything may follow the `!` of a clean RLE: it is the author's own text.
        if is_in_rle
            && !line.starts_with('#')
            && let Some((runs, _)) = line.split_once('!')
        {
            return !is_clean(runs);
        }
        if is_comment(line) {
            continue;
        }
        if !is_clean(line) {
            return true;
        }
        has_content = true;
        is_in_rle |= starts_header(line);
    }
    // A whole web page on one line can begin like a comment.
    !has_content && text.contains("<br")
}

/// The pattern alone, and a warning if another was left behind.
pub(super) fn unwrapped(text: &str) -> (Cow<'_, str>, Option<String>) {
    if !is_wrapped(text) {
        return (text.into(), None);
    }
    let (block, rest) = code_block(text).unwrap_or((text, ""));
    let before = &text[..offset(text, block)];
    let mut plain = "\n".repeat(before.matches('\n').count());
    push_spaces_for(before.rsplit('\n').next().unwrap_or(before), &mut plain);
    for line in block.lines().take_while(|&line| line != SIGNATURE_MARK) {
        let content = line.trim_start_matches(|c| c == '>' || is_space(c));
        push_spaces_for(&line[..offset(line, content)], &mut plain);
        if is_clean(content) {
            plain.push_str(content);
        } else if content.contains('\x1b') {
            // A terminal's codes took no room on the screen, so no spaces stand in for them.
            push_plain(&uncoloured(content), &mut plain);
        } else {
            push_plain(content, &mut plain);
        }
        plain.push('\n');
    }
    let warning = "there are several blocks of code, and only the first was read";
    (plain.into(), code_block(rest).is_some().then(|| warning.into()))
}

/// Whether a line after a pattern's end holds runs or a row of cells, and is not only a remark.
pub(super) fn has_cells(line: &str) -> bool {
    if is_comment(line) {
        return false;
    }
    let starts_with_runs = line.split_whitespace().next().is_some_and(is_runs);
    let holds_runs = line.contains('$') && line.split_whitespace().any(is_runs);
    starts_with_runs || holds_runs || is_row(line)
}

fn is_runs(word: &str) -> bool {
    let runs = word.strip_suffix('!').unwrap_or(word);
    if !runs.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | '.' | 'A'..='X' | '$')) {
        return false;
    }
    let has_several_rows = runs.contains('$') && runs.contains(char::is_alphabetic);
    let is_one_row = word.ends_with("o!") && !runs.contains(char::is_uppercase);
    has_several_rows || is_one_row
}

fn is_row(line: &str) -> bool {
    line.chars().all(|c| "oO*.+ ".contains(c))
        && line.contains(['.', '+'])
        && line.contains(['o', 'O', '*'])
}

/// Whether a line has no character that wrapping would bring.
fn is_clean(line: &str) -> bool {
    let is_odd =
        |byte| matches!(byte, b'<' | b'>' | b'[' | b'&' | b'`' | b'~' | b'\\' | 0 | 0x1b | 128..);
    let line = line.strip_prefix("[M2]").unwrap_or(line);
    // Unlike `any`, a fold has no early exit, so the compiler can vectorise it.
    let has_odd_byte = line.bytes().fold(false, |found, byte| found | is_odd(byte));
    !has_odd_byte && line != SIGNATURE_MARK.trim()
}

/// Whether a character is a space or is invisible, like a soft hyphen or a zero-width joiner.
fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\0' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// A line without an e-mail's quoting.
pub(super) fn unquoted(line: &str) -> &str {
    line.trim_start_matches(['>', ' ']).trim_end()
}

/// The content of the first block of code, and what follows it.
pub(super) fn code_block(text: &str) -> Option<(&str, &str)> {
    let (after_fence, closing) = opening_fence(text)?;
    let is_tag = closing.starts_with(['[', '<']);
    let start = if is_tag {
        let tag_end = after_fence.find([']', '>']).map_or(0, |at| at + 1);
        offset(text, after_fence) + tag_end
    } else {
        let rest = after_fence.trim_start_matches(['`', '~']);
        // One word after the fence names a language.
        let is_language = rest.trim().chars().all(char::is_alphanumeric);
        offset(text, rest) + if is_language { rest.len() } else { 0 }
    };
    let content = &text[start..];
    for (at, _) in content.match_indices(&closing[..1]) {
        if let Some(rest) = after(&content[at..], closing) {
            return Some((&content[..at], rest));
        }
    }
    Some((content, ""))
}

/// The rest of the line on which the first block of code opens, and the fence that will close it.
fn opening_fence(text: &str) -> Option<(&str, &'static str)> {
    // Where tildes are cells, three of them are no fence.
    let has_tilde_cells = text.lines().any(is_row_with_tildes);
    for line in text.lines() {
        if is_comment(unquoted(line)) || (has_tilde_cells && line.contains('~')) {
            continue;
        }
        for (at, _) in line.match_indices(['`', '~', '[', '<']) {
            for (opening, closing) in FENCES {
                if let Some(rest) = after(&line[at..], opening) {
                    return Some((rest, closing));
                }
            }
        }
    }
    None
}

fn is_row_with_tildes(line: &str) -> bool {
    let is_in_word = |c: char| c.is_alphabetic() && !"oOxX".contains(c);
    let is_fence = unquoted(line).starts_with("~~~");
    line.contains('~') && !is_fence && line.len() > 1 && !line.contains(is_in_word)
}

fn push_spaces_for(wrapping: &str, plain: &mut String) {
    plain.push_str(&" ".repeat(wrapping.chars().count()));
}

/// Appends a line without its tags, entities and odd spaces.
fn push_plain(line: &str, plain: &mut String) {
    let mut rest = line;
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        if c.is_ascii_alphanumeric() || c == '\t' {
            plain.push(c);
        } else if let Some(tag) = tag(rest) {
            length = tag.len();
            let is_last_on_line = rest[length..].trim().is_empty();
            if breaks_line(tag) && !is_last_on_line {
                plain.push('\n');
            } else {
                push_spaces_for(tag, plain);
            }
        } else if let Some((odd, usual)) = STAND_INS.iter().find(|(odd, _)| rest.starts_with(odd)) {
            length = odd.len();
            plain.push_str(usual);
        } else if is_space(c) || c == '`' {
            plain.push(' ');
        } else {
            plain.push(c);
        }
        rest = &rest[length..];
    }
}

fn breaks_line(tag: &str) -> bool {
    ["<br", "</p>", "</div", "</tr"].iter().any(|start| after(tag, start).is_some())
}

/// The HTML or forum tag that starts `text`.
fn tag(text: &str) -> Option<&str> {
    let (closing, inside) = match text.strip_prefix('<') {
        Some(inside) => (b'>', inside),
        None => (b']', text.strip_prefix('[')?),
    };
    let inside = inside.strip_prefix('/').unwrap_or(inside);
    let name = &inside[..inside.bytes().take_while(u8::is_ascii_alphabetic).count()];
    if !TAGS.split(' ').any(|known| known.eq_ignore_ascii_case(name)) {
        return None;
    }
    let end = text.bytes().take(MAX_TAG).position(|byte| byte == closing)?;
    let tag = &text[..=end];
    let is_email_address = tag.contains('@');
    (!is_email_address).then_some(tag)
}
