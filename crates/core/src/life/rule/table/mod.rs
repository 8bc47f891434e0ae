//! Golly's rule files: a `@TABLE` of transitions or a `@TREE`, with `@COLORS`, `@NAMES` and `@ICONS`.
//!
//! `transitions` expands a table's lines into [`Cases`], and those are compiled into a [`Diagram`]
//! unless it would be too large. A tree is a diagram already.

mod cases;
mod diagram;
mod icons;
mod source;
mod style;
mod symmetries;
#[cfg(test)]
mod tests;
mod transitions;
mod tree;

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use self::{cases::Cases, style::Style};
use super::{Family, Rule};
use crate::life::Point;

pub use diagram::Diagram;
pub use icons::Icons;

const MAX_FILE_MIB: usize = 16;
/// A file has one of these sections. If it has both, the first counts.
const TRANSITION_HEADINGS: [&str; 2] = ["@TABLE", "@TREE"];
const STYLE_HEADINGS: [&str; 2] = ["@COLORS", "@NAMES"];
/// A cell and its six neighbours.
const HEXAGONAL_INPUTS: usize = 7;

/// What is wrong with a rule file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {why}")]
pub struct RuleFileError {
    pub line: usize,
    pub why: String,
}

/// A line without its comment, and its number.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn fault(self, why: impl Into<String>) -> RuleFileError {
        RuleFileError { line: self.number, why: why.into() }
    }
}

#[derive(Debug)]
pub struct Table {
    name: String,
    transitions: Transitions,
    style: Style,
    /// The whole file, which a saved pattern carries.
    source: String,
    /// The lines that decide how the rule runs and looks. Tables are equal if these are.
    definition: String,
    is_built_in: bool,
}

#[derive(Debug)]
struct Transitions {
    states: u16,
    /// The offsets of the cells that are looked at, in order.
    inputs: Vec<Point>,
    lookup: Lookup,
}

#[derive(Debug)]
enum Lookup {
    Diagram(Diagram),
    Cases(Cases),
}

/// A line that starts with `@`, and the lines with content that follow it.
struct Section<'a> {
    heading: Line<'a>,
    lines: Vec<Line<'a>>,
}

impl Section<'_> {
    fn is_one_of(&self, headings: [&str; 2]) -> bool {
        headings.contains(&self.heading.text)
    }
}

/// The sections of a file. Only those of transitions, colours and names get their lines.
fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for (number, whole) in (1..).zip(text.lines().map(str::trim)) {
        if whole.starts_with('@') {
            let text = whole.split_whitespace().next().unwrap_or(whole);
            sections.push(Section { heading: Line { number, text }, lines: Vec::new() });
            continue;
        }
        let text = whole.split('#').next().unwrap_or(whole).trim_end();
        if let Some(section) = sections.last_mut()
            && (section.is_one_of(TRANSITION_HEADINGS) || section.is_one_of(STYLE_HEADINGS))
            && !text.is_empty()
        {
            section.lines.push(Line { number, text });
        }
    }
    sections
}

impl Table {
    /// The name after `@RULE` on the first line.
    pub fn name_in(text: &str) -> Option<&str> {
        text.trim_start().lines().next()?.strip_prefix("@RULE")?.split_whitespace().next()
    }

    /// Whether a file is a rule, and not only colours and names for another of the same name.
    pub fn has_transitions(text: &str) -> bool {
        let mut first_words = text.lines().filter_map(|line| line.split_whitespace().next());
        first_words.any(|word| TRANSITION_HEADINGS.contains(&word))
    }

    /// The rule that `text` defines.
    pub fn read(name: &str, text: &str) -> Result<Rule, RuleFileError> {
        Ok(Self::compile(name, text)?.into())
    }

    pub(super) fn built_in(text: &str) -> Rule {
        let name = Self::name_in(text).expect("a built-in rule has a name");
        let table = Self::compile(name, text).expect("a built-in rule is valid");
        Self { is_built_in: true, ..table }.into()
    }

    fn compile(name: &str, text: &str) -> Result<Self, RuleFileError> {
        let first = Line { number: 1, text };
        if text.len() > MAX_FILE_MIB << 20 {
            return Err(first.fault(format!("a rule file can be at most {MAX_FILE_MIB} MiB")));
        }
        // A rule has to mean the same once it has been saved.
        let text = &source::blanked(text);
        let sections = sections(text);
        let Some(main) = sections.iter().find(|section| section.is_one_of(TRANSITION_HEADINGS))
        else {
            return Err(first.fault("it has no @TABLE or @TREE section"));
        };
        let transitions = match main.heading.text {
            "@TABLE" => transitions::read(main.heading, &main.lines)?,
            _ => tree::read(main.heading, &main.lines)?,
        };
        let styles: Vec<&Section> =
            sections.iter().filter(|section| section.is_one_of(STYLE_HEADINGS)).collect();
        let table = Self {
            name: name.into(),
            style: Style::read(transitions.states, &styles, Icons::read(text)),
            transitions,
            source: source::carried(name, text),
            definition: definition(main, &styles),
            is_built_in: false,
        };
        if table.next(|_| 0) != 0 {
            return Err(main.heading.fault("empty space does not stay empty under this rule"));
        }
        Ok(table)
    }

    /// This rule with the colours and names in `text`.
    pub fn restyled(&self, text: &str) -> Result<Rule, RuleFileError> {
        Self::read(&self.name, &source::restyled(&self.name, &self.source, text))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn states(&self) -> u16 {
        self.transitions.states
    }

    pub fn inputs(&self) -> &[Point] {
        &self.transitions.inputs
    }

    pub fn diagram(&self) -> Option<&Diagram> {
        if let Lookup::Diagram(diagram) = &self.transitions.lookup { Some(diagram) } else { None }
    }

    pub fn next(&self, at: impl Fn(Point) -> u8) -> u8 {
        let states = self.inputs().iter().map(|&offset| at(offset));
        match &self.transitions.lookup {
            Lookup::Diagram(diagram) => diagram.walk(states),
            Lookup::Cases(cases) => cases.first_match(states).unwrap_or(at(Point::ZERO)),
        }
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        self.inputs().len() == HEXAGONAL_INPUTS
    }

    pub(super) fn colour(&self, state: u8) -> [u8; 3] {
        self.style.colours.get(usize::from(state)).copied().unwrap_or_default()
    }

    pub(super) fn icons(&self) -> Option<&Icons> {
        self.style.icons.as_ref()
    }

    pub(super) fn state_name(&self, state: u8) -> Option<&str> {
        self.style.names.get(usize::from(state))?.as_deref()
    }

    pub(super) fn source(&self) -> Option<&str> {
        (!self.is_built_in).then_some(&self.source)
    }
}

fn definition(main: &Section, styles: &[&Section]) -> String {
    let mut definition = String::new();
    for section in [&main].into_iter().chain(styles) {
        for line in [&section.heading].into_iter().chain(&section.lines) {
            let words: Vec<&str> = line.text.split(source::is_blank).collect();
            definition.push_str(&words.join(" "));
            definition.push('\n');
        }
    }
    definition
}

impl From<Table> for Rule {
    fn from(table: Table) -> Self {
        Self(Family::Table(Arc::new(table)))
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.definition == other.definition
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}
