//! Any text is refused, or is a rule whose own spelling reads back to it.

#![no_main]
#![allow(dead_code, unused_imports, reason = "only part of the included source is used")]

mod life;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<life::Rule>() {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
});
