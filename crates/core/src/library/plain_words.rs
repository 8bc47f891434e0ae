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

/// Such as "an eater", "two loaves" or "12 blocks".
pub fn objects(name: &str, count: u64) -> String {
    let name = name.to_lowercase();
    if count == 1 {
        let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        return format!("{article} {name}");
    }
    let in_words = count.checked_sub(2).and_then(|index| NUMBERS.get(index as usize));
    let number = in_words.map_or(count.to_string(), |word| word.to_string());
    format!("{number} {}", plural(&name))
}

fn plural(name: &str) -> String {
    if let Some(stem) = name.strip_suffix("loaf") {
        format!("{stem}loaves")
    } else if let Some(stem) = name.strip_suffix("ry") {
        format!("{stem}ries")
    } else {
        format!("{name}s")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn objects_are_counted_in_english() {
        let words = [("Eater", 1), ("Loaf", 2), ("Half-bakery", 10), ("Block", 11)];
        let words = words.map(|(name, count)| objects(name, count));
        assert_eq!(words, ["an eater", "two loaves", "ten half-bakeries", "11 blocks"]);
    }
}
