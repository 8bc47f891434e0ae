//! The course exercises.

pub mod comparison;

pub mod wanderers;
