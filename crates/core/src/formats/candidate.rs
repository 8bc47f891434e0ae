//! The patterns of a post or a zip archive that has several, for the user to choose from.

use serde::{Deserialize, Serialize};

use super::{Loaded, ReadError};
use crate::life::{Shape, TreeBuilder};

/// The patterns on offer take at most about this much memory together.
const MAX_TOTAL_BYTES: usize = 256 << 20;

/// One of several patterns.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    /// What to call it if the pattern has no name, or could not be read.
    pub title: Option<String>,
    pub loaded: Result<Loaded, ReadError>,
}

/// Counts the memory that the patterns on offer have taken so far.
#[derive(Default)]
pub(super) struct Budget {
    spent_bytes: usize,
}

impl Budget {
    /// Calls `read`, on a text of `text_bytes`, unless the patterns before it have used up the memory.
    pub fn read(
        &mut self,
        text_bytes: usize,
        read: impl FnOnce() -> Result<Loaded, ReadError>,
    ) -> Result<Loaded, ReadError> {
        if self.spent_bytes > MAX_TOTAL_BYTES {
            return Err(ReadError::new(
                "the patterns before it are too large to leave room for it: open it by itself",
            ));
        }
        self.spent_bytes = self.spent_bytes.saturating_add(text_bytes);
        let mut loaded = read()?;
        let shape_bytes = match &loaded.pattern.shape {
            Shape::Cells(cells) => size_of_val(cells.strips()),
            Shape::Tree(tree) => tree.nodes().len() * TreeBuilder::NODE_BYTES,
        };
        self.spent_bytes = self.spent_bytes.saturating_add(shape_bytes);
        loaded.is_whole = false;
        Ok(loaded)
    }
}
