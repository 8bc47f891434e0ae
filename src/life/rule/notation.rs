//! Rule strings: read in every common spelling, written as Golly writes them.

use std::{fmt, str::FromStr};

use super::{Arrangements, NAMED_RULES, Neighbourhood, Rule, hensel};

/// In bytes. A rule with every Hensel letter spelt out takes about 120.
const MAX_LENGTH: usize = 1000;

/// Why a rule string was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("the rule {rule:?} is {family}, which Lifelab does not run")]
    Unsupported { rule: String, family: &'static str },
    #[error("the rule {rule:?} is not valid: {why}")]
    Invalid { rule: String, why: String },
    #[error(
        "the rule {rule:?} is not a name that Lifelab knows, and it does not run rule tables; {hint}"
    )]
    UnknownName { rule: String, hint: String },
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let rule: String = text.trim().chars().take(80).collect();
        if text.len() > MAX_LENGTH {
            return Err(RuleError::Invalid { rule, why: "it is far too long".into() });
        }
        let name = squashed(text);
        let name = if name == "conwayslife" || name == "conway" { "life" } else { &name };
        let known = NAMED_RULES.iter().find(|(known, _)| squashed(known) == name);
        let notation = known.map_or(text, |&(_, notation)| notation);
        let notation = notation.to_ascii_lowercase().replace(char::is_whitespace, "");

        if let Some(family) = foreign_family(&notation) {
            return Err(RuleError::Unsupported { rule, family });
        }
        if notation.contains(':') {
            let why =
                "the part after the colon is a grid: choose the size and the edges separately";
            return Err(RuleError::Invalid { rule, why: why.into() });
        }
        if is_name(&notation) {
            return Err(RuleError::UnknownName { hint: hint(&squashed(&rule)), rule });
        }
        match parse(&notation) {
            Ok(parsed) if parsed.birth.contains(0) => {
                Err(RuleError::Unsupported { rule, family: "a B0 rule (birth with no neighbours)" })
            }
            Ok(parsed) => Ok(parsed),
            Err(why) => Err(RuleError::Invalid { rule, why }),
        }
    }
}

/// A name without its case, spaces and punctuation.
fn squashed(name: &str) -> String {
    let name = name.to_lowercase().replace('&', "and");
    name.chars().filter(|&c| c.is_alphanumeric() || c == '/').collect()
}

fn foreign_family(notation: &str) -> Option<&'static str> {
    let numbered = |prefix: char| {
        notation
            .strip_prefix(prefix)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if notation.starts_with("map") && notation.len() >= 9 {
        Some("a MAP rule")
    } else if numbered('w') {
        Some("a one-dimensional Wolfram rule")
    } else if notation.matches(',').count() >= 3 && !notation.contains('/') {
        Some("a Larger than Life rule")
    } else {
        None
    }
}

/// Notation starts with a digit or a slash, or with one letter before those.
fn is_name(notation: &str) -> bool {
    let rest = notation.strip_prefix(['b', 's', 'g']).unwrap_or(notation);
    rest.starts_with(|c: char| c.is_alphabetic()) && !notation.starts_with("bs2")
}

fn hint(name: &str) -> String {
    match NAMED_RULES
        .iter()
        .find(|(known, _)| strsim::damerau_levenshtein(&squashed(known), name) <= 2)
    {
        Some((known, _)) => format!("did you mean {known}?"),
        None => "write a rule like B3/S23".into(),
    }
}

fn parse(notation: &str) -> Result<Rule, String> {
    let (body, neighbourhood) = match (notation.strip_suffix('v'), notation.strip_suffix('h')) {
        (Some(body), _) => (body, Neighbourhood::VonNeumann),
        (_, Some(body)) => (body, Neighbourhood::Hexagonal),
        _ => (notation, Neighbourhood::Moore),
    };
    let [birth, survival, states] = fields(body)?;
    let states = match states.map(str::parse) {
        None => 2,
        Some(Ok(states @ 2..=256)) => states,
        Some(_) => return Err("the number of states must be from 2 to 256".into()),
    };
    Ok(Rule {
        birth: parse_counts(birth.unwrap_or(""), neighbourhood)?,
        survival: parse_counts(survival.unwrap_or(""), neighbourhood)?,
        states,
        neighbourhood,
    })
}

/// Splits a rule into birth, survival and states. A field is known by its letter; those without
/// one fill the places left over, survival first.
fn fields(body: &str) -> Result<[Option<&str>; 3], String> {
    const SHAPE: &str =
        "write births and survivals like B3/S23, or 345/2/4 with a number of states";
    let mut parts: Vec<&str> = Vec::new();
    for mut rest in body.split(['/', '_']).take(4) {
        while let Some((at, _)) =
            rest.match_indices(['b', 's', 'g']).take(2).find(|&(at, _)| at > 0)
        {
            parts.push(&rest[..at]);
            rest = &rest[at..];
        }
        parts.push(rest);
    }
    let mut fields = [None; 3];
    let mut unlabelled = Vec::new();
    for &part in &parts {
        let place = match part.chars().next() {
            Some('b') => 0,
            Some('s') => 1,
            Some('c' | 'g') => 2,
            _ => {
                unlabelled.push(part);
                continue;
            }
        };
        if fields[place].replace(&part[1..]).is_some() {
            return Err(SHAPE.into());
        }
    }
    for part in unlabelled {
        let place = [1, 0, 2].into_iter().find(|&place| fields[place].is_none()).ok_or(SHAPE)?;
        fields[place] = Some(part);
    }
    if parts.len() == 1 && !body.starts_with(['b', 's']) {
        return Err(SHAPE.into());
    }
    Ok(fields)
}

