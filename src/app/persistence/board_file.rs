//! A `.board` file: gzip of one line of JSON, the generation on show as a pattern file, and then,
//! if it differs, the start as another. Gzip's checksum catches damage that would still parse.

use std::{
    io::{self, Read, Write},
    path::PathBuf,
    sync::Arc,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use lifelab_core::{
    formats,
    formats::Format,
    life::{Engine, EngineOptions, Progress, Rect, job::finish},
    model::{Document, Mode, Setup, Snapshot},
};
use serde::{Deserialize, Serialize};

use super::versioned::{Unreadable, damaged, from_json, versioned};

/// Twice the largest board as RLE, with room to spare.
const MAX_BYTES: u64 = 1 << 30;

/// The most that start-up replays, in bytes of board times generations: some tens of milliseconds.
const MAX_REPLAY: u128 = 100_000_000;

#[derive(Serialize, Deserialize)]
struct Header {
    /// The length of the first pattern.
    #[serde(rename = "world_bytes")]
    first_bytes: usize,
    file: Option<PathBuf>,
    unsaved: bool,
    #[serde(default, rename = "own")]
    is_own: bool,
}

pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let write_snapshot = |snapshot: &Snapshot, out: &mut dyn Write| {
        let pattern = snapshot.to_pattern(&document.notes);
        formats::write(&pattern, Format::lossless_for(&pattern), out).map_err(io::Error::other)
    };
    let mut snapshot = Vec::new();
    write_snapshot(&document.current, &mut snapshot)?;
    // JSON cannot hold a path that is not Unicode, and the board matters more than its path.
    let file = document.file.clone().filter(|path| path.to_str().is_some());
    let Document { unsaved, is_own, .. } = *document;
    let content = Header { first_bytes: snapshot.len(), file, unsaved, is_own };

    let mut out = io::BufWriter::new(GzEncoder::new(out, Compression::fast()));
    writeln!(out, "{}", serde_json::to_string(&versioned(content))?)?;
    out.write_all(&snapshot)?;
    if !document.is_at_start() {
        write_snapshot(&document.start, &mut out)?;
    }
    out.into_inner()?.finish().map(drop)
}

pub fn read(compressed: &[u8], mode: Mode) -> Result<Document, Unreadable> {
    let mut bytes = Vec::new();
    GzDecoder::new(compressed).take(MAX_BYTES).read_to_end(&mut bytes).map_err(damaged)?;
    let (header, patterns) =
        bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    let Header { first_bytes, file, unsaved, is_own } = from_json(header)?;
    let (snapshot, start) =
        patterns.split_at_checked(first_bytes).ok_or(damaged("it ends early"))?;

    let read_board = |bytes: &[u8]| {
        let pattern = formats::read(bytes).map_err(damaged)?.pattern;
        Setup { mode: Some(mode), ..Setup::default() }
            .build(Some(pattern))
            .map(Document::from)
            .map_err(damaged)
    };
    let mut document = Document { file, unsaved, is_own, ..read_board(snapshot)? };
    if !start.is_empty() {
        document.start = read_board(start)?.current;
        if let Some(snapshot) = replayed(&document) {
            (document.origin, document.current) = (document.start.clone(), Arc::new(snapshot));
        }
    }
    Ok(document)
}

/// The file holds no ages or timeline, but running a small start again brings both back, provided
/// that it arrives at the same cells.
fn replayed(document: &Document) -> Option<Snapshot> {
    let generations = document.current.generation().checked_sub(document.start.generation())?;
    let work = u128::from(generations)
        * document.current.bytes().max(document.start.bytes()).max(1024) as u128;
    document.start.universe().filter(|_| {
        work <= MAX_REPLAY && !document.start.is_hashed() && !document.current.is_hashed()
    })?;
    let mut snapshot = Snapshot::clone(&document.start);
    finish(snapshot.advance(
        generations,
        EngineOptions { engine: Engine::Step, ..EngineOptions::default() },
        &Progress::default(),
    ))
    .ok()?;
    (snapshot.cells(Rect::PLANE) == document.current.cells(Rect::PLANE)).then_some(snapshot)
}
