//! Forum posts and the like, which may hold several patterns.

use super::{
    Candidate, ReadOptions,
    apgcode::is_apgcode,
    candidate::Budget,
    notes::tagged,
    paste::{code_block, unquoted},
    printable, read_with,
    rle_header::starts_header,
    rule_file::{before_rules, carried_or},
    text::{is_comment, offset},
};

/// A longer text is a file of one pattern.
pub const MAX_POST_BYTES: usize = 1 << 20;
/// No more of a post's patterns than this are offered.
pub(super) const MAX_PATTERNS: usize = 100;

/// The patterns of a post, or nothing if it has only one. Code that is no pattern is passed over.
pub(super) fn candidates(text: &str, options: ReadOptions, most: usize) -> Vec<Candidate> {
    let blocks = code_blocks(text, most);
    let all_pieces = blocks.iter().flat_map(|block| pieces(before_rules(block)));
    let pieces: Vec<&str> = all_pieces.take(most).collect();
    if pieces.len() < 2 {
        return Vec::new();
    }
    // A rule file anywhere in the post serves all of its patterns.
    let rule_files = blocks.iter().map(|block| rule_files_in(block)).collect::<Vec<_>>().join("\n");
    let find = |name: &str| carried_or(&rule_files, name, options.rules);
    let options = ReadOptions { rules: Some(&find), ..options };

    let mut budget = Budget::default();
    let mut found = Vec::new();
    for piece in pieces {
        let loaded = budget.read(piece.len(), || read_with(piece.as_bytes(), options));
        if loaded.is_ok() || is_meant_as_pattern(piece) {
            found.push(Candidate { title: name_in(piece), loaded });
        }
    }
    found
}

/// The blocks of code, or else the whole text.
fn code_blocks(text: &str, most: usize) -> Vec<&str> {
    // A fence in a rule file's prose is not the post's.
    if code_block(before_rules(text)).is_none() {
        return vec![text];
    }
    let blocks = std::iter::successors(code_block(text), |(_, rest)| code_block(rest));
    blocks.map(|(block, _)| block).take(most).collect()
}

fn rule_files_in(block: &str) -> &str {
    if block.trim_start().starts_with("@RULE") {
        block
    } else {
        &block[before_rules(block).len()..]
    }
}

fn is_meant_as_pattern(piece: &str) -> bool {
    let starts_pattern = |line: &str| {
        starts_header(line) || ["[M2]", "#Life", "#MCell"].iter().any(|it| line.starts_with(it))
    };
    piece.lines().map(unquoted).any(starts_pattern)
}

fn name_in(piece: &str) -> Option<String> {
    let mut notes = piece.lines().map(unquoted).filter(|line| line.starts_with('#')).map(tagged);
    let (_, name) = notes.find(|&(letter, name)| letter == Some('N') && !name.is_empty())?;
    Some(printable(name))
}

/// Each RLE with its comments, and each apgcode. With fewer than two of those, the whole text.
fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    // Where the comments or the header of the present piece begin.
    let mut start = None;
    let mut is_in_rle = false;
    for line in text.lines() {
        let line_start = offset(text, line);
        let content = unquoted(line);
        let is_remark = is_comment(content) && content != "!";
        is_in_rle |= starts_header(content);
        if !is_in_rle && !is_remark {
            start = None;
            if is_apgcode(content) {
                pieces.push(content);
            }
            continue;
        }
        let piece_start = *start.get_or_insert(line_start);
        if is_in_rle && !is_remark && content.contains('!') {
            pieces.push(&text[piece_start..line_start + line.len()]);
            start = None;
            is_in_rle = false;
        }
    }
    if pieces.len() > 1 { pieces } else { vec![text] }
}
