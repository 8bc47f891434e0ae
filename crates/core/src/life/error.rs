//! Why an engine stopped or refused. After any of these the last good generation is intact.

use serde::{Deserialize, Serialize};

use crate::wire;

/// A limit reached, or work that was called off.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Error {
    #[error("cancelled")]
    Cancelled,
    #[error("the pattern needs more than the memory cap of {mib} MiB")]
    Memory { mib: usize },
    #[error("the pattern reaches the edge of the plane, 2^61 cells from the origin")]
    Coordinates,
    #[error("generations are counted up to {}, and this would go further", u64::MAX)]
    Generations,
    #[error("the pattern has too many cells to handle one by one; only macrocell (.mc) holds it")]
    TooManyCells,
    #[error("HashLife cannot run this board: {0}")]
    NoHashLife(#[serde(deserialize_with = "wire::static_text")] wire::StaticText),
    #[error("{0}")]
    NoObjects(String),
    #[error("{0}")]
    Size(String),
    /// A browser's worker ended before its work did.
    #[error("{0}")]
    Worker(String),
}
