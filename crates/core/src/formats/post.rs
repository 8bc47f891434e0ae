//! Forum posts and the like, which may hold several patterns.

use super::{
    ReadOptions,
    apgcode::is_apgcode,
    paste::code_block,
    read_with,
    rle::starts_header,
    text::{is_comment, offset},
};
use crate::life::Pattern;

/// A longer text is a file of one pattern, and no more patterns than this are offered.
pub const MAX_POST_BYTES: usize = 1 << 20;
const MAX_PATTERNS: usize = 100;

/// Each pattern in the text, if there are several. Code that is no pattern is passed over.
pub fn patterns_in_post(text: &str, options: ReadOptions) -> Option<Vec<Pattern>> {
    if text.len() > MAX_POST_BYTES {
        return None;
    }
    let blocks = std::iter::successors(code_block(text), |(_, rest)| code_block(rest));
    let mut blocks: Vec<&str> = blocks.map(|(block, _)| block).take(MAX_PATTERNS).collect();
    blocks.extend(blocks.is_empty().then_some(text));
    let pieces: Vec<&str> = blocks.into_iter().flat_map(pieces).take(MAX_PATTERNS).collect();
    pieces.get(1)?;
    let patterns = pieces.iter().filter_map(|piece| read_with(piece.as_bytes(), options).ok());
    Some(patterns.map(|loaded| loaded.pattern).collect::<Vec<_>>()).filter(|all| all.len() > 1)
}

/// Each RLE with its comments, and each apgcode. With fewer than two of those, the whole text.
fn pieces(text: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut is_in_rle) = (Vec::new(), None, false);
    for line in text.lines() {
        let (at, content) = (offset(text, line), line.trim_start_matches(['>', ' ']).trim_end());
        is_in_rle |= starts_header(content);
        let is_remark = is_comment(content) && content != "!";
        if is_in_rle || is_remark {
            start.get_or_insert(at);
        } else {
            start = None;
            pieces.extend(is_apgcode(content).then_some(content));
        }
        if is_in_rle && !is_remark && content.contains('!') {
            pieces.extend(start.take().map(|start| &text[start..at + line.len()]));
            is_in_rle = false;
        }
    }
    if pieces.len() > 1 { pieces } else { vec![text] }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn populations(text: &str) -> Option<Vec<u128>> {
        let patterns = patterns_in_post(text, ReadOptions::default())?;
        Some(patterns.iter().map(|pattern| pattern.shape.population()).collect())
    }

    #[test]
    fn patterns_are_found_in_blocks_of_code_and_among_prose() {
        let (glider, block) = ("#N G\nx = 3, y = 3\nbo$2bo$\n3o!", "x = 2, y = 2\n2o$2o!");
        for post in [
            format!("Look!\n[code]{glider}[/code] and [code]make all[/code][code]{block}[/code]"),
            format!("Look!\n{glider}\nWow! Then:\n\n{block}\nBye").replace('\n', "\r\n"),
            format!("```\n{glider}\n{block}\n```").replace('\n', "\n> "),
            "xq4_153\nand\nxs4_33".into(),
        ] {
            assert_eq!(populations(&post), Some(vec![5, 4]), "{post}");
        }
        assert_eq!(populations(&format!("Look!\n[code]{glider}[/code][code]ls[/code]")), None);
    }
}
