//! Fuzzes the rule parser.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| lifelab_fuzz::rule(text));
