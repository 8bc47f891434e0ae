//! What is wrong with a formula, and where.

use std::{fmt, ops::Range};

/// The most characters that a message quotes on each side of the place.
const CONTEXT: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormulaError {
    pub why: String,
    /// Which formula is at fault, counting from 1.
    pub formula: usize,
    /// The first character that is at fault, counting from 1.
    pub column: usize,
    /// The formula round that place, and under it a line that points there.
    pub excerpt: String,
}

impl FormulaError {
    /// An error in the bytes `span` of the formula `line`, which has this `index` among the others.
    pub(super) fn new(index: usize, line: &str, span: Range<usize>, why: String) -> Self {
        let start = line[..span.start].chars().count();
        let length = line[span].chars().count().clamp(1, CONTEXT);

        let skipped = start.saturating_sub(CONTEXT);
        let shown = start - skipped + length + CONTEXT;
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let quoted: String = line.chars().skip(skipped).take(shown).map(visible).collect();
        let before = if skipped > 0 { "..." } else { "" };
        let after = if line.chars().count() > skipped + shown { "..." } else { "" };

        let indent = " ".repeat(before.len() + start - skipped);
        let pointer = "^".repeat(length);
        let excerpt = format!("{before}{quoted}{after}\n{indent}{pointer}");
        Self { why, formula: index + 1, column: start + 1, excerpt }
    }
}

impl fmt::Display for FormulaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { why, formula, column, excerpt } = self;
        write!(f, "formula {formula}, column {column}: {why}")?;
        excerpt.lines().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl std::error::Error for FormulaError {}
