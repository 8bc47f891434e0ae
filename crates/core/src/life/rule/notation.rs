//! Rule strings: the notation of one of the [`FAMILIES`], or a name.

use std::{fmt, str::FromStr};

use super::{
    Family, LifeLike, NAMED_RULES, Rule, birth_survival, larger, life_like::Notation, map, marked,
    named, von_neumann, wolfram,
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

/// In bytes. It leaves room for a weight of two digits for each cell at range 50.
const MAX_LENGTH: usize = 25_000;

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
        let rule: String = text.trim().chars().take(80).collect();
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

    /// A built-in rule, whatever the case, spaces and punctuation of its name.
    pub fn named(name: &str) -> Option<Self> {
        let squashed_name = match &*squashed(name) {
            "conwayslife" | "conway" => "life".into(),
            other => other.to_owned(),
        };
        let known = NAMED_RULES.iter().find(|known| squashed(known.name) == squashed_name);
        let notation = known.map_or(name.trim(), |known| known.notation);
        named::table(notation)
            .or_else(|| von_neumann::read(notation))
            .or_else(|| known.and_then(|_| Self::from_notation(notation).ok()))
    }

    pub fn name(&self) -> Option<&'static str> {
        let notation = self.to_string();
        let known = NAMED_RULES.iter().find(|known| known.notation == notation);
        known.filter(|_| self.source().is_none()).map(|known| known.name)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.family() {
            Family::LifeLike(rule) => f.write_str(&spell(rule)),
            Family::Inverting(rules) => f.write_str(&spell(&rules.0)),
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

/// A name without its case, spaces and punctuation.
fn squashed(name: &str) -> String {
    let name = name.to_lowercase().replace('&', "and");
    name.chars().filter(|&c| c.is_alphanumeric() || c == '/').collect()
}

fn hint(name: &str) -> String {
    let is_close = |known: &str| strsim::damerau_levenshtein(&squashed(known), name) <= 2;
    match NAMED_RULES.iter().find(|known| is_close(known.name)) {
        Some(known) => format!("did you mean {}?", known.name),
        None => "write a rule like B3/S23".into(),
    }
}
