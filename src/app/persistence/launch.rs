//! What the window opens on: where the user left off, unless the command line or a link says otherwise.

use std::{io, path::Path};

use bevy::prelude::*;
use lifelab_core::{
    life::{Contest, Edges},
    model::{
        Document, Launch, Mode, Notes, Provenance, Setup, assignment::paper, link, scenes::SCENES,
    },
    platform::in_plain_words,
};

use super::{
    autosave::Autosave,
    progress,
    saved::SavedSettings,
    store::{SetAside, Store},
    writer::Writer,
};
use crate::{
    app::{
        camera::View,
        modes::Modes,
        progress::{PlayerProgress, WelcomeBoard},
        requests::NewBoard,
        settings::{Settings, TEXT_SCALES},
        ui::Embedded,
    },
    play::{FileRequest, Files, Grid, Kept, Notice, Playback, PlaybackRequest, Request, Source},
    shell::WishForLessMotion,
};

const WELCOME: &str = "Every cell lives or dies by its neighbours, and all that you see follows from that. Draw on it, or choose a pattern.";

#[derive(Default)]
struct Restored {
    saved: SavedSettings,
    documents: Vec<Document>,
    /// Sentences for the user: about what went well, and about what did not.
    news: Vec<String>,
    warnings: Vec<String>,
}

/// Fills the world with the user's boards and settings, before the first frame.
pub fn begin(world: &mut World, launch: Launch, data_folder: Option<&Path>) {
    let Restored { saved, mut documents, news, warnings } = match data_folder {
        // A figure in someone's page leaves the visitor's own boards alone.
        _ if launch.link.as_deref().is_some_and(link::is_embedded) => {
            world.insert_resource(Embedded { link: launch.link.clone().unwrap_or_default() });
            Restored::default()
        }
        Some(data) => restore(world, data),
        None => Restored { warnings: vec![not_saving("there is no data folder")], ..default() },
    };
    let mut settings = saved.settings;
    settings.text_scale = settings.text_scale.clamp(*TEXT_SCALES.start(), *TEXT_SCALES.end());
    world.resource_mut::<Playback>().set_speed(saved.speed);

    let chosen_mode = launch.mode;
    let is_soup = launch.soup.is_some();
    let is_tour = launch.link.as_deref().is_some_and(link::names_a_stop);
    let source = source_of(launch, &mut settings);
    let has_life_board = documents.iter().any(|document| document.mode == Mode::Life);
    let is_first_visit = !has_life_board && source.is_none();
    if is_first_visit {
        documents.extend(welcome_soup(&settings));
    }
    world.insert_resource(settings);
    // The command line's own choice of mode gets the plain board that it asks for.
    if chosen_mode.is_none() && !documents.iter().any(has_wanderers_to_keep) {
        documents.push(SCENES[0].document(Contest::default()));
    }

    let has_mode = fill_grid(world, documents, chosen_mode.unwrap_or(saved.mode));
    let is_as_it_was_left = has_mode && !is_first_visit && chosen_mode.is_none();
    match saved.view {
        Some(pose) if is_as_it_was_left => world.resource_mut::<View>().jump_to(pose),
        _ => {
            world.write_message(NewBoard(None));
        }
    }

    let shown = world.resource::<Grid>().document();
    let welcomes_motion = !world.resource::<WishForLessMotion>().0;
    let is_greeting = is_tour || (is_first_visit && shown.mode == Mode::Life);
    let runs_at_once = is_soup || (is_greeting && welcomes_motion);
    match source {
        Some(source) => send(world, FileRequest::Open(source)),
        None => world.insert_resource(WelcomeBoard(shown.id)),
    }
    if runs_at_once {
        send(world, PlaybackRequest::Start);
    }
    if let Some(notice) = Notice::of(&news, &warnings) {
        send(world, notice);
    }
}

fn send(world: &mut World, request: impl Into<Request>) {
    world.write_message(request.into());
}

/// What the command line or the page asks to open, if anything. A soup also sets the panel's
/// coverage and seed.
fn source_of(launch: Launch, settings: &mut Settings) -> Option<Source> {
    let Some(mut start) = launch.start else {
        let link = launch.link.filter(|link| link::is_link(link) || paper::is_in(link));
        return link.map(Source::Text).or(launch.file.map(Source::File));
    };
    if let Some(coverage) = launch.soup
        && let Some(seed) = start.seed
    {
        settings.coverage = coverage;
        settings.seed = seed;
        start.notes = Notes::of_soup(coverage, seed);
        return Some(Document { provenance: Provenance::Own, ..start.into() }.into());
    }
    Some(match launch.file {
        Some(path) => Source::Launch(Box::new(start), path),
        None => Source::Start(Box::new(start)),
    })
}

