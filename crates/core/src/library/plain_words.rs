//! Saying what a group of objects is, as a person would: "two blocks and a beehive".

use crate::life::{
    Rule,
    census::{Count, Tally},
};

/// The groups that have a name of their own under Life, by the apgcode of the whole group.
const GROUPS: [(&str, &str); 2] =
    [("xp2_s01110szw222", "traffic light"), ("xs24_y1696z2552wgw2552zy1343", "honey farm")];
const NUMBERS: [&str; 9] = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// A list names this many kinds of object.
const MOST_LISTED: usize = 3;
/// First words of names that keep their capital within a sentence, as all with an apostrophe do.
const PROPER_NAMES: [&str; 9] =
    ["AK-94", "B-52", "Canada", "Coe", "Gosper", "O", "Schick", "Simkin", "Sir"];
/// Words that join two parts of a name, as in "boat with tail".
const JOINING_WORDS: [&str; 7] = ["and", "at", "bridge", "on", "siamese", "tie", "with"];

/// What the objects in `tally` are, such as "a traffic light: four blinkers". `apgcode` is that of
/// them all together.
pub fn describe_group(tally: &Tally, apgcode: &str, rule: &Rule) -> String {
    let name = GROUPS.iter().find(|(code, _)| *code == apgcode && *rule == Rule::LIFE);
    match name {
        Some((_, name)) => format!("{}: {}", objects(name, 1), listed(tally)),
        None => listed(tally),
    }
}

/// The commonest objects, such as "two blocks, a glider and a boat".
pub fn listed(tally: &Tally) -> String {
    let counts = tally.counts();
    let words = |kind: &&Count| objects(kind.species.name.unwrap_or("unnamed object"), kind.count);
    let mut items: Vec<String> = counts.iter().take(MOST_LISTED).map(words).collect();
    if counts.len() > MOST_LISTED {
        items.push("more".into());
    }
    match items.split_last() {
        None => "nothing".into(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}

/// Such as "an eater", "two loaves", "12 blocks" or "2 × boat with tail".
pub fn objects(name: &str, count: u64) -> String {
    let name = within_a_sentence(name);
    if count == 1 {
        let starts_with_vowel = name.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'O']);
        let article = if starts_with_vowel && name != "unix" { "an" } else { "a" };
        return format!("{article} {name}");
    }
    let Some(plural) = plural(&name) else { return format!("{count} × {name}") };
    let in_words = count.checked_sub(2).and_then(|index| NUMBERS.get(index as usize));
    let number = in_words.map_or(count.to_string(), |word| word.to_string());
    format!("{number} {plural}")
}

/// The name with a small first letter, unless it starts with a proper name.
fn within_a_sentence(name: &str) -> String {
    let first_word = name.split(' ').next().unwrap_or(name);
    if first_word.contains('\'') || PROPER_NAMES.contains(&first_word) {
        return name.into();
    }
    first_word.to_lowercase() + &name[first_word.len()..]
}

/// `None` if the name has no plural that reads well.
fn plural(name: &str) -> Option<String> {
    let is_compound = name.split(' ').any(|word| JOINING_WORDS.contains(&word));
    let ends_in_a_word = name.ends_with(|letter: char| letter.is_lowercase());
    let is_irregular = ["s", "x", "sh", "goose"].iter().any(|end| name.ends_with(end));
    if is_compound || !ends_in_a_word || is_irregular {
        None
    } else if let Some(stem) = name.strip_suffix("loaf") {
        Some(format!("{stem}loaves"))
    } else if let Some(stem) = name.strip_suffix('y')
        && !stem.ends_with('e')
    {
        Some(format!("{stem}ies"))
    } else {
        Some(format!("{name}s"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn objects_are_counted_in_english() {
        for (name, count, words) in [
            ("Eater", 1, "an eater"),
            ("Loaf", 2, "two loaves"),
            ("Half-bakery", 10, "ten half-bakeries"),
            ("Smiley", 2, "two smileys"),
            ("Block", 11, "11 blocks"),
            ("Gosper glider gun", 2, "two Gosper glider guns"),
            ("Kok's galaxy", 3, "three Kok's galaxies"),
            ("Achim's p4", 1, "an Achim's p4"),
            ("Octagon II", 2, "2 × octagon II"),
            ("Cross", 2, "2 × cross"),
            ("Boat with tail", 2, "2 × boat with tail"),
        ] {
            assert_eq!(objects(name, count), words);
        }
    }
}
