//! What must hold for any input. Each function panics if it does not.

use crate::{
    formats::{self, Format},
    life::{Pattern, Rule, Topology},
};

/// Larger patterns are only read, so that the fuzzer stays quick.
const MAX_SAVED: u128 = 2000;

/// Any bytes are refused with a printable message, or read to a pattern that survives saving.
pub fn read(bytes: &[u8]) {
    match formats::read(bytes) {
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
        Ok(loaded) if loaded.pattern.shape.population() <= MAX_SAVED => {
            survives_saving(loaded.pattern)
        }
        Ok(_) => {}
    }
}

fn survives_saving(pattern: Pattern) {
    let cells = pattern.shape.cells().unwrap();
    let extent = pattern.topology.unwrap_or(Topology::Open).extent();
    assert!(cells.bounds().is_none_or(|bounds| extent.encloses(bounds)));
    let rule = pattern.rule.clone().unwrap_or(Rule::LIFE);
    assert!(pattern.wander.is_some() || cells.top_state() <= rule.top_state());

    let mut rle = Vec::new();
    formats::write(&pattern, Format::Rle, &mut rle).unwrap();
    let again = formats::read(&rle).unwrap().pattern;
    assert_eq!(again.shape.cells().unwrap(), cells);
    assert_eq!(again.rule.clone().unwrap_or(Rule::LIFE), rule);
    let rest = |p: Pattern| (p.topology, p.generation, p.wander, p.name, p.author, p.comments);
    assert_eq!(rest(again), rest(pattern.clone()));
}

/// Any text is refused, or is a rule whose own spelling reads back to it.
pub fn rule(text: &str) {
    if let Ok(rule) = text.parse::<Rule>() {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}
