//! The outside world: files, threads, memory, the display and the clipboard. Each system has a
//! folder that offers the same modules, so that nothing above needs to know which one it runs on.
//! Nothing here knows Life.

mod errors;
#[cfg(feature = "gui")]
mod interface;
mod native;

pub use errors::in_plain_words;
#[cfg(feature = "gui")]
pub use interface::*;
pub use native::*;
