//! Migrations from version 1 of the autosave and of links. Version 1 said what a board is by its
//! title, so this is the only code that reads a meaning into one.

use std::{path::PathBuf, sync::Arc};

use serde::Deserialize;

use super::{
    Limits,
    read::{bring_back_ages, is_quick_to_replay, read_pattern},
    versioned::{self, Unreadable, damaged},
};
use crate::{
    life::Rect,
    model::{
        BuiltIn, Document, Mode, OpenedFile, Provenance, Setup, Snapshot, Start, campaign,
        exercises,
    },
};

/// The title that marked a board of the infection puzzle's solver.
const SOLVERS_TITLE: &str = "A solution";

/// The autosave was this line, the generation on show, and then the start if that was another.
#[derive(Deserialize)]
struct AutosaveHeader {
    /// The length of the first pattern file.
    world_bytes: usize,
    file: Option<PathBuf>,
    unsaved: bool,
    #[serde(default)]
    own: bool,
}

/// A link was this line, and one pattern file.
#[derive(Deserialize)]
struct LinkHeader {
    mode: Mode,
    view: Option<String>,
    #[serde(default)]
    compare: bool,
}

pub(super) fn autosave(
    bytes: &[u8],
    mode: Option<Mode>,
    limits: Limits,
) -> Result<Document, Unreadable> {
    let (json, patterns) = versioned::split_line(bytes)?;
    let header: AutosaveHeader = versioned::from_json(json, 1)?;
    let (current, start) =
        patterns.split_at_checked(header.world_bytes).ok_or(damaged("it ends early"))?;

    let mut document = Document::from(read_start(current, mode, limits)?);
    if !start.is_empty() {
        let start = Document::from(read_start(start, Some(document.mode), limits)?).start;
        document = with_start(document, start);
    }
    // Nothing says what the file held, so Save will not take it to be unchanged.
    document.file = header.file.map(|path| Arc::new(OpenedFile::new(path, None)));
    document.unsaved = header.unsaved;
    // A start of the puzzle was never marked as the player's, although it was scored as theirs.
    let is_own = header.own || document.mode == Mode::Infection;
    document.provenance = if is_own { Provenance::Own } else { Provenance::Borrowed };
    interpret_title(&mut document);
    Ok(document)
}

/// The document of a link's unpacked bytes, and the cells that it should open on.
pub(in crate::model) fn link(
    bytes: &[u8],
    limits: Limits,
    warnings: &mut Vec<String>,
) -> Result<(Document, Option<Rect>), Unreadable> {
    let (json, pattern) = versioned::split_line(bytes)?;
    let header: LinkHeader = serde_json::from_slice(json).map_err(damaged)?;
    let mut start = read_start(pattern, Some(header.mode), limits)?;
    if header.compare {
        start.compare_edges().map_err(damaged)?;
    }
    let mut document = Document::opened(start, warnings);
    interpret_title(&mut document);
    Ok((document, header.view.as_deref().and_then(Rect::parse)))
}

fn read_start(file: &[u8], mode: Option<Mode>, limits: Limits) -> Result<Start, Unreadable> {
    let loaded = read_pattern(file, limits)?;
    let setup = Setup { mode, ..Setup::default() };
    let mut start = setup.build(Some(loaded.pattern)).map_err(damaged)?;
    start.warnings.extend(loaded.warnings);
    Ok(start)
}

/// Version 1 had no origin. The start becomes the origin only if a replay shows that it is one.
fn with_start(document: Document, start: Arc<Snapshot>) -> Document {
    let without_past = Document { start: start.clone(), ..document };
    if start.generation() >= without_past.current.generation() {
        return without_past;
    }
    let mut with_past = Document { origin: start, ..without_past.clone() };
    if !is_quick_to_replay(&with_past) {
        return without_past;
    }
    bring_back_ages(&mut with_past);
    with_past
}

fn interpret_title(document: &mut Document) {
    let Some(title) = document.notes.name.clone() else { return };
    if document.challenge.is_some() {
        campaign::recognise(document, &title);
    } else if document.mode == Mode::Infection && title == SOLVERS_TITLE {
        document.provenance = Provenance::Solver;
    } else if let Ok(exercise) = exercises::find(&title)
        && document.notes.comments == [exercise.advice]
    {
        document.built_in = Some(BuiltIn::Exercise(exercise.title.into()));
    }
}
