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
    simulation::{Board, Mode, Setup, World},
};

/// Twice the largest board as RLE, with room to spare.
const MAX_BYTES: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
struct Header {
    /// The length of the first pattern.
    world_bytes: usize,
    file: Option<PathBuf>,
    unsaved: bool,
}

pub fn format_for(world: &World) -> Format {
    if world.is_hashed() { Format::Macrocell } else { Format::Rle }
}

pub fn write(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    let write_world = |world: &World, out: &mut dyn Write| {
        formats::write(&world.to_pattern(&board.notes), format_for(world), out)
            .map_err(io::Error::other)
    };
    let mut world = Vec::new();
    write_world(&board.world, &mut world)?;
    // JSON cannot hold a path that is not Unicode, and the board matters more than its path.
    let file = board.file.clone().filter(|path| path.to_str().is_some());
    let content = Header { world_bytes: world.len(), file, unsaved: board.unsaved };

    let mut out = io::BufWriter::new(GzEncoder::new(out, Compression::fast()));
    writeln!(out, "{}", serde_json::to_string(&Versioned { version: VERSION, content })?)?;
    out.write_all(&world)?;
    if !Arc::ptr_eq(&board.setup, &board.world) {
        write_world(&board.setup, &mut out)?;
    }
    out.into_inner()?.finish().map(drop)
}

pub fn read(compressed: &[u8], mode: Mode) -> Result<Board, Unreadable> {
    let mut bytes = Vec::new();
    GzDecoder::new(compressed).take(MAX_BYTES).read_to_end(&mut bytes).map_err(damaged)?;
    let (header, patterns) =
        bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    let Header { world_bytes, file, unsaved } = from_json(header)?;
    let (world, setup) = patterns.split_at_checked(world_bytes).ok_or(damaged("it ends early"))?;

    let read_board = |bytes: &[u8]| {
        let pattern = formats::read(bytes).map_err(damaged)?.pattern;
        Setup { mode: Some(mode), ..Setup::default() }
            .build(Some(pattern))
            .map(Board::from)
            .map_err(damaged)
    };
    let mut board = Board { file, unsaved, ..read_board(world)? };
    if !setup.is_empty() {
        board.setup = read_board(setup)?.world;
    }
    Ok(board)
}
