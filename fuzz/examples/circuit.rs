//! Fuzzes the readers of formulas and of tours.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| lifelab_fuzz::circuit(text));
