//! Windows, macOS and Linux.

#[cfg(feature = "gui")]
mod clipboard;
pub mod disk;
#[cfg(feature = "gui")]
pub mod executor;
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "for the window"))]
pub mod folders;
#[cfg(feature = "gui")]
mod graphics;
#[cfg(feature = "gui")]
mod interrupt;
pub mod memory;
#[cfg(feature = "gui")]
pub mod picker;
#[cfg(feature = "gui")]
pub mod shell;
#[cfg(feature = "gui")]
mod window;
