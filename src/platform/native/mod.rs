//! Windows, macOS and Linux.

pub mod disk;
pub mod memory;
