//! The built-in patterns, embedded from `assets/patterns`: one RLE file each.
//!
//! ```text
//! #N Glider
//! #O Richard K. Guy
//! #C A sentence on what to watch for.
//! #C Category: Spaceships
//! #C Alias: Featherweight spaceship
//! #C Claim: Spaceship, c/4 diagonal, heading south-east, period 4
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```
//!
//! The discoverer (`#O`) and aliases are optional, as are the lines `#C Previews its rule` and
//! `#C A showpiece`. There is at least one claim, and the tests run every one: `tests.rs` lists
//! their forms.

pub mod guide;
mod identity;
pub mod plain_words;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use identity::Identity;

use crate::{formats, life::Pattern};

/// Each file's name and text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/patterns.rs"));

/// How many characters of an unknown name are compared and quoted.
const MAX_NAME_CHARS: usize = 80;
/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const LEAST_LIKENESS: f64 = 0.5;
/// This many letters, found within a name, are enough to suggest it.
const SHORTEST_PART: usize = 3;

/// A built-in pattern.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub category: Category,
    /// A sentence on what to watch for.
    pub about: String,
    pub discoverer: Option<String>,
    pub pattern: Pattern,
    pub aliases: Vec<String>,
    /// Whether it stands for its rule among the rules on offer.
    pub is_preview: bool,
    /// Whether the library opens on it.
    pub is_showpiece: bool,
    /// What the pattern does, in words that the tests check by running it.
    pub claims: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Category {
    StillLifes,
    Oscillators,
    Spaceships,
    Guns,
    Methuselahs,
    Growth,
    Computing,
    OtherRules,
}

impl Category {
    pub const ALL: [Self; 8] = [
        Self::StillLifes,
        Self::Oscillators,
        Self::Spaceships,
        Self::Guns,
        Self::Methuselahs,
        Self::Growth,
        Self::Computing,
        Self::OtherRules,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::StillLifes => "Still lifes",
            Self::Oscillators => "Oscillators",
            Self::Spaceships => "Spaceships",
            Self::Guns => "Guns",
            Self::Methuselahs => "Methuselahs",
            Self::Growth => "Growth",
            Self::Computing => "Computing",
            Self::OtherRules => "Other rules",
        }
    }
}

/// A name that is not in the library.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no pattern named {name:?}{}", hint(*.nearest))]
pub struct UnknownPattern {
    pub name: String,
    pub nearest: Option<&'static str>,
}

fn hint(nearest: Option<&str>) -> String {
    nearest.map(|name| format!("; did you mean {name:?}?")).unwrap_or_default()
}

/// Every pattern, by category and then by name.
pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let parse =
            |&(file, text)| Entry::parse(text).unwrap_or_else(|why| panic!("{file}: {why}"));
        let mut entries: Vec<_> = FILES.iter().map(parse).collect();
        entries.sort_by_cached_key(|entry| (entry.category, entry.name.to_lowercase()));
        entries
    });
    &ENTRIES
}

/// The pattern with this name or alias, whatever its case, spaces and punctuation.
pub fn find(name: &str) -> Result<&'static Entry, UnknownPattern> {
    let name: String = name.chars().take(MAX_NAME_CHARS).collect();
    let wanted = key(&name);
    let has_name = |entry: &&Entry| entry.names().any(|own| key(own) == wanted);
    entries()
        .iter()
        .find(has_name)
        .ok_or_else(|| UnknownPattern { name, nearest: nearest(&wanted) })
}

/// The name of the pattern that was most likely meant by this key, if any is close.
fn nearest(wanted: &str) -> Option<&'static str> {
    let mut best = None;
    let mut best_likeness = LEAST_LIKENESS;
    for entry in entries() {
        for own in entry.names().map(key) {
            let mut likeness = strsim::normalized_damerau_levenshtein(&own, wanted);
            if wanted.len() >= SHORTEST_PART && own.contains(wanted) {
                likeness += LEAST_LIKENESS;
            }
            if likeness >= best_likeness {
                best = Some(entry.name.as_str());
                best_likeness = likeness;
            }
        }
    }
    best
}

/// The patterns whose descriptions hold every word of `query`, those that have it in a name first.
pub fn search(query: &str) -> Vec<&'static Entry> {
    let wanted = key(query);
    let words = words(query);
    let is_named = |entry: &Entry| entry.names().any(|name| key(name).contains(&wanted));
    let (named, others): (Vec<_>, Vec<_>) = entries().iter().partition(|entry| is_named(entry));
    named.into_iter().chain(others.into_iter().filter(|entry| entry.mentions(&words))).collect()
}

impl Entry {
    fn parse(text: &str) -> Result<Self, String> {
        let mut pattern =
            formats::read(text.as_bytes()).map_err(|error| error.to_string())?.pattern;
        // Removes the comments that start with `field`, and gives the rest of each.
        let mut take = |field: &str| -> Vec<String> {
            let lines = pattern.comments.extract_if(.., |line| line.starts_with(field));
            lines.map(|line| line[field.len()..].trim().to_owned()).collect()
        };
        let label = take("Category:").concat();
        let category = Category::ALL.into_iter().find(|category| category.label() == label);
        let aliases = take("Alias:");
        let claims = take("Claim:");
        let is_preview = !take("Previews its rule").is_empty();
        let is_showpiece = !take("A showpiece").is_empty();
        Ok(Self {
            is_preview,
            is_showpiece,
            name: pattern.name.clone().ok_or("it has no #N line")?,
            category: category.ok_or(format!("{label:?} is not a category"))?,
            about: prose(&pattern),
            discoverer: pattern.author.clone(),
            pattern,
            aliases,
            claims,
        })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.aliases).map(String::as_str)
    }

    /// Whether the description has every word of `wanted`.
    ///
    /// A word matches the start of a word. A number must match whole: period 3 is not period 30.
    fn mentions(&self, wanted: &[String]) -> bool {
        let prose = [&self.about].into_iter().chain(&self.discoverer).chain(self.claims.first());
        let texts = self.names().chain([self.category.label()]).chain(prose.map(String::as_str));
        let known: Vec<_> = texts.flat_map(words).collect();
        wanted.iter().all(|word| match word.parse::<u64>() {
            Ok(_) => known.contains(word),
            Err(_) => known.iter().any(|known| known.starts_with(word)),
        })
    }
}

/// The comments, less the lines that put labels on the board.
fn prose(pattern: &Pattern) -> String {
    let lines = pattern.comments.iter().filter(|line| !line.starts_with("Lifelab "));
    lines.map(String::as_str).collect::<Vec<_>>().join(" ")
}

/// A name without its case, spaces and punctuation.
fn key(name: &str) -> String {
    words(name).concat()
}

fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’', ','], "");
    text.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).map(String::from).collect()
}
