//! The course exercises.

pub mod board;
pub mod checker;
pub mod comparison;
pub mod fate;
pub mod infection;
pub mod wanderers;
