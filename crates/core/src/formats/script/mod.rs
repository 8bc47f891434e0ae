//! LifeViewer's scripts, which stand in a pattern's comments between `[[` and `]]`.
//!
//! A script can add cells with `PASTE`. Those of the first generation are placed when the file is
//! read, and a comment line then records that this was done, so that a saved pattern does not get
//! them twice. Later pastes are not made: [`LaterPaste`] tells a run where it has to stop.

mod commands;
mod placing;

use std::fmt;

pub(super) use commands::Script;

/// Starts the comment line that says from which generation a script counts. This is a released format.
const START: &str = "Lifelab script: its first pastes are among the cells. It began at generation ";

/// One line of comment, divided into what is outside a script and what is inside.
pub struct CommentLine<'a> {
    pub text: &'a str,
    /// The line's words outside `[[` and `]]`. Only filled in if the line has a part in a script.
    pub prose_words: Vec<&'a str>,
    /// The line's words from `[[` to `]]`, with those brackets.
    pub script_words: Vec<&'a str>,
}

/// Divides each line. A script may go on over several.
pub fn divided<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = CommentLine<'a>> {
    let mut is_in_script = false;
    lines.map(move |text| {
        let mut line = CommentLine { text, prose_words: Vec::new(), script_words: Vec::new() };
        if !is_in_script && !text.contains("[[") {
            return line;
        }
        for word in text.split_whitespace() {
            is_in_script |= word == "[[";
            if is_in_script {
                line.script_words.push(word);
            } else {
                line.prose_words.push(word);
            }
            is_in_script &= word != "]]";
        }
        line
    })
}

/// The lines of a pattern's comments, one of which may hold several.
pub fn lines_of(comments: &[String]) -> impl Iterator<Item = &str> {
    comments.iter().flat_map(|comment| comment.split('\n'))
}

/// The words of all the scripts in `comments`, without their brackets.
pub fn words_in(comments: &[String]) -> impl Iterator<Item = &str> {
    let words = divided(lines_of(comments)).flat_map(|line| line.script_words);
    words.filter(|&word| word != "[[" && word != "]]")
}

/// The comment line which records that a script's first pastes were placed, at this generation.
pub(super) fn start_line(generation: u64) -> String {
    format!("{START}{generation}")
}

/// The generation in a line that `start_line` made.
pub fn start_in(line: &str) -> Option<u64> {
    line.strip_prefix(START)?.parse().ok()
}

/// The generation from which the script counts, if its first pastes have been placed.
pub(super) fn start_of(comments: &[String]) -> Option<u64> {
    lines_of(comments).find_map(start_in)
}

/// The first generation after the start at which a script adds cells. From there on, a run without
/// them is not the run that the pattern's author meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaterPaste {
    pub generation: u64,
}

impl LaterPaste {
    /// The first later paste in `comments`, if a run from `generation` has yet to reach it.
    pub fn after(comments: &[String], generation: u64) -> Option<Self> {
        let delay = Script::read(comments).first_later_paste?;
        let first = start_of(comments).unwrap_or(0).checked_add(delay)?;
        (first > generation).then_some(Self { generation: first })
    }
}

impl fmt::Display for LaterPaste {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "this pattern's LifeViewer script adds cells at generation {}, which Lifelab does not \
             do, so the run is right only up to generation {}",
            self.generation,
            self.generation - 1
        )
    }
}
