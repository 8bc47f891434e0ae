//! A board on its way out: to a pattern file, an export, a link or the data folder.

use std::{path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Errand, Updates,
    errand::{is_small, only_at},
};
use crate::{
    export::{self, Export},
    files,
    formats::Format,
    life::Progress,
    model::{
        Document, Moment, Route, Snapshot,
        link::{self, Sharing},
        written::board_file,
    },
    wire,
};

/// Saves the generation on show as a pattern file. The answer says what the file does not keep.
#[derive(Serialize, Deserialize)]
pub struct SavePattern {
    document: Document,
    path: PathBuf,
    format: Format,
}

impl SavePattern {
    pub fn new(document: &Document, moment: Moment, path: PathBuf, format: Format) -> Self {
        Self { document: only_at(document.at(moment), document), path, format }
    }
}

impl Errand for SavePattern {
    type Answer = Result<Vec<String>, String>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, _: &Progress) -> Self::Answer {
        let pattern = self.document.to_pattern(Moment::Current);
        files::save_pattern(&self.path, &pattern, self.format).map_err(|why| why.to_string())
    }

    fn is_quick(&self) -> bool {
        is_small(&self.document)
    }
}

/// Saves a picture, a film or a table. The answer has warnings about it.
#[derive(Serialize, Deserialize)]
pub struct ExportFile {
    pub snapshot: Arc<Snapshot>,
    pub path: PathBuf,
    pub settings: Export,
}

impl Errand for ExportFile {
    type Answer = Result<Vec<String>, String>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, progress: &Progress) -> Self::Answer {
        let saved = export::save(&self.path, &self.snapshot, &self.settings, progress).await;
        saved.map_err(|why| why.to_string())
    }
}

#[derive(Serialize, Deserialize)]
pub struct MakeLink {
    pub document: Document,
    pub sharing: Sharing,
}

impl Errand for MakeLink {
    type Answer = Result<String, String>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, _: &Progress) -> Self::Answer {
        link::write(&self.document, &self.sharing).map_err(|why| why.to_string())
    }

    fn is_quick(&self) -> bool {
        is_small(&self.document)
    }
}

/// Makes the content of a document's `.board` file.
#[derive(Serialize, Deserialize)]
pub struct Pack {
    pub document: Document,
    pub route: Route,
}

#[derive(Serialize, Deserialize)]
pub struct Packed(#[serde(with = "wire::raw")] pub Vec<u8>);

impl Errand for Pack {
    type Answer = Result<Packed, String>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, _: &Progress) -> Self::Answer {
        board_file::write(&self.document, self.route).map(Packed).map_err(|why| why.to_string())
    }

    fn is_quick(&self) -> bool {
        is_small(&self.document)
    }
}
