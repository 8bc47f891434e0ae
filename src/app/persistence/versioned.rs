//! JSON that says which version of its format it is in.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The version of the files written here. Every earlier one must stay readable.
const VERSION: u32 = 1;

/// Why a file was not restored.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("was written by a newer Lifelab")]
    Newer,
    #[error("is damaged ({0})")]
    Damaged(String),
}

#[derive(Serialize, Deserialize)]
pub struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

pub fn versioned<T>(content: T) -> Versioned<T> {
    Versioned { version: VERSION, content }
}

/// Checks the version first, since a newer file may have any other shape.
pub fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, Unreadable> {
    let json = json.strip_prefix(b"\xef\xbb\xbf").unwrap_or(json);
    match serde_json::from_slice::<Versioned<serde_json::Value>>(json).map_err(damaged)? {
        Versioned { version: ..=VERSION, content } => {
            serde_json::from_value(content).map_err(damaged)
        }
        _ => Err(Unreadable::Newer),
    }
}

pub fn damaged(cause: impl ToString) -> Unreadable {
    Unreadable::Damaged(cause.to_string())
}
