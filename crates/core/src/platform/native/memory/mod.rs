//! Memory: how much of it the process may use, and large blocks straight from the system.

mod cap;
mod words;

pub use cap::{
    CountingAllocator, DEFAULT_CAP_MIB, cap_mib, room, room_with, set_cap, settle, tighter_cap_mib,
};
pub use words::Words;