/// Gives each mode its board, and shows `mode`. False if this build of the game lacks that mode.
fn fill_grid(world: &mut World, mut documents: Vec<Document>, mode: Mode) -> bool {
    let modes = world.resource::<Modes>();
    documents.retain(|document| modes.iter().any(|info| info.mode == document.mode));
    for document in &mut documents {
        world.resource::<Files>().protect_data_folder(document);
    }
    let mut grid = world.resource_mut::<Grid>();
    for document in documents {
        grid.insert(document);
    }
    grid.set_mode(mode).is_ok()
}

/// Reads the data folder, and switches the autosave on.
fn restore(world: &mut World, data: &Path) -> Restored {
    let mut store = Store::unclaimed(data);
    let claimed = store.claim();

    let mut set_aside = Vec::new();
    let mut saved = or_set_aside(store.load_settings(), &mut set_aside).unwrap_or_default();
    let mut achieved = or_set_aside(store.load_progress(), &mut set_aside).unwrap_or_default();
    let mut documents = Vec::new();
    for mode in Mode::ALL {
        documents.extend(or_set_aside(store.load_board(mode), &mut set_aside));
    }
    achieved.merge(progress::of_all_windows(data));
    // Version 1 listed the kept boards among the files. They are listed from their folder now.
    saved.settings.recent.retain(|path| !path.starts_with(data));

    let mut warnings: Vec<String> = set_aside.iter().map(SetAside::to_string).collect();
    if let Err(error) = &claimed {
        warnings.push(not_saving(&in_plain_words(error)));
    }
    let mut news = Vec::new();
    let is_safe_to_write = set_aside.iter().all(|file| file.moved_to.is_some());
    if is_safe_to_write {
        let kept = Kept::in_data_folder(data);
        let mut has_recovered = false;
        for other in store.of_closed_windows() {
            // What fails here is still in its folder, and is tried again at the next launch.
            has_recovered |= recover_drawings(&other, &kept).unwrap_or(false);
        }
        if has_recovered {
            news.push("A drawing from another window is in File > Recent".into());
        }
        let writer = Writer::new(store, kept, &documents);
        world.insert_resource(Autosave::new(writer));
    }
    world.insert_resource(Files::in_data_folder(data));
    world.insert_resource(PlayerProgress(achieved));
    Restored { saved, documents, news, warnings }
}

/// What was loaded. A file that could not be is added to `set_aside`.
fn or_set_aside<T>(
    loaded: Result<Option<T>, SetAside>,
    set_aside: &mut Vec<SetAside>,
) -> Option<T> {
    loaded.unwrap_or_else(|file| {
        set_aside.push(file);
        None
    })
}

/// Puts a closed window's drawings in File > Recent, and says whether it had any.
fn recover_drawings(other: &Store, kept: &Kept) -> io::Result<bool> {
    let mut has_drawings = false;
    for mode in Mode::ALL {
        let Ok(Some(document)) = other.load_board(mode) else { continue };
        for board in [&document].into_iter().chain(document.board_put_aside()) {
            if board.has_unsaved_work() {
                kept.keep(board)?;
                has_drawings = true;
            }
        }
    }
    other.mark_recovered()?;
    Ok(has_drawings)
}

fn not_saving(cause: &str) -> String {
    format!("Nothing will be saved automatically: {cause}")
}

/// Whether this is a board of wanderers that is more than the mode's blank one.
fn has_wanderers_to_keep(document: &Document) -> bool {
    if document.mode != Mode::Wander {
        return false;
    }
    let blank = Document::blank(Mode::Wander);
    let is_untouched =
        !document.unsaved && document.file.is_none() && document.current.generation() == 0;
    let looks_blank =
        document.notes == blank.notes && document.start.population() == blank.start.population();
    !(is_untouched && looks_blank)
}

/// The first board that a new user sees.
fn welcome_soup(settings: &Settings) -> Option<Document> {
    let setup = Setup {
        size: Some(settings.size),
        edges: Some(Edges::Open),
        random: Some(settings.coverage),
        seed: Some(settings.seed),
        ..default()
    };
    let mut start = setup.build(None).ok()?;
    start.notes =
        Notes { name: Some("A random soup".into()), comments: vec![WELCOME.into()], ..default() };
    Some(Document { provenance: Provenance::Own, ..start.into() })
}
