//! The types through which the window and each system's modules talk.

use std::path::PathBuf;

use bevy::prelude::*;
use lifelab_core::errands::Lost;
use web_time::Instant;

/// What a job asks of the `executor` after a slice.
pub enum Next {
    Done,
    Continue,
    RestUntil(Instant),
}

/// How much of a large message is handled between two looks at the clock.
pub const BYTES_AT_A_TIME: usize = 512 << 10;

/// What comes back from one of the `workers`.
pub enum FromWorker {
    /// The message of a result so far.
    Update(Vec<u8>),
    /// The message of the answer. Nothing follows it.
    Answer(Vec<u8>),
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "a thread panics instead"))]
    Lost(Lost),
}

/// What the game asks of the `shell`.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub enum ToSystem {
    /// Answered by `Copied` or `Failed`.
    Copy(String),
    /// Answered by `Pasted` or `Failed`.
    Paste,
}

/// What the `shell` tells the game.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub enum FromSystem {
    Copied,
    Pasted(String),
    /// The clipboard or a file failed. This holds a sentence for the user.
    Failed(String),
    /// A file was dropped on the window.
    Dropped(PathBuf),
    /// The address of the page changed to this link.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "a desktop has no page"))]
    Link(String),
    /// The program must end, and nobody is there to answer a question.
    Quit,
}

#[derive(Resource, Default, PartialEq)]
pub struct ScreenReader {
    /// Until then, no time is spent on describing the controls.
    pub may_be_listening: bool,
}

/// Whether the user has asked their system for less motion.
#[derive(Resource, Default)]
pub struct WishForLessMotion(pub bool);

/// What draws the window.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Adapter {
    #[default]
    Software,
    Hardware,
}

/// What the `picker` asks the user for.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser has its own dialog"))]
pub struct FileQuestion {
    pub title: String,
    /// The folder in which to begin looking. Without one, the picker chooses.
    pub folder: Option<PathBuf>,
    /// The name to suggest for a new file. Without one, an existing file is picked.
    pub new_name: Option<String>,
    /// Whether a folder is picked, and not a file.
    pub wants_folder: bool,
}

/// The `picker`'s answer in one frame.
pub enum Picked {
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page does not wait for it"))]
    NotYet,
    Nothing,
    File(PathBuf),
}
