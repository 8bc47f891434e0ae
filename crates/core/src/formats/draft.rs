//! What a reader has gathered, and the steps from there to a pattern that all formats share.

use std::io::{self, Write};

use super::{
    Fault, Loaded, ReadOptions, printable,
    rule_field::{RuleField, golly_origin},
    text::number,
};
use crate::{
    life::{Cells, Pattern, Point, Shape, Size, Topology, WanderState},
    platform::memory::DEFAULT_CAP_MIB,
};

const MAX_COMMENTS: usize = 100_000;
const MAX_NOTE_BYTES: usize = 10_000;
/// Reading a rule costs a thousand times as much as reading any other line.
const MAX_RULES: usize = 100;

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// Adding `offset` gives Golly's coordinates.
    pub shape: Shape,
    pub offset: Point,
    pub field: RuleField,
    pub generation: u64,
    pub wander: WanderState,
    pub name: Option<String>,
    pub author: Option<String>,
    /// The memory cap on unfolding a tree onto a board.
    pub max_memory_mib: Option<usize>,
    comments: Vec<String>,
    warnings: Vec<String>,
    rules_set: usize,
}

impl From<Cells> for Draft {
    fn from(cells: Cells) -> Self {
        Self { shape: Shape::Cells(cells), ..Self::default() }
    }
}

impl Draft {
    /// Puts cells whose (0, 0) is a top left corner on a board with dead edges.
    pub fn give_edges(&mut self, size: Size) {
        self.field.topology = Some(Topology::Walled(size));
        self.offset = golly_origin(self.field.topology);
    }

    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|earlier| earlier == warning) {
            self.warnings.push(warning.into());
        }
    }

    pub fn set_rule(&mut self, text: &str, options: ReadOptions) -> Result<(), Fault> {
        self.rules_set += 1;
        if self.rules_set > MAX_RULES {
            return Err(Fault::at(
                text,
                format!("the rule is given more than {MAX_RULES} times, or a table more than 5"),
            ));
        }
        self.field = RuleField::parse(text, options.rules)?;
        // Compiling a table may take a noticeable time.
        self.rules_set += if self.field.rule.as_ref().is_some_and(|rule| rule.source().is_some()) {
            MAX_RULES / 5
        } else {
            0
        };
        Ok(())
    }

    pub fn set_generation(&mut self, word: &str) -> Result<(), Fault> {
        self.generation = number(word, "a generation from 0 to 2^64 - 1")?;
        Ok(())
    }

    /// Takes in a `#` line that is a name, an author or a comment.
    pub fn note(&mut self, line: &str) {
        match tagged(line) {
            (Some('N'), name) if self.name.is_none() => self.name = self.label(name),
            (Some('O'), author) if self.author.is_none() => self.author = self.label(author),
            (_, comment) => self.comment(comment),
        }
    }

    pub fn comment(&mut self, text: &str) {
        if self.comments.len() < MAX_COMMENTS {
            let comment = self.kept(text);
            self.comments.push(comment);
        } else {
            self.warn("only the first 100,000 lines of comments were kept");
        }
    }

    /// A name or an author, unless it is blank.
    pub fn label(&mut self, text: &str) -> Option<String> {
        Some(self.kept(text).trim_start().to_owned()).filter(|label| !label.is_empty())
    }

    fn kept(&mut self, text: &str) -> String {
        if text.len() > MAX_NOTE_BYTES {
            self.warn("a line of comment was cut off after 10,000 bytes");
        }
        printable(&text[..text.floor_char_boundary(MAX_NOTE_BYTES)]).trim_end().into()
    }

    pub fn finish(mut self) -> Result<Loaded, Fault> {
        let RuleField { rule, wanders, topology } = self.field.clone();
        match topology {
            Some(topology) => self.move_onto(topology)?,
            None if wanders => {
                return Err(Fault::general(
                    "wanderers need a board, such as :P64,64 after the rule",
                ));
            }
            None => {}
        }
        let Self { shape, generation, name, author, comments, warnings, .. } = self;
        let wander = wanders.then_some(self.wander);
        let pattern = Pattern { shape, rule, topology, generation, name, author, comments, wander };
        Ok(Loaded { pattern, warnings })
    }

    /// Goes over to the board's own coordinates.
    fn move_onto(&mut self, topology: Topology) -> Result<(), Fault> {
        let (board, cap_mib) = (topology.extent(), self.max_memory_mib.unwrap_or(DEFAULT_CAP_MIB));
        let corner = golly_origin(self.field.topology) - self.offset;
        let inside = match &self.shape {
            Shape::Cells(cells) => cells.clipped(board.translated(corner)),
            Shape::Tree(tree) => {
                tree.cells_under_cap(board.translated(corner), cap_mib).map_err(Fault::general)?
            }
        };
        let outside = self.shape.population() - u128::from(inside.population());
        if outside > 0 {
            let grid = topology.size().map_or("grid".into(), |size| format!("{size} board"));
            self.warn(&format!("cells outside the {grid} were dropped: {outside}"));
        }
        // Frees the old cells first.
        self.shape = Shape::default();
        self.shape = Shape::Cells(inside.translated(Point::ZERO - corner));
        Ok(())
    }
}

/// Splits a `#` line into its letter, in upper case, and its text. `#Note` has no letter.
pub(super) fn tagged(line: &str) -> (Option<char>, &str) {
    let rest = line.strip_prefix('#').unwrap_or(line);
    let (word, text) = rest.split_once(char::is_whitespace).unwrap_or((rest, &rest[rest.len()..]));
    match word.as_bytes() {
        [] => (None, text),
        [letter] if letter.is_ascii_alphabetic() => {
            (Some(letter.to_ascii_uppercase().into()), text)
        }
        [b'r' | b'R', ..] if word.contains('/') && text.is_empty() => (Some('R'), &word[1..]),
        _ => (None, rest),
    }
}

/// Writes a pattern's name, author and comments, each line after its own prefix.
pub(super) fn write_notes(
    pattern: &Pattern,
    [name, author, comment]: [&str; 3],
    out: &mut dyn Write,
) -> io::Result<()> {
    let labels = [(name, &pattern.name), (author, &pattern.author)];
    let labels = labels.into_iter().filter_map(|(prefix, text)| Some((prefix, text.as_deref()?)));
    let comments = pattern.comments.iter().flat_map(|text| text.split('\n'));
    labels.chain(comments.map(|text| (comment, text))).try_for_each(|(prefix, text)| {
        writeln!(out, "{}", format!("{prefix} {}", printable(text)).trim_end())
    })
}
