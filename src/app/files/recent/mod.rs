//! File > Recent: every drawing that another board has replaced, and the files used lately.

mod card;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use lifelab_core::platform::{folders, in_plain_words};

use self::card::{Cards, Click};
use crate::{
    app::{
        persistence::{Autosaved, RoomMade},
        phase::Phase,
        settings::Settings,
        ui::{AddUi, OpenPage, Panel, Slot, widgets},
    },
    play::{FileRequest, Files, Notice, Severity, Source, Worth},
};

const MOST_COLUMNS: usize = 5;
/// The dialog is no taller than this many rows of cards.
const MOST_ROWS: f32 = 2.6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recent>()
        .add_systems(Update, list_again.run_if(on_message::<Autosaved>).in_set(Phase::React))
        .add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
pub struct Recent {
    is_open: bool,
    /// `None` until the dialog has chosen the shelf to open on.
    shelf: Option<Shelf>,
    /// The files on the shelf, newest first. `None` if they have to be listed again.
    listed: Option<Vec<PathBuf>>,
    cards: Cards,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shelf {
    Kept(Worth),
    /// The files that the user has opened or saved.
    Files,
}

const SHELVES: [(Shelf, &str, &str); 3] = [
    (Shelf::Kept(Worth::Drawing), "Drawings", "Your unsaved work. It stays until you delete it"),
    (
        Shelf::Kept(Worth::Run),
        "Runs",
        "Presets, soups and runs that a file replaced. The last 50 stay",
    ),
    (Shelf::Files, "Files", "The files that you have opened or saved lately"),
];

impl Shelf {
    fn list(self, files: &Files, settings: &Settings) -> Vec<PathBuf> {
        match self {
            Self::Kept(worth) => files.kept().map(|kept| kept.list(worth)).unwrap_or_default(),
            Self::Files => settings.recent.clone(),
        }
    }

    fn words_if_empty(self) -> &'static str {
        match self {
            Self::Kept(Worth::Drawing) => "When another board replaces a drawing, it is kept here.",
            Self::Kept(Worth::Run) => "When a file replaces a preset or a run, it is kept here.",
            Self::Files => "The files that you open or save are listed here.",
        }
    }

    fn source(self, path: PathBuf) -> Source {
        match self {
            Self::Kept(_) => Source::Kept(path),
            Self::Files => Source::File(path),
        }
    }
}

impl Recent {
    pub fn open(&mut self) {
        *self = Self { is_open: true, ..default() };
    }
}

/// The shelves that this system has. A page cannot go back to a file.
fn shelves() -> &'static [(Shelf, &'static str, &'static str)] {
    if folders::CAN_BROWSE { &SHELVES } else { &SHELVES[..2] }
}

/// The first shelf that has something on it.
fn first_shelf(files: &Files, settings: &Settings) -> Shelf {
    let mut all = shelves().iter().map(|&(shelf, ..)| shelf);
    let filled = all.find(|shelf| !shelf.list(files, settings).is_empty());
    filled.unwrap_or(Shelf::Kept(Worth::Drawing))
}

fn list_again(mut recent: ResMut<Recent>) {
    recent.listed = None;
}

fn show(
    InMut(root): InMut<Ui>,
    mut recent: ResMut<Recent>,
    mut panel: Panel,
    mut settings: ResMut<Settings>,
    mut page: ResMut<OpenPage>,
    files: Res<Files>,
) {
    if !recent.is_open {
        return;
    }
    let recent = &mut *recent;
    let shelf = *recent.shelf.get_or_insert_with(|| first_shelf(&files, &settings));
    let listed = recent.listed.get_or_insert_with(|| shelf.list(&files, &settings));

    let mut other_shelf = None;
    let mut clicked = None;
    let width = MOST_COLUMNS as f32 * card::WIDTH;
    recent.is_open = widgets::dialog(root, "Recent", width, |ui, height| {
        let top = ui.cursor().top();
        other_shelf = widgets::choice(ui, shelf, shelves());
        let room = height - (ui.cursor().top() - top);
        clicked = grid(ui, room, shelf, listed, &mut recent.cards);
    });

    match clicked {
        Some((Click::Open, path)) => {
            panel.send(FileRequest::Open(shelf.source(path)));
            page.is_raised = false;
            recent.is_open = false;
        }
        Some((Click::Remove, path)) => {
            remove(shelf, &path, &mut settings, &mut panel);
            recent.listed = None;
        }
        None => {}
    }
    if other_shelf.is_some() {
        recent.shelf = other_shelf;
        recent.listed = None;
    }
    if !recent.is_open {
        // The pictures take memory.
        *recent = Recent::default();
    }
}

/// Lays out the cards that are in sight, and says what was clicked.
fn grid(
    ui: &mut Ui,
    room: f32,
    shelf: Shelf,
    paths: &[PathBuf],
    cards: &mut Cards,
) -> Option<(Click, PathBuf)> {
    let columns = ((ui.available_width() / card::NARROWEST) as usize).clamp(1, MOST_COLUMNS);
    let row_height = card::height(ui);
    let height = room.clamp(60.0, MOST_ROWS * row_height);
    let scroll = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height);

    let mut clicked = None;
    scroll.max_height(height).show_rows(
        ui,
        row_height,
        paths.len().div_ceil(columns),
        |ui, rows| {
            if paths.is_empty() {
                ui.add_space(12.0);
                ui.vertical_centered(|ui| ui.weak(shelf.words_if_empty()));
            }
            for row in paths.chunks(columns).take(rows.end).skip(rows.start) {
                ui.columns(columns, |places| {
                    for (ui, path) in places.iter_mut().zip(row) {
                        if let Some(click) = cards.show(ui, path, shelf) {
                            clicked = Some((click, path.clone()));
                        }
                    }
                });
            }
        },
    );
    clicked
}

/// Deletes a kept board. A file of the user's only leaves the list.
fn remove(shelf: Shelf, path: &Path, settings: &mut Settings, panel: &mut Panel) {
    if shelf == Shelf::Files {
        settings.recent.retain(|listed| listed != path);
        return;
    }
    match folders::remove(path) {
        Ok(()) => {
            panel.commands.write_message(RoomMade);
        }
        Err(error) => {
            let why = format!("It could not be deleted: {}", in_plain_words(&error));
            panel.send(Notice::new(Severity::Error, why));
        }
    }
}
