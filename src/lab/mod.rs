//! The course exercises.

pub mod board;
pub mod checker;
pub mod comparison;
#[cfg(any(test, feature = "gui"))]
pub mod fate;
pub mod infection;
pub mod wanderers;
