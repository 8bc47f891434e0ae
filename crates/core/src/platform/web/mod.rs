//! A browser tab. Whatever needs the page is in `web/scripts`, which these modules import.
//! In a worker they import the scripts of the same names in `web/worker`.

pub mod disk;
pub mod folders;
pub mod memory;
mod storage;