/// Reads counts, each with optional Hensel letters: `23`, `2-a3`.
fn parse_counts(mut text: &str, neighbourhood: Neighbourhood) -> Result<Arrangements, String> {
    let mut set = Arrangements::default();
    while let Some(first) = text.chars().next() {
        let count = first.to_digit(10).ok_or(format!("{first:?} stands where a count belongs"))?;
        if count > neighbourhood.size() {
            return Err(format!(
                "a cell has only {} neighbours, not {count}",
                neighbourhood.size()
            ));
        }
        let end = text[1..].find(|c: char| c.is_ascii_digit()).map_or(text.len(), |at| at + 1);
        let suffix = &text[1..end];
        text = &text[end..];
        if suffix.is_empty() {
            let whole = Arrangements::with_counts(1 << count, neighbourhood);
            set.0 = std::array::from_fn(|i| set.0[i] | whole.0[i]);
            continue;
        }
        let letters = suffix.strip_prefix('-').unwrap_or(suffix);
        if let Some(stray) = letters.chars().find(|&c| hensel::classes(count).all(|(l, _)| l != c))
        {
            return Err(format!("{stray:?} is not an arrangement of {count} neighbours"));
        } else if letters.is_empty() {
            return Err(format!("letters must follow \"{count}-\""));
        } else if neighbourhood != Neighbourhood::Moore {
            return Err("letters need all eight neighbours, so they do not go with V or H".into());
        }
        hensel::classes(count)
            .filter(|&(letter, _)| letters.contains(letter) != suffix.starts_with('-'))
            .flat_map(|(_, arrangement)| hensel::orientations(arrangement))
            .for_each(|arrangement| set.insert(arrangement));
    }
    Ok(set)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [birth, survival] =
            [self.birth, self.survival].map(|set| spell(set, self.neighbourhood));
        match self.states {
            2 => write!(f, "B{birth}/S{survival}")?,
            states => write!(f, "{survival}/{birth}/{states}")?,
        }
        f.write_str(match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::VonNeumann => "V",
            Neighbourhood::Hexagonal => "H",
        })
    }
}

fn spell(set: Arrangements, neighbourhood: Neighbourhood) -> String {
    if let Some(counts) = set.counts(neighbourhood) {
        return (0..=8).filter(|n| counts >> n & 1 == 1).map(|n| n.to_string()).collect();
    }
    let spell_count = |count: u32| {
        let letters = |present: bool| -> String {
            hensel::classes(count)
                .filter(|&(_, a)| set.contains(a) == present)
                .map(|(l, _)| l)
                .collect()
        };
        let (present, absent) = (letters(true), letters(false));
        if absent.is_empty() && set.contains(((1u16 << count) - 1) as u8) {
            count.to_string()
        } else if present.is_empty() {
            String::new()
        } else if absent.len() + 1 < present.len() {
            format!("{count}-{absent}")
        } else {
            format!("{count}{present}")
        }
    };
    (0..=8).map(spell_count).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_has_one_canonical_form() {
        let spellings: [(&str, &[&str]); 9] = [
            (
                "B36/S23",
                &["b36s23", "S23/B36", "B36/23", "23/36", "B663/S32", "high life", " B36 / S23 "],
            ),
            ("B3/S23", &["Life", "Conway's Life", "B3/S23/2", "B3aceijknqry/S23"]),
            ("B2/S", &["B2", "/2", "seeds"]),
            ("345/2/4", &["B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "Star Wars"]),
            ("/2/3", &["brians-brain", "B2/S/3"]),
            ("B3678/S34678", &["Day and Night", "day&night"]),
            ("B234/S01234V", &["01234/234v"]),
            ("B2-a3/S1e23", &["B2ceikn3_S1e23"]),
            ("12/34/5H", &["B34/S12/5h"]),
        ];
        for (canonical, others) in spellings {
            for text in others.iter().chain([&canonical]) {
                assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
            }
        }
    }

    #[test]
    fn named_rules_know_their_names() {
        for &(name, _) in NAMED_RULES {
            assert_eq!(name.parse::<Rule>().unwrap().name(), Some(name));
        }
    }

    #[test]
    fn refusals_name_the_cause() {
        for (text, cause) in [
            ("B03/S23", "B0"),
            ("W110", "Wolfram"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            (
                "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
                "MAP",
            ),
            ("R2,C2,S6-9,B7-8", "Larger than Life"),
            ("B3/S23:T8,8", "grid"),
            ("WireWorld", "rule tables"),
            ("HihgLife", "did you mean HighLife"),
            ("B9/S23", "only 8 neighbours"),
            ("B5/S2V", "only 4 neighbours"),
            ("B2z/S23", "'z'"),
            ("B2a/S2H", "V or H"),
            ("23/3/1", "2 to 256"),
            ("B3/S23/B4", "like B3/S23"),
            ("23", "like B3/S23"),
            ("", "like B3/S23"),
            (&"B3".repeat(1000), "too long"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
