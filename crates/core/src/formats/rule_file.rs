//! Rule files that come with a pattern, and the way to those that do not.
//!
//! An RLE carries its rule file after the `!`, as in Golly. A macrocell has no such place, so there
//! each line of it follows [`CARRIED`], which other programs take for a comment.

use std::io::{self, Write};

use crate::life::{Family, Pattern, Rule, RuleError, Table};

pub(super) const CARRIED: &str = "#@ ";
const HEADING: &str = "@RULE";

/// Finds the rule of a name, or says what is wrong or where it looked.
pub type FindRule<'a> = &'a dyn Fn(&str) -> Result<Rule, String>;

/// The rule for notation, or else for a name.
pub fn rule_for(text: &str, find: Option<FindRule>) -> Result<Rule, String> {
    match find {
        Some(find) => Rule::from_notation(text).or_else(|_| find(text.trim())),
        None => text.parse().map_err(|error: RuleError| error.to_string()),
    }
}

/// What a rule's file is called, without `.rule`, if the name is one that a pattern file can hold.
pub fn file_stem(name: &str) -> Option<String> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_+.()/\\".contains(c);
    let is_name = (1..=200).contains(&name.len()) && name.chars().all(is_plain);
    (is_name && Rule::from_notation(name).is_err()).then(|| name.replace(['/', '\\'], "_"))
}

/// The rule in the file `text`, which messages call `label`. A file with only colours and names
/// restyles the rule that would `otherwise` be found.
pub fn rule_in(
    name: &str,
    label: &str,
    text: &str,
    otherwise: impl FnOnce() -> Result<Rule, String>,
) -> Result<Rule, String> {
    let rule = if Table::has_transitions(text) {
        Table::read(name, text)
    } else {
        let rule = otherwise()?;
        let Family::Table(table) = rule.family() else { return Ok(rule) };
        table.restyled(text)
    };
    rule.map_err(|error| format!("{label}, {error}"))
}

/// Where the rule files at the end of `text` begin.
pub(super) fn start_in(text: &str) -> usize {
    let starts_line = |&at: &usize| text[..at].trim_end_matches([' ', '\t']).ends_with('\n');
    text.match_indices(HEADING).map(|(at, _)| at).find(starts_line).unwrap_or(text.len())
}

/// The file of the rule `name` that `text` carries, after enough blank lines to keep its lines'
/// numbers.
pub(super) fn carried(text: &str, name: &str) -> Option<String> {
    let uncommented = |line| str::strip_prefix(line, CARRIED).unwrap_or(line);
    let is_heading = |line| uncommented(line).trim_start().starts_with(HEADING);
    text.find(HEADING)?;
    let first = text
        .lines()
        .position(|line| is_heading(line) && Table::name_in(uncommented(line)) == Some(name))?;
    let mut lines = text.lines().skip(first);
    let is_commented = lines.next()?.starts_with(CARRIED);
    let lines =
        lines.take_while(|line| !is_heading(line) && (!is_commented || line.starts_with(CARRIED)));
    Some("\n".repeat(first + 1) + &lines.map(uncommented).collect::<Vec<_>>().join("\n"))
}

/// Writes the rule file that `pattern` needs, if it needs one, each line after `prefix`.
pub(super) fn write(pattern: &Pattern, prefix: &str, out: &mut dyn Write) -> io::Result<()> {
    let source = pattern.rule.as_ref().and_then(Rule::source).unwrap_or_default();
    source.lines().try_for_each(|line| writeln!(out, "{prefix}{line}"))
}
