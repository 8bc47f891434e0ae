//! The common names of objects, embedded from `assets/names.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::life::Rule;

const NAMES: &str = include_str!("../../../assets/names.txt");

/// The name of the object with this apgcode. One of Life's keeps its name in any rule where the same
/// cells are the same kind of object, unless that rule has its own.
pub fn name_of(code: &str, rule: &Rule) -> Option<&'static str> {
    static BY_CODE: LazyLock<FxHashMap<&str, Vec<(&str, &str)>>> = LazyLock::new(|| {
        let (mut names, mut rule) = (FxHashMap::<_, Vec<_>>::default(), "");
        for line in NAMES.lines().filter(|line| !line.starts_with('#')) {
            match line.split_once(' ') {
                Some(("rule", notation)) => rule = notation,
                Some((code, name)) => names.entry(code).or_default().push((rule, name)),
                None => {}
            }
        }
        names
    });
    let names = BY_CODE.get(code)?;
    let under = |rule: &str| names.iter().find(|known| known.0 == rule).map(|known| known.1);
    if *rule == Rule::LIFE {
        return under("B3/S23");
    }
    under(&rule.to_string()).or_else(|| under("B3/S23").filter(|_| code.starts_with('x')))
}
