//! Watches the player's own boards for objects that they have never made before.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::prelude::Resource;
use lifelab_core::{
    files,
    formats::Format,
    life::{Progress, Rule, census::look, fresh_seed},
    model::{Document, Mode, campaign::Find},
    platform::folders,
};
use rustc_hash::FxHashSet;
use web_time::Instant;

use super::{Session, Task};

/// A look is followed by a rest this many times as long, and at least this.
const REST_FACTOR: u32 = 20;
const SHORTEST_REST: Duration = Duration::from_millis(700);
/// A larger board is not watched, and a larger start is not kept.
const MAX_POPULATION: u128 = 50_000;
const MAX_KEPT: u128 = 300_000;
const MAX_FINDS: usize = 1000;

#[derive(Resource, Default)]
pub struct Finder {
    look: Option<Task<Vec<(String, Find)>>>,
    /// The session's revision that was last looked at, and when the next look may start.
    last: Option<(u64, Instant)>,
}

impl Finder {
    /// Gives each new find with its apgcode. The board that made it is saved in `folder`.
    pub fn update(
        &mut self,
        session: &Session,
        known: &BTreeMap<String, Find>,
        folder: Option<PathBuf>,
        is_running: bool,
    ) -> Vec<(String, Find)> {
        if let Some(task) = &self.look {
            let Some(finds) = task.poll() else { return Vec::new() };
            let due = Instant::now() + (task.age() * REST_FACTOR).max(SHORTEST_REST);
            (self.look, self.last) = (None, self.last.map(|(revision, _)| (revision, due)));
            return finds.unwrap_or_default();
        }
        let document = session.document();
        let is_due = self.last.is_none_or(|(revision, due)| {
            revision != session.revision() && (!is_running || Instant::now() >= due)
        });
        if is_due && known.len() < MAX_FINDS && can_find(document) {
            let (document, known) = (document.clone(), known.keys().cloned().collect());
            self.last = Some((session.revision(), Instant::now()));
            self.look = Some(Task::spawn(async move |progress| {
                finds(&document, known, folder.as_deref(), progress).await.unwrap_or_default()
            }));
        }
        Vec::new()
    }
}

fn can_find(document: &Document) -> bool {
    let Document { current, origin, .. } = document;
    document.is_own
        && document.mode == Mode::Life
        && current.generation() > origin.generation()
        && (1..=MAX_POPULATION).contains(&current.population())
        && current.rule() == Some(Rule::LIFE)
}

async fn finds(
    document: &Document,
    known: FxHashSet<String>,
    folder: Option<&Path>,
    progress: &Progress,
) -> Option<Vec<(String, Find)>> {
    let universe = document.current.universe()?;
    let seen = look(universe, universe.topology().extent(), progress).await.ok()?.tally();
    let codes = seen.counts().into_iter().map(|count| count.species.code.clone());
    // Only these codes hold the object's cells.
    let new: Vec<String> =
        codes.filter(|code| code.starts_with('x') && !known.contains(code)).collect();
    new.first()?;
    let source = document.notes.name.clone().unwrap_or("Your drawing".into());
    let file = folder.and_then(|folder| keep(document, folder));
    let find = Find { source, file, generation: universe.generation(), is_seen: false };
    Some(new.into_iter().map(|code| (code, find.clone())).collect())
}

/// Saves the board that the run came from, and gives its file's name. A find counts without it.
fn keep(document: &Document, folder: &Path) -> Option<String> {
    let origin = Some(&document.origin).filter(|origin| origin.population() <= MAX_KEPT)?;
    let name = format!("find-{}.rle.gz", fresh_seed());
    folders::create(folder).ok()?;
    files::save_pattern(&folder.join(&name), &origin.to_pattern(&document.notes), Format::Rle)
        .ok()?;
    Some(name)
}
