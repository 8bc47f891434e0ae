//! The outside world: files, threads and memory. Each system has a folder that offers the same
//! modules, so that nothing above needs to know which one it runs on. Nothing here knows Life.

mod native;

pub use native::*;
