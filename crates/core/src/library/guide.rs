//! The objects of the field guide, and how rare each is. They are embedded from `assets/guide.txt`.

use std::sync::LazyLock;

use crate::life::number::with_commas;

const COUNTS: &str = include_str!("../../assets/guide.txt");
/// The soups that were searched for those counts.
const SOUPS: u64 = 1_000_000;

/// Each apgcode and its count, commonest first.
pub fn objects() -> &'static [(&'static str, u64)] {
    static OBJECTS: LazyLock<Vec<(&str, u64)>> = LazyLock::new(|| {
        let lines = COUNTS.lines().filter(|line| !line.starts_with('#'));
        lines
            .filter_map(|line| line.split_once(' '))
            .filter_map(|(code, count)| Some((code, count.parse().ok()?)))
            .collect()
    });
    &OBJECTS
}

/// "6 in a soup", or "1 in 4,000 soups".
pub fn rarity(code: &str) -> String {
    let to_two_figures = |number: u64| {
        let unit = 10u64.pow(number.ilog10().saturating_sub(1));
        with_commas((number + unit / 2) / unit * unit)
    };
    let soups_for_one = |count: u64| to_two_figures((SOUPS + count / 2) / count);
    match objects().iter().find(|(known, _)| *known == code) {
        Some(&(_, count)) if 3 * count > 2 * SOUPS => {
            format!("{} in a soup", (count + SOUPS / 2) / SOUPS)
        }
        Some(&(_, count)) => format!("1 in {} soups", soups_for_one(count)),
        None => "Rarer than these".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rarity_is_rounded_to_be_read() {
        let rarities = ["xs4_33", "xs4_252", "xs1_1"].map(rarity);
        assert_eq!(rarities, ["7 in a soup", "1 in 5 soups", "Rarer than these"]);
    }
}
