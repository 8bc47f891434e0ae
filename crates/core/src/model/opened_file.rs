//! The file that a board belongs to, and a way to notice that another program has changed it.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::{files, platform::folders, wire};

/// A short text that stands for some bytes. Other bytes give another text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Digest(String);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(URL_SAFE_NO_PAD.encode(Sha256::digest(bytes)))
    }

    /// `None` if there is no such file, or it cannot be read.
    pub fn of_file(path: &Path) -> Option<Self> {
        if !folders::is_file(path) {
            return None;
        }
        files::read(path).ok().map(|bytes| Self::of(&bytes))
    }
}

/// It has only letters, digits, `-` and `_`, so it can be part of a file's name.
impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// All the versions of a board that Undo holds share one of these, so that all know of each save.
#[derive(Debug, Serialize, Deserialize)]
pub struct OpenedFile {
    path: PathBuf,
    /// What the file held when Lifelab last read or wrote it, if that is known.
    #[serde(with = "wire::locked")]
    last_seen: Mutex<Option<Digest>>,
}

impl OpenedFile {
    pub fn new(path: PathBuf, last_seen: Option<Digest>) -> Self {
        Self { path, last_seen: Mutex::new(last_seen) }
    }

    /// The file at `path`, with the content that it has now.
    pub fn as_it_is(path: PathBuf) -> Self {
        let content = Digest::of_file(&path);
        Self::new(path, content)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn last_seen(&self) -> Option<Digest> {
        self.last_seen.lock().clone()
    }

    /// Whether the file exists, and holds anything other than what Lifelab last saw in it.
    pub fn has_changed(&self) -> bool {
        if !folders::is_file(&self.path) {
            return false;
        }
        let content = Digest::of_file(&self.path);
        content.is_none() || content != self.last_seen()
    }

    /// Takes note of the file's content, after Lifelab has written to it.
    pub fn look_again(&self) {
        *self.last_seen.lock() = Digest::of_file(&self.path);
    }
}
