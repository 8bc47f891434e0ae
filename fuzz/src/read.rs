//! Any bytes are refused with a printable message, or read to a pattern that survives saving.

#![no_main]
#![allow(dead_code, unused_imports, reason = "only part of the included source is used")]

#[path = "../../src/formats/mod.rs"]
mod formats;
mod life;

use formats::Format;
use life::{Pattern, Rule, Topology};

/// Larger patterns are only read, so that the fuzzer stays quick.
const MAX_SAVED: u128 = 2000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match formats::read(bytes) {
    Err(error) => assert!(!error.to_string().contains(char::is_control)),
    Ok(loaded) if loaded.pattern.shape.population() <= MAX_SAVED => {
        let pattern = loaded.pattern;
        let cells = pattern.shape.cells().unwrap();
        let extent = pattern.topology.unwrap_or(Topology::Open).extent();
        assert!(cells.bounds().is_none_or(|bounds| extent.encloses(bounds)));
        let rule = pattern.rule.unwrap_or(Rule::LIFE);
        assert!(pattern.wander.is_some() || cells.top_state() <= rule.top_state());

        let mut rle = Vec::new();
        formats::write(&pattern, Format::Rle, &mut rle).unwrap();
        let again = formats::read(&rle).unwrap().pattern;
        assert_eq!(again.shape.cells().unwrap(), cells);
        assert_eq!(again.rule.unwrap_or(Rule::LIFE), rule);
        let rest = |p: Pattern| (p.topology, p.generation, p.wander, p.name, p.author, p.comments);
        assert_eq!(rest(again), rest(pattern.clone()));
    }
    Ok(_) => {}
});
