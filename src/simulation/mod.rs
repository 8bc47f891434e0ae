//! The one mutable state, the commands that change it, and its history.

pub mod export;
mod setup;
mod world;

pub use setup::{Launch, Mode, Notes, Setup, SetupError, Start};
pub use world::World;
