//! Fuzzes links, and the exercises and challenges in them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifelab_fuzz::link(bytes));
