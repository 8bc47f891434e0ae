//! Families that Lifelab does not run, recognised so that a refusal can name them.

use super::{Rule, refusal::Refusal};

pub fn read(notation: &str) -> Option<Result<Rule, Refusal>> {
    family(&notation.to_ascii_lowercase()).map(|family| Err(Refusal::Unsupported(family)))
}

fn family(notation: &str) -> Option<&'static str> {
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
