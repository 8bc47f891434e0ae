//! A browser tab. Whatever needs the page is in `web/scripts`, which these modules import.

#[cfg(not(feature = "gui"))]
compile_error!("the browser version needs the `gui` feature");

pub mod disk;
pub mod executor;
pub mod folders;
mod inbox;
mod interrupt;
pub mod memory;
pub mod picker;
mod probe;
pub mod shell;
mod storage;
