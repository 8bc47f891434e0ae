//! The outside world: files, threads, memory, the display and the clipboard. Each system has a
//! folder that offers the same modules, so that nothing above needs to know which one it runs on.
//! Nothing here knows Life.

mod errors;
#[cfg(feature = "gui")]
mod interface;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;

pub use errors::in_plain_words;
#[cfg(feature = "gui")]
pub use interface::*;
#[cfg(not(target_family = "wasm"))]
pub use native::*;
#[cfg(target_family = "wasm")]
pub use web::*;
