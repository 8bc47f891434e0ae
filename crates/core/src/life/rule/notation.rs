//! Rule strings: the notation of one of the [`FAMILIES`], or a name.

use std::{fmt, str::FromStr};

use super::{
    Family, LifeLike, NAMED_RULES, Rule, birth_survival, larger,
    life_like::Notation,
    map, marked,
    named::{self, NamedRule},
    von_neumann, wolfram,
};

/// Reads notation without its spaces and its grid, or gives `None` if it is another family's.
type Reader = fn(&str) -> Option<Result<Rule, String>>;

/// The first to recognise some notation reads it. Births and survivals take all that does not look
/// like a name, so they come last.
const FAMILIES: &[Reader] = &[
    |notation| marked::read(notation, Rule::named),
    map::read,
    wolfram::read,
    larger::read,
    birth_survival::read,
];

/// The longest rule string, in bytes. It leaves room for a weight of two digits for each cell at range 50.
const MAX_LENGTH: usize = 25_000;
/// How many characters of a rule string a message quotes.
const QUOTED_CHARS: usize = 80;

/// Why a rule string was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("the rule {rule:?} is not valid: {why}")]
    Invalid { rule: String, why: String },
    #[error("the rule {rule:?} is not one that Lifelab knows; {hint}")]
    Unknown { rule: String, hint: String },
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::from_notation(text).or_else(|error| Self::named(text).ok_or(error))
    }
}

impl Rule {
    /// Reads notation, but no name, so that a rule file can be looked for first.
    pub fn from_notation(text: &str) -> Result<Self, RuleError> {
        let rule: String = text.trim().chars().take(QUOTED_CHARS).collect();
        let notation = text.replace(char::is_whitespace, "");
        let read = if text.len() > MAX_LENGTH {
            Some(Err("it is far too long".into()))
        } else if notation.contains(':') {
            Some(Err("the part after the colon is a grid, which does not belong here".into()))
        } else {
            FAMILIES.iter().find_map(|read| read(&notation))
        };
        match read {
            Some(result) => result.map_err(|why| RuleError::Invalid { rule, why }),
            None => Err(RuleError::Unknown { hint: hint(&squashed(&rule)), rule }),
        }
    }

    /// A built-in rule, whatever the case of its name and whatever stands between its words.
    pub fn named(name: &str) -> Option<Self> {
        let wanted = squashed(name);
        let known = named::all_names().find(|(known, _)| squashed(known) == wanted);
        let notation = known.map_or(name.trim(), |(_, notation)| notation);
        if let Some(rule) = named::table(notation).or_else(|| von_neumann::read(notation)) {
            return Some(rule);
        }
        let (_, notation) = known?;
        Self::from_notation(notation).ok()
    }

    /// Whether other programs use this name, with or without `History` or the like after it, for
    /// another rule than Lifelab's.
    pub fn is_disputed_name(name: &str) -> bool {
        let name = squashed(name);
        named::DISPUTED.iter().any(|disputed| name.starts_with(&squashed(disputed)))
    }

    pub fn name(&self) -> Option<&'static str> {
        // A user's rule file may have the name of a built-in rule, and still be another rule.
        if self.source().is_some() {
            return None;
        }
        let notation = self.to_string();
        NAMED_RULES.iter().find(|known| known.notation == notation).map(|known| known.name)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.family() {
            Family::LifeLike(rule) => f.write_str(&spell(rule)),
            Family::Inverting(rules) => f.write_str(&spell(&rules.written)),
            Family::Larger(rule) => f.write_str(&rule.notation),
            Family::Marked(rule) if rule.base == Self::LIFE => write!(f, "Life{}", rule.suffix()),
            Family::Marked(rule) => write!(f, "{}{}", rule.base, rule.suffix()),
            Family::Table(table) => f.write_str(table.name()),
            Family::VonNeumann(rule) => f.write_str(rule.name()),
        }
    }
}

fn spell(rule: &LifeLike) -> String {
    match rule.notation {
        Notation::Counts => birth_survival::spell(rule),
        Notation::Map => map::spell(rule),
        Notation::Wolfram => wolfram::spell(rule),
    }
}

/// A name in lower case, without what only separates its words. Every other character counts:
/// `Conway++` and `Conway--` are not `Conway`.
fn squashed(name: &str) -> String {
    let name = name.to_lowercase().replace('&', "and").replace(['\'', '’'], "");
    let words: Vec<&str> = name.trim().split(['-', '_', '.']).collect();
    let is_only_separated = words.iter().all(|word| !word.is_empty());
    let joined = if is_only_separated { words.concat() } else { name.clone() };
    joined.replace(char::is_whitespace, "")
}

/// What to try in place of an unknown name, which has been squashed.
fn hint(name: &str) -> String {
    /// How many slips of the hand may lie between a name and the one that is suggested.
    const MOST_SLIPS: usize = 2;
    // A name that goes on after a known one is usually a variant of that rule, and no slip.
    let is_close = |known: &&NamedRule| {
        let known = squashed(known.name);
        strsim::damerau_levenshtein(&known, name) <= MOST_SLIPS && !name.starts_with(&known)
    };
    match NAMED_RULES.iter().find(is_close) {
        Some(known) => format!("did you mean {}?", known.name),
        None => "write a rule like B3/S23".into(),
    }
}
