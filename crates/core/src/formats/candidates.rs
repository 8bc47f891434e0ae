//! The patterns of a post or a zip archive that has several, for the user to choose from.

use super::{Loaded, ReadError, ReadOptions, bundle, decode, post};
use crate::life::{Shape, TreeBuilder};

/// The patterns on offer take at most about this much memory together.
const MAX_TOTAL_BYTES: usize = 256 << 20;

/// One of several patterns.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// What to call it if the pattern has no name, or could not be read.
    pub title: Option<String>,
    pub loaded: Result<Loaded, ReadError>,
}

/// Each pattern in a zip archive or a post, if there are several. One that cannot be read is listed
/// with the reason.
pub fn candidates(bytes: &[u8], options: ReadOptions) -> Option<Vec<Candidate>> {
    let found = if bundle::is_zip(bytes) {
        bundle::candidates(bytes, options)
    } else if bytes.len() <= post::MAX_POST_BYTES {
        post::candidates(&decode(bytes), options)
    } else {
        Vec::new()
    };
    (found.len() > 1).then_some(found)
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
