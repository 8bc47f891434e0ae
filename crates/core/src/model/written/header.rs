//! The line of JSON that begins a written document. No field here may be renamed.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::model::{BuiltIn, Digest, Mode, Provenance};

pub const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    pub document: DocumentEntry,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub put_aside: Option<PutAsideEntry>,
    /// The cells to show at first, as `x,y,width,height`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct DocumentEntry {
    pub mode: Mode,
    pub provenance: Provenance,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub built_in: Option<BuiltIn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<FileEntry>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unsaved: bool,
    pub start: SnapshotEntry,
    /// Absent if the origin is the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<SnapshotEntry>,
    /// Absent if the generation on show is the origin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<SnapshotEntry>,
}

#[derive(Serialize, Deserialize)]
pub struct PutAsideEntry {
    pub board: DocumentEntry,
    pub mode_on_show: Mode,
}

#[derive(Serialize, Deserialize)]
pub struct FileEntry {
    pub path: PathBuf,
    pub digest: Option<Digest>,
}

#[derive(Serialize, Deserialize)]
pub struct SnapshotEntry {
    /// The length of the snapshot's pattern file.
    pub bytes: usize,
    /// The second board of a comparison.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twin: Option<TwinEntry>,
}

#[derive(Serialize, Deserialize)]
pub struct TwinEntry {
    /// The length of the twin's pattern file.
    pub bytes: usize,
    pub first_difference: Option<u64>,
}
