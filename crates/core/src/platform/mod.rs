//! The disk and memory. A desktop and a browser each have a folder that offers the same modules,
//! so that no other code needs to know which one it runs on. Nothing here knows Life.

mod errors;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;

pub use errors::in_plain_words;
#[cfg(not(target_family = "wasm"))]
pub use native::*;
#[cfg(target_family = "wasm")]
pub use web::*;
