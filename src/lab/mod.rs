//! The course exercises.

pub mod board;
pub mod checker;
pub mod comparison;
pub mod infection;
pub mod wanderers;
