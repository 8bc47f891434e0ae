//! What the window opens on: where the user left off, unless the command line or a link says otherwise.

use std::{io, path::Path};

use bevy::prelude::*;
use lifelab_core::{
    life::Edges,
    model::{Document, Launch, Mode, Notes, Setup, Start, link},
    platform::{folders, in_plain_words},
};

use super::{
    autosave::Autosave,
    saved::SavedSettings,
    store::{SetAside, Store},
    writer::Writer,
};
use crate::{
    app::{
        camera::View,
        modes::Modes,
        requests::NewBoard,
        settings::{Settings, TEXT_SCALES},
    },
    play::{
        FileRequest, Files, Grid, Kept, Notice, Playback, PlaybackRequest, Request, Severity,
        Source,
    },
};

const WELCOME: &str = "Every cell lives or dies by its neighbours, and all that you see follows from that. Draw on it, or choose a pattern.";

/// Present when the game is a figure in someone's page. It then leaves the visitor's own boards alone.
#[derive(Resource)]
pub struct Embedded;

/// Present at a first launch: the session's board that was made to greet the user.
#[derive(Resource)]
pub struct WelcomeBoard(pub u64);

#[derive(Default)]
struct Restored {
    saved: SavedSettings,
    documents: Vec<Document>,
    /// Sentences for the user.
    notes: Vec<String>,
}

pub fn begin(world: &mut World, launch: Launch, data_folder: Option<&Path>) {
    let Restored { saved, mut documents, notes } = match data_folder {
        _ if launch.link.as_deref().is_some_and(link::is_embedded) => {
            world.insert_resource(Embedded);
            default()
        }
        Some(data) => restore(world, data),
        None => Restored { notes: vec![unsaved("there is no data folder")], ..default() },
    };
    let SavedSettings { mut settings, mode, speed, view } = saved;
    settings.text_scale = settings.text_scale.clamp(*TEXT_SCALES.start(), *TEXT_SCALES.end());
    world.resource_mut::<Playback>().set_speed(speed);

    let link = launch.link.filter(|link| link::is_link(link));
    let is_first = documents.iter().all(|document| document.mode != Mode::Life)
        && launch.start.is_none()
        && link.is_none();
    documents.extend(is_first.then(|| welcome(&settings)).flatten());
    documents
        .retain(|document| world.resource::<Modes>().iter().any(|it| it.mode == document.mode));
    let mut grid = world.resource_mut::<Grid>();
    documents.into_iter().for_each(|document| grid.insert(document));
    // A mode that this build lacks leaves the first one on show.
    let has_mode = grid.set_mode(launch.mode.unwrap_or(mode)).is_ok();
    let runs_at_once = launch.soup.is_some() || (is_first && grid.mode() == Mode::Life);

    match view.filter(|_| has_mode && !is_first && launch.mode.is_none()) {
        Some(pose) => world.resource_mut::<View>().jump_to(pose),
        None => _ = world.write_message(NewBoard(None)),
    }
    if is_first {
        let board = world.resource::<Grid>().session().board();
        world.insert_resource(WelcomeBoard(board));
    }
    let start = launch.start.map(|mut start| {
        if let (Some(coverage), Some(seed)) = (launch.soup, start.seed) {
            (settings.coverage, settings.seed) = (coverage, seed);
            start.notes = Notes::of_soup(coverage, seed);
        }
        Source::Start(Box::new(start), launch.file)
    });
    let requests: [Option<Request>; 3] = [
        start.or(link.map(Source::Text)).map(|source| FileRequest::Open(source).into()),
        runs_at_once.then(|| PlaybackRequest::Start.into()),
        (!notes.is_empty()).then(|| Notice::new(Severity::Warning, notes.join(". ")).into()),
    ];
    world.write_message_batch(requests.into_iter().flatten());
    world.insert_resource(settings);
}

/// Reads the data folder, and switches the autosave on.
fn restore(world: &mut World, data: &Path) -> Restored {
    let ((store, claimed), kept) = (Store::open(data), Kept::in_data_folder(data));
    let mut set_aside: Vec<SetAside> = Vec::new();
    let saved = store.load_settings().map_err(|file| set_aside.push(file));
    let mut saved = saved.ok().flatten().unwrap_or_default();
    let load = |mode| store.load_board(mode).map_err(|file| set_aside.push(file)).ok().flatten();
    let documents: Vec<Document> = Mode::ALL.into_iter().filter_map(load).collect();

    let mut notes: Vec<String> = set_aside.iter().map(SetAside::to_string).collect();
    notes.extend(claimed.as_ref().err().map(|error| unsaved(&in_plain_words(error))));
    if set_aside.iter().all(|file| file.moved_to.is_some()) {
        let mut has_recovered = false;
        for other in store.of_closed_windows() {
            // What fails here is still in its folder, and is tried again at the next launch.
            has_recovered |= recover(&other, &store, &kept, &mut saved).unwrap_or(false);
        }
        notes.extend(has_recovered.then(|| "A drawing from another window is in Recent".into()));
        let writer = Writer::new(store, kept, &documents);
        world.insert_resource(Autosave::new(writer, claimed.is_err()));
    }
    world.insert_resource(Files::in_data_folder(data));
    Restored { saved, documents, notes }
}

/// Takes over a closed window's records and recent files, and lists its drawings among those. Says
/// whether it had any drawings.
fn recover(other: &Store, own: &Store, kept: &Kept, saved: &mut SavedSettings) -> io::Result<bool> {
    let theirs = other.load_settings().ok().flatten().unwrap_or_default().settings;
    for (side, best) in theirs.records.0 {
        saved.settings.records.add(side, best);
    }
    saved.settings.achievements.merge(theirs.achievements);
    let displaced =
        theirs.recent.into_iter().rev().filter(|it| Kept::holds(it) && folders::is_file(it));
    displaced.for_each(|path| saved.settings.remember_file(path));

    let documents = Mode::ALL.into_iter().filter_map(|mode| other.load_board(mode).ok()?);
    let drawings: Vec<_> = documents.filter(Document::has_unsaved_work).collect();
    for drawing in &drawings {
        kept.keep_document(drawing)?
            .into_iter()
            .for_each(|path| saved.settings.remember_file(path));
    }
    own.save_settings(saved)?;
    other.mark_recovered()?;
    Ok(!drawings.is_empty())
}

fn unsaved(cause: &str) -> String {
    format!("Nothing will be saved automatically: {cause}")
}

/// The first board that a new user sees.
fn welcome(settings: &Settings) -> Option<Document> {
    let Settings { coverage, seed, size, .. } = *settings;
    let setup = Setup {
        size: Some(size),
        edges: Some(Edges::Open),
        random: Some(coverage),
        seed: Some(seed),
        ..default()
    };
    let notes =
        Notes { name: Some("A random soup".into()), comments: vec![WELCOME.into()], ..default() };
    Some(Document { is_own: true, ..Start { notes, ..setup.build(None).ok()? }.into() })
}
