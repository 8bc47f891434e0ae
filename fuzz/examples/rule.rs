//! Fuzzes the rule parser.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| lifelab::internals::fuzz::rule(text));
