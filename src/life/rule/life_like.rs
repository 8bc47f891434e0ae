//! Births and survivals among the nearest neighbours, as in `B3/S23`, `345/2/4` and `B2-a/S12`.

use std::fmt;

use super::{Arrangements, Neighbourhood, Rule, hensel, refusal::Refusal};

pub fn read(notation: &str) -> Option<Result<Rule, Refusal>> {
    let notation = notation.to_ascii_lowercase();
    (!is_name(&notation)).then(|| match parse(&notation) {
        Ok(rule) if rule.birth.contains(0) => {
            Err(Refusal::Unsupported("a B0 rule (birth with no neighbours)"))
        }
        parsed => parsed.map_err(Refusal::Invalid),
    })
}

/// Notation starts with a digit or a slash, or with one letter before those.
fn is_name(notation: &str) -> bool {
    let rest = notation.strip_prefix(['b', 's', 'g']).unwrap_or(notation);
    rest.starts_with(|c: char| c.is_alphabetic()) && !notation.starts_with("bs2")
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
