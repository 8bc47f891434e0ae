//! A `.board` file: gzip of one line of JSON, the generation on show as a pattern file, and then,
//! if it differs, the setup as another. Gzip's checksum catches damage that would still parse.

use std::{
    io::{self, Read, Write},
    path::PathBuf,
    sync::Arc,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::{Unreadable, VERSION, Versioned, damaged, from_json};
use crate::{
    formats::{self, Format},
    life::{Engine, EngineOptions, Progress, Rect},
    simulation::{Document, Mode, Setup, Snapshot},
};

/// Twice the largest board as RLE, with room to spare.
const MAX_BYTES: u64 = 1 << 30;

/// The most that start-up replays, in bytes of board times generations: some tens of milliseconds.
const MAX_REPLAY: u128 = 100_000_000;

#[derive(Serialize, Deserialize)]
struct Header {
    /// The length of the first pattern.
    snapshot_bytes: usize,
    file: Option<PathBuf>,
    unsaved: bool,
}

pub fn write(board: &Document, out: &mut dyn Write) -> io::Result<()> {
    let write_snapshot = |snapshot: &Snapshot, out: &mut dyn Write| {
        let pattern = snapshot.to_pattern(&board.notes);
        formats::write(&pattern, Format::lossless_for(&pattern), out).map_err(io::Error::other)
    };
    let mut snapshot = Vec::new();
    write_snapshot(&board.snapshot, &mut snapshot)?;
    // JSON cannot hold a path that is not Unicode, and the board matters more than its path.
    let file = board.file.clone().filter(|path| path.to_str().is_some());
    let content = Header { snapshot_bytes: snapshot.len(), file, unsaved: board.unsaved };

    let mut out = io::BufWriter::new(GzEncoder::new(out, Compression::fast()));
    writeln!(out, "{}", serde_json::to_string(&Versioned { version: VERSION, content })?)?;
    out.write_all(&snapshot)?;
    if !board.is_at_setup() {
        write_snapshot(&board.setup, &mut out)?;
    }
    out.into_inner()?.finish().map(drop)
}

pub fn read(compressed: &[u8], mode: Mode) -> Result<Document, Unreadable> {
    let mut bytes = Vec::new();
    GzDecoder::new(compressed).take(MAX_BYTES).read_to_end(&mut bytes).map_err(damaged)?;
    let (header, patterns) =
        bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    let Header { snapshot_bytes, file, unsaved } = from_json(header)?;
    let (snapshot, setup) =
        patterns.split_at_checked(snapshot_bytes).ok_or(damaged("it ends early"))?;

    let read_board = |bytes: &[u8]| {
        let pattern = formats::read(bytes).map_err(damaged)?.pattern;
        Setup { mode: Some(mode), ..Setup::default() }
            .build(Some(pattern))
            .map(Document::from)
            .map_err(damaged)
    };
    let mut board = Document { file, unsaved, ..read_board(snapshot)? };
    if !setup.is_empty() {
        board.setup = read_board(setup)?.snapshot;
        if let Some(snapshot) = replayed(&board) {
            (board.origin, board.snapshot) = (board.setup.clone(), Arc::new(snapshot));
        }
    }
    Ok(board)
}

/// The file holds no ages or timeline, but running a small setup again brings both back, provided
/// that it arrives at the same cells.
fn replayed(board: &Document) -> Option<Snapshot> {
    let generations = board.snapshot.generation().checked_sub(board.setup.generation())?;
    let work =
        u128::from(generations) * board.snapshot.bytes().max(board.setup.bytes()).max(1024) as u128;
    board.setup.universe().filter(|_| {
        work <= MAX_REPLAY && !board.setup.is_hashed() && !board.snapshot.is_hashed()
    })?;
    let mut snapshot = Snapshot::clone(&board.setup);
    snapshot
        .advance(
            generations,
            EngineOptions { engine: Engine::Step, ..EngineOptions::default() },
            &Progress::default(),
        )
        .ok()?;
    (snapshot.cells(Rect::PLANE) == board.snapshot.cells(Rect::PLANE)).then_some(snapshot)
}
