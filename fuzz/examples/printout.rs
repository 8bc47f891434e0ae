//! Fuzzes the checker.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| lifelab_fuzz::printout(text));
