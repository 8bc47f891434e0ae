//! The field guide's work: watching the player's own boards for objects that they have never made
//! before, and going back to the board that made one.

use std::{
    collections::BTreeMap,
    error::Error,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use bevy::prelude::Resource;
use lifelab_core::{
    errands::{Advance, Look},
    life::{
        self, Cache, EngineOptions, Progress, Rule,
        census::{Sighting, Sightings},
    },
    model::{
        Digest, Document, Mode, Provenance, Route, Snapshot,
        achievements::Find,
        kept::{read_stored, write_file},
        written::{Limits, board_file},
    },
    platform::folders,
};
use rustc_hash::FxHashSet;

use super::{Latest, Rest, Revision, Session, Task, perform};

/// While the board runs, looking for finds takes a twentieth of the time at most.
const REST_WHILE_RUNNING: Rest = Rest { factor: 20, at_least: Duration::from_millis(700) };
/// A board with more live cells than this is not watched.
const MAX_POPULATION: u128 = 50_000;
/// A find still counts if its start has more cells than this, but the start is not kept.
const MAX_KEPT: u128 = 300_000;
const MAX_FINDS: usize = 1000;

/// Finds, each with its apgcode, the commonest first.
type NewFinds = Vec<(String, Find)>;

#[derive(Resource, Default)]
pub struct Finder(Latest<Revision, NewFinds>);

impl Finder {
    /// Gives the finds that are not among the `known`. The board that made them is saved in `folder`.
    pub fn update(
        &mut self,
        session: &Session,
        known: &BTreeMap<String, Find>,
        folder: Option<PathBuf>,
        is_running: bool,
    ) -> NewFinds {
        let is_worth_a_look = known.len() < MAX_FINDS && can_find(session.document());
        let question = is_worth_a_look.then(|| session.revision());
        let rest = if is_running { REST_WHILE_RUNNING } else { Rest::NONE };
        self.0.keep_up(question, rest, || {
            let document = session.document().clone();
            let known = known.keys().cloned().collect();
            Task::spawn(async move |progress| {
                finds(&document, known, folder.as_deref(), progress).await.unwrap_or_default()
            })
        });
        self.0.take_answer().unwrap_or_default()
    }
}

/// An object is a find only if Life made it out of the player's own cells, in the sandbox.
fn can_find(document: &Document) -> bool {
    let Document { current, origin, .. } = document;
    document.provenance == Provenance::Own
        && document.mode == Mode::Life
        && document.challenge.is_none()
        && current.generation() > origin.generation()
        && (1..=MAX_POPULATION).contains(&current.population())
        && current.rule() == Some(Rule::LIFE)
}

async fn finds(
    document: &Document,
    known: FxHashSet<String>,
    folder: Option<&Path>,
    progress: &Progress,
) -> Option<NewFinds> {
    let seen = look_everywhere(&document.current, progress).await.ok()?.tally();
    let codes = seen.counts().into_iter().map(|count| count.species.code.clone());
    // The guide draws an object from its code, and only codes that begin with x hold the cells.
    let new: Vec<String> =
        codes.filter(|code| code.starts_with('x') && !known.contains(code)).collect();
    if new.is_empty() {
        return None;
    }
    let find = Find {
        source: document.notes.name.clone().unwrap_or("Your drawing".into()),
        file: folder.and_then(|folder| keep_origin(document, folder)),
        generation: document.current.generation(),
        is_seen: false,
    };
    Some(new.into_iter().map(|code| (code, find.clone())).collect())
}

/// Saves the board that the run came from, and gives the name of its file.
fn keep_origin(document: &Document, folder: &Path) -> Option<String> {
    if document.origin.population() > MAX_KEPT {
        return None;
    }
    let start = document.origin.clone();
    let board = Document { start, file: None, unsaved: false, ..document.clone() }.rewound();
    let bytes = board_file::write(&board, Route::Kept).ok()?;
    let name = format!("find-{}.{}", Digest::of(&bytes), board_file::EXTENSION);
    folders::create(folder).ok()?;
    write_file(&folder.join(&name), &bytes).ok()?;
    Some(name)
}

/// The board that made a find, at the generation of the find.
pub struct Revisited {
    pub document: Document,
    /// Where the object is on that board.
    pub object: Option<Sighting>,
}

/// Runs the board in the file `path` to `generation`, and looks for the object with the apgcode `code`.
pub async fn revisit(
    path: &Path,
    generation: u64,
    code: &str,
    progress: &Progress,
) -> Result<Revisited, Box<dyn Error>> {
    let mut document = read_stored(path, Limits::default())?;
    // Only the player's own boards make finds, so this one can make more.
    document.provenance = Provenance::Own;

    let advance = Advance {
        from: document.current.clone(),
        generations: generation.saturating_sub(document.current.generation()),
        options: EngineOptions::default(),
        cache: Cache::default(),
    };
    let arrival = perform(advance, progress).await?;
    progress.check()?;
    if let Some(limit) = arrival.error {
        return Err(limit.into());
    }
    document.current = arrival.snapshot;

    let seen = look_everywhere(&document.current, progress).await?;
    let object = seen.objects.into_iter().find(|sighting| sighting.species.code == code);
    Ok(Revisited { document, object })
}

async fn look_everywhere(
    snapshot: &Arc<Snapshot>,
    progress: &Progress,
) -> Result<Sightings, life::Error> {
    let look = Look { snapshot: snapshot.clone(), region: snapshot.topology().extent() };
    perform(look, progress).await?
}
