//! Ways in for the fuzzers and the benchmarks, which are programs of their own and can reach only
//! what is public. They exist only with the `internals` feature, and are promised to nobody.

#[cfg(feature = "gui")]
pub mod benchmark;
pub mod fuzz;
