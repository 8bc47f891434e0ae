//! A browser tab. Whatever needs the page is in `web/scripts`, which these modules import.

pub mod disk;
pub mod folders;
pub mod memory;
mod storage;
