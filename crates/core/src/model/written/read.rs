//! From the written form to a document. The bytes may come from anyone, so nothing in them is trusted.

use std::sync::Arc;

use super::{
    header::{DocumentEntry, Header, SnapshotEntry, TwinEntry, VERSION},
    versioned::{self, Unreadable, damaged},
};
use crate::{
    formats::{self, ReadOptions},
    lab::comparison::Comparison,
    life::{Engine, EngineOptions, Progress, Rect, Shape, Topology, job::finish},
    model::{BuiltIn, Document, Mode, OpenedFile, PutAside, Setup, Snapshot, Start, campaign},
};

/// The most that reading replays, in bytes of board times generations: some tens of milliseconds.
const MAX_REPLAY: u128 = 100_000_000;
/// However small a board is, one generation of it takes about as long as this many bytes do.
const LEAST_BYTES: usize = 1024;
/// A wanderer takes about this many times as long to step as its bytes would as cells.
const WANDERERS_SLOWNESS: usize = 16;

/// How large a board a reader accepts, where that is less than a pattern file may hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// The most live cells in a snapshot that lists them one by one.
    pub listed_cells: Option<u64>,
    pub memory_mib: Option<usize>,
}

/// The document, and the cells that it should open on.
pub fn read(bytes: &[u8], limits: Limits) -> Result<(Document, Option<Rect>), Unreadable> {
    let (json, rest) = versioned::split_line(bytes)?;
    let header: Header = versioned::from_json(json, VERSION)?;
    let mut patterns = Patterns { rest, limits };

    let mut document = patterns.take_document(header.document)?;
    if let Some(entry) = header.put_aside {
        let board = patterns.take_document(entry.board)?;
        if board.mode != document.mode {
            return Err(damaged("the board that was put aside is of another mode"));
        }
        document.put_aside =
            Some(PutAside { board: Arc::new(board), mode_on_show: entry.mode_on_show });
    }
    Ok((document, header.view.as_deref().and_then(Rect::parse)))
}

/// The pattern files after the header that have not been read yet.
struct Patterns<'a> {
    rest: &'a [u8],
    limits: Limits,
}

impl Patterns<'_> {
    fn take_document(&mut self, entry: DocumentEntry) -> Result<Document, Unreadable> {
        let mode = entry.mode;
        let mut document = Document::from(self.take_snapshot(entry.start, mode)?);
        if let Some(origin) = entry.origin {
            document.origin = Document::from(self.take_snapshot(origin, mode)?).start;
            document.current = document.origin.clone();
        }
        if let Some(current) = entry.current {
            document.current = Document::from(self.take_snapshot(current, mode)?).start;
        }
        check_snapshots_agree(&document)?;
        bring_back_ages(&mut document);

        document.provenance = entry.provenance;
        document.unsaved = entry.unsaved;
        document.file = entry.file.map(|file| Arc::new(OpenedFile::new(file.path, file.digest)));
        match entry.built_in {
            Some(BuiltIn::Challenge(name)) => campaign::recognise(&mut document, &name),
            other => document.built_in = other,
        }
        Ok(document)
    }

    fn take_snapshot(&mut self, entry: SnapshotEntry, mode: Mode) -> Result<Start, Unreadable> {
        let mut start = self.take_pattern(entry.bytes, mode)?;
        if let Some(twin) = entry.twin {
            start.snapshot = self.take_twin(&start.snapshot, twin, mode)?;
        }
        Ok(start)
    }

    /// The comparison of `original` with the next pattern.
    fn take_twin(
        &mut self,
        original: &Snapshot,
        entry: TwinEntry,
        mode: Mode,
    ) -> Result<Snapshot, Unreadable> {
        let twin = self.take_pattern(entry.bytes, mode)?.snapshot;
        let (Some(original), Some(twin)) = (original.universe(), twin.universe()) else {
            return Err(damaged("wanderers cannot be compared"));
        };
        let mut both = Comparison::new(original.clone()).map_err(damaged)?;
        let is_its_twin = twin.rule() == both.twin.rule()
            && twin.topology() == both.twin.topology()
            && twin.generation() == both.twin.generation();
        if !is_its_twin {
            return Err(damaged("the two boards of its comparison do not belong together"));
        }
        both.twin = twin.clone();
        both.first_difference = entry.first_difference;
        Ok(Snapshot::Comparison(Box::new(both)))
    }

    fn take_pattern(&mut self, length: usize, mode: Mode) -> Result<Start, Unreadable> {
        let (file, rest) = self.rest.split_at_checked(length).ok_or(damaged("it ends early"))?;
        self.rest = rest;

        let pattern = read_pattern(file, self.limits)?.pattern;
        // A file that names no board was on the open plane, even in a mode that usually has edges.
        let topology = pattern.topology.unwrap_or(Topology::Open);
        let setup = Setup { mode: Some(mode), topology: Some(topology), ..Setup::default() };
        setup.build(Some(pattern)).map_err(damaged)
    }
}

pub(super) fn read_pattern(file: &[u8], limits: Limits) -> Result<formats::Loaded, Unreadable> {
    let options = ReadOptions { max_memory_mib: limits.memory_mib, ..ReadOptions::default() };
    let loaded = formats::read_with(file, options).map_err(damaged)?;
    if let Shape::Cells(cells) = &loaded.pattern.shape
        && let Some(most) = limits.listed_cells
        && cells.population() > most
    {
        return Err(Unreadable::TooManyCells { most });
    }
    Ok(loaded)
}

/// The rest of the program relies on a document's snapshots being generations of one board.
fn check_snapshots_agree(document: &Document) -> Result<(), Unreadable> {
    let Document { start, origin, current, .. } = document;
    let is_like_the_start =
        |other: &Snapshot| other.rule() == start.rule() && other.topology() == start.topology();
    let is_in_order = origin.generation() <= current.generation();
    if is_like_the_start(origin) && is_like_the_start(current) && is_in_order {
        Ok(())
    } else {
        Err(damaged("its generations are not of one board"))
    }
}

/// Pattern files hold no ages, but running a small board again from its origin counts them. If that
/// run does not arrive at the generation on show, the timeline begins at that generation instead.
pub(super) fn bring_back_ages(document: &mut Document) {
    let generations = document.current.generation() - document.origin.generation();
    if generations == 0 || !is_quick_to_replay(document) {
        return;
    }
    let mut replayed = Snapshot::clone(&document.origin);
    let options = EngineOptions { engine: Engine::Step, ..EngineOptions::default() };
    let arrived = finish(replayed.advance(generations, options, &Progress::default()));
    if arrived.is_ok() && replayed.cells(Rect::PLANE) == document.current.cells(Rect::PLANE) {
        document.current = Arc::new(replayed);
    } else {
        document.origin = document.current.clone();
    }
}

pub(super) fn is_quick_to_replay(document: &Document) -> bool {
    let Document { origin, current, .. } = document;
    if origin.is_hashed() || current.is_hashed() {
        return false;
    }
    let mut bytes = origin.bytes().max(current.bytes()).max(LEAST_BYTES);
    if origin.swarm().is_some() {
        bytes *= WANDERERS_SLOWNESS;
    }
    let generations = current.generation() - origin.generation();
    u128::from(generations) * bytes as u128 <= MAX_REPLAY
}
