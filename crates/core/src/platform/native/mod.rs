//! Windows, macOS and Linux.

pub mod disk;
pub mod folders;
pub mod memory;
