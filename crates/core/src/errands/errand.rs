//! What every errand has.

use std::{path::PathBuf, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    life::{Error, Progress},
    model::{Document, Snapshot},
};

/// Work on a board of at most this many bytes takes a few milliseconds, if it goes through it once.
const SMALL_BOARD_BYTES: usize = 256 << 10;

/// Takes an errand's results so far. Only the newest is sure to arrive, so each must stand alone.
pub type Updates<'a, T> = &'a dyn Fn(T);

pub trait Errand: Serialize + DeserializeOwned + 'static {
    type Answer: Serialize + DeserializeOwned + 'static;
    /// What the errand shows while it works. Most have nothing to show, and say `()`.
    type Update: Serialize + DeserializeOwned + 'static;

    /// Whether it holds HashLife's cache. All such errands go to one worker, where the cache stays.
    const USES_CACHE: bool = false;

    /// Does the work. A worker hears of a cancellation, and sends updates, only between two slices.
    /// So long work should await [`Progress::yield_if_due`] many times a second.
    fn run(
        self,
        updates: Updates<'_, Self::Update>,
        progress: &Progress,
    ) -> impl Future<Output = Self::Answer>;

    /// Whether the work is over in a few milliseconds, so that sending it away would only delay it.
    fn is_quick(&self) -> bool {
        false
    }

    /// The files and folders that the work reads. A worker can see no others.
    fn reads(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// Why a worker gave no answer. It had only a copy of the board, so nothing else is harmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Lost {
    #[error("the browser ran out of memory for this. The board is as it was")]
    Memory,
    #[error("the work stopped because of a bug in Lifelab. The board is as it was")]
    Bug,
    #[error("a part of Lifelab could not be loaded. Check the connection, or reload the page")]
    NotLoaded,
    /// It was told to stop, and was ended by force when it did not.
    #[error("cancelled")]
    Cancelled,
}

impl From<Lost> for Error {
    fn from(lost: Lost) -> Self {
        match lost {
            Lost::Cancelled => Self::Cancelled,
            _ => Self::Worker(lost.to_string()),
        }
    }
}

/// Whether all the boards in `document` are small.
pub fn is_small(document: &Document) -> bool {
    // A tree of a few bytes can stand for any number of cells.
    let own_are_small = document
        .snapshots()
        .iter()
        .all(|snapshot| snapshot.bytes() <= SMALL_BOARD_BYTES && !snapshot.is_hashed());
    own_are_small && document.board_put_aside().is_none_or(is_small)
}

/// `document` with no board but `snapshot`, so that the others need not make the journey.
pub fn only_at(snapshot: &Arc<Snapshot>, document: &Document) -> Document {
    Document { start: snapshot.clone(), put_aside: None, ..document.clone() }.rewound()
}
