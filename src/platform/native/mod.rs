//! Windows, macOS and Linux.

pub mod disk;
