//! Rule files that come with a pattern, and the way to those that do not.
//!
//! An RLE carries its rule file after the `!`, as in Golly. A macrocell has no such place, so there
//! each line of it follows [`CARRIED`], which other programs take for a comment.

use std::io::{self, Write};

use super::{paste, rle_header::starts_header, text::offset};
use crate::life::{Family, Pattern, Rule, RuleError, Table};

pub(super) const CARRIED: &str = "#@ ";
const HEADING: &str = "@RULE";
const MAX_NAME_BYTES: usize = 200;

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
    let is_name = (1..=MAX_NAME_BYTES).contains(&name.len()) && name.chars().all(is_plain);
    if !is_name || Rule::from_notation(name).is_ok() {
        return None;
    }
    Some(name.replace(['/', '\\'], "_"))
}

/// The text of a rule file.
pub struct RuleFile {
    /// What messages call the file.
    label: String,
    text: String,
    /// How many lines were put in front of the file's own.
    added_lines: usize,
}

impl RuleFile {
    pub fn new(label: String, text: String) -> Self {
        Self { label, text, added_lines: 0 }
    }

    /// Finds the rule `name` in one folder or archive: as a `.rule` file, or as an older `.table`
    /// or `.tree` with its `.colors`. `open` gives the file of a name, if there is one.
    pub fn find(
        name: &str,
        open: impl Fn(&str) -> Result<Option<Self>, String>,
    ) -> Result<Option<Self>, String> {
        let Some(stem) = file_stem(name) else { return Ok(None) };
        if let Some(mut file) = open(&format!("{stem}.rule"))? {
            // Rules such as Worm-1 and Worm-2 keep their colours and icons in Worm-shared.rule.
            let has_a_style = ["\n@COLORS", "\n@ICONS"].iter().any(|it| file.text.contains(it));
            if let Some((family, _)) = stem.rsplit_once('-')
                && !has_a_style
                && let Ok(Some(shared)) = open(&format!("{family}-shared.rule"))
                && let Some(first_section) = shared.text.find("\n@")
            {
                file.text.push_str(&shared.text[first_section..]);
            }
            return Ok(Some(file));
        }
        for (extension, heading) in [("table", "@TABLE"), ("tree", "@TREE")] {
            let Some(bare) = open(&format!("{stem}.{extension}"))? else { continue };
            let mut text = format!("{heading}\n{}\n", bare.text);
            if let Some(colours) = open(&format!("{stem}.colors"))? {
                text.push_str(&colours_section(&colours.text));
            }
            return Ok(Some(Self { label: bare.label, text, added_lines: 1 }));
        }
        Ok(None)
    }

    /// The file's rule. A file with only colours and names restyles the rule that would
    /// `otherwise` be found.
    pub fn rule(
        &self,
        name: &str,
        otherwise: impl FnOnce() -> Result<Rule, String>,
    ) -> Result<Rule, String> {
        let rule = if Table::has_transitions(&self.text) {
            Table::read(name, &self.text)
        } else {
            let plain = otherwise().map_err(|why| {
                let lack = "it has no @TABLE or @TREE, so it can only colour another rule";
                format!("{}: {lack}, but {why}", self.label)
            })?;
            let Family::Table(table) = plain.family() else { return Ok(plain) };
            table.restyled(&self.text)
        };
        rule.map_err(|error| {
            let line = error.line.saturating_sub(self.added_lines).max(1);
            format!("{}, line {line}: {}", self.label, error.why)
        })
    }
}

/// A `.colors` file as a `@COLORS` section. Its lines are like `color = 1 255 0 0`.
fn colours_section(old_file: &str) -> String {
    let mut section = String::from("@COLORS\n");
    for line in old_file.lines().filter(|line| !line.trim_start().starts_with('#')) {
        if let Some((_, numbers)) = line.split_once('=') {
            section.push_str(numbers.trim());
            section.push('\n');
        }
    }
    section
}

/// The rule file in pasted text, if that holds one and no pattern before it.
pub fn rule_text_in(pasted: &str) -> Option<&str> {
    if !pasted.contains(HEADING) {
        return None;
    }
    let is_bare = pasted.trim_start().starts_with(HEADING);
    let block = match paste::code_block(pasted) {
        Some((block, _)) if !is_bare => block,
        _ => pasted,
    };
    let text = block.trim_start();
    let follows_pattern = pasted[..offset(pasted, text)].lines().any(starts_header);
    (text.starts_with(HEADING) && !follows_pattern).then_some(text)
}

/// `text` without the rule files at its end.
pub(super) fn before_rules(text: &str) -> &str {
    let starts_line = |&at: &usize| text[..at].trim_end_matches([' ', '\t']).ends_with('\n');
    let start = text.match_indices(HEADING).map(|(at, _)| at).find(starts_line);
    &text[..start.unwrap_or(text.len())]
}

/// The rule `name` from the file that `text` carries for it, or else from `find`.
pub(super) fn carried_or(text: &str, name: &str, find: Option<FindRule>) -> Result<Rule, String> {
    let otherwise = || rule_for(name, find);
    match carried(text, name) {
        Some(file) => file.rule(name, otherwise),
        None => otherwise(),
    }
}

/// Whether saving a pattern under `rule` writes back every rule file that `text` carries.
pub(super) fn carries_only(text: &str, rule: Option<&Rule>) -> bool {
    if !text.contains(HEADING) {
        return true;
    }
    let kept_name = rule.and_then(Rule::source).and_then(Table::name_in);
    let mut names = text.lines().filter(|line| is_heading(line)).map(name_after_heading);
    match names.next() {
        Some(first) => first.is_some() && first == kept_name && names.next().is_none(),
        None => true,
    }
}

/// Whether a macrocell's line belongs to its rule file. An empty one may have lost its space.
pub(super) fn is_carried(line: &str) -> bool {
    line.starts_with(CARRIED) || line == CARRIED.trim_end()
}

fn uncommented(line: &str) -> &str {
    if is_carried(line) { line.get(CARRIED.len()..).unwrap_or_default() } else { line }
}

fn is_heading(line: &str) -> bool {
    uncommented(line).trim_start().starts_with(HEADING)
}

fn name_after_heading(line: &str) -> Option<&str> {
    Table::name_in(uncommented(line))
}

/// The file of the rule `name` that `text` carries.
fn carried(text: &str, name: &str) -> Option<RuleFile> {
    if !text.contains(HEADING) || file_stem(name).is_none() {
        return None;
    }
    let lines_before = text.lines().position(|line| name_after_heading(line) == Some(name))?;
    let mut lines = text.lines().skip(lines_before);
    let heading = lines.next()?;
    let is_in_macrocell = is_carried(heading);
    let belongs = |line: &&str| !is_heading(line) && (!is_in_macrocell || is_carried(line));

    // With these blank lines, a message gives the line's number in the pattern's file.
    let mut file = "\n".repeat(lines_before);
    for line in [heading].into_iter().chain(lines.take_while(belongs)) {
        file.push_str(uncommented(line));
        file.push('\n');
    }
    Some(RuleFile::new("in its rule file".into(), file))
}

/// Writes the rule file that `pattern` needs, if it needs one, each line after `prefix`.
pub(super) fn write(pattern: &Pattern, prefix: &str, out: &mut dyn Write) -> io::Result<()> {
    let source = pattern.rule.as_ref().and_then(Rule::source).unwrap_or_default();
    for line in source.lines() {
        writeln!(out, "{prefix}{line}")?;
    }
    Ok(())
}
