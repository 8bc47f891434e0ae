//! Golly's rule files: a `@TABLE` of transitions or a `@TREE`, with `@COLORS` and `@NAMES`.
//!
//! `transitions` expands a table's lines into [`Cases`], and those are compiled into a [`Diagram`]
//! unless it would be too large. A tree is a diagram already.

mod cases;
mod diagram;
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

const MAX_FILE_MIB: usize = 16;
/// The sections that a saved pattern carries.
const SECTIONS: [&str; 4] = ["@TABLE", "@TREE", "@COLORS", "@NAMES"];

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
    /// The file without its prose and its icons.
    source: String,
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

/// A section's heading and its lines.
type Section<'a> = (Line<'a>, Vec<Line<'a>>);

fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for (number, whole) in (1..).zip(text.lines().map(str::trim)) {
        let line = Line { number, text: whole.split('#').next().unwrap_or(whole).trim_end() };
        match sections.last_mut() {
            _ if whole.starts_with('@') => {
                let text = whole.split_whitespace().next().unwrap_or(whole);
                sections.push((Line { number, text }, Vec::new()));
            }
            Some((heading, lines)) if SECTIONS.contains(&heading.text) && !line.text.is_empty() => {
                lines.push(line)
            }
            _ => {}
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
        text.lines()
            .any(|line| SECTIONS[..2].iter().any(|heading| line.trim_start().starts_with(heading)))
    }

    /// The rule that `text` defines.
    pub fn read(name: &str, text: &str) -> Result<Rule, RuleFileError> {
        Ok(Self::compile(name, text)?.into())
    }

    pub(super) fn built_in(text: &str) -> Rule {
        let name = Self::name_in(text).expect("a built-in rule has a name");
        Self { is_built_in: true, ..Self::compile(name, text).expect("a built-in rule is valid") }
            .into()
    }

    fn compile(name: &str, text: &str) -> Result<Self, RuleFileError> {
        let first = Line { number: 1, text };
        if text.len() > MAX_FILE_MIB << 20 {
            return Err(first.fault(format!("a rule file can be at most {MAX_FILE_MIB} MiB")));
        }
        let mut sections = sections(text);
        let main = sections.iter().position(|(heading, _)| SECTIONS[..2].contains(&heading.text));
        let main =
            sections.remove(main.ok_or_else(|| first.fault("it has no @TABLE or @TREE section"))?);
        let transitions = match &main {
            (heading, lines) if heading.text == "@TABLE" => transitions::read(*heading, lines)?,
            (heading, lines) => tree::read(*heading, lines)?,
        };
        sections.retain(|(heading, _)| SECTIONS[2..].contains(&heading.text));
        let style = Style::read(transitions.states, &sections);
        let source =
            format!("@RULE {name}\n{}{}", spell(std::slice::from_ref(&main)), spell(&sections));
        let table = Self { name: name.into(), transitions, style, source, is_built_in: false };
        if table.next(|_| 0) != 0 {
            return Err(main.0.fault("empty space does not stay empty under this rule"));
        }
        Ok(table)
    }

    /// This rule with the colours and names in `text`.
    pub fn restyled(&self, text: &str) -> Result<Rule, RuleFileError> {
        Self::read(&self.name, &format!("{}\n{text}", self.source))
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
        self.inputs().len() == 7
    }

    pub(super) fn colour(&self, state: u8) -> [u8; 3] {
        self.style.colours.get(usize::from(state)).copied().unwrap_or_default()
    }

    pub(super) fn state_name(&self, state: u8) -> Option<&str> {
        self.style.names.get(usize::from(state))?.as_deref()
    }

    pub(super) fn source(&self) -> Option<&str> {
        (!self.is_built_in).then_some(&self.source)
    }
}

fn spell(sections: &[Section]) -> String {
    let lines = sections.iter().flat_map(|(heading, lines)| [heading].into_iter().chain(lines));
    lines
        .flat_map(|line| {
            line.text.chars().map(|c| if c.is_control() { ' ' } else { c }).chain(['\n'])
        })
        .collect()
}

impl From<Table> for Rule {
    fn from(table: Table) -> Self {
        Self(Family::Table(Arc::new(table)))
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}
