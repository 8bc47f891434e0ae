//! What the game needs from the system: a window, the clipboard, dialogs and threads. A desktop and
//! a browser each have a folder that offers the same items, so that the game does not need to know
//! which one it runs on.

mod interface;
mod lost_keys;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;

pub use interface::*;
pub use lost_keys::LostKeys;
#[cfg(not(target_family = "wasm"))]
pub use native::*;
#[cfg(target_family = "wasm")]
pub use web::*;

/// The date where the user is.
pub fn today() -> chrono::NaiveDate {
    chrono::Local::now().date_naive()
}
