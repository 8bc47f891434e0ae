//! Fuzzes backups.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifelab_fuzz::backup(bytes));
