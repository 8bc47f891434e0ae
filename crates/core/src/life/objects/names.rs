//! The common names of objects, embedded from `assets/names.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::life::Rule;

const NAMES: &str = include_str!("../../../assets/names.txt");
const LIFE: &str = "B3/S23";

static BY_CODE: LazyLock<FxHashMap<&str, Vec<Name>>> = LazyLock::new(read_names);

/// What a code is called under one rule.
struct Name {
    rule: &'static str,
    name: &'static str,
}

/// The name of the object with this apgcode. An object of Life keeps its name in any rule where the
/// same cells are the same kind of object, unless that rule has its own name for it.
pub fn name_of(code: &str, rule: &Rule) -> Option<&'static str> {
    let names = BY_CODE.get(code)?;
    let name_under =
        |rule: &str| names.iter().find(|known| known.rule == rule).map(|known| known.name);
    let rule = rule.unmarked();
    if *rule == Rule::LIFE {
        return name_under(LIFE);
    }
    let own_name = name_under(&rule.to_string());
    // Only a code that starts with `x` gives the cells. The others could fit a different object.
    if code.starts_with('x') { own_name.or_else(|| name_under(LIFE)) } else { own_name }
}

/// Each line has a code and a name. A line that starts with `rule` gives the rule of those below.
fn read_names() -> FxHashMap<&'static str, Vec<Name>> {
    let mut names: FxHashMap<_, Vec<_>> = FxHashMap::default();
    let mut rule = "";
    for line in NAMES.lines().filter(|line| !line.starts_with('#')) {
        match line.split_once(' ') {
            Some(("rule", notation)) => rule = notation,
            Some((code, name)) => names.entry(code).or_default().push(Name { rule, name }),
            None => {}
        }
    }
    names
}
