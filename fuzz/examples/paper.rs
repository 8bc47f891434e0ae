//! Fuzzes assignments and hand-ins, and the marking of them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifelab_fuzz::paper(bytes));
