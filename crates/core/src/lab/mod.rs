//! The course exercises.

#[warn(missing_docs)]
pub mod board;
pub mod checker;
pub mod comparison;
pub mod fate;
pub mod infection;
pub mod wanderers;
