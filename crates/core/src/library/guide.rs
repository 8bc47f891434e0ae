//! The objects of the field guide, and how rare each is. They are embedded from `assets/guide.txt`.

use std::sync::LazyLock;

use crate::life::number::with_commas;

const COUNTS: &str = include_str!("../../assets/guide.txt");
/// The soups that were searched for those counts.
const SOUPS: u64 = 1_000_000;

/// Each apgcode and its count, commonest first.
pub fn objects() -> &'static [(&'static str, u64)] {
    static OBJECTS: LazyLock<Vec<(&str, u64)>> = LazyLock::new(|| {
        let parse = |line: &'static str| {
            let (code, count) = line.split_once(' ')?;
            Some((code, count.parse().ok()?))
        };
        COUNTS.lines().filter(|line| !line.starts_with('#')).filter_map(parse).collect()
    });
    &OBJECTS
}

/// How often an object turns up, in words such as "6 in a soup" or "1 in 4,000 soups".
pub fn rarity(code: &str) -> String {
    let Some(&(_, count)) = objects().iter().find(|(known, _)| *known == code) else {
        return "Rarer than these".into();
    };
    let soups_for_one = rounded_quotient(SOUPS, count);
    if soups_for_one <= 1 {
        format!("{} in a soup", rounded_quotient(count, SOUPS))
    } else {
        format!("1 in {} soups", with_commas(to_two_figures(soups_for_one)))
    }
}

fn rounded_quotient(dividend: u64, divisor: u64) -> u64 {
    (dividend + divisor / 2) / divisor
}

fn to_two_figures(number: u64) -> u64 {
    let unit = 10u64.pow(number.ilog10().saturating_sub(1));
    rounded_quotient(number, unit) * unit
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
