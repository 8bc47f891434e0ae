//! The `lifelab` program.

fn main() {}
