//! Rule strings: a name, or the notation of one of the [`FAMILIES`].

use std::str::FromStr;

use super::{NAMED_RULES, Rule, refusal::Refusal};

/// Reads notation without its spaces and its grid, or gives `None` if it is another family's.
type Family = fn(&str) -> Option<Result<Rule, Refusal>>;

/// The first to recognise some notation reads it. Life-like rules take all that is not a name, so
/// they come last.
const FAMILIES: &[Family] = &[super::unsupported::read, super::life_like::read];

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
        let notation = notation.replace(char::is_whitespace, "");
        let (notation, has_grid) =
            notation.split_once(':').map_or((&*notation, false), |(rule, _)| (rule, true));

        match FAMILIES.iter().find_map(|read| read(notation)) {
            Some(Err(Refusal::Unsupported(family))) => Err(RuleError::Unsupported { rule, family }),
            _ if has_grid => {
                let why =
                    "the part after the colon is a grid: choose the size and the edges separately";
                Err(RuleError::Invalid { rule, why: why.into() })
            }
            Some(Err(Refusal::Invalid(why))) => Err(RuleError::Invalid { rule, why }),
            Some(Ok(parsed)) => Ok(parsed),
            None => Err(RuleError::UnknownName { hint: hint(&squashed(&rule)), rule }),
        }
    }
}

/// A name without its case, spaces and punctuation.
fn squashed(name: &str) -> String {
    let name = name.to_lowercase().replace('&', "and");
    name.chars().filter(|&c| c.is_alphanumeric() || c == '/').collect()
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
