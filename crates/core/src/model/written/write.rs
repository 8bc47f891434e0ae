//! From a document to its written form.

use std::sync::Arc;

use super::{
    header::{DocumentEntry, FileEntry, Header, PutAsideEntry, SnapshotEntry, TwinEntry, VERSION},
    versioned,
};
use crate::{
    formats::{self, Format, WriteError},
    life::Rect,
    model::{Document, Notes, OpenedFile, Route, Snapshot},
};

/// The bytes that `route` carries for `document`. `view` is the cells that it should open on.
pub fn write(document: &Document, route: Route, view: Option<Rect>) -> Result<Vec<u8>, WriteError> {
    let document = document.sent_by(route);
    let mut patterns = Patterns::default();
    let entry = patterns.add_document(&document)?;
    let put_aside = match &document.put_aside {
        Some(aside) => Some(PutAsideEntry {
            board: patterns.add_document(&aside.board)?,
            mode_on_show: aside.mode_on_show,
        }),
        None => None,
    };
    let header = Header { document: entry, put_aside, view: view.map(|view| view.to_string()) };

    let mut bytes = versioned::to_line(VERSION, &header);
    bytes.append(&mut patterns.bytes);
    Ok(bytes)
}

/// The pattern files that follow the header. Adding to them gives the header's entry for what was added.
#[derive(Default)]
struct Patterns {
    bytes: Vec<u8>,
}

impl Patterns {
    fn add_document(&mut self, document: &Document) -> Result<DocumentEntry, WriteError> {
        // Every field is named, so that the compiler asks what should become of a new one. The id
        // lasts only while the program runs, and the challenge is read from the notes.
        let Document {
            id: _,
            mode,
            current,
            start,
            origin,
            notes,
            challenge: _,
            built_in,
            provenance,
            put_aside: _,
            file,
            unsaved,
        } = document;

        let mut entry = DocumentEntry {
            mode: *mode,
            provenance: *provenance,
            built_in: built_in.clone(),
            file: file.as_deref().and_then(file_entry),
            unsaved: *unsaved,
            start: self.add_snapshot(start, notes)?,
            origin: None,
            current: None,
        };
        if !Arc::ptr_eq(origin, start) {
            entry.origin = Some(self.add_snapshot(origin, &Notes::default())?);
        }
        if current.generation() != origin.generation() {
            entry.current = Some(self.add_snapshot(current, &Notes::default())?);
        }
        Ok(entry)
    }

    fn add_snapshot(
        &mut self,
        snapshot: &Snapshot,
        notes: &Notes,
    ) -> Result<SnapshotEntry, WriteError> {
        let mut entry = SnapshotEntry { bytes: self.add_pattern(snapshot, notes)?, twin: None };
        if let Some(both) = snapshot.comparison() {
            let twin = Snapshot::Cells(both.twin.clone());
            let bytes = self.add_pattern(&twin, &Notes::default())?;
            entry.twin = Some(TwinEntry { bytes, first_difference: both.first_difference });
        }
        Ok(entry)
    }

    /// Adds one pattern file, and gives its length.
    fn add_pattern(&mut self, snapshot: &Snapshot, notes: &Notes) -> Result<usize, WriteError> {
        let pattern = snapshot.to_pattern(notes);
        let before = self.bytes.len();
        formats::write(&pattern, Format::lossless_for(&pattern), &mut self.bytes)?;
        Ok(self.bytes.len() - before)
    }
}

/// `None` for a path that is not Unicode, which JSON cannot hold. Save then asks for a name.
fn file_entry(file: &OpenedFile) -> Option<FileEntry> {
    let path = file.path().to_str()?;
    Some(FileEntry { path: path.into(), digest: file.last_seen() })
}
