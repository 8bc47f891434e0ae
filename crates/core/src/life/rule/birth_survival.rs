//! Births and survivals among the nearest neighbours, as in `B3/S23`, `345/2/4` and `B2-a/S12`.

use super::{
    LifeLike, Neighbourhood, Rule, hensel,
    life_like::{Arrangements, Notation},
};

pub fn read(notation: &str) -> Option<Result<Rule, String>> {
    let notation = notation.to_ascii_lowercase();
    if is_name(&notation) {
        return None;
    }
    Some(parse(&notation).and_then(checked))
}

/// Refuses the one kind of Life-like rule that has no background to differ from.
pub fn checked(rule: LifeLike) -> Result<Rule, String> {
    if rule.birth.contains(0) && rule.states > 2 {
        return Err("birth on no neighbours (B0) needs a rule with two states".into());
    }
    Ok(rule.into())
}

pub fn states(number: Option<&str>) -> Result<u16, String> {
    match number.map(str::parse) {
        None => Ok(2),
        Some(Ok(states @ 2..=256)) => Ok(states),
        Some(_) => Err("the number of states must be from 2 to 256".into()),
    }
}

/// Whether this is a name. Notation starts with a digit or a slash, or with one letter before
/// those, or is like `BS23`, which has no births.
fn is_name(notation: &str) -> bool {
    let rest = notation.strip_prefix(['b', 's', 'g']).unwrap_or(notation);
    rest.starts_with(|c: char| c.is_alphabetic()) && !notation.starts_with("bs2")
}

fn parse(notation: &str) -> Result<LifeLike, String> {
    let (body, neighbourhood) = match (notation.strip_suffix('v'), notation.strip_suffix('h')) {
        (Some(body), _) => (body, Neighbourhood::VonNeumann),
        (_, Some(body)) => (body, Neighbourhood::Hexagonal),
        _ => (notation, Neighbourhood::Moore),
    };
    let [birth, survival, number] = fields(body)?;
    Ok(LifeLike {
        birth: parse_counts(birth.unwrap_or(""), neighbourhood)?,
        survival: parse_counts(survival.unwrap_or(""), neighbourhood)?,
        states: states(number)?,
        neighbourhood,
        notation: Notation::Counts,
    })
}

/// Splits a rule into birth, survival and states. A field is known by its letter; those without
/// one fill the places left over, survival first.
fn fields(body: &str) -> Result<[Option<&str>; 3], String> {
    const BIRTH: usize = 0;
    const SURVIVAL: usize = 1;
    const STATES: usize = 2;
    const SHAPE: &str =
        "write births and survivals like B3/S23, or 345/2/4 with a number of states";
    let mut parts: Vec<&str> = Vec::new();
    // A fourth part is enough to show that there are too many.
    for mut rest in body.split(['/', '_']).take(4) {
        // A letter starts a new field even without a slash, as in `b3s23`.
        while let Some((at, _)) = rest.match_indices(['b', 's', 'g']).find(|&(at, _)| at > 0) {
            parts.push(&rest[..at]);
            rest = &rest[at..];
        }
        parts.push(rest);
    }
    let mut fields = [None; 3];
    let mut unlabelled = Vec::new();
    for &part in &parts {
        let place = match part.chars().next() {
            Some('b') => BIRTH,
            Some('s') => SURVIVAL,
            Some('c' | 'g') => STATES,
            _ => {
                unlabelled.push(part);
                continue;
            }
        };
        if fields[place].is_some() {
            return Err(SHAPE.into());
        }
        fields[place] = Some(&part[1..]);
    }
    for part in unlabelled {
        let place = [SURVIVAL, BIRTH, STATES]
            .into_iter()
            .find(|&place| fields[place].is_none())
            .ok_or(SHAPE)?;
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
        set = set.union(arrangements(count, suffix, neighbourhood)?);
    }
    Ok(set)
}

/// The arrangements of `count` neighbours that a `suffix` such as `ak` or `-i` allows.
fn arrangements(
    count: u32,
    suffix: &str,
    neighbourhood: Neighbourhood,
) -> Result<Arrangements, String> {
    if suffix.is_empty() {
        return Ok(Arrangements::with_counts(1 << count, neighbourhood));
    }
    if neighbourhood == Neighbourhood::VonNeumann {
        return Err("letters need six or eight neighbours, so they do not go with V".into());
    }
    let is_negated = suffix.starts_with('-');
    let letters = suffix.strip_prefix('-').unwrap_or(suffix);
    if letters.is_empty() {
        return Err(format!("letters must follow \"{count}-\""));
    }
    let classes = hensel::classes(count, neighbourhood);
    let is_known = |letter: char| classes.iter().any(|&(known, _)| known == letter);
    if let Some(stray) = letters.chars().find(|&letter| !is_known(letter)) {
        let size = neighbourhood.size();
        return Err(format!("{stray:?} is not an arrangement of {count} neighbours out of {size}"));
    }
    let mut set = Arrangements::default();
    for (letter, class) in classes {
        if letters.contains(letter) != is_negated {
            set = set.union(class);
        }
    }
    Ok(set)
}

pub fn spell(rule: &LifeLike) -> String {
    let [birth, survival] =
        [rule.birth, rule.survival].map(|set| spell_counts(set, rule.neighbourhood));
    let suffix = match rule.neighbourhood {
        Neighbourhood::Moore => "",
        Neighbourhood::VonNeumann => "V",
        Neighbourhood::Hexagonal => "H",
    };
    match rule.states {
        2 => format!("B{birth}/S{survival}{suffix}"),
        states => format!("{survival}/{birth}/{states}{suffix}"),
    }
}

fn spell_counts(set: Arrangements, neighbourhood: Neighbourhood) -> String {
    let all_counts = 0..=neighbourhood.size();
    match set.counts(neighbourhood) {
        Some(counts) => all_counts
            .filter(|count| counts >> count & 1 == 1)
            .map(|count| count.to_string())
            .collect(),
        None => all_counts.map(|count| spell_count(set, count, neighbourhood)).collect(),
    }
}

/// One count with its letters. As in Golly, they are negated only if that is shorter.
fn spell_count(set: Arrangements, count: u32, neighbourhood: Neighbourhood) -> String {
    let has_all = |class| set.union(class) == set;
    if has_all(Arrangements::with_counts(1 << count, neighbourhood)) {
        return count.to_string();
    }
    let mut present = String::new();
    let mut absent = String::new();
    for (letter, class) in hensel::classes(count, neighbourhood) {
        if has_all(class) {
            present.push(letter);
        } else {
            absent.push(letter);
        }
    }
    if present.is_empty() {
        String::new()
    } else if absent.len() + 1 < present.len() {
        format!("{count}-{absent}")
    } else {
        format!("{count}{present}")
    }
}
